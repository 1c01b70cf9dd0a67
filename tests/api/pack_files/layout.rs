//! An edit of one tile is a small diff in every download, in every game.

use serde_json::{Value, json};

use crate::support::people::text;
use crate::support::{Client, Server};

/// The lines that a diff would remove and add, if it has one hunk, and otherwise more.
fn changed_lines(before: &str, after: &str) -> usize {
    let [before, after] = [before, after].map(|file| Vec::from_iter(file.lines()));
    let same = |(one, other): &(&&str, &&str)| one == other;
    let head = before.iter().zip(&after).take_while(same).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(same).count();
    before.len() + after.len() - 2 * (head + tail)
}

/// The level's own file, and the pack that holds it.
async fn downloads(author: &Client, id: &str, collection: &str, level: &Value) -> [String; 2] {
    assert_eq!(author.save(id, &level.to_string()).await["valid"], true, "{level}");
    let file = author.get(&format!("/levels/{id}/file")).await;
    [file, author.try_export(collection).await].map(|reply| {
        reply.ok();
        String::from_utf8(reply.body.into()).unwrap()
    })
}

/// Each edit gives a key of the level a new value, and follows the one before.
async fn assert_small_diffs(mut level: Value, edits: &[(&str, Value)]) {
    let server = Server::start().await;
    let author = server.guest().await;
    let id =
        text(&author.try_upload(&text(&level["game"]), level.to_string()).await.created()["id"]);
    let collection = author.collect(&[&id]).await;
    let mut before = downloads(&author, &id, &collection, &level).await;
    for (key, value) in edits {
        // `/file` is the normal form, which has no rows for a layer that is all blank.
        let begins_layer = level[key].is_null() && value[0].is_string();
        level[key] = value.clone();
        let after = downloads(&author, &id, &collection, &level).await;
        for (before, after) in before.iter().zip(&after).skip(begins_layer.into()) {
            assert!((1..=3).contains(&changed_lines(before, after)), "{before}{after}");
        }
        before = after;
    }
}

fn cells(cells: &[[i32; 2]]) -> Value {
    cells.iter().map(|[x, y]| json!({"x": x, "y": y})).collect()
}

#[tokio::test]
async fn in_silent_charges() {
    let rows = |second: &str| ("tiles", json!(["T....", second, ".....", "....."]));
    let level = json!({"game": "charges", "tiles": rows(".....").1});
    let edits = ["..#..", ".....", "G....", "G.G..", "..G..", "..GC.", "..GCT", "..G.T"];
    assert_small_diffs(level, &edits.map(rows)).await;
}

#[tokio::test]
async fn in_silent_grid() {
    let node = |id: &str, x: i32, kind: &str| json!({"id": id, "x": x, "y": 0, "type": kind});
    let long = "a node with a long name, which no line is broken for";
    let nodes = |kind| json!([node("a", 0, "start"), node(long, 1, kind), node("c", 2, "goal")]);
    let edges = |slippery: bool| json!([{"from": "a", "to": long, "slippery": slippery}, {"from": long, "to": "c"}]);
    let level = json!({"game": "grid", "nodes": nodes("normal"), "edges": edges(false)});
    let edits = [
        ("nodes", nodes("breakable")),
        ("nodes", nodes("normal")),
        ("edges", edges(true)),
        ("enemies", json!([{"node": long, "facing": "E"}])),
        ("enemies", json!([])),
    ];
    assert_small_diffs(level, &edits).await;
}

#[tokio::test]
async fn in_reactor_maintenance() {
    let tiles = |third: &str| json!(["######", "#....#", third, "######"]);
    let pipes = |second: &str| json!(["......", second, "......", "......"]);
    let level = json!({
        "game": "reactor", "tiles": tiles("#....#"), "robot": {"x": 1, "y": 1},
        "reactors": cells(&[[4, 1]]),
    });
    let edits = [
        ("tiles", tiles("#...##")),
        ("fuel", pipes(".+....")),
        ("fuel", pipes(".++...")),
        ("terminals", cells(&[[1, 2]])),
        ("terminals", cells(&[[1, 2], [2, 2]])),
        ("hazards", json!([{"x": 3, "y": 1, "heat": 1}])),
    ];
    assert_small_diffs(level, &edits).await;
}

#[tokio::test]
async fn in_mines() {
    let level = json!({"game": "mines", "clues": true, "fixedMines": cells(&[[3, 3]])});
    let edits = [
        ("fixedMines", cells(&[[3, 3], [2, 0]])),
        ("fixedMines", cells(&[[3, 3], [2, 0], [1, 4]])),
        ("givens", cells(&[[1, 1]])),
        ("givens", cells(&[[1, 1], [2, 2]])),
        ("exit", json!({"x": 5, "y": 4})),
    ];
    assert_small_diffs(level, &edits).await;
}

#[tokio::test]
async fn in_backyard_ctf() {
    let side = |y: i32| json!({"depth": 3, "flag": {"x": 3, "y": y}, "starts": cells(&[[0, y]])});
    let rows = |middle: &str| {
        let open = ".......";
        ("tiles", json!([open, open, open, middle, open, open, open]))
    };
    let level = json!({
        "game": "ctf", "width": 7, "height": 7, "keepOut": 0, "blue": side(0), "red": side(6),
    });
    let mut moved = side(0);
    moved["starts"] = cells(&[[1, 0]]);
    assert_small_diffs(level, &[rows("...#..."), rows("...#~.."), ("blue", moved)]).await;
}
