//! Putting a player's result on a daily into words.

use turnstone_shared::api::{DailyResult, FirstTry, Streak};
use turnstone_shared::core::game::{GameInfo, GameKind};

use crate::platform::day::Day;
use crate::scoring::{self, DailySession, FirstTryWin};

/// What a result is told against.
pub struct Background {
    pub game: GameInfo,
    pub par: Option<u32>,
    pub day: Day,
    pub today: Day,
    pub streak: Streak,
}

/// From one player's sessions on a daily. `None` if there are none.
pub fn result(sessions: &[DailySession], background: &Background) -> Option<DailyResult> {
    let session = sessions.first()?.id.clone();
    let first_try = match scoring::first_try(sessions) {
        FirstTry::Playing if background.day < background.today => FirstTry::Late,
        judged => judged,
    };
    let best = sessions.iter().filter_map(|session| session.best).min();
    let summary = match scoring::ranked_win(sessions) {
        Some(win) => ranked(win),
        None => unranked(first_try, best, background.game.kind),
    };
    let share = (first_try != FirstTry::Playing).then(|| share(&summary, background));
    Some(DailyResult { session, first_try, best, summary, share })
}

fn ranked(FirstTryWin { score, undone, .. }: FirstTryWin) -> String {
    match undone {
        0 => format!("Won first try in {}", turns(score)),
        _ => format!("Won first try in {}, counting {undone} undone", turns(score)),
    }
}

fn unranked(first_try: FirstTry, best: Option<u32>, kind: GameKind) -> String {
    match (first_try, best.map(turns)) {
        (FirstTry::Playing, _) => "First try under way".to_owned(),
        (FirstTry::Late, None) => "Not won on the day".to_owned(),
        (_, None) if kind == GameKind::Contest => "Not won".to_owned(),
        (_, None) => "Not won first try".to_owned(),
        (FirstTry::Late, Some(turns)) => format!("Won after the day in {turns}"),
        (FirstTry::Aided, Some(turns)) => format!("Won with help in {turns}"),
        (_, Some(turns)) => format!("Won on a later try in {turns}"),
    }
}

fn share(summary: &str, Background { game, par, day, today, streak }: &Background) -> String {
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
