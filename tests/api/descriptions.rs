//! The descriptions and tags of levels and collections.

use serde_json::{Value, json};
use sqlx::Executor;

use crate::support::people::text;
use crate::support::{Client, Reply, Server, assert_has};

async fn describe(author: &Client, level: &str, description: &str, tags: Value) -> Reply {
    let about = json!({"description": description, "tags": tags});
    author.put(&format!("/levels/{level}/about"), about).await
}

#[tokio::test]
async fn describing_a_level_makes_no_revision_and_keeps_its_records() {
    let server = Server::start().await;
    let author = server.guest().await;
    let level = author.publish("Hall").await;
    let path = format!("/levels/{level}");
    server.guest().await.win(&level).await;
    let records = author.get(&format!("{path}/leaderboard")).await.ok();
    let file = author.get(&format!("{path}/file")).await.ok();
    assert_has(&author.get(&path).await.ok(), json!({"description": "", "tags": []}));

    let tags = json!(["#Ice Floors", "ice_floors", "Easy"]);
    let stored = describe(&author, &level, " <b>Cold</b>\r\nand dark ", tags).await.ok();
    let about = json!({"description": "<b>Cold</b>\nand dark", "tags": ["ice-floors", "easy"]});
    assert_eq!(stored, about);
    let visitor = server.visitor();
    assert_has(&visitor.get(&path).await.ok(), about.clone());
    assert_has(&visitor.get("/levels?source=community").await.ok()["items"][0], about.clone());
    assert_has(&author.get("/me/data").await.ok()["levels"][0], about.clone());
    let own = author.get("/drafts").await.ok()["items"][0].take();
    assert_has(&own, about);
    assert_has(&own, json!({"version": 1, "published": 1, "changed": false}));
    assert_eq!(author.get(&format!("{path}/leaderboard")).await.ok(), records);
    assert_eq!(author.get(&format!("{path}/file")).await.ok(), file);

    author.delete(&path, json!({})).await.done();
    let left = sqlx::query_scalar::<_, u32>("SELECT count(*) FROM level_descriptions");
    assert_eq!(left.fetch_one(&mut server.database().await).await.unwrap(), 0);
}

#[tokio::test]
async fn levels_are_found_by_their_descriptions_and_tags() {
    let mut server = Server::start().await;
    let ada = server.member("Ada").await;
    let cold = ada.publish("Cold").await;
    describe(&ada, &cold, "The Warden’s café", json!(["ice floors", "easy"])).await.ok();
    server.pass_seconds(1);
    describe(&ada, &ada.publish("Warm").await, "Not easy", json!(["ice"])).await.ok();
    describe(&ada, &ada.upload("Private").await, "A café", json!(["easy"])).await.ok();
    ada.publish("Bare").await;

    for _ in ["as stored", "folded anew"] {
        for (query, expected) in [
            ("q=CAFE+wardens", vec!["Cold"]),
            ("q=floors+cold+ada", vec!["Cold"]),
            ("q=easy", vec!["Warm", "Cold"]),
            ("q=%23ice", vec!["Warm", "Cold"]),
            ("q=bare", vec!["Bare"]),
            ("tag=easy", vec!["Cold"]),
            ("tag=ice", vec!["Warm"]),
            ("tag=Ice+Floors", vec!["Cold"]),
            ("tag=ice&q=cafe", vec![]),
            ("tag=%22", vec![]),
        ] {
            assert_eq!(ada.names(&format!("/levels?{query}")).await, expected, "{query}");
        }
        let forget = "UPDATE level_descriptions SET search_text = ''; UPDATE site SET folding = 0";
        server.database().await.execute(forget).await.unwrap();
        server.restart().await;
    }
}

#[tokio::test]
async fn what_passes_a_limit_is_refused_whole() {
    let server = Server::start().await;
    let author = server.guest().await;
    let level = author.upload("Hall").await;
    let tags = |count: u32| json!((0..count).map(|it| format!("{it:024}")).collect::<Vec<_>>());
    let fullest = describe(&author, &level, &"語".repeat(1000), tags(8)).await.ok();

    let long = describe(&author, &level, &"x".repeat(1001), json!([])).await;
    assert!(long.problem(422, "invalid_text").contains("1,000"));
    assert!(describe(&author, &level, "", tags(9)).await.problem(422, "too_many").contains('8'));
    let wide = describe(&author, &level, "", json!(["x".repeat(25)])).await;
    assert!(wide.problem(422, "invalid_text").contains("24"));
    describe(&author, &level, "a\0b", json!([])).await.problem(422, "invalid_text");
    let half = author.put(&format!("/levels/{level}/about"), json!({"tags": []})).await;
    half.problem(422, "invalid_request");
    assert_has(&author.get(&format!("/levels/{level}")).await.ok(), fullest);
}

#[tokio::test]
async fn a_collection_keeps_what_an_edit_leaves_out() {
    let server = Server::start().await;
    let owner = server.guest().await;
    let new = json!({"name": "Halls", "description": "All halls. ", "tags": ["First Steps"]});
    let made = owner.post("/collections", new).await.created();
    let path = format!("/collections/{}", text(&made["id"]));
    let about = json!({"description": "All halls.", "tags": ["first-steps"]});
    assert_has(&made, about.clone());

    owner.put(&path, json!({"name": "Rooms", "levels": ["grid-hall"]})).await.ok();
    owner.put(&path, json!({"name": "Rooms", "tags": ["a/b"]})).await.problem(422, "invalid_text");
    assert_has(&server.visitor().get(&path).await.ok(), about.clone());
    assert_has(&owner.get("/collections").await.ok()["items"][0], about.clone());
    assert_has(&owner.get("/me/data").await.ok()["player"]["collections"][0], about);

    let untagged = owner.put(&path, json!({"name": "Rooms", "tags": []})).await.ok();
    assert_has(&untagged, json!({"description": "All halls.", "tags": []}));
}
