//! How a turn resolves.

use super::action::UnitMove;
use super::event::{Cause, Event};
use super::level::Level;
use super::state::{Flag, Place, State};
use super::team::{PerTeam, Team};
use crate::core::cell::Cell;
use crate::core::game::Events;

/// Plays a legal step, or a pass, for the team that is to move. A search leaves `events` out.
pub fn resolve(
    level: &Level,
    state: &mut State,
    step: Option<UnitMove>,
    events: Option<&mut Events<Event>>,
) {
    let team = state.to_move();
    state.moves += 1;
    let mut turn = Turn { level, state, team, events };
    match step {
        None => turn.pass(),
        Some(step) if turn.state.units[step.index].is_winded() => turn.rest(step),
        Some(step) => {
            turn.advance(step);
            turn.tag(step.to);
            turn.touch_flags(step);
            turn.drop_flags(step.to);
            turn.score(step);
        }
    }
    turn.respawn();
    turn.return_overdue_flags();
    turn.announce_end();
}

/// Why a game with this score and age is over, if it is.
pub fn ending(level: &Level, score: PerTeam<u32>, moves: u32) -> Option<Cause> {
    if score.blue.max(score.red) >= level.points_to_win {
        Some(Cause::Outscored)
    } else {
        (moves >= level.move_limit).then_some(Cause::MoveLimit)
    }
}

struct Turn<'a> {
    level: &'a Level,
    state: &'a mut State,
    team: Team,
    events: Option<&'a mut Events<Event>>,
}

impl Turn<'_> {
    fn pass(&mut self) {
        if let Some(events) = &mut self.events {
            events.tell_only(self.team.seat(), Event::Passed { team: self.team });
        }
    }

    fn rest(&mut self, step: UnitMove) {
        let unit = &mut self.state.units[step.index];
        unit.strides = 0;
        if let (unit, Some(cell @ Cell { x, y })) = (unit.id, unit.cell()) {
            self.tell_witnesses(self.team, cell, Event::Rested { unit, x, y });
        }
    }

    fn advance(&mut self, UnitMove { index, to }: UnitMove) {
        let unit = &mut self.state.units[index];
        let defends = |cell| self.level.in_zone(self.team, cell);
        let stays_in_zone = unit.cell().is_some_and(defends) && defends(to);
        unit.strides = if stays_in_zone { unit.strides + 1 } else { 0 };
        unit.place = Place::At(to);
        let moved = Event::Moved { unit: unit.id, x: to.x, y: to.y };
        self.tell_witnesses(self.team, to, moved);
    }

    /// Enemies on the cell meet in pairs, in the order of their ids, until one team is left.
    fn tag(&mut self, cell: Cell) {
        let count = self.state.units.len();
        for first in 0..count {
            for second in first + 1..count {
                let a = &self.state.units[first];
                let b = &self.state.units[second];
                if a.place != Place::At(cell) {
                    break;
                }
                if b.place != a.place || a.id.team() == b.id.team() {
                    continue;
                }
                let a_wins = self.level.prevails(a.id, b.id, cell);
                let (by, loser) = if a_wins { (a.id, second) } else { (b.id, first) };
                let due = self.after_rounds(self.level.respawn_delay);
                let loser = &mut self.state.units[loser];
                loser.place = Place::Out { due };
                loser.strides = 0;
                let unit = loser.id;
                self.tell_all(Event::Tagged { unit, by, x: cell.x, y: cell.y });
            }
        }
    }

    fn touch_flags(&mut self, UnitMove { index, to }: UnitMove) {
        let unit = self.state.units[index];
        if unit.cell().is_none() {
            return;
        }
        for flag in Team::BOTH {
            match self.state.flags[flag] {
                Flag::Home if flag != self.team && to == self.level.flag_home(flag) => {
                    self.state.flags[flag] = Flag::Carried(unit.id);
                    self.tell_all(Event::FlagTaken { flag, x: to.x, y: to.y });
                }
                Flag::Dropped { cell, .. } if cell == to => self.send_home(flag),
                _ => {}
            }
        }
    }

    fn drop_flags(&mut self, cell: Cell) {
        for flag in Team::BOTH {
            let Flag::Carried(carrier) = self.state.flags[flag] else { continue };
            if self.state.fielded(carrier.team()).any(|(unit, _)| unit.id == carrier) {
                continue;
            }
            let due = self.level.flag_return.map(|rounds| self.after_rounds(rounds));
            self.state.flags[flag] = Flag::Dropped { cell, due };
            self.tell_all(Event::FlagDropped { flag, x: cell.x, y: cell.y });
            if self.level.in_zone(flag, cell) {
                self.send_home(flag);
            }
        }
    }

    fn score(&mut self, UnitMove { index, to }: UnitMove) {
        if self.state.carries(self.state.units[index].id) && self.level.in_zone(self.team, to) {
            self.state.score[self.team] += 1;
            self.state.flags[self.team.other()] = Flag::Home;
            self.tell_all(Event::Scored { team: self.team });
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
        Some(start).filter(is_empty).or_else(|| {
            self.level.base(team).filter(is_empty).min_by_key(|&cell| (cell.manhattan(start), cell))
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

    /// Tells `team`, and the other team if it sees the cell.
    fn tell_witnesses(&mut self, team: Team, cell: Cell, event: Event) {
        let Some(events) = &mut self.events else { return };
        if self.state.in_sight(self.level, team.other(), cell) {
            events.tell_all(event);
        } else {
            events.tell_only(team.seat(), event);
        }
    }
}
