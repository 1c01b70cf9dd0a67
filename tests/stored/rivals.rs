//! Four days on a site where many players win, lose, take help, merge and are suspended.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use turnstone_shared::engine::contest::BotSkill;

use crate::support::people::{PASSWORD, short_hall, text};
use crate::support::{Client, Server, Table, go, shell};

/// Noon on 6 March 2028.
const FIRST_NOON: i64 = 1_835_956_800_000;
const DAYS: [&str; 4] = ["2028-03-06", "2028-03-07", "2028-03-08", "2028-03-09"];
const NAMES: [&str; 12] = [
    "Admin", "Author", "Banned", "Fair", "Forker", "Hinted", "Leaver", "Merged", "Prober",
    "Retrier", "Slow", "Spoilt",
];

pub struct Rivals {
    pub tokens: BTreeMap<&'static str, String>,
    /// Each says something of stars, ranks or streaks.
    pub paths: Vec<String>,
}

struct Site<'a> {
    server: &'a Server,
    rivals: Rivals,
}

impl Rivals {
    /// The server must have the test levels.
    pub async fn stage(server: &Server) -> Self {
        server.config.clock.set(FIRST_NOON);
        let paths = ["/me/progress", "/me/sessions"].map(str::to_owned).into();
        let mut site = Site { server, rivals: Self { tokens: BTreeMap::new(), paths } };
        site.add_players().await;
        site.compete_on("grid-hall").await;
        site.revise_a_level().await;
        site.play_contests().await;
        site.play_dailies().await;
        site.moderate().await;
        site.rivals
    }
}

impl Site<'_> {
    fn player(&self, name: &str) -> Client {
        self.server.visitor().with_token(&self.rivals.tokens[name])
    }

    /// A second later than what went before, so that times and the log agree on the order.
    async fn open(&self, name: &str, level: &str) -> Table {
        self.server.pass_seconds(1);
        self.player(name).open(level).await
    }

    async fn merge(&self, guest: &Client) {
        let request = json!({"name": "Merged", "password": PASSWORD, "merge": true});
        guest.post("/sign-in", request).await.ok();
    }

    async fn add_players(&mut self) {
        for name in NAMES {
            let guest = self.server.visitor().post("/guests", json!({})).await.created();
            self.rivals.tokens.insert(name, text(&guest["token"]));
            self.player(name).register(name).await.created();
        }
        let link = self.server.app.first_admin_link("").await.unwrap().unwrap();
        let code = json!({"code": link.rsplit('/').next()});
        self.player("Admin").post("/account/admin", code).await.done();
    }

    /// Every way to win a hall, or to lose one's place on it.
    async fn compete_on(&mut self, level: &str) {
        self.rivals.paths.push(format!("/levels/{level}/leaderboard"));
        let mut slow = self.open("Slow", level).await;
        slow.play_all(detour().into_iter().chain([shell("restart")])).await;
        self.server.pass_seconds(1);
        slow.hint("move").await.ok();
        self.server.pass_seconds(1);
        slow.play_all(direct()).await;

        let mut fair = self.open("Fair", level).await;
        fair.play_all(direct()).await;
        let replay = format!("/replays/{}", fair.id);
        self.player("Fair").post(&format!("{replay}/sharing"), json!({"shared": true})).await.ok();
        for name in ["Banned", "Leaver"] {
            self.open(name, level).await.play_all(direct()).await;
        }
        let probe = [go("E"), shell("undo"), shell("redo"), shell("undo")];
        self.open("Prober", level).await.play_all(probe.into_iter().chain(direct())).await;
        let false_start = [go("E"), shell("restart"), go("S"), shell("undo")];
        self.open("Retrier", level).await.play_all(false_start.into_iter().chain(direct())).await;

        let mut hinted = self.open("Hinted", level).await;
        hinted.hint("outlook").await.ok();
        hinted.play_all(direct()).await;
        self.player("Spoilt").post(&format!("{replay}/film?spoil=true"), json!({})).await.ok();
        self.open("Spoilt", level).await.play_all(direct()).await;
    }

    async fn revise_a_level(&mut self) {
        let author = self.player("Author");
        let id = author.publish("Hall").await;
        author.win(&id).await;
        self.compete_on(&id).await;
        self.player("Merged").post(&format!("/levels/{id}/remix"), json!({})).await.created();
        self.open("Merged", &id).await.play_all(direct()).await;

        author.save(&id, &short_hall("Hall")).await;
        let link = author.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
        self.open("Prober", &text(&link["code"])).await.play(go("E")).await;
        author.post(&format!("/levels/{id}/publish"), json!({"solution": [go("E")]})).await.ok();
        self.open("Hinted", &id).await.play(go("E")).await;
        self.rivals.paths.push(format!("/levels/{id}/leaderboard?revision=1"));

        let won = self.player("Fair").win("grid-hall").await;
        let replay = format!("/replays/{won}");
        self.player("Fair").post(&format!("{replay}/sharing"), json!({"shared": true})).await.ok();
        let request = json!({"at": 1, "spoil": true});
        let forker = self.player("Forker");
        let fork = forker.post(&format!("{replay}/fork"), request).await.created();
        forker.sit(fork).play(go("E")).await;

        // A hint on one device falls between a long win and a short one on another.
        self.open("Merged", "grid-hall").await.play_all(detour()).await;
        self.server.pass_seconds(1);
        let phone = self.server.guest().await;
        phone.open("grid-hall").await.hint("move").await.ok();
        self.open("Merged", "grid-hall").await.play_all(direct()).await;
        self.merge(&phone).await;
    }

    async fn play_contests(&mut self) {
        for side in [0, 1] {
            let author = self.player("Author");
            let id = text(&author.try_upload("ctf", head_start(side)).await.created()["id"]);
            author.post(&format!("/levels/{id}/publish"), json!({})).await.ok();
            self.beat_the_bot("Fair", &id, json!({"side": side})).await;
            self.beat_the_bot("Prober", &id, json!({"side": side, "seed": "learnt"})).await;
            self.rivals.paths.push(format!("/levels/{id}/leaderboard?difficulty=easy"));
        }

        let hot_seat = json!({"mode": "hotSeat"});
        self.player("Forker").open_with("ctf-yard", hot_seat).await.play(shell("resign")).await;
        let mut host = self.player("Hinted").open_with("ctf-yard", json!({"mode": "online"})).await;
        self.player("Spoilt").join(&host).await;
        host.play(shell("resign")).await;
    }

    async fn beat_the_bot(&self, name: &str, level: &str, options: Value) {
        self.server.pass_seconds(1);
        let mut table = self.player(name).open_with(level, options).await;
        let mut status = json!("playing");
        while status == "playing" {
            let action = self.server.bot_move(&table.id, BotSkill::Hard).await;
            status = table.play(action).await["status"].take();
        }
        assert_eq!(status, "won");
    }

    async fn play_dailies(&mut self) {
        let daily = |day: usize| format!("daily-grid-{}", DAYS[day]);
        self.begin_day(0).await;
        self.compete_on(&daily(0)).await;
        // The account's first try was rehearsed on another device.
        let mut table = self.open("Merged", &daily(0)).await;
        table.play(go("E")).await;
        let phone = self.server.guest().await;
        phone.open(&daily(0)).await.play(go("S")).await;
        table.play(go("E")).await;
        self.merge(&phone).await;
        let mut overnight = self.open("Author", &daily(0)).await;
        overnight.play(go("E")).await;

        self.begin_day(1).await;
        overnight.play(go("E")).await;
        self.open("Forker", &daily(0)).await.play_all(direct()).await;
        self.compete_on(&daily(1)).await;

        self.begin_day(2).await;
        self.open("Fair", &daily(2)).await.play_all(direct()).await;
        self.open("Slow", &daily(2)).await.play(go("S")).await;
        let phone = self.server.guest().await;
        phone.win(&daily(2)).await;
        self.merge(&phone).await;
        self.rivals.paths.push(format!("/levels/{}/leaderboard", daily(2)));

        self.begin_day(3).await;
        self.compete_on(&daily(3)).await;
        self.open("Author", &daily(3)).await.play(go("E")).await;
    }

    async fn begin_day(&mut self, day: usize) {
        self.server.pass_seconds(if day == 0 { 0 } else { 24 * 60 * 60 });
        self.server.app.prepare_dailies().await.unwrap();
        self.rivals.paths.push(format!("/dailies/{}", DAYS[day]));
    }

    async fn moderate(&mut self) {
        let banned = format!("/admin/players/{}", self.player("Banned").id().await);
        self.player("Admin").patch(&banned, json!({"suspended": true})).await.done();
        self.player("Leaver").delete("/me", json!({"password": PASSWORD})).await.done();
        self.rivals.tokens.remove("Leaver");
    }
}

/// A CTF level on which one side scores before the other can come near.
fn head_start(side: usize) -> String {
    let team = |team: usize, flag_row: u32, start_row: u32| {
        let (flag, start) = if team == side { (24, 20) } else { (20, 0) };
        let starts = [json!({"x": start, "y": start_row})];
        json!({"depth": 3, "flag": {"x": flag, "y": flag_row}, "starts": starts})
    };
    let level = json!({
        "name": "Head start", "width": 25, "height": 7, "sight": 9, "keepOut": 1, "pointsToWin": 1,
        "blue": team(0, 0, 2), "red": team(1, 6, 4),
    });
    level.to_string()
}

fn direct() -> [Value; 2] {
    ["E", "E"].map(go)
}

fn detour() -> [Value; 4] {
    ["E", "W", "E", "E"].map(go)
}
