//! A device and its stand-in together, as the client joins them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use serde_json::{Value, json};
use turnstone_shared::api::{ActionRequest, OfflineGame, Recorded, SessionId};

use super::device::MOST_COPIES;
use super::{Call, Device, Fate, Host, StandIn};
use crate::failure::Failure;

/// Two moves to the east win, which is par.
const HALL: &str = r#"{"game": "grid", "name": "Hall",
    "nodes": [{"id": "a", "x": 0, "y": 0, "type": "start"}, {"id": "b", "x": 1, "y": 0},
              {"id": "c", "x": 2, "y": 0, "type": "goal"}],
    "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}]}"#;

#[derive(Default)]
struct Browser {
    storage: RefCell<BTreeMap<String, String>>,
    is_full: Cell<bool>,
    ticks: Cell<i64>,
}

impl Host for Browser {
    fn read(&self, key: &str) -> Option<String> {
        self.storage.borrow().get(key).cloned()
    }

    fn write(&self, key: &str, text: &str) -> bool {
        if !self.is_full.get() {
            self.storage.borrow_mut().insert(key.to_owned(), text.to_owned());
        }
        !self.is_full.get()
    }

    fn remove(&self, key: &str) {
        self.storage.borrow_mut().remove(key);
    }

    fn keys_under(&self, prefix: &str) -> Vec<String> {
        self.storage.borrow().keys().filter(|key| key.starts_with(prefix)).cloned().collect()
    }

    fn now(&self) -> i64 {
        self.ticks.update(|ticks| ticks + 1);
        self.ticks.get()
    }

    fn new_id(&self) -> SessionId {
        format!("id{}", self.now()).into()
    }
}

impl Browser {
    fn device(&self) -> Device<'_> {
        Device(self)
    }

    /// Each time from a new stand-in, as after a reload.
    fn ask(&self, call: Call) -> Option<Result<Value, Failure>> {
        self.ask_of(&mut stand_in(), call)
    }

    fn ask_of(&self, stand_in: &mut StandIn, call: Call) -> Option<Result<Value, Failure>> {
        let reply = self.device().accept(stand_in.answer(self.device().question(call))?)?;
        Some(reply.map(|text| serde_json::from_str(&text).unwrap()))
    }

    fn get(&self, call: Call) -> Value {
        self.ask(call).unwrap().unwrap()
    }

    fn open(&self) -> SessionId {
        self.get(Call::Open("grid-hall".into()))["id"].as_str().unwrap().into()
    }

    /// Goes on from the session's `seq`, and returns the session after.
    fn play(&self, id: &SessionId, actions: &[&str]) -> Value {
        let seq = self.get(Call::Session(id.clone()))["seq"].as_u64().unwrap() as u32;
        for (seq, action) in (seq..).zip(actions) {
            self.get(act(id, seq, action));
        }
        self.get(Call::Session(id.clone()))
    }

    fn sign_in(&self, id: Option<&str>, registered: bool) {
        let visitor = json!({
            "player": id.map(|id| json!({"id": id, "name": id})), "joinCodeNeeded": false,
            "standing": {"role": "player", "registered": registered, "suspended": false},
        });
        self.device().observe(&Call::Visitor, &visitor.to_string());
    }

    /// Loads from the server a session in which these actions have been played.
    fn load_online(&self, id: &str, actions: &[&str]) -> SessionId {
        let server = Self::default();
        let mut session = server.play(&server.open(), actions);
        session["id"] = json!(id);
        self.device().observe(&Call::Session(id.into()), &session.to_string());
        id.into()
    }

    fn only_unsent(&self) -> OfflineGame {
        let [game] = self.device().unsent().try_into().unwrap();
        game.log
    }
}

fn stand_in() -> StandIn {
    let levels = json!({
        "games": [{"id": "grid", "name": "Grid", "kind": "puzzle", "rulesVersion": 1,
                   "levels": ["grid-hall"], "extras": [], "training": true}],
        "levels": [{
            "file": serde_json::from_str::<Value>(HALL).unwrap(),
            "summary": {"id": "grid-hall", "game": "grid", "name": "Hall", "revision": 3, "par": 2,
                        "teaches": [], "picture": {"board": {}, "view": {}}, "secret": false},
        }],
    });
    StandIn::new(serde_json::from_str(&levels.to_string()).unwrap())
}

/// A letter is a move, and a word is one of the shell's actions.
fn act(id: &SessionId, seq: u32, action: &str) -> Call {
    let is_move = action.len() == 1;
    let action = if is_move {
        json!({"type": "move", "direction": action})
    } else {
        json!({"type": action})
    };
    Call::Act(id.clone(), ActionRequest { seq, action })
}

fn recorded_in(session: &SessionId) -> Result<Recorded, Failure> {
    Ok(Recorded { session: session.clone() })
}

#[test]
fn a_visitor_opens_plays_undoes_and_earns_stars() {
    let browser = Browser::default();
    assert!(browser.get(Call::HasPlayer)["player"].is_null());
    let id = browser.open();
    assert!(browser.get(Call::HasPlayer)["player"].is_object());
    browser.play(&id, &["E"]);
    assert_eq!(browser.get(Call::Progress)["items"][0]["underWay"], true);

    assert_eq!(browser.play(&id, &["W", "E", "E"])["status"], "won");
    assert_eq!(browser.get(Call::Progress)["items"][0]["stars"], 1);
    let session = browser.play(&id, &["restart", "E", "E", "undo"]);
    assert_eq!((&session["status"], &session["turns"]), (&json!("playing"), &json!(1)));
    let record = &browser.get(Call::Progress)["items"][0];
    assert_eq!((&record["best"], &record["stars"]), (&json!(2), &json!(3)));
    assert_eq!(browser.get(Call::Sessions(Some("grid-hall".into())))["items"][0]["seq"], 8);
    assert_eq!(browser.only_unsent().actions.len(), 8);
}

#[test]
fn what_is_not_kept_is_left_to_the_server() {
    let browser = Browser::default();
    for call in [
        Call::Visitor,
        Call::Campaign("mines".into()),
        Call::Level("daily-grid-2026-01-31".into()),
        Call::Open("grid-hall@draft".into()),
        Call::Sessions(Some("k3".into())),
        Call::Session("another".into()),
    ] {
        assert!(browser.ask(call.clone()).is_none(), "{call:?}");
    }
}

#[test]
fn a_move_is_played_once_and_a_tab_that_is_behind_is_told() {
    let browser = Browser::default();
    let id = browser.open();
    let stand_in = &mut stand_in();
    let mut ask = |seq, action| browser.ask_of(stand_in, act(&id, seq, action));
    let first = ask(0, "E").unwrap().unwrap();
    assert_eq!(ask(1, "N").unwrap().unwrap_err().status(), Some(422));
    ask(1, "W").unwrap().unwrap();
    assert_eq!(ask(0, "E").unwrap().unwrap(), first);
    assert!(ask(1, "E").unwrap().unwrap_err().is_overtaken());
    assert!(ask(5, "E").is_none());
    assert_eq!(ask(2, "E").unwrap().unwrap()["turns"], 3);
    assert_eq!(browser.only_unsent().actions.len(), 3);
}

#[test]
fn a_game_begun_online_goes_on_with_its_undo_history() {
    let browser = Browser::default();
    let id = browser.load_online("s", &["E", "undo", "E", "W", "undo"]);
    let reply = json!({"seq": 6, "status": "playing", "turns": 0, "view": {}, "events": []});
    browser.device().observe(&act(&id, 5, "undo"), &reply.to_string());
    assert!(browser.device().unsent().is_empty());

    assert_eq!(browser.play(&id, &["redo", "redo"])["turns"], 2);
    let log = browser.only_unsent();
    assert_eq!((log.seq, log.opening.len(), log.actions.len()), (5, 3, 3));
    browser.load_online("s", &["E", "W"].repeat(9));
    assert_eq!(browser.only_unsent().actions.len(), 3);
}

#[test]
fn a_copy_that_has_missed_a_move_is_dropped() {
    let browser = Browser::default();
    let id = browser.load_online("s", &["E"]);
    let reply = json!({"seq": 3, "status": "playing", "turns": 3, "view": {}, "events": []});
    browser.device().observe(&act(&id, 2, "E"), &reply.to_string());
    assert!(!browser.device().may_answer(&Call::Session(id)));
}

#[test]
fn a_move_that_cannot_be_stored_is_not_accepted() {
    let browser = Browser::default();
    let id = browser.open();
    browser.is_full.set(true);
    assert!(browser.ask(act(&id, 0, "E")).is_none());
    assert_eq!(browser.get(Call::Session(id))["seq"], 0);
}

#[test]
fn moves_made_while_a_game_is_being_sent_are_sent_next() {
    for is_overtaken in [false, true] {
        let browser = Browser::default();
        let id = browser.open();
        let sent = browser.only_unsent();
        let home = if is_overtaken { &sent.spare } else { &id };
        browser.play(&id, &["E"]);
        assert_eq!(browser.device().settle(&sent, recorded_in(home)), Fate::Settled);

        let fate = browser.device().settle(&browser.only_unsent(), recorded_in(home));
        assert_eq!(fate, if is_overtaken { Fate::SecondGame(home.clone()) } else { Fate::Settled });
        assert!(browser.device().unsent().is_empty());
    }
}

#[test]
fn no_failure_loses_a_game() {
    let browser = Browser::default();
    let device = browser.device();
    browser.play(&browser.open(), &["E", "E"]);
    let sent = browser.only_unsent();
    for failure in [401, 429, 500].map(Failure::with_status) {
        assert_eq!(device.settle(&sent, Err(failure)), Fate::Delayed);
    }
    let taken = Failure::with_problem(409, "spare_taken", "Taken.");
    assert_eq!(device.settle(&sent, Err(taken)), Fate::Settled);
    assert_ne!(browser.only_unsent().spare, sent.spare);

    let refusal = || Err(Failure::with_problem(403, "suspended", "Suspended."));
    assert_eq!(device.settle(&browser.only_unsent(), refusal()), Fate::SetAside);
    assert!(device.unsent().is_empty());
    assert_eq!(browser.get(Call::Progress)["items"], json!([]));
    assert_eq!(device.refused()[0].refusal.as_deref(), Some("Suspended."));
    device.send_again(&device.refused()[0]);
    assert_eq!((browser.only_unsent().actions.len(), device.refused().len()), (2, 0));

    device.settle(&browser.only_unsent(), refusal());
    device.discard(&device.refused()[0]);
    assert!(browser.storage.borrow().is_empty());
}

#[test]
fn an_accounts_games_wait_for_it_and_nobody_else_sees_anything_of_them() {
    let browser = Browser::default();
    browser.sign_in(Some("ada"), true);
    browser.load_online("won", &["E", "E"]);
    let id = browser.open();
    browser.play(&id, &["E"]);

    for other in [None, Some("bob")] {
        browser.sign_in(other, true);
        assert_eq!(browser.get(Call::Progress)["items"], json!([]));
        assert!(browser.ask(Call::Session(id.clone())).is_none());
        assert_eq!((browser.device().unsent().len(), browser.device().held_for_others()), (0, 1));
    }
    browser.sign_in(Some("ada"), true);
    assert_eq!(browser.only_unsent().session, id);
}

#[test]
fn a_guests_games_outlast_its_cookie() {
    let browser = Browser::default();
    browser.sign_in(Some("guest"), false);
    let id = browser.open();
    browser.sign_in(None, false);
    assert_eq!(browser.only_unsent().session, id);
}

#[test]
fn only_copies_are_thrown_away_and_the_oldest_first() {
    let browser = Browser::default();
    let unsent = browser.open();
    for number in 0..=MOST_COPIES {
        browser.load_online(&number.to_string(), &[]);
    }
    browser.device().observe(&Call::Progress, r#"{"items": []}"#);
    let is_kept = |id: &str| browser.device().may_answer(&Call::Session(id.into()));
    assert_eq!([unsent.as_str(), "0", "1"].map(is_kept), [true, false, true]);
}

#[test]
fn a_stored_game_of_this_release_still_opens_and_one_of_a_later_release_is_left_alone() {
    let browser = Browser::default();
    let stored = r#"{"log": {"session": "s", "spare": "t", "level": "grid-hall", "revision": 3,
        "seq": 1, "opening": [{"direction":"E","type":"move"}], "actions": [{"type":"undo"}]},
        "levelName": "Hall", "recorded": 0, "owner": null, "status": "playing", "best": null,
        "playedAt": 7, "refusal": null}"#;
    browser.write("turnstone.offline.game.s", stored);
    assert_eq!(browser.play(&"s".into(), &["redo", "E"])["status"], "won");

    browser.write("turnstone.offline.game.later", "[2]");
    browser.load_online("later", &["E"]);
    browser.device().forget_player();
    assert_eq!(browser.read("turnstone.offline.game.later").unwrap(), "[2]");
}
