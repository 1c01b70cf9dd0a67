//! Silent Grid: cross a graph of nodes and edges to a goal, unseen. See `docs/games/grid.md`.

mod careless;
mod check;
mod direction;
mod distances;
mod draft;
mod event;
mod generate;
mod hound;
mod level;
mod position;
mod rules;
mod setting;
mod solve;
#[cfg(test)]
mod tests;
mod view;
mod warnings;

use serde::{Deserialize, Serialize};

pub use self::direction::Direction;
pub use self::draft::{Draft, EdgeDraft, EnemyDraft, EnemyKind, Gate, NodeDraft, NodeKind};
pub use self::event::{Cause, Event, Outcome};
pub use self::level::{Edge, EdgeId, Enemy, Level, Link, Node, NodeId};
pub use self::position::{Pose, Position};
pub use self::rules::heading;
pub use self::setting::Setting;
pub use self::view::{EnemyView, View};
use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::core::game::{
    Events, Game, GameInfo, GameKind, Observation, Seat, Setup, Status, Transition, Viewer,
};
use crate::core::miniature::Feature;
use crate::core::problem::Findings;

pub struct Grid;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub turn: u32,
    pub position: Position,
    pub ending: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    Move { direction: Direction },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("There is no usable path that way.")]
    NoPath,
}

impl Game for Grid {
    const INFO: GameInfo = GameInfo {
        id: "grid",
        name: "Silent Grid",
        tagline: "Reach the flag without being seen.",
        rules_version: 1,
        kind: GameKind::Puzzle,
    };

    type Draft = Draft;
    type Level = Level;
    type Board = Level;
    type State = State;
    type Action = Action;
    type View = View;
    type Event = Event;
    type Refusal = Refusal;

    fn check(draft: &Draft, findings: &mut Findings) -> Option<Level> {
        check::check(draft, findings).inspect(|level| warnings::warn(draft, level, findings))
    }

    fn normalise(level: &Level) -> Draft {
        level.draft()
    }

    fn board(level: &Level) -> Level {
        level.clone()
    }

    fn in_setting(level: &Level, setting: &str) -> Option<Level> {
        Some(Level { setting: setting.parse().ok()?, ..level.clone() })
    }

    fn start(level: &Level, _: &Setup) -> State {
        State { turn: 0, position: Position::start(level), ending: None }
    }

    fn apply(
        level: &Level,
        state: &State,
        _: Seat,
        &Action::Move { direction }: &Action,
    ) -> Result<Transition<Self>, Refusal> {
        let mut position = state.position.clone();
        let mut events = Events::default();
        let ending = rules::play(level, &mut position, direction, |event| events.tell_all(event))?;
        Ok((State { turn: state.turn + 1, position, ending }, events))
    }

    fn status(_: &Level, state: &State, _: Seat) -> Status {
        match state.ending {
            None => Status::Playing,
            Some(Outcome::Won) => Status::Won,
            Some(Outcome::Lost { .. }) => Status::Lost,
        }
    }

    fn view(level: &Level, state: &State, _: Viewer) -> View {
        View::of(level, state)
    }

    fn miniature(level: &Level, _: &View) -> Vec<(Cell, Feature)> {
        let nodes = level.nodes.iter().map(|node| match node.kind {
            NodeKind::Start => (node.cell, Feature::Player),
            NodeKind::Goal => (node.cell, Feature::Goal),
            NodeKind::Trap => (node.cell, Feature::Danger),
            _ => (node.cell, Feature::Ground),
        });
        let enemies = level.enemies.iter().map(|enemy| (level[enemy.node].cell, Feature::Danger));
        nodes.chain(enemies).collect()
    }

    fn turns(state: &State) -> u32 {
        state.turn
    }

    fn encode(state: &State, encoder: &mut Encoder) {
        encoder.u32(state.turn);
        state.position.encode(encoder);
        encoder.u8(match state.ending {
            None => 0,
            Some(Outcome::Won) => 1,
            Some(Outcome::Lost { cause, .. }) => cause as u8,
        });
    }

    fn predict(
        level: &Level,
        view: &View,
        action: &Action,
    ) -> Option<Result<Observation<Self>, Refusal>> {
        let played = Self::apply(level, &view.state(level)?, Seat::FIRST, action);
        Some(played.map(|transition| Observation::of(level, &transition, Viewer::at(Seat::FIRST))))
    }
}
