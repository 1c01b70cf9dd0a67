//! Where things are in a draft of Reactor Maintenance.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::limits::BOARD_SIDE;
use turnstone_shared::games::reactor::Carrier::{Coolant, Electricity, Fuel};
use turnstone_shared::games::reactor::draft::{FLOOR, NO_PIPE, PIPE, WALL};
use turnstone_shared::games::reactor::systems::network::ratios;
use turnstone_shared::games::reactor::{Carrier, Draft, Layer, Reactor, Side};

use super::list_pieces;
use crate::editing::{Contents, Editable, Motion, Relocation, Rows, Transform, clear, cropping};
use crate::geometry::Area;
use crate::relocate_pieces;

/// The carriers of the layers after the surface.
const UNDERGROUND: [Carrier; 3] = [Electricity, Fuel, Coolant];

impl Editable for Reactor {
    const LAYERS: &'static [&'static str] = &["Surface", "Electricity", "Fuel", "Coolant"];
    const SHORTEST_SIDE: Option<i32> = Some(1);

    fn extent(draft: &Draft) -> Area {
        let [w, h] = <[usize; 2]>::from(Rows::measure(&draft.tiles));
        let [w, h] = [w, h].map(|side| side.clamp(1, BOARD_SIDE as usize) as i32);
        Area { x: 0, y: 0, w, h }
    }

    fn resize(draft: &mut Draft, area: Area) {
        let before = Self::extent(draft);
        let surface = tiles(draft);
        let to = cropping(area, Cell::default());
        for carrier in Carrier::ALL {
            let network = pipes(draft, carrier);
            let mark = |cell| if before.contains(cell) { network.get(cell) } else { NO_PIPE };
            set_pipes(draft, carrier, &Rows::from_fn(area, mark));
            move_fittings(draft, carrier, &to);
        }
        draft.tiles = Rows::from_fn(area, |cell| surface.get(cell)).write();
        move_surface(draft, &to);
    }

    fn relocate(draft: &mut Draft, layer: usize, to: Relocation) {
        if let Some(carrier) = carrier_of(layer) {
            set_pipes(draft, carrier, &pipes(draft, carrier).relocated(to, NO_PIPE));
            move_fittings(draft, carrier, to);
        } else {
            draft.tiles = tiles(draft).relocated(to, FLOOR).write();
            move_surface(draft, to);
        }
    }

    fn paste(draft: &mut Draft, mut copy: Draft, motion: Motion) {
        clear::<Self>(draft, motion.target());
        for carrier in Carrier::ALL {
            set_pipes(
                draft,
                carrier,
                &pipes(draft, carrier).pasted(&pipes(&copy, carrier), motion),
            );
            move_fittings(&mut copy, carrier, &motion.carrying());
        }
        draft.tiles = tiles(draft).pasted(&tiles(&copy), motion).write();
        move_surface(&mut copy, &motion.carrying());
        draft.robot = draft.robot.or(copy.robot);
        draft.reactors.extend(copy.reactors);
        draft.sources.extend(copy.sources);
        draft.consumers.extend(copy.consumers);
        draft.junctions.extend(copy.junctions);
        draft.doors.extend(copy.doors);
        draft.sprinklers.extend(copy.sprinklers);
        draft.terminals.extend(copy.terminals);
        draft.supplies.extend(copy.supplies);
        draft.leaks.extend(copy.leaks);
        draft.wear.extend(copy.wear);
        draft.hazards.extend(copy.hazards);
        draft.blocks.extend(copy.blocks);
    }

    fn transform_board(draft: &mut Draft, transform: Transform) {
        let motion = Motion::in_place(Self::extent(draft), transform);
        let to = |cell| Some(motion.cell(cell));
        for carrier in Carrier::ALL {
            set_pipes(draft, carrier, &pipes(draft, carrier).moved(motion));
            move_fittings(draft, carrier, &to);
        }
        draft.tiles = tiles(draft).moved(motion).write();
        move_surface(draft, &to);
    }

    fn reorient(draft: &mut Draft, area: Area, transform: Transform) {
        turn_leaks(draft, area, transform);
        if transform.is_mirror() {
            mirror_junctions(draft, area);
        }
    }

    fn asymmetry(draft: &Draft, transform: Transform) -> Option<&'static str> {
        (transform.is_mirror() && !draft.junctions.is_empty())
            .then_some("Junctions still step through their outlets clockwise, so par may change.")
    }

    fn list(draft: &Draft, contents: &mut Contents) {
        contents.add_all("wall", tiles(draft).holding(WALL));
        contents.add_all("cable", pipes(draft, Electricity).holding(PIPE));
        contents.add_all("fuel pipe", pipes(draft, Fuel).holding(PIPE));
        contents.add_all("coolant pipe", pipes(draft, Coolant).holding(PIPE));
        contents.add_all("robot", draft.robot);
        list_pieces!(contents; "reactor": draft.reactors, "source": draft.sources);
        list_pieces!(contents; "consumer": draft.consumers, "junction": draft.junctions);
        list_pieces!(contents; "door": draft.doors);
        list_pieces!(contents; "terminal": draft.terminals, "supply": draft.supplies);
        list_pieces!(contents; "leak": draft.leaks, "worn spot": draft.wear);
        list_pieces!(contents; "spill": draft.hazards, "neutralizer": draft.blocks);
        for valve in &draft.sprinklers {
            let cell = Cell::new(valve.x, valve.y);
            contents.add_all("sprinkler", [cell]);
            valve.outlets.iter().for_each(|&outlet| contents.add("outlet", vec![outlet], &cell));
        }
    }
}

/// A cable's leak without a `face` takes the first side that has a floor. It is given one only
/// where that would now be another floor.
fn turn_leaks(draft: &mut Draft, area: Area, transform: Transform) {
    let floor = Layer::marked(&tiles(draft).write(), FLOOR);
    let turned = Side::ALL.map(|side| {
        let step = transform.step(Cell::ORTHOGONAL[side as usize]);
        Side::ALL.into_iter().find(|&it| Cell::ORTHOGONAL[it as usize] == step).unwrap_or(side)
    });
    for leak in &mut draft.leaks {
        let cell = Cell::new(leak.x, leak.y);
        let first_open =
            |sides: [Side; 4]| sides.into_iter().find(|it| floor.contains(it.of(cell)));
        if area.contains(cell) && leak.carrier == Electricity {
            leak.face = match leak.face {
                Some(face) => Some(turned[face as usize]),
                None => first_open(turned).filter(|&face| Some(face) != first_open(Side::ALL)),
            };
        }
    }
}

/// Outlets count clockwise, so a mirrored junction needs its ratio backwards to feed the same pipes.
fn mirror_junctions(draft: &mut Draft, area: Area) {
    let networks = Carrier::ALL.map(|it| Layer::marked(&pipes(draft, it).write(), PIPE));
    for junction in draft.junctions.iter_mut().filter(|it| area.contains(Cell::new(it.x, it.y))) {
        let cell = Cell::new(junction.x, junction.y);
        let is_crossing = |network: &Layer| {
            network.contains(cell) && cell.neighbours().iter().all(|&it| network.contains(it))
        };
        let modes = ratios(if networks.iter().any(is_crossing) { 3 } else { 2 });
        let Some(ratio) = modes.get(usize::from(junction.mode)) else { continue };
        let backwards = modes.iter().position(|other| other.iter().eq(ratio.iter().rev()));
        junction.mode = backwards.map_or(junction.mode, |mode| mode as u8);
    }
}

pub fn carrier_of(layer: usize) -> Option<Carrier> {
    UNDERGROUND.get(layer.checked_sub(1)?).copied()
}

pub fn tiles(draft: &Draft) -> Rows {
    Rows::read(&draft.tiles, Reactor::extent(draft), WALL)
}

pub fn pipes(draft: &Draft, carrier: Carrier) -> Rows {
    Rows::read(draft.network(carrier), Reactor::extent(draft), NO_PIPE)
}

/// A network without a pipe has no rows.
pub fn set_pipes(draft: &mut Draft, carrier: Carrier, rows: &Rows) {
    let is_used = rows.holding(PIPE).next().is_some();
    *draft.network_mut(carrier) = if is_used { rows.write() } else { Vec::new() };
}

/// The props but the sources, which belong to their networks' layers.
pub fn move_props(draft: &mut Draft, to: Relocation) {
    relocate_pieces!(to; draft.reactors, draft.consumers, draft.junctions, draft.doors);
    relocate_pieces!(to; draft.sprinklers, draft.terminals, draft.supplies);
}

/// All that is on the surface but its tiles.
pub fn move_surface(draft: &mut Draft, to: Relocation) {
    move_props(draft, to);
    relocate_pieces!(to; draft.leaks, draft.hazards, draft.blocks);
    for valve in &mut draft.sprinklers {
        relocate_pieces!(to; valve.outlets);
    }
    draft.robot = draft.robot.and_then(to);
}

/// A network's sources and wear.
fn move_fittings(draft: &mut Draft, carrier: Carrier, to: Relocation) {
    let moved = |owner, x: &mut i32, y: &mut i32| {
        owner != carrier || to(Cell::new(*x, *y)).map(|cell| (*x, *y) = (cell.x, cell.y)).is_some()
    };
    draft.sources.retain_mut(|it| moved(it.carrier, &mut it.x, &mut it.y));
    draft.wear.retain_mut(|it| moved(it.carrier, &mut it.x, &mut it.y));
}
