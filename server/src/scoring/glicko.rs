//! Players' ratings, by Glicko-2. Each game is a rating period of its own.

use std::time::Duration;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};
use turnstone_shared::api::Purpose;
use turnstone_shared::engine::contest::Mode;

use super::Outcome;
use crate::platform::clock::millis;

/// Each such time without a game is an empty rating period, which widens the deviation.
const IDLE_PERIOD: i64 = millis(Duration::from_hours(7 * 24));
/// By then any deviation is back where it started. It bounds the work if a clock was wrong.
const MOST_IDLE_PERIODS: i64 = 2000;

/// By default, a newcomer's: 1500, give or take 350.
pub type Glicko = Glicko2Rating;

/// A guest could be anyone's second browser, and a draft could be rigged by its author.
pub fn is_rated(mode: Option<Mode>, purpose: Purpose, has_account: [bool; 2]) -> bool {
    mode == Some(Mode::Online) && purpose == Purpose::Play && has_account == [true; 2]
}

/// What a rating has become after so many milliseconds without a game.
pub fn after_absence(rating: Glicko, absence: i64) -> Glicko {
    let periods = (absence / IDLE_PERIOD).min(MOST_IDLE_PERIODS);
    (0..periods).fold(rating, |rating, _| decay_deviation(&rating))
}

/// A player's rating after a game. The opponent's volatility has no bearing on it.
pub fn after_game(own: Glicko, opponent: Glicko, outcome: Outcome) -> Glicko {
    let outcome = match outcome {
        Outcome::Won => Outcomes::WIN,
        Outcome::Draw => Outcomes::DRAW,
        Outcome::Lost | Outcome::Restarted | Outcome::Undone => Outcomes::LOSS,
    };
    glicko2(&own, &opponent, &outcome, &Glicko2Config::new()).0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(rating: f64, deviation: f64) -> Glicko {
        Glicko { rating, deviation, ..Glicko::default() }
    }

    #[test]
    fn only_a_public_level_between_two_accounts_is_rated() {
        assert!(is_rated(Some(Mode::Online), Purpose::Play, [true, true]));
        assert!(!is_rated(Some(Mode::Online), Purpose::Play, [true, false]));
        assert!(!is_rated(Some(Mode::Online), Purpose::Playtest, [true, true]));
        assert!(!is_rated(Some(Mode::HotSeat), Purpose::Play, [true, true]));
    }

    #[test]
    fn an_upset_is_worth_more_than_an_expected_win() {
        let own = rated(1500.0, 80.0);
        let gain =
            |opponent, outcome| after_game(own, rated(opponent, 80.0), outcome).rating - 1500.0;
        assert!(gain(1800.0, Outcome::Won) > gain(1200.0, Outcome::Won));
        assert!(gain(1200.0, Outcome::Won) > 0.0);
        assert!(gain(1800.0, Outcome::Draw) > 0.0);
        assert!(gain(1800.0, Outcome::Lost) < 0.0);
    }

    #[test]
    fn absence_widens_the_deviation_by_whole_weeks_up_to_a_newcomers() {
        let deviation = |absence| after_absence(rated(1700.0, 60.0), absence).deviation.round();
        let absences = [-IDLE_PERIOD, IDLE_PERIOD - 1, 52 * IDLE_PERIOD, i64::MAX];
        assert_eq!(absences.map(deviation), [60.0, 60.0, 96.0, 350.0]);
    }
}
