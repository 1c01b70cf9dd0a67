//! Requests that replace one another, such as the choices of a filter or the flips of a switch.
//!
//! One is under way at a time, so the server gets them in order. Only the latest is waited for,
//! and it is sent again until it gets through.

use crate::backoff::Backoff;
use crate::failure::Failure;

/// A server that answers with a fault of its own is asked only so often.
const MOST_FAULTS: u32 = 3;

#[derive(Debug)]
pub enum Event {
    Wished,
    /// What came of the latest [`Effect::Send`].
    Answered(Result<(), Failure>),
    TimerFired,
}

#[derive(Debug)]
pub enum Effect {
    /// Sends the latest wish.
    Send,
    /// Hands on the answer that has just come.
    Deliver,
    /// Tells of the failure, and starts a timer.
    Retry {
        failure: Failure,
        millis: u32,
    },
    GiveUp(Failure),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Idle,
    Sending,
    /// Sending a wish that another has since replaced.
    Superseded,
    Pausing,
}

#[derive(Debug, Default)]
pub struct Wishes {
    phase: Phase,
    backoff: Backoff,
    faults: u32,
}

impl Wishes {
    pub fn handle(&mut self, event: Event) -> Option<Effect> {
        let (phase, effect) = match (event, self.phase) {
            (Event::Wished, Phase::Sending | Phase::Superseded) => (Phase::Superseded, None),
            (Event::Wished, _) | (Event::Answered(_), Phase::Superseded) => {
                *self = Self::default();
                (Phase::Sending, Some(Effect::Send))
            }
            (Event::Answered(Ok(())), _) => (Phase::Idle, Some(Effect::Deliver)),
            (Event::Answered(Err(failure)), _) => self.fail(failure),
            (Event::TimerFired, Phase::Pausing) => (Phase::Sending, Some(Effect::Send)),
            (Event::TimerFired, phase) => (phase, None),
        };
        self.phase = phase;
        effect
    }

    fn fail(&mut self, failure: Failure) -> (Phase, Option<Effect>) {
        self.faults += u32::from(!matches!(failure, Failure::Unreachable));
        if failure.is_retryable() && self.faults < MOST_FAULTS {
            (Phase::Pausing, Some(Effect::Retry { failure, millis: self.backoff.next_millis() }))
        } else {
            (Phase::Idle, Some(Effect::GiveUp(failure)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Event::{TimerFired, Wished};
    use super::*;

    const ANSWERED: Event = Event::Answered(Ok(()));
    const UNREACHABLE: Event = Event::Answered(Err(Failure::Unreachable));

    fn refused(status: u16) -> Event {
        Event::Answered(Err(Failure::with_status(status)))
    }

    /// The effect of each event in a word, or a dash for none.
    fn effects(events: impl IntoIterator<Item = Event>) -> String {
        let mut wishes = Wishes::default();
        let words = events.into_iter().map(|event| match wishes.handle(event) {
            None => "-".to_owned(),
            Some(Effect::Send) => "send".to_owned(),
            Some(Effect::Deliver) => "deliver".to_owned(),
            Some(Effect::Retry { millis, .. }) => millis.to_string(),
            Some(Effect::GiveUp(_)) => "fail".to_owned(),
        });
        Vec::from_iter(words).join(" ")
    }

    #[test]
    fn wishes_made_meanwhile_become_one_request_and_only_its_answer_shows() {
        assert_eq!(effects([Wished, Wished, Wished, ANSWERED, ANSWERED]), "send - - send deliver");
    }

    #[test]
    fn the_failure_of_a_replaced_wish_is_not_told() {
        assert_eq!(effects([Wished, Wished, refused(422), ANSWERED]), "send - send deliver");
    }

    #[test]
    fn an_unreachable_server_is_tried_until_it_answers() {
        let tries = (0..5).flat_map(|_| [UNREACHABLE, TimerFired]);
        assert_eq!(
            effects([Wished].into_iter().chain(tries).chain([ANSWERED])),
            "send 250 send 500 send 1000 send 2000 send 3000 send deliver"
        );
    }

    #[test]
    fn a_wish_during_a_pause_goes_at_once_and_the_timer_sends_nothing_more() {
        let events = [Wished, UNREACHABLE, Wished, TimerFired, ANSWERED];
        assert_eq!(effects(events), "send 250 send - deliver");
    }

    #[test]
    fn a_refusal_is_final_at_once_and_a_fault_after_three_tries() {
        assert_eq!(effects([Wished, refused(403)]), "send fail");
        let events = [Wished, refused(500), TimerFired, refused(500), TimerFired, refused(500)];
        assert_eq!(effects(events), "send 250 send 500 send fail");
    }
}
