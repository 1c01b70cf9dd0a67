//! An outside program in a seat, for the length of one game. Nothing that it does is trusted.

use std::io;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use turnstone_shared::core::command::Refusal;
use turnstone_shared::core::json::Json;
use turnstone_shared::core::limits;
use turnstone_shared::engine::action_file;

use crate::commands::process::Shell;

/// The time that it has to end by itself.
const GRACE: Duration = Duration::from_secs(1);
/// Of its standard error, in one game.
const MESSAGE_BYTES: usize = 16 << 10;
/// A shell's codes for a command that it cannot run, and for one that it cannot find.
const NOT_STARTED: [i32; 2] = [126, 127];

/// Why a program forfeited a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Fault {
    TimedOut,
    Exited,
    Flooded,
    Refused,
    Endless,
}

pub struct Forfeit {
    pub fault: Fault,
    /// What it did, to follow the words "the program".
    pub detail: String,
}

/// Dropping it ends the program, and whatever that has started.
pub struct Program {
    shell: Shell,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    messages: JoinHandle<()>,
    time_limit: Duration,
}

impl Program {
    /// `game` counts from 1. The seed is a secret, so this is what a program can vary its play by.
    pub fn start(command: &str, game: u32, time_limit: Duration) -> Result<Self> {
        let mut shell = Shell::command(command);
        shell.env("TURNSTONE_GAME_NUMBER", game.to_string());
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut shell = Shell::spawn(shell).with_context(|| format!("cannot run `{command}`"))?;
        Ok(Self {
            input: shell.child.stdin.take().context("no pipe")?,
            output: BufReader::new(shell.child.stdout.take().context("no pipe")?),
            messages: tokio::spawn(relay(shell.child.stderr.take().context("no pipe")?)),
            shell,
            time_limit,
        })
    }

    /// Sends a line, and gives the action that comes back, or why that is no action.
    pub async fn ask(&mut self, line: &Json) -> Result<Result<Json, Refusal>, Forfeit> {
        let seconds = self.time_limit.as_secs_f64();
        let (fault, detail) = match timeout(self.time_limit, self.exchange(line)).await {
            Ok(Ok(Some(answer))) => return Ok(answer),
            Ok(Ok(None)) => (Fault::Flooded, "wrote over 64 KiB for one action".to_owned()),
            Ok(Err(_)) => match timeout(GRACE, self.shell.child.wait()).await {
                Ok(Ok(status)) => (Fault::Exited, format!("ended before the game did ({status})")),
                _ => (Fault::Exited, "closed its input or its output".to_owned()),
            },
            Err(_) => (Fault::TimedOut, format!("did not read and answer within {seconds} s")),
        };
        Err(Forfeit { fault, detail })
    }

    /// `None` if the answer is too long. As for `play`, blank lines and comments are no answer.
    async fn exchange(&mut self, line: &Json) -> io::Result<Option<Result<Json, Refusal>>> {
        self.input.write_all(format!("{line}\n").as_bytes()).await?;
        let mut output = (&mut self.output).take(limits::REQUEST_BYTES as u64 + 1);
        loop {
            let mut text = Vec::new();
            let length = output.read_until(b'\n', &mut text).await?;
            if output.limit() == 0 {
                return Ok(None);
            }
            if length == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if let Some(answer) = action_file::read_line(&text).transpose() {
                return Ok(Some(answer));
            }
        }
    }

    /// Tells it how the game ended and lets it exit. Without a last line, it is ended at once.
    ///
    /// # Errors
    /// If the shell could not run the command at all.
    pub async fn dismiss(self, last_line: Option<Json>) -> Result<()> {
        let Self { mut shell, mut input, messages, .. } = self;
        let status = shell.child.try_wait()?.and_then(|status| status.code());
        if let Some(line) = last_line {
            let farewell = async {
                _ = input.write_all(format!("{line}\n").as_bytes()).await;
                drop(input);
                shell.child.wait().await
            };
            _ = timeout(GRACE, farewell).await;
        }
        shell.end().await?;
        _ = timeout(GRACE, messages).await;
        let has_run = status.is_none_or(|code| !NOT_STARTED.contains(&code));
        ensure!(has_run, "the shell cannot run the program");
        Ok(())
    }
}

/// Passes on the start of its standard error, and reads the rest so that it never blocks.
async fn relay(mut messages: ChildStderr) {
    let mut buffer = [0; 4096];
    let mut total = 0;
    while let Ok(length @ 1..) = messages.read(&mut buffer).await {
        if total < MESSAGE_BYTES {
            let shown = &buffer[..length.min(MESSAGE_BYTES - total)];
            _ = io::Write::write_all(&mut io::stderr(), shown);
        }
        if total <= MESSAGE_BYTES && total + length > MESSAGE_BYTES {
            eprintln!("\n(the rest of the program's messages in this game are left out)");
        }
        total += length;
    }
}
