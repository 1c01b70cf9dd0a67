//! A level's report, its points of no return, and the impact of an edit.

use serde_json::json;

use crate::support::people::{hall, short_hall, text};
use crate::support::{Server, assert_has, go, shell};

#[tokio::test]
async fn a_report_counts_tries_wins_losses_and_quits() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = author.publish("Hall").await;
    server.guest().await.win(&id).await;
    server.guest().await.open(&id).await.play_all([go("S"), shell("undo"), go("E"), go("E")]).await;
    server.guest().await.open(&id).await.play(go("E")).await;

    let report = format!("/levels/{id}/report");
    let expected = json!({
        "par": 2,
        "sample": 4,
        "outcomes": {"attempts": 4, "won": 2, "lost": 1, "abandoned": 1},
        "triesToWin": [{"value": 1, "count": 1}, {"value": 2, "count": 1}],
        "playersWithoutWin": 1,
        "turnsOfWins": [{"value": 2, "count": 2}],
        "quits": [{"cell": {"x": 1, "y": 0}, "count": 1}],
        "losses": [{"cell": {"x": 0, "y": 1}, "count": 1}],
        "moves": [{"count": 3}, {"count": 2}, {"count": 1}],
        "causes": [{"cause": "seen", "example": {"replay": "~2", "action": 1}}],
        "solutions": [{"turns": 2, "count": 2}],
    });
    assert_has(&author.get(&report).await.ok(), expected);
    author.post("/replays/~2/film", json!({})).await.ok();

    for narrower in ["bots=only", "revision=2", "to=2001-01-01", "from=2999-01-01"] {
        let report = author.get(&format!("{report}?{narrower}")).await.ok();
        assert_has(&report, json!({"outcomes": {"attempts": 0}, "sample": 0}));
    }
    author.get(&format!("{report}?from=yesterday")).await.problem(400, "malformed_url");
    server.guest().await.get(&report).await.problem(403, "role_needed");
}

#[tokio::test]
async fn a_level_has_an_estimate_from_its_publication_and_a_turnout_from_its_players() {
    let server = Server::start().await;
    let author = server.guest().await;
    let visitor = server.visitor();
    let draft = author.upload("Private").await;
    assert_has(&author.get(&format!("/levels/{draft}")).await.ok(), json!({"difficulty": null}));
    author.get(&format!("/levels/{draft}/turnout")).await.problem(404, "not_found");

    let id = author.publish("Hall").await;
    // Two turns without a choice to get wrong.
    let rated = json!({"difficulty": 1.0});
    assert_has(&visitor.get(&format!("/levels/{id}")).await.ok(), rated.clone());
    assert_has(&visitor.get("/levels?source=community").await.ok()["items"], json!([rated]));
    assert_has(&author.get(&format!("/levels/{id}/report")).await.ok(), rated);

    server.guest().await.win(&id).await;
    server.guest().await.open(&id).await.play_all([go("S"), shell("undo"), go("E")]).await;
    let turnout = visitor.get(&format!("/levels/{id}/turnout")).await.ok();
    assert_eq!(turnout, json!({"players": 2, "winners": 1, "attempts": 3, "wins": 1}));
}

#[tokio::test]
async fn a_funnel_counts_players_and_winners() {
    let server = Server::start().await;
    server.guest().await.win("grid-hall").await;
    server.guest().await.open("grid-hall").await;
    let stages = json!([{"level": "grid-hall", "name": "Hall", "players": 2, "winners": 1}]);
    let analyst = server.admin().await;
    assert_has(&analyst.get("/games/grid/funnel").await.ok()["items"], stages.clone());
    assert_has(&analyst.get("/analytics/levels").await.ok()["items"], stages);
}

/// Without dates the funnel reads running counts, and with them it counts the attempts.
#[tokio::test]
async fn a_funnel_keeps_count_as_players_go_on_and_leave() {
    let server = Server::start().await;
    let analyst = server.admin().await;
    let first = server.guest().await;
    let second = server.guest().await;
    let expect = async |players: u32, winners: u32| {
        for filter in ["", "?from=2000-01-01"] {
            let funnel = analyst.get(&format!("/games/grid/funnel{filter}")).await.ok();
            assert_has(&funnel["items"], json!([{"players": players, "winners": winners}]));
        }
    };
    expect(0, 0).await;
    let mut table = first.open("grid-hall").await;
    second.open("grid-hall").await;
    expect(2, 0).await;
    table.play_all(["E", "E"].map(go)).await;
    first.win("grid-hall").await;
    expect(2, 1).await;
    first.delete("/me", json!({})).await.done();
    expect(1, 0).await;
}

#[tokio::test]
async fn the_point_of_no_return_comes_before_the_loss() {
    let server = Server::start().await;
    let author = server.guest().await;
    // South is now a one-way step to safety, from which the only way on is into the guard.
    let trap = hall("Trap")
        .replace(r#""to": "lamp" }"#, r#""to": "lamp", "directed": true }"#)
        .replace(r#""facing": "N""#, r#""facing": "S""#);
    let id = author.publish("Hall").await;
    author.save(&id, &trap).await;
    author
        .post(&format!("/levels/{id}/publish"), json!({"solution": [go("E"), go("E")]}))
        .await
        .ok();
    let player = server.guest().await;
    assert_eq!(
        player.open(&id).await.play_all(["E", "W", "S", "S"].map(go)).await["status"],
        "lost"
    );
    player.open(&id).await.play(go("E")).await;

    let found = author.post(&format!("/levels/{id}/no-return"), json!({})).await.ok();
    let point =
        json!({"cell": {"x": 0, "y": 1}, "count": 1, "examples": [{"replay": "~1", "action": 3}]});
    assert_eq!(
        found,
        json!({"sample": 2, "winnable": 1, "unknown": 0, "pending": 0, "points": [point]})
    );
}

#[tokio::test]
async fn an_edit_shows_the_wins_it_breaks_and_the_losses_it_mends() {
    let server = Server::start().await;
    let author = server.guest().await;
    let player = server.guest().await;
    let id = author.publish("Hall").await;
    player.win(&id).await;
    player.open(&id).await.play(go("S")).await;
    let impact = format!("/levels/{id}/impact");
    let unchanged = json!({"wins": 1, "losses": 1, "broken": [], "nowWon": []});
    assert_eq!(author.post(&impact, json!({})).await.ok(), unchanged);

    let goal_at_the_lamp = hall("Hall")
        .replace(r#", "type": "goal""#, "")
        .replace(r#""lamp", "x""#, r#""lamp", "type": "goal", "x""#);
    author.save(&id, &goal_at_the_lamp).await;
    let changed = json!({"broken": [{"replay": "~1", "action": 2}], "nowWon": [{"replay": "~2", "action": 1}]});
    assert_has(&author.post(&impact, json!({})).await.ok(), changed);
    player.post(&impact, json!({})).await.problem(403, "not_yours");
}

#[tokio::test]
async fn a_report_and_an_impact_are_about_the_published_revision() {
    let server = Server::start().await;
    let author = server.guest().await;
    let player = server.guest().await;
    let id = author.publish("Hall").await;
    player.win(&id).await;
    author.save(&id, &short_hall("Short")).await;
    author.post(&format!("/levels/{id}/publish"), json!({"solution": [go("E")]})).await.ok();
    player.open(&id).await.play(go("E")).await;
    player.open(&id).await.play(shell("resign")).await;
    let impact = author.post(&format!("/levels/{id}/impact"), json!({})).await.ok();
    assert_eq!(impact, json!({"wins": 1, "losses": 0, "broken": [], "nowWon": []}));

    author.save(&id, &hall("Next")).await;
    let link = author.post(&format!("/levels/{id}/playtests"), json!({})).await.created();
    player.win(&text(&link["code"])).await;
    let report = async |query| author.get(&format!("/levels/{id}/report?{query}")).await.ok();
    assert_has(&report("").await, json!({"name": "Short", "par": 1, "sample": 2}));
    assert_has(&report("revision=3").await, json!({"name": "Next", "par": null, "sample": 1}));
}

#[tokio::test]
async fn no_move_is_blamed_where_there_never_was_a_win() {
    let server = Server::start().await;
    let author = server.guest().await;
    let sealed = text(&author.try_upload("charges", "..#T").await.created()["id"]);
    let link = author.post(&format!("/levels/{sealed}/playtests"), json!({})).await.created();
    server.guest().await.open(&text(&link["code"])).await.play(json!({"type": "turn"})).await;
    let found = author.post(&format!("/levels/{sealed}/no-return"), json!({})).await.ok();
    assert_has(&found, json!({"sample": 1, "unknown": 1, "points": []}));
    server
        .admin()
        .await
        .post("/levels/nowhere/no-return", json!({}))
        .await
        .problem(404, "not_found");
}
