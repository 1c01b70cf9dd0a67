//! The fewest blasts that destroy a set of targets, were there no guards.

use rustc_hash::FxHashMap;

use super::site::{Site, Targets};

/// Up to this many targets that depend on each other are counted exactly, which can take two to
/// the power of their number.
const MOST_EXACT: u32 = 10;
/// Past this, every count is forgotten and worked out again as it is needed.
const MOST_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Cover {
    known: FxHashMap<Targets, Option<u32>>,
    bytes: usize,
}

impl Cover {
    /// Never too high. `None` if no blast reaches one of the targets.
    pub fn blasts(&mut self, site: &Site, targets: &Targets) -> Option<u32> {
        if let Some(&known) = self.known.get(targets) {
            return known;
        }
        let blasts = self.count_by_cluster(site, targets);
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        self.bytes += size_of::<(Targets, Option<u32>)>() + size_of_val(&*targets.0);
        self.known.insert(targets.clone(), blasts);
        blasts
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn count_by_cluster(&mut self, site: &Site, targets: &Targets) -> Option<u32> {
        let mut left = targets.clone();
        let mut blasts = 0;
        while let Some(first) = left.first() {
            if site.firing_spots[first].is_empty() {
                return None;
            }
            let cluster = cluster_around(site, first, &left);
            left.remove_all(&cluster);
            blasts += if cluster.len() > MOST_EXACT {
                count_loners(site, cluster)
            } else {
                self.count_exactly(site, first, &cluster)?
            };
        }
        Some(blasts)
    }

    /// Some blast must destroy `target`, so this tries each that does.
    fn count_exactly(&mut self, site: &Site, target: usize, cluster: &Targets) -> Option<u32> {
        let spared = |&spot| cluster.without(&site.victims[usize::from(spot)]);
        let rests = site.firing_spots[target].iter().map(spared);
        Some(1 + rests.filter_map(|rest| self.blasts(site, &rest)).min()?)
    }
}

/// The targets among `targets` that a chain of shared blasts links to `first`.
fn cluster_around(site: &Site, first: usize, targets: &Targets) -> Targets {
    let mut outside = targets.without(&site.companions[first]);
    let mut unvisited = targets.clone();
    while let Some(member) = unvisited.without(&outside).first() {
        unvisited.remove(member);
        outside.remove_all(&site.companions[member]);
    }
    targets.without(&outside)
}

/// Counts targets of which no two can share a blast.
fn count_loners(site: &Site, mut left: Targets) -> u32 {
    let mut loners = 0;
    while let Some(target) = left.first() {
        left.remove(target);
        left.remove_all(&site.companions[target]);
        loners += 1;
    }
    loners
}
