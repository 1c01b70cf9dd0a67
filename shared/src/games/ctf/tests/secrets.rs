//! What Backyard CTF hides, for the conformance suite.

use super::super::state::{Flag, Place};
use super::super::{Action, Ctf, Level, STRIDES, State, Team};
use crate::conformance::HasSecrets;
use crate::core::cell::Cell;
use crate::core::game::{Game, Seat};
use crate::core::random::Random;

impl HasSecrets for Ctf {
    fn alter_secrets(level: &Level, state: &State, seat: Seat, random: &mut Random) -> State {
        let team = Team::at(seat);
        let mut twin = state.clone();
        let in_fog = |cell: Cell| !state.in_sight(level, team, cell);
        let cells = (0..level.height).flat_map(|y| (0..level.width).map(move |x| Cell::new(x, y)));
        let fog: Vec<_> =
            cells.filter(|&cell| in_fog(cell) && !level.keeps_out(team.other(), cell)).collect();
        for enemy in twin.units.iter_mut().filter(|unit| unit.id.team() != team) {
            match &mut enemy.place {
                Place::At(cell) if in_fog(*cell) => {
                    *cell = random.pick(&fog).copied().unwrap_or(*cell);
                    enemy.strides = random.below(usize::from(STRIDES) + 1) as u8;
                }
                Place::At(_) => {}
                Place::Out { due } => *due += 2,
            }
        }
        for owner in Team::BOTH {
            if let Flag::Dropped { cell, .. } = &mut twin.flags[owner]
                && in_fog(*cell)
            {
                *cell = random.pick(&fog).copied().unwrap_or(*cell);
            }
        }
        twin
    }

    /// A move from fog to fog that has nothing to do with a flag.
    fn is_unseen(level: &Level, state: &State, action: &Action) -> bool {
        let &Action::Move { unit, x, y } = action else { return false };
        let to = Cell::new(x, y);
        let watcher = unit.team().other();
        let from = state.units.iter().find(|each| each.id == unit).and_then(|unit| unit.cell());
        let has_flag = |owner: Team| match state.flags[owner] {
            Flag::Home => level.sides[owner].flag == to,
            Flag::Carried(carrier) => carrier == unit,
            Flag::Dropped { cell, .. } => cell == to,
        };
        // A unit that respawns at the end of the move is one more pair of eyes.
        let (after, _) = Ctf::apply(level, state, unit.team().seat(), action).unwrap();
        let is_watched = |cell| [state, &after].iter().any(|at| at.in_sight(level, watcher, cell));
        !from.into_iter().chain([to]).any(is_watched) && !Team::BOTH.into_iter().any(has_flag)
    }

    /// Every unit of either team, sent to each unit's cell and to the cells around its own.
    fn probes(_level: &Level, state: &State) -> Vec<Action> {
        let mut probes = vec![Action::Pass {}];
        for unit in &state.units {
            let own = unit.cell().unwrap_or_default();
            let around = [(0, 1), (1, 1), (-1, 0), (0, -2)].map(|step| own.offset(step));
            let occupied = state.units.iter().filter_map(|other| other.cell());
            probes.extend(occupied.chain(around).map(|cell| Action::step(unit.id, cell)));
        }
        probes
    }
}
