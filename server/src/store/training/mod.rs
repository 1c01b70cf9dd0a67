//! Training: its puzzles, each player's tries at them, and the ratings of both.

mod puzzles;
pub(super) mod ratings;
mod tries;

pub use self::puzzles::{NewPuzzle, PuzzleRecord};
pub use self::tries::{Acquaintance, MissedPuzzle, RatedTry, TryRecord};

/// The tries `t` of the player `?1`, each with its puzzle `z`.
macro_rules! own_tries {
    () => {
        " FROM seats
          CROSS JOIN training_tries t ON t.session = seats.session
          CROSS JOIN training_puzzles z ON z.revision = t.revision
          WHERE seats.player = ?1 "
    };
}
use own_tries;

/// Whether the puzzle `z` needs the mechanic `?3`, or that is null.
macro_rules! needs_mechanic {
    () => {
        " (?3 IS NULL OR ?3 IN (SELECT value FROM json_each(z.mechanics))) "
    };
}
use needs_mechanic;
