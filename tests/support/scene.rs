//! A small site on which something of every kind has happened, all of it to one author.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::people::{PASSWORD, hall, text};
use super::{Client, Server, go, shell};
use crate::cli::{exits, turnstone};

const DAY: i64 = 24 * 60 * 60 * 1000;

/// The ids, codes and tokens of a scene, by name.
#[derive(Default)]
pub struct Scene(BTreeMap<&'static str, String>);

impl Scene {
    /// The server must have the test levels.
    pub async fn stage(server: &Server) -> Self {
        // At noon, so that the day of its dailies does not end in the middle of a test.
        let clock = &server.config.clock;
        clock.set(clock.now() / DAY * DAY + DAY / 2);
        let mut scene = Self::default();
        scene.add_people(server).await;
        let [author, fan] = ["author", "fan"].map(|name| scene.client(server, name));
        scene.add_levels(&author, &fan).await;
        scene.add_pack(&author, &fan).await;
        scene.add_games(&author, &fan).await;
        scene.add_online_games(server, &author).await;
        scene.add_dailies(server, &author).await;
        scene.add_training(&author).await;
        scene.add_workbook(&scene.client(server, "analyst")).await;
        scene
    }

    /// `stranger` has no token; anyone else is one of the scene's people.
    pub fn client(&self, server: &Server, name: &str) -> Client {
        match name {
            "stranger" => server.visitor(),
            name => server.visitor().with_token(&self.0[name]),
        }
    }

    pub fn get(&self, name: &str) -> &str {
        &self.0[name]
    }

    /// Puts each thing in place of its `<name>`.
    pub fn fill(&self, template: &str) -> String {
        let fill =
            |text: String, (name, value): (_, &String)| text.replace(&format!("<{name}>"), value);
        self.0.iter().fold(template.to_owned(), fill)
    }

    fn note(&mut self, name: &'static str, value: &Value) {
        self.0.insert(name, text(value));
    }

    async fn add_people(&mut self, server: &Server) {
        for name in ["author", "other", "fan", "analyst", "admin", "suspended"] {
            self.note(name, &server.visitor().post("/guests", json!({})).await.created()["token"]);
        }
        let [author, analyst, admin] =
            ["author", "analyst", "admin"].map(|name| self.client(server, name));
        let admin_code = || {
            let link = exits(0, turnstone(&[&"admin-link", &"--data", &server.data()])).out;
            json!(link.trim_end().rsplit('/').next())
        };
        admin.register("Admin").await.created();
        admin.post("/account/admin", json!({"code": admin_code()})).await.done();
        self.note("admin-link", &admin_code());
        let promotion = json!({"role": "analyst"});
        admin.patch(&format!("/admin/players/{}", analyst.id().await), promotion).await.done();
        let suspended = self.client(server, "suspended").id().await;
        let suspension = json!({"role": "admin", "suspended": true});
        admin.patch(&format!("/admin/players/{suspended}"), suspension).await.done();

        author.register("Ada").await.created();
        self.note("password", &json!(PASSWORD));
        self.note("player", &json!(author.id().await));
        let reset = admin.post(&self.fill("/admin/players/<player>/reset"), json!({})).await;
        self.note("reset", &reset.created()["code"]);
    }

    async fn add_levels(&mut self, author: &Client, fan: &Client) {
        self.note("file", &json!(hall("Another")));
        self.note("draft", &json!(author.upload("Unfinished").await));
        self.note("level", &json!(author.publish("Finished").await));
        let about = json!({"description": "Two steps east.", "tags": ["short"]});
        author.put(&self.fill("/levels/<level>/about"), about).await.ok();
        author.post(&self.fill("/drafts/<draft>/snapshots"), json!({})).await.done();
        let playtest = author.post(&self.fill("/levels/<draft>/playtests"), json!({})).await;
        self.note("playtest", &playtest.created()["code"]);
        let collection = json!({"name": "Halls", "levels": [self.0["level"], self.0["draft"]]});
        self.note("collection", &author.post("/collections", collection).await.created()["id"]);

        fan.put(&self.fill("/levels/<level>/like"), json!({})).await.done();
        let report = json!({"reason": "copied", "note": "It is the hall again."});
        fan.post(&self.fill("/levels/<level>/reports"), report).await.done();
        fan.win(&self.0["level"]).await;
        self.note("tested", &json!(fan.win(&self.0["playtest"]).await));
        let note = json!({"text": "The rug slips.", "at": 1});
        let note = fan.post(&self.fill("/sessions/<tested>/notes"), note).await;
        self.note("note", &note.created()["id"]);
        author.post(&self.fill("/notes/<note>/reports"), json!({"reason": "spam"})).await.done();
        fan.post(&self.fill("/levels/<level>/remix"), json!({})).await.created();
        let entry = json!({"author": "Grace", "draft": true, "level": {"game": "mines"}});
        let pack = json!({"format": "turnstone-pack-1", "name": "Imported", "levels": [entry]});
        fan.post("/packs", pack).await.created();
    }

    async fn add_pack(&mut self, author: &Client, fan: &Client) {
        let pack = self.fill("/collections/<collection>");
        author.put(&format!("{pack}/listing"), json!({"listed": true})).await.done();
        let playtest = author.post(&format!("{pack}/playtest"), json!({})).await.ok();
        self.note("pack-playtest", &playtest["code"]);
        self.note(
            "group",
            &author.post(&format!("{pack}/group/link"), json!({})).await.ok()["code"],
        );
        fan.post(&self.fill("/groups/<group>"), json!({"name": "Pupil"})).await.ok();
        let member = author.get(&format!("{pack}/group")).await.ok()["members"][0].take();
        self.note("member", &member["id"]);
        self.note("members-replay", &member["results"][0]["replays"][0]);
    }

    async fn add_games(&mut self, author: &Client, fan: &Client) {
        self.note("won", &json!(author.win("grid-hall").await));
        self.note("shared", &json!(author.win("grid-hall").await));
        author.post(&self.fill("/replays/<shared>/sharing"), json!({"shared": true})).await.ok();
        let replay = fan.get(&self.fill("/replays/<shared>")).await.ok();
        self.note("replay", &json!(replay.to_string()));

        let mut playing = author.open("grid-hall").await;
        playing.play(go("E")).await;
        playing.hint("move").await.ok();
        let checkpoint = playing.post("checkpoints", json!({"seq": 1, "name": "On the rug"})).await;
        self.note("checkpoint", &checkpoint.created()["id"]);
        self.note("playing", &json!(playing.id));
        self.note("test", &json!(author.open(&self.0["draft"]).await.id));

        let mut resigned = author.open("ctf-yard").await;
        resigned.play(shell("resign")).await;
        self.note("resigned", &json!(resigned.id));
        let online = author.open_with("ctf-yard", json!({"mode": "online"})).await;
        self.note("contest", &json!(online.id));
        self.note("invitation", &online.opening["contest"]["invitation"]);
    }

    async fn add_online_games(&mut self, server: &Server, author: &Client) {
        let rival = server.member("Rival").await;
        rival.put("/me/profile/sharing", json!({"shared": true})).await.ok();
        self.note("sharer", &json!(rival.id().await));
        let options = json!({"mode": "online", "listed": true, "pace": DAY / 1000});
        let challenge = async || author.open_with("ctf-yard", options.clone()).await;
        rival.accept(&challenge().await).await.play(shell("resign")).await;

        let watched = challenge().await;
        rival.accept(&watched).await.allow_watching(true).await.ok();
        watched.allow_watching(true).await.ok();
        self.note("watched", &json!(watched.id));
        self.note("challenge", &json!(challenge().await.id));
    }

    async fn add_training(&mut self, author: &Client) {
        let next = async || author.post("/training/grid/next", json!({})).await.created();
        let mut missed = author.sit(next().await);
        missed.play_all([go("S"), shell("resign")]).await;
        self.note("missed", &json!(missed.id));
        self.note("missed-puzzle", &missed.opening["level"]);
        let undecided = next().await;
        self.note("try", &undecided["id"]);
        self.note("puzzle", &undecided["level"]);
    }

    async fn add_workbook(&mut self, analyst: &Client) {
        let chart = json!({"kind": "bar", "x": "game", "y": "n"});
        let sql = "SELECT game, count(*) AS n FROM sessions WHERE day >= :from GROUP BY 1";
        let query = json!({"name": "Sessions", "sql": sql, "chart": chart});
        self.note("query", &analyst.post("/analytics/queries", query).await.created()["id"]);
        let dashboard = json!({"name": "Weekly", "queries": [self.0["query"]]});
        self.note(
            "dashboard",
            &analyst.post("/analytics/dashboards", dashboard).await.created()["id"],
        );
        let positions = json!({"sql": "SELECT position FROM actions"});
        self.note(
            "position",
            &analyst.post("/analytics/query", positions).await.ok()["rows"][0][0],
        );
    }

    async fn add_dailies(&mut self, server: &Server, author: &Client) {
        server.app.prepare_dailies().await.unwrap();
        let days = sqlx::query_scalar("SELECT DISTINCT day FROM dailies ORDER BY day");
        let days: Vec<String> = days.fetch_all(&mut server.database().await).await.unwrap();
        self.0.extend(["today", "tomorrow"].into_iter().zip(days));
        self.note("daily", &json!(author.win(&self.fill("daily-grid-<today>")).await));
    }
}
