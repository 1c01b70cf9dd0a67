//! What a team may do. Legality depends on nothing but the team's own units, so neither a refusal
//! nor the list of legal actions can give away an enemy in the fog.

use serde::{Deserialize, Serialize};

use super::level::Level;
use super::rules::ending;
use super::state::State;
use super::team::{Team, UnitId};
use super::view::View;
use crate::core::cell::Cell;
use crate::core::legal::{PartList, Parts};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    /// Steps a unit to a cell beside it. A winded unit spends the move standing still.
    Move { unit: UnitId, x: i32, y: i32 },
    /// The one action of a team that has no unit that can step.
    Pass {},
    /// A team's whole simultaneous turn. A unit that it leaves out stands still.
    Plan { steps: Vec<Step> },
}

/// Where a plan sends one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub unit: UnitId,
    pub x: i32,
    pub y: i32,
}

impl Step {
    pub fn new(unit: UnitId, Cell { x, y }: Cell) -> Self {
        Self { unit, x, y }
    }

    pub fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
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
    #[error("A hedge or a pond is in the way.")]
    Blocked,
    #[error("This level has simultaneous turns, so send a `plan` for the whole team.")]
    PlanNeeded,
    #[error("The teams take turns on this level, so send one `move` and no plan.")]
    MoveNeeded,
    #[error("A plan may name each unit only once.")]
    PlannedTwice,
}

/// A legal move, with the unit's index in the state.
#[derive(Clone, Copy, Debug)]
pub struct UnitMove {
    pub index: usize,
    pub to: Cell,
}

/// A legal action, ready to resolve.
pub enum Judged {
    /// One unit's move, or `None` for a pass.
    Turn(Option<UnitMove>),
    /// The steps of the units that do not stand still, in the order of their ids.
    Plan(Vec<Step>),
}

/// Judges an action of a team that may move.
pub fn judge(level: &Level, state: &State, team: Team, action: &Action) -> Result<Judged, Refusal> {
    match *action {
        Action::Plan { ref steps } if level.simultaneous => {
            judge_plan(level, state, team, steps).map(Judged::Plan)
        }
        Action::Plan { .. } => Err(Refusal::MoveNeeded),
        _ if level.simultaneous => Err(Refusal::PlanNeeded),
        Action::Move { unit, x, y } => {
            let (index, from) = find_own(state, team, unit)?;
            let to = Cell::new(x, y);
            level
                .refusal(team, from, to)
                .map_or(Ok(Judged::Turn(Some(UnitMove { index, to }))), Err)
        }
        Action::Pass {} => {
            let mut steps = state.fielded(team).flat_map(|(_, from)| level.steps(team, from));
            steps.next().map_or(Ok(Judged::Turn(None)), |_| Err(Refusal::MustMove))
        }
    }
}

fn judge_plan(
    level: &Level,
    state: &State,
    team: Team,
    steps: &[Step],
) -> Result<Vec<Step>, Refusal> {
    let mut moving = Vec::new();
    for (place, step) in steps.iter().enumerate() {
        let (_, from) = find_own(state, team, step.unit)?;
        if steps[..place].iter().any(|earlier| earlier.unit == step.unit) {
            return Err(Refusal::PlannedTwice);
        }
        if step.cell() != from {
            level.refusal(team, from, step.cell()).map_or(Ok(()), Err)?;
            moving.push(*step);
        }
    }
    moving.sort_by_key(|step| step.unit);
    Ok(moving)
}

/// The index and the cell of one of a team's units.
fn find_own(state: &State, team: Team, unit: UnitId) -> Result<(usize, Cell), Refusal> {
    let index = state.units.iter().position(|own| own.id == unit && unit.team() == team);
    let index = index.ok_or(Refusal::NotYourUnit)?;
    Ok((index, state.units[index].cell().ok_or(Refusal::UnitOut)?))
}

/// Everything that the viewer's team may do now. Of plans it lists the empty one and each with a
/// single step: the steps of different units can be joined freely.
pub fn legal(level: &Level, view: &View) -> Vec<Action> {
    if ending(level, view.score, view.moves).is_some() || !view.may_move() {
        return Vec::new();
    }
    let steps = view
        .friends()
        .flat_map(|unit| level.steps(view.team, unit.cell()).map(move |to| Step::new(unit.id, to)));
    if level.simultaneous {
        let plans = [Vec::new()].into_iter().chain(steps.map(|step| vec![step]));
        return plans.map(|steps| Action::Plan { steps }).collect();
    }
    let moves: Vec<_> = steps.map(|step| Action::step(step.unit, step.cell())).collect();
    if moves.is_empty() { vec![Action::Pass {}] } else { moves }
}

/// A group of steps for each of the viewer's units.
pub fn plan_parts(level: &Level, view: &View) -> Parts {
    let groups = view
        .friends()
        .map(|unit| level.steps(view.team, unit.cell()).map(move |to| Step::new(unit.id, to)));
    Parts { r#type: "plan", lists: vec![PartList::new("steps", usize::MAX, groups)] }
}
