//! Keeping a copy of the analytics by pulling its changes.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::cli::{exits, turnstone};
use crate::support::people::{PASSWORD, text};
use crate::support::{Client, Server, go, json_lines, shell};

const BYTES: usize = 4096;

/// Follows the steps in the manual.
#[derive(Default)]
pub struct Replica {
    tables: BTreeMap<String, Vec<Value>>,
    cursor: String,
}

impl Replica {
    async fn pull(&mut self, analyst: &Client) -> Value {
        let path = format!("/analytics/changes?bytes={BYTES}&cursor={}", self.cursor);
        let reply = analyst.get(&path).await;
        assert!(reply.body.len() <= BYTES);
        let page = reply.ok();
        for (name, new) in page["insert"].as_object().unwrap() {
            let rows = self.tables.entry(name.clone()).or_default();
            let is_cleared = page["clear"].as_array().unwrap().contains(&json!(name));
            let deleted = page["delete"].as_array().unwrap();
            rows.retain(|row| !is_cleared && !deleted.contains(&row["session"]));
            for row in new["rows"].as_array().unwrap() {
                let columns = new["columns"].as_array().unwrap().iter().map(text);
                rows.push(columns.zip(row.as_array().unwrap().clone()).collect());
            }
        }
        self.cursor = text(&page["cursor"]);
        page
    }

    /// Pulls until there is no more, and must then equal the site's tables. Returns the pages.
    pub async fn catch_up(&mut self, analyst: &Client) -> Vec<Value> {
        let mut pages = vec![self.pull(analyst).await];
        while pages.last().unwrap()["more"] == true {
            pages.push(self.pull(analyst).await);
        }
        for (name, rows) in &mut self.tables {
            let whole = analyst.get(&format!("/analytics/tables/{name}?format=jsonl")).await.body;
            let mut whole = json_lines(str::from_utf8(&whole).unwrap());
            whole.sort_by_cached_key(Value::to_string);
            rows.sort_by_cached_key(Value::to_string);
            assert_eq!(*rows, whole, "{name}");
        }
        pages
    }
}

#[tokio::test]
async fn a_copy_follows_wins_merges_erasures_and_rebuilds() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let mut copy = Replica::default();
    let guest = server.guest().await;
    let mut table = guest.open("grid-hall").await;
    let author = server.member("Marigold").await;
    let level = author.upload("Hall").await;
    let link = author.post(&format!("/levels/{level}/playtests"), json!({})).await.created();
    server.guest().await.win(&text(&link["code"])).await;
    assert_eq!(copy.catch_up(&analyst).await[0]["clear"].as_array().unwrap().len(), 6);
    assert_eq!(copy.tables["sessions"].len(), 2);

    let changed = |pages: Vec<Value>| json!([pages[0]["clear"], pages[0]["delete"]]);
    assert_eq!(changed(copy.catch_up(&analyst).await), json!([[], []]));
    table.play_all([go("E"), go("E")]).await;
    assert_eq!(changed(copy.catch_up(&analyst).await), json!([[], [1]]));
    let proof = json!({"solution": [go("E"), go("E")]});
    author.post(&format!("/levels/{level}/publish"), proof).await.ok();
    assert_eq!(copy.catch_up(&analyst).await[0]["clear"], json!(["levels", "pack_levels"]));
    guest.merge_into("Marigold").await;
    assert_eq!(changed(copy.catch_up(&analyst).await), json!([[], [1]]));
    author.delete("/me", json!({"password": PASSWORD})).await.done();
    copy.catch_up(&analyst).await;
    assert_eq!(copy.tables["attempts"].iter().filter(|row| row["player"].is_null()).count(), 1);

    exits(0, turnstone(&[&"reindex", &"--data", &server.data()]));
    assert_eq!(copy.catch_up(&analyst).await[0]["clear"].as_array().unwrap().len(), 6);
}

#[tokio::test]
async fn a_long_session_runs_over_pages_and_may_change_between_them() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let mut copy = Replica::default();
    let mut table = server.guest().await.open("grid-hall").await;
    for _ in 0..40 {
        table.play_all([go("E"), shell("undo")]).await;
    }
    server.guest().await.win("grid-hall").await;
    assert_eq!(copy.pull(&analyst).await["more"], true);
    assert_eq!(copy.pull(&analyst).await["delete"], json!([]));
    table.play_all([go("E"), go("E")]).await;
    assert!(copy.catch_up(&analyst).await.len() > 2);
    assert_eq!(copy.tables["actions"].len(), 84);
}

#[tokio::test]
async fn a_bad_cursor_or_size_is_named() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    for (query, fault) in [
        ("cursor=41", "`cursor`"),
        ("cursor=a-b-c", "`cursor`"),
        ("bytes=4095", "from 4096 to 4194304"),
        ("bytes=4194305", "from 4096 to 4194304"),
    ] {
        let reply = analyst.get(&format!("/analytics/changes?{query}")).await;
        assert!(reply.problem(400, "malformed_url").contains(fault), "{query}");
    }
}
