//! A draft drawn with the board's own parts, from nothing but what the file says.

use leptos::prelude::*;
use turnstone_client_logic::editing::Editable;
use turnstone_client_logic::editing::games::reactor::{move_surface, pipes, tiles};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::balance::MAX_INTEGRITY;
use turnstone_shared::games::reactor::draft::{FLOOR, HazardDraft, LeakDraft, PIPE, SourceDraft};
use turnstone_shared::games::reactor::{
    Carrier, Draft, Layer, LeakView, Patch, PerCarrier, PipeView, Prop, Reactor, Side,
};

use crate::games::reactor::hazards;
use crate::games::reactor::pieces::{self, group};
use crate::games::reactor::scenery::Hall;
use crate::games::reactor::underground::{self, Focus};
use crate::kit::{Orientation, line_through, path, place};

/// `active` is the underground layer that is being edited, if one is.
pub fn draw(draft: &Draft, active: Option<Carrier>) -> Vec<AnyView> {
    let draft = &in_sight(draft);
    let focus = active.map_or(Focus::Surface, Focus::Network);
    let floor = Layer::marked(&tiles(draft).write(), FLOOR);
    let networks = PerCarrier::from_fn(|carrier| network(draft, carrier));
    let patches = patches(draft);

    let hall = Hall::new(Reactor::extent(draft), &floor, Orientation::Upright);
    let ground = vec![hall.shapes(), hazards::stains(&patches)];
    let mut upright = vec![
        group("fixtures", fixtures(draft, &floor, &networks)),
        hazards::marks(&patches, Orientation::Upright),
    ];
    upright.extend(draft.robot.map(|cell| place(cell, "robot", pieces::robot())));
    let mut shapes = vec![
        group(focus.surface_class(), ground),
        underground::networks(&networks, focus),
        group(focus.surface_class(), upright),
    ];
    if let Some(carrier) = active {
        let sources = draft.sources.iter().filter(|it| it.carrier == carrier);
        shapes.push(group("fixtures", sources.map(source).collect()));
        // With every network in focus, the readings are of wear alone.
        shapes.extend(underground::readings(
            carrier,
            &networks[carrier],
            Focus::All,
            Orientation::Upright,
        ));
    }
    shapes
}

/// The draft less what is far off the board, where a file may put anything.
fn in_sight(draft: &Draft) -> Draft {
    let near = Reactor::extent(draft).grown(1);
    let mut draft = draft.clone();
    move_surface(&mut draft, &|cell| near.contains(cell).then_some(cell));
    draft
}

fn tenths(value: f32) -> u8 {
    (value * 10.0).round() as u8
}

/// Nothing is simulated here, so every pipe is drawn as if it were full.
fn network(draft: &Draft, carrier: Carrier) -> Vec<PipeView> {
    let pipe = |Cell { x, y }| {
        let wear = draft.wear.iter().find(|it| (it.x, it.y, it.carrier) == (x, y, carrier));
        PipeView(x, y, [100, 100, tenths(wear.map_or(MAX_INTEGRITY, |it| it.integrity))])
    };
    pipes(draft, carrier).holding(PIPE).map(pipe).collect()
}

fn patches(draft: &Draft) -> Vec<Patch> {
    let patch = |&HazardDraft { x, y, fuel, water, electricity, heat }: &HazardDraft| {
        Patch(x, y, [fuel, water, electricity, heat].map(tenths))
    };
    draft.hazards.iter().map(patch).collect()
}

fn source(&SourceDraft { x, y, carrier, enabled }: &SourceDraft) -> AnyView {
    pieces::prop(Cell::new(x, y), Prop::Source { carrier, enabled }, true)
}

fn fixtures(draft: &Draft, floor: &Layer, networks: &PerCarrier<Vec<PipeView>>) -> Vec<AnyView> {
    let mut shapes = Vec::new();
    for valve in &draft.sprinklers {
        let hoses =
            valve.outlets.iter().map(|&outlet| line_through([Cell::new(valve.x, valve.y), outlet]));
        shapes.push(path("route", hoses.collect::<String>()));
        shapes.extend(valve.outlets.iter().copied().map(pieces::outlet));
    }
    shapes.extend(
        draft.blocks.iter().map(|it| pieces::block(Cell::new(it.x, it.y), it.carrier, it.pulses)),
    );
    shapes.extend(draft.sources.iter().map(source));
    shapes.extend(props(draft, networks).into_iter().map(|(x, y, prop)| {
        let [north, _, south, _] = Cell::new(x, y).neighbours().map(|cell| floor.contains(cell));
        pieces::prop(Cell::new(x, y), prop, !north && !south)
    }));
    shapes.extend(draft.leaks.iter().map(|it| leak(it, floor)));
    shapes
}

fn props(draft: &Draft, networks: &PerCarrier<Vec<PipeView>>) -> Vec<(i32, i32, Prop)> {
    // One of the pipes that meet under a junction is its inlet.
    let ways = |cell: Cell| {
        let around = |it: Carrier| {
            networks[it].iter().filter(|pipe| pipe.cell().manhattan(cell) == 1).count()
        };
        if Carrier::ALL.into_iter().any(|carrier| around(carrier) == 4) { 3 } else { 2 }
    };
    let mut props = Vec::new();
    props.extend(
        draft.reactors.iter().map(|it| (it.x, it.y, Prop::Reactor { fed: false, ready: false })),
    );
    props.extend(draft.terminals.iter().map(|it| (it.x, it.y, Prop::Terminal)));
    props.extend(draft.doors.iter().map(|it| (it.x, it.y, Prop::Door { open: it.open })));
    props.extend(
        draft.sprinklers.iter().map(|it| (it.x, it.y, Prop::Sprinkler { discharging: false })),
    );
    for it in &draft.consumers {
        props.push((
            it.x,
            it.y,
            Prop::Consumer { enabled: it.enabled, service: PerCarrier::default() },
        ));
    }
    for it in &draft.junctions {
        props.push((
            it.x,
            it.y,
            Prop::Junction { ways: ways(Cell::new(it.x, it.y)), mode: it.mode },
        ));
    }
    for it in &draft.supplies {
        props.push((it.x, it.y, Prop::Supply { remedy: it.remedy, depleted: it.depleted }));
    }
    props
}

fn leak(&LeakDraft { x, y, carrier, face, repaired }: &LeakDraft, floor: &Layer) -> AnyView {
    let cell = Cell::new(x, y);
    let first_open = Side::ALL.into_iter().find(|side| floor.contains(side.of(cell)));
    let face = face.or(first_open.filter(|_| !floor.contains(cell)));
    pieces::leak(LeakView {
        cell,
        carrier,
        access: face.map_or(cell, |side| side.of(cell)),
        repaired,
    })
}
