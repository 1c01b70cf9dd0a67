//! What works for any game, and names none.

pub mod action_file;
pub mod contest;
pub mod erased;
pub mod generate;
pub mod interval;
pub mod level_file;
pub mod proof;
pub mod rating;
pub mod replay;
pub mod search;
