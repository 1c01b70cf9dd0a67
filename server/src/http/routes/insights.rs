//! What the log says about a level, for its author and for analysts.

use axum::Json;
use axum::extract::State;
use turnstone_shared::api::{
    Bots, Filter, Impact, LevelReport, NoReturn, Page, Role, Stage, Turnout,
};

use crate::analytics::Scope;
use crate::app::App;
use crate::catalog;
use crate::error::{Error, Result};
use crate::http::AppState;
use crate::http::caller::Caller;
use crate::http::extract::{Id, Params};
use crate::players::Identity;

/// Reports how one revision of a level is played.
#[utoipa::path(get, path = "/levels/{id}/report", tag = "analytics", params(("id" = String, Path), Filter),
    responses((status = OK, description = "Its figures", body = LevelReport)))]
pub async fn get_report(
    State(app): AppState,
    viewer: Identity,
    Id(id): Id,
    Params(filter): Params<Filter>,
) -> Result<Json<LevelReport>> {
    require_student(&app, &id, &viewer).await?;
    let (scope, revision) = one_revision(&app, &id, filter).await?;
    let figures = app.analytics.figures(id.clone(), scope).await?;
    // Only a revision that is in the analytics is sure not to be a private draft.
    let played = revision.filter(|number| figures.revisions.contains(number));
    let (game, name, par, difficulty, picture) = match played {
        Some(number) => {
            let revision = app.library.numbered_revision(&id, number).await?;
            let record = revision.record.clone();
            (
                record.game,
                record.name,
                record.par,
                record.difficulty,
                catalog::picture(&*revision.level),
            )
        }
        None => {
            let level = app.library.describe(&id, Some(viewer.player.key)).await?;
            (level.game, level.name, level.par, level.difficulty, level.picture)
        }
    };
    let (revisions, outcomes, matchups, detail) =
        (figures.revisions, figures.outcomes, figures.matchups, figures.detail);
    Ok(Json(LevelReport {
        game,
        name,
        revisions,
        picture,
        par,
        difficulty,
        outcomes,
        matchups,
        detail,
    }))
}

/// Counts the players and the wins of a public level's present revision.
#[utoipa::path(get, path = "/levels/{id}/turnout", tag = "analytics", security(()),
    params(("id" = String, Path)),
    responses((status = OK, description = "The counts", body = Turnout)))]
pub async fn get_turnout(State(app): AppState, Id(id): Id) -> Result<Json<Turnout>> {
    if !app.library.is_open_to_all(&id).await? {
        return Err(Error::NotFound("level"));
    }
    let level = app.library.describe(&id, None).await?;
    let filter = Filter { revision: Some(level.revision), ..Filter::default() };
    let stages = app.analytics.funnel(vec![(id, level.name)], Scope::new(&filter, Bots::Exclude)?);
    let Stage { players, winners, outcomes, .. } = stages.await?.pop().unwrap_or_default();
    Ok(Json(Turnout { players, winners, attempts: outcomes.attempts, wins: outcomes.won }))
}

/// Finds, for up to 200 failed attempts at a puzzle, the move after which no win was left.
#[utoipa::path(post, path = "/levels/{id}/no-return", tag = "analytics", params(("id" = String, Path), Filter),
    responses((status = OK, description = "What was found in the time", body = NoReturn)))]
pub async fn find_no_return(
    State(app): AppState,
    viewer: Identity,
    Id(id): Id,
    Params(filter): Params<Filter>,
) -> Result<Json<NoReturn>> {
    require_student(&app, &id, &viewer).await?;
    app.limits.hints.take(viewer.player.key)?;
    let (scope, revision) = one_revision(&app, &id, filter).await?;
    revision.ok_or(Error::NotFound("level that has been played"))?;
    Ok(Json(app.analytics.points_of_no_return(scope.on_level(Some(&id))).await?))
}

/// Plays up to 500 stored wins and losses on the caller's draft of a level.
#[utoipa::path(post, path = "/levels/{id}/impact", tag = "analytics", params(("id" = String, Path), Filter),
    responses((status = OK, description = "The attempts that would end otherwise", body = Impact)))]
pub async fn find_impact(
    State(app): AppState,
    Caller(author): Caller,
    Id(id): Id,
    Params(filter): Params<Filter>,
) -> Result<Json<Impact>> {
    let draft = app.library.checked_draft(&id, author.key).await?;
    app.limits.hints.take(author.key)?;
    let (scope, _) = one_revision(&app, &id, filter).await?;
    Ok(Json(app.analytics.impact(scope.on_level(Some(&id)), draft).await?))
}

/// Follows players through a game's campaign.
#[utoipa::path(get, path = "/games/{id}/funnel", tag = "analytics", params(("id" = String, Path), Filter),
    responses((status = OK, description = "A stage for each level, in order", body = Page<Stage>)))]
pub async fn get_funnel(
    State(app): AppState,
    viewer: Identity,
    Id(id): Id,
    Params(filter): Params<Filter>,
) -> Result<Json<Page<Stage>>> {
    viewer.require(Role::Analyst)?;
    turnstone_shared::games::find(&id).ok_or(Error::NotFound("game"))?;
    let levels =
        app.catalog.levels().iter().map(|listed| &listed.summary).filter(|level| level.game == id);
    let levels = levels.map(|level| (level.id.clone(), level.name.clone())).collect();
    Ok(Json(Page::whole(app.analytics.funnel(levels, Scope::new(&filter, Bots::Exclude)?).await?)))
}

/// Lists the hundred levels with the most attempts.
#[utoipa::path(get, path = "/analytics/levels", tag = "analytics", params(Filter),
    responses((status = OK, description = "The levels", body = Page<Stage>)))]
pub async fn list_most_played(
    State(app): AppState,
    viewer: Identity,
    Params(filter): Params<Filter>,
) -> Result<Json<Page<Stage>>> {
    viewer.require(Role::Analyst)?;
    let scope = Scope::new(&filter, Bots::Exclude)?;
    let levels = app.analytics.most_played(scope.clone()).await?;
    Ok(Json(Page::whole(app.analytics.funnel(levels, scope).await?)))
}

/// Cells, turns and solutions mean something only on one board. Unless the filter names a revision,
/// it is the one that players get, or else the latest that was played.
async fn one_revision(app: &App, level: &str, filter: Filter) -> Result<(Scope, Option<u32>)> {
    let revision = match filter.revision {
        Some(named) => Some(named),
        None if app.library.is_public(level).await? => {
            Some(app.library.describe(level, None).await?.revision)
        }
        None => app.analytics.revisions(level.to_owned()).await?.pop(),
    };
    Ok((Scope::new(&Filter { revision, ..filter }, Bots::Exclude)?, revision))
}

async fn require_student(app: &App, level: &str, viewer: &Identity) -> Result<()> {
    let is_author = app.library.is_author(level, Some(viewer.player.key)).await?;
    viewer.require(if is_author { Role::Player } else { Role::Analyst })
}
