//! The board, from the floor up.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::draft::BlockDraft;
use turnstone_shared::games::reactor::{
    Board, Carrier, Condition, Event, ForecastKind, Layer, LeakView, Prop, Reactor, View,
};

use super::changes::Changes;
use super::input::Input;
use super::pieces::{self, group, tag, tag_width};
use super::{hazards, offers, preview, turn, underground};
use crate::kit::{Area, CELL, GameUi, cells_path, line_through, path, place, translate};
use crate::ui;

/// In percent, as the style sheet enlarges a hinted action's tag.
const HINT_SCALE: i32 = 150;

pub fn still(board: &Board, view: &View) -> AnyView {
    let floor = board.floor();
    let layers = vec![
        terrain(Reactor::area(board), &floor),
        hazards::stains(&view.surface),
        fixtures(board, &floor, &view.props, &view.leaks, &view.blocks),
        place(view.robot.cell, "robot", pieces::robot()),
    ];
    layers.into_any()
}

pub fn live(input: Input) -> AnyView {
    let game = input.game;
    let surface = Memo::new(move |_| turn::surface_at(&game.frame(), game.beat()).to_vec());
    // Walking changes none of these, so they are not redrawn for it.
    let fittings = Memo::new(move |_| {
        let view = &game.frame().view;
        (view.props.clone(), view.leaks.clone(), view.blocks.clone())
    });
    let ground = vec![
        terrain(Reactor::area(&game.board()), &input.floor()),
        ui::live(move || hazards::stains(&surface.read())),
        ui::live(move || perils(input)),
    ];
    let upright = vec![
        ui::live(move || {
            let (props, leaks, blocks) = fittings.get();
            fixtures(&game.board(), &input.floor(), &props, &leaks, &blocks)
        }),
        ui::live(move || hazards::marks(&surface.read())),
    ];
    let on_surface = |shapes: Vec<AnyView>| {
        view! { <g class=move || input.focus().surface_class()>{shapes}</g> }.into_any()
    };
    vec![
        on_surface(ground),
        ui::live(move || previewing(input, |changes| preview::halos(changes, input.focus()))),
        ui::live(move || networks(input)),
        on_surface(upright),
        ui::live(move || route(input)),
        robot(input),
        ui::live(move || readings(input)),
        ui::live(move || signs(input)),
        ui::live(move || previewing(input, preview::signs)),
        ui::live(move || hinted_deed(input)),
    ]
    .into_any()
}

pub fn terrain(area: Area, floor: &Layer) -> AnyView {
    let mut seams = String::new();
    let mut faces = String::new();
    let mut shadows = String::new();
    for &cell in floor.cells() {
        let (x, y) = (cell.x * CELL, cell.y * CELL);
        _ = write!(seams, "M{} {}h94v94h-94z", x + 3, y + 3);
        if cell.y > area.y && !floor.contains(cell.offset((0, -1))) {
            _ = write!(faces, "M{x} {y}h{CELL}v-22h-{CELL}z");
            _ = write!(shadows, "M{x} {y}h{CELL}v10h-{CELL}z");
        }
    }
    let shapes = vec![
        path("wall", format!("M0 0h{w}v{}h-{w}z", area.h * CELL, w = area.w * CELL)),
        path("floor", cells_path(floor.cells().iter().copied())),
        path("plates", seams),
        path("wall-face", faces),
        path("shadow", shadows),
    ];
    shapes.into_any()
}

/// Outlets, blocks, props and leaks.
pub fn fixtures(
    board: &Board,
    floor: &Layer,
    props: &[Prop],
    leaks: &[LeakView],
    blocks: &[BlockDraft],
) -> AnyView {
    let outlets = board.sites.iter().flat_map(|site| &site.outlets).map(|&it| pieces::outlet(it));
    let blocks =
        blocks.iter().map(|it| pieces::block(Cell::new(it.x, it.y), it.carrier, it.pulses));
    let props = board.sites.iter().zip(props).map(|(site, &prop)| {
        let [north, _, south, _] = site.cell.neighbours().map(|cell| floor.contains(cell));
        pieces::prop(site.cell, prop, !north && !south)
    });
    let leaks = leaks.iter().map(|&leak| pieces::leak(leak));
    group("fixtures", outlets.chain(blocks).chain(props).chain(leaks).collect())
}

/// Each cell is judged by the work that it offers, with the shield as it would be on arrival.
fn perils(input: Input) -> AnyView {
    let frame = input.game.frame();
    let floor = input.floor();
    if turn::event_at(&frame, input.game.beat()).is_some() {
        return ().into_any();
    }
    let view = &frame.view;
    let distances = floor.distances(floor.index_of(view.robot.cell), None);
    let board = input.game.board();
    let is_fatal = |&cell: &Cell| {
        let steps = floor.index_of(cell).and_then(|index| distances[index]).unwrap_or(u32::MAX);
        view.deadly_to(&board, &view.robot.moved(cell, steps as usize)).is_some()
    };
    let suspects = view.perils.iter().map(|it| it.cell).chain(view.risks.iter().map(|it| it.cell));
    hazards::perils(suspects.filter(is_fatal))
}

/// Draws what using the inspected prop would change, while the player is free to choose it.
fn previewing(input: Input, draw: impl FnOnce(Changes) -> AnyView) -> AnyView {
    let game = input.game;
    let board = game.board();
    let frame = game.frame();
    let changes = Changes::of_using(&board, &frame.view, input.inspected());
    changes.filter(|_| game.can_act() && game.beat().is_none()).map(draw).into_any()
}

/// Names a hinted action at its cell, since a cell can offer several.
fn hinted_deed(input: Input) -> AnyView {
    let Some((cell, action)) = input.hinted() else { return ().into_any() };
    let board = input.game.board();
    let name = offers::name(&board, &input.game.frame().view, cell, action);
    let area = Reactor::area(&board);
    let (x, _) = hazards::middle(cell);
    let half = tag_width(name) * HINT_SCALE / 200;
    let within = x.min(area.w * CELL - half).max(half);
    let at = ((within - x) * 100 / HINT_SCALE, if cell.y == area.y { 46 } else { -46 });
    place(cell, "hinted-deed", tag(at, name))
}

fn networks(input: Input) -> AnyView {
    let frame = input.game.frame();
    let focus = input.focus();
    let Some(below) = &frame.view.underground else { return ().into_any() };
    let lines = Carrier::ALL.map(|it| underground::network(it, &below.networks[it], focus));
    group("underground", lines.into())
}

fn readings(input: Input) -> AnyView {
    let frame = input.game.frame();
    let focus = input.focus();
    let mut shapes = underground::weights(&input.game.board(), &frame.view);
    if let Some(below) = &frame.view.underground {
        for carrier in Carrier::ALL {
            shapes.extend(underground::readings(carrier, &below.networks[carrier], focus));
        }
    }
    shapes.into_any()
}

/// The way to the cursor or to a hinted move, and the outlets of a valve that is looked at.
fn route(input: Input) -> AnyView {
    let game = input.game;
    let from = input.game.frame().view.robot.cell;
    if !game.can_act() || game.beat().is_some() {
        return ().into_any();
    }
    let hinted = input.hinted().map(|(cell, _)| cell).filter(|&cell| cell != from);
    let to = hinted.or(game.cursor()).unwrap_or(from);
    let board = game.board();
    let sites = board.sites.iter().filter(|site| site.cell == to);
    let mut shapes = vec![path("watered", cells_path(sites.flat_map(|it| it.outlets.clone())))];
    if let Some(steps) = input.floor().path(from, to).filter(|steps| !steps.is_empty()) {
        shapes.push(path("route", line_through([from].into_iter().chain(steps))));
        shapes.push(place(to, "goal", vec![path("", "M-45-45h90v90h-90z")]));
    }
    shapes.into_any()
}

fn robot(input: Input) -> AnyView {
    let game = input.game;
    let cell = move || turn::robot_at(&game.frame(), game.beat());
    // It stands aside on a prop or a leak, so that both can be seen.
    let is_beside = move || {
        let view = &game.frame().view;
        view.prop_at(&game.board(), cell()).is_some()
            || view.leaks.iter().any(|leak| leak.cell == cell() && !leak.repaired)
    };
    let is_wrecked = move || {
        let view = &game.frame().view;
        view.loss.is_some_and(|loss| loss.cell == view.robot.cell) && game.beat().is_none()
    };
    view! {
        <g class="glides walker" style:transform=move || translate(cell())>
            <g
                class="robot"
                class:beside=is_beside
                class:wrecked=is_wrecked
                class:shielded=move || game.frame().view.robot.immunity != 0
            >
                {pieces::robot()}
            </g>
        </g>
    }
    .into_any()
}

/// During a pulse, where it strikes. At rest, the gravest forecasts, readiness or the loss.
fn signs(input: Input) -> AnyView {
    let game = input.game;
    let frame = input.game.frame();
    let view = &frame.view;
    let ring = |cell, class| place(cell, class, vec![path("", "M0-50a50 50 0 1 0 .1 0z")]);
    match turn::event_at(&frame, game.beat()) {
        Some(&Event::Burst { x, y, .. }) => return ring(Cell::new(x, y), "shock bad"),
        Some(Event::Lost(loss)) => return ring(loss.cell, "shock bad"),
        Some(Event::Stepped { .. } | Event::Ready { .. }) => return ().into_any(),
        Some(_) => return ring(view.robot.cell, "shock"),
        None => {}
    }
    let mut shapes = Vec::from_iter(view.loss.map(|loss| ring(loss.cell, "culprit")));
    for forecast in &view.forecasts {
        if let (
            ForecastKind::Loss { .. } | ForecastKind::Leak | ForecastKind::LiveWater,
            Some(cell),
        ) = (forecast.kind, forecast.cell)
        {
            shapes.push(place(cell, "omen", tag((-32, -43), &format!("+{}", forecast.pulse))));
        }
    }
    for (site, prop) in game.board().sites.iter().zip(&view.props) {
        if view.condition == Condition::Ready && matches!(prop, Prop::Reactor { ready: true, .. }) {
            shapes.push(place(site.cell, "omen good", tag((0, -68), "READY")));
        }
    }
    shapes.into_any()
}
