//! A puzzle for testing the search: walk a weighted graph from place 0 to the last place.

use std::ops::ControlFlow;

use super::{Flow, Habit, Lookahead, Mechanic, Model, Preview, Previewed, Puzzle, Successors};
use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::core::game::{
    Events, Game, GameInfo, GameKind, Seat, Setup, Status, Transition, Viewer,
};
use crate::core::problem::Findings;

pub struct Toy;

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub goal: u32,
    /// From, to and turns. An action is the index of a road.
    pub roads: Vec<(u32, u32, u32)>,
    /// The model's bound for each place; 0 where it is left out.
    pub bounds: Vec<u32>,
    /// Whether the model has a guide, which prefers high places.
    pub guided: bool,
    /// Whether the model admits to leaving out moves.
    pub partial: bool,
    /// Makes the model wrong: it takes the rules' goal to be here.
    pub false_goal: Option<u32>,
}

impl Map {
    pub fn new(goal: u32, roads: &[(u32, u32, u32)]) -> Self {
        Self { goal, roads: roads.to_vec(), ..Self::default() }
    }

    /// A corridor whose first places each have a side road, which looks better and leads nowhere.
    /// The corridor's roads come first.
    pub fn baited(baits: u32) -> Self {
        let goal = baits + 1;
        let corridor = (0..goal).map(|place| (place, place + 1, 1));
        let side_roads = (0..baits).map(|place| (place, goal + 1 + place, 1));
        let roads = corridor.chain(side_roads).collect();
        Self { goal, roads, bounds: vec![1; goal as usize], ..Self::default() }
    }
}

impl Game for Toy {
    const INFO: GameInfo =
        GameInfo { id: "toy", name: "Toy", tagline: "", rules_version: 1, kind: GameKind::Puzzle };

    type Draft = ();
    type Level = Map;
    type Board = ();
    /// The place and the turns.
    type State = (u32, u32);
    type Action = usize;
    type View = ();
    type Event = ();
    type Refusal = &'static str;

    fn check((): &(), _: &mut Findings) -> Option<Map> {
        None
    }

    fn normalise(_: &Map) {}

    fn board(_: &Map) {}

    fn start(_: &Map, _: &Setup) -> (u32, u32) {
        (0, 0)
    }

    fn apply(
        map: &Map,
        &(place, turns): &(u32, u32),
        _: Seat,
        &road: &usize,
    ) -> Result<Transition<Self>, &'static str> {
        let (_, to, cost) = map.roads.get(road).filter(|road| road.0 == place).ok_or("no_road")?;
        Ok(((*to, turns + cost), Events::default()))
    }

    fn status(map: &Map, &(place, _): &(u32, u32), _: Seat) -> Status {
        if place == map.goal { Status::Won } else { Status::Playing }
    }

    fn view(_: &Map, _: &(u32, u32), _: Viewer) {}

    fn turns(&(_, turns): &(u32, u32)) -> u32 {
        turns
    }

    fn encode(&(place, turns): &(u32, u32), encoder: &mut Encoder) {
        encoder.u32(place);
        encoder.u32(turns);
    }
}

impl Puzzle for Toy {
    const MECHANICS: &'static [Mechanic<Self>] = &[];
    const HAS_FREE_ACTIONS: bool = true;

    fn model(map: &Map, &(start, _): &(u32, u32)) -> impl Model<Action = usize> {
        ToyModel { map, start }
    }

    fn focus(map: &Map, _: &(u32, u32), roads: &[usize]) -> Vec<Cell> {
        roads.iter().map(|&road| Cell::new(map.roads[road].1.cast_signed(), 0)).collect()
    }

    fn actions(map: &Map, _: &(u32, u32)) -> impl Iterator<Item = usize> {
        0..map.roads.len()
    }

    fn encode_position(_: &Map, &(place, _): &(u32, u32), encoder: &mut Encoder) {
        encoder.u32(place);
    }
}

impl Previewed for Toy {
    fn lookahead(map: &Map) -> impl Lookahead<Self> {
        ToyModel { map, start: 0 }
    }
}

struct ToyModel<'a> {
    map: &'a Map,
    start: u32,
}

impl Model for ToyModel<'_> {
    type Action = usize;
    type Node = u32;

    fn root(&mut self) -> u32 {
        self.start
    }

    fn expand(&mut self, &place: &u32, next: &mut impl Successors<Self>) -> Flow {
        let roads = self.map.roads.iter().enumerate();
        for (road, &(_, to, turns)) in roads.filter(|(_, road)| road.0 == place) {
            if to == self.map.false_goal.unwrap_or(self.map.goal) {
                next.win(turns, || vec![road])?;
            } else {
                next.reach(&to, turns, || vec![road])?;
            }
        }
        ControlFlow::Continue(())
    }

    fn bound(&mut self, &place: &u32) -> Option<u32> {
        Some(self.map.bounds.get(place as usize).copied().unwrap_or(0))
    }

    fn guide(&mut self, &place: &u32, _: u32) -> Option<u32> {
        self.map.guided.then_some(u32::MAX - place)
    }

    fn is_exhaustive(&self) -> bool {
        !self.map.partial
    }
}

impl Lookahead<Toy> for ToyModel<'_> {
    type Position = u32;
    type Move = usize;

    const HABITS: &'static [Habit] = &[Habit::NewFirst];

    fn position(&mut self, &(place, _): &(u32, u32)) -> u32 {
        place
    }

    fn aims(&mut self, &place: &u32) -> Vec<usize> {
        (0..self.map.roads.len()).filter(|&road| self.map.roads[road].0 == place).collect()
    }

    fn preview(&mut self, _: &u32, &road: &usize) -> Preview<u32> {
        let (_, to, _) = self.map.roads[road];
        if to == self.map.goal { Preview::Wins } else { Preview::Safe(to) }
    }

    fn distance(&mut self, place: &u32) -> u32 {
        self.bound(place).unwrap_or(0)
    }

    fn place(&self, &place: &u32) -> Option<usize> {
        Some(place as usize)
    }

    fn actions(&mut self, _: &u32, &road: &usize) -> Vec<usize> {
        vec![road]
    }
}
