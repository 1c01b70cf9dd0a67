//! Where a bot believes the enemy to be, from what its team has seen.

use super::tactics::{Belief, moves_to_score};
use crate::core::cell::Cell;
use crate::games::ctf::state::{Flag, Place, State, Unit};
use crate::games::ctf::{Event, Level, PerTeam, SeenFlag, Team, UnitId, View};

/// After more supposed steps than this, only a carrier's way is plain enough to act on.
const TRUSTED_DRIFT: u32 = 4;

#[derive(Clone)]
pub struct Memory {
    team: Team,
    tracked: Vec<TrackedEnemy>,
    /// Our flag and theirs as last known, which for ours may be a guess at who took it.
    flags: PerTeam<Flag>,
    moves: u32,
    raids: usize,
}

/// One enemy, followed by dead reckoning while it is in the fog.
#[derive(Clone, Copy)]
struct TrackedEnemy {
    id: UnitId,
    /// Where it was last known to be.
    known: Cell,
    guess: Cell,
    strides: u8,
    /// The steps that it is supposed to have taken since.
    drift: u32,
}

impl TrackedEnemy {
    fn at(id: UnitId, cell: Cell, strides: u8) -> Self {
        Self { id, known: cell, guess: cell, strides, drift: 0 }
    }
}

impl Memory {
    pub fn new(level: &Level, team: Team) -> Self {
        let enemies = level.starts().filter(|(id, _)| id.team() != team);
        let tracked = enemies.map(|(id, start)| TrackedEnemy::at(id, start, 0)).collect();
        Self { team, tracked, flags: State::start(level).flags, moves: 0, raids: 0 }
    }

    /// How many of our runs have ended, in a score or a tag.
    pub fn raids(&self) -> usize {
        self.raids
    }

    pub fn observe(&mut self, level: &Level, view: &View, events: &[&Event]) {
        let enemy_moved = view.moves > self.moves && view.to_move == self.team;
        self.moves = view.moves;
        let witnessed =
            events.iter().any(|e| matches!(e, Event::Moved { .. } | Event::Rested { .. }));
        if enemy_moved && !witnessed {
            self.suppose_step(level, view);
        }
        events.iter().for_each(|event| self.hear(level, event));
        self.look(level, view);
    }

    /// A move in the fog was made by the enemy that just left our sight, or else, most likely, by
    /// the one that is nearest to scoring.
    fn suppose_step(&mut self, level: &Level, view: &View) {
        let flag = self.flags[self.team];
        let to_score = |id: UnitId, cell| moves_to_score(level, flag, id, cell);
        let hidden = self.tracked.iter_mut().filter(|track| view.unit(track.id).is_none());
        let mover = hidden.min_by_key(|track| {
            (!view.in_sight(level, track.guess), to_score(track.id, track.guess))
        });
        let Some(track) = mover else { return };
        let steps = level.steps(track.id.team(), track.guess);
        let unseen = steps.filter(|&cell| !view.in_sight(level, cell));
        // Had it reached the flag or its base, we would have been told.
        let has_arrived = |cell| match flag {
            Flag::Carried(id) => id == track.id && level.in_zone(id.team(), cell),
            _ => cell == level.flag_home(self.team),
        };
        if let Some(cell) = unseen.min_by_key(|&cell| to_score(track.id, cell))
            && !has_arrived(cell)
        {
            track.guess = cell;
        }
        track.drift += 1;
        track.strides = 0;
    }

    fn hear(&mut self, level: &Level, event: &Event) {
        match *event {
            Event::Tagged { unit, .. } if unit.team() == self.team => self.raids += 1,
            Event::Tagged { unit, .. } => {
                self.tracked[unit.rank()] = TrackedEnemy::at(unit, level.start_of(unit), 0);
            }
            Event::FlagTaken { flag, x, y } if flag == self.team => {
                let home = Cell::new(x, y);
                if let Some(thief) = self.tracked.iter_mut().min_by_key(|t| t.guess.manhattan(home))
                {
                    thief.guess = home;
                    thief.drift = 0;
                    self.flags[flag] = Flag::Carried(thief.id);
                }
            }
            Event::FlagDropped { flag, x, y } => {
                self.flags[flag] = Flag::Dropped { cell: Cell::new(x, y), due: None };
            }
            Event::Scored { team } if team == self.team => self.raids += 1,
            Event::Scored { team } => {
                if let Flag::Carried(scorer) = self.flags[self.team] {
                    self.tracked[scorer.rank()].guess.y = level.border(team);
                }
            }
            _ => {}
        }
    }

    /// Brings the guesses into line with what is in sight.
    fn look(&mut self, level: &Level, view: &View) {
        for flag in Team::BOTH {
            match view.flags[flag] {
                SeenFlag::Home => self.flags[flag] = Flag::Home,
                SeenFlag::Carried { unit } => self.flags[flag] = Flag::Carried(unit),
                SeenFlag::Dropped { .. } | SeenFlag::Away => {}
            }
        }
        for seen in view.enemies() {
            self.correct_guesses(level, view, seen.id, seen.cell());
            self.tracked[seen.id.rank()] = TrackedEnemy::at(seen.id, seen.cell(), seen.strides);
        }
        for track in &mut self.tracked {
            if view.unit(track.id).is_none() && view.in_sight(level, track.guess) {
                track.guess = nearest_fog(level, view, track).unwrap_or(track.guess);
            }
        }
    }

    /// An enemy that turns up far from its guess made the moves that we credited to another, and
    /// one that turns up without our flag leaves another as the thief.
    fn correct_guesses(&mut self, level: &Level, view: &View, id: UnitId, cell: Cell) {
        let TrackedEnemy { guess, drift, .. } = self.tracked[id.rank()];
        if drift == 0 && guess.chebyshev(cell) > level.sight {
            let flag = self.flags[self.team];
            let misplaced =
                |other: &&mut TrackedEnemy| other.drift > 0 && flag != Flag::Carried(other.id);
            for other in self.tracked.iter_mut().filter(misplaced) {
                *other = TrackedEnemy::at(other.id, other.known, 0);
            }
        }
        if self.flags[self.team] == Flag::Carried(id) && !view.carries(id) {
            let mut hidden = self.tracked.iter_mut().filter(|other| view.unit(other.id).is_none());
            if let Some(thief) = hidden.next() {
                thief.guess = guess;
                thief.drift = drift;
                self.flags[self.team] = Flag::Carried(thief.id);
            }
        }
    }

    /// The position as far as it is seen, and beyond that as it is guessed.
    pub fn belief<'a>(&self, level: &'a Level, view: &View) -> Belief<'a> {
        let own = view.friends().map(|unit| (unit.id, Place::At(unit.cell()), unit.strides));
        let waiting = view.waiting.iter().filter(|unit| unit.id.team() == self.team);
        let out = waiting.map(|unit| (unit.id, Place::Out { due: view.moves + unit.moves }, 0));
        // A guess that is still in sight fits nowhere, so that enemy must be sitting out.
        let fits = |t: &&TrackedEnemy| view.unit(t.id).is_some() || !view.in_sight(level, t.guess);
        let theirs = self.tracked.iter().filter(fits);
        let theirs = theirs.map(|track| (track.id, Place::At(track.guess), track.strides));
        let unit = |(id, place, strides)| Unit { id, place, strides };
        let mut units: Vec<_> = own.chain(out).chain(theirs).map(unit).collect();
        units.sort_by_key(|unit| unit.id);
        let is_lost = |track: &&TrackedEnemy| {
            track.drift > TRUSTED_DRIFT && self.flags[self.team] != Flag::Carried(track.id)
        };
        Belief {
            level,
            state: State {
                units,
                flags: self.flags,
                score: view.score,
                moves: view.moves,
                sealed: None,
            },
            lost: self.tracked.iter().filter(is_lost).map(|track| track.id).collect(),
        }
    }
}

/// The unseen cell that is nearest to a guess, if there is one close by.
fn nearest_fog(level: &Level, view: &View, track: &TrackedEnemy) -> Option<Cell> {
    let reach = i32::try_from(level.sight).ok()?.min(4) * 2 + 1;
    let around = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
    around
        .map(|step| track.guess.offset(step))
        .filter(|&cell| level.admits(track.id.team(), cell) && !view.in_sight(level, cell))
        .min_by_key(|&cell| cell.manhattan(track.guess))
}
