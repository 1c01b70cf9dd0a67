//! Opening, upgrading and closing the database.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, SqliteConnection};

use super::{Reader, Snapshot, Store, StoreError, Writer};
use crate::platform::data_folder::{BACKUPS, CHECKPOINT_WAIT, DATABASE, WAL_BYTES};

const READERS: u32 = 4;
/// How long to wait for a connection, or for another process to finish its write.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

static MIGRATOR: Migrator = sqlx::migrate!("../migrations");

impl Store {
    /// Opens the database in a data folder, creating or upgrading it as need be. The caller must
    /// hold the folder's lock, or an older server could be running on what is upgraded.
    pub async fn open(data: &Path) -> Result<Self> {
        let file = data.join(DATABASE);
        let connection = connect_and_upgrade(&file).await.with_context(|| cannot_open(&file))?;
        Ok(Self { read: Reader::connect(&file), write: Writer::spawn(connection) })
    }

    /// For a command that may run beside a server: creates a database, but never upgrades one.
    pub async fn open_without_upgrade(data: &Path) -> Result<Self> {
        if data.join(DATABASE).exists() {
            Self::open_existing(data).await
        } else {
            Self::open(data).await
        }
    }

    /// Neither creates nor upgrades, so that a mistyped folder does not become an empty site.
    pub async fn open_existing(data: &Path) -> Result<Self> {
        Reader::open(data).await?.close().await;
        Self::open(data).await
    }

    /// The writer closes last, so that it folds the write-ahead log into the database file.
    pub async fn close(&self) {
        self.read.close().await;
        self.write.close().await;
    }
}

impl Reader {
    /// Opens an existing database without changing it. A server may be using it.
    pub async fn open(data: &Path) -> Result<Self> {
        let file = data.join(DATABASE);
        ensure!(file.is_file(), "there is no Turnstone database in {}", data.display());
        let reader = Self::connect(&file);
        reader.require_current_schema().await.with_context(|| cannot_open(&file))?;
        Ok(reader)
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    /// Fails unless the database answers.
    pub async fn ping(&self) -> super::Result<()> {
        sqlx::query("SELECT 1 FROM levels LIMIT 1").execute(&self.pool).await?;
        Ok(())
    }

    pub async fn bytes(&self) -> super::Result<i64> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        Ok(sqlx::query_scalar(sql).fetch_one(&self.pool).await?)
    }

    /// Fails with whatever SQLite finds wrong with the file and its references.
    pub async fn require_undamaged(&self) -> Result<()> {
        let findings = sqlx::query_scalar(
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
             UNION ALL
             SELECT format('a row of %s refers to a missing row of %s', \"table\", parent)
             FROM pragma_foreign_key_check",
        );
        let damage: Vec<String> = findings.fetch_all(&self.pool).await?;
        ensure!(damage.is_empty(), "the database is damaged:\n{}", damage.join("\n"));
        Ok(())
    }

    pub(super) fn connect(file: &Path) -> Self {
        let pool = SqlitePoolOptions::new()
            .max_connections(READERS)
            .acquire_timeout(BUSY_TIMEOUT)
            .test_before_acquire(false)
            .connect_lazy_with(options(file).read_only(true));
        Self { pool }
    }

    async fn require_current_schema(&self) -> Result<()> {
        let version = schema_version(&mut *self.pool.acquire().await?).await?;
        ensure!(
            version == latest_version(),
            "it is from an earlier release; stop any server on it, and run this release's `turnstone \
             serve` once to upgrade it"
        );
        Ok(())
    }
}

pub(super) fn options(file: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(file)
        .busy_timeout(BUSY_TIMEOUT)
        .disable_statement_logging()
}

async fn connect_and_upgrade(file: &Path) -> Result<SqliteConnection> {
    let mut connection = options(file)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain sync leaves a commit in the drive's cache.
        .pragma("fullfsync", "on")
        // What a player has deleted must not linger in the file's free space.
        .pragma("secure_delete", "on")
        .pragma("journal_size_limit", WAL_BYTES.to_string())
        .connect()
        .await?;
    let version = schema_version(&mut connection).await?;
    if (1..latest_version()).contains(&version) {
        let backup =
            back_up(file, version).await.context("it needs a backup before its upgrade")?;
        tracing::info!(from = version, to = latest_version(), %backup, "upgrading the database");
    }
    MIGRATOR.run(&mut connection).await?;
    // A statement of many rows keeps a journal, which would otherwise spill into a file on most
    // commits. A migration's temporary tables can be far larger, so it goes without this.
    sqlx::query("PRAGMA temp_store = MEMORY").execute(&mut connection).await?;
    Ok(connection)
}

/// Is busy if a reader still needs the log.
pub(super) async fn empty_wal(connection: &mut SqliteConnection) -> super::Result<()> {
    let wait = |time: Duration| {
        sqlx::query(AssertSqlSafe(format!("PRAGMA busy_timeout = {}", time.as_millis())))
    };
    wait(CHECKPOINT_WAIT).execute(&mut *connection).await?;
    let checkpoint = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
    let is_busy = checkpoint.fetch_all(&mut *connection).await;
    wait(BUSY_TIMEOUT).execute(connection).await?;
    if is_busy?.contains(&true) { Err(StoreError::Busy) } else { Ok(()) }
}

/// Keeps one file for each schema, so that an upgrade that fails again and again cannot fill the disk.
async fn back_up(file: &Path, version: i64) -> Result<String> {
    let folder = file.with_file_name(BACKUPS);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let backup = folder.join(format!("schema-{version}.db"));
    Snapshot::take(file, &backup).await?.keep()?;
    Ok(backup.display().to_string())
}

/// The last migration applied, or 0. Refuses a database that this release would misread.
pub(super) async fn schema_version(connection: &mut SqliteConnection) -> Result<i64> {
    let tables: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'")
            .fetch_all(&mut *connection)
            .await?;
    if tables.is_empty() {
        return Ok(0);
    }
    ensure!(tables.iter().any(|name| name == "_sqlx_migrations"), "it is not Turnstone's");
    let version = sqlx::query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations")
        .fetch_one(connection)
        .await?;
    ensure!(
        version <= latest_version(),
        "it was written by a newer release of Turnstone (schema {version}; this release reads up \
         to {})",
        latest_version()
    );
    Ok(version)
}

fn latest_version() -> i64 {
    MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or_default()
}

fn cannot_open(file: &Path) -> String {
    format!("cannot open the database {}", file.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_commit_is_synced_through_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let mut db = connect_and_upgrade(&folder.path().join(DATABASE)).await.unwrap();
        let settings = sqlx::query_as("SELECT * FROM pragma_synchronous, pragma_fullfsync");
        let settings: (u8, bool) = settings.fetch_one(&mut db).await.unwrap();
        assert_eq!(settings, (2, true));
    }

    #[tokio::test]
    async fn sqlite_is_compiled_to_plan_each_statement_once() {
        let mut db = SqliteConnectOptions::new().connect().await.unwrap();
        let is_set =
            sqlx::query_scalar::<_, bool>("SELECT sqlite_compileoption_used('ENABLE_QPSG')");
        assert!(is_set.fetch_one(&mut db).await.unwrap(), "see .cargo/config.toml");
    }
}
