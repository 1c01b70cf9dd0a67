//! A game's levels: a map of its campaign, and a list by chapter.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::journey::Milestone;
use turnstone_shared::api::{GameSummary, LevelId, LevelSummary};
use turnstone_shared::core::game::GameKind;

use super::progress::PlayerProgress;
use super::{arc, id_in_address, navigation, not_found};
use crate::games;
use crate::kit::chip;
use crate::net::{Failure, api};
use crate::ui::{
    Icon, empty, group, icon_link, link, page, paragraph, rating_bars, stars, when_loaded,
};

/// A level's place in the campaign. An extra has none.
type Number = Option<usize>;

struct Campaign {
    game: GameSummary,
    levels: Vec<LevelSummary>,
    progress: PlayerProgress,
}

pub fn campaign() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get()), |campaign| campaign.as_ref().map_or_else(not_found, show))
}

async fn load(id: String) -> Result<Option<Campaign>, Failure> {
    let Some(game) = api::game(&id).await? else {
        return Ok(None);
    };
    Ok(Some(Campaign {
        game,
        levels: api::campaign_levels(Some(&id)).all().await?,
        progress: PlayerProgress::load().await?,
    }))
}

fn show(Campaign { game, levels, progress }: &Campaign) -> AnyView {
    navigation::forget_collection();
    let number_of = |index| (index < game.campaign().len()).then_some(index + 1);
    let numbered: Vec<_> = (0..).map(number_of).zip(levels).collect();
    let next = levels.iter().find(|level| !progress.has_won(&level.id)).map(|level| &level.id);
    let onward = game.campaign().iter().find(|level| !progress.has_won(*level));
    let chapter = |levels: &[(Number, &LevelSummary)]| {
        let cards = levels
            .iter()
            .map(|&(number, level)| card(number, level, progress, next == Some(&level.id)));
        view! {
            <section style=("--levels", levels.len().to_string())>
                {chapter_heading(game, levels, progress)}
                <ul class="cards">{cards.collect_view()}</ul>
            </section>
        }
    };
    let content = view! {
        <header class="heading">
            {icon_link(Icon::BACK, "All games", address::home())}
            <div>
                <h1>{game.name.clone()}</h1>
                <p class="muted">{games::find(&game.id).map(|entry| entry.tagline)}</p>
            </div>
            {totals(game, progress, onward)}
        </header>
        {arc::map(game, progress, onward)}
        {finale(game, progress)}
        <div class="chapters">
            {numbered.chunk_by(|a, b| a.1.chapter == b.1.chapter).map(chapter).collect_view()}
        </div>
        {levels.is_empty().then(|| empty("This game has no levels yet.").then("Make one", address::new_level(&game.id)).view())}
    };
    page(Some(&game.name), content.into_any())
}

/// The campaign's stars, and the ways on: training, and its first level that is not won.
fn totals(game: &GameSummary, progress: &PlayerProgress, onward: Option<&LevelId>) -> AnyView {
    let levels = game.campaign();
    let earned: usize = levels.iter().map(|level| usize::from(progress.stars_on(level))).sum();
    let stars = (game.kind == GameKind::Puzzle)
        .then(|| chip(Icon::STAR, "Stars", format!("{earned} of {}", 3 * levels.len()).into()));
    let verb = if earned == 0 { "Start" } else { "Continue" };
    let onward =
        onward.map(|level| link("button primary", Some(Icon::PLAY), verb, address::play(level)));
    let training =
        game.training.then(|| link("button", None, "Training", address::training(&game.id)));
    group("campaign-totals", stars.into_iter().chain(training).chain(onward).collect())
}

/// It stays here for whoever has won the last level.
fn finale(game: &GameSummary, progress: &PlayerProgress) -> Option<AnyView> {
    game.campaign().last().filter(|last| progress.has_won(*last))?;
    arc::ending(game, Milestone::Finale, Some(&|level: &LevelId| progress.stars_on(level)))
}

fn chapter_heading(
    game: &GameSummary,
    levels: &[(Number, &LevelSummary)],
    progress: &PlayerProgress,
) -> AnyView {
    let name = levels[0].1.chapter.clone().unwrap_or("Levels".to_owned());
    let won = levels.iter().filter(|(_, it)| progress.has_won(&it.id)).count();
    let all = levels.len();
    let finished = game.chapters.iter().find(|chapter| won == all && chapter.name == name);
    let ending = finished.and_then(|chapter| chapter.ending.as_deref());
    view! {
        <div class="chapter">
            <h2 class="section-title">{name}</h2>
            <progress aria-hidden="true" value=won.to_string() max=all.to_string()></progress>
            <p>{format!("{won} of {all} won")}</p>
            {ending.map(|ending| paragraph("story", ending))}
        </div>
    }
    .into_any()
}

fn card(number: Number, level: &LevelSummary, progress: &PlayerProgress, is_next: bool) -> AnyView {
    let result = progress.on(&level.id);
    let figures = [
        level.par.map(|par| format!("Par {par}")),
        result.and_then(|result| result.best).map(|best| format!("Best {best}")),
        result.filter(|result| result.best_hinted).map(|_| "Hinted".to_owned()),
    ];
    view! {
        <li>
            <a class="card" class:next=is_next href=address::play(&level.id).to_string()>
                {games::picture(&level.game, &level.picture)}
                <div class="caption">
                    <h3>{number.map(|number| view! { <span class="number">{number}</span>" " })}{level.name.clone()}</h3>
                    <p class="tally">
                        {level.par.map(|_| stars(result.map_or(0, |result| result.stars)))}
                        {figures.into_iter().flatten().collect::<Vec<_>>().join(" · ")}
                        {level.difficulty.map(rating_bars)}
                    </p>
                </div>
                {progress.badge(&level.id)}
            </a>
        </li>
    }
    .into_any()
}
