//! What analysts ask for themselves: queries, positions and whole tables.

mod background;
mod functions;
mod process;
mod quoting;
mod sandbox;
mod starters;
mod workbook;

use std::io::{self, Write};
use std::sync::Arc;

use futures_util::Stream;
use rusqlite::types::ValueRef;
use serde_json::Value;
use turnstone_shared::api::{Query, ReachedPosition, Rows};
use turnstone_shared::core::limits;

use self::background::Background;
pub use self::process::COMMAND;
use self::sandbox::Job;
pub use self::sandbox::serve_one;
use super::export::{Format, csv_field};
use super::{Analytics, Changes, Scope};
use crate::platform::clock::Clock;
use crate::platform::config::{Config, Sandbox};
use crate::platform::error::{Error, Result};
use crate::services::access::Analyst;
use crate::store::Store;

pub struct Console {
    store: Store,
    analytics: Arc<Analytics>,
    sandbox: Sandbox,
    background: Background,
    clock: Clock,
}

impl Console {
    pub fn new(store: &Store, analytics: &Arc<Analytics>, config: &Config) -> Self {
        Self {
            store: store.clone(),
            analytics: analytics.clone(),
            sandbox: config.sandbox.clone(),
            background: Background::default(),
            clock: config.clock.clone(),
        }
    }

    pub async fn query(&self, _: &Analyst, query: Query) -> Result<Rows> {
        let job = self.job(query).await?;
        let _turn = self.analytics.scheduler.admit_process().await?;
        process::run(&self.sandbox.program, &job, |_| ()).await?.map_err(Error::BadQuery)
    }

    /// By its name in `actions.position`.
    pub async fn position(&self, _: &Analyst, name: String) -> Result<ReachedPosition> {
        self.analytics.find_position(name).await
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

    /// Checks a query, and waits for the tables to catch up.
    async fn job(&self, query: Query) -> Result<Job> {
        check_length(&query.sql)?;
        check_parameters(&query)?;
        self.analytics.wait_for_all_tables().await;
        let Sandbox { time, memory_mib, .. } = self.sandbox;
        Ok(Job { file: self.analytics.file.clone(), query, time, memory_mib, is_background: false })
    }
}

fn check_length(sql: &str) -> Result<()> {
    if sql.len() > limits::SQL_BYTES {
        let most = limits::SQL_BYTES >> 10;
        return Err(Error::BadQuery(format!("A query may be at most {most} KiB.")));
    }
    Ok(())
}

fn check_parameters(Query { parameters, .. }: &Query) -> Result<()> {
    if parameters.len() > limits::QUERY_PARAMETERS {
        let most = limits::QUERY_PARAMETERS;
        return Err(Error::BadQuery(format!("A query may have at most {most} parameters.")));
    }
    for (name, value) in parameters {
        check_word("A parameter's name", name)?;
        check_word(&format!("The value of :{name}"), value.as_str().unwrap_or_default())?;
        if value.is_array() || value.is_object() {
            let kinds = "text, a number, a boolean or null";
            return Err(Error::BadQuery(format!("The value of :{name} must be {kinds}.")));
        }
    }
    Ok(())
}

fn check_word(what: &str, word: &str) -> Result<()> {
    let most = limits::QUERY_WORD_CHARS;
    if word.chars().count() > most {
        return Err(Error::BadQuery(format!("{what} may have at most {most} characters.")));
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
