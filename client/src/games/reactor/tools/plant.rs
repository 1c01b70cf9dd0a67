//! Changes to a draft's layers and to what is on them.

use std::collections::BTreeSet;

use turnstone_client_logic::editing::clearing;
use turnstone_client_logic::editing::games::reactor::{
    move_props, move_surface, pipes, set_pipes, tiles,
};
use turnstone_client_logic::relocate_pieces;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::balance::{CAUTION, MAX_INTEGRITY, MAX_VALUE};
use turnstone_shared::games::reactor::draft::{
    FLOOR, HazardDraft, LeakDraft, OUTLETS, PIPE, SourceDraft, SprinklerDraft, WALL, WearDraft,
};
use turnstone_shared::games::reactor::{Carrier, Draft, Side};

/// What one stroke adds to a hazard, or takes from a network's integrity.
const DOSE: f32 = CAUTION.fuel;

pub fn lay_pipes(draft: &mut Draft, cells: &[Cell], carrier: Carrier) {
    set_pipes(draft, carrier, &pipes(draft, carrier).painted(cells, PIPE));
}

pub fn lay_floor(draft: &mut Draft, cells: &[Cell]) {
    draft.tiles = tiles(draft).painted(cells, FLOOR).write();
}

pub fn build_walls(draft: &mut Draft, cells: &[Cell]) {
    let floor = tiles(draft);
    let covered: Vec<_> = cells.iter().copied().filter(|&cell| floor.get(cell) == FLOOR).collect();
    draft.tiles = floor.painted(cells, WALL).write();
    let to = clearing(&covered);
    move_surface(draft, &to);
    relocate_pieces!(to; draft.sources);
}

/// Leaves a cell as floor with no prop on it.
pub fn make_room(draft: &mut Draft, cell: Cell) -> &mut Draft {
    lay_floor(draft, &[cell]);
    let to = clearing(&[cell]);
    move_props(draft, &to);
    relocate_pieces!(to; draft.sources);
    draft
}

/// On a source that is there already, throws its switch.
pub fn source(draft: &mut Draft, cell @ Cell { x, y }: Cell, carrier: Carrier) {
    let enabled = draft.sources.contains(&SourceDraft { x, y, carrier, enabled: false });
    lay_pipes(draft, &[cell], carrier);
    make_room(draft, cell).sources.push(SourceDraft { x, y, carrier, enabled });
}

/// Puts a valve where the stroke begins, and adds or removes an outlet where it ends.
pub fn sprinkler(draft: &mut Draft, cells: &[Cell]) {
    let valve @ Cell { x, y } = cells[0];
    let end = cells[cells.len() - 1];
    let present = draft.sprinklers.iter().find(|it| (it.x, it.y) == (x, y));
    let mut outlets = present.map(|it| it.outlets.clone()).unwrap_or_default();
    match outlets.iter().position(|&outlet| outlet == end) {
        Some(index) => _ = outlets.remove(index),
        None if end != valve && outlets.len() < OUTLETS => outlets.push(end),
        None => {}
    }
    make_room(draft, valve).sprinklers.push(SprinklerDraft { x, y, outlets });
}

/// The face is the way that the stroke sets out.
pub fn leak(draft: &mut Draft, cells: &[Cell], carrier: Carrier) {
    let cell @ Cell { x, y } = cells[0];
    let face = Side::ALL.into_iter().find(|side| cells.get(1) == Some(&side.of(cell)));
    draft.leaks.retain(|leak| (leak.x, leak.y, leak.carrier) != (x, y, carrier));
    draft.leaks.push(LeakDraft { x, y, carrier, face, repaired: false });
}

pub fn spill(draft: &mut Draft, cells: &[Cell], amount: fn(&mut HazardDraft) -> &mut f32) {
    let floor = tiles(draft);
    for &Cell { x, y } in
        BTreeSet::from_iter(cells).into_iter().filter(|&&it| floor.get(it) == FLOOR)
    {
        let present = draft.hazards.extract_if(.., |it| (it.x, it.y) == (x, y)).last();
        let mut hazard = present.unwrap_or(HazardDraft { x, y, ..HazardDraft::default() });
        let amount = amount(&mut hazard);
        *amount = (*amount + DOSE).min(MAX_VALUE);
        draft.hazards.push(hazard);
    }
}

pub fn wear(draft: &mut Draft, cells: &[Cell], carrier: Carrier) {
    lay_pipes(draft, cells, carrier);
    for &Cell { x, y } in BTreeSet::from_iter(cells) {
        let present =
            draft.wear.extract_if(.., |it| (it.x, it.y, it.carrier) == (x, y, carrier)).last();
        let integrity = (present.map_or(MAX_INTEGRITY, |it| it.integrity) - DOSE).max(0.0);
        draft.wear.push(WearDraft { x, y, carrier, integrity });
    }
}
