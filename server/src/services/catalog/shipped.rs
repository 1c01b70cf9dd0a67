//! The campaigns under `levels/`, which are embedded in the binary.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, anyhow, ensure};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use turnstone_shared::api::{ChapterSummary, LevelId, Rating};
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::engine::erased::{AnyGame, AnyLevel};
use turnstone_shared::engine::level_file::Loaded;
use turnstone_shared::engine::proof::Proof;
use turnstone_shared::games;

use super::load_valid;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../levels");

/// In characters. A hint shows it whole, beside the board.
const LONGEST_IDEA: usize = 160;

/// In characters. It shares the card of a win, on the smallest phone too.
const LONGEST_ENDING: usize = 120;

/// Gives the text of the file at a path, if there is one.
pub type Files<'a> = &'a dyn Fn(&str) -> Option<&'static str>;

pub struct Campaign {
    pub game: &'static dyn AnyGame,
    /// The level that is pictured for the game.
    pub cover: Option<LevelId>,
    /// In the order of play, the extras last.
    pub levels: Vec<ShippedLevel>,
    /// Without the extras.
    pub chapters: Vec<ChapterSummary>,
    pub finale: Option<ChapterSummary>,
    /// Whether play shows no words, so that hints leave the levels' ideas out.
    pub is_wordless: bool,
    /// `None` for a game without a daily.
    pub daily: Option<DailySource>,
    /// The text of its `training.jsonl`, the puzzles that training starts with.
    pub training: Option<&'static str>,
}

/// Where a game's daily comes from, as its `daily.toml` says.
#[derive(Clone, Deserialize)]
#[serde(tag = "source", rename_all = "camelCase", deny_unknown_fields)]
pub enum DailySource {
    /// A new level each day.
    Generator {},
    /// Levels of the campaign with a new seed, taken in turn from each Monday.
    Campaign { levels: Vec<LevelId>, bot: Option<BotSkill> },
}

#[derive(Clone)]
pub struct ShippedLevel {
    pub id: LevelId,
    pub name: String,
    pub chapter: String,
    /// That of its chapter.
    pub setting: Option<String>,
    /// Whether it is on the shelf after the campaign's end.
    pub is_extra: bool,
    pub teaches: Vec<String>,
    /// The insight that wins it, in a sentence.
    pub idea: Option<String>,
    /// In its chapter's setting, which `file` leaves out, so that a new one makes no new revision.
    pub level: Arc<dyn AnyLevel>,
    /// In its normal form, so that reformatting the source makes no new revision.
    pub file: Json,
    pub proof: Option<Proof>,
    /// The turns of the proof.
    pub par: Option<u32>,
    pub difficulty: Option<Rating>,
}

/// A game's `difficulty.toml`: a rating for each id. `turnstone prove` writes and checks it, so
/// that a server need not search at its start.
pub(crate) type Ratings = BTreeMap<LevelId, Rating>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct CampaignFile {
    cover: Option<LevelId>,
    #[serde(default)]
    wordless: bool,
    finale: Option<Chapter>,
    chapter: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chapter {
    name: String,
    setting: Option<String>,
    landmark: Option<String>,
    ending: Option<String>,
    #[serde(default)]
    extras: bool,
    /// A finale has none.
    #[serde(default)]
    levels: Vec<CampaignEntry>,
}

impl Chapter {
    fn summary(&self) -> Result<ChapterSummary> {
        let Self { name, setting, landmark, ending, levels, .. } = self;
        let length = ending.as_ref().map_or(0, |ending| ending.chars().count());
        ensure!(
            length <= LONGEST_ENDING,
            "the ending of {name} is over {LONGEST_ENDING} characters long"
        );
        Ok(ChapterSummary {
            name: name.clone(),
            levels: levels.iter().map(|entry| entry.id.clone()).collect(),
            setting: setting.clone(),
            landmark: landmark.clone(),
            ending: ending.clone(),
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CampaignEntry {
    pub id: LevelId,
    #[serde(default)]
    pub teaches: Vec<String>,
    pub idea: Option<String>,
    /// Its chapter says so.
    #[serde(skip)]
    pub is_extra: bool,
}

/// Each game's campaign, with every level checked and every proof replayed.
pub fn campaigns() -> Result<&'static [Campaign]> {
    static CAMPAIGNS: LazyLock<Result<Vec<Campaign>>> = LazyLock::new(|| read_campaigns(&text));
    CAMPAIGNS.as_deref().map_err(|error| anyhow!("{error:#}"))
}

/// The levels that a `campaign.toml` lists, in the order of play.
pub(crate) fn campaign_entries(
    campaign: &str,
) -> Result<impl Iterator<Item = CampaignEntry> + use<>> {
    let file: CampaignFile = toml::from_str(campaign)?;
    Ok(file.chapter.into_iter().flat_map(|Chapter { extras, levels, .. }| {
        levels.into_iter().map(move |entry| CampaignEntry { is_extra: extras, ..entry })
    }))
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
    let are_extras_last = file.chapter.is_sorted_by_key(|chapter| chapter.extras);
    ensure!(are_extras_last, "in levels/{path}: the extras must come after every other chapter");
    let has_bare_finale = file.finale.iter().all(|finale| finale.levels.is_empty());
    ensure!(has_bare_finale, "in levels/{path}: the finale cannot have levels");
    let summary =
        |chapter: &Chapter| chapter.summary().with_context(|| format!("in levels/{path}"));
    let chapters = file.chapter.iter().filter(|chapter| !chapter.extras);
    let chapters = chapters.map(summary).collect::<Result<_>>()?;
    let finale = file.finale.as_ref().map(summary).transpose()?;
    let path = format!("{folder}/difficulty.toml");
    let ratings: Ratings = toml::from_str(files(&path).unwrap_or_default())
        .with_context(|| format!("in levels/{path}"))?;
    let mut levels = Vec::new();
    for chapter in &file.chapter {
        for entry in &chapter.levels {
            let level = read_level(files, game, chapter, entry, &ratings);
            levels.push(level.with_context(|| format!("in levels/{folder}/{}.json", entry.id))?);
        }
    }
    let path = format!("{folder}/daily.toml");
    let daily = files(&path).map(toml::from_str).transpose();
    let daily = daily.with_context(|| format!("in levels/{path}"))?;
    let training = files(&format!("{folder}/training.jsonl"));
    Ok(Campaign {
        game,
        cover: file.cover,
        levels,
        chapters,
        finale,
        is_wordless: file.wordless,
        daily,
        training,
    })
}

fn read_level(
    files: Files,
    game: &dyn AnyGame,
    chapter: &Chapter,
    entry: &CampaignEntry,
    ratings: &Ratings,
) -> Result<ShippedLevel> {
    let idea_length = entry.idea.as_ref().map_or(0, |idea| idea.chars().count());
    ensure!(idea_length <= LONGEST_IDEA, "its idea is over {LONGEST_IDEA} characters long");
    let stem = format!("{}/{}", game.info().id, entry.id);
    let file = files(&format!("{stem}.json")).context("the file is missing")?;
    let Loaded { header, level, .. } = load_valid(game, file)?;
    let proof = files(&format!("{stem}.proof.jsonl")).map(str::parse::<Proof>).transpose()?;
    let file = level.normalised(&header);
    let level = match &chapter.setting {
        Some(setting) => (level.in_setting(setting)).with_context(|| {
            format!("its chapter's setting, `{setting}`, is not one of the game's")
        })?,
        None => level,
    };
    Ok(ShippedLevel {
        id: entry.id.clone(),
        chapter: chapter.name.clone(),
        setting: chapter.setting.clone(),
        is_extra: chapter.extras,
        teaches: entry.teaches.clone(),
        idea: entry.idea.clone(),
        file,
        par: proof.as_ref().map(|proof| proof.turns(&*level)).transpose()?,
        difficulty: ratings.get(&entry.id).copied(),
        name: header.name,
        level,
        proof,
    })
}

/// A file of the embedded `levels/` folder.
pub(crate) fn text(path: &str) -> Option<&'static str> {
    LEVELS.get_file(path)?.contents_utf8()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use turnstone_shared::core::game::GameKind;

    use super::*;

    #[test]
    fn every_level_file_is_in_its_campaign_once() {
        for campaign in campaigns().unwrap() {
            let game = campaign.game.info().id;
            let files: BTreeSet<_> = (LEVELS.get_dir(game).into_iter().flat_map(Dir::files))
                .filter_map(|file| file.path().file_name()?.to_str()?.strip_suffix(".json"))
                .collect();
            let mut listed: Vec<_> =
                campaign.levels.iter().map(|level| level.id.as_str()).collect();
            listed.sort_unstable();
            assert_eq!(listed, Vec::from_iter(files));
            assert!(listed.iter().all(|id| id.starts_with(&format!("{game}-"))), "{listed:?}");
            assert!(campaign.cover.as_ref().is_none_or(|cover| listed.contains(&cover.as_str())));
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
