//! The figures of a level's page and of a campaign's funnel.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rusqlite::{Connection, params};
use turnstone_shared::api::{
    CauseCount, Detail, Example, Frequency, Heat, LevelId, Matchup, Outcomes, ReplayRef, Stage,
    WinningLine,
};
use turnstone_shared::core::cell::Cell;

use super::attempts::AttemptOutcome;
use super::{Analytics, Scope};
use crate::platform::error;
use crate::store::SessionKey;

const SAMPLE: usize = 1_000;
const SOLUTIONS_LISTED: usize = 5;

/// A level's figures, without what the live database knows of it.
pub struct Figures {
    pub revisions: Vec<u32>,
    pub outcomes: Outcomes,
    pub matchups: Vec<Matchup>,
    pub detail: Detail,
}

/// A level that is to have a [`Stage`].
pub struct StageLevel {
    pub id: LevelId,
    pub name: String,
    /// The revisions that count. If there are none, the latest that was played does.
    pub revisions: Vec<u32>,
}

/// An attempt in a sample.
pub(super) struct Sampled {
    pub session: i64,
    pub seat: u8,
    pub outcome: AttemptOutcome,
    started_at: i64,
    pub player: Option<String>,
    cause: Option<String>,
    turns: u32,
    first_action: u32,
    pub last_action: u32,
    cell: Option<Cell>,
    line: Option<String>,
}

impl Sampled {
    fn example(&self) -> Example {
        Example { replay: ReplayRef::Alias(self.session), action: self.last_action }
    }
}

impl Analytics {
    pub async fn figures(&self, level: LevelId, scope: Scope) -> error::Result<Figures> {
        self.read(move |db| {
            let scope = scope.on_level(Some(&level));
            let revisions = revisions(db, &level)?;
            let (outcomes, matchups) = totals(db, &scope)?;
            Ok(Figures { revisions, outcomes, matchups, detail: detail(db, &scope)? })
        })
        .await
    }

    /// Those of a level that have been played, in order.
    pub async fn revisions(&self, level: LevelId) -> error::Result<Vec<u32>> {
        self.read(move |db| revisions(db, &level)).await
    }

    pub async fn stage(&self, level: StageLevel, scope: Scope) -> error::Result<Stage> {
        self.read(move |db| stage(db, level, &scope)).await
    }

    pub async fn funnel(&self, levels: Vec<StageLevel>, scope: Scope) -> error::Result<Vec<Stage>> {
        self.read(move |db| levels.into_iter().map(|level| stage(db, level, &scope)).collect())
            .await
    }

    /// How many attempts people have made in each of the sessions, in the same order.
    pub async fn attempts_in(&self, sessions: Vec<SessionKey>) -> error::Result<Vec<u32>> {
        self.read(move |db| {
            let mut counts = db.prepare(
                "SELECT (SELECT count(*) FROM attempts WHERE session = value AND NOT is_bot)
                 FROM json_each(?) ORDER BY key",
            )?;
            let sessions = [serde_json::to_string(&sessions)?];
            Ok(counts.query_map(sessions, |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
        .await
    }

    /// The ids and latest names of the hundred levels with the most attempts.
    pub async fn most_played(&self, scope: Scope) -> error::Result<Vec<(LevelId, String)>> {
        self.read(move |db| {
            let mut levels = db.prepare(&format!(
                "SELECT level, (SELECT name FROM levels WHERE level = daily.level ORDER BY revision DESC)
                 FROM daily WHERE attempts > 0 AND {} GROUP BY level ORDER BY sum(attempts) DESC, level LIMIT 100",
                scope.sql()
            ))?;
            let level = |row: &rusqlite::Row| Ok((row.get::<_, String>(0)?.into(), row.get(1)?));
            Ok(levels.query_map(scope.values(), level)?.collect::<Result<_, _>>()?)
        })
        .await
    }
}

fn revisions(db: &Connection, level: &LevelId) -> Result<Vec<u32>> {
    let mut revisions = db.prepare("SELECT revision FROM levels WHERE level = ? ORDER BY 1")?;
    Ok(revisions.query_map([level.as_str()], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

fn stage(db: &Connection, level: StageLevel, scope: &Scope) -> Result<Stage> {
    let StageLevel { id: level, name, revisions: mut counted } = level;
    let played = revisions(db, &level)?;
    if counted.is_empty() {
        counted.extend(played.last());
    }
    let has_all_revisions = played.iter().all(|number| counted.contains(number));
    let has_everyone = has_all_revisions && scope.has_whole_players();
    let whole = scope.clone().on_level(Some(&level));
    let scope =
        if has_all_revisions { whole.clone() } else { whole.clone().on_revisions(&counted) };
    let count = if has_everyone {
        "SELECT coalesce(sum(players), 0), coalesce(sum(winners), 0) FROM reach WHERE"
    } else {
        "SELECT count(DISTINCT player), count(DISTINCT player) FILTER (WHERE outcome = 'won')
         FROM attempts WHERE player IS NOT NULL AND"
    };
    let mut players = 0;
    let mut winners = 0;
    for part in scope.parts() {
        let mut count = db.prepare_cached(&format!("{count} {}", part.sql()))?;
        let counts: (u32, u32) = count.query_row(part.values(), |row| row.try_into())?;
        players += counts.0;
        winners += counts.1;
    }
    let outcomes = totals(db, &scope)?.0;
    let other_attempts = totals(db, &whole)?.0.attempts - outcomes.attempts;
    Ok(Stage { level, name, players, winners, outcomes, other_attempts })
}

fn totals(db: &Connection, scope: &Scope) -> Result<(Outcomes, Vec<Matchup>)> {
    let sql = format!(
        "SELECT side, against, outcome, sum(attempts) FROM daily WHERE {} GROUP BY 1, 2, 3",
        scope.sql()
    );
    let mut all = Outcomes::default();
    let mut by_matchup = BTreeMap::<_, Outcomes>::new();
    for row in db.prepare_cached(&sql)?.query_map(scope.values(), |row| row.try_into())? {
        let (side, against, outcome, count): (String, String, String, u32) = row?;
        let outcome = outcome.parse()?;
        add(&mut all, outcome, count);
        if !side.is_empty() && count > 0 {
            add(by_matchup.entry((side, against)).or_default(), outcome, count);
        }
    }
    let matchups = by_matchup.into_iter().map(|((side, against), outcomes)| Matchup {
        side,
        against,
        outcomes,
    });
    Ok((all, matchups.collect()))
}

fn add(outcomes: &mut Outcomes, outcome: AttemptOutcome, count: u32) {
    outcomes.attempts += count;
    *match outcome {
        AttemptOutcome::Won => &mut outcomes.won,
        AttemptOutcome::Lost => &mut outcomes.lost,
        AttemptOutcome::Draw => &mut outcomes.drawn,
        AttemptOutcome::Restarted => &mut outcomes.restarted,
        AttemptOutcome::Abandoned => &mut outcomes.abandoned,
    } += count;
}

/// The latest attempts in the scope that meet an SQL condition, newest first.
pub(super) fn sample(
    db: &Connection,
    scope: &Scope,
    condition: &str,
    most: usize,
) -> Result<Vec<Sampled>> {
    let read = |row: &rusqlite::Row| {
        anyhow::Ok(Sampled {
            session: row.get("session")?,
            seat: row.get("seat")?,
            outcome: row.get_ref("outcome")?.as_str()?.parse()?,
            started_at: row.get("started_at")?,
            player: row.get("player")?,
            cause: row.get("cause")?,
            turns: row.get("turns")?,
            first_action: row.get("first_action")?,
            last_action: row.get("last_action")?,
            cell: cell(row)?,
            line: row.get("line")?,
        })
    };
    let mut attempts = Vec::new();
    for part in scope.parts() {
        let sql = format!(
            "SELECT * FROM attempts WHERE {} AND {condition} ORDER BY day DESC, started_at DESC LIMIT {most}",
            part.sql()
        );
        attempts.extend(
            db.prepare(&sql)?
                .query_and_then(part.values(), read)?
                .collect::<Result<Vec<_>, _>>()?,
        );
    }
    attempts.sort_by_key(|attempt| {
        Reverse((attempt.started_at, attempt.session, attempt.first_action))
    });
    attempts.truncate(most);
    Ok(attempts)
}

pub(super) fn cell(row: &rusqlite::Row) -> rusqlite::Result<Option<Cell>> {
    Ok(Option::zip(row.get("x")?, row.get("y")?).map(|(x, y)| Cell::new(x, y)))
}

fn detail(db: &Connection, scope: &Scope) -> Result<Detail> {
    let sample = sample(db, scope, "TRUE", SAMPLE)?;
    let that =
        |outcome: AttemptOutcome| sample.iter().filter(move |attempt| attempt.outcome == outcome);
    let tries = tries_to_win(db, scope, &sample)?;
    let causes = commonest(that(AttemptOutcome::Lost), |attempt| attempt.cause.clone());
    let solutions =
        commonest(that(AttemptOutcome::Won), |attempt| attempt.line.clone()).take(SOLUTIONS_LISTED);
    Ok(Detail {
        sample: sample.len() as u32,
        players_without_win: tries.iter().filter(|tries| tries.is_none()).count() as u32,
        tries_to_win: frequencies(tries.into_iter().flatten()),
        turns_of_wins: frequencies(that(AttemptOutcome::Won).map(|attempt| attempt.turns)),
        quit_turns: frequencies(that(AttemptOutcome::Abandoned).map(|attempt| attempt.turns)),
        quits: heat(that(AttemptOutcome::Abandoned).filter_map(|attempt| attempt.cell)),
        moves: heat(moves(db, &sample)?),
        losses: heat(that(AttemptOutcome::Lost).filter_map(|attempt| attempt.cell)),
        causes: causes
            .map(|(cause, count, first)| CauseCount {
                cause: cause.into(),
                count,
                example: first.example(),
            })
            .collect(),
        solutions: solutions
            .map(|(_, count, first)| WinningLine {
                turns: first.turns,
                count,
                example: first.example(),
            })
            .collect(),
    })
}

/// For each player in the sample, which of their attempts was their first win.
fn tries_to_win(db: &Connection, scope: &Scope, sample: &[Sampled]) -> Result<Vec<Option<u32>>> {
    let mut outcomes = db.prepare(&format!(
        "SELECT outcome = 'won' FROM attempts INDEXED BY attempts_by_player
         WHERE {} AND player = ? ORDER BY started_at, session, attempt",
        scope.sql()
    ))?;
    let players: BTreeSet<&str> =
        sample.iter().filter_map(|attempt| attempt.player.as_deref()).collect();
    let first_win = |player| {
        let wins: Vec<bool> = outcomes
            .query_map(scope.values_and(player), |row| row.get(0))?
            .collect::<Result<_, _>>()?;
        Ok((1..).zip(wins).find_map(|(tries, won)| won.then_some(tries)))
    };
    players.into_iter().map(first_win).collect()
}

fn moves(db: &Connection, sample: &[Sampled]) -> Result<Vec<Cell>> {
    let mut places = db.prepare(
        "SELECT x, y FROM actions WHERE session = ? AND number BETWEEN ? AND ? AND seat = ?",
    )?;
    let mut cells = Vec::new();
    for Sampled { session, first_action, last_action, seat, .. } in sample {
        for place in places.query_map(params![session, first_action, last_action, seat], cell)? {
            cells.extend(place?);
        }
    }
    Ok(cells)
}

fn counts<T: Ord>(values: impl IntoIterator<Item = T>) -> BTreeMap<T, u32> {
    values.into_iter().fold(BTreeMap::new(), |mut counts, value| {
        *counts.entry(value).or_default() += 1;
        counts
    })
}

fn frequencies(values: impl Iterator<Item = u32>) -> Vec<Frequency> {
    counts(values).into_iter().map(|(value, count)| Frequency { value, count }).collect()
}

fn heat(cells: impl IntoIterator<Item = Cell>) -> Vec<Heat> {
    counts(cells).into_iter().map(|(cell, count)| Heat { cell, count }).collect()
}

/// Each key with its count and the first attempt that has it, the commonest first.
fn commonest<'a>(
    attempts: impl Iterator<Item = &'a Sampled>,
    key: fn(&Sampled) -> Option<String>,
) -> impl Iterator<Item = (String, u32, &'a Sampled)> {
    let mut groups = BTreeMap::new();
    for (key, attempt) in attempts.filter_map(|attempt| Some((key(attempt)?, attempt))) {
        groups.entry(key).or_insert((0, attempt)).0 += 1;
    }
    let mut groups: Vec<_> =
        groups.into_iter().map(|(key, (count, first))| (key, count, first)).collect();
    groups.sort_by_key(|&(_, count, first)| (Reverse(count), first.turns));
    groups.into_iter()
}
