//! A pack's group: what its owner sees, and what they do not.

use serde_json::{Value, json};

use crate::support::people::{PASSWORD, short_hall, text};
use crate::support::{Client, Server, assert_has, go, shell};

struct Class {
    owner: Client,
    /// The owner's, and the first of the pack. `grid-hall` is the second.
    level: String,
    /// These two are paths.
    pack: String,
    link: String,
}

impl Class {
    async fn open(server: &Server) -> Self {
        let owner = server.member("Ada").await;
        let level = owner.publish("Own").await;
        let draft = owner.upload("Draft").await;
        let pack = owner.pack("Halls", &[&level, &draft, "grid-hall"]).await;
        let link = owner.post(&format!("{pack}/group/link"), json!({})).await.ok();
        Self { owner, level, pack, link: format!("/groups/{}", text(&link["code"])) }
    }

    async fn admit(&self, server: &Server, name: &str) -> Client {
        let member = server.guest().await;
        member.post(&self.link, json!({"name": name})).await.ok();
        member
    }

    async fn members(&self) -> Value {
        self.owner.get(&format!("{}/group", self.pack)).await.ok()["members"].take()
    }

    /// The path of the first member's best replay of a level.
    async fn replay(&self, level: usize) -> String {
        format!("/replays/{}", text(&self.members().await[0]["results"][level]["replays"][0]))
    }

    async fn leave(&self, member: &Client) {
        member.delete(&self.pack.replace("/collections", "/me/groups"), json!({})).await.done();
    }
}

#[tokio::test]
async fn the_owner_gets_a_grid_of_stars_tries_hints_and_replays() {
    let server = Server::start().await;
    let class = Class::open(&server).await;
    let invitation = server.visitor().get(&class.link).await.ok();
    assert_has(&invitation["pack"], json!({"name": "Halls", "owner": {"name": "Ada"}}));
    assert!(invitation["terms"].to_string().contains("replays"));

    let zoe = class.admit(&server, "Zoë").await;
    class.admit(&server, "=cmd(), \"Al\"").await;
    server.guest().await.win(&class.level).await;
    let mut game = zoe.open(&class.level).await;
    game.play_all([go("S"), shell("restart")]).await;
    game.hint("move").await.ok();
    game.play_all(["E", "W", "E", "E"].map(go)).await;
    zoe.open(&class.level).await.play(go("E")).await;
    zoe.open(&class.level).await;
    zoe.win("grid-hall").await;

    let untried = json!({"stars": 0, "tries": 0, "hints": 0, "replays": []});
    let results =
        json!([{"stars": 1, "tries": 3, "hints": 1}, {"stars": 3, "tries": 1, "hints": 0}]);
    let members = class.members().await;
    assert_has(
        &members,
        json!([{"results": [untried, untried]}, {"name": "Zoë", "results": results}]),
    );
    let replays = members[1]["results"][0]["replays"].as_array().unwrap();
    assert_eq!(replays.len(), 2);
    let best = class.owner.get(&format!("/replays/{}", text(&replays[0]))).await.ok();
    assert_eq!(best, game.replay().await.ok());
    let shown = members.to_string();
    assert!(!shown.contains(&zoe.id().await) && !shown.contains(&game.id));

    let csv = class.owner.get(&format!("{}/group/csv?bom=true", class.pack)).await;
    assert_eq!(csv.header("content-type"), "text/csv; charset=utf-8");
    let lines: Vec<_> = str::from_utf8(&csv.body).unwrap().lines().collect();
    assert!(lines[0].starts_with("\u{feff}Name,Stars,1. Own: stars,1. Own: tries,1. Own: hints,"));
    assert_eq!(lines[1], r#""'=cmd(), ""Al""",0,0,0,0,,0,0,0,"#);
    let start = format!("Zoë,4,1,3,1,http://games.test/replays/{},3,1,0,", text(&replays[0]));
    assert!(lines[2].starts_with(&start), "{}", lines[2]);

    class.owner.save(&class.level, &short_hall("Own")).await;
    class.owner.post(&format!("{}/publish", class.pack), json!({"resetRecords": true})).await.ok();
    zoe.open(&class.level).await.play(go("E")).await;
    assert_eq!(class.members().await[1]["results"][0]["stars"], 3);
}

#[tokio::test]
async fn after_a_member_leaves_even_the_levels_author_sees_nothing() {
    let server = Server::start().await;
    let class = Class::open(&server).await;
    let member = class.admit(&server, "Sam").await;
    member.win(&class.level).await;
    let replay = class.replay(0).await;
    class.owner.get(&replay).await.ok();
    let joined = json!([{"packName": "Halls", "owner": {"name": "Ada"}, "name": "Sam"}]);
    assert_has(&member.get("/me/groups").await.ok()["items"], joined);
    assert_has(&member.get("/me/data").await.ok()["player"]["groups"], json!([{"name": "Sam"}]));

    class.leave(&member).await;
    assert_eq!(class.members().await, json!([]));
    class.owner.get(&replay).await.problem(404, "not_found");
    assert_eq!(member.progress().await[0]["stars"], 3);
}

#[tokio::test]
async fn adding_a_level_shows_no_game_from_before_joining_nor_any_against_a_person() {
    let server = Server::start().await;
    let class = Class::open(&server).await;
    let later = server.guest().await.publish("Later").await;
    let member = server.guest().await;
    member.win("grid-hall").await;
    member.win(&later).await;
    member.post(&class.link, json!({"name": "Sam"})).await.ok();
    let edit = json!({"name": "Halls", "levels": ["grid-hall", later, "ctf-yard"]});
    class.owner.put(&class.pack, edit).await.ok();
    let mut online = member.open_with("ctf-yard", json!({"mode": "online"})).await;
    server.guest().await.join(&online).await;
    online.play(shell("resign")).await;

    let results = async || class.members().await[0]["results"].take();
    let nothing = json!({"stars": 0, "tries": 0, "replays": []});
    assert_has(&results().await, json!([{"stars": 3}, nothing, nothing]));

    member.win(&later).await;
    let mut against_bot = member.open("ctf-yard").await;
    super::take_turn(&server, &mut against_bot).await;
    assert_has(&results().await, json!([{}, {"stars": 3, "tries": 1}, nothing]));
    against_bot.play(shell("resign")).await;
    assert_eq!(results().await[2]["tries"], 1);
    class.owner.get(&class.replay(2).await).await.ok();
}

#[tokio::test]
async fn a_members_replay_is_a_spoiler_like_any_other() {
    let server = Server::start().await;
    let class = Class::open(&server).await;
    class.admit(&server, "Sam").await.win("grid-hall").await;
    let film = format!("{}/film", class.replay(1).await);

    class.owner.post(&film, json!({})).await.problem(409, "spoiler");
    class.owner.post(&format!("{film}?spoil=true"), json!({})).await.ok();
    class.owner.win("grid-hall").await;
    assert_eq!(class.owner.get("/levels/grid-hall/leaderboard").await.ok()["own"], Value::Null);
}

#[tokio::test]
async fn the_owner_closes_the_link_removes_a_member_and_ends_the_group() {
    let server = Server::start().await;
    let class = Class::open(&server).await;
    let sam = class.admit(&server, "Sam").await;
    let kim = class.admit(&server, "Kim").await;
    kim.post(&class.link, json!({"name": " SAM "})).await.problem(409, "name_taken");
    kim.post(&class.link, json!({"name": " "})).await.problem(422, "invalid_text");
    sam.post(&class.link, json!({"name": "Sam B"})).await.ok();

    let link = format!("{}/group/link", class.pack);
    class.owner.delete(&link, json!({})).await.done();
    class.owner.post(&link, json!({})).await.ok();
    kim.post(&class.link, json!({"name": "Kim"})).await.problem(404, "not_found");
    let members = class.members().await;
    assert_has(&members, json!([{"name": "Kim"}, {"name": "Sam B"}]));

    let removal = format!("/group-members/{}", text(&members[0]["id"]));
    class.owner.delete(&removal, json!({})).await.done();
    assert!(kim.names("/me/groups").await.is_empty());
    let group = format!("{}/group", class.pack);
    class.owner.delete(&group, json!({})).await.done();
    assert_has(&class.owner.get(&group).await.ok(), json!({"code": null, "members": []}));
}

#[tokio::test]
async fn a_place_follows_a_merge_is_hidden_by_suspension_and_goes_with_erasure() {
    let server = Server::start().await;
    let admin = server.admin().await;
    let class = Class::open(&server).await;
    let account = server.member("Samuel").await;
    let merge = json!({"name": "Samuel", "password": PASSWORD, "merge": true});
    for name in ["Sam", "Sam on a phone"] {
        let guest = class.admit(&server, name).await;
        guest.win(&class.level).await;
        guest.post("/sign-in", merge.clone()).await.ok();
    }
    assert_has(&class.members().await, json!([{"name": "Sam", "results": [{"tries": 2}, {}]}]));

    let replay = class.replay(0).await;
    let standing = format!("/admin/players/{}", account.id().await);
    admin.patch(&standing, json!({"suspended": true})).await.done();
    assert_eq!(class.members().await, json!([]));
    class.owner.get(&replay).await.problem(404, "not_found");
    admin.patch(&standing, json!({"suspended": false})).await.done();
    class.owner.get(&replay).await.ok();

    account.delete("/me", json!({"password": PASSWORD})).await.done();
    assert_eq!(class.members().await, json!([]));
    let other = class.admit(&server, "Kim").await;
    class.owner.delete("/me", json!({"password": PASSWORD})).await.done();
    assert!(other.names("/me/groups").await.is_empty());
}

#[tokio::test]
async fn a_group_has_at_most_two_hundred_members() {
    let server = Server::start().await;
    let class = Class::open(&server).await;
    let first = class.admit(&server, "First").await;
    for number in 1..200 {
        class.admit(&server, &format!("Pupil {number}")).await;
    }
    let late = server.guest().await;
    let join = async || late.post(&class.link, json!({"name": "Late"})).await;
    assert!(join().await.problem(422, "too_many").contains("200 members"));
    first.post(&class.link, json!({"name": "Renamed"})).await.ok();
    class.leave(&first).await;
    join().await.ok();
}
