//! Where a level takes place changes how it looks, and nothing else.

use serde_json::{Value, json};
use turnstone_server::services::catalog::shipped::{self, Campaign};

use super::levels::rewritten;
use crate::support::people::{hall, text};
use crate::support::{Server, assert_has, go, json_lines};

fn chapter_in(setting: &str) -> anyhow::Result<Vec<Campaign>> {
    rewritten("grid/campaign.toml", |file| format!("{file}setting = \"{setting}\"\n"))
}

fn file_in(file: &str, setting: &str) -> String {
    let mut file: Value = serde_json::from_str(file).unwrap();
    file["setting"] = setting.into();
    file.to_string()
}

#[tokio::test]
async fn a_chapter_gives_its_setting_to_its_levels_and_makes_no_new_revision() {
    let mut server = Server::start().await;
    let player = server.member("Early").await;
    let mut table = player.open("grid-hall").await;
    table.play_all(["E", "E"].map(go)).await;
    assert_eq!(table.opening["board"]["setting"], Value::Null);
    let replay = table.replay().await.ok();

    server.restart_with(&chapter_in("castle").unwrap()).await;
    let level = player.get("/levels/grid-hall").await.ok();
    assert_has(&level, json!({"revision": 1, "setting": "castle"}));
    assert_eq!(level["picture"]["board"]["setting"], "castle");
    assert_eq!(table.session().await["board"]["setting"], "castle");
    let film = player.post(&format!("/replays/{}/film", table.id), json!({})).await.ok();
    assert_eq!(film["board"]["setting"], "castle");
    assert_eq!(table.replay().await.ok(), replay);
    assert_eq!(player.names("/levels/grid-hall/leaderboard").await, ["Early"]);
}

#[tokio::test]
async fn a_setting_that_the_game_lacks_is_an_error() {
    let error = chapter_in("museum").err().unwrap();
    assert!(format!("{error:#}").contains("`museum`, is not one of the game's"), "{error:#}");

    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.upload("Hall").await;
    for (setting, is_valid) in [("museum", false), ("Marsh", true)] {
        let file =
            hall("Hall").replace("\"name\"", &format!("\"setting\": \"{setting}\", \"name\""));
        assert_eq!(author.save(&id, &file).await["valid"], is_valid, "{setting}");
    }
}

#[tokio::test]
async fn a_designers_new_setting_keeps_the_records_and_the_digests() {
    let server = Server::start().await;
    for (game, setting) in [("charges", "tomb"), ("grid", "marsh")] {
        let author = server.guest().await;
        let player = server.member(game).await;
        let campaigns = shipped::campaigns().unwrap();
        let level = &campaigns.iter().find(|it| it.game.info().id == game).unwrap().levels[0];
        let proof = json_lines(&level.proof.as_ref().unwrap().to_string());
        let id = text(&author.try_upload(game, level.file.get()).await.created()["id"]);
        let publish = format!("/levels/{id}/publish");
        author.post(&publish, json!({"solution": proof})).await.ok();
        let mut before = player.open(&id).await;
        before.play_all(proof.clone()).await;

        author.save(&id, &file_in(level.file.get(), setting)).await;
        assert_eq!(author.post(&publish, json!({"solution": null})).await.ok()["revision"], 2);
        assert_eq!(player.names(&format!("/levels/{id}/leaderboard")).await, [game]);
        let mut after = server.guest().await.open(&id).await;
        assert_eq!(after.opening["board"]["setting"], setting);
        after.play_all(proof).await;
        let digests = |replay: Value| -> Vec<String> {
            replay["actions"].as_array().unwrap().iter().map(|it| text(&it["digest"])).collect()
        };
        assert_eq!(digests(after.replay().await.ok()), digests(before.replay().await.ok()));
    }
}
