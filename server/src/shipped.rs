//! The campaigns under `levels/`, which are embedded in the binary.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, anyhow, ensure};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use turnstone_shared::api::{Json, Rating};
use turnstone_shared::contest::Difficulty;
use turnstone_shared::erased::{AnyGame, AnyLevel};
use turnstone_shared::game::{Seat, Setup, Status};
use turnstone_shared::games;
use turnstone_shared::level_file::{Loaded, Source};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../levels");

/// Gives the text of the file at a path, if there is one.
pub type Files<'a> = &'a dyn Fn(&str) -> Option<&'static str>;

pub struct Campaign {
    pub game: &'static dyn AnyGame,
    /// The id of the level that is pictured for the game.
    pub cover: Option<String>,
    /// In the order of play.
    pub levels: Vec<ShippedLevel>,
    /// `None` for a game without a daily.
    pub daily: Option<DailySource>,
}

/// Where a game's daily comes from, as its `daily.toml` says.
#[derive(Clone, Deserialize)]
#[serde(tag = "source", rename_all = "camelCase", deny_unknown_fields)]
pub enum DailySource {
    /// A new level each day.
    Generator {},
    /// Levels of the campaign with a new seed, taken in turn from each Monday.
    Campaign { levels: Vec<String>, bot: Option<Difficulty> },
}

#[derive(Clone)]
pub struct ShippedLevel {
    pub id: String,
    pub name: String,
    pub chapter: String,
    pub teaches: Vec<String>,
    pub level: Arc<dyn AnyLevel>,
    /// In its normal form, so that reformatting the source makes no new revision.
    pub file: Json,
    pub proof: Option<&'static str>,
    /// The turns of the proof.
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
}

/// A game's `difficulty.toml`: a rating for each id. `turnstone prove` writes and checks it, so
/// that a server need not search at its start.
pub(crate) type Ratings = BTreeMap<String, Rating>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct CampaignFile {
    cover: Option<String>,
    chapter: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chapter {
    name: String,
    levels: Vec<Listing>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Listing {
    pub id: String,
    #[serde(default)]
    pub teaches: Vec<String>,
}

/// Each game's campaign, with every level checked and every proof replayed.
pub fn campaigns() -> Result<&'static [Campaign]> {
    static CAMPAIGNS: LazyLock<Result<Vec<Campaign>>> = LazyLock::new(|| read_campaigns(&text));
    CAMPAIGNS.as_deref().map_err(|error| anyhow!("{error:#}"))
}

/// The levels that a `campaign.toml` lists, in the order of play.
pub(crate) fn listings(campaign: &str) -> Result<impl Iterator<Item = Listing> + use<>> {
    let file: CampaignFile = toml::from_str(campaign)?;
    Ok(file.chapter.into_iter().flat_map(|chapter| chapter.levels))
}

/// Reads campaigns from any files that are laid out as in `levels/`.
pub fn read_campaigns(files: Files) -> Result<Vec<Campaign>> {
    games::all().map(|game| read_campaign(files, game)).collect()
}

fn read_campaign(files: Files, game: &'static dyn AnyGame) -> Result<Campaign> {
    let folder = game.info().id;
    let path = format!("{folder}/campaign.toml");
    let file = files(&path).map(toml::from_str::<CampaignFile>).transpose();
    let file = file.with_context(|| format!("in levels/{path}"))?.unwrap_or_default();
    let path = format!("{folder}/difficulty.toml");
    let ratings: Ratings = toml::from_str(files(&path).unwrap_or_default())
        .with_context(|| format!("in levels/{path}"))?;
    let mut levels = Vec::new();
    for chapter in &file.chapter {
        for listing in &chapter.levels {
            let level = read_level(files, game, &chapter.name, listing, &ratings);
            levels.push(level.with_context(|| format!("in levels/{folder}/{}.json", listing.id))?);
        }
    }
    let path = format!("{folder}/daily.toml");
    let daily = files(&path).map(toml::from_str).transpose();
    let daily = daily.with_context(|| format!("in levels/{path}"))?;
    Ok(Campaign { game, cover: file.cover, levels, daily })
}

fn read_level(
    files: Files,
    game: &dyn AnyGame,
    chapter: &str,
    listing: &Listing,
    ratings: &Ratings,
) -> Result<ShippedLevel> {
    let stem = format!("{}/{}", game.info().id, listing.id);
    let file = files(&format!("{stem}.json")).context("the file is missing")?;
    let Loaded { header, level, .. } = load(game, file)?;
    let proof = files(&format!("{stem}.proof.jsonl"));
    Ok(ShippedLevel {
        id: listing.id.clone(),
        chapter: chapter.to_owned(),
        teaches: listing.teaches.clone(),
        file: level.normalised(&header),
        par: proof.map(|proof| turns_to_win(&*level, proof)).transpose()?,
        difficulty: ratings.get(&listing.id).copied(),
        name: header.name,
        level,
        proof,
    })
}

/// Loads a level that is expected to be valid.
pub(crate) fn load(game: &dyn AnyGame, file: &str) -> Result<Loaded<Arc<dyn AnyLevel>>> {
    let source = Source::decode(file.as_bytes()).map_err(|problem| anyhow!("{problem}"))?;
    game.load(&source).map_err(|problems| {
        anyhow!(problems.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    })
}

pub(crate) fn turns_to_win(level: &dyn AnyLevel, proof: &str) -> Result<u32> {
    let mut run = level.start(&Setup::default());
    for (number, line) in (1..).zip(proof.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let place = || format!("line {number} of its proof");
        let action = serde_json::from_str(line).with_context(place)?;
        run.apply(Seat::FIRST, &action).with_context(place)?;
    }
    ensure!(run.status(Seat::FIRST) == Status::Won, "its proof does not win");
    Ok(run.turns())
}

/// A file of the embedded `levels/` folder.
pub(crate) fn text(path: &str) -> Option<&'static str> {
    LEVELS.get_file(path)?.contents_utf8()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use turnstone_shared::game::GameKind;

    use super::*;

    #[test]
    fn every_level_file_is_in_its_campaign_once() {
        for campaign in campaigns().unwrap() {
            let game = campaign.game.info().id;
            let files: BTreeSet<_> = (LEVELS.get_dir(game).into_iter().flat_map(Dir::files))
                .filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(".json"))
                .collect();
            let mut listed: Vec<_> = campaign.levels.iter().map(|level| &*level.id).collect();
            listed.sort_unstable();
            assert_eq!(listed, Vec::from_iter(files));
            assert!(listed.iter().all(|id| id.starts_with(&format!("{game}-"))), "{listed:?}");
            assert!(campaign.cover.as_deref().is_none_or(|cover| listed.contains(&cover)));
        }
    }

    #[test]
    fn every_puzzle_has_a_par_and_a_difficulty() {
        for level in campaigns().unwrap().iter().flat_map(|campaign| &campaign.levels) {
            let is_puzzle = level.level.game().kind == GameKind::Puzzle;
            assert_eq!(level.par.is_some(), is_puzzle, "{}", level.id);
            assert_eq!(level.difficulty.is_some(), is_puzzle, "{}", level.id);
        }
    }
}
