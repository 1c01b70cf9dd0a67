//! A server in a process of its own, and just enough of an HTTP client to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::turnstone;
use crate::support::{Reply, shell};

/// Nothing should take this long. It only turns a test that would hang into one that fails.
const FOR_EVER: Duration = Duration::from_mins(1);

/// The command for a server on a free port, with rate limits off unless `options` say otherwise.
pub fn serve(data: &Path, options: &str) -> Command {
    let mut command = turnstone(&[&"serve", &"--listen", &"127.0.0.1:0", &"--data", &data]);
    // Making dailies would keep a core busy at every start.
    command.args(["--dailies", "off"]);
    command.env("TURNSTONE_RATE_LIMITS", "off").args(options.split_whitespace());
    command
}

/// The same command, started under a shell's `ulimit`.
#[cfg(unix)]
pub fn limited(limit: &str, command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.env_clear().args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh"]);
    shell.arg(command.get_program()).args(command.get_args());
    shell
}

/// Killed when it is dropped.
pub struct Process {
    pub child: Child,
    pub client: Http,
    log: Receiver<String>,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (tell, log) = mpsc::channel();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| tell.send(line)));
        let Some(Ok(line)) = BufReader::new(child.stdout.take().unwrap()).lines().next() else {
            panic!("{:?}: {:?}", child.wait(), Vec::from_iter(log));
        };
        let address = line.split_once("http://").unwrap().1.to_owned();
        Self { child, client: Http { address, headers: String::new() }, log }
    }

    /// Starts a server whose client is a new guest.
    pub fn with_guest(command: Command) -> Self {
        let mut server = Self::start(command);
        let guest = server.client.ask("POST", "/guests", &json!({})).unwrap().created();
        server.client = server.client.with_token(guest["token"].as_str().unwrap());
        server
    }

    /// Kills this server, and starts another whose client is the same player.
    pub fn replace(self, command: Command) -> Self {
        let headers = self.client.headers.clone();
        drop(self);
        let mut server = Self::start(command);
        server.client.headers = headers;
        server
    }

    /// The lines of standard error, each as soon as it is written.
    pub fn log(&self) -> impl Iterator<Item = String> {
        std::iter::from_fn(|| self.log.recv_timeout(FOR_EVER).ok())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Its methods return `None` if the server went away before it had answered.
#[derive(Clone)]
pub struct Http {
    pub address: String,
    headers: String,
}

impl Http {
    pub fn with_header(&self, name: &str, value: &str) -> Self {
        Self { headers: format!("{}{name}: {value}\r\n", self.headers), ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {token}"))
    }

    /// Opens a connection and writes to it.
    pub fn write(&self, text: &str) -> Option<TcpStream> {
        let mut stream = TcpStream::connect(&self.address).ok()?;
        stream.set_read_timeout(Some(FOR_EVER)).ok()?;
        stream.set_write_timeout(Some(FOR_EVER)).ok()?;
        stream.write_all(text.as_bytes()).ok().map(|()| stream)
    }

    pub fn request(&self, method: &str, uri: &str, body: &str) -> String {
        let headers = &self.headers;
        let length = body.len();
        format!("{method} {uri} HTTP/1.0\r\n{headers}content-length: {length}\r\n\r\n{body}")
    }

    /// Sends to a path under `/api/v1`, and leaves the reply unread.
    pub fn send(&self, method: &str, path: &str, body: &str) -> Option<TcpStream> {
        self.write(&self.request(method, &format!("/api/v1{path}"), body))
    }

    pub fn ask(&self, method: &str, path: &str, body: &Value) -> Option<Reply> {
        read_reply(self.send(method, path, &body.to_string())?)
    }

    /// Gets any address of the server.
    pub fn fetch(&self, uri: &str) -> Reply {
        read_reply(self.write(&self.request("GET", uri, "")).unwrap()).unwrap()
    }

    /// Returns the path of a new session.
    pub fn open(&self) -> String {
        let session = self.ask("POST", "/sessions", &json!({"level": "charges-decoy"}));
        format!("/sessions/{}", session.unwrap().created()["id"].as_str().unwrap())
    }

    pub fn seq(&self, session: &str) -> u64 {
        self.fetch(&format!("/api/v1{session}")).ok()["seq"].as_u64().unwrap()
    }

    pub fn act(&self, session: &str, seq: u64) -> Option<Reply> {
        self.ask("POST", &format!("{session}/actions"), &json!({"seq": seq, "action": action(seq)}))
    }
}

/// A turn and its undoing, by turns, so that a session can go on for ever.
pub fn action(seq: u64) -> Value {
    if seq.is_multiple_of(2) { json!({"type": "turn"}) } else { shell("undo") }
}

pub fn read_reply(mut stream: TcpStream) -> Option<Reply> {
    let mut text = String::new();
    stream.read_to_string(&mut text).ok()?;
    let (head, body) = text.split_once("\r\n\r\n")?;
    let status = head.split(' ').nth(1)?.parse().ok()?;
    let fields = head.lines().filter_map(|line| line.split_once(": "));
    let headers = fields.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
    let reply = Reply { status, headers: headers.collect(), body: body.to_owned().into() };
    reply
        .header("content-length")
        .parse()
        .ok()
        .is_none_or(|n: usize| n == body.len())
        .then_some(reply)
}
