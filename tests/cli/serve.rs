use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::{fs, thread};

use serde_json::{Value, json};
use sqlx::Executor;

use super::{Scratch, exits, turnstone};
use crate::support::{Server, shell};

fn serve(data: &Path) -> Command {
    turnstone(&[&"serve", &"--listen", &"127.0.0.1:0", &"--rate-limits", &"off", &"--data", &data])
}

/// A server in a process of its own, which is killed when this is dropped.
struct Process {
    child: Child,
    client: Http,
}

impl Process {
    fn start(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = line.split_once("http://").unwrap().1.to_owned();
        Self { child, client: Http { address, token: String::new() } }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Just enough of an HTTP client.
#[derive(Clone)]
struct Http {
    address: String,
    token: String,
}

impl Http {
    fn send(&self, method: &str, path: &str, body: &str) -> Option<TcpStream> {
        let mut stream = TcpStream::connect(&self.address).ok()?;
        let request = format!(
            "{method} /api/v1{path} HTTP/1.0\r\nauthorization: Bearer {}\r\n\
             content-length: {}\r\n\r\n{body}",
            self.token,
            body.len()
        );
        stream.write_all(request.as_bytes()).ok().map(|()| stream)
    }

    /// `None` if the server went away before it had answered.
    fn ask(&self, method: &str, path: &str, body: &Value) -> Option<Value> {
        let mut reply = String::new();
        self.send(method, path, &body.to_string())?.read_to_string(&mut reply).ok()?;
        serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok()
    }

    fn sign_in(&mut self) {
        let guest = self.ask("POST", "/guests", &json!({})).unwrap();
        self.token = guest["token"].as_str().unwrap().to_owned();
    }

    /// Returns the path of a new session.
    fn open(&self) -> String {
        let session = self.ask("POST", "/sessions", &json!({"level": "charges-decoy"})).unwrap();
        format!("/sessions/{}", session["id"].as_str().unwrap())
    }

    fn seq(&self, session: &str) -> u64 {
        self.ask("GET", session, &json!({})).unwrap()["seq"].as_u64().unwrap()
    }

    fn act(&self, session: &str, seq: u64) -> Option<Value> {
        let action = if seq.is_multiple_of(2) { json!({"type": "turn"}) } else { shell("undo") };
        self.ask("POST", &format!("{session}/actions"), &json!({"seq": seq, "action": action}))
    }
}

#[test]
fn it_serves_without_a_command_and_takes_its_options_from_the_environment() {
    let scratch = Scratch::new();
    let mut command = turnstone(&[]);
    command.env("TURNSTONE_LISTEN", "127.0.0.1:0").env("TURNSTONE_DATA", scratch.path("a/b"));
    let server = Process::start(command);
    assert_eq!(
        server.client.ask("GET", "/games", &json!({})).unwrap()["items"][0]["id"],
        "charges"
    );
    assert!(scratch.path("a/b/turnstone.db").is_file());

    let help = exits(0, turnstone(&[&"serve", &"--help"])).out;
    for option in help.lines().filter_map(|line| line.trim().strip_prefix("--")) {
        let name = option.split(' ').next().unwrap().to_uppercase().replace('-', "_");
        // The value of a secret's variable is not shown.
        let is_listed = |end| help.contains(&format!("[env: TURNSTONE_{name}{end}"));
        assert!(is_listed('=') || is_listed(']'), "{option}");
    }
}

#[test]
fn every_acknowledged_action_survives_being_killed_under_load() {
    let scratch = Scratch::new();
    let mut server = Process::start(serve(&scratch.path("data")));
    server.client.sign_in();
    let sessions: Vec<_> = (0..8).map(|_| server.client.open()).collect();
    for _kill in 0..3 {
        let (tell, told) = mpsc::channel();
        let play_until_killed = |session: &String| {
            let (client, session, tell) = (server.client.clone(), session.clone(), tell.clone());
            let mut seq = client.seq(&session);
            thread::spawn(move || {
                while let Some(reply) = client.act(&session, seq) {
                    seq = reply["seq"].as_u64().unwrap();
                    tell.send(()).ok();
                }
                seq
            })
        };
        let players: Vec<_> = sessions.iter().map(play_until_killed).collect();
        drop(tell);
        assert_eq!(told.iter().take(100).count(), 100);
        let token = server.client.token.clone();
        drop(server);
        let acknowledged: Vec<_> =
            players.into_iter().map(|player| player.join().unwrap()).collect();

        server = Process::start(serve(&scratch.path("data")));
        server.client.token = token;
        for (session, seq) in sessions.iter().zip(acknowledged) {
            // The action in flight may or may not have been stored. Sending it again settles that.
            assert_eq!(server.client.act(session, seq).unwrap()["seq"], seq + 1);
            assert_eq!(server.client.seq(session), seq + 1);
        }
    }
    exits(0, turnstone(&[&"verify", &"--data", &scratch.path("data")]));
}

#[test]
fn clients_that_hang_up_or_send_too_much_leave_a_session_sound() {
    let scratch = Scratch::new();
    let mut server = Process::start(serve(&scratch.path("data")));
    server.client.sign_in();
    let (client, session) = (&server.client, server.client.open());
    for seq in (0..20).step_by(2) {
        let request = json!({"seq": seq, "action": {"type": "turn"}}).to_string();
        drop(client.send("POST", &format!("{session}/actions"), &request));
        assert_eq!(client.act(&session, seq).unwrap()["seq"], seq + 1);
        assert_eq!(client.act(&session, seq + 1).unwrap()["seq"], seq + 2);
    }
    let huge = json!({"seq": 20, "action": "x".repeat(8 << 20)});
    let refusal = client.ask("POST", &format!("{session}/actions"), &huge).unwrap();
    assert_eq!(refusal["code"], "body_too_large");
    assert_eq!(client.seq(&session), 20);
}

#[cfg(unix)]
#[test]
fn sigterm_ends_streams_and_leaves_one_whole_file() {
    let scratch = Scratch::new();
    let mut server = Process::start(serve(&scratch.path("data")));
    server.client.sign_in();
    let events = format!("{}/events", server.client.open());
    let mut stream = BufReader::new(server.client.send("GET", &events, "").unwrap()).lines();
    assert!(stream.any(|line| line.unwrap() == ": connected"));

    let signal = format!("kill -TERM {}", server.child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert!(stream.all(|line| line.is_ok()));
    assert!(server.child.wait().unwrap().success());
    assert!(!scratch.path("data/turnstone.db-wal").exists());
}

#[test]
fn a_folder_or_a_port_in_use_is_refused_by_name() {
    let scratch = Scratch::new();
    let first = Process::start(serve(&scratch.path("data")));
    let printed = exits(1, serve(&scratch.path("data")));
    assert!(printed.err.contains("another Turnstone server is using the data folder"));

    let address = &first.client.address;
    let printed = exits(1, turnstone(&[&"--listen", address, &"--data", &scratch.path("other")]));
    assert!(printed.err.contains(&format!("cannot listen on {address}")));
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused() {
    let server = Server::start().await;
    let upgrade =
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                   VALUES (9999, 'the future', 1, x'00', 0)";
    server.database().await.execute(upgrade).await.unwrap();
    server.app.close().await.unwrap();
    for command in [serve(server.data()), turnstone(&[&"verify", &"--data", &server.data()])] {
        assert!(exits(1, command).err.contains("newer release of Turnstone (schema 9999"));
    }
}

#[test]
fn a_file_that_is_no_database_is_refused_and_kept() {
    let scratch = Scratch::new();
    let file = scratch.file("turnstone.db", "notes ".repeat(1000));
    assert!(exits(1, serve(&scratch.path(""))).err.contains("cannot open the database"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "notes ".repeat(1000));
    assert!(exits(1, serve(&file)).err.contains("as the data folder"));
}
