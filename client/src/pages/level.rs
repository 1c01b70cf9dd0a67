//! One level's page, which is also where a playtest link leads.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Credit, LevelRef, LevelSummary, ReportReason, Visibility};

use super::community::figures;
use super::id_in_address;
use super::leaderboard::leaderboard;
use super::progress::PlayerProgress;
use super::rating::rating_summary;
use crate::games;
use crate::net::{Failure, api};
use crate::ui::{
    Icon, Latest, about, absolute_url, copy_field, dialog_button, download, group, link, page,
    paragraph, report_form, stars, when_loaded,
};

const REASONS: [(ReportReason, &str); 5] = [
    (ReportReason::Offensive, "It is offensive"),
    (ReportReason::Spam, "It is spam"),
    (ReportReason::Copied, "It copies another's work"),
    (ReportReason::Broken, "It does not work"),
    (ReportReason::Other, "Something else"),
];

const NOTICE: &str = "This level is being tested, so it has no ranking. \
                      Its author will see your name and the replay of your game. \
                      The speech bubble above the board leaves them a note.";

struct LevelPage {
    level: LevelSummary,
    game_name: String,
    is_ranked: bool,
    /// Whether it is out of sight, and the viewer is its author.
    is_own: bool,
    progress: PlayerProgress,
}

pub fn level() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get().into()),
        |loaded| match visibility(&loaded.level) {
            Visibility::Published => {
                let ranking = loaded.is_ranked.then(|| leaderboard(&loaded.level));
                show(loaded, "", "Play", options(&loaded.level), ranking)
            }
            Visibility::Unpublished => show(loaded, "Unpublished · ", "Test", unseen(loaded), None),
            Visibility::Hidden => show(loaded, "Hidden · ", "Test", unseen(loaded), None),
        },
    )
}

pub fn playtest() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get().into()),
        |loaded| show(loaded, "Playtest · ", "Play", paragraph("muted", NOTICE), None),
    )
}

async fn load(id: LevelRef) -> Result<LevelPage, Failure> {
    let level = api::level(&id).await?;
    let game = api::game(&level.game).await?;
    // Where the seed lays out the board, two games are not the same test, except in a daily.
    let is_seeded =
        game.as_ref().and_then(|game| game.contest.as_ref()?.sample_seed.as_ref()).is_some()
            && !matches!(level.id, LevelRef::Daily(_));
    let is_own = match &level.credit {
        Some(credit) if visibility(&level) != Visibility::Published => {
            api::visitor().await?.player.is_some_and(|player| player.id == credit.author.id)
        }
        _ => false,
    };
    let game_name = game.map(|game| game.name).unwrap_or_default();
    let progress = PlayerProgress::load().await?;
    Ok(LevelPage { level, game_name, is_ranked: !is_seeded, is_own, progress })
}

/// A draft is unpublished, even if its level has a revision that is not.
fn visibility(level: &LevelSummary) -> Visibility {
    match level.credit.as_ref().map(|credit| credit.visibility) {
        Some(Visibility::Published) if matches!(level.id, LevelRef::Draft(_)) => {
            Visibility::Unpublished
        }
        visibility => visibility.unwrap_or(Visibility::Published),
    }
}

/// In place of the options, for the author or an admin: why others cannot see the level.
fn unseen(LevelPage { level, is_own, .. }: &LevelPage) -> AnyView {
    let reason = match (visibility(level), is_own) {
        (Visibility::Hidden, true) => {
            "An admin has hidden this level from other players. This is your draft of it."
        }
        (Visibility::Hidden, false) => {
            "Players cannot see this level. As an admin, you see it as it was last published."
        }
        (_, true) => {
            "Only you can see this draft. Publish it, or make a playtest link, to share it."
        }
        (_, false) => {
            "Its author has unpublished this level. As an admin, you see it as it was last published."
        }
    };
    let onward = match level.id.level().filter(|_| *is_own) {
        Some(id) => link("button", Some(Icon::PENCIL), "Edit", address::editor(&id)),
        None => link("button", None, "Admin", address::admin()),
    };
    vec![paragraph("advisory", reason), onward].into_any()
}

fn show(
    LevelPage { level, game_name, progress, .. }: &LevelPage,
    kind: &str,
    verb: &str,
    below: AnyView,
    ranking: Option<AnyView>,
) -> AnyView {
    let author = level.credit.as_ref().map(super::credit::linked_byline);
    let won = progress.on(&level.id).filter(|result| result.won);
    let mut tally: Vec<_> = won.map(|result| stars(result.stars)).into_iter().collect();
    tally.push(paragraph("", &figures(level).join(" · ")));
    let content = view! {
        <div class="card showcase">
            {games::picture(&level.game, &level.picture)}
            <div class="stack">
                <div>
                    {paragraph("eyebrow", &format!("{kind}{game_name}"))}
                    <h1>{level.name.clone()}</h1>
                    {author}
                </div>
                {group("tally", tally)}
                {level.difficulty.map(|rating| rating_summary(&level.id, rating, ranking.is_some()))}
                {link("button primary main", Some(Icon::PLAY), verb, address::play(&level.id))}
                {below}
            </div>
            {about(&level.description, &level.tags, address::tagged)}
        </div>
        {ranking}
    };
    page(Some(&level.name), content.into_any())
}

fn options(level: &LevelSummary) -> AnyView {
    let id = StoredValue::new(level.id.clone());
    let liking = Latest::default();
    let credit = level.credit.as_ref();
    let mut buttons: Vec<_> = credit.map(|credit| like(id, credit, liking)).into_iter().collect();
    if !level.secret {
        buttons.push(link("button", Some(Icon::PENCIL), "Remix", address::remix(&level.id)));
        buttons.push(download("Download", &api::level_file(&level.id)));
    }
    buttons.push(dialog_button("", "Share", move || {
        copy_field("Link", absolute_url(&address::level(&*id.read_value())))
    }));
    buttons.extend(credit.map(|_| dialog_button("quiet", "Report", move || report(id))));
    vec![group("pairs", buttons), liking.error_message()].into_any()
}

fn like(id: StoredValue<LevelRef>, credit: &Credit, liking: Latest) -> AnyView {
    let stored = RwSignal::new(credit.liked);
    let wish = RwSignal::new(credit.liked);
    let is_liked =
        Signal::derive(move || if liking.is_pending() { wish.get() } else { stored.get() });
    let by_others = credit.likes - u32::from(credit.liked);
    let toggle = move |_| {
        let likes = !is_liked.get_untracked();
        let level = id.get_value();
        wish.set(likes);
        liking.store(move || {
            let level = level.clone();
            async move {
                api::ensure_player().await?;
                api::set_liked(&level, likes).await?;
                stored.try_set(likes);
                Ok(())
            }
        });
    };
    view! {
        <button type="button" class="button like" aria-pressed=move || is_liked.get().to_string() on:click=toggle>
            {Icon::HEART.view()}
            {move || format!("Like · {}", by_others + u32::from(is_liked.get()))}
        </button>
    }
    .into_any()
}

fn report(id: StoredValue<LevelRef>) -> AnyView {
    report_form(&REASONS, move |report| {
        let level = id.get_value();
        async move {
            api::ensure_player().await?;
            api::report_level(&level, &report).await
        }
    })
}
