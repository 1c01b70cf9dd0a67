//! Judging first tries, and putting a result into words.
//!
//! Nothing of this is stored. It is read from all of a player's sessions on the daily, so merging
//! two players cannot give one of them a second first try.

use turnstone_shared::api::{DailyResult, FirstTry, Streak};
use turnstone_shared::game::{GameInfo, GameKind};

use crate::day::Day;
use crate::store::{BestWin, DailyRun};

/// What a result is told against.
pub struct Occasion {
    pub game: GameInfo,
    pub par: Option<u32>,
    pub day: Day,
    pub today: Day,
    pub streak: Streak,
}

/// The first tries that count, best first, from every player's runs.
pub fn ranked_wins(runs: &[DailyRun], day: Day) -> Vec<BestWin> {
    let win = |runs: &[DailyRun]| {
        let first = runs.first().filter(|first| !first.suspended)?;
        (judge(first, runs, day) == FirstTry::Won).then_some(BestWin {
            player: first.player,
            name: first.name.clone(),
            turns: first.won_in? + first.taken_back,
            at: first.closed_at?,
            session: first.session.clone(),
            shared: first.shared,
        })
    };
    let mut wins: Vec<_> = runs.chunk_by(|a, b| a.player == b.player).filter_map(win).collect();
    wins.sort_by_key(|win| (win.turns, win.at));
    wins
}

/// From one player's runs. `None` if there are none.
pub fn result(runs: &[DailyRun], occasion: &Occasion) -> Option<DailyResult> {
    let first = runs.first()?;
    let first_try = match judge(first, runs, occasion.day) {
        FirstTry::Playing if occasion.day < occasion.today => FirstTry::Late,
        judged => judged,
    };
    let best = runs.iter().filter_map(|run| run.best).min();
    let summary = summary(first, first_try, best, occasion.game.kind);
    let share = (first_try != FirstTry::Playing).then(|| share(&summary, occasion));
    Some(DailyResult { session: first.session.clone(), first_try, best, summary, share })
}

/// `runs` are all the player's, and `first` is the one in which they moved first.
fn judge(first: &DailyRun, runs: &[DailyRun], day: Day) -> FirstTry {
    let Some((entry, at)) = first.closing_entry.zip(first.closed_at) else {
        return FirstTry::Playing;
    };
    let was_helped = first.helped_at.is_some_and(|helped| helped <= at);
    let was_rehearsed = runs.iter().skip(1).any(|other| other.first_entry < entry);
    match first.won_in {
        _ if at >= day.end() => FirstTry::Late,
        None => FirstTry::Failed,
        Some(_) if was_helped || was_rehearsed => FirstTry::Aided,
        Some(_) => FirstTry::Won,
    }
}

fn summary(first: &DailyRun, first_try: FirstTry, best: Option<u32>, kind: GameKind) -> String {
    let how = match (first_try, best) {
        (FirstTry::Won, _) => {
            let spent = turns(first.won_in.unwrap_or(0) + first.taken_back);
            return match first.taken_back {
                0 => format!("Won first try in {spent}"),
                taken_back => format!("Won first try in {spent}, counting {taken_back} undone"),
            };
        }
        (FirstTry::Playing, _) => return "First try under way".to_owned(),
        (FirstTry::Late, None) => return "Not won on the day".to_owned(),
        (_, None) if kind == GameKind::Contest => return "Not won".to_owned(),
        (_, None) => return "Not won first try".to_owned(),
        (FirstTry::Aided, Some(_)) => "with help",
        (FirstTry::Failed, Some(_)) => "on a later try",
        (FirstTry::Late, Some(_)) => "after the day",
    };
    format!("Won {how} in {}", turns(best.unwrap_or(0)))
}

fn share(summary: &str, Occasion { game, par, day, today, streak }: &Occasion) -> String {
    let mut text = format!("Turnstone daily {day}, {}\n{summary}", game.name);
    text.extend(par.map(|par| format!(" (par {par})")));
    if day == today && streak.current > 1 {
        text += &format!("\nStreak: {} days", streak.current);
    }
    text
}

fn turns(count: u32) -> String {
    format!("{count} turn{}", if count == 1 { "" } else { "s" })
}
