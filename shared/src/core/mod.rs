//! The lowest floor: what a game is, what a run of one is, and the types that both are told in.

pub mod cell;
pub mod command;
pub mod digest;
pub mod game;
pub mod history;
pub mod id;
pub mod json;
pub mod legal;
pub mod limits;
pub mod miniature;
pub mod problem;
pub mod random;
pub mod run;
pub mod simulation;
pub mod text;
pub mod timeline;
