//! The show that goes with a tag, a pickup, a flag's return or a score. It draws only on events,
//! which a seat is told only if it witnessed them.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, Event, SeenFlag, Team, UnitId};

use super::facing::Facing;
use super::pieces::{self, colours, group, label};
use crate::kit::effects::{particles, shock_ring, wave};
use crate::kit::{CELL, Frame, LiveGame, Point, cells_path, path};

const STAR: &str = "M0-14l4 9 10 1-7 7 2 10-9-5-9 5 2-10-7-7 10-1z";
const CONFETTI: &str = "M-11-6h22v12h-22z";
const RAYS: &str = "M0 0l-22-100h44zM0 0l100-22v44zM0 0l22 100h-44zM0 0l-100 22v-44z\
                    M0 0l55-86 31 31zM0 0l86 55-31 31zM0 0l-55 86-31-31zM0 0l-86-55 31-31z";
const RIBBON: &str = "M-300-42h60v104h-60l34-52zM300-42h-60v104h60l-34-52z";
const BANNER: &str = "M-250-60h500v104h-500z";
/// With more cells than this across the stage's shorter side, a moment is enlarged to stay legible.
const LEGIBLE_CELLS: f64 = 11.0;

/// The class of a kid during an event.
pub fn pose(event: Option<&Event>, id: UnitId, carries: bool) -> &'static str {
    match event {
        Some(&Event::Tagged { unit, .. }) if unit == id => " tagged",
        Some(&Event::Tagged { by, .. }) if by == id => " tagging",
        Some(&Event::FlagTaken { flag, .. }) if carries && flag != id.team() => " hoisting",
        Some(&Event::Scored { team }) if team == id.team() => " cheering",
        Some(Event::Scored { .. }) => " sulking",
        _ => "",
    }
}

/// Under the kids: a score sweeps the lawn in the team's colour, and a pickup shines.
pub fn below(game: LiveGame<Ctf>, facing: Facing, event: &Event) -> Option<AnyView> {
    match *event {
        Event::Scored { team } => {
            let level = game.board();
            let origin = scorer(&game.frame(), team).unwrap_or(level.flag_home(team));
            let cells: Vec<_> = level.cells().collect();
            let sweep = wave("sweep", facing.turn(origin), &cells, &cells_path);
            Some(group(colours(team), vec![sweep]))
        }
        Event::FlagTaken { x, y, .. } => {
            Some(at_cell(game, facing.turn(Cell::new(x, y)), "", vec![path("rays", RAYS)]))
        }
        _ => None,
    }
}

/// Over the kids.
pub fn above(game: LiveGame<Ctf>, facing: Facing, event: &Event) -> Option<AnyView> {
    let shout = |x, y, word| {
        let has_room_above = facing.turn(Cell::new(x, y)).y >= 2;
        group(if has_room_above { "pow" } else { "pow under" }, pieces::burst(word))
    };
    let (x, y, team, shapes) = match *event {
        Event::Tagged { by, x, y, .. } => {
            (x, y, by.team(), vec![shock_ring(), particles("dizzy", STAR, 7), shout(x, y, "Tag!")])
        }
        Event::FlagTaken { flag, x, y } => (x, y, flag, vec![shock_ring(), shout(x, y, "Mine!")]),
        Event::FlagReturned { flag, x, y } => (x, y, flag, vec![shock_ring()]),
        Event::Scored { team } => return Some(banner(game, team)),
        _ => return None,
    };
    Some(at_cell(game, facing.turn(Cell::new(x, y)), colours(team), shapes))
}

/// Where the kid who scored is, if it is in sight.
fn scorer(frame: &Frame<Ctf>, team: Team) -> Option<Cell> {
    let SeenFlag::Carried { unit } = frame.before.flags[team.other()] else { return None };
    Some(frame.view.unit(unit)?.cell())
}

/// In the middle of the stage, since the scorer may be in the fog or off the screen.
fn banner(game: LiveGame<Ctf>, team: Team) -> AnyView {
    let words = label("headline", format!("{team} scores!"));
    let shapes = vec![
        particles("confetti", CONFETTI, 22),
        particles("confetti gold", CONFETTI, 15),
        group("banner", vec![path("ribbon", RIBBON), path("sheet-cloth", BANNER), words]),
    ];
    let [near, far] = game.camera.corners();
    let scale = cells_across(game) * f64::from(CELL) / 800.0;
    enlarged(near.midway(far), scale, colours(team), shapes)
}

fn at_cell(game: LiveGame<Ctf>, cell: Cell, class: &'static str, shapes: Vec<AnyView>) -> AnyView {
    enlarged(Point::centre_of(cell), (cells_across(game) / LEGIBLE_CELLS).max(1.0), class, shapes)
}

fn cells_across(game: LiveGame<Ctf>) -> f64 {
    let [near, far] = game.camera.corners();
    (far.x - near.x).min(far.y - near.y) / f64::from(CELL)
}

fn enlarged(
    Point { x, y }: Point,
    scale: f64,
    class: &'static str,
    shapes: Vec<AnyView>,
) -> AnyView {
    let transform = format!("translate({x}px,{y}px) scale({scale})");
    view! { <g class=class style:transform=transform>{shapes}</g> }.into_any()
}
