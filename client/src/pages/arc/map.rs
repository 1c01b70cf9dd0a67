//! The campaign's map: a road through a region for each chapter, which scrolls sideways.
//!
//! The list on the same page has all of its links and figures, so keys and screen readers skip it.

use leptos::html::Div;
use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::journey::{MapPoint, Region, regions, road};
use turnstone_shared::api::{ChapterSummary, GameSummary, LevelId};
use turnstone_shared::core::game::GameKind;

use super::landscape::{drawings, landscape};
use crate::games;
use crate::kit::{path, svg_art};
use crate::pages::progress::PlayerProgress;
use crate::ui::{Icon, group, icon_button, paragraph, stars};

/// `next` is the level on which the player's piece stands. Without one it is at the finale.
pub fn map(game: &GameSummary, progress: &PlayerProgress, next: Option<&LevelId>) -> AnyView {
    let levels = game.campaign();
    let has_won = |level: &LevelId| progress.has_won(level);
    // The finale has one stop, which is no level.
    let lengths = game.chapters.iter().map(|chapter| chapter.levels.len());
    let regions = regions(lengths.chain(game.finale.as_ref().map(|_| 1)));
    let stops: Vec<_> = regions.iter().flat_map(|region| &region.stops).copied().collect();
    let Some(&last_stop) = stops.last() else { return ().into_any() };
    let here = levels.iter().zip(&stops).find(|(level, _)| Some(*level) == next);
    let here = here.map_or(last_stop, |(_, &stop)| stop);

    let mut layers = vec![drawings()];
    for (index, (chapter, region)) in game.chapters.iter().zip(&regions).enumerate() {
        let is_lit = chapter.levels.iter().all(has_won);
        layers.push(land(game, chapter, &format!("Chapter {}", index + 1), region, is_lit));
    }
    if let Some((finale, region)) = game.finale.as_ref().zip(regions.last()) {
        layers.push(land(game, finale, "Finale", region, levels.last().is_some_and(has_won)));
    }
    // A stretch is trodden once the level that it leaves is won.
    let is_trodden = |to: usize| to.checked_sub(1).is_none_or(|from| has_won(&levels[from]));
    let whole = road(&stops, &|_| true);
    let roads = vec![
        path("road-bed", whole.clone()),
        path("road-ahead", whole),
        path("road-trodden", road(&stops, &is_trodden)),
    ];
    layers.push(view! { <svg class="road">{roads}</svg> }.into_any());
    for (index, (level, &at)) in levels.iter().zip(&stops).enumerate() {
        layers.push(placed(at, stop(game, level, index + 1, progress, at == here)));
    }
    if game.finale.is_some() {
        layers.push(placed(last_stop, group("goal-post", vec![Icon::FLAG.view()])));
    }
    layers.push(placed(here, pawn(&game.id)));
    scroller(layers, here.0)
}

fn land(
    game: &GameSummary,
    chapter: &ChapterSummary,
    kind: &str,
    region: &Region,
    is_lit: bool,
) -> AnyView {
    let sign = group("signpost", vec![paragraph("", kind), paragraph("strong", &chapter.name)]);
    view! {
        <div class="region" style:width=format!("{}px", region.width)>
            {landscape(game, chapter, is_lit)}
            {sign}
        </div>
    }
    .into_any()
}

fn placed((x, y): MapPoint, content: AnyView) -> AnyView {
    view! { <div class="placed" style:translate=format!("{x}px {y}px")>{content}</div> }.into_any()
}

fn stop(
    game: &GameSummary,
    level: &LevelId,
    number: usize,
    progress: &PlayerProgress,
    is_here: bool,
) -> AnyView {
    let won = progress.on(level).filter(|result| result.won);
    let class = match won {
        Some(_) => "stop won",
        None if is_here => "stop here",
        None => "stop",
    };
    // A contest has no par, so a win is one star.
    let earned = won.map(|result| match game.kind {
        GameKind::Puzzle => stars(result.stars),
        GameKind::Contest => group("stars", vec![group("earned", vec![Icon::STAR.view()])]),
    });
    view! { <a class=class href=address::play(level).to_string() tabindex="-1">{number}{earned}</a> }
        .into_any()
}

fn pawn(game: &str) -> AnyView {
    let piece = games::find(game).map(|entry| svg_art(game, (entry.pawn)()));
    view! { <svg class=format!("pawn {game}") viewBox="0 0 100 100">{piece}</svg> }.into_any()
}

/// It opens with `middle` in the middle.
fn scroller(layers: Vec<AnyView>, middle: i32) -> AnyView {
    let window = NodeRef::<Div>::new();
    Effect::new(move || {
        if let Some(window) = window.get() {
            window.set_scroll_left(middle - window.client_width() / 2);
        }
    });
    let button = |icon, label, class, way: i32| {
        icon_button(icon, label, class, true, move || {
            if let Some(window) = window.get_untracked() {
                window.set_scroll_left(window.scroll_left() + way * window.client_width() * 2 / 3);
            }
        })
    };
    view! {
        <div class="map">
            <div class="map-window" node_ref=window role="group" aria-label="Map" tabindex="0">
                <div class="map-sheet" aria-hidden="true">{layers}</div>
            </div>
            {button(Icon::BACK, "Earlier on the map", "earlier", -1)}
            {button(Icon::BACK, "Later on the map", "later", 1)}
        </div>
    }
    .into_any()
}
