//! Slowing down those who guess at passwords and codes. `--rate-limits off` leaves this on.

use std::time::Duration;

use super::caller::Address;
use super::rate_limits::Limiter;
use crate::platform::clock::Clock;
use crate::platform::error::{Error, Result};
use crate::platform::names;
use crate::platform::token_hash::TokenHash;

pub struct Throttle {
    by_address: Limiter<Address>,
    /// By a hash, since a name that is sent can be of any length.
    by_name: Limiter<TokenHash>,
}

impl Throttle {
    pub fn new(clock: &Clock) -> Self {
        let clock = Some(clock);
        let seconds = Duration::from_secs;
        Self {
            by_address: Limiter::new("wrong guesses from this address", 200, seconds(2), clock),
            by_name: Limiter::new("wrong passwords for this name", 10, seconds(30), clock),
        }
    }

    /// Only a wrong guess counts. It is charged first and refunded after, so that many sent at
    /// once cannot all slip through before the first is judged.
    pub async fn guess<T>(
        &self,
        address: Address,
        name: Option<&str>,
        attempt: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let name = name.map(|name| TokenHash::of(&names::fold(name)));
        self.by_address.take(address)?;
        let outcome = match name.map_or(Ok(()), |name| self.by_name.take(name)) {
            Ok(()) => attempt.await,
            Err(refusal) => {
                self.by_address.refund(&address);
                return Err(refusal);
            }
        };
        if !matches!(outcome, Err(Error::WrongPassword | Error::WrongCode | Error::WrongJoinCode)) {
            self.by_address.refund(&address);
            name.inspect(|name| self.by_name.refund(name));
        }
        outcome
    }
}
