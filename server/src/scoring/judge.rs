//! The one definition of winning, and of what a win counts for.

use serde::Serialize;
use strum::EnumString;
use turnstone_shared::api::Purpose;
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{GameKind, Seat, Status};
use turnstone_shared::engine::contest::Mode;
use turnstone_shared::engine::replay::Entry;

/// How a try ended for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, Serialize)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Outcome {
    Won,
    Lost,
    Draw,
    /// Only on a daily and in training, where it ends the first try.
    Restarted,
    /// Only in training, where a player with undo could try every move.
    Undone,
}

/// Whatever counts for a leaderboard or a daily counts for progress too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, Serialize)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum CountsFor {
    Nothing,
    /// Stars, and watching others' replays freely.
    Progress,
    /// The level's leaderboard, unless the player was aided before it.
    Leaderboard,
    /// The streak and, as a first try, the day's leaderboard.
    Daily,
    /// As a first try, the ratings of the player and the puzzle, or the end of its reviews.
    Training,
}

/// The facts of a session that bear on its results.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub purpose: Purpose,
    /// `None` for a puzzle.
    pub mode: Option<Mode>,
    pub is_seed_chosen: bool,
    /// For a daily, the end of its day.
    pub day_ends_at: Option<i64>,
    /// By seat.
    pub is_bot: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatResult {
    pub seat: Seat,
    pub outcome: Outcome,
    pub counts_for: CountsFor,
}

impl SeatResult {
    /// Whether it could change a leaderboard.
    pub fn may_rank(&self) -> bool {
        self.outcome == Outcome::Won
            && matches!(self.counts_for, CountsFor::Leaderboard | CountsFor::Daily)
    }
}

/// A result for each seat if the entry ends a try, and otherwise none.
pub fn judge(occasion: &Occasion, entry: &Entry) -> impl Iterator<Item = SeatResult> {
    let kind = if occasion.mode.is_some() { GameKind::Contest } else { GameKind::Puzzle };
    kind.seats().iter().filter_map(move |&seat| {
        let outcome = match status_for(seat, entry.status) {
            Status::Won => Outcome::Won,
            Status::Lost => Outcome::Lost,
            Status::Draw => Outcome::Draw,
            Status::Playing => taking_back(occasion.purpose, entry)?,
        };
        Some(SeatResult { seat, outcome, counts_for: counts_for(occasion, seat, entry.at) })
    })
}

/// How a game stands for a seat. The log records how it stands for the first.
pub fn status_for(seat: Seat, logged: Status) -> Status {
    match logged {
        Status::Won if seat == Seat::SECOND => Status::Lost,
        Status::Lost if seat == Seat::SECOND => Status::Won,
        status => status,
    }
}

fn counts_for(occasion: &Occasion, seat: Seat, at: i64) -> CountsFor {
    // In hot-seat a player beats themselves.
    if occasion.is_bot[usize::from(seat.0)] || occasion.mode == Some(Mode::HotSeat) {
        return CountsFor::Nothing;
    }
    let is_comparable = match occasion.mode {
        None => true,
        // Bots are deterministic, so a game on a chosen seed could be learnt by heart.
        Some(mode) => mode == Mode::Bot && !occasion.is_seed_chosen,
    };
    match occasion.purpose {
        // A fork's opening moves may be another player's.
        Purpose::Fork => CountsFor::Nothing,
        Purpose::Play if is_comparable => CountsFor::Leaderboard,
        Purpose::Daily if occasion.day_ends_at.is_some_and(|end| at < end) => CountsFor::Daily,
        Purpose::Training | Purpose::Review => CountsFor::Training,
        Purpose::Play | Purpose::Daily | Purpose::Test | Purpose::Playtest => CountsFor::Progress,
    }
}

/// The outcome of an entry that ends a first try by going back on it.
fn taking_back(purpose: Purpose, entry: &Entry) -> Option<Outcome> {
    let is_training = matches!(purpose, Purpose::Training | Purpose::Review);
    if !is_training && purpose != Purpose::Daily {
        return None;
    }
    match serde_json::from_str(entry.action.get()).ok()? {
        ShellAction::Restart => Some(Outcome::Restarted),
        ShellAction::Undo if is_training => Some(Outcome::Undone),
        ShellAction::Undo | ShellAction::Redo | ShellAction::Resign => None,
    }
}

#[cfg(test)]
mod tests {
    use turnstone_shared::core::digest::Digest;
    use turnstone_shared::core::json::json;
    use turnstone_shared::engine::replay::Actor;

    use super::CountsFor::{Daily, Leaderboard, Nothing, Progress};
    use super::Outcome::{Draw, Lost, Restarted, Won};
    use super::*;

    const NOW: i64 = 1000;
    const PUZZLE: Occasion = Occasion {
        purpose: Purpose::Play,
        mode: None,
        is_seed_chosen: false,
        day_ends_at: None,
        is_bot: [false, false],
    };
    const DAILY: Occasion =
        Occasion { purpose: Purpose::Daily, day_ends_at: Some(NOW + 1), ..PUZZLE };

    fn results(
        occasion: Occasion,
        action: ShellAction,
        status: Status,
    ) -> Vec<(Outcome, CountsFor)> {
        let entry = Entry {
            seat: Seat::FIRST,
            actor: Actor::Player,
            at: NOW,
            action: json(&action),
            status,
            turns: 3,
            digest: Digest([0; 16]),
        };
        judge(&occasion, &entry).map(|result| (result.outcome, result.counts_for)).collect()
    }

    fn ending_in(status: Status, occasion: Occasion) -> Vec<(Outcome, CountsFor)> {
        results(occasion, ShellAction::Redo, status)
    }

    #[test]
    fn a_puzzle_counts_by_its_purpose() {
        let won = |purpose| ending_in(Status::Won, Occasion { purpose, ..PUZZLE });
        assert_eq!(won(Purpose::Play), [(Won, Leaderboard)]);
        assert_eq!(won(Purpose::Test), [(Won, Progress)]);
        assert_eq!(won(Purpose::Playtest), [(Won, Progress)]);
        assert_eq!(won(Purpose::Fork), [(Won, Nothing)]);
        let seeded = Occasion { is_seed_chosen: true, ..PUZZLE };
        assert_eq!(ending_in(Status::Won, seeded), [(Won, Leaderboard)]);
        assert_eq!(ending_in(Status::Playing, PUZZLE), []);
    }

    #[test]
    fn each_seat_of_a_contest_has_its_own_result() {
        let bot = Occasion { mode: Some(Mode::Bot), is_bot: [true, false], ..PUZZLE };
        assert_eq!(ending_in(Status::Lost, bot), [(Lost, Nothing), (Won, Leaderboard)]);
        let seeded = Occasion { is_seed_chosen: true, ..bot };
        assert_eq!(ending_in(Status::Lost, seeded), [(Lost, Nothing), (Won, Progress)]);
        let online = Occasion { mode: Some(Mode::Online), ..PUZZLE };
        assert_eq!(ending_in(Status::Won, online), [(Won, Progress), (Lost, Progress)]);
        assert_eq!(ending_in(Status::Draw, online), [(Draw, Progress), (Draw, Progress)]);
        let hot_seat = Occasion { mode: Some(Mode::HotSeat), ..PUZZLE };
        assert_eq!(ending_in(Status::Won, hot_seat), [(Won, Nothing), (Lost, Nothing)]);
    }

    #[test]
    fn a_daily_counts_until_its_day_ends() {
        assert_eq!(ending_in(Status::Won, DAILY), [(Won, Daily)]);
        let late = Occasion { day_ends_at: Some(NOW), ..DAILY };
        assert_eq!(ending_in(Status::Won, late), [(Won, Progress)]);
    }

    #[test]
    fn a_restart_is_a_result_only_on_a_daily_and_in_training_and_an_undo_only_in_training() {
        let training = Occasion { purpose: Purpose::Training, ..PUZZLE };
        let after = |occasion, action| results(occasion, action, Status::Playing);
        assert_eq!(after(training, ShellAction::Restart), [(Restarted, CountsFor::Training)]);
        assert_eq!(after(training, ShellAction::Undo), [(Outcome::Undone, CountsFor::Training)]);
        assert_eq!(after(DAILY, ShellAction::Undo), []);
        assert_eq!(results(DAILY, ShellAction::Restart, Status::Playing), [(Restarted, Daily)]);
        assert_eq!(results(PUZZLE, ShellAction::Restart, Status::Playing), []);
    }
}
