//! The writer's connection for play: new sessions, seats and entries of the log.
//!
//! sqlx hands each statement to another thread and waits, which costs more than the small
//! statements that make up nearly all writes. So these call SQLite directly.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::log::{self, Append};
use super::open::PATIENCE;
use super::{Result, StoreError};

pub(super) struct Direct(Connection);

pub(super) enum Work {
    /// Only a fault of the database can fail one, so it needs no savepoint of its own.
    Append(Append),
    Task(Task),
}

type Task = Box<dyn FnOnce(&Connection) -> rusqlite::Result<()> + Send>;

impl Direct {
    /// With the same promises as the writer's other connection.
    pub(super) fn open(file: &Path) -> rusqlite::Result<Self> {
        let connection = Connection::open(file)?;
        connection.busy_timeout(PATIENCE)?;
        connection.execute_batch(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
        )?;
        Ok(Self(connection))
    }

    /// The inner results are each work's own; the outer is that of the commit.
    pub(super) fn transact(&mut self, batch: Vec<Work>) -> Result<Vec<Result<()>>> {
        let db = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let outcomes = batch.into_iter().map(|work| match work {
            Work::Append(append) => Ok(Ok(log::insert(&db, &append)?)),
            Work::Task(task) => isolated(&db, task),
        });
        let outcomes = outcomes.collect::<Result<_>>()?;
        db.commit()?;
        Ok(outcomes)
    }
}

fn isolated(db: &Connection, task: Task) -> Result<Result<()>> {
    let execute = |sql| db.prepare_cached(sql)?.execute([]);
    execute("SAVEPOINT task")?;
    let outcome = task(db).map_err(StoreError::from);
    if let Err(error) = &outcome {
        execute("ROLLBACK TO task").map_err(|_| error.clone())?;
    }
    execute("RELEASE task")?;
    Ok(outcome)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn direct() -> Direct {
        let direct = Direct::open(":memory:".as_ref()).unwrap();
        direct.0.execute_batch("CREATE TABLE t (n INTEGER PRIMARY KEY, filler BLOB)").unwrap();
        direct
    }

    fn task(sql: &'static str) -> Work {
        Work::Task(Box::new(move |db| db.execute_batch(sql)))
    }

    fn rows(direct: &Direct) -> String {
        direct.0.query_row("SELECT group_concat(n) FROM t", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn a_failed_write_is_undone_and_its_neighbours_stand() {
        let mut direct = direct();
        let outcomes = direct.transact(vec![
            task("INSERT INTO t (n) VALUES (1)"),
            task("INSERT INTO t (n) VALUES (2); INSERT INTO t (n) VALUES (1)"),
            task("INSERT INTO t (n) VALUES (3)"),
        ]);
        let succeeded: Vec<_> = outcomes.unwrap().iter().map(Result::is_ok).collect();
        assert_eq!((succeeded, rows(&direct).as_str()), (vec![true, false, true], "1,3"));
    }

    #[test]
    fn a_full_disk_is_named_and_the_connection_recovers() {
        let mut direct = direct();
        let store = |direct: &mut Direct| {
            direct.transact(vec![task("INSERT INTO t VALUES (1, zeroblob(1000000))")])?.remove(0)
        };
        direct.0.pragma_update(None, "max_page_count", 8).unwrap();
        assert!(store(&mut direct).unwrap_err().is_about_the_disk());
        direct.0.pragma_update(None, "max_page_count", 1000).unwrap();
        store(&mut direct).unwrap();
        assert_eq!(rows(&direct), "1");
    }
}
