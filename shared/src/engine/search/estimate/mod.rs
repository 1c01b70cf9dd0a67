//! How hard a level is, judged by how careless players fare on it. `docs/difficulty.md` has the
//! method. It uses whole numbers and counts its work in nodes, so every machine agrees.

mod census;
mod points;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::census::Census;
use super::budget::Meter;
use super::careless::{BUDGET, Explored, Sample};
use super::{Inconclusive, Puzzle, Trial, Watcher};
use crate::core::game::{Seat, Setup, Status};
use crate::core::run;
use crate::engine::rating::Rating;

/// A rough estimate lists this many moves for its census.
const ROUGH_CENSUS_NODES: u64 = 3_000;
/// The player with undo has one try for about this many of the others'.
const TRIES_PER_UNDO_TRY: u32 = 20;
/// Counting the wins at par may try this many times the moves of the census.
const CENSUSES_PER_WIN_COUNT: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// For comparing thousands of candidates. It does not count the wins at par.
    Rough,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate {
    pub rating: Rating,
    /// The turns of the line that it was judged along.
    pub par: u32,
    pub trial: Trial,
    /// The moves and undos that the greedy player with undo needs, divided by par, in tenths.
    pub effort: u32,
    pub census: Census,
    /// `None` if they could not be counted.
    pub wins_at_par: Option<u32>,
    /// The moves of the line that pass up a safe move which looks better.
    pub detours: u32,
    /// Whether its first move is one of those.
    pub opens_with_detour: bool,
    /// The turns of the line that only pass the time.
    pub idle_turns: u32,
    /// The turns after which the pieces that move by themselves are all back as they began.
    pub cycle: u32,
}

impl Estimate {
    /// Raise it when a change would rate a level otherwise, and servers rate their levels anew.
    pub const VERSION: u32 = 2;

    /// The effort, in tenths, at which the player with undo gives up.
    pub const MOST_EFFORT: u32 = 1280;
}

/// Judges a level along a winning line. The watcher's last call has the final count of nodes.
/// `None` if `line` does not win, if the watcher stops it, or if the board is too large to hold.
pub fn estimate<G: Puzzle>(
    level: &G::Level,
    line: &[G::Action],
    precision: Precision,
    watcher: Watcher,
) -> Option<Estimate> {
    let mut meter = Meter::new(BUDGET, watcher);
    let states = states_by_turn::<G>(level, line, &mut meter)?;
    let estimate = measure::<G>(level, &states, precision, &mut meter);
    meter.report();
    estimate.ok()
}

/// The start, and the state after each action that takes a turn, if the line wins.
fn states_by_turn<G: Puzzle>(
    level: &G::Level,
    line: &[G::Action],
    meter: &mut Meter,
) -> Option<Vec<G::State>> {
    let status = |state: &G::State| G::status(level, state, Seat::FIRST);
    let mut state = G::start(level, &Setup::default());
    let mut states = vec![state.clone()];
    let state_bytes = run::state_weight::<G>(&state);
    for action in line {
        meter.hold(states.len() * state_bytes).and_then(|()| meter.watch()).ok()?;
        (status(&state) == Status::Playing).then_some(())?;
        let (next, _) = G::apply(level, &state, Seat::FIRST, action).ok()?;
        if G::turns(&next) > G::turns(&state) {
            states.push(next.clone());
        }
        state = next;
    }
    (status(&state) == Status::Won && states.len() > 1).then_some(states)
}

fn measure<G: Puzzle>(
    level: &G::Level,
    states: &[G::State],
    precision: Precision,
    meter: &mut Meter,
) -> Result<Estimate, Inconclusive> {
    let (sample, census_nodes) = match precision {
        Precision::Rough => (Sample::ROUGH, ROUGH_CENSUS_NODES),
        Precision::Full => (Sample::full::<G>(), G::CENSUS_NODES),
    };
    let par = states.last().map_or(0, G::turns);
    let most_presses = par * (Estimate::MOST_EFFORT / 10);
    // An odd number of tries has a median.
    let undo_tries = (sample.tries / TRIES_PER_UNDO_TRY) | 1;

    let mut explored = Explored::<G, _>::new(level, G::lookahead(level), meter);
    let detours = explored.detours(&states[1..states.len() - 1])?;
    let trial = explored.trial(par, sample)?;
    let presses = explored.presses_with_undo(undo_tries, most_presses)?;
    drop(explored);

    let mut model = G::model(level, &states[0]);
    let census = Census::take(&mut model, census_nodes, meter)?;
    let wins_at_par = match precision {
        Precision::Rough => None,
        Precision::Full => {
            census::count_wins(&mut model, par, CENSUSES_PER_WIN_COUNT * census_nodes, meter)?
        }
    };
    let unrated = Estimate {
        rating: Rating::EASIEST,
        par,
        trial,
        effort: 10 * presses / par,
        census,
        wins_at_par,
        detours: detours.iter().copied().map(u32::from).sum(),
        opens_with_detour: detours.first() == Some(&true),
        idle_turns: G::idle_turns(level, states),
        cycle: G::cycle(level),
    };
    Ok(unrated.rated())
}
