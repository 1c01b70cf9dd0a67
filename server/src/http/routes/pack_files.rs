//! Exporting a collection as a pack file, and importing one.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Deserialize;
use turnstone_shared::api::{CollectionId, PackImport};
use utoipa::IntoParams;

use super::json_file;
use crate::http::caller::Caller;
use crate::http::extract::{Id, PackFile, Params};
use crate::http::rate_limits::RateLimits;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Access;
use crate::services::levels::PackFiles;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportOptions {
    /// With `false`, a pack that would unrank the caller is refused with `spoiler`.
    spoil: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// Replaces drafts that have unpublished edits, which stay in their levels' history.
    replace: Option<bool>,
}

/// Downloads a collection as a pack file, with its order, descriptions, credits and proofs.
///
/// It unranks the caller on each of others' puzzles in it that they have not won. A level of
/// another's whose file holds a secret refuses it with `secret_level`.
#[utoipa::path(get, path = "/collections/{id}/pack", tag = "community",
    params(("id" = String, Path), ExportOptions),
    responses((status = OK, description = "The pack file", body = Object)))]
pub async fn export_pack(
    State(access): Service<Access>,
    State(pack_files): Service<PackFiles>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Id(id): Id<CollectionId>,
    Params(options): Params<ExportOptions>,
) -> Result<impl IntoResponse> {
    limits.pack_files.take(caller.key())?;
    let collection = access.view_collection(&id).await?;
    let file = pack_files.export(collection, caller.key(), options.spoil.unwrap_or(true)).await?;
    Ok(json_file(&format!("{id}.pack.json"), file))
}

/// Imports a pack file as it was saved. Its levels are published as the caller's, in a collection.
///
/// Importing it again updates them. A file with any fault gets 422, with each in `problems`, and
/// nothing is stored. One that would replace a draft's unpublished edits gets `pack_conflict`.
#[utoipa::path(post, path = "/packs", tag = "community", params(ImportOptions),
    request_body(content = String, content_type = "text/plain"),
    responses((status = CREATED, description = "A new collection", body = PackImport),
        (status = OK, description = "The collection that was updated", body = PackImport)))]
pub async fn import_pack(
    State(pack_files): Service<PackFiles>,
    State(limits): Service<RateLimits>,
    Caller(caller): Caller,
    Params(options): Params<ImportOptions>,
    PackFile(file): PackFile,
) -> Result<(StatusCode, Json<PackImport>)> {
    limits.pack_files.take(caller.key())?;
    let import = pack_files.import(caller.key(), file, options.replace.unwrap_or(false)).await?;
    pack_files.rate_later();
    Ok((if import.created { StatusCode::CREATED } else { StatusCode::OK }, Json(import)))
}
