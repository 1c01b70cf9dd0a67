//! Column types for values from the shared crate, which knows nothing of SQL.

use rusqlite::types::{ToSql, ToSqlOutput};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteRow, SqliteTypeInfo};
use sqlx::{Database, Encode, Row, Sqlite, Type};
use turnstone_shared::api::{Json, Rating};

/// An enum without fields, stored as the word that the API uses for it.
pub struct Word<T>(pub T);

impl<T: Serialize> Word<T> {
    fn text(&self) -> serde_json::Result<String> {
        serde_json::from_value(serde_json::to_value(&self.0)?)
    }
}

impl<T> Type<Sqlite> for Word<T> {
    fn type_info() -> SqliteTypeInfo {
        <String as Type<Sqlite>>::type_info()
    }
}

impl<T: Serialize> Encode<'_, Sqlite> for Word<T> {
    fn encode_by_ref(
        &self,
        arguments: &mut <Sqlite as Database>::ArgumentBuffer,
    ) -> Result<IsNull, BoxDynError> {
        Encode::<Sqlite>::encode(self.text()?, arguments)
    }
}

impl<T: Serialize> ToSql for Word<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let text = self.text().map(ToSqlOutput::from);
        text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
    }
}

/// Reads a [`Word`], or null if `T` allows it.
pub fn word<T: DeserializeOwned>(row: &SqliteRow, column: &str) -> sqlx::Result<T> {
    let word: Option<String> = row.try_get(column)?;
    serde_json::from_value(word.into()).map_err(sqlx::Error::decode)
}

pub fn difficulty(row: &SqliteRow) -> sqlx::Result<Option<Rating>> {
    let number: Option<f64> = row.try_get("difficulty")?;
    number.map(Rating::try_from).transpose().map_err(sqlx::Error::decode)
}

pub fn json(row: &SqliteRow, column: &str) -> sqlx::Result<Json> {
    RawValue::from_string(row.try_get(column)?).map_err(sqlx::Error::decode)
}

/// Reads a column of JSON into its type, or null if `T` allows it.
pub fn parsed<T: DeserializeOwned>(row: &SqliteRow, column: &str) -> sqlx::Result<T> {
    let text: Option<&str> = row.try_get(column)?;
    serde_json::from_str(text.unwrap_or("null")).map_err(sqlx::Error::decode)
}
