//! The API's routes, a module for each resource. A handler's comment is its OpenAPI description.

mod accounts;
mod admin;
mod analytics;
mod broadcasts;
mod checkpoints;
mod community;
mod contests;
mod dailies;
mod drafts;
mod events;
mod groups;
mod insights;
mod level_history;
mod levels;
mod lobby;
mod notes;
mod offline;
mod pack_files;
mod pack_list;
mod packs;
mod players;
mod playtests;
mod profiles;
mod replays;
mod sessions;
mod site;
mod training;
mod workbook;

use axum::http::HeaderName;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use utoipa_axum::routes;

use super::openapi::Routes;

pub fn all() -> Routes {
    Routes::new()
        .routes(routes!(players::create_guest))
        .routes(routes!(players::who_am_i))
        .routes(routes!(players::get_me))
        .routes(routes!(players::list_progress))
        .routes(routes!(players::list_sessions))
        .routes(routes!(levels::list_games))
        .routes(routes!(levels::list_levels))
        .routes(routes!(levels::get_level))
        .routes(routes!(levels::download_level))
        .routes(routes!(dailies::get_dailies))
        .routes(routes!(accounts::register))
        .routes(routes!(accounts::sign_in))
        .routes(routes!(accounts::recover))
        .routes(routes!(accounts::sign_out))
        .routes(routes!(accounts::change_password))
        .routes(routes!(accounts::renew_recovery_code))
        .routes(routes!(accounts::use_admin_link))
        .routes(routes!(accounts::download_data))
        .routes(routes!(accounts::delete_me))
        .routes(routes!(admin::list_members))
        .routes(routes!(admin::edit_member))
        .routes(routes!(admin::issue_reset))
        .routes(routes!(admin::list_reports))
        .routes(routes!(admin::moderate))
        .routes(routes!(site::name_site))
        .routes(routes!(levels::get_schema))
        .routes(routes!(drafts::upload_level))
        .routes(routes!(drafts::start_draft))
        .routes(routes!(drafts::list_drafts))
        .routes(routes!(drafts::get_draft))
        .routes(routes!(drafts::save_draft))
        .routes(routes!(drafts::set_about))
        .routes(routes!(drafts::remix))
        .routes(routes!(drafts::get_records_at_stake))
        .routes(routes!(drafts::publish))
        .routes(routes!(drafts::unpublish))
        .routes(routes!(drafts::delete_level))
        .routes(routes!(level_history::list_revisions))
        .routes(routes!(level_history::list_snapshots))
        .routes(routes!(level_history::take_snapshot))
        .routes(routes!(level_history::get_snapshot))
        .routes(routes!(playtests::open_playtest))
        .routes(routes!(playtests::list_playtests))
        .routes(routes!(playtests::list_playtest_sessions))
        .routes(routes!(playtests::close_playtest))
        .routes(routes!(community::like))
        .routes(routes!(community::unlike))
        .routes(routes!(community::report))
        .routes(routes!(community::list_collections))
        .routes(routes!(community::add_collection))
        .routes(routes!(community::get_collection))
        .routes(routes!(community::edit_collection))
        .routes(routes!(community::delete_collection))
        .routes(routes!(packs::get_pack_overview))
        .routes(routes!(packs::get_pack_funnel))
        .routes(routes!(packs::open_pack_playtest))
        .routes(routes!(packs::close_pack_playtest))
        .routes(routes!(packs::get_tested_pack))
        .routes(routes!(packs::publish_pack))
        .routes(routes!(pack_list::list_packs))
        .routes(routes!(pack_list::set_pack_listing))
        .routes(routes!(pack_list::list_moderated_packs))
        .routes(routes!(pack_list::moderate_pack))
        .routes(routes!(pack_list::feature_packs))
        .routes(routes!(groups::open_group_link))
        .routes(routes!(groups::close_group_link))
        .routes(routes!(groups::get_group))
        .routes(routes!(groups::download_group))
        .routes(routes!(groups::end_group))
        .routes(routes!(groups::remove_group_member))
        .routes(routes!(groups::get_group_invitation))
        .routes(routes!(groups::join_group))
        .routes(routes!(groups::list_memberships))
        .routes(routes!(groups::leave_group))
        .routes(routes!(notes::leave_note))
        .routes(routes!(notes::list_session_notes))
        .routes(routes!(notes::list_notes))
        .routes(routes!(notes::count_notes))
        .routes(routes!(notes::mark_notes_read))
        .routes(routes!(notes::delete_note))
        .routes(routes!(notes::report_note))
        .routes(routes!(notes::list_flagged_notes))
        .routes(routes!(notes::moderate_note))
        .routes(routes!(pack_files::export_pack))
        .routes(routes!(pack_files::import_pack))
        .routes(routes!(sessions::open_session))
        .routes(routes!(sessions::get_session))
        .routes(routes!(sessions::act))
        .routes(routes!(sessions::take_hint))
        .routes(routes!(training::get_training))
        .routes(routes!(training::next_puzzle))
        .routes(routes!(training::get_miss))
        .routes(routes!(offline::get_offline_levels))
        .routes(routes!(offline::record_offline_game))
        .routes(routes!(checkpoints::list_checkpoints))
        .routes(routes!(checkpoints::set_checkpoint))
        .routes(routes!(checkpoints::return_to_checkpoint))
        .routes(routes!(checkpoints::delete_checkpoint))
        .routes(routes!(profiles::get_own_profile))
        .routes(routes!(profiles::get_profile))
        .routes(routes!(profiles::share_profile))
        .routes(routes!(replays::download_replay))
        .routes(routes!(replays::watch_replay))
        .routes(routes!(replays::watch_file))
        .routes(routes!(replays::share_replay))
        .routes(routes!(replays::fork_replay))
        .routes(routes!(replays::get_leaderboard))
        .routes(routes!(insights::get_report))
        .routes(routes!(insights::get_turnout))
        .routes(routes!(insights::find_no_return))
        .routes(routes!(insights::explore_position))
        .routes(routes!(insights::compare_revisions))
        .routes(routes!(insights::find_impact))
        .routes(routes!(insights::get_funnel))
        .routes(routes!(insights::list_most_played))
        .routes(routes!(analytics::run_query))
        .routes(routes!(analytics::download_query))
        .routes(routes!(analytics::start_background_query))
        .routes(routes!(analytics::list_background_queries))
        .routes(routes!(analytics::get_background_query))
        .routes(routes!(analytics::cancel_background_query))
        .routes(routes!(analytics::download_background_rows))
        .routes(routes!(analytics::find_position))
        .routes(routes!(workbook::get_workbook))
        .routes(routes!(workbook::save_query))
        .routes(routes!(workbook::get_query))
        .routes(routes!(workbook::replace_query))
        .routes(routes!(workbook::delete_query))
        .routes(routes!(workbook::create_dashboard))
        .routes(routes!(workbook::get_dashboard))
        .routes(routes!(workbook::replace_dashboard))
        .routes(routes!(workbook::delete_dashboard))
        .routes(routes!(analytics::download_table))
        .routes(routes!(analytics::pull_changes))
        .routes(routes!(events::follow_session))
        .routes(routes!(contests::accept_invitation))
        .routes(routes!(contests::claim_win))
        .routes(routes!(contests::rematch))
        .routes(routes!(contests::withdraw))
        .routes(routes!(lobby::get_lobby))
        .routes(routes!(lobby::accept_challenge))
        .routes(routes!(lobby::list_online_games))
        .routes(routes!(lobby::follow_online_games))
        .routes(routes!(lobby::list_ratings))
        .routes(routes!(broadcasts::allow_watching))
        .routes(routes!(broadcasts::get_broadcast))
        .routes(routes!(broadcasts::follow_broadcast))
}

/// Has a browser save the reply as a file. The name is made of ids, never of users' text.
fn attachment(name: &str) -> [(HeaderName, String); 1] {
    [(CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))]
}

/// An [`attachment`] of JSON that has been laid out already.
fn json_file(name: &str, text: String) -> impl IntoResponse + use<> {
    (attachment(name), [(CONTENT_TYPE, "application/json")], text)
}
