use serde_json::json;

use super::*;

/// Browsers hold unsent moves in this form, so it must go on being read.
const RELEASED: &str = r#"{"session":"s1","requests":[{"seq":3,"action":{"type":"undo"}},{"seq":4,"action":{"type":"redo"}}]}"#;

fn outbox() -> Outbox {
    Outbox::new("s1".into())
}

fn queued(seq: u32) -> Event {
    Event::Queued(ActionRequest { seq, action: json!({"type": "undo"}) })
}

fn accepted() -> Event {
    let reply = r#"{"seq":1,"status":"playing","turns":1,"view":{},"events":[]}"#;
    Event::Answered(Ok(serde_json::from_str(reply).unwrap()))
}

fn unreachable() -> Event {
    Event::Answered(Err(Failure::Unreachable))
}

fn refused(status: u16) -> Event {
    Event::Answered(Err(Failure::with_status(status)))
}

/// The effects of an event in words, with each move named by its `seq`.
fn effects(outbox: &mut Outbox, event: Event) -> String {
    let describe = |effect| match effect {
        Effect::Store(unsent) => {
            format!("store {:?}", Vec::from_iter(unsent.requests.iter().map(|it| it.seq)))
        }
        Effect::Overtaken(unsent) => {
            let again = unsent.win_in("s2".into());
            format!("overtaken {}", serde_json::to_string(&again.requests).unwrap())
        }
        Effect::ClearStorage => "clear".to_owned(),
        Effect::Send(request) => format!("send {}", request.seq),
        Effect::StartTimer { millis } => format!("wait {millis}"),
        Effect::Report(Delivery::Accepted(_)) => "accepted".to_owned(),
        Effect::Report(Delivery::Rejected(_)) => "rejected".to_owned(),
        Effect::Report(Delivery::Delayed) => "delayed".to_owned(),
    };
    Vec::from_iter(outbox.handle(event).into_iter().map(describe)).join("; ")
}

#[test]
fn a_move_is_stored_before_it_is_sent_and_until_it_is_answered() {
    let outbox = &mut outbox();
    assert_eq!(effects(outbox, queued(0)), "store [0]; send 0");
    assert_eq!(effects(outbox, accepted()), "clear; accepted");
    assert_eq!(effects(outbox, queued(1)), "store [1]; send 1");
}

#[test]
fn moves_go_one_at_a_time_and_in_order() {
    let outbox = &mut outbox();
    outbox.handle(queued(0));
    assert_eq!(effects(outbox, queued(1)), "store [0, 1]");
    assert_eq!(effects(outbox, queued(2)), "store [0, 1, 2]");
    assert_eq!(effects(outbox, accepted()), "store [1, 2]; accepted; send 1");
    assert_eq!(effects(outbox, accepted()), "store [2]; accepted; send 2");
    assert_eq!(effects(outbox, accepted()), "clear; accepted");
}

#[test]
fn an_unanswered_move_is_sent_again_after_pauses_that_grow_to_a_limit() {
    let outbox = &mut outbox();
    outbox.handle(queued(0));
    for millis in [250, 500, 1000, 2000, 3000, 3000] {
        assert_eq!(effects(outbox, unreachable()), format!("delayed; wait {millis}"));
        assert_eq!(effects(outbox, Event::TimerFired), "send 0");
    }
}

#[test]
fn the_pause_starts_short_again_once_the_outbox_has_emptied() {
    let outbox = &mut outbox();
    for event in [queued(0), unreachable(), Event::TimerFired, accepted(), queued(1)] {
        outbox.handle(event);
    }
    assert_eq!(effects(outbox, unreachable()), "delayed; wait 250");
}

#[test]
fn a_move_made_during_a_pause_waits_its_turn() {
    let outbox = &mut outbox();
    outbox.handle(queued(0));
    outbox.handle(refused(503));
    assert_eq!(effects(outbox, queued(1)), "store [0, 1]");
    assert_eq!(effects(outbox, Event::TimerFired), "send 0");
}

#[test]
fn a_rejection_drops_the_moves_that_built_on_it() {
    let outbox = &mut outbox();
    outbox.handle(queued(0));
    outbox.handle(queued(1));
    assert_eq!(effects(outbox, refused(409)), "clear; rejected");
    assert_eq!(effects(outbox, queued(5)), "store [5]; send 5");
}

fn overtaken() -> Event {
    Event::Answered(Err(Failure::with_problem(409, "stale_seq", "")))
}

#[test]
fn a_win_that_is_overtaken_is_handed_on_as_a_line_from_the_start() {
    let outbox = &mut outbox();
    outbox.handle(queued(7));
    assert_eq!(effects(outbox, Event::Won(vec![json!("a"), json!("b")])), "store [7]");
    outbox.handle(queued(8));
    assert_eq!(
        effects(outbox, overtaken()),
        r#"overtaken [{"seq":0,"action":"a"},{"seq":1,"action":"b"}]; clear; rejected"#
    );
}

#[test]
fn a_win_that_the_server_has_is_not_played_again() {
    let outbox = &mut outbox();
    for event in [queued(7), Event::Won(vec![json!("a")]), queued(8), accepted()] {
        outbox.handle(event);
    }
    assert_eq!(effects(outbox, overtaken()), "overtaken []; clear; rejected");
}

#[test]
fn moves_outlast_a_sign_out_elsewhere() {
    let outbox = &mut outbox();
    outbox.handle(queued(0));
    assert_eq!(effects(outbox, refused(401)), "rejected");
    assert!(matches!(Leftovers::after(Err(Failure::with_status(401))), Leftovers::KeepAndGoOn));
}

#[test]
fn leftovers_are_kept_only_while_the_server_may_yet_take_them() {
    assert!(matches!(Leftovers::after(Err(Failure::Offline)), Leftovers::KeepAndGoOn));
    let after = |status| Leftovers::after(Err(Failure::with_status(status)));
    assert!(matches!(Leftovers::after(Ok(())), Leftovers::Discard));
    assert!(matches!(after(404), Leftovers::Discard));
    assert!(matches!(after(409), Leftovers::Discard));
    assert!(matches!(after(500), Leftovers::KeepAndGoOn));
    assert!(matches!(after(503), Leftovers::KeepAndFail(_)));
    assert!(matches!(Leftovers::after(Err(Failure::Unreachable)), Leftovers::KeepAndFail(_)));
}

#[test]
fn released_unsent_moves_are_read_and_written_alike() {
    let unsent: Unsent = serde_json::from_str(RELEASED).unwrap();
    assert_eq!(KEY_PREFIX, "turnstone.outbox.");
    assert_eq!(unsent.session.as_str(), "s1");
    assert_eq!(unsent.requests[1].seq, 4);
    assert_eq!(unsent.requests[1].action, json!({"type": "redo"}));
    assert_eq!(serde_json::to_string(&unsent).unwrap(), RELEASED);
}
