//! What playing a level teaches about it.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Clock, REPORT_INTERVAL_MILLIS, Reply, contest, puzzle};
use crate::engine::contest::BotSkill;
use crate::engine::erased::AnyLevel;
use crate::engine::search::{AnySolver, CarelessPlayer, Estimate, Flow};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// How many the search for the best win has tried.
    pub positions: u64,
    pub solvability: Option<Solvability>,
    /// Judged along the best win found.
    pub estimate: Option<Estimate>,
    /// The shortest win of each careless player that has one.
    pub careless_wins: Vec<(CarelessPlayer, MoveList)>,
    pub mechanics: Vec<MechanicRole>,
    /// A line for each first move that wins at par, once they have been looked for.
    pub openings: Option<Vec<MoveList>>,
    pub has_every_opening: bool,
    /// A contest's seats, in the order of [`BotGames::wins`].
    pub seats: [String; 2],
    pub bot_games: Vec<BotGames>,
}

/// Moves, each of one or more actions.
pub type MoveList = Vec<Vec<Value>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Solvability {
    Solved {
        turns: u32,
        optimal: bool,
        line: MoveList,
    },
    Unsolvable,
    /// With the reason.
    Unknown(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MechanicRole {
    pub name: String,
    /// What switching it off does.
    pub effect: String,
    pub importance: Importance,
}

/// What becomes of a level when one of its mechanics is switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Importance {
    /// It cannot be won.
    Essential,
    /// It takes this many turns, which is over par.
    Shortcut(u32),
    /// It can be won in this many turns, which is under par.
    Obstacle(u32),
    Unknown,
    /// Par stays as it is.
    Idle,
}

/// The games between two bots of equal skill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotGames {
    pub skill: BotSkill,
    pub games: u32,
    /// By seat. The other games were drawn.
    pub wins: [u32; 2],
    /// In all the games together.
    pub turns: u32,
}

impl BotGames {
    /// No more games than this are played.
    pub const ENOUGH: u32 = 100;
}

pub(super) fn run(level: &dyn AnyLevel, seconds: u32, clock: Clock, report: &mut dyn FnMut(Reply)) {
    let mut builder = StudyBuilder::new(seconds, clock, report);
    if let Some(solver) = level.solver() {
        puzzle::study(&*solver, &mut builder);
    } else if let Some(settings) = level.contest() {
        builder.study.seats = settings.info.seat_names.map(str::to_owned);
        contest::study(level, &mut builder);
    }
    builder.report();
}

/// A study that ends once it has [`Study::solvability`].
pub(super) fn solve(
    solver: &dyn AnySolver,
    seconds: u32,
    clock: Clock,
    report: &mut dyn FnMut(Reply),
) {
    puzzle::best_win(solver, &mut StudyBuilder::new(seconds, clock, report));
}

/// A study in the making.
pub(super) struct StudyBuilder<'a> {
    pub study: Study,
    /// The time allowed for one stage.
    millis: u64,
    clock: Clock<'a>,
    report: &'a mut dyn FnMut(Reply),
    reported_at: u64,
}

impl<'a> StudyBuilder<'a> {
    fn new(seconds: u32, clock: Clock<'a>, report: &'a mut dyn FnMut(Reply)) -> Self {
        let millis = u64::from(seconds) * 1000;
        Self { study: Study::default(), millis, clock, report, reported_at: clock() }
    }

    /// The end of one of so many equal parts of a stage, if it starts now.
    pub fn deadline(&self, parts: usize) -> u64 {
        (self.clock)() + self.millis / parts as u64
    }

    /// Reports now and then, and says whether there is time to go on.
    pub fn pace(&mut self, deadline: u64) -> Flow {
        let now = (self.clock)();
        if now >= self.reported_at + REPORT_INTERVAL_MILLIS {
            self.report();
        }
        if now < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub fn report(&mut self) {
        self.reported_at = (self.clock)();
        (self.report)(Reply::Studied(self.study.clone()));
    }
}
