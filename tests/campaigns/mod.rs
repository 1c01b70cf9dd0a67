//! What the puzzles' campaigns promise of their levels.

mod reactor;

use serde_json::Value;
use turnstone_server::services::catalog::shipped::{self, ShippedLevel};
use turnstone_shared::engine::search::{AnySolver, Trial, unwatched};

fn with_extras(game: &str) -> &'static [ShippedLevel] {
    let mut campaigns = shipped::campaigns().unwrap().iter();
    &campaigns.find(|campaign| campaign.game.info().id == game).unwrap().levels
}

fn campaign(game: &str) -> Vec<&'static ShippedLevel> {
    with_extras(game).iter().filter(|level| !level.is_extra).collect()
}

/// The tries have a seed of their own, by which no level was chosen.
fn trial(solver: &dyn AnySolver, level: &ShippedLevel) -> Trial {
    solver.trial(level.par.unwrap(), "campaign test", &mut unwatched).unwrap()
}

fn resisting(game: &str) -> Vec<&'static ShippedLevel> {
    let mut levels = campaign(game);
    levels.retain(|level| trial(&*level.level.solver().unwrap(), level).resists());
    levels
}

#[test]
fn each_has_its_length_in_chapters_of_five_or_more_and_then_its_extras() {
    for (game, length) in [("charges", 60), ("grid", 60), ("reactor", 24)] {
        let levels = campaign(game);
        assert_eq!(levels.len(), length, "{game}");
        for chapter in levels.chunk_by(|a, b| a.chapter == b.chapter) {
            assert!(chapter.len() >= 5, "{}", chapter[0].chapter);
        }
        assert!(with_extras(game)[length..].iter().all(|level| level.is_extra), "{game}");
    }
}

#[test]
fn every_level_has_an_idea_in_one_sentence_and_teaches_something() {
    for level in ["charges", "grid", "reactor"].into_iter().flat_map(with_extras) {
        let idea = level.idea.as_deref().unwrap_or_default();
        assert!(idea.ends_with('.') && !idea.contains(". "), "{}: {idea}", level.id);
        assert!(!level.teaches.is_empty(), "{}", level.id);
    }
}

#[test]
fn charges_begins_with_its_three_tutorials() {
    let first: Vec<_> = campaign("charges")[..3].iter().map(|level| level.id.as_str()).collect();
    assert_eq!(first, ["charges-first-spark", "charges-decoy", "charges-countdown"]);
}

#[test]
fn most_charges_levels_resist_and_most_of_those_would_without_a_budget() {
    let levels = resisting("charges");
    let unlimited = |level: &ShippedLevel| level.level.solver().unwrap().without("budget").unwrap();
    let owed = levels.iter().filter(|level| !trial(&*unlimited(level), level).resists()).count();
    assert!(levels.len() >= 45 && owed <= levels.len() / 2, "{} and {owed}", levels.len());
}

#[test]
fn most_grid_levels_resist() {
    let count = resisting("grid").len();
    assert!(count >= 45, "{count}");
}

#[test]
fn grid_boards_are_small() {
    for level in campaign("grid") {
        let file: Value = serde_json::from_str(level.file.get()).unwrap();
        for axis in ["x", "y"] {
            let nodes = file["nodes"].as_array().unwrap();
            let places = || nodes.iter().map(|node| node[axis].as_i64().unwrap());
            assert!(places().max().unwrap() - places().min().unwrap() < 7, "{}", level.id);
        }
        assert!(file["enemies"].as_array().map_or(0, Vec::len) <= 4, "{}", level.id);
    }
}

#[test]
fn every_chapter_and_finale_has_an_ending_and_a_drawing_of_its_own() {
    let drawings = include_str!("../../client/src/pages/arc/landmarks.svg");
    let mut taken = std::collections::BTreeSet::new();
    for campaign in shipped::campaigns().unwrap() {
        for chapter in campaign.chapters.iter().chain([campaign.finale.as_ref().unwrap()]) {
            let landmark = chapter.landmark.as_deref().unwrap();
            let land = chapter.setting.as_deref().unwrap_or(campaign.game.info().id);
            for id in [format!("landmark-{landmark}"), format!("land-{land}")] {
                assert!(drawings.contains(&format!("id=\"{id}\"")), "{id} is not drawn");
            }
            let ending = chapter.ending.as_deref().unwrap();
            assert!(taken.insert(landmark) && taken.insert(ending), "{}", chapter.name);
        }
    }
}

#[test]
fn an_ending_that_would_not_fit_its_card_is_refused() {
    let campaign: &str =
        format!("chapter = []\n[finale]\nname = 'Dawn'\nending = '{}'", "a".repeat(121)).leak();
    let files = |path: &str| (path == "grid/campaign.toml").then_some(campaign);
    let refusal = format!("{:#}", shipped::read_campaigns(&files).err().unwrap());
    assert_eq!(
        refusal,
        "in levels/grid/campaign.toml: the ending of Dawn is over 120 characters long"
    );
}
