//! Writes tables out a row at a time, so that memory does not grow with their size.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use futures_util::{Stream, stream};
use rusqlite::Connection;
use rusqlite::types::ValueRef;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::mpsc;
use turnstone_shared::api::Rows;

use super::schema::{self, TABLES};
use super::table::Table;
use super::{Analytics, Scope, database, parquet, warehouse};
use crate::platform::error::{self, Error};
use crate::platform::scheduler::{Priority, Work};

const CHUNK_BYTES: usize = 64 << 10;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum, utoipa::ToSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Parquet,
    #[default]
    Csv,
    Jsonl,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Parquet => "parquet",
            Self::Csv => "csv",
            Self::Jsonl => "jsonl",
        }
    }

    /// What a file begins with. Excel reads CSV as UTF-8 only after a byte-order mark.
    pub fn preamble(self, with_bom: bool) -> &'static [u8] {
        if with_bom && self == Self::Csv { "\u{feff}".as_bytes() } else { &[] }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Parquet => "application/vnd.apache.parquet",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Jsonl => "application/jsonl",
        }
    }
}

impl Analytics {
    /// Writes a file for each table, all from one moment. Returns each file's name and rows.
    pub fn export_all(
        &self,
        format: Format,
        with_bom: bool,
        folder: &Path,
    ) -> Result<Vec<(String, u64)>> {
        // Files that no later run replaces would keep the pseudonyms of erased players there.
        let name = folder.display();
        ensure!(!warehouse::is_warehouse(folder), "{name} is a warehouse; add --incremental");
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let db = database::snapshot(&self.file)?;
        let export = |table: &Table| {
            let name = format!("{}.{}", table.name, format.extension());
            let path = folder.join(&name);
            let unfinished = folder.join(format!("{name}.part"));
            // An earlier export stays whole until this one is.
            let write_whole = || {
                let mut file = File::create(&unfinished)?;
                file.write_all(format.preamble(with_bom))?;
                let rows = write(&db, table, &Scope::everything(), format, file)?;
                fs::rename(&unfinished, &path)?;
                anyhow::Ok(rows)
            };
            Ok((name, write_whole().with_context(|| format!("cannot write {}", path.display()))?))
        };
        TABLES.iter().map(export).collect()
    }

    pub(super) async fn download(
        &self,
        table: &str,
        scope: Scope,
        format: Format,
    ) -> error::Result<impl Stream<Item = io::Result<Vec<u8>>> + use<>> {
        let table = schema::find(table).ok_or(Error::NotFound("table"))?;
        let permit = self.downloads.clone().try_acquire_owned().map_err(|_| Error::Overloaded)?;
        self.wait_for_all_tables().await;
        let file = self.file.clone();
        let (chunks, mut taken) = mpsc::channel(4);
        let failures = chunks.clone();
        let job = self.scheduler.run(Priority::Interactive, move |work| {
            let out = Chunks { chunks, work };
            Ok(write(&database::snapshot(&file)?, table, &scope, format, out)?)
        });
        tokio::spawn(async move {
            // This cuts the reply short, so that a part cannot pass for the whole.
            if let Err(error) = job.await {
                _ = failures.send(Err(io::Error::other(error))).await;
            }
            drop(permit);
        });
        Ok(stream::poll_fn(move |context| taken.poll_recv(context)))
    }
}

struct Chunks<'a> {
    chunks: mpsc::Sender<io::Result<Vec<u8>>>,
    work: &'a mut Work,
}

impl Write for Chunks<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.work.wait_for(|| self.chunks.blocking_send(Ok(bytes.to_vec())));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Takes the rows of one table.
pub(super) trait Sink {
    fn row(&mut self, values: &[ValueRef]) -> Result<()>;
    fn finish(self: Box<Self>) -> Result<()>;
}

pub(super) fn write(
    db: &Connection,
    table: &Table,
    scope: &Scope,
    format: Format,
    out: impl Write + Send,
) -> Result<u64> {
    let condition = scope.sql();
    let mut select = db.prepare(&match table.name {
        "sessions" | "attempts" => format!("SELECT * FROM {} NOT INDEXED WHERE {condition}", table.name),
        name if !table.is_by_session() && scope.is_everything() => format!("SELECT * FROM {name}"),
        "pack_levels" => format!("SELECT * FROM pack_levels WHERE level IN (SELECT level FROM sessions WHERE {condition})"),
        "levels" => format!("SELECT * FROM levels WHERE (level, revision) IN (SELECT DISTINCT level, revision FROM sessions WHERE {condition})"),
        name => format!("SELECT t.* FROM sessions CROSS JOIN {name} t USING (session) WHERE {condition}"),
    })?;
    write_rows(table, select.query(scope.values())?, format, out)
}

/// The rows must have the table's columns. Returns how many there were.
pub(super) fn write_rows(
    table: &Table,
    mut rows: rusqlite::Rows,
    format: Format,
    out: impl Write + Send,
) -> Result<u64> {
    let out = BufWriter::with_capacity(CHUNK_BYTES, out);
    let mut sink: Box<dyn Sink + '_> = match format {
        Format::Parquet => Box::new(parquet::Writer::new(table, out)?),
        Format::Csv => {
            let mut csv = csv::Writer::from_writer(out);
            csv.write_record(table.columns.iter().map(|column| column.name))?;
            Box::new(csv)
        }
        Format::Jsonl => Box::new(JsonLines { table, out }),
    };
    let mut count = 0;
    while let Some(row) = rows.next()? {
        sink.row(
            &(0..table.columns.len())
                .map(|index| row.get_ref(index))
                .collect::<Result<Vec<_>, _>>()?,
        )?;
        count += 1;
    }
    sink.finish().map(|()| count)
}

impl<W: Write> Sink for csv::Writer<W> {
    fn row(&mut self, values: &[ValueRef]) -> Result<()> {
        Ok(self.write_record(values.iter().copied().map(csv_field))?)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        Ok(self.flush()?)
    }
}

/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
pub(super) fn csv_field(value: ValueRef) -> String {
    match json_value(value) {
        Value::Null => String::new(),
        Value::String(text)
            if text.starts_with(['\t', '\r'])
                || text.trim_start().starts_with(['=', '+', '-', '@']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text,
        number => number.to_string(),
    }
}

struct JsonLines<'a, W> {
    table: &'a Table,
    out: W,
}

impl<W: Write> Sink for JsonLines<'_, W> {
    fn row(&mut self, values: &[ValueRef]) -> Result<()> {
        let fields = self
            .table
            .columns
            .iter()
            .zip(values)
            .map(|(column, &value)| (column.name, json_value(value)));
        serde::Serializer::collect_map(&mut serde_json::Serializer::new(&mut self.out), fields)?;
        Ok(self.out.write_all(b"\n")?)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

pub(super) fn json_value(value: ValueRef) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(f64::INFINITY) => Rows::INFINITY.into(),
        ValueRef::Real(f64::NEG_INFINITY) => Rows::NEGATIVE_INFINITY.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
        ValueRef::Blob(bytes) => hex::encode(bytes).into(),
    }
}
