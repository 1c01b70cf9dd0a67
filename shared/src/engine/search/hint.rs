//! Hints in three steps: whether the position can be won, where to look, and the move.

use std::mem;

use serde::{Deserialize, Serialize};

use super::{Aim, Answer, Budget, Inconclusive, Puzzle, SearchProgress, Watcher, solve};
use crate::core::cell::Cell;
use crate::core::command::{Refusal, ShellRefusal};
use crate::core::game::{Seat, Setup, Status};
use crate::core::json::{Json, json};

/// How much a hint gives away. Each step adds to the one before.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum HintStep {
    /// Whether the position can still be won.
    Outlook,
    /// Where to look.
    Place,
    /// The move.
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub enum Outlook {
    /// The solver has a win from here.
    Winnable,
    /// It is proven that there is none.
    Lost,
    /// The solver could not tell within its budget.
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct Hint {
    pub outlook: Outlook,
    /// The insight that wins a shipped level. Null for any other, and in a game without words.
    pub idea: Option<String>,
    /// When lost, the undos back to the last position known to be winnable. Null if there is none,
    /// or the level has no undo.
    pub undo: Option<usize>,
    /// Where to look. Empty before the step `place`.
    pub cells: Vec<Cell>,
    /// The next move, which may take several actions. Empty before the step `move`.
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = Vec<Object>))]
    pub actions: Vec<Json>,
}

impl Hint {
    /// Whether it marks the player as hinted.
    pub fn gives_anything_away(&self) -> bool {
        self.outlook != Outlook::Unknown || self.idea.is_some()
    }

    fn bare(outlook: Outlook) -> Self {
        Self { outlook, idea: None, undo: None, cells: Vec::new(), actions: Vec::new() }
    }
}

/// A hint for the position after `line`, the actions since the last start or restart.
///
/// A lost position takes several searches. Each has the whole budget and the same watcher.
///
/// # Errors
/// If the rules refuse an action of `line`.
pub fn hint<G: Puzzle>(
    level: &G::Level,
    line: &[G::Action],
    step: HintStep,
    budget: Budget,
    watcher: Watcher,
) -> Result<Hint, Refusal> {
    let Some(state) = watched_replay::<G>(level, line, watcher)? else {
        return Ok(Hint::bare(Outlook::Unknown));
    };
    let aim = if step == HintStep::Outlook { Aim::AnyWin } else { Aim::Shortest };
    Ok(match solve::<G>(level, &state, aim, budget, watcher) {
        Answer::Solved(solution) => toward_win::<G>(level, &state, &solution.moves, step),
        Answer::Unsolvable if G::allows_undo(level) => {
            let kept = last_winnable::<G>(level, line, budget, watcher)?;
            Hint { undo: kept.map(|kept| line.len() - kept), ..Hint::bare(Outlook::Lost) }
        }
        Answer::Unsolvable => Hint::bare(Outlook::Lost),
        Answer::Unknown(_) => Hint::bare(Outlook::Unknown),
    })
}

/// A hint that needs no search, if the rest of `proof` still wins at par after `line`.
pub(super) fn hint_from_proof<G: Puzzle>(
    level: &G::Level,
    line: &[G::Action],
    proof: &[G::Action],
    step: HintStep,
) -> Option<Hint> {
    proof.first()?;
    let state = replay::<G>(level, line).ok()?;
    let par = G::turns(&replay::<G>(level, proof).ok()?);
    let moves = (0..proof.len())
        .rev()
        .find_map(|start| moves_of_win::<G>(level, &state, &proof[start..], par))?;
    Some(toward_win::<G>(level, &state, &moves, step))
}

/// Divides actions into moves, each of which ends with a turn. `None` unless they win within `par`.
fn moves_of_win<G: Puzzle>(
    level: &G::Level,
    state: &G::State,
    actions: &[G::Action],
    par: u32,
) -> Option<Vec<Vec<G::Action>>> {
    let mut state = state.clone();
    let mut moves = Vec::new();
    let mut free_actions = Vec::new();
    for action in actions {
        let next = play::<G>(level, &state, action).ok().filter(|next| G::turns(next) <= par)?;
        free_actions.push(action.clone());
        if G::turns(&next) > G::turns(&state) {
            moves.push(mem::take(&mut free_actions));
        }
        state = next;
    }
    (G::status(level, &state, Seat::FIRST) == Status::Won).then_some(moves)
}

fn toward_win<G: Puzzle>(
    level: &G::Level,
    state: &G::State,
    moves: &[Vec<G::Action>],
    step: HintStep,
) -> Hint {
    let mut hint = Hint::bare(Outlook::Winnable);
    let Some(next) = moves.first() else { return hint };
    if step >= HintStep::Place {
        let opening: Vec<_> = moves.iter().take(G::FOCUS_MOVES).flatten().cloned().collect();
        hint.cells = G::focus(level, state, &opening);
    }
    if step >= HintStep::Move {
        hint.actions = next.iter().map(json).collect();
    }
    hint
}

/// How many actions of a lost line can be kept, at most, with a win known to be left.
///
/// Every position before a winnable one is winnable too, so the edge is found by halving. The
/// mistake is usually recent, so the probes first step back from the end by 1, 2, 4 and so on.
fn last_winnable<G: Puzzle>(
    level: &G::Level,
    line: &[G::Action],
    budget: Budget,
    watcher: Watcher,
) -> Result<Option<usize>, Refusal> {
    let mut winnable = None;
    let mut not_winnable = line.len();
    let mut stride = 1;
    while not_winnable > winnable.map_or(0, |kept| kept + 1) {
        let kept = match winnable {
            Some(kept) => usize::midpoint(kept, not_winnable),
            None => not_winnable.saturating_sub(stride),
        };
        let Some(state) = watched_replay::<G>(level, &line[..kept], watcher)? else { break };
        match solve::<G>(level, &state, Aim::AnyWin, budget, watcher) {
            Answer::Solved(_) => winnable = Some(kept),
            Answer::Unknown(Inconclusive::Stopped) => break,
            Answer::Unsolvable | Answer::Unknown(_) => not_winnable = kept,
        }
        stride = stride.saturating_mul(2);
    }
    Ok(winnable)
}

pub(super) fn replay<G: Puzzle>(level: &G::Level, line: &[G::Action]) -> Result<G::State, Refusal> {
    let start = G::start(level, &Setup::default());
    line.iter().try_fold(start, |state, action| play::<G>(level, &state, action))
}

/// `None` if the watcher stops it. A long line on a huge board takes as long as a search.
pub(super) fn watched_replay<G: Puzzle>(
    level: &G::Level,
    line: &[G::Action],
    watcher: Watcher,
) -> Result<Option<G::State>, Refusal> {
    let mut state = G::start(level, &Setup::default());
    for action in line {
        if watcher(&SearchProgress::default()).is_break() {
            return Ok(None);
        }
        state = play::<G>(level, &state, action)?;
    }
    Ok(Some(state))
}

fn play<G: Puzzle>(
    level: &G::Level,
    state: &G::State,
    action: &G::Action,
) -> Result<G::State, Refusal> {
    if G::status(level, state, Seat::FIRST) != Status::Playing {
        return Err(ShellRefusal::GameOver.into());
    }
    let played = G::apply(level, state, Seat::FIRST, action);
    played.map(|(state, _)| state).map_err(|reason| Refusal::by_rules::<G>(&reason))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::toy::{Map, Toy};
    use crate::engine::search::unwatched;

    fn hint_for(map: &Map, line: &[usize], step: HintStep) -> Hint {
        hint::<Toy>(map, line, step, Budget::HINT, &mut unwatched).unwrap()
    }

    #[test]
    fn each_step_gives_away_only_its_own_part() {
        let map = Map::new(2, &[(0, 2, 5), (0, 1, 1), (1, 2, 1)]);
        let told = |step| {
            let Hint { outlook, undo, cells, actions, .. } = hint_for(&map, &[], step);
            assert_eq!((outlook, undo), (Outlook::Winnable, None));
            (cells, actions.iter().map(ToString::to_string).collect::<Vec<_>>())
        };
        assert_eq!(told(HintStep::Outlook), (vec![], vec![]));
        assert_eq!(told(HintStep::Place), (vec![Cell::new(1, 0)], vec![]));
        assert_eq!(told(HintStep::Move), (vec![Cell::new(1, 0)], vec!["1".to_owned()]));
    }

    #[test]
    fn a_lost_line_is_undone_to_the_last_winnable_position() {
        let line: Vec<usize> = (0..20).collect();
        for last_exit in 0..20 {
            let mut roads: Vec<_> = (0..20).map(|place| (place, place + 1, 1)).collect();
            roads.push((last_exit, 99, 1));
            let hint = hint_for(&Map::new(99, &roads), &line, HintStep::Move);
            assert_eq!((hint.outlook, hint.undo), (Outlook::Lost, Some(20 - last_exit as usize)));
        }
    }

    #[test]
    fn a_proof_gives_hints_only_while_it_wins_at_par() {
        let map = Map::new(3, &[(0, 1, 0), (1, 2, 1), (2, 3, 1), (0, 2, 1), (0, 2, 2)]);
        let told = |line: &[usize]| {
            let hint = hint_from_proof::<Toy>(&map, line, &[0, 1, 2], HintStep::Move)?;
            Some(hint.actions.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(told(&[]).as_deref(), Some("0 1"));
        assert_eq!(told(&[0]).as_deref(), Some("1"));
        assert_eq!(told(&[3]).as_deref(), Some("2"));
        assert_eq!(told(&[4]), None);
    }

    #[test]
    fn a_level_with_no_win_offers_no_undo() {
        let hint = hint_for(&Map::new(9, &[(0, 1, 1)]), &[0], HintStep::Outlook);
        assert_eq!((hint.outlook, hint.undo), (Outlook::Lost, None));
    }

    #[test]
    fn a_spent_budget_is_not_called_a_loss() {
        let map = Map::new(2, &[(0, 1, 1), (1, 2, 1)]);
        let budget = Budget { nodes: 0, ..Budget::HINT };
        let hint = hint::<Toy>(&map, &[], HintStep::Move, budget, &mut unwatched).unwrap();
        assert_eq!((hint.outlook, hint.actions.len()), (Outlook::Unknown, 0));
    }
}
