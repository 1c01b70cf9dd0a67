//! Questions about an imagined position that the medium and the hard bot both ask.

use crate::core::cell::Cell;
use crate::games::ctf::action::UnitMove;
use crate::games::ctf::state::{Flag, State, Unit};
use crate::games::ctf::{Level, SeenUnit, Team, UnitId};

/// A position as a bot imagines it, with the bot to move.
pub struct Belief<'a> {
    pub level: &'a Level,
    pub state: State,
    /// The enemies whose place is too rough a guess to act on.
    pub lost: Vec<UnitId>,
}

impl Belief<'_> {
    /// A team's units whose place is known well enough, in this position or one that follows it.
    pub fn located<'s>(
        &self,
        state: &'s State,
        team: Team,
    ) -> impl Iterator<Item = (&'s Unit, Cell)> {
        state.fielded(team).filter(|(unit, _)| !self.lost.contains(&unit.id))
    }
}

/// A unit on the board whose team is to move, with its index in the state.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub index: usize,
    pub unit: &'a Unit,
    pub cell: Cell,
}

/// The fewest moves in which a unit on `cell` could score, given where the flag it wants is. While
/// a team-mate has that flag, the unit's run is for the point after.
pub fn moves_to_score(level: &Level, flag: Flag, unit: UnitId, cell: Cell) -> u32 {
    let home = level.flag_home(unit.team().other());
    let border = level.border(unit.team());
    let back = home.y.abs_diff(border);
    match flag {
        Flag::Carried(carrier) if carrier == unit => cell.y.abs_diff(border),
        Flag::Dropped { cell: lying, .. } => cell.manhattan(lying) + lying.manhattan(home) + back,
        Flag::Home | Flag::Carried(_) => cell.manhattan(home) + back,
    }
}

/// Whether a unit that moved to `cell` would be tagged there, at once or by the reply.
pub fn is_exposed(level: &Level, state: &State, unit: UnitId, cell: Cell) -> bool {
    let mut enemies = state.fielded(unit.team().other());
    enemies.any(|(enemy, at)| level.threatens(&SeenUnit::at(enemy, at), unit, cell))
}

pub fn movers(state: &State) -> impl Iterator<Item = Mover<'_>> {
    let own = state.units.iter().enumerate().filter(|(_, unit)| unit.id.team() == state.to_move());
    own.filter_map(|(index, unit)| Some(Mover { index, unit, cell: unit.cell()? }))
}

/// The steps by which the team to move tags an enemy, each with that enemy.
pub fn tags(level: &Level, state: &State) -> impl Iterator<Item = (UnitMove, UnitId)> {
    let rested = movers(state).filter(|own| !own.unit.is_winded());
    rested.flat_map(move |Mover { index, unit, cell: from }| {
        let enemies = state.fielded(unit.id.team().other());
        enemies
            .filter(move |&(enemy, cell)| level.covers(unit.id, from, enemy.id, cell))
            .map(move |(enemy, to)| (UnitMove { index, to }, enemy.id))
    })
}
