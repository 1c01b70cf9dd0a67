//! All that is known of one cell.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Band, Board, Carrier, Cause, Layer, Quantity, View};

use super::speech::{self, capital, decimal};

pub struct CellReport {
    pub title: String,
    /// Each quantity's name, value and band. Empty for a wall.
    pub gauges: Vec<(&'static str, String, Band)>,
    pub notes: Vec<String>,
}

pub fn inspect(board: &Board, floor: &Layer, view: &View, cell: Cell) -> CellReport {
    let is_floor = floor.contains(cell);
    let bare = if is_floor { "Floor" } else { "Wall" };
    let title = view.prop_at(board, cell).map_or(bare.to_owned(), speech::prop);
    let patch = view.patch_at(cell);
    let quantities = Quantity::ALL.into_iter().filter(|_| is_floor);
    let gauges = quantities.map(|it| (it.name(), decimal(patch.tenths(it)), patch.band(it)));
    CellReport { title, gauges: gauges.collect(), notes: notes(view, cell) }
}

fn notes(view: &View, cell: Cell) -> Vec<String> {
    let mut notes = Vec::new();
    for peril in view.perils.iter().filter(|peril| peril.cell == cell) {
        let unless = if peril.cause == Cause::Heat { ", unless shielded" } else { "" };
        notes.push(format!("Deadly {} after the next pulse{unless}.", speech::danger(peril.cause)));
    }
    for leak in view.leaks.iter().filter(|leak| leak.cell == cell || leak.access == cell) {
        let state = if leak.repaired { "repaired" } else { "open" };
        notes.push(format!("{} leak, {state}.", capital(leak.carrier.name())));
    }
    for block in view.blocks.iter().filter(|block| Cell::new(block.x, block.y) == cell) {
        let pulses = crate::ui::count(block.pulses, "pulse");
        notes.push(format!("No {} can enter for {pulses}.", block.carrier.spill().name()));
    }
    for carrier in Carrier::ALL {
        let mut pipes = view.underground.iter().flat_map(|below| &below.networks[carrier]);
        if let Some(pipe) = pipes.find(|pipe| pipe.cell() == cell) {
            let force = if carrier == Carrier::Electricity { "voltage" } else { "pressure" };
            let [amount, intensity, integrity] = pipe.2.map(decimal);
            let name = capital(carrier.name());
            notes.push(format!(
                "{name}: amount {amount}, {force} {intensity}, integrity {integrity}."
            ));
        }
    }
    notes
}

/// The report as it is read aloud.
pub fn describe(board: &Board, floor: &Layer, view: &View, cell: Cell) -> String {
    let CellReport { title, gauges, notes } = inspect(board, floor, view, cell);
    let robot = if view.robot.cell == cell { " The robot is here." } else { "" };
    let gauges = gauges.into_iter().filter(|(_, value, _)| value != "0.0");
    let gauges =
        gauges.map(|(name, value, band)| format!("{name} {value}, {}.", speech::band(band)));
    let rest: Vec<_> = gauges.chain(notes).collect();
    format!("{}, {}: {title}.{robot} {}", cell.x, cell.y, rest.join(" "))
}
