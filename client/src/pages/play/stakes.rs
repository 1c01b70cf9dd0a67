//! What a player stands to lose: whether a win would be ranked, and the warnings before it is not.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::api::{ContestState, Purpose, Unranked, is_slow_pace};
use turnstone_shared::core::game::Status;
use turnstone_shared::engine::contest::Mode;

use crate::kit::session::{LiveSession, SessionState};
use crate::ui::{dialog, group, paragraph, text_button};

/// A question to put before something that cannot be taken back.
#[derive(Clone, Copy)]
pub(super) struct Warning {
    pub title: &'static str,
    pub cost: &'static str,
    pub verb: &'static str,
}

impl Warning {
    /// `None` if the contest is over, if it is meant to be left between moves, or if nothing has
    /// happened in it and nothing can unasked.
    pub fn of_leaving(contest: &ContestState, state: SessionState) -> Option<Self> {
        let cost = if state.status != Status::Playing || is_slow_pace(contest.pace) {
            return None;
        } else if contest.listed_until.is_some() {
            "Your challenge stays in the lobby while this site is open. The header will say when \
             it is your move."
        } else if contest.invitation.is_some() {
            "Its invitation stays open. Whoever takes it can claim the win if you stay away."
        } else if contest.mode == Mode::Online {
            "The game goes on without you, and your opponent can claim the win if you stay away."
        } else if contest.turn_seconds.is_some() {
            "The game goes on without you, and its clock keeps running."
        } else if state.seq > 0 {
            "The game is not over. You can continue it later, from Replays."
        } else {
            return None;
        };
        Some(Self { title: "Leave this game?", cost, verb: "Leave the game" })
    }
}

type Action = Arc<dyn Fn() + Send + Sync>;

/// The server says how a session stood when it was loaded. This follows it from there.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    session: LiveSession,
    /// Whether a try has ended since, by a win, a loss, a restart or, in training, an undo.
    has_try_ended: StoredValue<bool>,
    is_newly_hinted: StoredValue<bool>,
    question: RwSignal<Option<(Warning, Action)>>,
    is_asking: RwSignal<bool>,
}

impl Stakes {
    pub fn new(session: LiveSession) -> Self {
        let stakes = Self {
            session,
            has_try_ended: StoredValue::new(false),
            is_newly_hinted: StoredValue::new(false),
            question: RwSignal::new(None),
            is_asking: RwSignal::new(false),
        };
        Effect::new(move || {
            if session.state.get().status != Status::Playing {
                stakes.note_end_of_try();
            }
        });
        stakes
    }

    pub fn note_end_of_try(self) {
        self.has_try_ended.set_value(true);
    }

    pub fn note_hint(self) {
        if self.is_in_training_try() {
            self.note_end_of_try();
            self.session.resync();
        }
        self.is_newly_hinted.set_value(true);
    }

    /// Whether a hint came before the win on the board, or else before the next.
    pub fn is_hinted(self) -> bool {
        let loaded = self.session.loaded.read_untracked();
        let is_loaded_win =
            loaded.status == Status::Won && loaded.seq == self.session.state.get_untracked().seq;
        if is_loaded_win {
            loaded.unranked == Some(Unranked::Hint)
        } else {
            loaded.hinted || self.is_newly_hinted.get_value()
        }
    }

    fn unranked(self) -> Option<Unranked> {
        self.session.loaded.read_untracked().unranked.or(self.is_hinted().then_some(Unranked::Hint))
    }

    /// Why a win here is on no leaderboard, where a player might expect it to be.
    pub fn why_unranked(self) -> Option<&'static str> {
        Some(match self.unranked()? {
            Unranked::Hint => "Unranked: you have had a hint on this level.",
            Unranked::Replay => "Unranked: you saw another player's replay or solution first.",
            Unranked::Remix => "Unranked: you have opened this level in the editor.",
            Unranked::Author => "Unranked: you made this level.",
            Unranked::Fork => "Unranked: it was played on from a replay, so it earns nothing.",
            Unranked::Unpublished => "Unranked: this is a test of a level.",
            Unranked::ChosenSeed => "Unranked: you chose the seed.",
            Unranked::DayOver => "Unranked: this daily's day is over.",
            Unranked::FirstTryOver => "Only your first try is ranked.",
            Unranked::NotAgainstBot | Unranked::NoLeaderboard => return None,
        })
    }

    pub fn is_ranked(self, purpose: Purpose) -> bool {
        self.session.loaded.read_untracked().purpose == purpose && self.unranked().is_none()
    }

    fn is_ranked_first_try(self) -> bool {
        self.is_ranked(Purpose::Daily) && !self.has_try_ended.get_value()
    }

    /// Whether a try at training has yet to be decided.
    pub fn is_in_training_try(self) -> bool {
        let loaded = self.session.loaded.read_untracked();
        loaded.training.as_ref().is_some_and(|tried| tried.won.is_none())
            && !self.has_try_ended.get_value()
    }

    fn cost_in_training(self, title: &'static str, verb: &'static str) -> Option<Warning> {
        let is_rated = self.session.loaded.read_untracked().training.as_ref()?.rating.is_some();
        let cost = if is_rated {
            "That ends your first try as a loss, and lowers your rating. You can still finish the \
             puzzle."
        } else {
            "That ends this try as a miss, so the puzzle will come back another day."
        };
        self.is_in_training_try().then_some(Warning { title, cost, verb })
    }

    pub fn cost_of_undo(self) -> Option<Warning> {
        self.cost_in_training("Undo?", "Undo the move")
    }

    pub fn cost_of_going_back(self) -> Option<Warning> {
        self.cost_in_training("Go back?", "End my first try")
    }

    pub fn cost_of_resigning(self) -> Option<Warning> {
        self.cost_in_training("Resign?", "Resign the puzzle")
    }

    pub fn cost_of_hint(self) -> Option<Warning> {
        let cost = if self.is_ranked_first_try() {
            "A first try that has had a hint stays off the daily's leaderboard."
        } else if self.is_ranked(Purpose::Play) {
            "After a hint, new wins on this level stay off its leaderboard. You still earn stars."
        } else {
            return self.cost_in_training("Take a hint?", "Take the hint");
        };
        Some(Warning { title: "Take a hint?", cost, verb: "Take the hint" })
    }

    pub fn cost_of_restart(self) -> Option<Warning> {
        let in_training = self.cost_in_training("Restart?", "End my first try");
        in_training.or(self.is_ranked_first_try().then_some(Warning {
            title: "Restart?",
            cost: "Restarting ends your first try, the only one that is ranked. Undo keeps it going.",
            verb: "End my first try",
        }))
    }

    /// Only of a game that another person or a clock carries on.
    pub fn cost_of_absence(self) -> Option<Warning> {
        let contest = self.session.contest?.state.get_untracked();
        let goes_on = contest.mode == Mode::Online || contest.turn_seconds.is_some();
        Warning::of_leaving(&contest, self.session.state.get_untracked()).filter(|_| goes_on)
    }

    /// Does `action` at once if there is no warning, and otherwise once the player accepts it.
    pub fn warn(self, warning: Option<Warning>, action: impl Fn() + Send + Sync + 'static) {
        let Some(warning) = warning else { return action() };
        self.question.set(Some((warning, Arc::new(action))));
        self.is_asking.set(true);
    }

    /// Takes back a question that the game has overtaken.
    pub fn stop_asking(self) {
        self.is_asking.set(false);
    }

    pub fn dialog(self) -> AnyView {
        let title = Signal::derive(move || self.question.get().map_or("", |(it, _)| it.title));
        dialog(title, self.is_asking, move || {
            let Some((warning, action)) = self.question.get() else { return ().into_any() };
            let accept = move || {
                self.stop_asking();
                action();
            };
            let choices = vec![
                text_button("primary", warning.verb, accept),
                text_button("", "Keep playing", move || self.stop_asking()),
            ];
            group("stack", vec![paragraph("", warning.cost), group("stack", choices)])
        })
    }
}
