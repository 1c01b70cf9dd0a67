//! What a plan's explosions reach and move.

use super::site::{Site, Spot, Targets};
use super::turn::Turn;
use crate::core::cell::Cell;
use crate::games::charges::Tile;
use crate::games::charges::furniture::{self, Push};

impl Turn<'_> {
    pub fn is_hit(&self, spot: Spot) -> bool {
        self.charges.iter().any(|charge| charge.explodes() && self.reaches(charge.spot, spot))
    }

    /// Whether a blast gets as far as `spot`, even if a crate there stops it.
    fn reaches(&self, origin: Spot, spot: Spot) -> bool {
        // Spots count along rows, so one that is in line with both and between them is in the way.
        let is_between = |&barrier: &Spot| {
            let (from, at, to) = [origin, barrier, spot].map(|it| self.site.cell(it)).into();
            (origin.min(spot) + 1..origin.max(spot)).contains(&barrier)
                && (from.y == to.y || from.x == at.x)
        };
        self.site.hits(origin, spot) && !self.barriers.iter().any(is_between)
    }

    /// Sets all of `after` but its guards.
    pub fn explode(&mut self) {
        self.after.standing.0.copy_from_slice(&self.before.standing.0);
        self.after.bombs.clear();
        for charge in &self.charges {
            if !charge.explodes() {
                self.after.bombs.push(charge.spot);
            } else if self.barriers.is_empty() {
                self.after.standing.remove_all(&self.site.victims[usize::from(charge.spot)]);
            } else {
                let is_victim = |target| self.reaches(charge.spot, target);
                let victims = Targets::among(&self.site.targets, is_victim);
                self.after.standing.remove_all(&victims);
            }
        }
        let placed = (self.charges.len() - self.before.bombs.len()) as u32;
        self.after.bombs_left = self.before.bombs_left.map(|left| left - placed);
        if !self.before.crates.is_empty() {
            self.push_crates();
        }
    }

    fn push_crates(&mut self) {
        let site = &self.site;
        let mut pushes = Vec::new();
        for charge in self.charges.iter().filter(|it| it.explodes() && !site.board.disabled.pushing)
        {
            let met = self.before.crates.iter().filter(|&&spot| self.reaches(charge.spot, spot));
            let away = met.map(|&spot| Push::away(site.cell(charge.spot), site.cell(spot)));
            pushes.extend(away.filter(|push| self.has_room_for_crate(push.to)));
        }
        furniture::cancel_conflicts(&mut pushes);
        for (after, &before) in self.after.crates.iter_mut().zip(&self.before.crates) {
            let push = pushes.iter().find(|push| push.from == site.cell(before));
            *after = push.map_or(before, |push| site.spot(push.to));
        }
        self.after.crates.sort_unstable();
    }

    fn has_room_for_crate(&self, cell: Cell) -> bool {
        let site = &self.site;
        site.board.tile(cell) == Tile::Floor && {
            let spot = site.spot(cell);
            let target = site.targets.binary_search(&spot);
            !target.is_ok_and(|target| self.before.standing.contains(target))
                && [&self.barriers, &self.wishes, &self.after.bombs]
                    .iter()
                    .all(|spots| !spots.contains(&spot))
        }
    }
}

/// Writes into `barriers` the crates, and then the doors that these pieces leave closed.
pub(super) fn find_barriers(
    site: &Site,
    guards: &[Spot],
    crates: &[Spot],
    has_bomb: impl Fn(Spot) -> bool,
    barriers: &mut Vec<Spot>,
) {
    let has_weight = |cell| guards.iter().chain(crates).any(|&spot| site.cell(spot) == cell);
    let is_open =
        furniture::door_judge(&site.board.plates, has_weight, |cell| has_bomb(site.spot(cell)));
    let closed = site.board.doors.iter().filter(|door| !is_open(door));
    barriers.clear();
    barriers.extend(crates.iter().copied().chain(closed.map(|door| site.spot(door.cell()))));
}
