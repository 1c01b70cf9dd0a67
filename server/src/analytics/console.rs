//! Analysts' queries. Each runs in a process of its own, since nothing less can be stopped in
//! the middle of one long call or held to a limit of memory.

use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::Context;
use rusqlite::types::ValueRef;
use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use turnstone_shared::api::{Rows, SavedQuery, Workbook};
use turnstone_shared::limits;

use super::export::csv_field;
use super::sandbox::Job;
use super::starters::STARTERS;
use super::{Analytics, schema};
use crate::error::{Error, Result};

/// The hidden command that runs one query.
pub const COMMAND: &str = "run-query";
/// The time that the process has to start, and to report its own timeout.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub struct Sandbox {
    /// The `turnstone` binary.
    pub program: PathBuf,
    pub time: Duration,
    pub memory_mib: u16,
}

impl Analytics {
    pub async fn query(&self, sandbox: &Sandbox, sql: String) -> Result<Rows> {
        check_length(&sql)?;
        self.freshen().await;
        let job = Job {
            file: self.file.clone(),
            sql,
            time: sandbox.time,
            memory_mib: sandbox.memory_mib,
        };
        let _turn = self.thinkers.wait_for_turn().await?;
        let answer = tokio::time::timeout(sandbox.time + GRACE, run(sandbox, &job)).await;
        answer.unwrap_or_else(|_| Ok(Err(job.too_slow())))?.map_err(Error::BadQuery)
    }
}

/// Dropping this future ends the process.
async fn run(sandbox: &Sandbox, job: &Job) -> anyhow::Result<Result<Rows, String>> {
    let mut child = Command::new(&sandbox.program)
        .arg(COMMAND)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .context("starting the query's process")?;
    child.stdin.take().context("no pipe")?.write_all(&serde_json::to_vec(job)?).await?;
    let output = child.wait_with_output().await?;
    serde_json::from_slice(&output.stdout)
        .with_context(|| format!("the query's process ended with {}", output.status))
}

pub fn check_length(sql: &str) -> Result<()> {
    match sql.len() <= limits::SQL_BYTES {
        true => Ok(()),
        false => {
            Err(Error::BadQuery(format!("A query may be at most {} KiB.", limits::SQL_BYTES >> 10)))
        }
    }
}

pub fn workbook(saved: Vec<SavedQuery>) -> Workbook {
    let starter = |&(name, sql): &(&str, &str)| SavedQuery {
        id: None,
        name: name.to_owned(),
        sql: sql.to_owned(),
    };
    Workbook { tables: schema::describe(), starters: STARTERS.iter().map(starter).collect(), saved }
}

pub fn write_csv(rows: &Rows, out: impl Write) -> anyhow::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let text = |text: &str| csv_field(ValueRef::Text(text.as_bytes()));
    csv.write_record(rows.columns.iter().map(|name| text(name)))?;
    for row in &rows.rows {
        csv.write_record(row.iter().map(|value| match value {
            Value::String(value) => text(value),
            Value::Null => String::new(),
            number => number.to_string(),
        }))?;
    }
    Ok(csv.flush()?)
}
