//! A pack as its players and its testers see it: a small campaign.

mod card;
mod export;
mod group;

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{
    Collection, CollectionId, LevelRef, LevelSummary, Membership, PlaytestCode, TestedPack,
};

pub use self::card::card;
pub use self::export::export_button;
pub use self::group::{invitation, memberships};
use super::community::byline;
use super::progress::PlayerProgress;
use super::{credit, id_in_address, navigation};
use crate::games;
use crate::kit::chip;
use crate::net::{Failure, api};
use crate::ui::{
    Icon, about, badge, empty, fixed_list, group, heading, link, page, paragraph, rating_bars,
    stars, when_loaded,
};

const TESTING: &str = "This pack is being tested, so its drafts have no ranking. \
                       Their author will see your name and the replays of your games.";

struct PackPage {
    pack: Collection,
    progress: PlayerProgress,
    /// `None` unless it was reached by its playtest link.
    playtest: Option<Playtest>,
    membership: Option<Membership>,
    is_own: bool,
}

struct Playtest {
    code: PlaytestCode,
    won: Vec<PlaytestCode>,
}

pub fn pack() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load_pack(id.get().into()), PackPage::view)
}

pub fn playtest() -> AnyView {
    let code = id_in_address();
    when_loaded(move || load_playtest(code.get().into()), PackPage::view)
}

async fn load_pack(id: CollectionId) -> Result<PackPage, Failure> {
    load(api::collection(&id).await?, None).await
}

async fn load_playtest(code: PlaytestCode) -> Result<PackPage, Failure> {
    let TestedPack { pack, won } = api::tested_pack(&code).await?;
    load(pack, Some(Playtest { code, won })).await
}

async fn load(pack: Collection, playtest: Option<Playtest>) -> Result<PackPage, Failure> {
    let player = api::visitor().await?.player;
    let membership = if player.is_some() { group::membership(&pack.id).await? } else { None };
    let is_own = player.is_some_and(|player| player.id == pack.owner.id);
    Ok(PackPage { pack, progress: PlayerProgress::load().await?, playtest, membership, is_own })
}

impl PackPage {
    fn view(&self) -> AnyView {
        let Collection { name, description, tags, owner, levels, .. } = &self.pack;
        navigation::remember_collection(
            &self.pack,
            self.playtest.as_ref().map(|it| it.code.clone()),
        );
        let won = levels.iter().filter(|level| self.has_won(level)).count();
        let next = levels.iter().position(|level| !self.has_won(level));
        let kind = if self.playtest.is_some() { "A playtest of a pack" } else { "A pack" };
        let by = credit::byline(&owner.name, self.pack.claimed_author.as_deref());
        let under = format!("{kind} {by} · {won} of {} won", levels.len());

        let mut content = vec![
            heading(name, &under, Some(self.totals(won, next))),
            about(description, tags, address::tagged),
        ];
        content.extend(self.playtest.as_ref().map(|_| paragraph("advisory", TESTING)));
        content.extend(self.membership.as_ref().map(group::notice));
        content.extend((won > 0 && next.is_none()).then(|| self.ending()));
        content.push(if levels.is_empty() {
            empty("None of its levels is published.")
                .then("Find other levels", address::community(&Query::new()))
                .view()
        } else {
            fixed_list("cards", (0..levels.len()).map(|index| self.level(index, next)))
        });
        if self.playtest.is_none() && !levels.is_empty() {
            content.push(group("row centred", vec![export_button(&self.pack.id, name)]));
        }
        page(Some(name), group("stack pack", content))
    }

    fn has_won(&self, level: &LevelSummary) -> bool {
        match (&level.id, &self.playtest) {
            (LevelRef::Playtest(code), Some(playtest)) => playtest.won.contains(code),
            (id, _) => self.progress.has_won(id),
        }
    }

    /// Stars are counted against par, which a contest and a draft lack.
    fn has_stars(&self, level: &LevelSummary) -> bool {
        level.par.is_some() && self.playtest.is_none()
    }

    /// Such as `7 of 9`.
    fn stars(&self) -> Option<String> {
        let starred = self.pack.levels.iter().filter(|level| self.has_stars(level));
        let earned: Vec<usize> = starred.map(|it| self.progress.stars_on(&it.id).into()).collect();
        let sum: usize = earned.iter().sum();
        (!earned.is_empty()).then(|| format!("{sum} of {}", 3 * earned.len()))
    }

    fn totals(&self, won: usize, next: Option<usize>) -> AnyView {
        let mut parts = Vec::from_iter(self.stars().map(|it| chip(Icon::STAR, "Stars", it.into())));
        let overview = address::pack_overview(&self.pack.id);
        parts.extend(self.is_own.then(|| link("button", Some(Icon::PENCIL), "Manage", overview)));
        if let Some(level) = next.map(|index| &self.pack.levels[index]) {
            let is_begun = won > 0 || self.progress.on(&level.id).is_some_and(|it| it.under_way);
            let verb = if is_begun { "Continue" } else { "Start" };
            parts.push(link("button primary", Some(Icon::PLAY), verb, address::play(&level.id)));
        }
        group("campaign-totals", parts)
    }

    fn ending(&self) -> AnyView {
        let told = match self.stars() {
            Some(stars) => format!("You have won every level, with {stars} stars."),
            None => "You have won every level.".to_owned(),
        };
        let words = group("grow", vec![paragraph("strong", "Pack complete"), paragraph("", &told)]);
        let onward = link("button", None, "Find another", address::community(&Query::new()));
        group("card padded pack-end", vec![Icon::STAR.view(), words, onward])
    }

    fn level(&self, index: usize, next: Option<usize>) -> AnyView {
        let level = &self.pack.levels[index];
        let (mark, details) = match &level.id {
            LevelRef::Playtest(code) => {
                (self.has_won(level).then(|| badge("good", "Won")), address::playtest(code))
            }
            id => (self.progress.badge(id), address::level(id)),
        };
        let mut tally = Vec::new();
        if self.has_stars(level) {
            tally.push(stars(self.progress.stars_on(&level.id)));
        }
        tally.extend(level.par.map(|par| paragraph("", &format!("Par {par}"))));
        tally.extend(level.difficulty.map(rating_bars));
        let about = vec![
            paragraph("byline grow", &byline(level)),
            link("byline", None, "Details", details),
        ];
        view! {
            <div class="card own" class:next={next == Some(index)}>
                {games::picture(&level.game, &level.picture)}
                <div class="caption">
                    {paragraph("eyebrow", &format!("Level {}", index + 1))}
                    <h2>{link("cover", None, &level.name, address::play(&level.id))}</h2>
                    {group("tally", tally)}
                    {group("row", about)}
                </div>
                {mark}
            </div>
        }
        .into_any()
    }
}
