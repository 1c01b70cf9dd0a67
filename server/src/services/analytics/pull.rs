//! The [changes](super::changes) after a cursor, as pages of a bounded size.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

use anyhow::Result;
use rusqlite::Connection;
use serde::Serialize;
use serde_json::Value;
use turnstone_shared::core::json::{Json, json};
use utoipa::ToSchema;

use super::Analytics;
use super::changes::{self, NO_SESSION};
use super::export::json_value;
use super::schema::TABLES;
use super::table::Table;
use crate::platform::error::{self, Error};
use crate::platform::scheduler::Work;

const PAGE_BYTES: RangeInclusive<u32> = 4 << 10..=4 << 20;
const USUAL_PAGE_BYTES: u32 = 1 << 20;
/// Room for what a page gets last: its cursor, and the names in `clear`.
const SPARE_BYTES: usize = 256;

/// What to do to a copy of the tables, in the order of these fields.
#[derive(Serialize, ToSchema)]
pub struct Changes {
    /// Tables to empty. If it names all of them, their columns may have changed.
    clear: Vec<String>,
    /// Sessions whose rows are to be deleted from every table that has a `session` column.
    delete: Vec<i64>,
    /// By table, the rows to insert.
    insert: BTreeMap<String, NewRows>,
    /// For the next request, now or later.
    cursor: String,
    /// Whether there are more changes already. Until there are none, a session may be incomplete.
    more: bool,
}

#[derive(Serialize, ToSchema)]
pub struct NewRows {
    columns: Vec<String>,
    #[schema(value_type = Vec<Vec<Value>>)]
    rows: Vec<Json>,
}

/// Where the next page begins: at the change with this stamp, or else at the first after it.
#[derive(Clone, Default)]
struct Cursor {
    build: String,
    stamp: i64,
    /// How many rows of that change have been sent, counting through the tables in order.
    sent: u32,
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.build, self.stamp, self.sent)
    }
}

impl FromStr for Cursor {
    type Err = Error;

    fn from_str(text: &str) -> error::Result<Self> {
        let read = || {
            let [build, stamp, sent] = text.split('-').collect::<Vec<_>>()[..] else { return None };
            Some(Self {
                build: build.to_owned(),
                stamp: stamp.parse().ok()?,
                sent: sent.parse().ok()?,
            })
        };
        read().ok_or_else(|| Error::MalformedUrl("`cursor` is not one that a page gave".to_owned()))
    }
}

impl Analytics {
    pub(super) async fn pull(
        &self,
        cursor: Option<&str>,
        bytes: Option<u32>,
    ) -> error::Result<Changes> {
        let cursor = cursor.filter(|text| !text.is_empty());
        let cursor: Cursor = cursor.map(str::parse).transpose()?.unwrap_or_default();
        let bytes = bytes.unwrap_or(USUAL_PAGE_BYTES);
        if !PAGE_BYTES.contains(&bytes) {
            let (least, most) = PAGE_BYTES.into_inner();
            return Err(Error::MalformedUrl(format!("`bytes` is from {least} to {most}")));
        }
        self.wait_for_all_tables().await;
        self.work_on(move |db, work| Page::new(bytes as usize).fill(db, cursor, work)).await
    }
}

struct Page {
    changes: Changes,
    bytes_left: usize,
    is_empty: bool,
}

impl Page {
    fn new(bytes: usize) -> Self {
        let no_rows = |table: &Table| {
            let columns = table.columns.iter().map(|column| column.name.to_owned()).collect();
            (table.name.to_owned(), NewRows { columns, rows: Vec::new() })
        };
        let changes = Changes {
            clear: Vec::new(),
            delete: Vec::new(),
            insert: TABLES.iter().map(no_rows).collect(),
            cursor: String::new(),
            more: false,
        };
        let bytes_left = bytes.saturating_sub(json(&changes).get().len() + SPARE_BYTES);
        Self { changes, bytes_left, is_empty: true }
    }

    fn fill(mut self, db: &Connection, mut cursor: Cursor, work: &mut Work) -> Result<Changes> {
        let build = changes::build(db)?;
        if cursor.build != build {
            self.clear(|_| true);
            cursor = Cursor { build, ..Cursor::default() };
        }
        let mut later =
            db.prepare("SELECT stamp, session FROM changes WHERE stamp >= ? ORDER BY 1")?;
        for change in later.query_map([cursor.stamp], |row| row.try_into())? {
            let (stamp, session): (i64, i64) = change?;
            // A session that changed while it was half sent has a later stamp, and begins again.
            let sent = if stamp == cursor.stamp { cursor.sent } else { 0 };
            if let ControlFlow::Break(sent) = self.add(db, session, sent, work)? {
                cursor = Cursor { stamp, sent, ..cursor };
                self.changes.more = true;
                break;
            }
            cursor = Cursor { stamp: stamp + 1, sent: 0, ..cursor };
        }
        Ok(Changes { cursor: cursor.to_string(), ..self.changes })
    }

    /// Adds a change, less the rows that have been sent. If the page fills, says how many now have.
    fn add(
        &mut self,
        db: &Connection,
        session: i64,
        mut sent: u32,
        work: &mut Work,
    ) -> Result<ControlFlow<u32>> {
        if sent == 0 && session == NO_SESSION {
            self.clear(|table| !table.is_by_session());
        } else if sent == 0 {
            if !self.spend(session.to_string().len()) {
                return Ok(ControlFlow::Break(0));
            }
            self.changes.delete.push(session);
        }
        let mut to_skip = sent;
        for table in TABLES.iter().filter(|it| it.is_by_session() == (session != NO_SESSION)) {
            let Table { name, key, columns, .. } = table;
            let owner = if table.is_by_session() { "session" } else { &NO_SESSION.to_string() };
            let sql = format!("SELECT * FROM {name} WHERE {owner} = ? ORDER BY {key}");
            let mut select = db.prepare_cached(&sql)?;
            let mut rows = select.query([session])?;
            while let Some(row) = rows.next()? {
                work.check()?;
                if to_skip > 0 {
                    to_skip -= 1;
                    continue;
                }
                let values = (0..columns.len()).map(|index| row.get_ref(index).map(json_value));
                let row = json(&values.collect::<Result<Vec<Value>, _>>()?);
                // However long it is, a first row goes in, or the cursor could never pass it.
                if !self.spend(row.get().len()) && !self.is_empty {
                    return Ok(ControlFlow::Break(sent));
                }
                self.is_empty = false;
                self.changes.insert.entry((*name).to_owned()).and_modify(|it| it.rows.push(row));
                sent += 1;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn clear(&mut self, is_cleared: fn(&Table) -> bool) {
        if self.changes.clear.is_empty() {
            let tables = TABLES.iter().filter(|table| is_cleared(table));
            self.changes.clear = tables.map(|table| table.name.to_owned()).collect();
        }
    }

    /// Whether there was room for an item of a list, with its comma.
    fn spend(&mut self, bytes: usize) -> bool {
        let left = self.bytes_left.checked_sub(bytes + 1);
        self.bytes_left = left.unwrap_or(0);
        left.is_some()
    }
}
