//! Playing one game with bots in every seat.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::engine::contest::{BotSkill, ContestResult};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::replay::{Actor, Entry};
use turnstone_shared::engine::search::AnyNoisySolver;

use crate::platform::clock::Clock;

/// After so many actions a puzzle's bot resigns, however hopeful it still is.
const MOST_PUZZLE_ACTIONS: usize = 2_000;

#[derive(Clone, Copy, Debug)]
pub struct Matchup {
    pub player: BotSkill,
    /// `None` in a puzzle.
    pub opponent: Option<BotSkill>,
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
    pub result: Option<ContestResult>,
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
        let sides = level.contest().map_or(&[Seat::FIRST][..], |contest| contest.info.sides);
        let seat = sides[number as usize % sides.len()];
        let seed = format!("{seeds}-{}", number as usize / sides.len() + 1);
        let mut run = level.start(&Setup { seed: seed.clone() });
        if let Some(solver) = &mut solver {
            solver.begin(&seed, self.player);
        }

        let clock = Clock::default();
        let mut log = Vec::new();
        let mut answer_times = Vec::new();
        while let Some(mover) = run.to_move() {
            let asked = Instant::now();
            let action = match &mut solver {
                Some(_) if log.len() >= MOST_PUZZLE_ACTIONS => None,
                Some(solver) => solver.next_action(),
                None => {
                    let skill = self.opponent.filter(|_| mover != seat).unwrap_or(self.player);
                    run.as_contest().and_then(|contest| contest.bot_move(skill))
                }
            };
            answer_times.push(asked.elapsed());
            let action = action.unwrap_or(json!(ShellAction::Resign));
            let logged =
                run.apply(mover, &action).with_context(|| format!("a bot played {action}"))?;
            log.push(Entry::after(&*run, mover, Actor::Bot, clock.now(), logged));
        }
        Ok(Played {
            matchup: self,
            seed,
            seat,
            status: run.status(seat),
            turns: run.turns(),
            result: run.as_contest().and_then(|contest| contest.result()),
            log,
            answer_times,
        })
    }
}
