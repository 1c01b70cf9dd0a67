//! Accounts and roles. What holds a password is not `Debug`, so that it cannot reach a log.

use serde::{Deserialize, Serialize};

use super::PlayerId;

/// What a player may do. Each role includes those before it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Role {
    #[default]
    Player,
    Analyst,
    Admin,
}

/// A player's place on the site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema), schema(as = Standing))]
pub struct AccountStatus {
    pub role: Role,
    /// Whether they have a password. A guest has none.
    pub registered: bool,
    /// Whether an admin has stopped them from changing anything.
    pub suspended: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Registration {
    pub name: String,
    pub password: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SignIn {
    pub name: String,
    pub password: String,
    /// Whether to move everything of the guest who is asking into the account.
    #[serde(default)]
    pub merge: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Recovery {
    /// The account's recovery code, or the code of a reset that an admin issued.
    pub code: String,
    /// The new password.
    pub password: String,
    /// Whether to move everything of the guest who is asking into the account.
    #[serde(default)]
    pub merge: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PasswordChange {
    pub current: String,
    pub password: String,
}

/// The caller's password, for a step that cannot be taken back. A guest sends none.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Confirmation {
    #[serde(default)]
    pub password: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct SignedIn {
    #[cfg_attr(not(target_arch = "wasm32"), schema(value_type = String))]
    pub id: PlayerId,
    pub name: String,
    /// Shown this once. Send it as `Authorization: Bearer TOKEN`.
    pub token: String,
    /// After a recovery, the code that replaces the old one.
    pub recovery_code: Option<String>,
}

/// A code that works once. Only its hash is stored, so it cannot be shown again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
#[serde(rename_all = "camelCase")]
pub struct OneTimeCode {
    pub code: String,
}
