use super::*;

/// Browsers hold backups in these forms, so they must go on being read.
const RELEASED: &str = r#"{"version":1,"text":"c","in_flight":null}"#;
const RELEASED_IN_FLIGHT: &str = r#"{"version":1,"text":"c","in_flight":"b"}"#;

fn server(version: u32, text: &str) -> ServerCopy {
    ServerCopy { version, text: text.to_owned() }
}

fn backup(stored: &str) -> Option<Backup> {
    Some(serde_json::from_str(stored).unwrap())
}

fn edited(text: &str) -> Event {
    Event::Edited(text.to_owned())
}

fn refused(status: u16) -> Event {
    Event::Answered(Err(Failure::with_status(status)))
}

/// A saver of version 1, whose text is "a".
fn saved() -> Saver {
    Saver::resume(server(1, "a"), None).0
}

/// As [`saved`], with "b" sent and not yet answered.
fn sending() -> Saver {
    let mut saver = saved();
    saver.handle(edited("b"));
    saver.handle(Event::TimerFired);
    saver
}

fn in_words(effects: Vec<Effect>) -> String {
    let describe = |effect| match effect {
        Effect::Store(Backup { version, text, in_flight: None }) => {
            format!("store {text} on {version}")
        }
        Effect::Store(Backup { version, text, in_flight: Some(sent) }) => {
            format!("store {text} on {version}, {sent} in flight")
        }
        Effect::ClearStorage => "clear".to_owned(),
        Effect::Send(DraftEdit { version, text }) => format!("send {text} on {version}"),
        Effect::StartTimer { millis } => format!("wait {millis}"),
    };
    Vec::from_iter(effects.into_iter().map(describe)).join("; ")
}

#[track_caller]
fn expect(saver: &mut Saver, event: Event, effects: &str, status: SaveStatus) {
    assert_eq!(in_words(saver.handle(event)), effects);
    assert_eq!(saver.status(), &status);
}

#[test]
fn an_edit_is_backed_up_at_once_and_until_the_server_has_it() {
    let saver = &mut saved();
    expect(saver, edited("b"), "store b on 1; wait 400", SaveStatus::Saving);
    expect(saver, Event::TimerFired, "store b on 1, b in flight; send b on 1", SaveStatus::Saving);
    expect(saver, Event::Answered(Ok(2)), "clear", SaveStatus::Saved);
    assert_eq!(saver.version(), 2);
}

#[test]
fn an_unchanged_text_is_not_sent() {
    expect(&mut saved(), edited("a"), "clear", SaveStatus::Saved);
}

#[test]
fn edits_within_one_pause_are_sent_as_one() {
    let saver = &mut saved();
    saver.handle(edited("b"));
    expect(saver, edited("c"), "store c on 1", SaveStatus::Saving);
    expect(saver, Event::TimerFired, "store c on 1, c in flight; send c on 1", SaveStatus::Saving);
}

#[test]
fn an_edit_made_during_a_request_follows_it() {
    let saver = &mut sending();
    expect(saver, edited("c"), "store c on 1, b in flight", SaveStatus::Saving);
    expect(saver, Event::Answered(Ok(2)), "store c on 2; wait 400", SaveStatus::Saving);
    expect(saver, Event::TimerFired, "store c on 2, c in flight; send c on 2", SaveStatus::Saving);
}

#[test]
fn undoing_an_edit_that_is_in_flight_is_saved_too() {
    let saver = &mut sending();
    expect(saver, edited("a"), "store a on 1, b in flight", SaveStatus::Saving);
    expect(saver, Event::Answered(Ok(2)), "store a on 2; wait 400", SaveStatus::Saving);
}

#[test]
fn an_unanswered_edit_is_repeated_unchanged() {
    let saver = &mut sending();
    expect(saver, Event::Answered(Err(Failure::Unreachable)), "wait 1500", SaveStatus::Offline);
    expect(saver, edited("c"), "store c on 1, b in flight", SaveStatus::Offline);
    expect(saver, Event::TimerFired, "send b on 1", SaveStatus::Offline);
    expect(saver, Event::Answered(Ok(2)), "store c on 2; wait 400", SaveStatus::Saving);
}

#[test]
fn a_refused_draft_is_tried_again_at_the_next_edit() {
    let saver = &mut sending();
    expect(saver, refused(413), "", SaveStatus::Refused("No.".to_owned()));
    expect(saver, edited("c"), "store c on 1; wait 400", SaveStatus::Saving);
}

#[test]
fn a_refused_draft_is_tried_again_on_request() {
    let saver = &mut sending();
    saver.handle(refused(401));
    expect(saver, Event::Retried, "store b on 1; wait 400", SaveStatus::Saving);
}

#[test]
fn edits_to_a_deleted_draft_are_backed_up_but_not_sent() {
    for news in [refused(404), Event::FoundDeleted] {
        let saver = &mut sending();
        expect(saver, news, "", SaveStatus::Deleted);
        expect(saver, edited("c"), "store c on 1", SaveStatus::Deleted);
        expect(saver, Event::TimerFired, "", SaveStatus::Deleted);
    }
}

#[test]
fn during_a_conflict_edits_are_backed_up_but_not_sent() {
    let saver = &mut sending();
    expect(saver, refused(409), "", SaveStatus::Conflict);
    expect(saver, edited("c"), "store c on 1", SaveStatus::Conflict);
}

#[test]
fn a_conflict_ends_with_either_text_kept() {
    for (kept, effects, status) in
        [("b", "store b on 5; wait 400", SaveStatus::Saving), ("z", "clear", SaveStatus::Saved)]
    {
        let saver = &mut sending();
        saver.handle(refused(409));
        let choice = Event::Rebased { theirs: server(5, "z"), text: kept.to_owned() };
        expect(saver, choice, effects, status);
        assert_eq!(saver.text(), kept);
    }
}

#[test]
fn a_backup_is_taken_up_and_sent() {
    let (saver, effects) = Saver::resume(server(1, "a"), backup(RELEASED));
    assert_eq!(saver.text(), "c");
    assert_eq!(in_words(effects), "store c on 1; wait 400");
}

#[test]
fn a_backup_that_the_server_has_is_cleared() {
    let (saver, effects) = Saver::resume(server(2, "c"), backup(RELEASED));
    assert_eq!(saver.version(), 2);
    assert_eq!(in_words(effects), "clear");
}

#[test]
fn a_lost_answer_is_no_conflict() {
    let (_, effects) = Saver::resume(server(2, "b"), backup(RELEASED_IN_FLIGHT));
    assert_eq!(in_words(effects), "store c on 2; wait 400");
}

#[test]
fn a_backup_never_overwrites_what_was_saved_elsewhere() {
    let (mut saver, _) = Saver::resume(server(2, "z"), backup(RELEASED_IN_FLIGHT));
    // It goes with its own version, which the server will refuse.
    let effects = in_words(saver.handle(Event::TimerFired));
    assert_eq!(effects, "store c on 1, c in flight; send c on 1");
}

#[test]
fn only_unsaved_work_without_a_backup_is_at_risk() {
    let mut saver = saved();
    assert!(!saver.is_at_risk(None));
    saver.handle(edited("c"));
    assert!(saver.is_at_risk(None));
    assert!(!saver.is_at_risk(backup(RELEASED).as_ref()));
    saver.handle(edited("d"));
    assert!(saver.is_at_risk(backup(RELEASED).as_ref()));
}

#[test]
fn released_backups_are_read_and_written_alike() {
    assert_eq!(key_prefix(&"a1".into()), "draft:a1:");
    for stored in [RELEASED, RELEASED_IN_FLIGHT] {
        assert_eq!(serde_json::to_string(&backup(stored)).unwrap(), stored);
    }
}
