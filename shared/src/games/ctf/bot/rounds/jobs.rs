//! Who raids, who guards, and who heads off an intruder.

use super::Situation;
use super::field::{Field, ROUND};
use super::memory::Enemy;
use super::style::Foresight;
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::games::ctf::{STRIDES, SeenFlag, SeenUnit};

/// The farthest that a bot with no foresight goes after an intruder, in cells.
const IMPULSE: i32 = 3;
/// What each column between a raid and its lane costs, where it enters the other zone.
const LANE_TOLL: i32 = 12;

#[derive(Clone, Copy)]
pub enum Job {
    /// Fetches the flag, or brings it home.
    Raid,
    /// Goes to a cell, to wait there for an enemy.
    Hold(Cell),
}

/// A job for each of our units that is on the board.
pub fn assign(
    situation: &Situation,
    enemies: &[Enemy],
    random: &mut Random,
) -> Vec<(SeenUnit, Job)> {
    let Situation { level, view, course, .. } = situation;
    let team = view.team;
    let (carriers, mut free): (Vec<SeenUnit>, Vec<_>) =
        view.friends().partition(|unit| view.carries(unit.id));
    let post = post(situation);
    free.sort_by_key(|unit| unit.cell().chebyshev(post));
    let guard = free.first().map(|unit| unit.id).filter(|_| level.sides[team].starts.len() > 1);

    let mut jobs = Vec::new();
    let mut intruders: Vec<_> =
        enemies.iter().filter(|it| !level.in_zone(team.other(), it.cell)).collect();
    intruders.sort_by_key(|enemy| course.to_score(team.other(), enemy.has_flag, enemy.cell));
    for intruder in intruders {
        let run = course.run(team.other(), intruder.has_flag, intruder.cell, random);
        let offers = free.iter().enumerate().filter_map(|(index, unit)| {
            let (rounds, cell) = ambush(situation, unit, intruder, &run)?;
            let is_worthwhile =
                intruder.has_flag || Some(unit.id) == guard || rounds <= situation.style.detour;
            is_worthwhile.then_some((rounds, index, cell))
        });
        if let Some((_, index, cell)) = offers.min() {
            jobs.push((free.remove(index), Job::Hold(cell)));
        }
    }
    let job = |unit: &SeenUnit| if Some(unit.id) == guard { Job::Hold(post) } else { Job::Raid };
    jobs.extend(free.into_iter().chain(carriers).map(|unit| (unit, job(&unit))));
    jobs
}

/// Where a guard waits: just off the blanket, on a thief's shortest way home.
fn post(situation: &Situation) -> Cell {
    let Situation { level, view, .. } = situation;
    let home = level.flag_home(view.team);
    let getaway = level.way_home(view.team.other(), home).unwrap_or_default();
    getaway.into_iter().find(|&cell| level.admits(view.team, cell)).unwrap_or(home)
}

/// The first cell of an intruder's run where a unit can be in time to tag it, and in how many rounds.
fn ambush(
    situation: &Situation,
    unit: &SeenUnit,
    intruder: &Enemy,
    run: &[Cell],
) -> Option<(i32, Cell)> {
    let level = situation.level;
    // Off our lawn a tag costs us the unit too, which only the flag is worth.
    let can_tag = |cell| {
        let is_ours = level.in_zone(unit.team, cell);
        level.admits(unit.team, cell)
            && (is_ours || intruder.has_flag && level.owner(cell).is_none())
    };
    if situation.style.foresight == Foresight::None {
        let rounds = unit.cell().chebyshev(intruder.cell).cast_signed();
        return (can_tag(intruder.cell) && rounds <= IMPULSE).then_some((rounds, intruder.cell));
    }
    // Steps can nearly always be retraced, so the way from a cell will do for the way to it.
    let field = situation.course.approaches[unit.team].to(unit.cell());
    let is_in_time = |rounds, cell| {
        let steps = field.at(cell) / ROUND;
        let rests = (steps + i32::from(unit.strides) - 1).max(0) / i32::from(STRIDES);
        steps + if level.in_zone(unit.team, unit.cell()) { rests } else { 0 } <= rounds
    };
    (1..).zip(run.iter().copied()).find(|&(rounds, cell)| can_tag(cell) && is_in_time(rounds, cell))
}

impl Job {
    /// What is left of the job from each cell.
    pub fn field(
        self,
        situation: &Situation,
        unit: &SeenUnit,
        enemies: &[Enemy],
        lane: i32,
    ) -> Field {
        let Situation { level, view, course, style } = *situation;
        let team = unit.team;
        let approaches = &course.approaches[team];
        let theirs = team.other();
        let danger = |cell: Cell| {
            let is_beside = |enemy: &&Enemy| {
                enemy.cell.chebyshev(cell) <= 1 && level.in_zone(theirs, enemy.cell)
            };
            let defenders = enemies.iter().filter(is_beside).count() as i32;
            if level.keeps_out(theirs, cell) { 0 } else { defenders * style.wariness }
        };
        let stray = |cell: Cell| {
            let is_crossing = cell.y == level.border(theirs) && !level.in_zone(theirs, unit.cell());
            if is_crossing { (cell.x - lane).abs() * LANE_TOLL } else { 0 }
        };
        match (self, view.flags[theirs]) {
            (Self::Hold(cell), _) => approaches.to(cell),
            (Self::Raid, _) if view.carries(unit.id) => approaches.field(level.base(team), &danger),
            (Self::Raid, SeenFlag::Dropped { x, y, moves: None }) => approaches.to(Cell::new(x, y)),
            (Self::Raid, _) => {
                approaches.field([level.flag_home(theirs)], &|cell| danger(cell) + stray(cell))
            }
        }
    }
}
