//! What analysts ask for themselves: queries, saved queries and whole tables.
//!
//! Each query runs in a process of its own, since nothing less can be stopped in the middle of one
//! long call or held to a limit of memory.

use std::io::{self, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::Stream;
use rusqlite::types::ValueRef;
use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use turnstone_shared::api::{QueryId, Rows, SavedQuery, Workbook};
use turnstone_shared::core::limits;

use super::export::{Format, csv_field};
use super::sandbox::Job;
use super::starters::STARTERS;
use super::{Analytics, Changes, Scope, schema};
use crate::platform::clock::Clock;
use crate::platform::config::{Config, Sandbox};
use crate::platform::error::{Error, Result};
use crate::platform::{names, random};
use crate::services::access::Analyst;
use crate::store::{QueryRecord, Store};

/// The hidden command that runs one query.
pub const COMMAND: &str = "run-query";
/// The time that the process has to start, and to report its own timeout.
const GRACE: Duration = Duration::from_millis(500);
const MOST_SAVED: u32 = 200;
const NO_QUERY: Error = Error::NotFound("query");

pub struct Console {
    store: Store,
    analytics: Arc<Analytics>,
    sandbox: Sandbox,
    clock: Clock,
}

impl Console {
    pub fn new(store: &Store, analytics: &Arc<Analytics>, config: &Config) -> Self {
        Self {
            store: store.clone(),
            analytics: analytics.clone(),
            sandbox: config.sandbox.clone(),
            clock: config.clock.clone(),
        }
    }

    pub async fn query(&self, _: &Analyst, sql: String) -> Result<Rows> {
        check_length(&sql)?;
        self.analytics.wait_for_latest().await;
        let Sandbox { time, memory_mib, .. } = self.sandbox;
        let job = Job { file: self.analytics.file.clone(), sql, time, memory_mib };
        let _turn = self.analytics.scheduler.admit_process().await?;
        let answer = tokio::time::timeout(time + GRACE, run(&self.sandbox, &job)).await;
        answer.unwrap_or_else(|_| Ok(Err(job.too_slow())))?.map_err(Error::BadQuery)
    }

    /// The bytes of one table. They are made only as fast as they are taken.
    pub async fn download(
        &self,
        _: &Analyst,
        table: &str,
        scope: Scope,
        format: Format,
    ) -> Result<impl Stream<Item = io::Result<Vec<u8>>> + use<>> {
        self.analytics.download(table, scope, format).await
    }

    /// A page of what has changed in the tables since a cursor, or else since the beginning.
    pub async fn changes(
        &self,
        _: &Analyst,
        cursor: Option<&str>,
        bytes: Option<u32>,
    ) -> Result<Changes> {
        self.analytics.pull(cursor, bytes).await
    }

    pub async fn workbook(&self, analyst: &Analyst) -> Result<Workbook> {
        let starter = |&(name, sql): &(&str, &str)| SavedQuery {
            id: None,
            name: name.to_owned(),
            sql: sql.to_owned(),
        };
        let saved = self.store.read.saved_queries(analyst.key()).await?;
        Ok(Workbook {
            tables: schema::describe(),
            starters: STARTERS.iter().map(starter).collect(),
            saved: saved.into_iter().map(saved_query).collect(),
        })
    }

    pub async fn save(&self, analyst: &Analyst, query: SavedQuery) -> Result<SavedQuery> {
        check_length(&query.sql)?;
        let query =
            QueryRecord { id: random::id(), name: names::tidy(&query.name)?, sql: query.sql };
        if !self.store.write.save_query(analyst.key(), &query, MOST_SAVED, self.clock.now()).await?
        {
            return Err(Error::TooMany { what: "saved queries", most: MOST_SAVED });
        }
        Ok(saved_query(query))
    }

    /// Any analyst who has its id may read one.
    pub async fn saved(&self, _: &Analyst, id: &QueryId) -> Result<SavedQuery> {
        self.store.read.saved_query(id).await?.map(saved_query).ok_or(NO_QUERY)
    }

    pub async fn delete(&self, analyst: &Analyst, id: &QueryId) -> Result<()> {
        if self.store.write.delete_query(analyst.key(), id).await? { Ok(()) } else { Err(NO_QUERY) }
    }
}

fn saved_query(QueryRecord { id, name, sql }: QueryRecord) -> SavedQuery {
    SavedQuery { id: Some(id), name, sql }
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

fn check_length(sql: &str) -> Result<()> {
    if sql.len() > limits::SQL_BYTES {
        let most = limits::SQL_BYTES >> 10;
        return Err(Error::BadQuery(format!("A query may be at most {most} KiB.")));
    }
    Ok(())
}

pub fn write_csv(rows: &Rows, out: impl Write) -> anyhow::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let text = |text: &str| csv_field(ValueRef::Text(text.as_bytes()));
    csv.write_record(rows.columns.iter().map(|name| text(name)))?;
    for row in &rows.rows {
        csv.write_record(row.iter().map(|value| match value {
            Value::String(number) if number == Rows::NEGATIVE_INFINITY => number.clone(),
            Value::String(value) => text(value),
            Value::Null => String::new(),
            number => number.to_string(),
        }))?;
    }
    Ok(csv.flush()?)
}
