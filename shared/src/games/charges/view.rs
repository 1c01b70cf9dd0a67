//! A position: everything that changes from turn to turn.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;
use crate::core::digest::Encoder;

/// Louder than any tick.
pub const EXPLOSION_NOISE: u8 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// Turns played so far.
    pub turn: u32,
    /// By id. A killed guard stays.
    pub guards: Vec<GuardView>,
    /// In reading order.
    pub bombs: Vec<Bomb>,
    /// Those still standing, in reading order.
    pub targets: Vec<Cell>,
    /// Bombs placed so far, which a budget counts.
    pub placed: u32,
    /// Every blast that reached a guard. Any entry means that the level is lost.
    pub kills: Vec<Kill>,
    /// In reading order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crates: Vec<Cell>,
    /// In reading order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub open_doors: Vec<Cell>,
}

impl View {
    pub fn bomb_at(&self, cell: Cell) -> Option<&Bomb> {
        self.bombs.iter().find(|bomb| bomb.cell() == cell)
    }

    pub fn guard_at(&self, cell: Cell) -> Option<&GuardView> {
        self.guards.iter().find(|guard| guard.cell() == cell)
    }

    /// Whether something here is heavy enough to press a plate.
    pub fn has_weight(&self, cell: Cell) -> bool {
        self.guard_at(cell).is_some() || self.crates.contains(&cell)
    }

    pub fn is_occupied(&self, cell: Cell) -> bool {
        self.targets.contains(&cell) || self.has_weight(cell) || self.bomb_at(cell).is_some()
    }

    pub(super) fn encode(&self, encoder: &mut Encoder) {
        encoder.u32(self.turn);
        encoder.u32(self.placed);
        encoder.count(self.guards.len());
        for guard in &self.guards {
            encoder.cell(guard.cell());
            encoder.flag(guard.memory.is_some());
            if let Some(memory) = guard.memory {
                encoder.cell(memory.cell());
                encoder.u32(memory.turn);
            }
        }
        encoder.count(self.bombs.len());
        for bomb in &self.bombs {
            encoder.cell(bomb.cell());
            encoder.u8(bomb.timer.turns());
        }
        encoder.count(self.targets.len());
        self.targets.iter().for_each(|&target| encoder.cell(target));
        encoder.count(self.kills.len());
        for kill in &self.kills {
            encoder.u32(kill.guard);
            encoder.cell(kill.bomb);
        }
        // A level fixes the number of crates, and the pieces decide which doors are open.
        self.crates.iter().for_each(|&cell| encoder.cell(cell));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GuardView {
    pub id: u32,
    pub x: i32,
    pub y: i32,
    /// In steps of walking.
    pub hearing_radius: u32,
    pub memory: Option<Memory>,
    #[serde(default, skip_serializing_if = "GuardKind::is_normal")]
    pub kind: GuardKind,
}

impl GuardView {
    pub const fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// How far it really hears. At 0 it never moves, and so never stands on a sound.
    pub fn earshot(&self) -> u32 {
        if self.kind == GuardKind::Deaf { 0 } else { self.hearing_radius }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(rename_all = "camelCase")]
pub enum GuardKind {
    #[default]
    Normal,
    Deaf,
    Fast,
    Brave,
}

impl GuardKind {
    pub fn is_normal(&self) -> bool {
        *self == Self::Normal
    }
}

/// Where and when a guard last heard an explosion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Memory {
    pub x: i32,
    pub y: i32,
    pub turn: u32,
}

impl Memory {
    pub const fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bomb {
    pub x: i32,
    pub y: i32,
    pub timer: Timer,
}

impl Bomb {
    pub const fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kill {
    pub guard: u32,
    /// Where the blast began.
    pub bomb: Cell,
}

/// A bomb's colour. It serialises as [`Timer::turns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "i64")]
pub enum Timer {
    Red = 1,
    Yellow = 2,
    Green = 3,
}

impl Timer {
    pub const ALL: [Self; 3] = [Self::Red, Self::Yellow, Self::Green];

    /// Turns until the explosion, this one included.
    pub const fn turns(self) -> u8 {
        self as u8
    }

    /// How loudly the bomb ticks.
    pub const fn noise(self) -> u8 {
        EXPLOSION_NOISE - self.turns()
    }

    /// The colour after a click: green, yellow, red, and green again.
    #[must_use]
    pub const fn next(self) -> Self {
        match self {
            Self::Green => Self::Yellow,
            Self::Yellow => Self::Red,
            Self::Red => Self::Green,
        }
    }
}

impl From<Timer> for u8 {
    fn from(timer: Timer) -> Self {
        timer.turns()
    }
}

impl TryFrom<i64> for Timer {
    type Error = &'static str;

    fn try_from(turns: i64) -> Result<Self, Self::Error> {
        let timer = Self::ALL.into_iter().find(|timer| i64::from(timer.turns()) == turns);
        timer.ok_or("a timer is 1, 2 or 3")
    }
}
