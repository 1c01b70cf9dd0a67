//! What a player sees. The underground has one way out: [`View::underground`].

use serde::{Deserialize, Serialize};

use super::action::{Action, Event, Refusal};
use super::draft::{BlockDraft, FLOOR, WALL};
use super::elements::{Band, Carrier, Hazards, PerCarrier, Quantity};
use super::forecast::{Condition, Forecast, ForecastKind};
use super::layer::{Layer, Side};
use super::level::{Layout, Level};
use super::state::{Cause, Loss, Outcome, Plant, Prop, Robot, State};
use super::systems::safety;
use super::{export, rules};
use crate::core::cell::Cell;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub briefing: Vec<String>,
    /// Rows of `#` and `.`.
    pub tiles: Vec<String>,
    pub required: PerCarrier<u32>,
    /// Where each of a view's props stands.
    pub sites: Vec<SiteView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteView {
    #[serde(flatten)]
    pub cell: Cell,
    /// The cells that a sprinkler waters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outlets: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub robot: Robot,
    pub pulses: u32,
    pub condition: Condition,
    pub loss: Option<Loss>,
    /// One for each of the board's sites.
    pub props: Vec<Prop>,
    /// The floor cells that have something on them.
    pub surface: Vec<Patch>,
    pub leaks: Vec<LeakView>,
    pub blocks: Vec<BlockDraft>,
    pub forecasts: Vec<Forecast>,
    /// The cells on which the next pulse would destroy an unshielded robot, if nothing is altered.
    pub perils: Vec<Loss>,
    /// Present only on a terminal, or after using one.
    pub underground: Option<Underground>,
}

/// A cell's x and y, and its fuel, water, electricity and heat in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch(pub i32, pub i32, pub [u8; 4]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeakView {
    #[serde(flatten)]
    pub cell: Cell,
    pub carrier: Carrier,
    /// The floor cell on which it spills and from which it is repaired.
    pub access: Cell,
    pub repaired: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Underground {
    pub networks: PerCarrier<Vec<PipeView>>,
    /// Each junction's cell, with its outlets in the order of its ratio.
    pub branches: Vec<(Cell, Vec<Side>)>,
}

/// A pipe's x and y, and its amount, intensity and integrity in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PipeView(pub i32, pub i32, pub [u8; 3]);

impl Board {
    pub fn of(Level { briefing, layout, .. }: &Level) -> Self {
        let sites = layout.sites.iter().map(|site| SiteView {
            cell: site.cell,
            outlets: site.outlets.iter().map(|&floor| layout.floor.cells()[floor]).collect(),
        });
        Self {
            briefing: briefing.clone(),
            tiles: layout.floor.rows(layout.size, FLOOR, WALL),
            required: layout.required,
            sites: sites.collect(),
        }
    }

    pub fn floor(&self) -> Layer {
        Layer::marked(&self.tiles, FLOOR)
    }
}

impl View {
    pub fn of(layout: &Layout, state: &State, sees_all: bool) -> Self {
        let State { robot, plant, assessment, pulses } = state;
        let leaks = plant.leaks.iter().map(|leak| LeakView {
            cell: layout.networks[leak.carrier].cells()[leak.pipe],
            carrier: leak.carrier,
            access: layout.floor.cells()[leak.access],
            repaired: leak.repaired,
        });
        let underfoot = layout.site_at(robot.cell).map(|site| plant.props[site]);
        let sees_below = sees_all || sees_below(robot, underfoot);
        Self {
            robot: *robot,
            pulses: *pulses,
            condition: assessment.condition,
            loss: match plant.ending {
                Some(Outcome::Lost(loss)) => Some(loss),
                _ => None,
            },
            props: plant.props.clone(),
            surface: Patch::all(&layout.floor, &plant.surface),
            leaks: leaks.collect(),
            blocks: export::blocks(layout, plant),
            forecasts: visible(&assessment.forecasts, sees_below),
            perils: assessment.perils.clone(),
            underground: sees_below.then(|| Underground::of(layout, plant)),
        }
    }

    pub fn prop_at(&self, board: &Board, cell: Cell) -> Option<Prop> {
        self.props.get(board.sites.iter().position(|site| site.cell == cell)?).copied()
    }

    pub fn patch_at(&self, cell: Cell) -> Patch {
        let found = self.surface.iter().find(|patch| patch.cell() == cell);
        found.copied().unwrap_or(Patch(cell.x, cell.y, [0; 4]))
    }

    /// What the next pulse would do to a robot, where it stands and with the shield that it has.
    pub fn peril_to(&self, robot: &Robot) -> Option<Cause> {
        let peril = self.perils.iter().find(|peril| peril.cell == robot.cell)?;
        safety::hurts(peril.cause, robot).then_some(peril.cause)
    }

    /// The result of a quick action. `None` for the others, and for stepping onto a terminal
    /// that has more to show than this view holds.
    pub fn walked(&self, board: &Board, action: Action) -> Option<Result<(Self, Event), Refusal>> {
        let to = rules::destination(&self.robot, action)?;
        let (robot, walked) = match rules::walk(&board.floor(), self.robot, to) {
            Ok(moved) => moved,
            Err(refusal) => return Some(Err(refusal)),
        };
        let sees_below = sees_below(&robot, self.prop_at(board, to));
        let underground = if sees_below { Some(self.underground.clone()?) } else { None };
        let forecasts = visible(&self.forecasts, sees_below);
        Some(Ok((Self { robot, forecasts, underground, ..self.clone() }, walked)))
    }
}

fn sees_below(robot: &Robot, underfoot: Option<Prop>) -> bool {
    robot.linked || underfoot == Some(Prop::Terminal)
}

/// From the surface, a player learns when pipes will give way, but not where or how many. What
/// spreads after that would point to the spot, so it has no place either.
fn visible(forecasts: &[Forecast], sees_below: bool) -> Vec<Forecast> {
    let mut shown = forecasts.to_vec();
    if let Some(burst) = forecasts.iter().find(|it| !sees_below && it.kind == ForecastKind::Leak) {
        for forecast in shown.iter_mut().filter(|it| it.pulse >= burst.pulse) {
            if matches!(
                forecast.kind,
                ForecastKind::Leak | ForecastKind::Hazard { .. } | ForecastKind::LiveWater
            ) {
                forecast.cell = None;
            }
        }
        shown.dedup();
    }
    shown
}

impl Patch {
    pub fn all(floor: &Layer, surface: &[Hazards]) -> Vec<Self> {
        let cells = floor.cells().iter().zip(surface).filter(|(_, on)| **on != Hazards::NONE);
        cells
            .map(|(cell, on)| Self(cell.x, cell.y, Quantity::ALL.map(|it| reading(it, on[it]))))
            .collect()
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.0, self.1)
    }

    pub fn tenths(self, quantity: Quantity) -> u8 {
        self.2[quantity as usize]
    }

    /// The values as shown, each in the same band as the true one.
    pub fn hazards(self) -> Hazards {
        Hazards::from_fn(|quantity| f32::from(self.tenths(quantity)) / 10.0)
    }

    pub fn band(self, quantity: Quantity) -> Band {
        self.hazards().band(quantity)
    }
}

impl PipeView {
    pub fn cell(self) -> Cell {
        Cell::new(self.0, self.1)
    }

    pub fn intensity(self) -> u8 {
        self.2[1]
    }

    pub fn integrity(self) -> u8 {
        self.2[2]
    }
}

impl Underground {
    fn of(layout: &Layout, plant: &Plant) -> Self {
        let networks = PerCarrier::from_fn(|carrier| {
            let pipes = layout.networks[carrier].cells().iter().zip(&plant.pipes[carrier]);
            pipes
                .map(|(cell, it)| {
                    PipeView(cell.x, cell.y, [it.amount, it.intensity, it.integrity].map(tenths))
                })
                .collect()
        });
        let junctions = layout.sites.iter().filter(|site| !site.branches.is_empty());
        Self { networks, branches: junctions.map(|it| (it.cell, it.branches.clone())).collect() }
    }
}

/// The nearest tenth, except that a trace never reads as nothing.
fn tenths(value: f32) -> u8 {
    ((value * 10.0 + 0.5) as u8).max(u8::from(value > 0.0))
}

/// Never rounds up into a band that the value has not reached.
fn reading(quantity: Quantity, value: f32) -> u8 {
    let nearest = tenths(value);
    nearest - u8::from(quantity.band(f32::from(nearest) / 10.0) > quantity.band(value))
}
