//! One turn, as the rules play it but with nothing allocated and nothing told.

use std::cmp::Reverse;
use std::rc::Rc;

use smallvec::SmallVec;

use super::blast::find_barriers;
use super::cover::Cover;
use super::node::{Guard, Position};
use super::route_cache::{RouteCache, Terrain};
use super::site::{Site, Spot};
use crate::games::charges::{Action, GuardKind, Order, Timer, traffic};

/// A bomb with the colour that it shows at the end of the player's phase.
#[derive(Clone, Copy, Debug)]
pub(super) struct Charge {
    pub spot: Spot,
    pub timer: Timer,
}

impl Charge {
    pub fn explodes(&self) -> bool {
        self.timer == Timer::Red
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnResult {
    Won,
    Lost,
    /// Play goes on from [`Turn::after`].
    Open,
}

/// A turn that is being planned, and the space to play it in.
pub(super) struct Turn<'a> {
    pub site: Site<'a>,
    pub route_cache: RouteCache,
    pub cover: Cover,
    pub before: Position,
    /// That of `before`.
    pub terrain: Rc<Terrain>,
    /// The bombs of `before`, then the new ones.
    pub charges: Vec<Charge>,
    pub after: Position,
    /// The crates, then the closed doors, at the point that the turn has reached.
    pub barriers: Vec<Spot>,
    /// Where the guards want to be, and once traffic is settled, where they are.
    pub wishes: Vec<Spot>,
    stands: Vec<Spot>,
    goals: Vec<Spot>,
}

impl<'a> Turn<'a> {
    pub fn new(site: Site<'a>, before: Position) -> Self {
        let mut route_cache = RouteCache::default();
        let terrain = route_cache.terrain(&site, &before.standing, &[]);
        let after = before.clone();
        let charges = Vec::new();
        Self {
            site,
            route_cache,
            cover: Cover::default(),
            before,
            terrain,
            charges,
            after,
            stands: Vec::new(),
            wishes: Vec::new(),
            goals: Vec::new(),
            barriers: Vec::new(),
        }
    }

    /// Begins a plan from `before`, in which the old bombs are green and there are no new ones.
    pub fn begin(&mut self) {
        self.charges.clear();
        self.charges
            .extend(self.before.bombs.iter().map(|&spot| Charge { spot, timer: Timer::Green }));
        self.stands.clear();
        self.stands.extend(self.before.guards.iter().map(|guard| guard.spot));
        let Self { site, before, .. } = self;
        let has_bomb = |spot| before.bombs.contains(&spot);
        find_barriers(site, &self.stands, &before.crates, has_bomb, &mut self.barriers);
        self.terrain = self.route_cache.terrain(site, &before.standing, &self.barriers);
    }

    /// How many more bombs the plan can place.
    pub fn room(&self) -> usize {
        let old = self.before.bombs.len();
        self.site.board.room_for_bombs(old, self.before.bombs_left) - (self.charges.len() - old)
    }

    pub fn is_free(&self, spot: Spot) -> bool {
        self.terrain.is_open(&self.site, spot)
            && !self.stands.contains(&spot)
            && self.charges.iter().all(|charge| charge.spot != spot)
    }

    pub fn play(&mut self) -> TurnResult {
        self.wishes.clear();
        self.goals.clear();
        for guard in 0..self.stands.len() {
            let wish = self.choose_step(guard);
            if self.is_doomed(guard, wish) {
                return TurnResult::Lost;
            }
            self.wishes.push(wish);
        }
        traffic::settle(&self.stands, &mut self.wishes);
        self.hurry_fast_guards();
        if self.site.is_furnished {
            let has_bomb = |spot| self.charges.iter().any(|charge| charge.spot == spot);
            let crates = &self.before.crates;
            find_barriers(&self.site, &self.wishes, crates, has_bomb, &mut self.barriers);
        }
        if self.wishes.iter().any(|&spot| self.is_hit(spot)) {
            return TurnResult::Lost;
        }
        self.explode();
        if self.after.standing.is_empty() {
            return TurnResult::Won;
        }
        if self.after.bombs_left == Some(0) && self.after.bombs.is_empty() {
            return TurnResult::Lost;
        }
        self.remember();
        TurnResult::Open
    }

    /// The spot that the guard with this index wants to be on.
    fn choose_step(&mut self, index: usize) -> Spot {
        let site = &self.site;
        let terrain = &self.terrain;
        let guard = self.before.guards[index];
        let ignores_ticks = site.guard_traits[index].kind == GuardKind::Brave && guard.resolve > 0;
        let heeded = self.charges.iter().filter(|charge| charge.explodes() || !ignores_ticks);
        let heard = listen(site, terrain, index, guard.spot, heeded);
        let resolve = if heard.is_some() { 0 } else { guard.resolve.saturating_sub(1) };
        self.after.guards[index] = Guard { resolve, ..guard };
        let goal = heard.unwrap_or(guard.goal);
        self.goals.push(goal);
        terrain.step(site, guard.spot, goal)
    }

    /// Most plans kill, and this tells most of those before traffic is settled.
    fn is_doomed(&self, guard: usize, wish: Spot) -> bool {
        !self.site.is_furnished
            && self.site.guard_traits[guard].kind != GuardKind::Fast
            && self.is_hit(wish)
            && self.is_hit(self.stands[guard])
    }

    fn hurry_fast_guards(&mut self) {
        let Self { site, terrain, goals, wishes, .. } = self;
        let is_fast = |&guard: &usize| site.guard_traits[guard].kind == GuardKind::Fast;
        let mut fast = (0..wishes.len()).filter(is_fast).peekable();
        if fast.peek().is_some() {
            let stands = SmallVec::<[Spot; 8]>::from_slice(wishes);
            fast.for_each(|guard| wishes[guard] = terrain.step(site, stands[guard], goals[guard]));
            traffic::settle(&stands, wishes);
        }
    }

    fn remember(&mut self) {
        let Self { site, after, .. } = self;
        if site.is_furnished {
            let has_bomb = |spot| after.bombs.contains(&spot);
            find_barriers(site, &self.wishes, &after.crates, has_bomb, &mut self.barriers);
        }
        let changed = (site.is_furnished || after.standing != self.before.standing)
            .then(|| self.route_cache.terrain(site, &after.standing, &self.barriers));
        let terrain = changed.as_ref().unwrap_or(&self.terrain);
        for (index, (guard, &spot)) in after.guards.iter_mut().zip(&self.wishes).enumerate() {
            let explosions = self.charges.iter().filter(|charge| charge.explodes());
            let kind = site.guard_traits[index].kind;
            *guard = match listen(site, terrain, index, spot, explosions) {
                Some(origin) => Guard::new(kind, spot, origin, site.board.memory_ttl as u16),
                None => Guard::new(kind, spot, guard.goal, guard.resolve),
            };
        }
    }

    /// The plan as the rules take it. A node has no timers, so every old bomb is retimed.
    pub fn action(&self) -> Action {
        let order = |charge: &Charge| Order::new(self.site.cell(charge.spot), Some(charge.timer));
        let (old, new) = self.charges.split_at(self.before.bombs.len());
        Action::Turn {
            place: new.iter().map(order).collect(),
            retime: old.iter().map(order).collect(),
        }
    }
}

/// The sound that the guard with this index picks from `spot`.
#[inline]
fn listen<'a>(
    site: &Site,
    terrain: &Terrain,
    guard: usize,
    spot: Spot,
    charges: impl Iterator<Item = &'a Charge>,
) -> Option<Spot> {
    let routes = terrain.routes(site, spot);
    charges
        .map(|charge| {
            let urge = site.board.urge(charge.timer.noise());
            (Reverse(urge), routes[usize::from(charge.spot)].distance, charge.spot)
        })
        .filter(|&(_, distance, _)| distance <= site.guard_traits[guard].hearing)
        .min()
        .map(|(.., origin)| origin)
}
