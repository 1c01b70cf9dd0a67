//! Who may play in a session, and when a daily's secrets are lifted.

use turnstone_shared::core::game::Seat;

use crate::platform::error::{Error, Result};
use crate::store::{PlayerKey, SessionRecord, SessionSetup};

/// Also the answer about another's session.
pub const NO_SESSION: Error = Error::NotFound("session");

/// A permit to see a session and act in it, from one seat or in hot-seat from both. No role
/// gives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// `None` for both.
    only_seat: Option<Seat>,
}

impl Place {
    pub fn of(session: &SessionRecord, player: PlayerKey) -> Result<Self> {
        let mut seats = (session.seats.iter())
            .filter(|taken| taken.occupant.player().is_some_and(|sitter| sitter.key == player));
        let first = seats.next().ok_or(NO_SESSION)?.seat;
        Ok(Self { only_seat: seats.next().is_none().then_some(first) })
    }

    pub fn holds(self, seat: Seat) -> bool {
        self.only_seat.is_none_or(|own| own == seat)
    }

    /// The seat that the player sees and acts from while it is the turn of `active`.
    pub fn viewer(self, active: Seat) -> Seat {
        self.only_seat.unwrap_or(active)
    }
}

/// The end of a contest lifts its secrets, except those of a daily that others still play.
pub fn keeps_secrets(session: &SessionSetup, time: i64) -> bool {
    session.day_ends_at.is_some_and(|day_ends_at| is_running(day_ends_at, time))
}

pub fn require_no_secrets(session: &SessionSetup, time: i64) -> Result<()> {
    if keeps_secrets(session, time) { Err(Error::DailyRunning) } else { Ok(()) }
}

/// Whether a daily can still be ranked on.
pub(super) fn is_running(day_ends_at: i64, time: i64) -> bool {
    time < day_ends_at
}
