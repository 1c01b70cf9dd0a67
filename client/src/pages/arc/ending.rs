//! The end of a chapter, or of the whole campaign.

use leptos::prelude::*;
use turnstone_client_logic::journey::Milestone;
use turnstone_shared::api::{GameSummary, LevelId};
use turnstone_shared::core::game::GameKind;

use super::landscape::{drawings, landscape};
use crate::ui::{Icon, count, group, paragraph};

/// `stars_on` is 0 for a level that is not won, and `None` if the player's progress is unknown.
pub fn ending(
    game: &GameSummary,
    milestone: Milestone,
    stars_on: Option<&dyn Fn(&LevelId) -> u8>,
) -> Option<AnyView> {
    let (class, chapter, levels) = match milestone {
        Milestone::Chapter(index) => {
            ("ending", game.chapters.get(index)?, &game.chapters[index].levels[..])
        }
        Milestone::Finale => ("ending finale", game.finale.as_ref()?, game.campaign()),
    };
    let stars: Option<Vec<_>> = stars_on.map(|stars_on| levels.iter().map(stars_on).collect());
    let is_whole = stars.as_ref().is_some_and(|stars| !stars.contains(&0));
    let occasion = match (milestone, is_whole) {
        (Milestone::Chapter(index), true) => format!("Chapter {} complete", index + 1),
        (Milestone::Chapter(index), false) => format!("End of chapter {}", index + 1),
        (Milestone::Finale, true) => "Campaign complete".to_owned(),
        (Milestone::Finale, false) => "The end".to_owned(),
    };
    let mut words = vec![
        paragraph("occasion", &occasion),
        view! { <h2>{chapter.name.clone()}</h2> }.into_any(),
        paragraph("story", chapter.ending.as_deref().unwrap_or_default()),
    ];
    words.extend(stars.map(|stars| haul(game, &stars)));
    Some(group(
        class,
        vec![drawings(), landscape(game, chapter, true), group("ending-words", words)],
    ))
}

fn haul(game: &GameSummary, stars: &[u8]) -> AnyView {
    let left = stars.iter().filter(|&&stars| stars == 0).count();
    let earned: usize = stars.iter().copied().map(usize::from).sum();
    let mut told = match game.kind {
        GameKind::Puzzle => format!("{earned} of {} stars", 3 * stars.len()),
        GameKind::Contest => format!("{} of {} won", stars.len() - left, stars.len()),
    };
    if left > 0 && game.kind == GameKind::Puzzle {
        told += &format!(" · {} still to win", count(left, "level"));
    }
    group("haul", vec![Icon::STAR.view(), paragraph("", &told)])
}
