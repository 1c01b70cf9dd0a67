//! Counts open connections, so that neither a crowd nor one address can exhaust the server.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use prometheus_client::metrics::gauge::Gauge;

use super::caller::Address;
use crate::platform::error::Error;

/// It takes this many addresses to fill the server.
const SHARES: usize = 4;

pub struct Occupancy {
    most: usize,
    counts: Mutex<Counts>,
    gauge: Gauge,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<Address, usize>,
}

/// One connection's place, which is given up when this is dropped.
pub struct Place {
    occupancy: Arc<Occupancy>,
    address: Option<Address>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoom {
    AtAll,
    ForAddress,
}

impl Occupancy {
    pub fn new(most: usize, gauge: Gauge) -> Arc<Self> {
        Arc::new(Self { most, counts: Mutex::default(), gauge })
    }

    /// Without an address, a connection counts only towards the total.
    pub fn enter(self: &Arc<Self>, address: Option<Address>) -> Result<Place, NoRoom> {
        let mut counts = self.counts();
        if counts.total >= self.most {
            return Err(NoRoom::AtAll);
        }
        if let Some(address) = address {
            let theirs = counts.by_address.entry(address).or_default();
            if *theirs >= self.most.div_ceil(SHARES) {
                return Err(NoRoom::ForAddress);
            }
            *theirs += 1;
        }
        counts.total += 1;
        self.gauge.inc();
        Ok(Place { occupancy: Arc::clone(self), address })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.occupancy.counts();
        counts.total -= 1;
        self.occupancy.gauge.dec();
        if let Some(address) = self.address
            && let Some(theirs @ 2..) = counts.by_address.remove(&address)
        {
            counts.by_address.insert(address, theirs - 1);
        }
    }
}

impl From<NoRoom> for Error {
    fn from(refusal: NoRoom) -> Self {
        match refusal {
            NoRoom::AtAll => Self::TooManyConnections,
            NoRoom::ForAddress => Self::RateLimited {
                what: "open connections from this address",
                wait: Duration::from_secs(1),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[test]
    fn an_address_gets_its_share_and_places_are_given_back() {
        let occupancy = Occupancy::new(8, Gauge::default());
        let enter = |last: u8| occupancy.enter(Some(IpAddr::from([192, 0, 2, last]).into()));
        let mut places = vec![enter(1).unwrap(), enter(1).unwrap()];
        assert_eq!(enter(1).err(), Some(NoRoom::ForAddress));
        places.push(enter(2).unwrap());
        places.extend((0..5).map(|_| occupancy.enter(None).unwrap()));
        assert_eq!((enter(3).err(), occupancy.gauge.get()), (Some(NoRoom::AtAll), 8));

        places.remove(0);
        places.push(enter(1).unwrap());
        drop(places);
        assert!(occupancy.counts().by_address.is_empty());
        assert_eq!(occupancy.gauge.get(), 0);
    }
}
