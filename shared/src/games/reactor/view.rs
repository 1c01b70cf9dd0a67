//! What a player sees. The underground has one way out: [`View::underground`].

use serde::{Deserialize, Serialize};

use super::action::{Action, Event, Refusal};
use super::draft::{BlockDraft, FLOOR, WALL};
use super::elements::{Band, Carrier, Hazards, PerCarrier, Quantity};
use super::forecast::{Condition, Forecast, ForecastKind};
use super::layer::{Layer, Side};
use super::level::{Layout, Level};
use super::state::{Cause, Leak, Loss, Outcome, Plant, Prop, Robot, State};
use super::systems::safety;
use super::trials::{PulsePreview, Risk, Trials};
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
#[serde(rename_all = "camelCase")]
pub struct View {
    pub robot: Robot,
    pub pulses: u32,
    pub condition: Condition,
    /// The plant's own condition, while it is the robot's place that makes the level critical.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plant_condition: Option<Condition>,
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
    /// The actions whose own effect changes what their pulse would destroy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub risks: Vec<Risk>,
    /// Whether the plant is so large that risks and previews cover only the robot's cell.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tried_here_only: bool,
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
    /// One for each prop that can be used.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub previews: Vec<PulsePreview>,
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
        let underfoot = layout.site_at(robot.cell).map(|site| plant.props[site]);
        let sees_below = sees_all || sees_below(robot, underfoot);
        let Trials { risks, previews, is_local } = Trials::of(layout, state, sees_below);
        let view = Self {
            robot: *robot,
            pulses: *pulses,
            condition: assessment.condition,
            plant_condition: None,
            loss: match plant.ending {
                Some(Outcome::Lost(loss)) => Some(loss),
                _ => None,
            },
            props: plant.props.clone(),
            surface: Patch::all(&layout.floor, &plant.surface),
            leaks: plant.leaks.iter().map(|leak| LeakView::of(layout, leak)).collect(),
            blocks: export::blocks(layout, plant),
            forecasts: visible(&assessment.forecasts, sees_below),
            perils: assessment.perils.clone(),
            risks,
            tried_here_only: is_local,
            underground: sees_below.then(|| Underground::of(layout, plant, previews)),
        };
        view.minding_the_robot()
    }

    /// A level is critical while the robot stands where it is not safe, however sound the plant.
    fn minding_the_robot(self) -> Self {
        let plant = self.plant_condition.unwrap_or(self.condition);
        let underfoot = safety::danger(&self.patch_at(self.robot.cell).hazards());
        let is_unsafe = underfoot.is_some_and(|cause| safety::hurts(cause, &self.robot))
            || self.peril_to(&self.robot).is_some();
        if is_unsafe && matches!(plant, Condition::Stable | Condition::Caution) {
            Self { condition: Condition::Critical, plant_condition: Some(plant), ..self }
        } else {
            Self { condition: plant, plant_condition: None, ..self }
        }
    }

    pub fn prop_at(&self, board: &Board, cell: Cell) -> Option<Prop> {
        self.props.get(board.sites.iter().position(|site| site.cell == cell)?).copied()
    }

    pub fn patch_at(&self, cell: Cell) -> Patch {
        let found = self.surface.iter().find(|patch| patch.cell() == cell);
        found.copied().unwrap_or(Patch(cell.x, cell.y, [0; 4]))
    }

    /// What a pulse in which nothing is altered would do to a robot, with the shield that it has.
    pub fn peril_to(&self, robot: &Robot) -> Option<Cause> {
        let peril = self.perils.iter().find(|peril| peril.cell == robot.cell)?;
        safety::hurts(peril.cause, robot).then_some(peril.cause)
    }

    /// The result of a quick action. `None` for the others, and for stepping onto a cell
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
        let mut view = Self { robot, forecasts, underground, ..self.clone() };
        if self.tried_here_only {
            if !self.work_for(board, &robot).is_empty() || !self.remedies_for(&robot).is_empty() {
                return None;
            }
            view.risks.clear();
            view.underground.iter_mut().for_each(|below| below.previews.clear());
        }
        Some(Ok((view.minding_the_robot(), walked)))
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
        cells.map(|(&cell, on)| Self::of(cell, on)).collect()
    }

    pub fn of(cell: Cell, on: &Hazards) -> Self {
        Self(cell.x, cell.y, Quantity::ALL.map(|it| reading(it, on[it])))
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

impl LeakView {
    pub(super) fn of(layout: &Layout, leak: &Leak) -> Self {
        Self {
            cell: layout.networks[leak.carrier].cells()[leak.pipe],
            carrier: leak.carrier,
            access: layout.floor.cells()[leak.access],
            repaired: leak.repaired,
        }
    }
}

impl PipeView {
    pub(super) fn all(layout: &Layout, plant: &Plant, carrier: Carrier) -> Vec<Self> {
        let pipes = layout.networks[carrier].cells().iter().zip(&plant.pipes[carrier]);
        pipes
            .map(|(cell, it)| {
                Self(cell.x, cell.y, [it.amount, it.intensity, it.integrity].map(tenths))
            })
            .collect()
    }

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
    fn of(layout: &Layout, plant: &Plant, previews: Vec<PulsePreview>) -> Self {
        let junctions = layout.sites.iter().filter(|site| !site.branches.is_empty());
        Self {
            networks: PerCarrier::from_fn(|carrier| PipeView::all(layout, plant, carrier)),
            branches: junctions.map(|it| (it.cell, it.branches.clone())).collect(),
            previews,
        }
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
