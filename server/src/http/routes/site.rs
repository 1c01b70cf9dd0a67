//! What admins set for the whole site.

use axum::Json;
use axum::extract::State;
use turnstone_shared::api::SiteSettings;

use crate::http::extract::Body;
use crate::http::state::Service;
use crate::platform::error::Result;
use crate::services::access::Admin;
use crate::services::site::Site;

/// Names the site. Everyone reads the name from `GET /whoami`.
#[utoipa::path(put, path = "/admin/site", tag = "admin", request_body = SiteSettings,
    responses((status = OK, description = "The name as it is shown", body = SiteSettings)))]
pub async fn name_site(
    State(site): Service<Site>,
    admin: Admin,
    Body(SiteSettings { name }): Body<SiteSettings>,
) -> Result<Json<SiteSettings>> {
    site.rename(&admin, &name).await?;
    Ok(Json(SiteSettings { name: site.name().await }))
}
