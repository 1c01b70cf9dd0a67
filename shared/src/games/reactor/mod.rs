//! Reactor Maintenance: a robot brings a failing plant online, one intervention at a time.
//!
//! Walking is free. Anything else sets off a [pulse](pulse), in which the [systems] run in a fixed
//! order. The rules are in `docs/games/reactor.md`.

mod action;
pub mod balance;
mod check;
pub mod draft;
mod elements;
mod export;
mod forecast;
mod layer;
mod level;
mod offers;
pub mod pulse;
mod rules;
mod solve;
mod state;
pub mod systems;
#[cfg(test)]
mod tests;
mod trials;
mod view;

pub use self::action::{Action, Event, Refusal};
pub use self::draft::Draft;
pub use self::elements::{Band, Carrier, Hazards, Inventory, PerCarrier, Quantity, Remedy};
pub use self::forecast::{Condition, Forecast, ForecastKind};
pub use self::layer::{Layer, Side};
pub use self::level::Level;
use self::state::Outcome;
pub use self::state::{Cause, Loss, Prop, Robot, Service, State};
pub use self::trials::{PulsePreview, Risk};
pub use self::view::{Board, LeakView, Patch, PipeView, SiteView, Underground, View};
use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::core::game::{
    Events, Game, GameInfo, GameKind, Observation, Seat, Setup, Status, Transition, Viewer,
};
use crate::core::miniature::Feature;
use crate::core::problem::Findings;
use crate::core::simulation::{Advance, Simulation};
use crate::engine::level_file::expand_row;

pub struct Reactor;

impl Game for Reactor {
    const INFO: GameInfo = GameInfo {
        id: "reactor",
        name: "Reactor Maintenance",
        tagline: "Read the machine. Start it before it fails.",
        rules_version: 1,
        kind: GameKind::Puzzle,
    };

    type Draft = Draft;
    type Level = Level;
    type Board = Board;
    type State = State;
    type Action = Action;
    type View = View;
    type Event = Event;
    type Refusal = Refusal;

    fn check(draft: &Draft, findings: &mut Findings) -> Option<Level> {
        check::level(draft, findings)
    }

    fn normalise(level: &Level) -> Draft {
        export::draft(level, &level.plant, &level.robot)
    }

    fn add_blank_rows(draft: &mut Draft) {
        let blank_row = |row: &String| {
            String::from_iter(expand_row(row).into_iter().flatten().map(|_| draft::NO_PIPE))
        };
        let blank: Vec<_> = draft.tiles.iter().map(blank_row).collect();
        for carrier in Carrier::ALL {
            if draft.network(carrier).is_empty() {
                draft.network_mut(carrier).clone_from(&blank);
            }
        }
    }

    fn board(level: &Level) -> Board {
        Board::of(level)
    }

    fn start(level: &Level, _: &Setup) -> State {
        rules::start(level)
    }

    fn apply(
        level: &Level,
        state: &State,
        _: Seat,
        action: &Action,
    ) -> Result<Transition<Self>, Refusal> {
        rules::apply(&level.layout, state, *action).map(in_public)
    }

    fn status(_: &Level, state: &State, _: Seat) -> Status {
        match state.plant.ending {
            None => Status::Playing,
            Some(Outcome::Won) => Status::Won,
            Some(Outcome::Lost(_)) => Status::Lost,
        }
    }

    fn view(level: &Level, state: &State, viewer: Viewer) -> View {
        View::of(&level.layout, state, viewer.sees_all)
    }

    fn miniature(board: &Board, view: &View) -> Vec<(Cell, Feature)> {
        let tiles = (0..).zip(&board.tiles).flat_map(|(y, row)| {
            let feature = |tile| if tile == '#' { Feature::Solid } else { Feature::Ground };
            (0..).zip(row.chars()).map(move |(x, tile)| (Cell::new(x, y), feature(tile)))
        });
        let sites = board.sites.iter().map(|site| (site.cell, Feature::Goal));
        tiles.chain(sites).chain([(view.robot.cell, Feature::Player)]).collect()
    }

    fn turns(state: &State) -> u32 {
        state.pulses
    }

    fn encode(state: &State, encoder: &mut Encoder) {
        encoder.u32(state.pulses);
        state.robot.encode(encoder);
        state.plant.encode(encoder);
    }

    fn predict(
        board: &Board,
        view: &View,
        action: &Action,
    ) -> Option<Result<Observation<Self>, Refusal>> {
        let outcome =
            |(view, event)| Observation { status: Status::Playing, view, events: vec![event] };
        Some(view.walked(board, *action)?.map(outcome))
    }
}

impl Simulation for Reactor {
    fn advance(level: &Level, state: &State, by: Advance) -> Transition<Self> {
        in_public(match by {
            Advance::Step => rules::idle_step(&level.layout, state),
            Advance::Pulse => rules::idle_pulse(&level.layout, state),
        })
    }

    fn export(level: &Level, state: &State) -> Draft {
        export::draft(level, &state.plant, &state.robot)
    }
}

fn in_public((state, events): (State, Vec<Event>)) -> Transition<Reactor> {
    let mut told = Events::default();
    events.into_iter().for_each(|event| told.tell_all(event));
    (state, told)
}
