//! How far every cell is from a goal, in tenths of a round.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::games::ctf::{Level, PerTeam, Team};

/// The price of one round.
pub const ROUND: i32 = 10;
/// More than any way costs, and yet safe to add to.
const UNREACHABLE: i32 = 10_000_000;

#[derive(Clone)]
pub struct Field {
    width: i32,
    costs: Vec<i32>,
}

impl Field {
    pub fn at(&self, cell: Cell) -> i32 {
        self.costs[(cell.y * self.width + cell.x) as usize]
    }
}

/// For each cell of a level, the cells from which a team may step to it.
#[derive(Clone)]
pub struct Approaches {
    width: i32,
    sources: Vec<SmallVec<[u16; 8]>>,
}

impl Approaches {
    fn new(level: &Level, team: Team) -> Self {
        let mut sources = vec![SmallVec::new(); level.cells().count()];
        for from in level.cells().filter(|&from| level.admits(team, from)) {
            for to in level.steps(team, from) {
                sources[level.index(to)].push(level.index(from) as u16);
            }
        }
        Self { width: level.width, sources }
    }

    /// By Dijkstra's search, backward from the goals. `toll` is what entering a cell costs extra.
    pub fn field(
        &self,
        goals: impl IntoIterator<Item = Cell>,
        toll: &dyn Fn(Cell) -> i32,
    ) -> Field {
        let width = self.width;
        let mut costs = vec![UNREACHABLE; self.sources.len()];
        let mut open = BinaryHeap::new();
        for goal in goals.into_iter().map(|goal| goal.y * width + goal.x) {
            costs[goal as usize] = 0;
            open.push(Reverse((0, goal)));
        }
        while let Some(Reverse((cost, index))) = open.pop() {
            if cost > costs[index as usize] {
                continue;
            }
            let total = cost + ROUND + toll(Cell::new(index % width, index / width));
            for &from in &self.sources[index as usize] {
                if total < costs[usize::from(from)] {
                    costs[usize::from(from)] = total;
                    open.push(Reverse((total, from.into())));
                }
            }
        }
        Field { width, costs }
    }

    pub fn to(&self, goal: Cell) -> Field {
        self.field([goal], &|_| 0)
    }
}

/// The shortest ways of both teams: out to the other flag, and home.
#[derive(Clone)]
pub struct Course {
    level: Level,
    pub approaches: PerTeam<Approaches>,
    out: PerTeam<Field>,
    home: PerTeam<Field>,
}

impl Course {
    pub fn new(level: &Level) -> Self {
        let approaches = PerTeam::from_fn(|team| Approaches::new(level, team));
        Self {
            level: level.clone(),
            out: PerTeam::from_fn(|team| approaches[team].to(level.flag_home(team.other()))),
            home: PerTeam::from_fn(|team| approaches[team].field(level.base(team), &|_| 0)),
            approaches,
        }
    }

    /// The least time in which a unit on a cell can score.
    pub fn to_score(&self, team: Team, has_flag: bool, cell: Cell) -> i32 {
        if has_flag {
            self.home[team].at(cell)
        } else {
            self.out[team].at(cell) + self.home[team].at(self.level.flag_home(team.other()))
        }
    }

    /// The steps that bring a unit nearer to scoring.
    pub fn onward(&self, team: Team, has_flag: bool, from: Cell) -> Vec<Cell> {
        let left = |cell| self.to_score(team, has_flag, cell);
        self.level.steps(team, from).filter(|&to| left(to) < left(from)).collect()
    }

    /// One of a unit's shortest ways to score, by way of the flag unless it has that.
    pub fn run(
        &self,
        team: Team,
        mut has_flag: bool,
        mut at: Cell,
        random: &mut Random,
    ) -> Vec<Cell> {
        let mut cells = Vec::new();
        loop {
            has_flag |= at == self.level.flag_home(team.other());
            let Some(&next) = random.pick(&self.onward(team, has_flag, at)) else { return cells };
            cells.push(next);
            at = next;
        }
    }
}
