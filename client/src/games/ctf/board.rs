//! The board's layers, from the grass up.

use std::iter::once;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, Event, Level, SeenFlag, SeenUnit, Team, UnitId, View};

use super::facing::Facing;
use super::input::Input;
use super::{lawn, marks, moments, pieces, turn};
use crate::kit::effects::during_beats;
use crate::kit::{LiveGame, place, translate};

/// Drawn in the coordinates of the rules and without fog, so that other marks can be laid on it.
pub fn still(level: &Level, view: &View) -> AnyView {
    let mut shapes = lawn::lawn(level, Facing::UPRIGHT);
    shapes.extend(loose_flags(level, Facing::UPRIGHT, view));
    for (id, start) in level.starts() {
        // The starts are no secret, so the opening shows both teams.
        let cell = view.unit(id).map(SeenUnit::cell).or((view.moves == 0).then_some(start));
        let flag = view.carries(id).then(|| pieces::flag(id.team().other(), "held"));
        let kid = flag.into_iter().chain(once(pieces::kid(id))).collect();
        shapes.extend(cell.map(|cell| place(cell, "", kid)));
    }
    shapes.into_any()
}

pub fn live(game: LiveGame<Ctf>, input: Input, shown: Memo<View>) -> AnyView {
    let facing = Memo::new(move |_| input.selection.facing());
    let is_at_rest = Memo::new(move |_| game.beat().is_none());
    let is_choosing =
        Memo::new(move |_| game.can_act() && is_at_rest.get() && input.run().is_none());
    let event = Memo::new(move |_| turn::event_at(&game.frame(), game.beat()).cloned());
    let layers = move || {
        let level = game.board();
        let facing = facing.get();
        let mut layers = vec![
            pieces::group("lawn", lawn::lawn(&level, facing)),
            pieces::group("", lawn::labels(&level, facing)),
            layer(move || vec![lawn::fog(&game.board(), facing, &shown.read())]),
            layer(move || if is_choosing.get() { marks::offers(game, input) } else { Vec::new() }),
            layer(move || loose_flags(&game.board(), facing, &shown.read())),
            layer(move || marks::route(game, input, is_choosing.get())),
            layer(move || if is_at_rest.get() { marks::ghosts(game, input) } else { Vec::new() }),
        ];
        layers.push(moment(game, facing, moments::below));
        layers.extend(level.starts().map(|(id, _)| kid(game, shown, event, facing, id)));
        layers.push(moment(game, facing, moments::above));
        layers
    };
    view! { <g class:camera-follows=move || game.beat().is_some()>{layers}</g> }.into_any()
}

fn moment(
    game: LiveGame<Ctf>,
    facing: Facing,
    draw: fn(LiveGame<Ctf>, Facing, &Event) -> Option<AnyView>,
) -> AnyView {
    let draw = move |beat| {
        let frame = game.frame();
        Vec::from_iter(turn::event_at(&frame, Some(beat)).and_then(|it| draw(game, facing, it)))
    };
    during_beats(*game, Box::new(draw))
}

/// Shapes that are drawn afresh when what they read changes.
fn layer(shapes: impl Fn() -> Vec<AnyView> + Send + Sync + 'static) -> AnyView {
    boxed_layer(Box::new(shapes))
}

/// Not generic, so that the view is compiled once.
fn boxed_layer(shapes: Box<dyn Fn() -> Vec<AnyView> + Send + Sync>) -> AnyView {
    view! { <g>{move || shapes()}</g> }.into_any()
}

/// The flags that nobody holds.
pub fn loose_flags(level: &Level, facing: Facing, view: &View) -> Vec<AnyView> {
    let draw = |team| {
        let (cell, class) = match view.flags[team] {
            SeenFlag::Home => (level.flag_home(team), "flying"),
            SeenFlag::Dropped { x, y, .. } => (Cell::new(x, y), "dropped"),
            SeenFlag::Carried { .. } | SeenFlag::Away => return None,
        };
        Some(place(facing.turn(cell), "", vec![pieces::flag(team, class)]))
    };
    Team::BOTH.into_iter().filter_map(draw).collect()
}

/// Built once for as long as it is in sight, so that it glides from cell to cell.
fn kid(
    game: LiveGame<Ctf>,
    shown: Memo<View>,
    event: Memo<Option<Event>>,
    facing: Facing,
    id: UnitId,
) -> AnyView {
    let seen = Memo::new(move |_| shown.read().unit(id).copied());
    let is_seen = Memo::new(move |_| seen.read().is_some());
    let carries = Memo::new(move |_| shown.read().carries(id));
    let class = move || {
        let view = shown.read();
        let kid = seen.get()?;
        let mut others =
            view.units.iter().filter(|other| other.cell() == kid.cell() && other.id != id);
        let first = others.next();
        let second = others.next();
        let huddle = match [first, second].map(|other| other.map(|other| other.id < id)) {
            [None, _] => "",
            [Some(false), None | Some(false)] => " left",
            [Some(true), None | Some(true)] => " right",
            _ => " between",
        };
        let breath = if kid.is_winded() { " winded" } else { "" };
        let pose = moments::pose(event.read().as_ref(), id, carries.get());
        Some(format!("kid kid-{}{huddle}{breath}{pose}", id.0))
    };
    let extras = move || {
        let defender = seen.get().filter(|kid| game.board().in_zone(kid.team, kid.cell()));
        let flag = carries.get().then(|| pieces::flag(id.team().other(), "held"));
        defender.map(|kid| pieces::breath(kid.strides)).into_iter().chain(flag).collect()
    };
    let position = move || seen.get().map(|kid| translate(facing.turn(kid.cell())));
    layer(move || {
        Vec::from_iter(is_seen.get().then(|| {
            view! {
                <g class="glides" style:transform=position>
                    <g class=class>{layer(extras)}{pieces::kid(id)}</g>
                </g>
            }
            .into_any()
        }))
    })
}
