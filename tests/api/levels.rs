//! The catalog, and what happens to records when a shipped level changes.

use serde_json::{Value, json};
use turnstone_server::services::catalog::shipped::{self, Campaign};
use turnstone_shared::engine::level_file::indent;
use turnstone_shared::games;

use crate::support::{Server, assert_has, go, json_lines, test_level_file};

pub const HALL: &str = "grid/grid-hall.json";
const HALL_PROOF: &str = "grid/grid-hall.proof.jsonl";

/// The test campaigns, with one file rewritten.
pub fn rewritten(path: &str, rewrite: impl Fn(&str) -> String) -> anyhow::Result<Vec<Campaign>> {
    let text: &str = rewrite(test_level_file(path).unwrap()).leak();
    shipped::read_campaigns(&|asked| {
        if asked == path { Some(text) } else { test_level_file(asked) }
    })
}

fn ids(page: &Value) -> Value {
    page["items"].as_array().unwrap().iter().map(|item| item["id"].clone()).collect()
}

#[tokio::test]
async fn every_shipped_level_is_listed_and_opens_and_each_proof_earns_three_stars() {
    let campaigns = shipped::campaigns().unwrap();
    let server = Server::start_with(campaigns, |_| {}).await;
    let listed = server.visitor().get("/games").await.ok();
    assert_eq!(ids(&listed), Value::from_iter(games::all().map(|game| game.info().id)));

    for (game, campaign) in listed["items"].as_array().unwrap().iter().zip(campaigns) {
        let path = format!("/levels?game={}", campaign.game.info().id);
        assert_eq!(ids(&server.visitor().get(&path).await.ok()), game["levels"]);
        assert!(game["cover"]["view"].is_object(), "{path}");
        for level in &campaign.levels {
            let described = server.visitor().get(&format!("/levels/{}", level.id)).await.ok();
            assert_eq!(described["difficulty"], json!(level.difficulty));
            let mut table = server.guest().await.open(level.id.as_str()).await;
            if let Some(proof) = &level.proof {
                table.play_all(json_lines(&proof.to_string())).await;
                let record = json!({"level": level.id, "won": true, "best": level.par, "stars": 3});
                assert_has(&table.client.progress().await, json!([record]));
            }
        }
    }
}

#[tokio::test]
async fn levels_are_described_the_same_after_a_restart() {
    let mut server = Server::start().await;
    let visitor = server.visitor();
    let before = visitor.get("/levels").await.ok();
    let hall =
        json!({"game": "grid", "name": "Hall", "revision": 1, "chapter": "Indoors", "par": 2});
    assert_has(&visitor.get("/levels/grid-hall").await.ok(), hall);
    server.restart().await;
    assert_eq!(visitor.get("/levels").await.ok(), before);

    for missing in ["/levels?game=chess", "/levels/nothing", "/levels/nothing/file"] {
        visitor.get(missing).await.problem(404, "not_found");
    }
}

#[tokio::test]
async fn a_downloaded_level_loads_as_itself() {
    let server = Server::start().await;
    let download = server.visitor().get("/levels/grid-hall/file").await;
    assert_eq!(download.header("content-disposition"), "attachment; filename=\"grid-hall.json\"");
    let loaded = games::load_level(&download.body).unwrap();
    assert_eq!(indent(loaded.level.normalised(&loaded.header).get()), download.body);
}

#[tokio::test]
async fn a_changed_level_is_a_new_revision_and_old_sessions_keep_theirs() {
    let mut server = Server::start().await;
    let player = server.guest().await;
    let mut won = player.open("grid-hall").await;
    let mut unfinished = player.open("grid-hall").await;
    won.hint("outlook").await.ok();
    won.play_all([go("E"), go("E")]).await;

    let blind = rewritten(HALL, |file| file.replace(r#""facing": "N""#, r#""facing": "S""#));
    server.restart_with(&blind.unwrap()).await;
    let kept = json!([{"won": true, "best": null, "stars": 1, "hinted": false}]);
    assert_has(&player.progress().await, kept);

    let mut fresh = player.open("grid-hall").await;
    assert_has(&fresh.opening, json!({"revision": 2, "hinted": false}));
    assert_eq!(fresh.play(go("S")).await["status"], "playing");
    assert_eq!(unfinished.play(go("S")).await["status"], "lost");
    assert_eq!(unfinished.replay().await.ok()["revision"], 1);
}

#[tokio::test]
async fn reformatting_a_level_or_changing_its_proof_makes_no_revision() {
    let mut server = Server::start().await;
    server.restart_with(&rewritten(HALL, |file| file.replace("  ", "\t")).unwrap()).await;
    assert_eq!(server.visitor().get("/levels/grid-hall").await.ok()["revision"], 1);

    let longer = rewritten(HALL_PROOF, |proof| format!("{}\n{}\n{proof}", go("E"), go("W")));
    server.restart_with(&longer.unwrap()).await;
    assert_has(
        &server.guest().await.open("grid-hall").await.opening,
        json!({"revision": 1, "par": 4}),
    );
}

#[tokio::test]
async fn a_withdrawn_level_can_be_finished_but_not_begun() {
    let mut server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    server.restart_with(&[]).await;
    assert_eq!(table.play_all([go("E"), go("E")]).await["status"], "won");
    table.client.post("/sessions", json!({"level": "grid-hall"})).await.problem(404, "not_found");
}

#[test]
fn a_proof_that_does_not_win_is_named() {
    let error = rewritten(HALL_PROOF, |_| go("E").to_string()).err().unwrap();
    assert_eq!(format!("{error:#}"), "in levels/grid/grid-hall.json: its proof does not win");
}
