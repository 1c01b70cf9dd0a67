//! The inside of a query's process: one statement that may only read, within its limits.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::Null;
use rusqlite::{Connection, ErrorCode, Statement};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use turnstone_shared::api::{Query, Rows};

use super::{functions, quoting};
use crate::services::analytics::export::json_value;
use crate::services::analytics::{database, schema};

const MOST_ROWS: usize = 10_000;
const MOST_BYTES: usize = 4 << 20;
const LONGEST_VALUE: i32 = 1 << 20;
/// SQLite looks at the clock once in so many of its instructions.
const CLOCK_INTERVAL: i32 = 10_000;
/// A query that has run for this long makes way for play at each look at the clock.
const HEAVY: Duration = Duration::from_millis(100);
const BETWEEN_REPORTS: Duration = Duration::from_millis(250);
/// Each file that a background query sorts in.
const TEMPORARY_FILE_GIB: u64 = 2;

const ONLY_READING: &str =
    "A query may only read the documented tables: no writes, ATTACH or PRAGMA.";

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    pub file: PathBuf,
    pub query: Query,
    pub time: Duration,
    pub memory_mib: u16,
    pub is_background: bool,
}

/// The rows, or what is wrong with the query.
pub(super) type Answer = Result<Rows, String>;

/// A line of the process's output. The answer is the last.
#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Steps(u64),
    Answer(Answer),
}

impl Report {
    fn send(&self) -> anyhow::Result<()> {
        Ok(writeln!(io::stdout(), "{}", serde_json::to_string(self)?)?)
    }
}

/// Reads a job from standard input, and writes its reports to standard output.
pub fn serve_one() -> anyhow::Result<()> {
    let job: Job = serde_json::from_reader(io::stdin())?;
    #[cfg(unix)]
    job.restrain_process();
    let db = job.connect()?;
    Report::Answer(job.run(&db).map_err(|error| job.explain(&error))).send()
}

impl Job {
    pub fn too_slow(&self) -> String {
        let advice = if self.is_background { "" } else { " Run it in the background instead." };
        format!("The query ran for longer than the limit of {} s.{advice}", self.time.as_secs_f32())
    }

    pub fn too_much_disk() -> String {
        format!("The query needs a temporary file of more than {TEMPORARY_FILE_GIB} GiB.")
    }

    /// Players come first. Where this is not allowed, the query merely competes with them.
    #[cfg(unix)]
    fn restrain_process(&self) {
        use rustix::process::{Resource, Rlimit, nice, setrlimit};
        let most = |bytes| Rlimit { current: Some(bytes), maximum: Some(bytes) };
        _ = nice(if self.is_background { 19 } else { 10 });
        _ = setrlimit(Resource::Fsize, most(TEMPORARY_FILE_GIB << 30));
        _ = setrlimit(Resource::Core, most(0));
    }

    fn connect(&self) -> anyhow::Result<Connection> {
        let mut db = database::snapshot(&self.file)?;
        let heap = u64::from(self.memory_mib) << 20;
        // Only one query at a time may sort on disk. Any other's sorting counts against its memory.
        let sorting = if self.is_background { "FILE" } else { "MEMORY" };
        db.execute_batch(&format!(
            "ROLLBACK; PRAGMA temp_store = {sorting}; PRAGMA hard_heap_limit = {heap}"
        ))?;
        db.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
        db.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        functions::add(&db, heap as usize)?;
        db.progress_handler(CLOCK_INTERVAL, Some(self.watcher()))?;
        db.authorizer(Some(authorise))?;
        Ok(db)
    }

    /// Says whether to stop: when the time is up, or the server has gone.
    fn watcher(&self) -> impl FnMut() -> bool + Send + use<> {
        let began = Instant::now();
        let time = self.time;
        let mut steps = 0;
        let mut next_report = BETWEEN_REPORTS;
        move || {
            steps += u64::from(CLOCK_INTERVAL.unsigned_abs());
            // However low its priority, a process keeps a core for milliseconds once it has it.
            if began.elapsed() > HEAVY {
                std::thread::yield_now();
            }
            let elapsed = began.elapsed();
            let is_due = elapsed >= next_report;
            if is_due {
                next_report = elapsed + BETWEEN_REPORTS;
            }
            elapsed > time || (is_due && Report::Steps(steps).send().is_err())
        }
    }

    fn run(&self, db: &Connection) -> rusqlite::Result<Rows> {
        let mut statement = db.prepare(&self.query.sql)?;
        if !statement.readonly() || statement.column_count() == 0 {
            return Err(rusqlite::Error::InvalidQuery);
        }
        let mut warnings = self.bind(&mut statement)?;
        let columns: Vec<String> = statement.column_names().map(str::to_owned).collect();
        let mut found = statement.raw_query();
        let mut rows = Vec::new();
        let mut bytes = 0;
        let mut truncated = false;
        while let Some(row) = found.next()? {
            let values = (0..columns.len())
                .map(|index| row.get_ref(index))
                .collect::<Result<Vec<_>, _>>()?;
            bytes += values
                .iter()
                .map(|value| 8 + value.as_bytes().map_or(0, <[u8]>::len))
                .sum::<usize>();
            if rows.len() == MOST_ROWS || bytes > MOST_BYTES {
                truncated = true;
                break;
            }
            rows.push(values.into_iter().map(json_value).collect());
        }
        drop(found);
        warnings.extend(quoting::warnings(db, &self.query.sql)?);
        Ok(Rows { columns, rows, truncated, warnings })
    }

    /// Returns a warning for each parameter that was given no value, since it may be misspelt.
    fn bind(&self, statement: &mut Statement) -> rusqlite::Result<Vec<String>> {
        let mut warnings = Vec::new();
        for index in 1..=statement.parameter_count() {
            let spelling = statement.parameter_name(index).unwrap_or("?").to_owned();
            let Some(name) = spelling.strip_prefix(':') else {
                return Err(rusqlite::Error::InvalidParameterName(spelling));
            };
            match self.query.parameters.get(name) {
                Some(Value::String(text)) => statement.raw_bind_parameter(index, text)?,
                Some(Value::Bool(flag)) => statement.raw_bind_parameter(index, flag)?,
                Some(Value::Number(number)) => match number.as_i64() {
                    Some(whole) => statement.raw_bind_parameter(index, whole)?,
                    None => statement.raw_bind_parameter(index, number.as_f64())?,
                },
                Some(_) => statement.raw_bind_parameter(index, Null)?,
                None => warnings.push(format!("{spelling} was given no value, so it is null.")),
            }
        }
        Ok(warnings)
    }

    fn explain(&self, error: &rusqlite::Error) -> String {
        let code = match error {
            rusqlite::Error::InvalidQuery => Some(ErrorCode::AuthorizationForStatementDenied),
            rusqlite::Error::SqlInputError { error, .. } => Some(error.code),
            other => other.sqlite_error_code(),
        };
        match (code, error) {
            (Some(ErrorCode::AuthorizationForStatementDenied | ErrorCode::ReadOnly), _) => {
                ONLY_READING.to_owned()
            }
            (Some(ErrorCode::OperationInterrupted), _) => self.too_slow(),
            (Some(ErrorCode::OutOfMemory), _) => {
                format!("The query needs more than the limit of {} MiB.", self.memory_mib)
            }
            (Some(ErrorCode::TooBig), _) => "A value may be at most 1 MiB.".to_owned(),
            (_, rusqlite::Error::InvalidParameterName(spelling)) => {
                format!(
                    "Write a parameter as a colon and a name, such as :level, and not as {spelling}."
                )
            }
            (_, rusqlite::Error::MultipleStatement) => "Send one statement at a time.".to_owned(),
            (_, rusqlite::Error::SqlInputError { msg, .. }) => format!("SQLite says: {msg}."),
            _ => format!("SQLite says: {error}."),
        }
    }
}

/// Whatever is not named here is denied.
fn authorise(context: AuthContext) -> Authorization {
    let is_allowed = match context.action {
        AuthAction::Select | AuthAction::Recursive => true,
        AuthAction::Function { function_name } => function_name != "load_extension",
        // Reading no column is how SQLite asks about counting the rows of a subquery.
        AuthAction::Read { table_name, column_name } => {
            let is_helper = matches!(table_name, "json_each" | "json_tree" | "sqlite_master");
            schema::find(table_name).is_some() || is_helper || column_name.is_empty()
        }
        _ => false,
    };
    if is_allowed { Authorization::Allow } else { Authorization::Deny }
}
