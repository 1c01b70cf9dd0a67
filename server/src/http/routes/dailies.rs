//! Each day's dailies. They are played, and ranked, by the routes of any other level.

use axum::Json;
use axum::extract::State;
use turnstone_shared::api::DailyDay;

use crate::http::caller::Viewer;
use crate::http::extract::Id;
use crate::http::state::Service;
use crate::platform::day::NotADay;
use crate::platform::error::{Error, Result};
use crate::services::dailies::Dailies;

/// Lists the dailies of `today` or of an earlier UTC day, with the caller's results and streak.
#[utoipa::path(get, path = "/dailies/{id}", tag = "levels", security(()),
    params(("id" = String, Path, description = "`today`, or a day as YYYY-MM-DD")),
    responses((status = OK, description = "The day", body = DailyDay)))]
pub async fn get_dailies(
    State(dailies): Service<Dailies>,
    Viewer(viewer): Viewer,
    Id(day): Id<String>,
) -> Result<Json<DailyDay>> {
    let day = match day.as_str() {
        "today" => dailies.today(),
        day => day.parse().map_err(|error: NotADay| Error::MalformedUrl(error.to_string()))?,
    };
    Ok(Json(dailies.show(day, viewer).await?))
}
