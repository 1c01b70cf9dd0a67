//! Judging a player's first try at a daily.
//!
//! It is judged from all of their sessions on it, so merging two players cannot give one of them a
//! second first try.

use turnstone_shared::api::{FirstTry, SessionId};

use super::{CountsFor, EntryKey, Outcome};

/// A session of a daily in which its player has moved.
#[derive(Clone, Debug)]
pub struct DailySession {
    pub id: SessionId,
    pub first_entry: EntryKey,
    /// `None` while its first try goes on.
    pub first_result: Option<FirstResult>,
    /// Where the log ended when the player first took a hint on this daily, or saw a spoiler.
    pub aided_after: Option<EntryKey>,
    /// The fewest turns of any win in the session.
    pub best: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct FirstResult {
    pub entry: EntryKey,
    pub outcome: Outcome,
    pub counts_for: CountsFor,
    pub turns: u32,
    /// The moves that were undone before it, and not redone.
    pub undone: u32,
}

/// A first try that is ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FirstTryWin {
    pub entry: EntryKey,
    /// Its turns, with those that were undone: otherwise undo would be a free look ahead.
    pub score: u32,
    pub undone: u32,
}

/// `sessions` are one player's on one daily, in the order of their first moves.
pub fn first_try(sessions: &[DailySession]) -> FirstTry {
    let [first @ DailySession { first_result: Some(result), .. }, others @ ..] = sessions else {
        return FirstTry::Playing;
    };
    let was_aided = first.aided_after.is_some_and(|aided_after| aided_after < result.entry);
    let was_rehearsed = others.iter().any(|other| other.first_entry < result.entry);
    if result.counts_for != CountsFor::Daily {
        FirstTry::Late
    } else if result.outcome != Outcome::Won {
        FirstTry::Failed
    } else if was_aided || was_rehearsed {
        FirstTry::Aided
    } else {
        FirstTry::Won
    }
}

/// The first try, if it is [`FirstTry::Won`].
pub fn ranked_win(sessions: &[DailySession]) -> Option<FirstTryWin> {
    let FirstResult { entry, turns, undone, .. } = sessions.first()?.first_result?;
    let win = FirstTryWin { entry, score: turns + undone, undone };
    (first_try(sessions) == FirstTry::Won).then_some(win)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIN: FirstResult = FirstResult {
        entry: 20,
        outcome: Outcome::Won,
        counts_for: CountsFor::Daily,
        turns: 5,
        undone: 2,
    };

    fn session(first_entry: EntryKey, first_result: Option<FirstResult>) -> DailySession {
        DailySession { id: "s".into(), first_entry, first_result, aided_after: None, best: None }
    }

    #[test]
    fn the_first_result_decides() {
        let judged = |result| first_try(&[session(10, result), session(30, Some(WIN))]);
        assert_eq!(judged(None), FirstTry::Playing);
        assert_eq!(judged(Some(WIN)), FirstTry::Won);
        let restart = FirstResult { outcome: Outcome::Restarted, ..WIN };
        assert_eq!(judged(Some(restart)), FirstTry::Failed);
        let late = FirstResult { counts_for: CountsFor::Progress, ..WIN };
        assert_eq!(judged(Some(late)), FirstTry::Late);
    }

    #[test]
    fn only_help_that_came_before_the_win_unranks_it() {
        let aided = |after| [DailySession { aided_after: Some(after), ..session(10, Some(WIN)) }];
        assert_eq!(first_try(&aided(19)), FirstTry::Aided);
        assert_eq!(ranked_win(&aided(19)), None);
        assert_eq!(ranked_win(&aided(20)), Some(FirstTryWin { entry: 20, score: 7, undone: 2 }));
        assert_eq!(first_try(&[session(10, Some(WIN)), session(19, None)]), FirstTry::Aided);
    }
}
