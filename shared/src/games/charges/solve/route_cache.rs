//! Distances and steps, worked out once for each set of obstacles.

use std::cell::{Cell as Slot, OnceCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::site::{Site, Spot, Targets};
use crate::games::charges::ground::Ground;

/// Past this, everything cached is dropped and worked out again as it is needed.
const MOST_BYTES: usize = 32 << 20;
/// The distance of whatever no guard could hear.
const FAR: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct RouteCache {
    terrains: FxHashMap<SmallVec<[u16; 12]>, Rc<Terrain>>,
    bytes: Rc<Slot<usize>>,
}

impl RouteCache {
    pub fn terrain(&mut self, site: &Site, standing: &Targets, barriers: &[Spot]) -> Rc<Terrain> {
        if self.bytes() > MOST_BYTES {
            *self = Self::default();
        }
        let key = standing.0.iter().chain(barriers).copied().collect();
        if let Some(terrain) = self.terrains.get(&key) {
            return Rc::clone(terrain);
        }
        let terrain = Rc::new(Terrain::new(site, standing, barriers, Rc::clone(&self.bytes)));
        self.terrains.insert(key, Rc::clone(&terrain));
        terrain
    }

    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }
}

/// The level with one set of targets standing, and one set of crates and closed doors.
pub(super) struct Terrain {
    ground: Ground,
    /// From each spot to every other. Guards visit few spots, so rows are made on demand.
    routes: Box<[OnceCell<Box<[Route]>>]>,
    bytes: Rc<Slot<usize>>,
}

#[derive(Clone)]
pub(super) struct Route {
    pub distance: u16,
    first_step: Slot<Option<Spot>>,
}

impl Terrain {
    fn new(site: &Site, standing: &Targets, barriers: &[Spot], bytes: Rc<Slot<usize>>) -> Self {
        let targets = (0..site.targets.len()).filter(|&target| standing.contains(target));
        let obstacles = targets.map(|target| site.targets[target]).chain(barriers.iter().copied());
        let ground = Ground::new(site.board, obstacles.map(|spot| site.cell(spot)));
        let routes: Box<[_]> = vec![OnceCell::new(); site.spot_count()].into();
        bytes.update(|bytes| bytes + size_of::<Self>() + size_of_val(&*routes) + routes.len());
        Self { ground, routes, bytes }
    }

    pub fn is_open(&self, site: &Site, spot: Spot) -> bool {
        self.ground.is_open(site.cell(spot))
    }

    /// Exact up to a fast guard's stride beyond the keenest guard's hearing.
    #[inline]
    pub fn routes(&self, site: &Site, from: Spot) -> &[Route] {
        self.routes[usize::from(from)].get_or_init(|| self.survey(site, from))
    }

    #[cold]
    fn survey(&self, site: &Site, from: Spot) -> Box<[Route]> {
        let unknown = Route { distance: FAR, first_step: Slot::new(None) };
        let mut routes: Box<[_]> = vec![unknown; site.spot_count()].into();
        let radius = site.guard_traits.last().map_or(0, |keenest| u32::from(keenest.hearing) + 2);
        for (cell, distance) in self.ground.flood(site.cell(from), radius) {
            routes[usize::from(site.spot(cell))].distance = distance as u16;
        }
        self.bytes.update(|bytes| bytes + size_of_val(&*routes));
        routes
    }

    /// Where a guard on `from` steps to reach `goal`.
    #[inline]
    pub fn step(&self, site: &Site, from: Spot, goal: Spot) -> Spot {
        let known = &self.routes(site, from)[usize::from(goal)].first_step;
        known.get().unwrap_or_else(|| {
            let step = self.find_step(site, from, goal);
            known.set(Some(step));
            step
        })
    }

    /// Paths are shortest, so the rules' own A* is needed only to choose between equal ways.
    #[cold]
    fn find_step(&self, site: &Site, from: Spot, goal: Spot) -> Spot {
        let distance = |spot| self.routes(site, spot)[usize::from(goal)].distance;
        let neighbours = site.cell(from).neighbours().into_iter();
        let mut nearer = neighbours
            .filter(|&cell| self.ground.is_open(cell))
            .map(|cell| site.spot(cell))
            .filter(|&spot| distance(spot) < distance(from));
        if let (Some(only), None) = (nearer.next(), nearer.next()) {
            return only;
        }
        let path = self.ground.path(site.cell(from), site.cell(goal));
        path.first().map_or(from, |&step| site.spot(step))
    }
}
