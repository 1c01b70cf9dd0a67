//! Declaring a table once, to get both its description and the struct of its rows.

use rusqlite::types::{Null, ToSqlOutput};
use turnstone_shared::api::{LevelId, Purpose, Rating};
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::contest::{BotSkill, Cause, Mode};
use turnstone_shared::engine::replay::Actor;

use super::attempts::AttemptOutcome;

pub struct Table {
    pub name: &'static str,
    pub about: &'static str,
    /// The columns of its primary key.
    pub key: &'static str,
    pub columns: &'static [Column],
}

pub struct Column {
    pub name: &'static str,
    pub kind: Kind,
    pub about: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Kind {
    Integer,
    Real,
    Text,
}

pub trait Row {
    const TABLE: Table;
    /// What follows `INSERT` or `REPLACE`.
    const INTO: &str;

    /// One for each column, in order.
    fn values(&self) -> impl IntoIterator<Item = ToSqlOutput<'_>>;
}

/// A type that a column can have.
pub trait Field {
    const KIND: Kind;

    fn value(&self) -> ToSqlOutput<'_>;
}

/// Declares a row's struct, and describes its table from the same list of fields.
macro_rules! table {
    (places $last:ident) => { "?" };
    (places $first:ident $($rest:ident)+) => { concat!("?, ", table!(places $($rest)+)) };
    (
        name: $name:literal, about: $about:literal, key: $key:literal,
        $row:ident { $($field:ident: $type:ty = $meaning:expr,)+ }
    ) => {
        #[doc = $about]
        pub struct $row {
            $(pub $field: $type,)+
        }

        impl Row for $row {
            const TABLE: Table = Table {
                name: $name,
                about: $about,
                key: $key,
                columns: &[$(Column::new(stringify!($field), <$type>::KIND, $meaning),)+],
            };

            const INTO: &str = concat!(" INTO ", $name, " VALUES (", table!(places $($field)+), ")");

            fn values(&self) -> impl IntoIterator<Item = rusqlite::types::ToSqlOutput<'_>> {
                [$(self.$field.value(),)+]
            }
        }
    };
}
pub(super) use table;

impl Table {
    /// Whether each of its rows belongs to a session.
    pub fn is_by_session(&self) -> bool {
        self.columns.iter().any(|column| column.name == "session")
    }
}

impl Column {
    /// A field that is named for a keyword, as `r#type` is, gives its column the bare word.
    pub const fn new(field: &'static str, kind: Kind, about: &'static str) -> Self {
        let name =
            if let [b'r', b'#', ..] = field.as_bytes() { field.split_at(2).1 } else { field };
        Self { name, kind, about }
    }
}

macro_rules! fields {
    ($kind:ident, |$field:ident| $value:expr; $($type:ty),+) => {$(
        impl Field for $type {
            const KIND: Kind = Kind::$kind;

            fn value(&self) -> ToSqlOutput<'_> {
                let $field = self;
                $value.into()
            }
        }
    )+};
}

fields!(Integer, |number| *number; bool, i32, i64, u32);
fields!(Integer, |seat| seat.0; Seat);
fields!(Real, |number| f64::from(*number); Rating);
fields!(Real, |number| *number; f64);
fields!(Text, |text| text.as_str(); String, LevelId);
fields!(Text, |word| <&str>::from(word); Actor, AttemptOutcome, BotSkill, Mode, Purpose, Status);
fields!(Text, |cause| cause.to_string(); Cause);

impl<T: Field> Field for Option<T> {
    const KIND: Kind = T::KIND;

    fn value(&self) -> ToSqlOutput<'_> {
        self.as_ref().map_or(Null.into(), T::value)
    }
}
