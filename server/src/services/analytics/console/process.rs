//! Runs a query in a process of its own, since nothing less can be stopped in the middle of one long
//! call or held to a limit of memory.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;

use super::sandbox::{Answer, Job, Report};

/// The hidden command that runs one query.
pub const COMMAND: &str = "run-query";
/// The time that the process has to start, and to report its own timeout.
const GRACE: Duration = Duration::from_millis(500);

/// `progress` is told the steps so far. Dropping this future ends the process.
pub async fn run(program: &Path, job: &Job, progress: impl Fn(u64)) -> Result<Answer> {
    let answer = tokio::time::timeout(job.time + GRACE, converse(program, job, progress)).await;
    answer.unwrap_or_else(|_| Ok(Err(job.too_slow())))
}

async fn converse(program: &Path, job: &Job, progress: impl Fn(u64)) -> Result<Answer> {
    let mut child = Command::new(program)
        .arg(COMMAND)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .context("starting the query's process")?;
    child.stdin.take().context("no pipe")?.write_all(&serde_json::to_vec(job)?).await?;
    let mut lines = BufReader::new(child.stdout.take().context("no pipe")?).lines();
    while let Some(line) = lines.next_line().await? {
        match serde_json::from_str(&line)? {
            Report::Steps(steps) => progress(steps),
            Report::Answer(answer) => return Ok(answer),
        }
    }
    let status = child.wait().await?;
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status)
        == Some(rustix::process::Signal::XFSZ.as_raw())
    {
        return Ok(Err(Job::too_much_disk()));
    }
    bail!("the query's process ended with {status}")
}
