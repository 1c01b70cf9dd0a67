//! The cards that links unfurl into: their tags, their pictures, and what gets neither.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use serde_json::json;

use crate::support::people::{hall, short_hall, text};
use crate::support::{Client, Reply, Scene, Server, go, test_campaigns};

const HOST: &str = "http://games.test";

/// A page's `meta` tags by their name or property, still escaped.
async fn tags(client: &Client, path: &str) -> BTreeMap<String, String> {
    let reply = client.send("GET", path, "").await;
    assert_eq!((reply.status, reply.header("cache-control")), (200, "no-cache"), "{path}");
    let page = String::from_utf8_lossy(&reply.body).into_owned();
    let tag = |tag: &str| {
        let quoted: Vec<_> = tag.split('>').next()?.split('"').collect();
        Some(((*quoted.get(1)?).to_owned(), (*quoted.get(3)?).to_owned()))
    };
    page.split("<meta ").skip(1).filter_map(tag).collect()
}

async fn poster(client: &Client, path: &str) -> Reply {
    let address = &tags(client, path).await["og:image"];
    client.send("GET", address.strip_prefix(HOST).unwrap(), "").await
}

/// How many pixels of a poster have a colour.
fn pixels_of(colour: u32, poster: &Reply) -> usize {
    assert_eq!((poster.status, poster.header("content-type")), (200, "image/png"));
    let mut reader = png::Decoder::new(Cursor::new(&poster.body[..])).read_info().unwrap();
    let mut rgb = vec![0; 1200 * 630 * 3];
    let frame = reader.next_frame(&mut rgb).unwrap();
    assert_eq!((frame.width, frame.height), (1200, 630));
    rgb.chunks(3).filter(|pixel| **pixel == colour.to_be_bytes()[1..]).count()
}

#[tokio::test]
async fn what_is_public_has_a_card_of_its_own() {
    let server = Server::start().await;
    let scene = Scene::stage(&server).await;
    let author = scene.client(&server, "author");
    let about = json!({"description": "Mind the rug.\n\nThen the stairs.", "tags": []});
    author.put(&scene.fill("/levels/<level>/about"), about).await.ok();
    let pack = json!({"name": "Halls", "description": "Short.", "levels": [scene.get("level"), scene.get("draft"), "grid-hall"]});
    author.put(&scene.fill("/collections/<collection>"), pack).await.ok();
    let day = text(&author.get("/dailies/today").await.ok()["name"]);
    let day = format!("Daily for {day}");

    let aim = "Reach the flag without being seen.";
    let shipped = format!("A Silent Grid level, par 2. {aim}");
    let published = "A Silent Grid level by Ada, par 2. Mind the rug. Then the stairs.";
    let daily = "Silent Grid, Moonlit Mines. Everyone gets the same boards, and only your first try is ranked.";
    let replay = format!("Watch a game of Silent Grid, move by move. {aim}");
    let mut posters = BTreeSet::new();
    for (path, title, description, subject) in [
        ("/play/grid-hall", "Hall", shipped.as_str(), "/levels/grid-hall"),
        ("/levels/<level>", "Finished", published, "/levels/<level>"),
        (
            "/collections/<collection>",
            "Halls",
            "A pack of 2 levels by Ada. Short.",
            "/collections/<collection>",
        ),
        ("/games/grid", "Silent Grid", &format!("{aim} 1 level."), "/games/grid"),
        ("/daily", &day, daily, "/daily/<today>"),
        ("/daily/<today>", &day, daily, "/daily/<today>"),
        ("/replays/<shared>", "Replay of Hall", &replay, "/replays/<shared>"),
    ] {
        let path = scene.fill(path);
        let card = tags(&server.visitor(), &format!("{path}?at=2")).await;
        assert_eq!([&card["og:title"], &card["og:description"]], [title, description]);
        assert_eq!(card["og:url"], format!("{HOST}{path}"));
        assert_eq!(card["twitter:card"], "summary_large_image");
        let image = scene.fill(&format!("{HOST}/posters{subject}.png?v="));
        assert!(card["og:image"].starts_with(&image), "{card:?}");
        let poster = poster(&server.visitor(), &path).await;
        let goal = 0xffcf47;
        assert!(pixels_of(goal, &poster) > 50, "{path} shows no goal");
        posters.insert(poster.body);
    }
    // One hall, two halls, the dailies, and a hall with a sign to play it.
    assert_eq!(posters.len(), 4);
}

#[tokio::test]
async fn what_is_private_has_the_plain_card_and_no_picture_whoever_asks() {
    let server = Server::start().await;
    let scene = Scene::stage(&server).await;
    let [author, admin] = ["author", "admin"].map(|name| scene.client(&server, name));
    let share = async |session: &str| {
        author.post(&format!("/replays/{session}/sharing"), json!({"shared": true})).await.ok();
        format!("/replays/{session}")
    };
    let drafts = json!({"name": "Soon", "levels": [scene.get("draft")]});
    let drafts = text(&author.post("/collections", drafts).await.created()["id"]);
    let mut paths = vec![
        format!("/collections/{drafts}"),
        share(scene.get("test")).await,
        share(scene.get("missed")).await,
        share(&author.win(&scene.fill("<level>@draft")).await).await,
    ];
    let [hidden, unpublished] = [author.publish("Rude").await, author.publish("Old").await];
    for level in [&hidden, &unpublished] {
        paths.extend([format!("/levels/{level}"), share(&author.win(level).await).await]);
    }
    for path in &paths[4..] {
        assert!(tags(&author, path).await.contains_key("og:url"), "{path}");
    }
    // A picture that is in the cache must go too.
    assert_eq!(poster(&author, &paths[4]).await.status, 200);
    admin.patch(&format!("/admin/levels/{hidden}"), json!({"hidden": true})).await.done();
    author.post(&format!("/levels/{unpublished}/unpublish"), json!({})).await.done();
    let others = "/levels/<draft> /play/<draft> /play/<level>@draft /playtests/<playtest> \
                  /levels/<playtest> /play/<playtest> /play/<puzzle> /replays/<won> /replays/~1 \
                  /sessions/<shared> /join/<invitation> /account/recover/<reset> /daily/<tomorrow> \
                  /play/daily-grid-<tomorrow> /studio/levels/<level> /levels/nothing /daily/never \
                  /groups/<group> /pack-playtests/<pack-playtest> /collections/<pack-playtest>";
    paths.extend(scene.fill(others).split(' ').map(str::to_owned));

    let home = server.visitor().send("GET", "/", "").await.body;
    for client in [server.visitor(), author, admin] {
        for path in &paths {
            assert_eq!(client.send("GET", path, "").await.body, home, "{path}");
            let picture = client.send("GET", &format!("/posters{path}.png"), "").await;
            assert_eq!(picture.problem(404, "not_found"), "There is no such picture.");
        }
    }
}

#[tokio::test]
async fn a_closed_site_has_only_the_plain_card() {
    let code = Some("sesame".to_owned());
    let server = Server::start_with(test_campaigns(), |config| config.join_code = code).await;
    let stranger = server.visitor();
    assert_eq!(tags(&stranger, "/play/grid-hall").await, tags(&stranger, "/").await);
    stranger.send("GET", "/posters/levels/grid-hall.png", "").await.problem(404, "not_found");
    let logo = 0xf2763a;
    assert!(pixels_of(logo, &poster(&stranger, "/").await) > 1000);
}

#[tokio::test]
async fn a_picture_is_the_same_however_a_game_went_and_wherever_its_mines_are() {
    let server = Server::start().await;
    let author = server.member("Ada").await;
    let mut replays = Vec::new();
    for moves in [vec![go("E"), go("E")], vec![go("S")]] {
        let mut table = author.open("grid-hall").await;
        table.play_all(moves).await;
        author.post(&format!("/replays/{}/sharing", table.id), json!({"shared": true})).await.ok();
        let path = format!("/replays/{}", table.id);
        let description = tags(&author, &path).await.remove("og:description");
        replays.push((description, poster(&author, &path).await.body));
    }
    assert_eq!(replays[0], replays[1]);

    let mut fields = Vec::new();
    for mine in [json!({"x": 2, "y": 0}), json!({"x": 3, "y": 2})] {
        let file = json!({"name": "Field", "fixedMines": [mine]});
        let id = text(&author.try_upload("mines", file.to_string()).await.created()["id"]);
        author.post(&format!("/levels/{id}/publish"), json!({})).await.ok();
        fields.push(poster(&author, &format!("/levels/{id}")).await.body);
    }
    assert_eq!(fields[0], fields[1]);
}

#[tokio::test]
async fn users_text_stays_text() {
    let server = Server::start().await;
    let hostile = r#""></title><b a='{{card}}'>&lt;"#;
    let escaped = "&quot;&gt;&lt;/title&gt;&lt;b a='{{card}}'&gt;&amp;lt;";
    server.admin().await.put("/admin/site", json!({"name": hostile})).await.ok();
    let author = server.member("Ada").await;
    let id = author.publish(hostile).await;
    let about = json!({"description": hostile, "tags": []});
    author.put(&format!("/levels/{id}/about"), about).await.ok();

    let path = format!("/levels/{id}");
    let card = tags(&author, &path).await;
    assert_eq!([&card["og:title"], &card["og:site_name"]], [escaped; 2]);
    assert!(card["og:description"].ends_with(escaped));
    let page = String::from_utf8_lossy(&author.send("GET", &path, "").await.body).into_owned();
    assert!(page.contains(&format!("<title>{escaped} · {escaped}</title>")));
    assert!(!page.contains("<b "));
}

#[tokio::test]
async fn addresses_are_those_of_the_public_url() {
    let url = "https://play.test".parse().ok();
    let server = Server::start_with(test_campaigns(), |config| config.public_url = url).await;
    let card = tags(&server.visitor(), "/play/grid-hall").await;
    assert_eq!(card["og:url"], "https://play.test/play/grid-hall");
    assert!(card["og:image"].starts_with("https://play.test/posters/levels/grid-hall.png"));
}

#[tokio::test]
async fn a_picture_can_be_cached_until_its_level_is_published_again() {
    let server = Server::start().await;
    let author = server.member("Ada").await;
    let id = author.publish("Hall").await;
    let path = format!("/levels/{id}");
    let first_card = tags(&author, &path).await;
    let first = poster(&author, &path).await;
    assert_eq!(first.header("cache-control"), "public, max-age=600");
    assert_eq!(first.header("cross-origin-resource-policy"), "cross-origin");
    let returning = author.with_header("if-none-match", first.header("etag"));

    author.save(&id, &short_hall("Secret")).await;
    assert_eq!(tags(&author, &path).await, first_card);
    assert_eq!(poster(&returning, &path).await.status, 304);

    author.post(&format!("{path}/publish"), json!({"solution": [go("E")]})).await.ok();
    assert_ne!(tags(&author, &path).await["og:image"], first_card["og:image"]);
    let second = poster(&returning, &path).await;
    assert!(second.status == 200 && second.body != first.body);
}

#[tokio::test]
async fn past_the_rate_limit_a_page_is_still_served() {
    let server = Server::start_with(test_campaigns(), |config| config.rate_limits = true).await;
    let eager = server.visitor();
    let mut cards = 0;
    while tags(&eager, "/play/grid-hall").await["og:title"] == "Hall" && cards < 10_000 {
        cards += 1;
    }
    assert!((600..10_000).contains(&cards), "{cards}");
    let mut statuses = BTreeSet::new();
    for _ in 0..100 {
        statuses.insert(eager.send("GET", "/posters/levels/nothing.png", "").await.status);
    }
    assert!(statuses.contains(&429), "{statuses:?}");
}

#[tokio::test]
async fn a_level_as_wide_as_can_be_is_drawn() {
    let server = Server::start().await;
    let author = server.member("Ada").await;
    let far = r#"{"id": "a", "x": -100000, "y": -100000}, {"id": "z", "x": 100000, "y": 100000},"#;
    let file = hall("Wide").replace(r#""nodes": ["#, &format!(r#""nodes": [{far}"#));
    assert!(file.contains(far));
    let id = text(&author.try_upload("grid", file).await.created()["id"]);
    let solution = json!({"solution": [go("E"), go("E")]});
    author.post(&format!("/levels/{id}/publish"), solution).await.ok();
    let lawn = 0xa9c79a;
    assert!(pixels_of(lawn, &poster(&author, &format!("/levels/{id}")).await) > 300_000);
}
