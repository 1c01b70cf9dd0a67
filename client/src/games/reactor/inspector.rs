//! All that is known of one cell.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{
    Action, Band, Board, Carrier, Cause, ForecastKind, Layer, Prop, Quantity, View, balance,
};

use super::changes::Changes;
use super::speech::{self, capital, decimal};
use super::{needs, offers};

pub struct CellReport {
    pub title: String,
    /// Each quantity's name, value and band. Empty for a wall.
    pub gauges: Vec<(&'static str, String, Band)>,
    /// The actions here that would lose the level.
    pub warnings: Vec<String>,
    /// The name of the prop's action and what its pulse would change, if that can be seen.
    pub preview: Option<(&'static str, Vec<String>)>,
    /// What is forecast for the cell, and what else lies on or under it.
    pub notes: Vec<String>,
}

pub fn inspect(
    board: &Board,
    floor: &Layer,
    view: &View,
    cell: Cell,
    with_numbers: bool,
) -> CellReport {
    let is_floor = floor.contains(cell);
    let bare = if is_floor { "Floor" } else { "Wall" };
    let title = view.prop_at(board, cell).map_or(bare.to_owned(), speech::prop);
    let patch = view.patch_at(cell);
    let quantities = Quantity::ALL.into_iter().filter(|_| is_floor);
    let gauges = quantities.map(|it| (it.name(), decimal(patch.tenths(it)), patch.band(it)));
    let preview = Changes::of_using(board, view, cell, with_numbers).map(|changes| {
        (offers::name(board, view, cell, Action::Interact {}), changes.sentences(with_numbers))
    });
    let warnings = warnings(board, floor, view, cell);
    let mut notes = outlook(board, view, cell);
    notes.extend(fittings(view, cell, with_numbers));
    CellReport { title, gauges: gauges.collect(), warnings, preview, notes }
}

fn warnings(board: &Board, floor: &Layer, view: &View, cell: Cell) -> Vec<String> {
    let Some(robot) = view.robot.arriving(floor, cell) else { return Vec::new() };
    let work = view.work_for(board, &robot);
    let is_tried = !view.tried_here_only || cell == view.robot.cell;
    if work.is_empty() || !is_tried {
        let peril = view.perils.iter().filter(|peril| peril.cell == cell).map(|peril| {
            let unless = if peril.cause == Cause::Heat { ", unless shielded" } else { "" };
            format!("Deadly {} after the next pulse{unless}.", speech::danger(peril.cause))
        });
        return peril.collect();
    }
    let warning = |action| {
        let consequence = offers::consequence(view.loss_from(&robot, action)?);
        Some(format!("{}: {consequence}.", offers::name(board, view, cell, action)))
    };
    work.into_iter().filter_map(warning).collect()
}

fn outlook(board: &Board, view: &View, cell: Cell) -> Vec<String> {
    let mut notes = Vec::new();
    match view.prop_at(board, cell) {
        Some(Prop::Reactor { .. }) => notes.push(needs::missing(board, view)),
        Some(Prop::Terminal) if !view.robot.linked => {
            notes.push("Looking from here is free. Keeping the view takes a pulse.".to_owned());
        }
        _ => {}
    }
    for &forecast in &view.forecasts {
        let is_told = match forecast.kind {
            ForecastKind::Starved { .. } => false,
            ForecastKind::PressureDrop { valve } => valve == cell,
            _ => forecast.cell == Some(cell),
        };
        notes.extend(is_told.then(|| format!("{}.", speech::forecast(forecast))));
    }
    notes
}

fn fittings(view: &View, cell: Cell, with_numbers: bool) -> Vec<String> {
    let mut notes = Vec::new();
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
        let Some(pipe) = pipes.find(|pipe| pipe.cell() == cell) else { continue };
        if with_numbers {
            let force = speech::intensity(carrier);
            let [amount, intensity, integrity] = pipe.2.map(decimal);
            let name = capital(carrier.name());
            notes.push(format!(
                "{name}: amount {amount}, {force} {intensity}, integrity {integrity}."
            ));
        } else if f32::from(pipe.integrity()) < 10.0 * balance::MAX_INTEGRITY {
            notes.push(format!("The {carrier} line is worn."));
        }
    }
    notes
}

/// The report as it is read aloud.
pub fn describe(board: &Board, floor: &Layer, view: &View, cell: Cell) -> String {
    let CellReport { title, gauges, warnings, preview, notes } =
        inspect(board, floor, view, cell, true);
    let robot = if view.robot.cell == cell { " The robot is here." } else { "" };
    let gauges = gauges.into_iter().filter(|(_, value, _)| value != "0.0");
    let gauges =
        gauges.map(|(name, value, band)| format!("{name} {value}, {}.", speech::band(band)));
    let preview = preview.map(|(name, changes)| format!("After {name}: {}", changes.join(" ")));
    let rest: Vec<_> = warnings.into_iter().chain(gauges).chain(notes).chain(preview).collect();
    format!("{}, {}: {title}.{robot} {}", cell.x, cell.y, rest.join(" "))
}
