//! The rules alone, on facts that take much staging through the API. `tests/api/permissions.txt`
//! tries every route.

use turnstone_shared::api::{Purpose, Role};
use turnstone_shared::core::game::Seat;
use turnstone_shared::engine::contest::Mode;

use super::*;
use crate::platform::day::Day;
use crate::platform::token_hash::TokenHash;
use crate::store::{
    Authorship, DailyRecord, Occupant, PlayerRecord, Privileges, RevisionKey, SeatRecord,
    SessionKey, SessionRecord, SessionSetup,
};

const NOW: i64 = 1_800_000_000_000;
const AUTHOR: PlayerKey = PlayerKey(1);
const PLAYER: PlayerKey = PlayerKey(2);
const OTHER: PlayerKey = PlayerKey(3);
const REVISION: RevisionKey = RevisionKey(1);
const PUBLISHED: Authorship = Authorship {
    author: Some(AUTHOR),
    published: Some(REVISION),
    last_published: Some(REVISION),
    is_hidden: false,
    is_withheld: false,
};
const WITHHELD: Authorship = Authorship { is_withheld: true, ..PUBLISHED };

fn level(origin: Origin) -> LevelFacts {
    LevelFacts { id: "level".into(), origin, now: NOW }
}

fn daily(day: Day) -> LevelFacts {
    level(Origin::Daily(DailyRecord { day, revision: REVISION, seed: String::new(), bot: None }))
}

fn identity(key: PlayerKey, role: Role, is_suspended: bool) -> Identity {
    Identity {
        player: PlayerRecord { key, id: "id".into(), name: String::new() }.into(),
        privileges: Privileges { role, is_registered: false, is_suspended },
        token: TokenHash::of(""),
    }
}

/// A shared puzzle of `PLAYER` on a level of `AUTHOR`.
fn replay() -> ReplayFacts {
    let setup = SessionSetup {
        id: "session".into(),
        revision: REVISION,
        rules_version: 1,
        purpose: Purpose::Play,
        seed: String::new(),
        seed_chosen: false,
        mode: None,
        turn_seconds: None,
        pace: None,
        invitation: None,
        listed_until: None,
        rematch_of: None,
        created_at: NOW,
        day_ends_at: None,
    };
    let player = PlayerRecord::clone(&identity(PLAYER, Role::Player, false).player);
    let seats =
        vec![SeatRecord { seat: Seat::FIRST, occupant: Occupant::Player(player), taken_at: NOW }];
    let session = SessionRecord {
        key: SessionKey::default(),
        setup,
        seats,
        terms: Default::default(),
        rematch: None,
    };
    ReplayFacts {
        session,
        is_at_stake: false,
        level: level(Origin::Authored(PUBLISHED)),
        is_shared: true,
        is_in_group: false,
        is_alias: false,
    }
}

/// Whether its player, the author, another player, an analyst and a suspended analyst may watch.
fn watchers(facts: impl Fn() -> ReplayFacts) -> [bool; 5] {
    let viewers = [
        identity(PLAYER, Role::Player, false),
        identity(AUTHOR, Role::Player, false),
        identity(OTHER, Role::Player, false),
        identity(OTHER, Role::Analyst, false),
        identity(OTHER, Role::Analyst, true),
    ];
    viewers.map(|viewer| facts().view(&viewer, ReplayUse::Watch).is_ok())
}

#[test]
fn a_withheld_level_is_a_draft_to_its_author_and_nothing_to_others() {
    let facts = level(Origin::Authored(WITHHELD));
    assert!(matches!(facts.view(Some(AUTHOR)).unwrap().version(), Version::Draft));
    assert!(matches!(facts.view(Some(OTHER)), Err(Error::NotFound("level"))));
    assert!(matches!(facts.own(OTHER), Err(Error::NotFound("level"))));
    assert!(facts.view_playtest(&"code".into(), REVISION, Some(AUTHOR)).is_err());
    assert!(facts.in_community().is_err());
    assert!(facts.require_collectable(OTHER).is_err());
}

#[test]
fn a_visitor_is_not_the_author_of_a_level_that_has_none() {
    let deleted =
        level(Origin::Authored(Authorship { author: None, published: None, ..PUBLISHED }));
    assert!(deleted.view(None).is_err());
    assert!(deleted.view_draft(None).is_err());
}

#[test]
fn a_daily_appears_on_its_day_and_gives_its_file_after_it() {
    let today = Day::at(NOW);
    assert!(daily(today.next()).view(None).is_err());
    let running = daily(today).view(None).unwrap();
    assert!(matches!(running.require_file(false), Err(Error::DailyRunning)));
    let over = LevelFacts { now: today.end(), ..daily(today) };
    assert!(over.view(None).unwrap().require_file(false).is_ok());
    assert!(over.is_public() && !over.is_listed());
}

#[test]
fn a_secret_file_is_for_its_author() {
    let facts = level(Origin::Authored(PUBLISHED));
    assert!(facts.view(Some(AUTHOR)).unwrap().require_file(true).is_ok());
    assert!(matches!(facts.view(Some(OTHER)).unwrap().require_file(true), Err(Error::SecretLevel)));
}

#[test]
fn sharing_opens_a_replay_only_by_its_id_and_while_its_level_is_in_sight() {
    let unshared = [true, true, false, true, false];
    assert_eq!(watchers(replay), [true; 5]);
    assert_eq!(watchers(|| ReplayFacts { is_shared: false, ..replay() }), unshared);
    assert_eq!(watchers(|| ReplayFacts { is_alias: true, ..replay() }), unshared);
    let withheld = || ReplayFacts { level: level(Origin::Authored(WITHHELD)), ..replay() };
    assert_eq!(watchers(withheld), unshared);
}

#[test]
fn nobody_studies_the_test_of_a_draft() {
    let test = || {
        let mut facts = ReplayFacts { is_shared: false, ..replay() };
        facts.session.setup.purpose = Purpose::Test;
        facts
    };
    assert_eq!(watchers(test), [true, false, false, false, false]);
}

#[test]
fn a_running_daily_can_be_watched_only_if_it_is_a_puzzle_and_never_copied() {
    let allows = |mode, purpose| {
        let mut facts = replay();
        facts.session.setup.mode = mode;
        facts.session.setup.day_ends_at = Some(NOW + 1);
        facts.view(&identity(PLAYER, Role::Admin, false), purpose).is_ok()
    };
    assert!(allows(None, ReplayUse::Watch));
    assert!(!allows(None, ReplayUse::Copy));
    assert!(!allows(Some(Mode::Bot), ReplayUse::Watch));
}
