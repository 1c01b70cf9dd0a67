//! Which services each consumer gives.

use crate::games::reactor::elements::{Carrier, PerCarrier};
use crate::games::reactor::level::Layout;
use crate::games::reactor::state::{Plant, Prop, Service};

/// `when_fed` is `Producing` during a pulse, and `Supplied` before the first.
pub fn resolve(layout: &Layout, plant: &mut Plant, when_fed: Service) {
    for (site, prop) in layout.sites.iter().zip(&mut plant.props) {
        if let Prop::Consumer { enabled, service } = prop {
            *service = PerCarrier::from_fn(|carrier| match site.pipes[carrier] {
                Some(pipe) if *enabled && plant.pipes[carrier][pipe].supplies_consumer() => {
                    when_fed
                }
                Some(_) if *enabled => Service::Starved,
                _ => Service::Unknown,
            });
        }
    }
}

/// How many consumers stand so with a carrier.
pub fn count(props: &[Prop], carrier: Carrier, wanted: Service) -> u32 {
    let stands_so =
        |prop: &Prop| matches!(prop, Prop::Consumer { service, .. } if service[carrier] == wanted);
    props.iter().map(|prop| u32::from(stands_so(prop))).sum()
}
