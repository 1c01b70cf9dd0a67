//! How the game moves on: by one team's [`turn`], or by a [`round`] of both at once. This file has
//! the steps that the two share.

pub mod round;
pub mod turn;

use super::event::{Cause, Event};
use super::level::Level;
use super::state::{Flag, Place, State};
use super::team::{PerTeam, Team, UnitId};
use crate::core::cell::Cell;
use crate::core::game::Events;

/// Why a game with this score and age is over, if it is. Teams that reach the winning score in the
/// same round play on until one leads.
pub fn ending(level: &Level, score: PerTeam<u32>, moves: u32) -> Option<Cause> {
    if score.blue.max(score.red) >= level.points_to_win && score.blue != score.red {
        Some(Cause::Outscored)
    } else {
        (moves >= level.move_limit).then_some(Cause::MoveLimit)
    }
}

/// Changes a state and tells of it. Units are named by their index in the state.
struct Referee<'a> {
    level: &'a Level,
    state: &'a mut State,
    /// A search leaves these out.
    events: Option<&'a mut Events<Event>>,
}

impl Referee<'_> {
    /// Steps a unit to a cell, which tires it if it stays in its own zone.
    fn advance(&mut self, index: usize, to: Cell) {
        let unit = &mut self.state.units[index];
        let defends = |cell| self.level.in_zone(unit.id.team(), cell);
        let stays_in_zone = unit.cell().is_some_and(defends) && defends(to);
        unit.strides = if stays_in_zone { unit.strides + 1 } else { 0 };
        unit.place = Place::At(to);
    }

    fn send_off(&mut self, index: usize) {
        let due = self.after_rounds(self.level.respawn_delay);
        let unit = &mut self.state.units[index];
        unit.place = Place::Out { due };
        unit.strides = 0;
    }

    fn touch_flags(&mut self, index: usize) {
        let unit = self.state.units[index];
        let Some(at) = unit.cell() else { return };
        for flag in Team::BOTH {
            match self.state.flags[flag] {
                Flag::Home if flag != unit.id.team() && at == self.level.flag_home(flag) => {
                    self.state.flags[flag] = Flag::Carried(unit.id);
                    self.tell_all(Event::FlagTaken { flag, x: at.x, y: at.y });
                }
                Flag::Dropped { cell, .. } if cell == at => self.send_home(flag),
                _ => {}
            }
        }
    }

    /// `tagged_on` gives the cell where a unit has just been tagged.
    fn drop_flags(&mut self, tagged_on: impl Fn(UnitId) -> Option<Cell>) {
        for flag in Team::BOTH {
            let Flag::Carried(carrier) = self.state.flags[flag] else { continue };
            let is_fielded = self.state.fielded(carrier.team()).any(|(unit, _)| unit.id == carrier);
            let Some(cell) = tagged_on(carrier).filter(|_| !is_fielded) else { continue };
            let due = self.level.flag_return.map(|rounds| self.after_rounds(rounds));
            self.state.flags[flag] = Flag::Dropped { cell, due };
            self.tell_all(Event::FlagDropped { flag, x: cell.x, y: cell.y });
            if self.level.in_zone(flag, cell) {
                self.send_home(flag);
            }
        }
    }

    fn score(&mut self, index: usize) {
        let unit = self.state.units[index];
        let team = unit.id.team();
        let is_home = unit.cell().is_some_and(|cell| self.level.in_zone(team, cell));
        if is_home && self.state.carries(unit.id) {
            self.state.score[team] += 1;
            self.state.flags[team.other()] = Flag::Home;
            self.tell_all(Event::Scored { team });
        }
    }

    fn respawn(&mut self) {
        for index in 0..self.state.units.len() {
            let unit = self.state.units[index];
            if !matches!(unit.place, Place::Out { due } if due <= self.state.moves) {
                continue;
            }
            let team = unit.id.team();
            let start = self.level.start_of(unit.id);
            let Some(cell) = self.nearest_empty(team, start) else { continue };
            self.state.units[index].place = Place::At(cell);
            let respawned = Event::Respawned { unit: unit.id, x: cell.x, y: cell.y };
            self.tell_witnesses(team, cell, respawned);
        }
    }

    fn nearest_empty(&self, team: Team, start: Cell) -> Option<Cell> {
        let is_empty = |cell: &Cell| self.state.units.iter().all(|unit| unit.cell() != Some(*cell));
        // Simultaneous turns treat the teams alike, so each breaks a tie from its own end.
        let is_turned = self.level.simultaneous && team == Team::Red;
        let order = |cell| if is_turned { self.level.opposite(cell) } else { cell };
        Some(start).filter(is_empty).or_else(|| {
            let empty = self.level.base(team).filter(is_empty);
            empty.min_by_key(|&cell| (cell.manhattan(start), order(cell)))
        })
    }

    fn return_overdue_flags(&mut self) {
        for flag in Team::BOTH {
            if let Flag::Dropped { due: Some(due), .. } = self.state.flags[flag]
                && due <= self.state.moves
            {
                self.send_home(flag);
            }
        }
    }

    fn announce_end(&mut self) {
        let Some(cause) = ending(self.level, self.state.score, self.state.moves) else { return };
        let is_behind = |&team: &Team| self.state.score[team] < self.state.score[team.other()];
        let loser = Team::BOTH.into_iter().find(is_behind);
        self.tell_all(loser.map_or(Event::Drawn, |team| Event::Lost { team, cause }));
    }

    fn send_home(&mut self, flag: Team) {
        self.state.flags[flag] = Flag::Home;
        let Cell { x, y } = self.level.flag_home(flag);
        self.tell_all(Event::FlagReturned { flag, x, y });
    }

    /// The age of the game, in moves, once each team has had so many more turns.
    fn after_rounds(&self, rounds: u32) -> u32 {
        self.state.moves + 2 * rounds
    }

    fn tell_all(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.tell_all(event);
        }
    }

    fn tell_only(&mut self, team: Team, event: Event) {
        if let Some(events) = &mut self.events {
            events.tell_only(team.seat(), event);
        }
    }

    /// Tells `team`, and the other team if it sees the cell.
    fn tell_witnesses(&mut self, team: Team, cell: Cell, event: Event) {
        if self.events.is_some() && self.state.in_sight(self.level, team.other(), cell) {
            self.tell_all(event);
        } else {
            self.tell_only(team, event);
        }
    }
}
