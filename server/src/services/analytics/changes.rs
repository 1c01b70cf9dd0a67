//! Keeps track of what has changed in the analysts' tables, for copies of them to follow.
//!
//! A session changes as a whole, with its rows in every table. So do the tables that have no
//! `session` column, all together. `changes` holds the latest stamp of each, and triggers keep it,
//! so that no way of writing can forget to.

use anyhow::Result;
use rusqlite::Connection;

use super::schema::TABLES;
use super::table::Table;

/// Stands for the tables that have no `session` column. Real sessions count from 1.
pub const NO_SESSION: i64 = 0;

/// Stamps only rise. They also follow the clock: a power cut can take the latest batches after a
/// copy has seen them, and their stamps must not be given out again.
const NEXT_STAMP: &str = "max((SELECT coalesce(max(stamp), 0) + 1 FROM changes),
                              CAST(unixepoch('subsec') * 1e6 AS INTEGER))";

pub fn definition() -> String {
    let mut sql = "
        CREATE TABLE build AS SELECT lower(hex(randomblob(8))) AS id;
        CREATE TABLE changes (stamp INTEGER PRIMARY KEY, session INTEGER NOT NULL UNIQUE, day TEXT);"
        .to_owned();
    // A session's row is written again with any other of its rows. Only attempts go without that.
    sql += &trigger("AFTER INSERT", "sessions", "TRUE", "new.session, new.day");
    sql += &trigger("AFTER UPDATE", "sessions", "TRUE", "new.session, new.day");
    sql += &trigger("AFTER DELETE", "sessions", "TRUE", "old.session, old.day");
    sql += &trigger("AFTER DELETE", "attempts", "TRUE", "old.session, NULL");
    for Table { name, columns, .. } in TABLES.iter().filter(|table| !table.is_by_session()) {
        let same: Vec<_> = columns.iter().map(|it| format!("{0} IS new.{0}", it.name)).collect();
        let is_new = format!("NOT EXISTS (SELECT 1 FROM {name} WHERE {})", same.join(" AND "));
        let session = format!("{NO_SESSION}, NULL");
        sql += &trigger("BEFORE INSERT", name, &is_new, &session);
        sql += &trigger("BEFORE UPDATE", name, &is_new, &session);
        sql += &trigger("AFTER DELETE", name, "TRUE", &session);
    }
    sql
}

/// The day is kept from the first change, so that a session which has gone still has its own.
fn trigger(moment: &str, table: &str, condition: &str, session_and_day: &str) -> String {
    format!(
        "CREATE TRIGGER \"stamp {moment} {table}\" {moment} ON {table} WHEN {condition} BEGIN
             INSERT INTO changes VALUES ({NEXT_STAMP}, {session_and_day})
             ON CONFLICT (session) DO UPDATE SET stamp = excluded.stamp;
         END;"
    )
}

/// Drawn anew whenever the database is built. Stamps of different builds cannot be compared.
pub fn build(db: &Connection) -> Result<String> {
    Ok(db.query_row("SELECT id FROM build", [], |row| row.get(0))?)
}

pub fn latest_stamp(db: &Connection) -> Result<i64> {
    Ok(db.query_row("SELECT coalesce(max(stamp), 0) FROM changes", [], |row| row.get(0))?)
}
