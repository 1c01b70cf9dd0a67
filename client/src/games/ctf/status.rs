//! The scoreboard above the lawn, and the buttons below it.

use leptos::prelude::*;
use turnstone_shared::games::ctf::{Ctf, Event, SeenFlag, Team, UnitId, View};

use super::input::{Input, Mode, Planner, Runner};
use super::{pieces, speech, turn};
use crate::kit::LiveGame;
use crate::ui::{Icon, icon_button, live};

const RUN: Icon = Icon::drawn("M6 12l6-6 6 6M6 19l6-6 6 6");
const RUN_HOME: Icon = Icon::drawn("M3 12l9-8 9 8M6 10v10h12V10M10 20v-5h4v5");
const REST: Icon = Icon::drawn("M3 9h10a3 3 0 1 0-3-3M3 13h15a3 3 0 1 1-3 3M3 17h6");
const STOP: Icon = Icon::drawn("M7 7h10v10H7z");

pub fn scoreboard(game: LiveGame<Ctf>, input: Input, shown: Memo<View>) -> AnyView {
    let headline = Memo::new(move |_| {
        if game.awaits_opponent.get() {
            return "No opponent yet".to_owned();
        }
        speech::headline(&game.board(), &game.frame(), input.selection.kid(), input.run().is_some())
    });
    let [blue, red] = Team::BOTH.map(|team| score(game, shown, team));
    view! { {blue} <p class="chip news"><span>{headline}</span></p> {red} }.into_any()
}

/// A team's points, beside its flag for as long as that is at home.
fn score(game: LiveGame<Ctf>, shown: Memo<View>, team: Team) -> AnyView {
    let is_away = move || shown.read().flags[team] != SeenFlag::Home;
    let is_scoring =
        move || turn::event_at(&game.frame(), game.beat()) == Some(&Event::Scored { team });
    let points = move || format!("{}/{}", shown.read().score[team], game.board().points_to_win);
    let label = move || {
        let flag = if is_away() { "away" } else { "at home" };
        format!("{team}: {}, flag {flag}", points().replace('/', " of "))
    };
    view! {
        <span class="chip score" class:away=is_away class:scoring=is_scoring role="img" aria-label=label title=label>
            <svg viewBox="-22 -62 76 92">{pieces::flag(team, "")}</svg>
            {points}
        </span>
    }
    .into_any()
}

/// What a button shows and is called.
#[derive(Clone, Copy, PartialEq)]
struct Face(Icon, &'static str);

pub fn controls(game: LiveGame<Ctf>, input: Input) -> AnyView {
    let team = Memo::new(move |_| game.frame().view.team);
    let roster = move || {
        let level = game.board();
        let ids = level.starts().map(|(id, _)| id).filter(|id| id.team() == team.get());
        ids.map(|id| kid_button(game, input, id)).collect::<Vec<_>>()
    };
    let buttons = match input.mode {
        Mode::Turns(runner) => run_button(game, input, runner),
        Mode::Rounds(planner) => plan_buttons(game, input, planner),
    };
    view! { <div class="roster">{roster}</div> {buttons} }.into_any()
}

fn errand_face(game: LiveGame<Ctf>, input: Input) -> Face {
    match input.selection.kid() {
        Some(kid) if game.frame().view.carries(kid.id) => Face(RUN_HOME, "Run home"),
        _ => Face(RUN, "Run for the flag"),
    }
}

fn run_button(game: LiveGame<Ctf>, input: Input, runner: Runner) -> AnyView {
    let face = Memo::new(move |_| match input.selection.kid() {
        _ if runner.run().is_some() => Face(STOP, "Stop"),
        Some(kid) if kid.is_winded() => Face(REST, "Catch breath"),
        _ => errand_face(game, input),
    });
    let enabled = Signal::derive(move || game.can_act() || runner.run().is_some());
    live(move || {
        let Face(icon, label) = face.get();
        icon_button(icon, label, "primary main", enabled, move || untrack(|| runner.run_or_stop()))
    })
}

fn plan_buttons(game: LiveGame<Ctf>, input: Input, planner: Planner) -> AnyView {
    let face = Memo::new(move |_| errand_face(game, input));
    // Not while the kids move, or a double click would play two rounds.
    let enabled = Signal::derive(move || game.can_act() && game.beat() != Some(0));
    let errand = live(move || {
        let Face(icon, label) = face.get();
        icon_button(icon, label, "", enabled, move || untrack(|| input.send_on_errand()))
    });
    let submit = move || untrack(|| planner.submit());
    vec![errand, icon_button(Icon::END_TURN, "Send the plan", "primary main", enabled, submit)]
        .into_any()
}

/// Chooses a kid and brings it into view. It also tells how a kid that is off screen is doing.
fn kid_button(game: LiveGame<Ctf>, input: Input, id: UnitId) -> AnyView {
    let badge = Memo::new(move |_| {
        let level = game.board();
        let frame = game.frame();
        let view = &frame.view;
        let out = view.waiting.iter().find(|waiting| waiting.id == id);
        let Some(kid) = view.unit(id) else {
            return ("out", out.map_or(0, |out| out.moves.div_ceil(2)).to_string());
        };
        if input.planner().is_some_and(|planner| planner.steps().iter().any(|it| it.unit == id)) {
            ("planned", String::new())
        } else if view.enemies().any(|enemy| level.sees(kid.cell(), enemy.cell())) {
            ("alert", "!".to_owned())
        } else {
            ("", String::new())
        }
    });
    let flag =
        move || game.frame().view.carries(id).then(|| pieces::flag(id.team().other(), "held"));
    let choose = move || {
        untrack(|| {
            input.interrupt();
            input.selection.choose(id);
        });
    };
    view! {
        <button
            type="button"
            class=move || format!("button round {}", badge.read().0)
            data-badge=move || badge.get().1
            aria-label=speech::name(id)
            aria-pressed=move || input.selection.kid().is_some_and(|kid| kid.id == id).to_string()
            on:mousedown=|event| event.prevent_default()
            on:click=move |_| choose()
        >
            <svg viewBox="-50 -54 100 104" aria-hidden="true">{flag}{pieces::kid(id)}</svg>
        </button>
    }
    .into_any()
}
