//! What a series of games comes to.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::Serialize;
use turnstone_shared::core::game::Status;
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::engine::interval::Interval;

use super::matchup::{Contestant, Matchup, Played};
use super::program::Fault;

/// Pairs hold the player's figure, then the opponent's.
#[derive(Default)]
pub struct Tally {
    won: u32,
    drawn: u32,
    lost: u32,
    turns: u64,
    points: [u64; 2],
    endings: BTreeMap<String, u32>,
    answers: [Answers; 2],
}

#[derive(Default)]
struct Answers {
    count: u64,
    total: Duration,
    worst: Duration,
    refusals: u32,
    forfeits: BTreeMap<Fault, u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[serde(skip)]
    heading: String,
    level: String,
    games: u32,
    won: u32,
    drawn: u32,
    lost: u32,
    win_rate: Interval,
    /// A win counts 1 and a draw a half.
    score: Interval,
    mean_turns: f64,
    /// How many contests ended by each cause.
    endings: BTreeMap<String, u32>,
    player: BotReport,
    opponent: Option<BotReport>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BotReport {
    /// `None` for a program.
    difficulty: Option<BotSkill>,
    /// The game's own points, over the whole series. `None` in a puzzle.
    points: Option<u64>,
    mean_answer_ms: f64,
    worst_answer_ms: f64,
    #[serde(flatten)]
    program: Option<ProgramReport>,
}

#[derive(Serialize)]
struct ProgramReport {
    program: String,
    refusals: u32,
    /// These games count as lost.
    forfeits: BTreeMap<Fault, u32>,
}

impl Tally {
    pub fn add(&mut self, game: &Played) {
        match game.status {
            Status::Won => self.won += 1,
            Status::Draw => self.drawn += 1,
            Status::Lost | Status::Playing => self.lost += 1,
        }
        self.turns += u64::from(game.turns);
        if let Some(result) = &game.result {
            *self.endings.entry(result.cause.to_string()).or_default() += 1;
            for (total, seat) in self.points.iter_mut().zip([game.seat, game.seat.opponent()]) {
                *total += u64::from(result.points[usize::from(seat.0)]);
            }
        }
        for (entry, &time) in game.log.iter().zip(&game.answer_times) {
            let answers = &mut self.answers[usize::from(entry.seat != game.seat)];
            answers.count += 1;
            answers.total += time;
            answers.worst = answers.worst.max(time);
        }
        for (answers, seat) in self.answers.iter_mut().zip([game.seat, game.seat.opponent()]) {
            answers.refusals += game.refusals[usize::from(seat.0)];
            if let Some((_, forfeit)) = game.forfeit.as_ref().filter(|(loser, _)| *loser == seat) {
                *answers.forfeits.entry(forfeit.fault).or_default() += 1;
            }
        }
    }

    pub fn report(self, level: &str, matchup: Matchup) -> Report {
        let Self { won, drawn, lost, turns, points, endings, answers } = self;
        let games = won + drawn + lost;
        let millis = |time: Duration| time.as_secs_f64() * 1000.0;
        let bot = |index: usize, contestant: Contestant| BotReport {
            difficulty: contestant.skill(),
            points: matchup.opponent.map(|_| points[index]),
            mean_answer_ms: millis(answers[index].total) / answers[index].count.max(1) as f64,
            worst_answer_ms: millis(answers[index].worst),
            program: match contestant {
                Contestant::Bot(_) => None,
                Contestant::Program { command, .. } => Some(ProgramReport {
                    program: command.to_owned(),
                    refusals: answers[index].refusals,
                    forfeits: answers[index].forfeits.clone(),
                }),
            },
        };
        let against = matchup.opponent.map(|opponent| format!(" against {opponent}"));
        Report {
            heading: format!("{level}: {}{}", matchup.player, against.unwrap_or_default()),
            level: level.to_owned(),
            games,
            won,
            drawn,
            lost,
            win_rate: Interval::of_share(won.into(), games.into()),
            score: Interval::of_share(f64::from(won) + f64::from(drawn) / 2.0, games.into()),
            mean_turns: turns as f64 / f64::from(games),
            endings,
            player: bot(0, matchup.player),
            opponent: matchup.opponent.map(|opponent| bot(1, opponent)),
        }
    }
}

impl fmt::Display for BotReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(points) = self.points {
            write!(f, "points {points}; ")?;
        }
        let Self { mean_answer_ms: mean, worst_answer_ms: worst, .. } = self;
        write!(f, "answers in {mean:.2} ms on average, {worst:.1} ms at worst")?;
        let Some(ProgramReport { refusals, forfeits, .. }) = &self.program else { return Ok(()) };
        let forfeits = if forfeits.is_empty() { "none".to_owned() } else { counted(forfeits) };
        write!(f, "; refusals {refusals}; forfeits {forfeits}")
    }
}

fn counted(counts: &BTreeMap<impl fmt::Display, u32>) -> String {
    counts.iter().map(|(what, count)| format!("{what} {count}")).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.heading)?;
        let Self { games, won, drawn, lost, .. } = self;
        writeln!(f, "  games     {games}: {won} won, {drawn} drawn, {lost} lost")?;
        writeln!(f, "  win rate  {}", self.win_rate)?;
        writeln!(f, "  turns     {:.1} on average", self.mean_turns)?;
        let Some(opponent) = &self.opponent else {
            return writeln!(f, "  player    {}", self.player);
        };
        writeln!(f, "  score     {}", self.score)?;
        writeln!(f, "  endings   {}", counted(&self.endings))?;
        writeln!(f, "  player    {}", self.player)?;
        writeln!(f, "  opponent  {opponent}")
    }
}
