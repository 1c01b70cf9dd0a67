//! The plans that are worth playing from a position. Every legal action leads where one of these
//! does, or wastes a bomb on the way there.

use std::ops::ControlFlow::Continue;

use smallvec::SmallVec;

use super::site::{GuardTraits, Spot, Targets};
use super::turn::{Charge, Turn};
use crate::engine::search::Flow;
use crate::games::charges::Timer;

/// Is handed each plan in turn.
pub(super) trait PlanVisitor<'a>: FnMut(&mut Turn<'a>) -> Flow {}

impl<'a, F: FnMut(&mut Turn<'a>) -> Flow> PlanVisitor<'a> for F {}

impl<'a> Turn<'a> {
    pub fn each_plan(&mut self, visit: &mut impl PlanVisitor<'a>) -> Flow {
        self.begin();
        let options = self.placements();
        self.each_firing(0, &mut |turn: &mut Self| turn.each_volley(&options, visit))
    }

    /// Each choice of which old bombs, from the one at `from` on, explode now.
    pub fn each_firing(&mut self, from: usize, visit: &mut impl PlanVisitor<'a>) -> Flow {
        visit(self)?;
        (from..self.before.bombs.len()).try_for_each(|index| {
            self.with_timer(index, Timer::Red, |turn| turn.each_firing(index + 1, visit))
        })
    }

    /// Each way to finish the plan with new bombs from `options`, the fewest first.
    pub fn each_volley(&mut self, options: &[Charge], visit: &mut impl PlanVisitor<'a>) -> Flow {
        (0..=self.room()).try_for_each(|count| self.each_placing(options, count, visit))
    }

    fn each_placing(
        &mut self,
        options: &[Charge],
        count: usize,
        visit: &mut impl PlanVisitor<'a>,
    ) -> Flow {
        if count == 0 {
            return self.each_colouring(visit);
        }
        for (index, &charge) in options.iter().enumerate() {
            if self.charges.iter().all(|other| other.spot != charge.spot) {
                let later = &options[index + 1..];
                // With too few spots left, the loops below would spin without reaching a plan.
                if !has_spots(later, count - 1) {
                    break;
                }
                self.with_charge(charge, |turn| turn.each_placing(later, count - 1, visit))?;
            }
        }
        Continue(())
    }

    /// Green and yellow bombs differ only in which of them a guard prefers. So yellow is tried only
    /// for bombs that compete for a guard, and on no more of them than there are such guards.
    fn each_colouring(&mut self, visit: &mut impl PlanVisitor<'a>) -> Flow {
        if self.charges.iter().filter(|charge| !charge.explodes()).count() < 2 {
            return visit(self);
        }
        let mut rivals = SmallVec::<[usize; 8]>::new();
        let mut torn_guards = 0;
        for (guard, &GuardTraits { hearing: radius, .. }) in
            self.before.guards.iter().zip(&self.site.guard_traits)
        {
            let routes = self.terrain.routes(&self.site, guard.spot);
            let heard = (0..self.charges.len())
                .filter(|&index| routes[usize::from(self.charges[index].spot)].distance <= radius);
            if heard.clone().count() > 1
                && heard.clone().all(|index| !self.charges[index].explodes())
            {
                torn_guards += 1;
                rivals.extend(heard);
            }
        }
        rivals.sort_unstable();
        rivals.dedup();
        // All yellow sounds the same as all green.
        self.each_yellowing(&rivals, torn_guards.min(rivals.len().saturating_sub(1)), visit)
    }

    fn each_yellowing(
        &mut self,
        rivals: &[usize],
        most: usize,
        visit: &mut impl PlanVisitor<'a>,
    ) -> Flow {
        visit(self)?;
        let choices = if most == 0 { 0 } else { rivals.len() };
        (0..choices).try_for_each(|at| {
            self.with_timer(rivals[at], Timer::Yellow, |turn| {
                turn.each_yellowing(&rivals[at + 1..], most - 1, visit)
            })
        })
    }

    /// The new bombs to choose from, in reading order. Of those that would explode unnoticed by any
    /// guard, all that matters is which targets they destroy, so one stands for all that are alike.
    pub fn placements(&mut self) -> Vec<Charge> {
        let Self { site, before, .. } = self;
        let cleared =
            self.route_cache.terrain(site, &before.standing.without(&before.standing), &[]);
        let site = &self.site;
        let before = &self.before;
        // The guard may be nearer by then, and any target between may have fallen. Among crates and
        // doors, blasts that look alike need not be.
        let is_noticed = |spot: Spot| {
            site.is_furnished
                || before.guards.iter().zip(&site.guard_traits).any(|(guard, traits)| {
                    let distance = cleared.routes(site, guard.spot)[usize::from(spot)].distance;
                    distance <= traits.hearing + traits.stride()
                        || site.threatens(spot, guard.spot, traits.stride().into())
                })
        };
        // A ticking bomb of the same turn may need the tile of the one that stands for the others.
        let spares = if site.board.timers_allowed { self.room() } else { 1 };
        let mut unnoticed: Vec<Targets> = Vec::new();
        let mut options = Vec::with_capacity(2 * site.floor.len());
        for &spot in site.floor.iter().filter(|&&spot| self.is_free(spot)) {
            let is_distinct = is_noticed(spot) || {
                let spared = before.standing.without(&site.victims[usize::from(spot)]);
                let is_new = spared != before.standing
                    && unnoticed.iter().filter(|&alike| *alike == spared).count() < spares;
                unnoticed.extend(is_new.then_some(spared));
                is_new
            };
            options.extend(is_distinct.then_some(Charge { spot, timer: Timer::Red }));
            options
                .extend(site.board.timers_allowed.then_some(Charge { spot, timer: Timer::Green }));
        }
        options
    }

    pub fn with_charge(&mut self, charge: Charge, then: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.charges.push(charge);
        let flow = then(self);
        self.charges.pop();
        flow
    }

    fn with_timer(
        &mut self,
        index: usize,
        timer: Timer,
        then: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let previous = std::mem::replace(&mut self.charges[index].timer, timer);
        let flow = then(self);
        self.charges[index].timer = previous;
        flow
    }
}

/// Whether the options are on at least `count` different spots.
fn has_spots(options: &[Charge], count: usize) -> bool {
    options.chunk_by(|one, next| one.spot == next.spot).take(count).count() == count
}
