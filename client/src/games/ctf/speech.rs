//! The game in words: for the scoreboard, and for screen readers.

use turnstone_client_logic::plan::Leg;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Status;
use turnstone_shared::games::ctf::{
    Cause, Ctf, Event, Level, Refusal, SeenFlag, SeenUnit, Step, Team, Tile, UnitId, View,
};

use crate::kit::Frame;
use crate::ui::count;

/// The move limit is mentioned once no more turns than this are left.
const LAST_TURNS: u32 = 25;

pub fn name(id: UnitId) -> String {
    format!("{} {}", id.team(), id.0)
}

/// A refusal in the words of the lawn.
pub fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::KeepOut => "Nobody may step on their own team's blanket.".to_owned(),
        Refusal::NoDiagonal => "Kids step diagonally only on their own lawn.".to_owned(),
        _ => refusal.to_string(),
    }
}

/// Why a kid of a team cannot get to a cell.
pub fn no_way(level: &Level, team: Team, goal: Cell) -> String {
    refusal(if !level.contains(goal) {
        Refusal::OffBoard
    } else if level.keeps_out(team, goal) {
        Refusal::KeepOut
    } else {
        Refusal::Blocked
    })
}

/// A part of a plan that was just made, and who is to be told next.
pub fn planned(kid: &SeenUnit, leg: &Leg, next: Option<UnitId>) -> String {
    let Cell { x, y } = leg.goal;
    let deed = if leg.goal == kid.cell() { "stay on" } else { "go to" };
    let next = next.map_or("The plan is ready".to_owned(), |next| format!("Now {}", name(next)));
    format!("{} will {deed} {x}, {y}. {next}.", name(kid.id))
}

/// What is worth telling of an event, in a few words.
fn event_text(event: &Event) -> Option<String> {
    Some(match *event {
        Event::Tagged { unit, by, .. } => format!("{} tagged {}", name(by), name(unit)),
        Event::FlagTaken { flag, .. } => format!("{} has the flag", flag.other()),
        Event::FlagReturned { flag, .. } => format!("{flag}'s flag is home"),
        Event::Scored { team } => format!("{team} scored"),
        Event::Passed { team } => format!("{team} missed a turn"),
        _ => return None,
    })
}

pub fn spotted(frame: &Frame<Ctf>) -> impl Iterator<Item = &SeenUnit> {
    frame.view.enemies().filter(|enemy| frame.view.fog && frame.before.unit(enemy.id).is_none())
}

/// Whom the game waits for, as one who is not to move would say it.
fn awaited(level: &Level, view: &View) -> String {
    match view.planned {
        Some(team) => format!("Waiting for {}", team.other()),
        None if level.simultaneous => "Both are planning".to_owned(),
        None => format!("{}'s move", view.to_move),
    }
}

/// The one thing that the player most needs to know just now.
pub fn headline(
    level: &Level,
    frame: &Frame<Ctf>,
    kid: Option<SeenUnit>,
    is_running: bool,
) -> String {
    let view = &frame.view;
    if frame.status != Status::Playing {
        return verdict(frame).unwrap_or_else(|| "Game over".to_owned());
    }
    let turns_left = (level.move_limit - view.moves).div_ceil(2);
    let may_move = view.may_move() && view.fog;
    let exposed = view.friends().find(|kid| view.is_exposed(level, kid.id, kid.cell()));
    let news = frame.events.iter().find_map(event_text);
    // In a simultaneous turn several kids are often within reach, and the ghosts show it.
    if let Some(kid) = exposed.filter(|_| may_move && !(level.simultaneous && news.is_some())) {
        format!("Look out, {}!", name(kid.id))
    } else if let Some(text) = news {
        text
    } else if !may_move {
        awaited(level, view)
    } else if let Some(team) = view.planned {
        format!("{team} is ready")
    } else if let Some(enemy) = spotted(frame).next() {
        format!("{} spotted", name(enemy.id))
    } else if is_running {
        "Running".to_owned()
    } else if kid.is_some_and(|kid| kid.is_winded()) {
        "Out of breath".to_owned()
    } else if turns_left <= LAST_TURNS {
        format!("{} left", count(turns_left, "turn"))
    } else if level.simultaneous {
        "Make a plan".to_owned()
    } else {
        "Your move".to_owned()
    }
}

pub fn narrate(frame: &Frame<Ctf>) -> String {
    let told = frame.events.iter().filter_map(|event| match *event {
        Event::Moved { unit, x, y } => Some(format!("{} moved to {x}, {y}", name(unit))),
        Event::Rested { unit, .. } => Some(format!("{} caught its breath", name(unit))),
        Event::Respawned { unit, x, y } => Some(format!("{} is back at {x}, {y}", name(unit))),
        Event::FlagDropped { flag, x, y } => Some(format!("{flag}'s flag fell at {x}, {y}")),
        Event::Planned { team } if frame.view.planned.is_some() => Some(format!("{team} is ready")),
        _ => event_text(event),
    });
    let sighted = spotted(frame).map(|it| format!("{} spotted at {}, {}", name(it.id), it.x, it.y));
    let to_move =
        (frame.status == Status::Playing).then(|| format!("{} to move", frame.view.to_move));
    let sentences = told.chain(sighted).chain(verdict(frame)).chain(to_move);
    sentences.fold(String::new(), |all, sentence| all + &sentence + ". ")
}

pub fn verdict(frame: &Frame<Ctf>) -> Option<String> {
    match *frame.events.last()? {
        Event::Lost { team, cause: Cause::Outscored } => Some(format!("{} wins", team.other())),
        Event::Lost { cause: Cause::MoveLimit, .. } | Event::Drawn => {
            Some("Out of turns".to_owned())
        }
        _ => None,
    }
}

pub fn describe(level: &Level, view: &View, plan: &[Step], cell: Cell) -> String {
    let ground = match level.owner(cell) {
        Some(team) if level.keeps_out(team, cell) => format!("{team}'s blanket"),
        Some(team) => format!("{team}'s lawn"),
        None => "gravel".to_owned(),
    };
    let mut parts = vec![format!("{}, {}: {ground}", cell.x, cell.y)];
    let tile = level.terrain.at(cell);
    parts.extend((tile != Tile::Open).then(|| tile.name().to_owned()));
    for unit in view.units.iter().filter(|unit| unit.cell() == cell) {
        let flag = if view.carries(unit.id) { " with the flag" } else { "" };
        let breath = if unit.is_winded() { ", out of breath" } else { "" };
        parts.push(format!("{}{flag}{breath}", name(unit.id)));
    }
    let planned = plan.iter().filter(|step| step.cell() == cell);
    parts.extend(planned.map(|step| format!("planned for {}", name(step.unit))));
    let lies_here = |&team: &Team| match view.flags[team] {
        SeenFlag::Home => level.flag_home(team) == cell,
        SeenFlag::Dropped { x, y, .. } => Cell::new(x, y) == cell,
        SeenFlag::Carried { .. } | SeenFlag::Away => false,
    };
    parts.extend(Team::BOTH.into_iter().filter(lies_here).map(|team| format!("{team}'s flag")));
    parts.extend((!view.in_sight(level, cell)).then(|| "in the fog".to_owned()));
    parts.join(", ")
}
