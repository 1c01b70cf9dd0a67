//! What has been acknowledged is never lost, whatever happens to the process or its disk.

use std::sync::mpsc;
use std::{fs, thread};

use serde_json::json;

use super::process::{Http, Process, action, serve};
use super::{Scratch, exits, turnstone};
use crate::support::{Server, assert_has};

/// Returns how many actions of the session have been acknowledged.
fn play_until_killed(client: &Http, session: &str, mut seq: u64, tell: &mpsc::Sender<()>) -> u64 {
    while let Some(reply) = client.act(session, seq) {
        seq += 1;
        assert_eq!(reply.ok()["seq"], seq);
        tell.send(()).ok();
    }
    seq
}

/// Asserts that a session's log has each of its first so many actions, once, and no more.
fn assert_logged(client: &Http, session: &str, count: u64) {
    let replay = client.fetch(&session.replace("/sessions", "/api/v1/replays")).ok();
    let entries = (0..count).map(|seq| json!({"action": action(seq)}));
    assert_has(&replay["actions"], entries.collect());
}

#[test]
fn every_acknowledged_action_is_there_once_after_fifty_kills_under_load() {
    let scratch = Scratch::new();
    let data = scratch.path("data");
    let mut server = Process::with_guest(serve(&data, ""));
    let mut sessions: Vec<_> = (0..8).map(|_| (server.client.open(), 0)).collect();
    for kill in 0..50 {
        let (client, (tell, told)) = (server.client.clone(), mpsc::channel());
        thread::scope(|scope| {
            for (session, seq) in &mut sessions {
                let client = &client;
                let tell = tell.clone();
                scope.spawn(move || *seq = play_until_killed(client, session, *seq, &tell));
            }
            drop(tell);
            // Each kill comes after a different number of replies, and so at a different point.
            told.iter().nth(8 + kill);
            server.child.kill().unwrap();
        });
        server = server.replace(serve(&data, ""));
        for (session, seq) in &mut sessions {
            // The action in flight may or may not have been stored. Sending it again settles that.
            assert!((*seq..=*seq + 1).contains(&server.client.seq(session)), "kill {kill}");
            assert_eq!(server.client.act(session, *seq).unwrap().ok()["seq"], *seq + 1);
            *seq += 1;
        }
    }
    for (session, seq) in &sessions {
        assert_logged(&server.client, session, *seq);
    }
    let actions: u64 = sessions.iter().map(|(_, seq)| seq).sum();
    let verified = exits(0, turnstone(&[&"verify", &"--data", &data])).out;
    assert!(verified.ends_with(&format!("ok: 8 sessions, {actions} actions\n")), "{verified}");
}

/// A limit on the size of a process's files stands in for the disk, and needs no privileges.
#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_fills_or_takes_no_writes_is_named_and_the_server_recovers() {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};

    let scratch = Scratch::new();
    let data = scratch.path("data");
    let server = Process::with_guest(serve(&data, ""));
    let client = &server.client;
    let session = server.client.open();
    let limit_files = |current| {
        let limit = Rlimit { current, ..getrlimit(Resource::Fsize) };
        prlimit(Some(Pid::from_child(&server.child)), Resource::Fsize, limit).unwrap();
    };
    let nearly_full = fs::metadata(data.join("turnstone.db-wal")).unwrap().len() + 50_000;

    let mut seq = 0;
    for bytes in [nearly_full, 0] {
        limit_files(Some(bytes));
        seq = (seq..1000).find(|&seq| client.act(&session, seq).unwrap().status != 200).unwrap();
        let refusal = client.act(&session, seq).unwrap();
        assert!(refusal.problem(503, "storage_failed").contains("full or read-only"));
        assert_eq!(refusal.header("retry-after"), "10");
        assert!(server.log().any(|line| line.contains("disk I/O error")));
        assert_logged(client, &session, seq);
        assert_eq!(client.fetch("/healthz").status, 200);

        limit_files(getrlimit(Resource::Fsize).current);
        assert_eq!(client.act(&session, seq).unwrap().ok()["seq"], seq + 1);
        seq += 1;
    }

    limit_files(Some(0));
    client.ask("POST", "/guests", &json!({})).unwrap().problem(503, "storage_failed");
    let server = server.replace(serve(&data, ""));
    assert_logged(&server.client, &session, seq);
    exits(0, turnstone(&[&"verify", &"--data", &data]));
}

#[cfg(unix)]
#[test]
fn a_start_on_a_full_disk_is_refused_by_name_and_harms_nothing() {
    let scratch = Scratch::new();
    let command = || serve(&scratch.path("data"), "");
    let printed = exits(1, super::process::limited("-f 0", &command()));
    assert!(printed.err.contains("turnstone.db") && printed.err.contains("disk I/O error"));
    Process::with_guest(command()).client.open();
}

#[tokio::test]
async fn a_start_on_a_read_only_database_is_refused_by_name() {
    let server = Server::start().await;
    server.app.close().await.unwrap();
    // Permissions do not bind root. This byte of the header has SQLite treat a file as read-only.
    let file = server.data().join("turnstone.db");
    let mut bytes = fs::read(&file).unwrap();
    bytes[18] = 3;
    fs::write(&file, &bytes).unwrap();
    let printed = exits(1, serve(server.data(), ""));
    assert!(printed.err.contains("readonly database"), "{}", printed.err);
    assert!(fs::read(&file).unwrap() == bytes);
}

#[cfg(unix)]
#[test]
fn sigterm_answers_open_requests_ends_streams_and_leaves_one_whole_file() {
    use std::io::{BufRead, BufReader, Read, Write};

    use rustix::process::{Pid, Signal, kill_process};

    let scratch = Scratch::new();
    let mut server = Process::with_guest(serve(&scratch.path("data"), ""));
    let client = server.client.clone();
    let session = server.client.open();
    let events = client.send("GET", &format!("{session}/events"), "").unwrap();
    let mut events = BufReader::new(events).lines();
    assert!(events.any(|line| line.unwrap() == ": connected"));

    // "100 Continue" shows that the server has begun on this request, and is waiting for its body.
    let body = json!({"seq": 0, "action": action(0)}).to_string();
    let patient = client.with_header("host", "games.test").with_header("expect", "100-continue");
    let request = patient.request("POST", &format!("/api/v1{session}/actions"), &body);
    let head = request.strip_suffix(&body).unwrap().replace("HTTP/1.0", "HTTP/1.1");
    let mut unfinished = client.write(&head).unwrap();
    unfinished.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    kill_process(Pid::from_child(&server.child), Signal::TERM).unwrap();
    assert!(events.all(|line| line.is_ok()));
    unfinished.write_all(body.as_bytes()).unwrap();
    assert_eq!(super::process::read_reply(unfinished).unwrap().ok()["seq"], 1);
    assert!(server.child.wait().unwrap().success());
    assert!(!scratch.path("data/turnstone.db-wal").exists());
    assert_logged(&server.replace(serve(&scratch.path("data"), "")).client, &session, 1);
}
