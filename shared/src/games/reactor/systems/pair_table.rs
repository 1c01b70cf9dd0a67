//! What two quantities do to each other, by their bands.

use crate::games::reactor::elements::{Band, Hazards, Quantity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    Hold,
    Flow,
    Dilute,
    Warm,
    Ignite,
    Quench,
    Conduct,
}

use Reaction::{Conduct, Dilute, Flow, Hold, Ignite, Quench, Warm};

/// Rows are the first quantity's band and columns the second's: safe, caution, critical.
type ReactionTable = [[Reaction; 3]; 3];

const LIKE: ReactionTable = [[Hold, Flow, Flow], [Flow, Hold, Flow], [Flow, Flow, Hold]];
const FUEL_WATER: ReactionTable = [[Hold, Dilute, Dilute], [Dilute; 3], [Dilute; 3]];
const FUEL_SPARK: ReactionTable = [[Hold, Warm, Ignite], [Warm, Ignite, Ignite], [Ignite; 3]];
const WATER_ELECTRICITY: ReactionTable = [[Hold, Conduct, Conduct], [Conduct; 3], [Conduct; 3]];
const WATER_HEAT: ReactionTable = [[Hold, Quench, Quench], [Quench; 3], [Quench; 3]];

/// The table's entry for a pair, in either order.
#[inline]
pub fn verb(a: (Quantity, Band), b: (Quantity, Band)) -> Reaction {
    let (row, column) = if a.0 <= b.0 { (a, b) } else { (b, a) };
    let table = match (row.0, column.0) {
        (first, second) if first == second => &LIKE,
        (Quantity::Fuel, Quantity::Water) => &FUEL_WATER,
        (Quantity::Fuel, _) => &FUEL_SPARK,
        (Quantity::Water, Quantity::Electricity) => &WATER_ELECTRICITY,
        (Quantity::Water, _) => &WATER_HEAT,
        _ => return Hold,
    };
    table[row.1 as usize][column.1 as usize]
}

/// What two different quantities do on one cell. Nothing, unless both are there.
#[inline]
pub fn reaction(cell: &Hazards, a: Quantity, b: Quantity) -> Reaction {
    if cell[a] > 0.0 && cell[b] > 0.0 { verb((a, cell.band(a)), (b, cell.band(b))) } else { Hold }
}
