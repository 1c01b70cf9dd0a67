//! The event stream.

use serde_json::json;

use super::{online_game, take_turn};
use crate::support::{Server, assert_has, go, shell};

#[tokio::test]
async fn each_player_is_told_of_every_step_from_their_own_side() {
    let server = Server::start().await;
    let (mut blue, mut red) = online_game(&server, "ctf-yard").await;
    let mut to_blue = blue.events("").await;
    let mut to_red = red.events("").await;
    let reply = take_turn(&server, &mut blue).await;
    assert_eq!(to_blue.step().await, reply["steps"][0]);
    let view = red.session().await["view"].take();
    assert_has(&to_red.step().await, json!({"number": 1, "seq": 0, "toMove": 1, "view": view}));

    red.play(shell("resign")).await;
    assert_has(&to_blue.step().await, json!({"status": "won", "ending": {"cause": "resigned"}}));
    assert_eq!(to_red.step().await["status"], "lost");
}

#[tokio::test]
async fn a_stream_resumes_after_a_restart_with_the_same_steps() {
    let mut server = Server::start().await;
    let (mut blue, mut red) = online_game(&server, "ctf-yard").await;
    let mut live = red.events("").await;
    let mut steps = Vec::new();
    for turn in 0..3 {
        take_turn(&server, if turn % 2 == 0 { &mut blue } else { &mut red }).await;
        steps.push(live.step().await);
    }
    server.restart().await;
    assert_eq!(live.next("step").await, None);

    let mut from_the_start = red.events("?after=0").await;
    for step in &steps {
        assert_eq!(&from_the_start.step().await, step);
    }
    let path = format!("/sessions/{}/events?after=0", red.id);
    let mut resumed = red.client.with_header("last-event-id", "2").events(&path).await;
    take_turn(&server, &mut red).await;
    assert_eq!(resumed.step().await, steps[2]);
    assert_eq!(resumed.step().await["number"], 4);
}

#[tokio::test]
async fn a_stream_that_is_not_read_is_ended_without_a_gap() {
    let server = Server::start().await;
    let mut table = server.guest().await.open("grid-hall").await;
    let mut unread = table.events("").await;
    table.play_all(["E", "W"].repeat(35).into_iter().map(go)).await;
    let mut last = 0;
    while let Some((_, step)) = unread.next("step").await {
        last += 1;
        assert_eq!(step["number"], last);
    }
    assert_eq!(table.events(&format!("?after={last}")).await.step().await["number"], last + 1);
}

#[tokio::test]
async fn a_player_has_eight_streams_on_a_session() {
    let server = Server::start().await;
    let (blue, red) = online_game(&server, "ctf-yard").await;
    let mut streams = futures_util::future::join_all((0..8).map(|_| blue.events(""))).await;
    blue.client.get(&format!("/sessions/{}/events", blue.id)).await.problem(429, "rate_limited");
    red.events("").await;
    streams.pop();
    assert_eq!(blue.events("").await.contest().await["toMove"], 0);
}
