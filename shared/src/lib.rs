//! Everything that the server and the browser must agree on: the rules of each game, the history
//! of a run, level files and the wire types.
//!
//! The crate has four floors, and each imports only from those below it:
//!
//! | Floor | Holds |
//! | --- | --- |
//! | [`api`] | The messages that programs exchange, and the code that builds and follows them |
//! | [`games`] | The rules of each game, and the registry that finds a game by its id |
//! | [`engine`] | What works for any game: level files, search, the generator, contests, replays |
//! | [`core`] | The [`Game`](core::game::Game) trait, a run of a game, and their vocabulary |
//!
//! The crate is pure. It has no I/O, clock or async, and gives the same results natively and in
//! wasm. It is internal to Turnstone and has no stable API.

pub mod api;
#[cfg(test)]
mod conformance;
pub mod core;
pub mod engine;
pub mod games;
