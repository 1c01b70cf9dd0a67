//! Moving a collection to another site as a pack file.

mod layout;
mod secrets;
mod updates;

use serde_json::{Value, json};

use crate::support::people::{hall, short_hall, text};
use crate::support::{Client, Reply, Server, assert_has, go, rows_by_table, test_campaigns};

impl Client {
    async fn collect(&self, levels: &[&str]) -> String {
        let edit = json!({"name": "Halls", "description": "Two\nlines", "tags": ["indoors"], "levels": levels});
        text(&self.post("/collections", edit).await.created()["id"])
    }

    async fn try_export(&self, collection: &str) -> Reply {
        self.get(&format!("/collections/{collection}/pack")).await
    }

    async fn export(&self, collection: &str) -> Value {
        self.try_export(collection).await.ok()
    }

    async fn import(&self, pack: &Value) -> Reply {
        self.post("/packs", pack.clone()).await
    }
}

/// A pack as a person would write it, of halls that have these names and ids.
fn pack_of(names: &[&str]) -> Value {
    let entry =
        |name: &&str| json!({"id": name, "level": level(&hall(name)), "proof": [go("E"), go("E")]});
    let levels: Vec<_> = names.iter().map(entry).collect();
    json!({"format": "turnstone-pack-1", "id": "halls", "name": "Halls", "levels": levels})
}

/// A level file without its opening comment.
fn level(file: &str) -> Value {
    serde_json::from_str(&file[file.find('{').unwrap()..]).unwrap()
}

/// Makes a hall of the pack one that a single move wins.
fn shorten(pack: &mut Value, index: usize) {
    let entry = &mut pack["levels"][index];
    entry["level"] = level(&short_hall(&text(&entry["level"]["name"])));
    entry["proof"] = json!([go("E")]);
}

/// One field of each of the `levels`.
fn each(holder: &Value, field: &str) -> Vec<String> {
    holder["levels"].as_array().unwrap().iter().map(|level| text(&level[field])).collect()
}

#[tokio::test]
async fn a_pack_arrives_in_order_and_playable_with_its_words_and_credits() {
    let [first, second, third] =
        [Server::start().await, Server::start().await, Server::start().await];
    let ada = first.member("Ada").await;
    let grace = first.member("Grace").await;
    let own = ada.publish("Own").await;
    let about = json!({"description": "Mind the <lamp>.", "tags": ["short"]});
    ada.put(&format!("/levels/{own}/about"), about.clone()).await.ok();
    let borrowed = grace.publish("Borrowed").await;
    let mines = json!({"game": "mines", "name": "Field", "fixedMines": [{"x": 2, "y": 0}]});
    let field = text(&ada.try_upload("mines", mines.to_string()).await.created()["id"]);
    ada.post(&format!("/levels/{field}/publish"), json!({})).await.ok();
    let collection = ada.collect(&[&borrowed, "grid-hall", &own, &field]).await;
    let download = ada.try_export(&collection).await;
    assert!(download.header("content-disposition").contains(".pack.json"));

    // The account called Ada here is someone else.
    second.member("Ada").await;
    let bob = second.member("Bob").await;
    let as_curl = bob.with_header("content-type", "application/x-www-form-urlencoded");
    let import = as_curl.send("POST", "/api/v1/packs", download.body).await.created();
    assert_eq!(each(&import, "outcome"), ["added", "linked", "added", "added"]);
    let arrived = second.visitor().get(&format!("/collections/{}", text(&import["id"]))).await.ok();
    assert_eq!(each(&arrived, "name"), ["Borrowed", "Hall", "Own", "Field"]);
    let words = json!({"name": "Halls", "description": "Two\nlines", "tags": ["indoors"]});
    assert_has(&arrived, words);
    assert_has(&arrived, json!({"owner": {"name": "Bob"}, "claimedAuthor": "Ada"}));
    let credit = json!({"author": {"id": bob.id().await}, "claimedAuthor": "Grace"});
    assert_has(&arrived["levels"][0], json!({"par": 2, "credit": credit}));
    assert_has(&arrived["levels"][2], about);
    assert_has(&arrived["levels"][3], json!({"secret": true}));
    let original = ada.get(&format!("/levels/{own}")).await.ok();
    assert!(original["difficulty"].is_number());
    assert_eq!(arrived["levels"][2]["difficulty"], original["difficulty"]);
    let copy = text(&arrived["levels"][0]["id"]);
    assert_has(&bob.get(&format!("/levels/{copy}")).await.ok()["credit"], credit);
    second.guest().await.win(&copy).await;

    let onward = bob.export(&text(&import["id"])).await;
    assert_eq!(onward, ada.export(&collection).await);
    let carol = third.member("Carol").await;
    let import = carol.import(&onward).await.created();
    let arrived = carol.get(&format!("/collections/{}", text(&import["id"]))).await.ok();
    assert_eq!(arrived["levels"][0]["credit"]["claimedAuthor"], "Grace");
}

#[tokio::test]
async fn one_bad_level_refuses_the_lot_and_is_named() {
    let server = Server::start().await;
    let importer = server.member("Bob").await;
    let stored = || rows_by_table(&server.data().join("turnstone.db"));
    let before = stored();
    for (key, value, cause) in [
        ("proof", json!([go("E")]), "Its proof does not win."),
        ("proof", json!([go("N")]), "Action 1 of its proof is refused"),
        ("proof", json!([]), "A puzzle needs a proof"),
        ("level", json!({"game": "grid", "name": "Bad", "nodes": []}), "needs a node"),
        ("tags", json!(["<b>"]), "A tag holds only"),
        ("author", json!("a\u{202e}b"), "`author`"),
    ] {
        let mut pack = pack_of(&["Good", "Bad", "Fine"]);
        pack["levels"][1][key] = value;
        let detail = importer.import(&pack).await.problem(422, "invalid_pack");
        assert!(detail.contains("Level 2, “Bad”") && detail.contains(cause), "{detail}");
    }
    let mut pack = pack_of(&["Good", "Bad"]);
    pack["levels"][1] = json!({"shipped": "grid-of-next-year", "name": "Future"});
    let detail = importer.import(&pack).await.problem(422, "invalid_pack");
    assert_eq!(detail, "Level 2, “Future”: This site does not ship that level.");
    assert!(stored() == before);
}

#[tokio::test]
async fn a_pack_that_passes_a_limit_stores_nothing() {
    let server = Server::start_with(test_campaigns(), |config| config.quota_bytes = 20_000).await;
    let importer = server.guest().await;
    importer.import(&pack_of(&["A", "B", "C", "D", "E"])).await.problem(422, "over_quota");
    let oversize = vec![b' '; (4 << 20) + 1];
    importer.send("POST", "/api/v1/packs", oversize).await.problem(413, "pack_too_large");
    let detail = importer.import(&pack_of(&["A"; 201])).await.problem(422, "invalid_pack");
    assert!(detail.contains("at most 200 entries"), "{detail}");
    for _ in 0..100 {
        importer.collect(&[]).await;
    }
    importer.import(&pack_of(&["A"])).await.problem(422, "too_many");
    assert!(importer.names("/drafts").await.is_empty());
}

#[tokio::test]
async fn a_draft_travels_as_a_draft_with_any_win_of_its_author() {
    let [here, there] = [Server::start().await, Server::start().await];
    let ada = here.member("Ada").await;
    let [won, untried] = [ada.upload("Won").await, ada.upload("Untried").await];
    ada.win(&won).await;
    let collection = ada.collect(&[&won, &untried]).await;
    let pack = ada.export(&collection).await;
    assert_has(&pack["levels"][0], json!({"draft": true, "proof": [go("E"), go("E")]}));
    assert!(pack["levels"][1]["proof"].is_null());

    let bob = there.member("Bob").await;
    let import = bob.import(&pack).await.created();
    assert!(there.visitor().names("/levels?source=community").await.is_empty());
    let published =
        bob.post(&format!("/levels/{}/publish", each(&import, "id")[0]), json!({})).await;
    assert_eq!(published.ok()["par"], 2);

    ada.save(&untried, r#"{"name": "Broken"}"#).await;
    let detail = ada.try_export(&collection).await.problem(422, "invalid_pack");
    assert!(detail.starts_with("Level 2, “Broken”: This draft has errors."), "{detail}");
}
