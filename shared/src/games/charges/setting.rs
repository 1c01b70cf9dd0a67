//! Where a level takes place. It changes how the level looks and sounds, and nothing else.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Setting {
    #[default]
    Vault,
    Museum,
    Library,
    Harbour,
    Tomb,
}

impl Setting {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}
