//! The seam between the platform and a game.

use std::fmt::{Debug, Display};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::core::cell::Cell;
use crate::core::digest::Encoder;
use crate::core::legal::Parts;
use crate::core::miniature::Feature;
use crate::core::problem::Findings;

/// A type that travels between server and client.
pub trait Wire:
    Serialize + DeserializeOwned + Clone + Debug + PartialEq + Send + Sync + 'static
{
}

impl<T> Wire for T where
    T: Serialize + DeserializeOwned + Clone + Debug + PartialEq + Send + Sync + 'static
{
}

/// The rules of one game. Every function is deterministic.
///
/// `Level` and `State` are never serialised. A player learns of them only through `Board`,
/// `View`, `Event` and `Refusal`, so those four are where secrets are kept.
///
/// The platform asks every game each of these questions, and a default is the usual answer. What
/// only some games can do is in a trait of its own: `Puzzle`, `Contest`, `Generate`, `Simulation`.
pub trait Game: Sized + 'static {
    const INFO: GameInfo;

    /// A level file as written, possibly invalid, less the `game`, `id` and `name` that all
    /// games share. Its schema drives the reader: see `engine::level_file`.
    type Draft: Wire + JsonSchema;
    /// A level that passed [`Game::check`].
    type Level: Send + Sync;
    /// What every player may know of a level, and never changes.
    type Board: Wire;
    type State: Clone + Send + Sync;
    /// Serialises as an object with a `type`.
    type Action: Wire;
    /// All that is needed to draw a position on its board, the cause of a loss included.
    type View: Wire;
    /// Something that happened during an action. Serialises as an object with a `kind`.
    type Event: Wire;
    /// Why an action is illegal. Serialises as its stable code, and displays as a sentence.
    type Refusal: Serialize + Display + Debug;

    /// Reports every fault of a draft. Any error discards the level, even if one is returned.
    fn check(draft: &Self::Draft, findings: &mut Findings) -> Option<Self::Level>;

    /// The draft that says exactly this level, with every default filled in.
    fn normalise(level: &Self::Level) -> Self::Draft;

    /// Writes out the rows that a draft may leave out while they are blank, so that the first tile
    /// to be drawn in them changes one line of its file. The level stays the same.
    fn add_blank_rows(_draft: &mut Self::Draft) {}

    fn board(level: &Self::Level) -> Self::Board;

    fn start(level: &Self::Level, setup: &Setup) -> Self::State;

    /// Plays an action. Called only while the game is being played, for a seat that may move.
    ///
    /// # Errors
    /// If the rules forbid the action. The refusal must not depend on anything hidden from `seat`.
    fn apply(
        level: &Self::Level,
        state: &Self::State,
        seat: Seat,
        action: &Self::Action,
    ) -> Result<Transition<Self>, Self::Refusal>;

    fn status(level: &Self::Level, state: &Self::State, seat: Seat) -> Status;

    fn view(level: &Self::Level, state: &Self::State, viewer: Viewer) -> Self::View;

    /// The turns that the line to this state has cost. A win's score: fewer is better.
    fn turns(state: &Self::State) -> u32;

    /// Writes what a digest hashes. Frozen for a rules version, so a feature added later writes
    /// nothing unless the level uses it.
    fn encode(state: &Self::State, encoder: &mut Encoder);

    /// Whether a plain text file with this line as one of its rows could be a level.
    /// A game that says yes to any has a `tiles` list of such rows in its draft.
    fn is_text_row(_line: &str) -> bool {
        false
    }

    /// Whose turn it is, while the game is being played. Where both seats may move, the first.
    fn to_move(_level: &Self::Level, _state: &Self::State) -> Seat {
        Seat::FIRST
    }

    /// Whether the game waits for a move of this seat. It may wait for both: then each moves once,
    /// the first move stays secret, and their order makes no difference.
    fn may_move(level: &Self::Level, state: &Self::State, seat: Seat) -> bool {
        seat == Self::to_move(level, state)
    }

    /// How to build a move, where one bundles independent choices. Called only for the view of a
    /// seat that may move. This has no state to look at, so it cannot give a secret away.
    fn parts(_board: &Self::Board, _view: &Self::View) -> Option<Parts> {
        None
    }

    /// Where on the board an action takes place, for analytics.
    fn place_of(_action: &Self::Action) -> ActionPlace {
        ActionPlace::FirstEvent
    }

    /// What a rough picture of a position shows. A game whose pictures are all small needs none.
    fn miniature(_board: &Self::Board, _view: &Self::View) -> Vec<(Cell, Feature)> {
        Vec::new()
    }

    /// The same level in another place, which plays alike. `None` if the game has no such setting.
    fn in_setting(_level: &Self::Level, _setting: &str) -> Option<Self::Level> {
        None
    }

    /// Whether this level of a puzzle allows undo and redo.
    fn allows_undo(_level: &Self::Level) -> bool {
        true
    }

    /// Works out an action from what the player knows, so that the client need not wait.
    /// `None` where only the server can tell; otherwise it must agree with [`Game::apply`].
    fn predict(
        _board: &Self::Board,
        _view: &Self::View,
        _action: &Self::Action,
    ) -> Option<Result<Observation<Self>, Self::Refusal>> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameInfo {
    pub id: &'static str,
    pub name: &'static str,
    /// Its aim in one line, for the home page and for links' cards.
    pub tagline: &'static str,
    /// Raised by any change that alters an outcome or a digest.
    pub rules_version: u32,
    pub kind: GameKind,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum GameKind {
    /// One seat and nothing secret, so moves can be taken back.
    Puzzle,
    /// Two seats with secrets from each other until the end, so every move stands.
    Contest,
}

impl GameKind {
    pub fn seats(self) -> &'static [Seat] {
        match self {
            Self::Puzzle => &[Seat::FIRST],
            Self::Contest => &[Seat::FIRST, Seat::SECOND],
        }
    }
}

/// Where on the board an action takes place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionPlace {
    Cell(Cell),
    /// As for a wait.
    Nowhere,
    /// At its first event that has a cell. This is right wherever the player's piece moves first.
    FirstEvent,
}

/// A side of the table. Logs name seats and never players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct Seat(pub u8);

impl Seat {
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);

    /// The other seat of a contest.
    #[must_use]
    pub const fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Who a view is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewer {
    pub seat: Seat,
    /// Lifts every secret, as when a contest is over.
    pub sees_all: bool,
}

impl Viewer {
    pub const ALL_SEEING: Self = Self { seat: Seat::FIRST, sees_all: true };

    pub const fn at(seat: Seat) -> Self {
        Self { seat, sees_all: false }
    }
}

/// How a game stands for one seat.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Status {
    Playing,
    Won,
    Lost,
    Draw,
}

/// What, beside the level, decides how a run starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    /// The source of all randomness. Games that have none ignore it.
    pub seed: String,
}

/// What happened during one action, in order, with who witnessed each thing.
#[derive(Clone, Debug, PartialEq)]
pub struct Events<E>(Vec<(E, Option<Seat>)>);

impl<E> Default for Events<E> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<E> Events<E> {
    pub fn tell_all(&mut self, event: E) {
        self.0.push((event, None));
    }

    pub fn tell_only(&mut self, seat: Seat, event: E) {
        self.0.push((event, Some(seat)));
    }

    pub fn seen_by(&self, viewer: Viewer) -> impl Iterator<Item = &E> {
        self.0
            .iter()
            .filter(move |(_, only)| viewer.sees_all || only.is_none_or(|seat| seat == viewer.seat))
            .map(|(event, _)| event)
    }

    /// What every seat witnessed.
    pub fn public(&self) -> impl Iterator<Item = &E> {
        self.0.iter().filter(|(_, only)| only.is_none()).map(|(event, _)| event)
    }
}

/// The state after an action, and what happened on the way.
pub type Transition<G> = (<G as Game>::State, Events<<G as Game>::Event>);

/// An action's result as one player sees it.
pub struct Observation<G: Game> {
    pub status: Status,
    pub view: G::View,
    pub events: Vec<G::Event>,
}

impl<G: Game> Observation<G> {
    /// What `viewer` learns from the result of [`Game::apply`].
    pub fn of(level: &G::Level, (state, events): &Transition<G>, viewer: Viewer) -> Self {
        Self {
            status: G::status(level, state, viewer.seat),
            view: G::view(level, state, viewer),
            events: events.seen_by(viewer).cloned().collect(),
        }
    }
}
