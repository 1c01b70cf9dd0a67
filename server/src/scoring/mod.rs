//! What play is worth: the result of each try, a daily's first try, ratings and training. Pure
//! functions.
//!
//! They lie below the store, which calls them inside its transactions so that ranks never lag
//! behind the log.

mod first_try;
mod glicko;
mod judge;
pub mod training;
mod unranked;

pub use self::first_try::{DailySession, FirstResult, FirstTryWin, first_try, ranked_win};
pub use self::glicko::{Glicko, after_absence, after_game, is_rated};
pub use self::judge::{CountsFor, Occasion, Outcome, judge, status_for};
pub use self::unranked::{DailyPosition, unranked_occasion, unranked_on_daily};

/// An entry's place in the log of the whole site. Keys rise in the order of commits, so they say
/// what came first even if the clock is changed.
pub type EntryKey = i64;
