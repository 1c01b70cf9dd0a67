//! Move orders: a kid keeps going to a far cell, a step each turn, until there is news.

use serde::{Deserialize, Serialize};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Level, PerTeam, SeenFlag, SeenUnit, UnitId, View};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub unit: UnitId,
    pub goal: Cell,
    /// Where the latest step should have left the kid. Anywhere else, it was tagged.
    expected: Cell,
    known: Known,
}

/// What the player knew at the latest step. Views are compared, not events, since a hot-seat
/// player is shown none of the other side's.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Known {
    enemies: Vec<UnitId>,
    flags: PerTeam<SeenFlag>,
    thief: Option<Cell>,
    score: PerTeam<u32>,
}

impl Known {
    fn from(view: &View) -> Self {
        Self {
            enemies: view.enemies().map(|enemy| enemy.id).collect(),
            flags: view.flags,
            thief: view.enemies().find(|enemy| view.carries(enemy.id)).map(SeenUnit::cell),
            score: view.score,
        }
    }

    fn has_news(&self, now: &Self) -> bool {
        // The countdown on a flag that lies still is no news.
        let kinds =
            |flags: &PerTeam<SeenFlag>| [flags.blue, flags.red].map(|f| std::mem::discriminant(&f));
        now.enemies.iter().any(|enemy| !self.enemies.contains(enemy))
            || kinds(&now.flags) != kinds(&self.flags)
            || (now.thief, now.score) != (self.thief, self.score)
    }
}

impl Order {
    /// The order as it stands once `kid` is sent to `step`.
    pub fn stepping(view: &View, kid: &SeenUnit, step: Cell, goal: Cell) -> Self {
        let expected = if kid.is_winded() { kid.cell() } else { step };
        Self { unit: kid.id, goal, expected, known: Known::from(view) }
    }

    /// The next step, or `None` if the kid has arrived or the player should look first.
    pub fn next_step(&self, level: &Level, view: &View) -> Option<Cell> {
        let kid = view.unit(self.unit).filter(|kid| kid.cell() == self.expected)?;
        let step = *view.route(level, kid, self.goal)?.first()?;
        let is_at_risk = view.is_exposed(level, kid.id, step)
            || view.friends().any(|friend| view.is_exposed(level, friend.id, friend.cell()));
        (!is_at_risk && !self.known.has_news(&Known::from(view))).then_some(step)
    }
}
