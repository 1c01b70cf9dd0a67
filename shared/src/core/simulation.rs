//! What a game adds to [`Game`] if its world moves on its own.

use serde::{Deserialize, Serialize};

use super::game::{Game, Transition};

/// A game in which time can pass with no action, and whose files can describe any moment of it.
/// This is for the editor and the command line: no session can ask for it.
pub trait Simulation: Game {
    /// Lets time pass. Called only while the game is being played.
    fn advance(level: &Self::Level, state: &Self::State, by: Advance) -> Transition<Self>;

    /// The draft that starts from this state.
    fn export(level: &Self::Level, state: &Self::State) -> Self::Draft;
}

/// How much time [`Simulation::advance`] lets pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Advance {
    /// The smallest tick of the simulation.
    Step,
    /// All that the world does in answer to one action.
    Pulse,
}
