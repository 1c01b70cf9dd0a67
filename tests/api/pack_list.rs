//! The community's list of packs, and the home page's.

use serde_json::json;

use crate::support::{Client, Server, assert_has};

fn id_of(pack: &str) -> &str {
    pack.trim_start_matches("/collections/")
}

async fn set_listed(owner: &Client, pack: &str, listed: bool) {
    owner.put(&format!("{pack}/listing"), json!({"listed": listed})).await.done();
}

async fn listed_pack(server: &Server, owner: &Client, name: &str) -> String {
    server.pass_seconds(1);
    let pack = owner.pack(name, &["grid-hall"]).await;
    set_listed(owner, &pack, true).await;
    pack
}

#[tokio::test]
async fn a_pack_is_listed_only_while_its_owner_says_so_and_it_has_a_level_to_play() {
    let server = Server::start().await;
    let owner = server.member("Ada").await;
    let draft = owner.upload("Draft").await;
    let level = owner.publish("Public").await;
    let pack = owner.pack("Halls", &[&draft, &level]).await;
    let listed = async || server.visitor().get("/packs").await.ok()["items"].take();
    assert_eq!(listed().await, json!([]));

    set_listed(&owner, &pack, true).await;
    let summary =
        json!({"name": "Halls", "owner": {"name": "Ada"}, "levels": [level], "game": "grid"});
    assert_has(&listed().await, json!([summary]));
    set_listed(&owner, &pack, false).await;
    assert_eq!(listed().await, json!([]));
    server.visitor().get(&pack).await.ok();

    set_listed(&owner, &pack, true).await;
    owner.post(&format!("/levels/{level}/unpublish"), json!({})).await.done();
    assert_eq!(listed().await, json!([]));
}

#[tokio::test]
async fn packs_are_found_by_name_description_tag_owner_and_game() {
    let server = Server::start().await;
    let ada = server.member("Ada").await;
    let pack = listed_pack(&server, &ada, "Halls").await;
    let edit = json!({
        "name": "Étude", "description": "For 100% beginners", "tags": ["Week One"],
        "levels": ["grid-hall", "ctf-yard"],
    });
    ada.put(&pack, edit).await.ok();
    listed_pack(&server, &server.member("Grace").await, "Other").await;

    let find = async |query: &str| server.visitor().names(&format!("/packs?{query}")).await;
    let by_owner = format!("author={}", ada.id().await);
    for query in
        ["q=ETUDE", "q=beginners+ada", "q=%25", "q=week", "tag=week-one", "game=ctf", &by_owner]
    {
        assert_eq!(find(query).await, ["Étude"], "{query}");
    }
    assert!(find("q=etude+grace").await.is_empty() && find("tag=week").await.is_empty());
    assert_eq!(find("game=grid").await, ["Other", "Étude"]);
    assert_eq!(find("limit=1&cursor=1").await, ["Étude"]);
    server.visitor().get("/packs?game=chess").await.problem(404, "not_found");
}

#[tokio::test]
async fn an_admin_features_listed_packs_in_an_order() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let owner = server.guest().await;
    let one = listed_pack(&server, &owner, "One").await;
    let two = listed_pack(&server, &owner, "Two").await;
    listed_pack(&server, &owner, "Three").await;
    let private = owner.pack("Private", &["grid-hall"]).await;
    let feature = async |packs: &[&String]| {
        let ids: Vec<_> = packs.iter().map(|pack| id_of(pack)).collect();
        admin.put("/admin/featured", json!({"packs": ids})).await
    };
    let featured = async || server.visitor().names("/packs?featured=true").await;

    feature(&[&two, &one]).await.done();
    assert_eq!(featured().await, ["Two", "One"]);
    feature(&[&one, &two]).await.done();
    assert_eq!(owner.names("/packs").await, ["One", "Two", "Three"]);
    assert!(feature(&[&private]).await.problem(422, "invalid_request").contains("Private"));
    feature(&[&one, &one]).await.problem(422, "invalid_text");
    assert!(feature(&[&one; 13]).await.problem(422, "too_many").contains("12"));
    assert_eq!(featured().await, ["One", "Two"]);

    set_listed(&owner, &one, false).await;
    set_listed(&owner, &one, true).await;
    assert_eq!(featured().await, ["Two"]);
}

#[tokio::test]
async fn an_admin_takes_a_pack_off_the_list_whatever_its_owner_does() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let owner = server.guest().await;
    let pack = listed_pack(&server, &owner, "Rude").await;
    let moderation = format!("/admin/packs/{}", id_of(&pack));
    admin.put("/admin/featured", json!({"packs": [id_of(&pack)]})).await.done();

    admin.patch(&moderation, json!({"hidden": true})).await.done();
    set_listed(&owner, &pack, false).await;
    assert_eq!(owner.post(&format!("{pack}/publish"), json!({})).await.ok()["listed"], false);
    assert!(owner.names("/packs").await.is_empty());
    assert_has(&owner.get(&format!("{pack}/overview")).await.ok(), json!({"hidden": true}));
    let found = admin.get("/admin/packs?q=rude").await.ok();
    assert_has(&found["items"], json!([{"hidden": true, "featured": false}]));

    admin.patch(&moderation, json!({"hidden": false})).await.done();
    assert_eq!(owner.names("/packs").await, ["Rude"]);
    let suspension = format!("/admin/players/{}", owner.id().await);
    admin.patch(&suspension, json!({"suspended": true})).await.done();
    assert!(admin.names("/packs").await.is_empty());
}
