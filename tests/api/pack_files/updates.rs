//! Importing a pack again.

use serde_json::json;

use super::{each, pack_of, shorten};
use crate::support::people::{hall, text};
use crate::support::{Server, assert_has, go};

#[tokio::test]
async fn importing_again_updates_what_changed_and_keeps_the_records_of_the_rest() {
    let server = Server::start().await;
    let bob = server.member("Bob").await;
    let first = bob.import(&pack_of(&["Same", "Renamed", "Redrawn", "Dropped"])).await.created();
    let ids = each(&first, "id");
    let fan = server.member("Fan").await;
    for id in &ids {
        fan.win(id).await;
    }

    let mut pack = pack_of(&["New", "Redrawn", "Renamed", "Same"]);
    shorten(&mut pack, 1);
    pack["levels"][2]["level"]["name"] = json!("Better");
    // A longer proof does not raise a par.
    pack["levels"][3]["proof"] = json!([go("E"), go("W"), go("E"), go("E")]);
    let second = bob.import(&pack).await.ok();
    assert_eq!(second["id"], first["id"]);
    assert_eq!(each(&second, "outcome"), ["added", "updated", "updated", "unchanged"]);
    let collection = fan.get(&format!("/collections/{}", text(&first["id"]))).await.ok();
    let levels = json!([
        {"name": "New", "revision": 1},
        {"id": ids[2], "revision": 2, "par": 1},
        {"id": ids[1], "revision": 2, "name": "Better"},
        {"id": ids[0], "revision": 1, "par": 2},
    ]);
    assert_has(&collection["levels"], levels);
    for (id, winners) in ids.iter().zip([1, 1, 0]) {
        let board = fan.get(&format!("/levels/{id}/leaderboard")).await.ok();
        assert_eq!(board["items"].as_array().unwrap().len(), winners, "{board}");
    }
    assert_eq!(bob.names("/drafts").await.len(), 5);
    assert_eq!(bob.names("/collections").await, ["Halls"]);
}

#[tokio::test]
async fn a_file_that_arrives_twice_at_once_is_imported_once() {
    let server = Server::start().await;
    let bob = server.member("Bob").await;
    let pack = pack_of(&["One", "Two"]);
    let (one, other) = tokio::join!(bob.import(&pack), bob.import(&pack));
    assert_eq!(one.status + other.status, 201 + 200);
    assert_eq!(bob.names("/drafts").await.len(), 2);
    assert_eq!(bob.names("/collections").await.len(), 1);
}

#[tokio::test]
async fn a_pack_that_comes_home_updates_the_originals_and_claims_no_credit() {
    let [home, abroad] = [Server::start().await, Server::start().await];
    let ada = home.member("Ada").await;
    let own = ada.publish("Own").await;
    let borrowed = home.member("Grace").await.publish("Borrowed").await;
    let collection = ada.collect(&[&own, &borrowed]).await;
    let pack = ada.export(&collection).await;
    let same = ada.import(&pack).await.ok();
    assert_eq!(each(&same, "outcome"), ["unchanged", "linked"]);

    let bob = abroad.member("Bob").await;
    let copy = text(&bob.import(&pack).await.created()["id"]);
    let mut returned = bob.export(&copy).await;
    shorten(&mut returned, 0);
    returned["author"] = json!("Bob");
    returned["levels"][0]["author"] = json!("Bob");
    assert_eq!(ada.import(&returned).await.ok()["id"], collection);
    let updated = ada.get(&format!("/collections/{collection}")).await.ok();
    assert_eq!(each(&updated, "id"), [own, borrowed]);
    assert_eq!(updated["levels"][0]["par"], 1);
    assert!(!updated.to_string().contains("claimedAuthor"));
}

#[tokio::test]
async fn nobody_changes_anothers_level_or_collection_by_importing_it() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let [kept, changed] = [ada.publish("Kept").await, ada.publish("Changed").await];
    let collection = ada.collect(&[&kept, &changed]).await;
    let before = ada.get(&format!("/collections/{collection}")).await.ok();
    let mut pack = ada.export(&collection).await;
    shorten(&mut pack, 1);
    pack["levels"][0]["description"] = json!("Mine now");

    let bob = server.member("Bob").await;
    let import = bob.import(&pack).await.created();
    assert_eq!(each(&import, "outcome"), ["linked", "added"]);
    assert_eq!(bob.get("/drafts").await.ok()["items"][0]["remixOf"], changed);
    assert_eq!(ada.get(&format!("/collections/{collection}")).await.ok(), before);
    // Nor does his copy pass for the original when she takes it.
    let taken = ada.export(&text(&import["id"])).await;
    assert_eq!(each(&taken, "id"), each(&import, "id"));
}

#[tokio::test]
async fn an_id_that_a_person_chose_holds_only_within_its_pack() {
    let server = Server::start().await;
    let bob = server.member("Bob").await;
    let mut pack = pack_of(&["intro", "0123456789abcdef"]);
    bob.import(&pack).await.created();
    pack["id"] = json!("another");
    assert_eq!(each(&bob.import(&pack).await.created(), "outcome"), ["added", "unchanged"]);
}

#[tokio::test]
async fn a_drafts_edits_are_replaced_only_on_request_and_then_stay_in_its_history() {
    let server = Server::start().await;
    let bob = server.member("Bob").await;
    let mut pack = pack_of(&["Hall"]);
    let id = each(&bob.import(&pack).await.created(), "id").remove(0);
    let edited = hall("Half done");
    let version = bob.save(&id, &edited).await["version"].take();
    let draft = async || bob.get(&format!("/drafts/{id}")).await.ok();

    assert_eq!(each(&bob.import(&pack).await.ok(), "outcome"), ["unchanged"]);
    shorten(&mut pack, 0);
    let detail = bob.import(&pack).await.problem(409, "pack_conflict");
    assert!(detail.contains("Level 1, “Hall”"), "{detail}");
    assert_eq!(draft().await["text"], edited);

    bob.post("/packs?replace=true", pack).await.ok();
    assert_has(&draft().await["level"], json!({"name": "Hall", "published": 2, "changed": false}));
    assert_eq!(bob.get(&format!("/drafts/{id}/snapshots/{version}")).await.ok()["text"], edited);
}

#[tokio::test]
async fn a_deleted_level_comes_back_as_a_new_one_and_leaves_no_credit_behind() {
    let server = Server::start().await;
    let bob = server.member("Bob").await;
    let mut pack = pack_of(&["Hall"]);
    pack["levels"][0]["author"] = json!("Ada");
    let id = each(&bob.import(&pack).await.created(), "id").remove(0);
    assert_eq!(bob.get("/me/data").await.ok()["levels"][0]["claimedAuthor"], "Ada");
    bob.delete(&format!("/levels/{id}"), json!({})).await.done();
    let claims = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM imported_levels");
    assert_eq!(claims.fetch_one(&mut server.database().await).await.unwrap(), 0);
    assert_eq!(each(&bob.import(&pack).await.ok(), "outcome"), ["added"]);
}
