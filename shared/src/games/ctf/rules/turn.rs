//! How a turn resolves where the teams take turns, and one unit moves.

use super::super::action::UnitMove;
use super::super::state::{Place, State};
use super::super::{Event, Level};
use super::Referee;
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
    let mut referee = Referee { level, state, events };
    match step {
        None => referee.tell_only(team, Event::Passed { team }),
        Some(step) if referee.state.units[step.index].is_winded() => referee.rest(step.index),
        Some(UnitMove { index, to }) => {
            referee.step(index, to);
            referee.tag(to);
            referee.touch_flags(index);
            referee.drop_flags(|_| Some(to));
            referee.score(index);
        }
    }
    referee.respawn();
    referee.return_overdue_flags();
    referee.announce_end();
}

impl Referee<'_> {
    fn rest(&mut self, index: usize) {
        let unit = &mut self.state.units[index];
        unit.strides = 0;
        if let (unit, Some(cell @ Cell { x, y })) = (unit.id, unit.cell()) {
            self.tell_witnesses(unit.team(), cell, Event::Rested { unit, x, y });
        }
    }

    fn step(&mut self, index: usize, to: Cell) {
        self.advance(index, to);
        let unit = self.state.units[index].id;
        self.tell_witnesses(unit.team(), to, Event::Moved { unit, x: to.x, y: to.y });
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
                self.send_off(loser);
                let unit = self.state.units[loser].id;
                self.tell_all(Event::Tagged { unit, by, x: cell.x, y: cell.y });
            }
        }
    }
}
