//! What an author may not have meant, in a level whose parts all fit together.

use super::{fault, junctions};
use crate::core::cell::Cell;
use crate::core::problem::Findings;
use crate::games::reactor::elements::{Band, Carrier, Inventory, PerCarrier, Quantity, Remedy};
use crate::games::reactor::forecast::{self, ForecastKind};
use crate::games::reactor::level::{Layout, Level, Site};
use crate::games::reactor::state::{Cause, Outcome, Plant, Prop};
use crate::games::reactor::systems::safety;
use crate::games::reactor::{balance, pulse};

pub fn report(level: &Level, paths: &[String], findings: &mut Findings) {
    let survey = Survey::of(level);
    let layout = &level.layout;
    if let Some(Outcome::Lost(loss)) = survey.plant.ending {
        let message = format!(
            "This reactor starts with {} heat or more, so the level is lost before the first move.",
            balance::MELTDOWN_HEAT
        );
        findings.error_unless_stored(fault("/hazards", loss.cell, message));
    }
    for ((site, &prop), path) in layout.sites.iter().zip(&survey.plant.props).zip(paths) {
        if let Some(message) = survey.doubt(site, prop) {
            findings.warn(fault(path, site.cell, message));
        }
        if let Some(quantity) = survey.bar_to_switching_on(site, prop) {
            let message = format!(
                "The {} here is deadly to work in, and the level has no remedy for it.",
                quantity.name()
            );
            findings.warn(fault(path, site.cell, message));
        }
    }
    for (kind, cell) in forecast::starved(layout, &survey.plant) {
        if let (ForecastKind::Starved { carrier }, Some(site)) = (kind, layout.site_at(cell)) {
            let message = format!("This consumer starts starved of {carrier}, which is required.");
            findings.warn(fault(&paths[site], cell, message));
        }
    }
    for carrier in Carrier::ALL {
        for cell in survey.sourceless_stretches(carrier) {
            let message = format!("No source can reach this stretch of the {carrier} network.");
            findings.warn(fault(&format!("/{carrier}/{}", cell.y), cell, message));
        }
    }
    for quantity in Quantity::ALL {
        if let Some(cell) = survey.untreatable(quantity) {
            let name = quantity.name();
            let message =
                format!("The {name} here has no remedy, and the robot has no route to it.");
            findings.warn(fault("/hazards", cell, message));
        }
    }
}

/// A level as a run would begin, and what can reach what in it.
struct Survey<'a> {
    layout: &'a Layout,
    plant: Plant,
    carried: Inventory,
    /// For each floor cell, the robot's distance from it.
    walk: Vec<Option<u32>>,
    /// For each pipe, its distance from a source.
    feed: PerCarrier<Vec<Option<u32>>>,
}

impl<'a> Survey<'a> {
    fn of(level: &'a Level) -> Self {
        let layout = &level.layout;
        let mut plant = level.plant.clone();
        pulse::settle(layout, &mut plant);
        let walk = layout.floor.distances(layout.floor.index_of(level.robot.cell), None);
        let feed = PerCarrier::from_fn(|carrier| {
            layout.networks[carrier].distances(junctions::sources(layout, &plant, carrier), None)
        });
        Self { layout, plant, carried: level.robot.inventory, walk, feed }
    }

    fn doubt(&self, site: &Site, prop: Prop) -> Option<&'static str> {
        let is_walkable = self.walk[site.floor].is_some();
        match prop {
            Prop::Consumer { .. } => {
                let is_required = site.beneath().any(|(it, _)| self.layout.required[it] > 0);
                let is_piped = site.beneath().any(|(it, pipe)| self.feed[it][pipe].is_some());
                let is_reached = is_piped && is_walkable;
                (!is_required && !is_reached).then_some(
                    "This consumer is not required, and either no source or no route reaches it.",
                )
            }
            Prop::Reactor { .. } if !is_walkable => Some("The robot has no route to this reactor."),
            Prop::Reactor { ready: false, .. } => Some("This reactor is not ready at the start."),
            Prop::Supply { remedy, depleted: false } if !is_walkable || !self.has_use(remedy) => {
                Some("This supply will go unused: it is out of reach, or has nothing to treat.")
            }
            Prop::Sprinkler { .. } => {
                let acted_on = [Quantity::Fuel, Quantity::Heat, Quantity::Electricity];
                let mut targets = acted_on.into_iter().flat_map(|it| self.origins(it));
                (!targets.any(|cell| self.sprinkles(site, cell))).then_some(
                    "No fuel, heat or charge is near this valve's outlets, or likely to be.",
                )
            }
            _ => None,
        }
    }

    /// The cells where a quantity lies, or may come from a leak or a worn pipe.
    fn origins(&self, quantity: Quantity) -> impl Iterator<Item = Cell> {
        let floor = self.layout.floor.cells().iter().zip(&self.plant.surface);
        let lying = floor.filter(move |(_, on)| on[quantity] > 0.0).map(|(&cell, _)| cell);
        let spilling = Carrier::ALL.into_iter().filter(move |it| it.spill() == quantity);
        lying.chain(spilling.flat_map(|carrier| {
            let pipes =
                self.layout.networks[carrier].cells().iter().zip(&self.plant.pipes[carrier]);
            pipes
                .filter(|(_, pipe)| pipe.leaking || pipe.integrity < balance::MAX_INTEGRITY)
                .map(|(&cell, _)| cell)
        }))
    }

    fn has_use(&self, remedy: Remedy) -> bool {
        let occurs = |quantity| self.origins(quantity).next().is_some();
        match remedy {
            Remedy::Fuel => occurs(Quantity::Fuel),
            Remedy::Electricity => occurs(Quantity::Electricity),
            Remedy::Coolant => {
                occurs(Quantity::Water) || self.layout.sites.iter().any(|it| !it.outlets.is_empty())
            }
            Remedy::Heat => {
                occurs(Quantity::Heat) || occurs(Quantity::Fuel) && occurs(Quantity::Electricity)
            }
        }
    }

    fn sprinkles(&self, valve: &Site, cell: Cell) -> bool {
        let mut outlets = valve.outlets.iter().map(|&outlet| self.layout.floor.cells()[outlet]);
        outlets.any(|outlet| outlet.manhattan(cell) <= balance::SPRINKLER_REACH)
    }

    /// The first cell of each connected stretch that no source is joined to.
    fn sourceless_stretches(&self, carrier: Carrier) -> Vec<Cell> {
        let network = &self.layout.networks[carrier];
        let mut known: Vec<_> = self.feed[carrier].iter().map(Option::is_some).collect();
        let mut firsts = Vec::new();
        while let Some(first) = known.iter().position(|known| !known) {
            firsts.push(network.cells()[first]);
            for (known, distance) in known.iter_mut().zip(network.distances([first], None)) {
                *known |= distance.is_some();
            }
        }
        firsts
    }

    /// Whether the robot carries a remedy or can fetch one, or a sprinkler can wash the cell.
    fn has_remedy(&self, quantity: Quantity, cell: Cell) -> bool {
        let remedy = quantity.remedy();
        let is_washable = matches!(quantity, Quantity::Fuel | Quantity::Heat);
        let mut sites = self.layout.sites.iter().zip(&self.plant.props);
        self.carried[remedy] > 0
            || sites.any(|(site, &prop)| {
                let is_supply = prop == Prop::Supply { remedy, depleted: false };
                is_supply && self.walk[site.floor].is_some()
                    || is_washable && self.sprinkles(site, cell)
            })
    }

    /// The first cell above the safe band that has neither a remedy nor a route.
    fn untreatable(&self, quantity: Quantity) -> Option<Cell> {
        let cells = self.layout.floor.cells().iter().zip(&self.plant.surface).zip(&self.walk);
        cells
            .filter(|((_, on), walk)| on.band(quantity) > Band::Safe && walk.is_none())
            .map(|((&cell, _), _)| cell)
            .find(|&cell| !self.has_remedy(quantity, cell))
    }

    /// The deadly hazard on a switch that is off, if it has no remedy and no door can let it out.
    fn bar_to_switching_on(&self, site: &Site, prop: Prop) -> Option<Quantity> {
        let quantity = match safety::danger(&self.plant.surface[site.floor])? {
            Cause::Fuel => Quantity::Fuel,
            Cause::Electricity => Quantity::Electricity,
            Cause::Heat => Quantity::Heat,
            // Water dries by itself.
            Cause::LiveWater | Cause::Meltdown => return None,
        };
        let mut sites = self.layout.sites.iter().zip(&self.plant.props);
        let has_vent = sites.any(|(door, prop)| {
            matches!(prop, Prop::Door { .. })
                && door.cell.manhattan(site.cell) <= balance::DOOR_REACH
        });
        (prop.is_off() && !has_vent && !self.has_remedy(quantity, site.cell)).then_some(quantity)
    }
}
