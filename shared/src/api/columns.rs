//! How ids, words and numbers are stored in SQLite, for the server's row structs.
//!
//! It is here, behind the `sqlx` feature, only because a trait of one crate cannot be implemented
//! for the types of another anywhere else.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteTypeInfo, SqliteValueRef};
use sqlx::{Database, Decode, Encode, Sqlite, Type};

use super::{
    CheckpointId, CollectionId, DashboardId, GroupCode, GroupMemberId, HintStep, InvitationCode,
    LevelId, LevelOrder, NoteId, PlayerId, PlaytestCode, Purpose, QueryId, Rating, ReportReason,
    Role, SessionId, Shelf, Unranked,
};
use crate::core::digest::Digest;
use crate::core::game::{Seat, Status};
use crate::engine::contest::{BotSkill, Mode};
use crate::engine::replay::Actor;

/// Stores each type as `$stored`, by a conversion each way.
macro_rules! columns {
    ($($type:ty),+ as $stored:ty: |$value:ident| $write:expr, |$column:ident| $read:expr) => {$(
        impl Type<Sqlite> for $type {
            fn type_info() -> SqliteTypeInfo {
                <$stored as Type<Sqlite>>::type_info()
            }

            fn compatible(info: &SqliteTypeInfo) -> bool {
                <$stored as Type<Sqlite>>::compatible(info)
            }
        }

        impl Encode<'_, Sqlite> for $type {
            fn encode_by_ref(
                &self,
                arguments: &mut <Sqlite as Database>::ArgumentBuffer,
            ) -> Result<IsNull, BoxDynError> {
                let $value = self;
                Encode::<Sqlite>::encode($write, arguments)
            }
        }

        impl Decode<'_, Sqlite> for $type {
            fn decode(column: SqliteValueRef<'_>) -> Result<Self, BoxDynError> {
                let $column = <$stored as Decode<Sqlite>>::decode(column)?;
                Ok($read)
            }
        }
    )+};
}

columns!(
    CheckpointId, CollectionId, InvitationCode, LevelId, PlayerId, PlaytestCode, QueryId, SessionId,
    DashboardId, GroupCode, GroupMemberId, NoteId,
    Actor, BotSkill, HintStep, LevelOrder, Mode, Purpose, ReportReason, Role, Shelf, Status, Unranked
    as &str: |value| value.to_string(), |text| text.parse()?
);
columns!(Seat as u8: |seat| seat.0, |number| Self(number));
columns!(Rating as f64: |rating| f64::from(*rating), |number| number.try_into()?);
columns!(Digest as &[u8]: |digest| digest.0.to_vec(), |bytes| Self(bytes.try_into()?));
