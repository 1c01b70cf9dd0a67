//! Saying why a win stays off the leaderboards. [`judge`](super::judge) decides that it does.

use turnstone_shared::api::{FirstTry, Purpose, SessionId, Unranked};
use turnstone_shared::engine::contest::Mode;

use super::{DailySession, Occasion, first_try};

/// The reason that lies in how a session was opened, whatever its player does.
pub fn unranked_occasion(occasion: &Occasion, has_leaderboards: bool) -> Option<Unranked> {
    match (occasion.purpose, occasion.mode) {
        (Purpose::Fork, _) => Some(Unranked::Fork),
        (Purpose::Test | Purpose::Playtest, _) => Some(Unranked::Unpublished),
        (Purpose::Training | Purpose::Review, _) => Some(Unranked::NoLeaderboard),
        (_, Some(Mode::HotSeat | Mode::Online)) => Some(Unranked::NotAgainstBot),
        (Purpose::Daily, _) | (Purpose::Play, None) => None,
        (Purpose::Play, Some(Mode::Bot)) if !has_leaderboards => Some(Unranked::NoLeaderboard),
        (Purpose::Play, Some(Mode::Bot)) => occasion.is_seed_chosen.then_some(Unranked::ChosenSeed),
    }
}

/// A session of a daily as it stands.
pub struct DailyPosition<'a> {
    pub session: &'a SessionId,
    /// The turns of the win that it stands at, if it does.
    pub won_in: Option<u32>,
    /// The hint or spoiler that came before that win, or before now.
    pub aid: Option<Unranked>,
    pub is_day_over: bool,
}

/// `sessions` are as for [`first_try`].
pub fn unranked_on_daily(position: &DailyPosition, sessions: &[DailySession]) -> Option<Unranked> {
    let first = sessions.first();
    let is_first = first.is_none_or(|first| first.id == *position.session);
    let first_result = first.and_then(|first| first.first_result);
    let is_at_first_result = is_first && first_result.map(|it| it.turns) == position.won_in;
    match first_try(sessions) {
        FirstTry::Won if is_at_first_result => None,
        FirstTry::Aided if is_at_first_result => position.aid.or(Some(Unranked::FirstTryOver)),
        _ if position.is_day_over => Some(Unranked::DayOver),
        FirstTry::Playing if is_first => position.aid,
        _ => Some(Unranked::FirstTryOver),
    }
}

#[cfg(test)]
mod tests {
    use turnstone_shared::core::digest::Digest;
    use turnstone_shared::core::game::{Seat, Status};
    use turnstone_shared::core::json::json;
    use turnstone_shared::engine::replay::{Actor, Entry};

    use super::*;
    use crate::scoring::judge;

    #[test]
    fn there_is_a_reason_exactly_when_the_judge_would_not_rank_a_win() {
        let win = Entry {
            seat: Seat::FIRST,
            actor: Actor::Player,
            at: 0,
            action: json(&"any"),
            status: Status::Won,
            turns: 1,
            digest: Digest([0; 16]),
        };
        for purpose in [Purpose::Play, Purpose::Test, Purpose::Playtest, Purpose::Fork] {
            for mode in [None, Some(Mode::Bot), Some(Mode::HotSeat), Some(Mode::Online)] {
                for is_seed_chosen in [false, true] {
                    let is_bot = [false, mode == Some(Mode::Bot)];
                    let occasion =
                        Occasion { purpose, mode, is_seed_chosen, day_ends_at: None, is_bot };
                    let ranks = judge(&occasion, &win).any(|result| result.may_rank());
                    assert_eq!(unranked_occasion(&occasion, true).is_none(), ranks, "{occasion:?}");
                }
            }
        }
    }
}
