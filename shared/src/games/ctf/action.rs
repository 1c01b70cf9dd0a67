//! What a team may do. Legality depends on nothing but the team's own units, so neither a refusal
//! nor the list of legal actions can give away an enemy in the fog.

use serde::{Deserialize, Serialize};

use super::level::Level;
use super::rules::ending;
use super::state::State;
use super::team::UnitId;
use super::view::{SeenUnit, View};
use crate::core::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    /// Steps a unit to a cell beside it. A winded unit spends the move standing still.
    Move { unit: UnitId, x: i32, y: i32 },
    /// The one action of a team whose units are all sitting out.
    Pass {},
}

impl Action {
    pub fn step(unit: UnitId, Cell { x, y }: Cell) -> Self {
        Self::Move { unit, x, y }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("Your team has no unit with that number.")]
    NotYourUnit,
    #[error("That unit is tagged, and sits this turn out.")]
    UnitOut,
    #[error("That cell is off the board.")]
    OffBoard,
    #[error("A unit moves to a cell beside its own.")]
    NotAdjacent,
    #[error("A unit moves diagonally only from a cell of its own zone.")]
    NoDiagonal,
    #[error("No unit may enter the square around its own flag.")]
    KeepOut,
    #[error("You have a unit that can move, so you cannot pass.")]
    MustMove,
}

/// A legal move, with the unit's index in the state.
#[derive(Clone, Copy, Debug)]
pub struct UnitMove {
    pub index: usize,
    pub to: Cell,
}

/// Judges an action of the team that is to move. A legal pass gives `None`.
pub fn judge(level: &Level, state: &State, action: Action) -> Result<Option<UnitMove>, Refusal> {
    let team = state.to_move();
    let Action::Move { unit, x, y } = action else {
        return state.fielded(team).next().map_or(Ok(None), |_| Err(Refusal::MustMove));
    };
    let index = state.units.iter().position(|own| own.id == unit && unit.team() == team);
    let index = index.ok_or(Refusal::NotYourUnit)?;
    let from = state.units[index].cell().ok_or(Refusal::UnitOut)?;
    let to = Cell::new(x, y);
    level.refusal(team, from, to).map_or(Ok(Some(UnitMove { index, to })), Err)
}

/// Everything that the viewer's team may do now.
pub fn legal(level: &Level, view: &View) -> Vec<Action> {
    if ending(level, view.score, view.moves).is_some() || view.to_move != view.team {
        return Vec::new();
    }
    let steps = |unit: &SeenUnit| {
        let id = unit.id;
        level.steps(view.team, unit.cell()).map(move |to| Action::step(id, to))
    };
    let moves: Vec<_> = view.friends().flat_map(steps).collect();
    if moves.is_empty() { vec![Action::Pass {}] } else { moves }
}
