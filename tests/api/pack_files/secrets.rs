//! What a pack file may not give away, or bring back.

use serde_json::json;

use super::{each, pack_of};
use crate::support::people::{hall, text};
use crate::support::{Server, test_level_file};

#[tokio::test]
async fn the_proofs_of_anothers_pack_unrank_only_where_one_has_yet_to_win() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let [won, unwon] = [ada.publish("Won").await, ada.publish("Unwon").await];
    let collection = ada.collect(&[&won, &unwon, "grid-hall"]).await;
    let careful = format!("/collections/{collection}/pack?spoil=false");
    ada.get(&careful).await.ok();

    let fan = server.member("Fan").await;
    fan.win(&won).await;
    let unranked = async || fan.get("/me/data").await.ok()["player"]["unranked"].take();
    assert!(fan.get(&careful).await.problem(409, "spoiler").contains("win 1 of"));
    assert_eq!(unranked().await, json!([]));
    let pack = fan.export(&collection).await;
    assert_eq!(pack["levels"][2], json!({"shipped": "grid-hall", "name": "Hall"}));
    assert_eq!(each(&json!({"levels": unranked().await}), "level"), [unwon]);
}

#[tokio::test]
async fn a_file_that_holds_a_secret_is_exported_only_by_its_author() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let file = test_level_file("mines/mines-fixed.json").unwrap();
    let field = text(&ada.try_upload("mines", file).await.created()["id"]);
    ada.post(&format!("/levels/{field}/publish"), json!({})).await.ok();
    let puzzle = ada.publish("Puzzle").await;

    let bob = server.member("Bob").await;
    let collection = bob.collect(&[&puzzle, &field]).await;
    let detail = bob.try_export(&collection).await.problem(403, "secret_level");
    assert!(detail.starts_with("Level 2, “Fixed”"), "{detail}");
    assert_eq!(bob.get("/me/data").await.ok()["player"]["unranked"], json!([]));
    assert!(ada.export(&collection).await["levels"][1]["level"]["fixedMines"].is_array());
    let shipped = bob.export(&bob.collect(&["mines-fixed"]).await).await;
    assert!(!shipped.to_string().contains("fixedMines"));
}

#[tokio::test]
async fn others_get_no_draft_and_no_unpublished_edit() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let [public, private] = [ada.publish("Public").await, ada.upload("Private").await];
    ada.save(&public, &hall("Private too")).await;
    let collection = ada.collect(&[&public, &private]).await;
    for other in [server.guest().await, server.admin().await] {
        let pack = other.export(&collection).await;
        assert_eq!(each(&pack, "id"), [&*public]);
        assert!(!pack.to_string().contains("Private"));
    }
}

#[tokio::test]
async fn a_hidden_level_neither_leaves_in_a_pack_nor_returns_in_one() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let id = ada.publish("Rude").await;
    let collection = ada.collect(&[&id]).await;
    let pack = ada.export(&collection).await;
    server
        .admin()
        .await
        .patch(&format!("/admin/levels/{id}"), json!({"hidden": true}))
        .await
        .done();

    assert_eq!(ada.export(&collection).await["levels"], json!([]));
    let mut renamed = pack.clone();
    renamed["levels"][0]["level"]["name"] = json!("Polite");
    let bob = server.member("Bob").await;
    for (importer, file) in [(&bob, &pack), (&ada, &renamed), (&ada, &pack_of(&["A copy"]))] {
        assert!(importer.import(file).await.problem(403, "level_hidden").starts_with("Level 1"));
    }
    ada.import(&pack).await.ok();
    assert!(bob.names("/levels?source=community").await.is_empty());
}
