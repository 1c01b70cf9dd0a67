//! The inside of a query's process: one statement that may only read, within its limits.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rusqlite::functions::{Aggregate, Context, FunctionFlags};
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, ErrorCode};
use serde::{Deserialize, Serialize};
use turnstone_shared::api::Rows;

use super::export::json_value;
use super::{database, quoting, schema};

const MOST_ROWS: usize = 10_000;
const MOST_BYTES: usize = 4 << 20;
const LONGEST_VALUE: i32 = 1 << 20;
/// SQLite looks at the clock once in so many of its instructions.
const CLOCK_INTERVAL: i32 = 10_000;
/// A query that has run for this long makes way for play at each look at the clock.
const HEAVY: Duration = Duration::from_millis(100);

const ONLY_READING: &str =
    "A query may only read the documented tables: no writes, ATTACH or PRAGMA.";

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    pub file: PathBuf,
    pub sql: String,
    pub time: Duration,
    pub memory_mib: u16,
}

/// Reads a job from standard input, and writes its rows or its error to standard output.
pub fn serve_one() -> anyhow::Result<()> {
    // Players come first. Where this is not allowed, the query merely competes with them.
    #[cfg(unix)]
    let _ = rustix::process::nice(10);
    let job: Job = serde_json::from_reader(io::stdin())?;
    let answer = job.run(&job.connect()?).map_err(|error| job.explain(&error));
    Ok(serde_json::to_writer(io::BufWriter::new(io::stdout()), &answer)?)
}

impl Job {
    pub fn too_slow(&self) -> String {
        format!("The query ran for longer than the limit of {} s.", self.time.as_secs_f32())
    }

    fn connect(&self) -> anyhow::Result<Connection> {
        let mut db = database::snapshot(&self.file)?;
        // Sorting must count against the memory limit, and not fill the disk instead.
        let heap = u64::from(self.memory_mib) << 20;
        db.execute_batch(&format!(
            "ROLLBACK; PRAGMA temp_store = MEMORY; PRAGMA hard_heap_limit = {heap}"
        ))?;
        db.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
        db.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        let pure = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
        db.create_scalar_function("sqrt", 1, pure, |call| {
            Ok(call.get::<Option<f64>>(0)?.map(f64::sqrt))
        })?;
        db.create_aggregate_function(
            "median",
            1,
            pure,
            Median { most_values: heap as usize / 16 },
        )?;
        let began = Instant::now();
        let time = self.time;
        let is_overdue = move || {
            // However low its priority, a process keeps a core for milliseconds once it has it.
            if began.elapsed() > HEAVY {
                std::thread::yield_now();
            }
            began.elapsed() > time
        };
        db.progress_handler(CLOCK_INTERVAL, Some(is_overdue))?;
        db.authorizer(Some(authorise))?;
        Ok(db)
    }

    fn run(&self, db: &Connection) -> rusqlite::Result<Rows> {
        let mut statement = db.prepare(&self.sql)?;
        if !statement.readonly() || statement.column_count() == 0 {
            return Err(rusqlite::Error::InvalidQuery);
        }
        let columns: Vec<String> = statement.column_names().map(str::to_owned).collect();
        let mut found = statement.query([])?;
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
        Ok(Rows { columns, rows, truncated, warnings: quoting::warnings(db, &self.sql)? })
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

struct Median {
    /// These are not on SQLite's heap, so they need a limit of their own.
    most_values: usize,
}

impl Aggregate<Vec<f64>, Option<f64>> for Median {
    fn init(&self, _: &mut Context) -> rusqlite::Result<Vec<f64>> {
        Ok(Vec::new())
    }

    fn step(&self, call: &mut Context, values: &mut Vec<f64>) -> rusqlite::Result<()> {
        if values.len() >= self.most_values {
            return Err(rusqlite::Error::UserFunctionError("too many values for median".into()));
        }
        values.extend(call.get::<Option<f64>>(0)?);
        Ok(())
    }

    fn finalize(&self, _: &mut Context, values: Option<Vec<f64>>) -> rusqlite::Result<Option<f64>> {
        Ok(values.filter(|values| !values.is_empty()).map(|mut values| {
            values.sort_by(f64::total_cmp);
            f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
        }))
    }
}
