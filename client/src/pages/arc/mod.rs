//! A campaign as a journey: its map, and the endings of its chapters.

mod ending;
mod landscape;
mod map;

pub use self::ending::ending;
pub use self::map::map;
