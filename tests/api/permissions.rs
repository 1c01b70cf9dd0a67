//! Every route as every kind of caller, by the table in `permissions.txt`.

use std::fs;

use crate::support::{Scene, Server, test_campaigns};

const CALLERS: [&str; 6] = ["stranger", "other", "author", "analyst", "admin", "suspended"];
/// Owners go last, so that what the others are refused is still there when they ask.
const TURNS: [usize; 6] = [0, 5, 1, 4, 3, 2];

struct Row {
    statuses: Vec<u16>,
    method: &'static str,
    path: &'static str,
    body: &'static str,
}

fn rows() -> impl Iterator<Item = Row> {
    let lines = include_str!("permissions.txt").lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let (statuses, request) = line.split_once("  ").unwrap();
        let (method, rest) = request.split_once(' ').unwrap();
        let (path, body) = rest.split_once(' ').unwrap_or((rest, ""));
        let statuses = statuses.split(' ').map(|status| status.parse().unwrap()).collect();
        Row { statuses, method, path, body }
    })
}

#[tokio::test]
async fn each_caller_gets_what_the_table_says() {
    let original = Server::start().await;
    let scene = Scene::stage(&original).await;
    original.app.close().await.unwrap();

    let mut faults = Vec::new();
    for Row { statuses, method, path, body } in rows() {
        let server = Server::start_with(test_campaigns(), |config| {
            config.clock = original.config.clock.clone();
            let database = "turnstone.db";
            fs::copy(original.data().join(database), config.data.join(database)).unwrap();
        })
        .await;
        let uri = scene.fill(&format!("/api/v1{path}"));
        let body = scene.fill(body);
        for (caller, expected) in TURNS.map(|turn| (CALLERS[turn], statuses[turn])) {
            let client = scene.client(&server, caller);
            let status = client.respond(method, &uri, body.clone().into()).await.status();
            if status != expected {
                faults.push(format!("{method} {path} as {caller}: {status}, not {expected}"));
            }
        }
        server.app.close().await.unwrap();
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[tokio::test]
async fn the_table_has_every_route() {
    let document = Server::start().await.visitor().get("/openapi.json").await.ok();
    for (route, operations) in document["paths"].as_object().unwrap() {
        let pattern: Vec<_> = route.trim_start_matches("/api/v1").split('/').collect();
        let fits = |row: &Row| {
            let path: Vec<_> = row.path.split('?').next().unwrap().split('/').collect();
            let agree =
                |(given, wanted): (&&str, &&str)| given == wanted || wanted.starts_with('{');
            path.len() == pattern.len() && path.iter().zip(&pattern).all(agree)
        };
        for method in operations.as_object().unwrap().keys() {
            let has_row = rows().any(|row| row.method.eq_ignore_ascii_case(method) && fits(&row));
            assert!(has_row, "tests/api/permissions.txt lacks {method} {route}");
        }
    }
}
