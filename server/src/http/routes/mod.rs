//! The API's routes, a module for each resource. A handler's comment is its OpenAPI description.

mod contests;
mod events;
mod levels;
mod players;
mod sessions;

use std::sync::Arc;

use axum::http::HeaderName;
use axum::http::header::CONTENT_DISPOSITION;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;

pub fn all() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(players::create_guest))
        .routes(routes!(players::who_am_i))
        .routes(routes!(players::get_me))
        .routes(routes!(players::list_progress))
        .routes(routes!(players::list_sessions))
        .routes(routes!(levels::list_games))
        .routes(routes!(levels::list_levels))
        .routes(routes!(levels::get_level))
        .routes(routes!(levels::download_level))
        .routes(routes!(sessions::open_session))
        .routes(routes!(sessions::get_session))
        .routes(routes!(sessions::act))
        .routes(routes!(sessions::take_hint))
        .routes(routes!(sessions::download_replay))
        .routes(routes!(events::follow_session))
        .routes(routes!(contests::accept_invitation))
        .routes(routes!(contests::claim_win))
        .routes(routes!(contests::rematch))
}

/// Has a browser save the reply as a file. The name is made of ids, never of users' text.
fn attachment(name: &str) -> [(HeaderName, String); 1] {
    [(CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))]
}
