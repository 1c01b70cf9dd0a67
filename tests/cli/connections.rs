//! Clients that are slow, greedy, many or behind a proxy.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::Scratch;
use super::process::{Http, Process, action, read_reply, serve};

/// Opens so many connections, and returns once the server has answered on each.
fn occupy(client: &Http, count: usize) -> Vec<TcpStream> {
    let open = |_| {
        let mut stream = client.write("GET /healthz HTTP/1.1\r\nhost: games.test\r\n\r\n").unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 200");
        stream
    };
    (0..count).map(open).collect()
}

#[test]
fn clients_that_hang_up_or_send_too_much_leave_a_session_sound() {
    let scratch = Scratch::new();
    let server = Process::with_guest(serve(&scratch.path("data"), ""));
    let client = &server.client;
    let session = server.client.open();
    let actions = format!("{session}/actions");
    for seq in (0..20).step_by(2) {
        let request = json!({"seq": seq, "action": action(seq)}).to_string();
        drop(client.send("POST", &actions, &request));
        assert_eq!(client.act(&session, seq).unwrap().ok()["seq"], seq + 1);
        assert_eq!(client.act(&session, seq + 1).unwrap().ok()["seq"], seq + 2);
    }
    let huge = json!({"seq": 20, "action": "x".repeat(8 << 20)});
    client.ask("POST", &actions, &huge).unwrap().problem(413, "body_too_large");
    let padded = |kib: usize| client.with_header("padding", &"x".repeat(kib << 10));
    assert_eq!(padded(31).seq(&session), 20);
    let mut status = [0; 12];
    padded(32).send("GET", &session, "").unwrap().read_exact(&mut status).unwrap();
    assert!(status.ends_with(b" 431"));
}

/// The server asks for a body only when it reads it, and must do so before it replies.
#[test]
fn a_body_that_a_route_has_no_use_for_is_read_before_the_reply() {
    let scratch = Scratch::new();
    let server = Process::with_guest(serve(&scratch.path("data"), ""));
    let film = format!("/api/v1{}/film", server.client.open().replace("sessions", "replays"));
    let client =
        server.client.with_header("expect", "100-continue").with_header("connection", "close");
    for (method, uri) in [("POST", &*film), ("GET", "/api/v1/openapi.json"), ("GET", "/")] {
        let request = client.request(method, uri, "{}").replace("HTTP/1.0", "HTTP/1.1");
        let mut stream = client.write(request.strip_suffix("{}").unwrap()).unwrap();
        let mut leave = [0; 25];
        stream.read_exact(&mut leave).unwrap();
        assert_eq!(&leave, b"HTTP/1.1 100 Continue\r\n\r\n", "{uri}");
        stream.write_all(b"{}").unwrap();
        assert_eq!(read_reply(stream).unwrap().status, 200, "{uri}");
    }
}

#[test]
fn stalled_connections_are_closed_and_a_quiet_event_stream_is_not() {
    let scratch = Scratch::new();
    let server = Process::with_guest(serve(&scratch.path("data"), "--idle-seconds 1"));
    let client = &server.client;
    let session = server.client.open();
    let events = client.send("GET", &format!("{session}/events"), "").unwrap();

    let silent = client.write("").unwrap();
    let halting = client.write("GET /healthz HTTP/1.1\r\nhost: ga").unwrap();
    for mut stream in occupy(client, 1).into_iter().chain([silent, halting]) {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }

    // This one asks and asks, and never reads a reply.
    let mut deaf = client.write("").unwrap();
    let requests = "GET /api/v1/openapi.json HTTP/1.1\r\nhost: games.test\r\n\r\n".repeat(100);
    let error =
        std::iter::repeat_with(|| deaf.write_all(requests.as_bytes())).find_map(Result::err);
    assert!(!matches!(error.unwrap().kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut));

    client.act(&session, 0).unwrap().ok();
    let mut lines = BufReader::new(events).lines();
    assert!(lines.any(|line| line.unwrap() == "event: step"));
}

#[test]
fn connections_past_a_limit_are_told_when_to_return() {
    let scratch = Scratch::new();
    for (options, most, status, code) in [
        ("--rate-limits off", 8, 503, "overloaded"),
        ("--rate-limits on", 2, 429, "rate_limited"),
        ("--rate-limits on --trusted-proxies 127.0.0.1", 8, 503, "overloaded"),
    ] {
        let options = format!("--max-connections 8 {options}");
        let server = Process::start(serve(&scratch.path("data"), &options));
        let open = occupy(&server.client, most);
        let refusal = server.client.fetch("/healthz");
        assert!(refusal.problem(status, code).contains("open connections"));
        assert_eq!(refusal.header("retry-after"), "1");
        drop(open);
        assert!((0..10_000).any(|_| server.client.fetch("/healthz").status == 200));
    }
}

#[cfg(unix)]
#[test]
fn connections_leave_open_files_for_the_database() {
    let scratch = Scratch::new();
    let command = serve(&scratch.path("data"), "--rate-limits off");
    let server = Process::start(super::process::limited("-n 128", &command));
    assert!(server.log().any(|line| line.contains("the limit on open files allows fewer")));
    let _open = occupy(&server.client, 64);
    server.client.fetch("/healthz").problem(503, "overloaded");
}

#[test]
fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let scratch = Scratch::new();
    for (options, is_believed) in [
        ("", false),
        ("--trusted-proxies 10.0.0.0/8", false),
        ("--trusted-proxies 10.0.0.0/8,127.0.0.1", true),
    ] {
        let server =
            Process::start(serve(&scratch.path("data"), &format!("--join-code oak {options}")));
        let is_throttled = |forwarded_for: &str| {
            let client = server.client.with_header("x-forwarded-for", forwarded_for);
            client.ask("POST", "/guests", &json!({"joinCode": "elm"})).unwrap().status == 429
        };
        // What a client writes before its own address never helps it.
        assert!((0..1000).any(|n| is_throttled(&format!("198.51.100.{}, 192.0.2.1", n % 256))));
        let others = ["192.0.2.2", "192.0.2.3", "192.0.2.4"].map(is_throttled);
        assert_eq!(others.contains(&true), !is_believed, "{options}");
    }
}
