//! Finding the words in double quotes that SQLite has taken for text.
//!
//! It does so with any that names no column, so a misspelt column gives a wrong answer and no error.

use rusqlite::Connection;
use rusqlite::config::DbConfig;

const MOST_WARNINGS: usize = 10;

/// A warning for each such word. It leaves the connection refusing them.
pub fn warnings(db: &Connection, sql: &str) -> rusqlite::Result<Vec<String>> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
    let mut sql = sql.to_owned();
    let mut warnings = Vec::new();
    // SQLite stops at the first, so each is put out of the way in turn.
    while warnings.len() < MOST_WARNINGS
        && let Some(word) = first_refused(db, &sql)
    {
        let quoted = format!("\"{}\"", word.replace('"', "\"\""));
        warnings.push(format!(
            "{quoted} is not a column, so it was read as text. If text was meant, put it in single \
             quotes."
        ));
        sql = sql.replace(&quoted, "''");
    }
    Ok(warnings)
}

fn first_refused(db: &Connection, sql: &str) -> Option<String> {
    let message = db.prepare(sql).err()?.to_string();
    let rest = message.strip_prefix("no such column: \"")?;
    Some(rest.split_once("\" - should this be a string literal")?.0.to_owned())
}
