use std::fs;

use super::{Scratch, exits, turnstone};
use crate::support::{Server, json_lines};

#[tokio::test]
async fn an_export_is_current_beside_a_running_server() {
    let server = Server::start().await;
    let scratch = Scratch::new();
    server.guest().await.win("grid-hall").await;
    let out = scratch.path("out");
    for format in ["parquet", "csv", "jsonl"] {
        let printed = exits(
            0,
            turnstone(&[
                &"export",
                &"--data",
                &server.data(),
                &"--format",
                &format,
                &"--out",
                &out,
            ]),
        );
        assert!(printed.out.contains(&format!("actions.{format}: 2 rows")), "{}", printed.out);
    }
    assert_eq!(fs::read_dir(&out).unwrap().count(), 18);
    assert_eq!(
        json_lines(&fs::read_to_string(out.join("attempts.jsonl")).unwrap())[0]["outcome"],
        "won"
    );
    assert_eq!(fs::read_to_string(out.join("actions.csv")).unwrap().lines().count(), 3);

    let plain = fs::read_to_string(out.join("levels.csv")).unwrap();
    let mut marked = turnstone(&[&"export", &"--data", &server.data(), &"--out", &out]);
    marked.args(["--format", "csv", "--bom"]);
    exits(0, marked);
    assert!(plain.starts_with("level,"));
    assert_eq!(fs::read_to_string(out.join("levels.csv")).unwrap(), format!("\u{feff}{plain}"));
}

#[test]
fn an_export_needs_a_database() {
    let scratch = Scratch::new();
    let printed = exits(
        1,
        turnstone(&[&"export", &"--data", &scratch.path("typo"), &"--out", &scratch.path("out")]),
    );
    assert!(printed.err.contains("no Turnstone database"));
}
