//! Metrics and logs.

use serde_json::{Value, json};

use super::process::{Process, serve};
use super::{Scratch, exits, turnstone};
use crate::support::{assert_has, repository};

#[test]
fn metrics_count_by_route_and_are_all_in_the_manual() {
    let scratch = Scratch::new();
    let server = Process::with_guest(serve(&scratch.path("data"), ""));
    let client = &server.client;
    let session = server.client.open();
    for (seq, status) in [(0, 200), (1, 200), (7, 409)] {
        assert_eq!(client.act(&session, seq).unwrap().status, status);
    }
    client.ask("DANCE", "/made-up", &json!({})).unwrap().problem(404, "not_found");

    let reply = client.fetch("/metrics");
    assert!(reply.header("content-type").starts_with("application/openmetrics-text"));
    let metrics = str::from_utf8(&reply.body).unwrap();
    for expected in [
        r#"request_duration_seconds_count{method="POST",route="/api/v1/sessions/{id}/actions",status="200"} 2"#,
        r#"request_duration_seconds_count{method="other",route="other",status="404"} 1"#,
        r#"problems_total{code="stale_seq"} 1"#,
        "log_entries_total 2",
        "cached_sessions 1",
    ] {
        assert!(metrics.contains(&format!("\nturnstone_{expected}\n")), "{expected}\n{metrics}");
    }
    assert!(metrics.contains("\nturnstone_analytics_backlog ") && !metrics.contains(&session));

    let manual = std::fs::read_to_string(repository("docs/deployment.md")).unwrap();
    for line in metrics.lines().filter_map(|line| line.strip_prefix("# TYPE ")) {
        let name = line.split(' ').next().unwrap();
        assert!(manual.contains(&format!("`{name}")), "docs/deployment.md lacks {name}");
    }
}

#[test]
fn metrics_are_for_analysts_unless_the_caller_is_surely_on_this_machine() {
    let scratch = Scratch::new();
    let data = scratch.path("data");
    let token = |role| exits(0, turnstone(&[&"token", &"--role", &role, &"--data", &data])).out;
    let player = token("player");
    let analyst = token("analyst");
    for (options, header, is_local) in [
        ("", "accept", true),
        ("", "x-forwarded-for", false),
        ("--public-url https://games.test", "accept", false),
    ] {
        let server = Process::start(serve(&data, options));
        let visitor = server.client.with_header(header, "127.0.0.1");
        let clients = ["", &player, &analyst].map(|token| visitor.with_token(token.trim()));
        let expected = if is_local { [200; 3] } else { [401, 403, 200] };
        assert_eq!(clients.map(|client| client.fetch("/metrics").status), expected, "{options}");
    }
}

#[test]
fn the_log_can_be_json_and_names_routes_rather_than_paths() {
    let scratch = Scratch::new();
    let options = "--log-format json --log warn,turnstone=debug";
    let server = Process::with_guest(serve(&scratch.path("data"), options));
    server.client.ask("POST", "/invitations/hush", &json!({})).unwrap().problem(404, "not_found");
    let mut log = server.log().map(|line| {
        assert!(!line.contains("hush"));
        serde_json::from_str::<Value>(&line).unwrap()
    });
    let route = "/api/v1/invitations/{code}";
    let request = log.find(|line| line["route"] == route).unwrap();
    assert_has(&request, json!({"level": "DEBUG", "method": "POST", "code": "not_found"}));
}

#[test]
fn no_filter_hides_the_first_admins_link() {
    let scratch = Scratch::new();
    let server = Process::start(serve(&scratch.path("data"), "--log off"));
    assert!(server.log().next().unwrap().contains("/account/admin/"));
}
