//! Expected values are stated in terms of the balance, so that tuning it breaks only real claims.

mod actions;
mod forecasts;
mod levels;
mod networks;
mod offers;
mod properties;
mod solver;
mod surface;
mod validation;
mod views;

use serde_json::{Value, json};

use super::elements::Hazards;
use super::state::Pipe;
use super::*;
use crate::core::cell::Cell;
use crate::core::problem::Problem;
use crate::engine::level_file::{self, Loaded};

const STEPS: f32 = balance::STEPS_PER_PULSE as f32;

/// A level file from a drawing of its surface, with the keys of `more` added.
///
/// `@` robot, `R` reactor, `T` terminal, `F` `C` `E` sources, `K` consumer, `D` door. A capital
/// source or consumer is enabled, and a capital door is closed.
fn sketch(rows: &[&str], more: Value) -> Value {
    let tiles = rows.iter().map(|row| row.replace(|tile| tile != '#', "."));
    let mut file = json!({
        "tiles": tiles.collect::<Vec<_>>(),
        "reactors": [], "terminals": [], "sources": [], "consumers": [], "doors": [],
    });
    for (y, row) in rows.iter().enumerate() {
        for (x, tile) in row.chars().enumerate() {
            let on = tile.is_uppercase();
            let source = |carrier| json!({"x": x, "y": y, "carrier": carrier, "enabled": on});
            let (list, entry) = match tile.to_ascii_uppercase() {
                'R' => ("reactors", json!({"x": x, "y": y})),
                'T' => ("terminals", json!({"x": x, "y": y})),
                'F' => ("sources", source("fuel")),
                'C' => ("sources", source("coolant")),
                'E' => ("sources", source("electricity")),
                'K' => ("consumers", json!({"x": x, "y": y, "enabled": on})),
                'D' => ("doors", json!({"x": x, "y": y, "open": !on})),
                '@' => {
                    file["robot"] = json!({"x": x, "y": y});
                    continue;
                }
                _ => continue,
            };
            file[list].as_array_mut().unwrap().push(entry);
        }
    }
    file.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    file
}

fn load(file: &Value) -> Result<Loaded<Level>, Vec<Problem>> {
    level_file::load_str::<Reactor>(&file.to_string())
}

/// A level being played.
#[derive(Clone)]
struct Play {
    level: Level,
    state: State,
    events: Vec<Event>,
}

impl Play {
    fn new(rows: &[&str], more: Value) -> Self {
        Self::of(load(&sketch(rows, more)).unwrap_or_else(|errors| panic!("{errors:#?}")).level)
    }

    fn of(level: Level) -> Self {
        Self { state: rules::start(&level), level, events: Vec::new() }
    }

    fn attempt(&mut self, action: Action) -> Result<&mut Self, Refusal> {
        (self.state, self.events) = rules::apply(&self.level.layout, &self.state, action)?;
        Ok(self)
    }

    fn act(&mut self, action: Action) -> &mut Self {
        self.attempt(action).unwrap_or_else(|refusal| panic!("{action:?}: {refusal}"))
    }

    fn refusal(&mut self, action: Action) -> Option<Refusal> {
        self.clone().attempt(action).err()
    }

    fn walk(&mut self, x: i32, y: i32) -> &mut Self {
        self.act(Action::Walk { x, y })
    }

    fn operate(&mut self, x: i32, y: i32) -> &mut Self {
        self.walk(x, y).act(Action::Interact {})
    }

    fn pulse(&mut self) -> &mut Self {
        (self.state, self.events) = rules::idle_pulse(&self.level.layout, &self.state);
        self
    }

    fn step(&mut self) -> &mut Self {
        (self.state, self.events) = rules::idle_step(&self.level.layout, &self.state);
        self
    }

    fn floor(&self, x: i32, y: i32) -> Hazards {
        self.state.plant.surface[self.level.layout.floor.index_of(Cell::new(x, y)).unwrap()]
    }

    fn pipe(&self, carrier: Carrier, x: i32, y: i32) -> Pipe {
        let index = self.level.layout.networks[carrier].index_of(Cell::new(x, y)).unwrap();
        self.state.plant.pipes[carrier][index]
    }

    fn prop(&self, x: i32, y: i32) -> Prop {
        self.state.plant.props[self.level.layout.site_at(Cell::new(x, y)).unwrap()]
    }

    fn service(&self, x: i32, y: i32) -> PerCarrier<Service> {
        match self.prop(x, y) {
            Prop::Consumer { service, .. } => service,
            other => panic!("{other:?} is no consumer"),
        }
    }

    fn view(&self) -> View {
        Reactor::view(&self.level, &self.state, Viewer::at(Seat::FIRST))
    }

    fn status(&self) -> Status {
        Reactor::status(&self.level, &self.state, Seat::FIRST)
    }

    fn cause(&self) -> Option<Cause> {
        self.view().loss.map(|loss| loss.cause)
    }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}
