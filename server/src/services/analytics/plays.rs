//! Counts what was played from one position.
//!
//! There is no index of positions, since keeping one would slow the intake of every action. So this
//! searches a level's latest sessions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};
use turnstone_shared::api::{KeptMoves, MarkKind};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::{Seat, Status};

use super::{Scope, reports};
use crate::platform::scheduler::Work;
use crate::scoring;

const ATTEMPTS_SEARCHED: usize = 10_000;
const ACTIONS_SEARCHED: u32 = 500_000;
const OPENINGS_COMPARED: usize = 1_000;

/// The sessions of the latest attempts in a scope, the newest first.
pub struct Sample {
    sessions: Vec<i64>,
    is_whole: bool,
}

#[derive(Default)]
pub struct Plays {
    pub searched: u32,
    pub has_older: bool,
    pub sessions: u32,
    pub retreats: u32,
    /// By seat and action.
    moves: BTreeMap<(Seat, String), Tally>,
}

#[derive(Clone, Copy)]
pub struct Tally {
    pub cell: Option<Cell>,
    pub count: u32,
    pub wins: u32,
    /// A session and the number of the action in it.
    pub example: (i64, u32),
}

/// One time that a move was played.
struct Play {
    seat: Seat,
    action: String,
    cell: Option<Cell>,
    won: bool,
}

impl Sample {
    pub fn take(db: &Connection, scope: &Scope) -> Result<Self> {
        let attempts = reports::sample(db, scope, "TRUE", ATTEMPTS_SEARCHED)?;
        let mut seen = HashSet::new();
        let sessions = attempts.iter().map(|it| it.session).filter(|&it| seen.insert(it)).collect();
        Ok(Self { sessions, is_whole: attempts.len() < ATTEMPTS_SEARCHED })
    }

    /// A session that began as most did. Only a seed makes them differ.
    pub fn commonest_opening(&self, db: &Connection) -> Result<Option<i64>> {
        let mut opening =
            db.prepare("SELECT position FROM actions WHERE session = ? AND number = 1")?;
        let mut openings = BTreeMap::<String, (u32, i64)>::new();
        for &session in self.sessions.iter().take(OPENINGS_COMPARED) {
            if let Some(position) = opening.query_row([session], |row| row.get(0)).optional()? {
                openings.entry(position).or_insert((0, session)).0 += 1;
            }
        }
        let commonest = openings.into_values().max().map(|(_, session)| session);
        Ok(commonest.or(self.sessions.first().copied()))
    }

    pub fn plays_from(&self, db: &Connection, position: &str, work: &mut Work) -> Result<Plays> {
        let mut visits = db.prepare(
            "SELECT count(*), count(*) FILTER (WHERE position = ?) FROM actions WHERE session = ?",
        )?;
        let mut plays = Plays { has_older: !self.is_whole, ..Plays::default() };
        let mut actions = 0;
        for &session in &self.sessions {
            if actions >= ACTIONS_SEARCHED {
                plays.has_older = true;
                break;
            }
            work.check()?;
            let (length, visits): (u32, u32) =
                visits.query_row((position, session), |row| row.try_into())?;
            actions += length;
            plays.searched += 1;
            if visits > 0 {
                plays.add_session(db, session, position, work)?;
            }
        }
        Ok(plays)
    }
}

impl Plays {
    pub fn commonest_first(&self) -> Vec<(Seat, &str, Tally)> {
        let moves = self.moves.iter().map(|((seat, action), tally)| (*seat, &**action, *tally));
        let mut moves: Vec<_> = moves.collect();
        moves.sort_by_key(|(.., tally)| Reverse((tally.count, tally.wins)));
        moves
    }

    /// A move's attempt does not say whether it won: it may have been undone in one that did, or
    /// have stood through a loss that was undone. So this follows the session's lines.
    fn add_session(
        &mut self,
        db: &Connection,
        session: i64,
        position: &str,
        work: &mut Work,
    ) -> Result<()> {
        let mut log = db.prepare_cached(
            "SELECT number, action, status, seat, position = ? AND actor <> 'referee', x, y
             FROM actions WHERE session = ? ORDER BY number",
        )?;
        let mut log = log.query((position, session))?;
        let mut line = KeptMoves::default();
        let mut plays = BTreeMap::new();
        while let Some(row) = log.next()? {
            work.check()?;
            let number: u32 = row.get(0)?;
            let action = row.get_ref(1)?.as_str()?;
            let status: Status = row.get_ref(2)?.as_str()?.parse()?;
            let kind = MarkKind::of_action(action);
            line.follow(number as usize, kind);
            match kind {
                _ if !row.get(4)? => {}
                MarkKind::Move => {
                    let seat = Seat(row.get(3)?);
                    let cell = reports::cell(row)?;
                    plays
                        .insert(number, Play { seat, action: action.to_owned(), cell, won: false });
                }
                MarkKind::Undo | MarkKind::Restart | MarkKind::Resign => self.retreats += 1,
                MarkKind::Redo => {}
            }
            if status != Status::Playing && !plays.is_empty() {
                for kept in line.moves() {
                    if let Some(play) = plays.get_mut(&(kept as u32)) {
                        play.won |= scoring::status_for(play.seat, status) == Status::Won;
                    }
                }
            }
        }
        self.sessions += 1;
        plays.into_iter().for_each(|(number, play)| self.add(play, (session, number)));
        Ok(())
    }

    fn add(&mut self, Play { seat, action, cell, won }: Play, example: (i64, u32)) {
        let once = Tally { cell, count: 1, wins: won.into(), example };
        self.moves.entry((seat, action)).and_modify(|tally| tally.absorb(once)).or_insert(once);
    }
}

impl Tally {
    /// A win makes the better example.
    pub fn absorb(&mut self, other: Self) {
        if self.wins == 0 && other.wins > 0 {
            self.example = other.example;
        }
        self.count += other.count;
        self.wins += other.wins;
    }
}
