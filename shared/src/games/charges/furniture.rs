//! Crates, and the doors that plates hold open.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;

pub const FIRST_LINK: u8 = 1;
pub const LAST_LINK: u8 = 9;

/// A door or a plate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Linked {
    /// The column of the grid.
    pub x: i32,
    /// The row of the grid.
    pub y: i32,
    /// A plate opens every door that has its link.
    #[serde(default = "first_link")]
    #[schemars(range(min = FIRST_LINK, max = LAST_LINK))]
    pub link: u8,
}

const fn first_link() -> u8 {
    FIRST_LINK
}

impl Linked {
    pub const fn new(Cell { x, y }: Cell, link: u8) -> Self {
        Self { x, y, link }
    }

    pub const fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

/// Tells of a door whether it is open, given where guards and crates weigh and where bombs lie.
/// Nothing can enter a closed door, so this needs no history.
pub(super) fn door_judge(
    plates: &[Linked],
    has_weight: impl Fn(Cell) -> bool,
    has_bomb: impl Fn(Cell) -> bool,
) -> impl Fn(&Linked) -> bool {
    let pressed = plates.iter().filter(|plate| has_weight(plate.cell()));
    let links = pressed.fold(0_u16, |links, plate| links | 1 << plate.link);
    move |door| links >> door.link & 1 == 1 || has_weight(door.cell()) || has_bomb(door.cell())
}

/// A crate's move by one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Push {
    pub from: Cell,
    pub to: Cell,
}

impl Push {
    /// What a blast from `origin` does to a crate in its row or column.
    pub fn away(origin: Cell, from: Cell) -> Self {
        Self { from, to: from.offset(((from.x - origin.x).signum(), (from.y - origin.y).signum())) }
    }
}

/// Of pushes onto free tiles, keeps those that share neither their crate nor that tile with a
/// different push, in reading order.
pub(super) fn cancel_conflicts(pushes: &mut Vec<Push>) {
    pushes.sort_unstable();
    pushes.dedup();
    if pushes.len() > 1 {
        let all = pushes.clone();
        let clash = |one: &Push, other: &Push| (one.from == other.from) != (one.to == other.to);
        pushes.retain(|push| !all.iter().any(|other| clash(push, other)));
    }
}
