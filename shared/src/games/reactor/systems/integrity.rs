//! Wear under pressure, the leaks that it opens, and their repair.

use crate::games::reactor::balance;
use crate::games::reactor::elements::{Carrier, on_scale};
use crate::games::reactor::level::Layout;
use crate::games::reactor::state::{Leak, Plant};

/// New leaks are added at the end of the plant's list.
pub fn resolve(layout: &Layout, plant: &mut Plant) {
    for carrier in Carrier::ALL {
        let cells = layout.networks[carrier].cells();
        for (index, pipe) in plant.pipes[carrier].iter_mut().enumerate() {
            if pipe.leaking || pipe.integrity >= balance::MAX_INTEGRITY {
                continue;
            }
            let excess = pipe.intensity - balance::HIGH_INTENSITY;
            if excess > 0.0 {
                pipe.integrity = on_scale(pipe.integrity - excess * balance::DAMAGE_SCALE);
            }
            if pipe.integrity <= balance::LEAK_INTEGRITY
                && pipe.intensity > 0.0
                && let Some(access) = layout.leak_access(carrier, cells[index], None)
            {
                pipe.leaking = true;
                plant.leaks.push(Leak { carrier, pipe: index, access, repaired: false });
            }
        }
    }
}

/// The oldest open leak of a carrier that can be reached from a floor cell.
pub fn open_leak(plant: &Plant, carrier: Carrier, floor: usize) -> Option<usize> {
    let is_here = |leak: &Leak| !leak.repaired && (leak.carrier, leak.access) == (carrier, floor);
    plant.leaks.iter().position(is_here)
}

/// What the leak has spilt stays on the floor.
pub fn repair(plant: &mut Plant, leak: usize) {
    let leak = &mut plant.leaks[leak];
    leak.repaired = true;
    let pipe = &mut plant.pipes[leak.carrier][leak.pipe];
    pipe.leaking = false;
    pipe.integrity = balance::MAX_INTEGRITY;
}
