//! A folder of Parquet files that holds exactly the analysts' tables, and is kept so by replacing
//! only the files whose rows have [changed](super::changes).
//!
//! Every row is in one file and no file has an old row, so a reader has nothing to merge.

mod folder;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rusqlite::Connection;

use self::folder::{Bookmark, Folder};
use super::export::{Format, write_rows};
use super::schema::TABLES;
use super::table::Table;
use super::{Analytics, Scope, changes, database, export};

/// A late move in an old session rewrites at most so many sessions.
const SESSIONS_IN_A_FILE: i64 = 1_000;

/// What a run did to the folder. Paths are relative to it.
pub struct Loaded {
    /// Each with its rows.
    pub written: Vec<(PathBuf, u64)>,
    pub removed: Vec<PathBuf>,
    pub unchanged: usize,
}

/// The sessions of one day within one range of numbers. They have a file in each table.
struct Part {
    day: String,
    first_session: i64,
    /// That of their latest change.
    stamp: i64,
}

impl Analytics {
    /// Brings a folder up to one moment. It is safe to run again after being stopped anywhere.
    pub fn export_changes(&self, folder: &Path) -> Result<Loaded> {
        // The lock comes before the snapshot, so that no run can follow a newer one.
        let folder = Folder::lock(folder)?;
        let db = database::snapshot(&self.file)?;
        let now = Bookmark {
            site: database::salt_hash(&db)?,
            build: changes::build(&db)?,
            stamp: changes::latest_stamp(&db)?,
        };
        let before = folder.claim(&now.site)?;
        let since = (before.build == now.build).then_some(before.stamp);

        let parts = parts(&db)?;
        let mut wanted = BTreeSet::new();
        let mut written = Vec::new();
        for (table, part) in files(&parts) {
            let path = path_of(table, part);
            let is_settled = part.zip(since).is_some_and(|(part, since)| part.stamp <= since);
            if !(is_settled && folder.has(&path)) {
                let rows = folder.stage(&path, |file| write(&db, table, part, file));
                let rows = rows.with_context(|| format!("cannot write {}", path.display()))?;
                written.extend(rows.map(|rows| (path.clone(), rows)));
            }
            wanted.insert(path);
        }
        drop(db);

        let removed: Vec<_> = folder.files()?.difference(&wanted).cloned().collect();
        folder.commit(written.iter().map(|(path, _)| path.as_path()), &removed, &now)?;
        Ok(Loaded { unchanged: wanted.len() - written.len(), written, removed })
    }
}

pub fn is_warehouse(folder: &Path) -> bool {
    folder.join(folder::BOOKMARK).exists()
}

/// There is always one, since readers take a table without files for a mistake.
fn parts(db: &Connection) -> Result<Vec<Part>> {
    let mut parts = db.prepare(
        "SELECT c.day, session / ?1 * ?1, max(stamp) FROM changes c LEFT JOIN sessions s USING (session)
         GROUP BY 1, 2 HAVING count(s.session) > 0",
    )?;
    let part = |row: &rusqlite::Row| {
        Ok(Part { day: row.get(0)?, first_session: row.get(1)?, stamp: row.get(2)? })
    };
    let mut parts = parts.query_map([SESSIONS_IN_A_FILE], part)?.collect::<Result<Vec<_>, _>>()?;
    if parts.is_empty() {
        parts.push(Part { day: "1970-01-01".to_owned(), first_session: 0, stamp: i64::MAX });
    }
    Ok(parts)
}

/// A table that has no sessions is one file.
fn files(parts: &[Part]) -> impl Iterator<Item = (&'static Table, Option<&Part>)> {
    TABLES.iter().flat_map(move |table| {
        let parts = parts.iter().filter(|_| table.is_by_session()).map(Some);
        parts.chain((!table.is_by_session()).then_some(None)).map(move |part| (table, part))
    })
}

/// The key is not called `day`, or readers would let it replace that column, with another type.
fn path_of(table: &Table, part: Option<&Part>) -> PathBuf {
    Path::new(table.name).join(match part {
        Some(Part { day, first_session, .. }) => {
            format!("session_day={day}/part-{first_session:09}.parquet")
        }
        None => "part-all.parquet".to_owned(),
    })
}

fn write(db: &Connection, table: &Table, part: Option<&Part>, out: &File) -> Result<u64> {
    let Some(Part { day, first_session, .. }) = part else {
        return export::write(db, table, &Scope::everything(), Format::Parquet, out);
    };
    let mut select = db.prepare_cached(&format!(
        "SELECT t.* FROM sessions s CROSS JOIN {} t ON t.session = s.session
         WHERE s.session >= ?1 AND s.session < ?1 + ?2 AND s.day = ?3",
        table.name
    ))?;
    write_rows(table, select.query((first_session, SESSIONS_IN_A_FILE, day))?, Format::Parquet, out)
}
