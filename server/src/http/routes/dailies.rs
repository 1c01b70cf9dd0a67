//! Each day's dailies. They are played, and ranked, by the routes of any other level.

use axum::Json;
use axum::extract::State;
use turnstone_shared::api::DailyDay;

use crate::day::NotADay;
use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::caller::Viewer;
use crate::http::extract::Id;

/// Lists the dailies of `today` or of an earlier UTC day, with the caller's results and streak.
#[utoipa::path(get, path = "/dailies/{id}", tag = "levels", security(()),
    params(("id" = String, Path, description = "`today`, or a day as YYYY-MM-DD")),
    responses((status = OK, description = "The day", body = DailyDay)))]
pub async fn get_dailies(
    State(app): AppState,
    Viewer(viewer): Viewer,
    Id(day): Id,
) -> Result<Json<DailyDay>> {
    let day = match day.as_str() {
        "today" => app.dailies.today(),
        day => day.parse().map_err(|error: NotADay| Error::MalformedUrl(error.to_string()))?,
    };
    Ok(Json(app.dailies.show(day, viewer).await?))
}
