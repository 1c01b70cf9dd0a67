//! Everything that the server and the browser must agree on: the rules of each game, the history
//! of a run, level files and the wire types.
//!
//! The crate is pure. It has no I/O, clock or async, and gives the same results natively and in
//! wasm. It is internal to Turnstone and has no stable API.

pub mod api;
pub mod cell;
pub mod command;
#[cfg(test)]
mod conformance;
pub mod contest;
pub mod digest;
pub mod erased;
pub mod film;
pub mod game;
pub mod games;
pub mod generate;
pub mod hint;
pub mod level_file;
pub mod limits;
pub mod mirror;
pub mod random;
pub mod replay;
pub mod review;
pub mod run;
pub mod search;
pub mod timeline;
