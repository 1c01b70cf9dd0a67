//! One session of a simulated player, played by the real rules.

use anyhow::{Context, Result};
use serde_json::Value;
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::core::json::parse;
use turnstone_shared::core::random::Random;
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::engine::erased::AnyRun;
use turnstone_shared::engine::proof::Proof;
use turnstone_shared::engine::replay::{Actor, Entry};
use turnstone_shared::engine::search::Learner;

use crate::platform::day::Day;
use crate::services::catalog::shipped::ShippedLevel;

/// How one player plays.
#[derive(Clone, Copy)]
pub struct Talent {
    /// From 0 to 100, and most often near the middle.
    skill: usize,
    /// The most tries that they give a puzzle in one session.
    patience: usize,
    /// Their usual pause before an action.
    pace_millis: usize,
}

pub struct Sitting {
    pub level: &'static ShippedLevel,
    pub seed: String,
    pub started_at: i64,
    /// The player's seat first.
    pub seats: Vec<(Seat, BotSkill)>,
    /// For the player, at the end.
    pub status: Status,
    pub log: Vec<Entry>,
}

impl Talent {
    pub fn draw(random: &mut Random) -> Self {
        Self {
            skill: random.below(51) + random.below(51),
            patience: 2 + random.below(6),
            pace_millis: 1_000 + random.below(4_000),
        }
    }

    /// As they are on a level that is new to them.
    pub fn learner(self) -> Learner {
        Learner { insight: 30 + self.skill * 2 / 3, haste: 20 - self.skill / 6, known: 0 }
    }

    /// About a third of the players are of each.
    fn nearest_bot(self) -> BotSkill {
        match self.skill {
            ..41 => BotSkill::Easy,
            41..60 => BotSkill::Medium,
            60.. => BotSkill::Hard,
        }
    }

    pub fn sit(
        self,
        level: &'static ShippedLevel,
        learner: &mut Learner,
        started_at: i64,
        random: &mut Random,
    ) -> Result<Sitting> {
        let seed = format!("population-{}", random.below(1 << 30));
        let mut run = level.level.start(&Setup { seed: seed.clone() });
        let sides = level.level.contest().map(|contest| contest.info.sides);
        let seat = sides.and_then(|sides| random.pick(sides).copied()).unwrap_or(Seat::FIRST);
        let seats = vec![(seat, self.nearest_bot())];
        let log = Vec::new();
        let mut sitting = Sitting { level, seed, started_at, seats, status: Status::Playing, log };

        if let Some(solver) = level.level.solver() {
            let proof = level.proof.as_ref().map_or(&[][..], Proof::actions);
            let tries = 1 + random.below(self.patience);
            for action in solver.sit(proof, learner, tries, random) {
                sitting.play(&mut *run, seat, &parse(&action)?, self.pause(random))?;
            }
        } else {
            let opponent = if random.chance(60) { BotSkill::Easy } else { BotSkill::Medium };
            sitting.seats.push((seat.opponent(), opponent));
            while let Some(mover) = run.to_move() {
                let is_theirs = mover == seat;
                let skill = if is_theirs { self.nearest_bot() } else { opponent };
                let action = run.as_contest().and_then(|contest| contest.bot_move(skill));
                let pause = if is_theirs { self.pause(random) } else { 0 };
                sitting.play(&mut *run, mover, &action.context("a bot found no move")?, pause)?;
            }
        }
        Ok(Sitting { status: run.status(seat), ..sitting })
    }

    /// Now and then they stop to think.
    fn pause(self, random: &mut Random) -> i64 {
        let usual = self.pace_millis / 2 + random.below(self.pace_millis);
        (if random.chance(10) { 5 * usual } else { usual }) as i64
    }
}

impl Sitting {
    fn play(&mut self, run: &mut dyn AnyRun, seat: Seat, action: &Value, pause: i64) -> Result<()> {
        let logged = run.apply(seat, action);
        let logged =
            logged.with_context(|| format!("on {}, a bot played {action}", self.level.id))?;
        let at = self.log.last().map_or(self.started_at, |entry| entry.at) + pause;
        // The last day ends before now, so nothing is dated in the future.
        let at = at.min(Day::at(self.started_at).end() - 1);
        self.log.push(Entry::after(run, seat, Actor::Bot, at, logged));
        Ok(())
    }
}
