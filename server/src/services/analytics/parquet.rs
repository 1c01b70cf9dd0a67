//! A table as a Parquet file, holding one group of rows at a time.

use std::io::Write;
use std::mem::take;
use std::sync::Arc;

use anyhow::{Context, Result};
use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use rusqlite::types::ValueRef;

use super::export::Sink;
use super::table::{Kind, Table};

const ROWS_IN_A_GROUP: usize = 65_536;

pub struct Writer<W: Write + Send> {
    file: SerializedFileWriter<W>,
    columns: Vec<Column>,
}

struct Column {
    /// For each row, 1 if it has a value and 0 for null.
    presence: Vec<i16>,
    values: Values,
}

enum Values {
    Integers(Vec<i64>),
    Reals(Vec<f64>),
    Texts(Vec<ByteArray>),
}

impl<W: Write + Send> Writer<W> {
    pub fn new(table: &Table, out: W) -> Result<Self> {
        let fields = table.columns.iter().map(|column| match column.kind {
            Kind::Integer => format!("OPTIONAL INT64 {};", column.name),
            Kind::Real => format!("OPTIONAL DOUBLE {};", column.name),
            Kind::Text => format!("OPTIONAL BINARY {} (UTF8);", column.name),
        });
        let schema = parse_message_type(&format!(
            "message {} {{ {} }}",
            table.name,
            fields.collect::<String>()
        ))?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let columns = table.columns.iter().map(|column| Column {
            presence: Vec::new(),
            values: match column.kind {
                Kind::Integer => Values::Integers(Vec::new()),
                Kind::Real => Values::Reals(Vec::new()),
                Kind::Text => Values::Texts(Vec::new()),
            },
        });
        Ok(Self {
            file: SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?,
            columns: columns.collect(),
        })
    }

    fn rows_held(&self) -> usize {
        self.columns[0].presence.len()
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for Column { presence, values } in &mut self.columns {
            let mut writer = group.next_column()?.context("the file has too few columns")?;
            let presence = Some(&take(presence)[..]);
            match values {
                Values::Integers(values) => {
                    writer.typed::<Int64Type>().write_batch(&take(values), presence, None)?
                }
                Values::Reals(values) => {
                    writer.typed::<DoubleType>().write_batch(&take(values), presence, None)?
                }
                Values::Texts(values) => {
                    writer.typed::<ByteArrayType>().write_batch(&take(values), presence, None)?
                }
            };
            writer.close()?;
        }
        group.close()?;
        Ok(())
    }
}

impl<W: Write + Send> Sink for Writer<W> {
    fn row(&mut self, row: &[ValueRef]) -> Result<()> {
        for (Column { presence, values }, value) in self.columns.iter_mut().zip(row) {
            presence.push((*value != ValueRef::Null).into());
            match values {
                Values::Integers(values) => values.extend(value.as_i64_or_null()?),
                Values::Reals(values) => values.extend(value.as_f64_or_null()?),
                Values::Texts(values) => {
                    values.extend(value.as_str_or_null()?.map(ByteArray::from))
                }
            }
        }
        if self.rows_held() == ROWS_IN_A_GROUP { self.write_group() } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        if self.rows_held() > 0 {
            self.write_group()?;
        }
        Ok(self.file.into_inner()?.flush()?)
    }
}
