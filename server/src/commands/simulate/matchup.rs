//! Playing one game with bots in every seat.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;
use turnstone_shared::command::ShellAction;
use turnstone_shared::contest::{Difficulty, Verdict};
use turnstone_shared::erased::AnyLevel;
use turnstone_shared::game::{Seat, Setup, Status};
use turnstone_shared::replay::{Actor, Entry};
use turnstone_shared::search::AnyNoisySolver;

use crate::clock::Clock;

/// After so many actions a puzzle's bot resigns, however hopeful it still is.
const MOST_PUZZLE_ACTIONS: usize = 2_000;

#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    pub player: Difficulty,
    /// `None` in a puzzle.
    pub opponent: Option<Difficulty>,
}

/// A finished game.
pub struct Played {
    pub matchup: Matchup,
    pub seed: String,
    /// The player's seat, which `status` is for.
    pub seat: Seat,
    pub status: Status,
    pub turns: u32,
    /// `None` for a puzzle.
    pub verdict: Option<Verdict>,
    pub log: Vec<Entry>,
    /// How long the bot took over each entry of the log.
    pub answer_times: Vec<Duration>,
}

impl Matchup {
    /// Plays a series' game of the given number, from 0. Where the game offers both sides, the
    /// player takes each in turn on the same seed, so that neither side nor luck favours a bot.
    pub fn play(
        self,
        level: &dyn AnyLevel,
        mut solver: Option<&mut Box<dyn AnyNoisySolver>>,
        seeds: &str,
        number: u32,
    ) -> Result<Played> {
        let sides = level.contest().map_or(&[Seat::FIRST][..], |terms| terms.info.sides);
        let (round, side) = (number as usize / sides.len(), number as usize % sides.len());
        let (seat, seed) = (sides[side], format!("{seeds}-{}", round + 1));
        let mut run = level.start(&Setup { seed: seed.clone() });
        if let Some(solver) = &mut solver {
            solver.begin(&seed, self.player);
        }

        let (clock, mut log, mut answer_times) = (Clock::default(), Vec::new(), Vec::new());
        while let Some(mover) = run.to_move() {
            let asked = Instant::now();
            let action = match &mut solver {
                Some(_) if log.len() >= MOST_PUZZLE_ACTIONS => None,
                Some(solver) => solver.next_action(),
                None => {
                    run.bot_move(self.opponent.filter(|_| mover != seat).unwrap_or(self.player))
                }
            };
            answer_times.push(asked.elapsed());
            let action = action.unwrap_or(json!(ShellAction::Resign));
            let logged =
                run.apply(mover, &action).with_context(|| format!("a bot played {action}"))?;
            log.push(Entry::after(&*run, mover, Actor::Bot, clock.now(), logged));
        }
        let (status, turns, verdict) = (run.status(seat), run.turns(), run.verdict());
        Ok(Played { matchup: self, seed, seat, status, turns, verdict, log, answer_times })
    }
}
