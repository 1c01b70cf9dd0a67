//! Playing one game with a bot or an outside program in every seat.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use turnstone_shared::core::command::{Refusal, ShellAction};
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::core::json::{Json, parse};
use turnstone_shared::engine::contest::{BotSkill, ContestResult};
use turnstone_shared::engine::erased::{AnyLevel, AnyRun};
use turnstone_shared::engine::replay::{Actor, Entry};
use turnstone_shared::engine::search::AnyNoisySolver;

use super::program::{Fault, Forfeit, Program};
use crate::commands::observation::Observer;
use crate::platform::clock::Clock;

/// After so many actions a puzzle's bot resigns, however hopeful it still is.
const MOST_PUZZLE_ACTIONS: usize = 2_000;
/// Twice the highest limit on moves that a level can set. Some levels set none.
const MOST_CONTEST_ACTIONS: usize = 20_000;
const MOST_REFUSALS_IN_A_ROW: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub enum Contestant<'a> {
    Bot(BotSkill),
    Program { command: &'a str, time_limit: Duration },
}

#[derive(Clone, Copy, Debug)]
pub struct Matchup<'a> {
    pub player: Contestant<'a>,
    /// `None` in a puzzle.
    pub opponent: Option<Contestant<'a>>,
}

/// A finished game.
pub struct Played {
    pub seed: String,
    /// The player's seat, which `status` is for.
    pub seat: Seat,
    pub status: Status,
    pub turns: u32,
    /// `None` for a puzzle.
    pub result: Option<ContestResult>,
    pub log: Vec<Entry>,
    /// How long each entry of the log took to come.
    pub answer_times: Vec<Duration>,
    /// By seat, how many answers were refused.
    pub refusals: [u32; 2],
    /// A forfeit is played as a resignation.
    pub forfeit: Option<(Seat, Forfeit)>,
}

/// A game in progress.
struct Table {
    run: Box<dyn AnyRun>,
    observer: Observer,
    log: Vec<Entry>,
    answer_times: Vec<Duration>,
    refusals: [u32; 2],
    forfeit: Option<(Seat, Forfeit)>,
}

impl Contestant<'_> {
    /// `None` for a program.
    pub fn skill(self) -> Option<BotSkill> {
        if let Self::Bot(skill) = self { Some(skill) } else { None }
    }
}

impl fmt::Display for Contestant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(skill) => skill.fmt(f),
            Self::Program { command, .. } => write!(f, "`{command}`"),
        }
    }
}

impl<'a> Matchup<'a> {
    /// Each seat with who sits in it, if the player takes this one.
    pub fn seating(self, seat: Seat) -> impl Iterator<Item = (Seat, Contestant<'a>)> {
        [(seat, self.player)].into_iter().chain(self.opponent.map(|it| (seat.opponent(), it)))
    }

    /// Plays a series' game of the given number, from 0. Where the game offers both sides, the
    /// player takes each in turn on the same seed, so that neither side nor luck favours a bot.
    pub async fn play(
        self,
        level: &dyn AnyLevel,
        mut solver: Option<&mut Box<dyn AnyNoisySolver>>,
        seeds: &str,
        number: u32,
    ) -> Result<Played> {
        let sides = level.contest().map_or(&[Seat::FIRST][..], |contest| contest.info.sides);
        let seat = sides[number as usize % sides.len()];
        let seed = format!("{seeds}-{}", number as usize / sides.len() + 1);
        if let Some((solver, skill)) = solver.as_mut().zip(self.player.skill()) {
            solver.begin(&seed, skill);
        }
        let mut programs = Vec::new();
        for (seat, contestant) in self.seating(seat) {
            if let Contestant::Program { command, time_limit } = contestant {
                programs.push((seat, Program::start(command, number + 1, time_limit)?));
            }
        }
        let observed: Vec<_> = programs.iter().map(|&(seat, _)| seat).collect();
        let mut table = Table::new(level, &seed, &observed);

        let clock = Clock::default();
        while let Some(mover) = table.run.to_move() {
            let logged = match programs.iter_mut().find(|(seat, _)| *seat == mover) {
                Some((_, program)) => table.move_program(mover, program).await?,
                None => {
                    let bot = self.opponent.filter(|_| mover != seat).unwrap_or(self.player);
                    table.move_bot(mover, bot.skill(), solver.as_deref_mut())?
                }
            };
            table.observer.witness(&*table.run);
            table.log.push(Entry::after(&*table.run, mover, Actor::Bot, clock.now(), logged));
        }
        let Table { run, mut observer, log, answer_times, refusals, forfeit } = table;
        for (seat, program) in programs {
            let has_forfeited = forfeit.as_ref().is_some_and(|(loser, _)| *loser == seat);
            program.dismiss((!has_forfeited).then(|| observer.line(&*run, seat, None))).await?;
        }
        Ok(Played {
            seed,
            seat,
            status: run.status(seat),
            turns: run.turns(),
            result: run.as_contest().and_then(|contest| contest.result()),
            log,
            answer_times,
            refusals,
            forfeit,
        })
    }
}

impl Table {
    fn new(level: &dyn AnyLevel, seed: &str, observed: &[Seat]) -> Self {
        Self {
            run: level.start(&Setup { seed: seed.to_owned() }),
            observer: Observer::new(level, observed),
            log: Vec::new(),
            answer_times: Vec::new(),
            refusals: [0; 2],
            forfeit: None,
        }
    }

    /// Returns the action as the log holds it.
    fn move_bot(
        &mut self,
        seat: Seat,
        skill: Option<BotSkill>,
        solver: Option<&mut Box<dyn AnyNoisySolver>>,
    ) -> Result<Json> {
        let asked = Instant::now();
        let action = match solver {
            Some(_) if self.log.len() >= MOST_PUZZLE_ACTIONS => None,
            Some(solver) => solver.next_action(),
            None => self.run.as_contest().and_then(|contest| contest.bot_move(skill?)),
        };
        self.answer_times.push(asked.elapsed());
        let action = action.unwrap_or(json!(ShellAction::Resign));
        self.run.apply(seat, &action).with_context(|| format!("a bot played {action}"))
    }

    async fn move_program(&mut self, seat: Seat, program: &mut Program) -> Result<Json> {
        let mut time = Duration::ZERO;
        let outcome = self.hear_out(seat, program, &mut time).await;
        self.answer_times.push(time);
        outcome.or_else(|forfeit| {
            self.forfeit = Some((seat, forfeit));
            Ok(self.run.apply(seat, &json!(ShellAction::Resign))?)
        })
    }

    /// Asks until an action is accepted, and adds up the time that the answers take.
    async fn hear_out(
        &mut self,
        seat: Seat,
        program: &mut Program,
        time: &mut Duration,
    ) -> Result<Json, Forfeit> {
        let is_contest = self.run.as_contest().is_some();
        let most = if is_contest { MOST_CONTEST_ACTIONS } else { MOST_PUZZLE_ACTIONS };
        if self.log.len() >= most {
            let detail = format!("was still playing after {most} actions");
            return Err(Forfeit { fault: Fault::Endless, detail });
        }
        let mut refusal = None;
        for _ in 0..MOST_REFUSALS_IN_A_ROW {
            let line = self.observer.line(&*self.run, seat, refusal.as_ref());
            let asked = Instant::now();
            let answer = program.ask(&line).await;
            *time += asked.elapsed();
            let action = answer?.and_then(|it| parse::<Value>(&it).map_err(Refusal::malformed));
            match action.and_then(|action| self.run.apply(seat, &action)) {
                Ok(logged) => return Ok(logged),
                Err(reason) => refusal = Some(reason),
            }
            self.refusals[usize::from(seat.0)] += 1;
        }
        let last = refusal.map(|refusal| refusal.message).unwrap_or_default();
        let detail = format!("was refused {MOST_REFUSALS_IN_A_ROW} times in a row: {last}");
        Err(Forfeit { fault: Fault::Refused, detail })
    }
}
