//! One level's page, which is also where a playtest link leads.

use leptos::prelude::*;
use turnstone_shared::api::{Credit, LevelSummary, NewReport, ReportReason, split_daily_id};

use super::community::figures;
use super::difficulty::difficulty;
use super::id_in_address;
use super::leaderboard::leaderboard;
use super::record::Record;
use crate::games;
use crate::net::http::{Empty, Method, send};
use crate::net::{Failure, routes};
use crate::ui::{
    Entry, Icon, Task, copy_field, dialog_button, download, form, group, link, live, menu, page,
    paragraph, site_address, stars, text_field, when_loaded,
};

const REASONS: [(ReportReason, &str); 5] = [
    (ReportReason::Offensive, "It is offensive"),
    (ReportReason::Spam, "It is spam"),
    (ReportReason::Copied, "It copies another's work"),
    (ReportReason::Broken, "It does not work"),
    (ReportReason::Other, "Something else"),
];

const NOTICE: &str = "This level is being tested, so it has no ranking. \
                      Its author will see your name and the replay of your game.";

struct Showing {
    level: LevelSummary,
    game_name: String,
    is_ranked: bool,
    record: Record,
}

pub fn level() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get()),
        |showing| {
            let ranking = showing.is_ranked.then(|| leaderboard(&showing.level));
            show(showing, "", options(&showing.level), ranking)
        },
    )
}

pub fn playtest() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get()),
        |showing| show(showing, "Playtest · ", paragraph("muted", NOTICE), None),
    )
}

async fn load(id: String) -> Result<Showing, Failure> {
    let level = routes::level(&id).await?;
    let game = routes::games().await?.into_iter().find(|game| game.id == level.game);
    // Where the seed lays out the board, two games are not the same test, except in a daily.
    let is_seeded =
        game.as_ref().and_then(|game| game.contest.as_ref()?.sample_seed.as_ref()).is_some()
            && split_daily_id(&level.id).is_none();
    let is_ranked =
        !is_seeded && level.credit.as_ref().is_none_or(|credit| credit.published_at.is_some());
    let game_name = game.map(|game| game.name).unwrap_or_default();
    Ok(Showing { level, game_name, is_ranked, record: Record::load().await? })
}

fn show(
    Showing { level, game_name, record, .. }: &Showing,
    kind: &str,
    below: AnyView,
    ranking: Option<AnyView>,
) -> AnyView {
    let author = level.credit.as_ref().map(|Credit { author, .. }| {
        link(
            "byline",
            None,
            &format!("by {}", author.name),
            format!("/community?author={}", author.id),
        )
    });
    let won = record.on(&level.id).filter(|progress| progress.won);
    let mut tally: Vec<_> = won.map(|progress| stars(progress.stars)).into_iter().collect();
    tally.push(paragraph("", &figures(level).join(" · ")));
    let content = view! {
        <div class="card showcase">
            {games::picture(&level.game, &level.picture.board, &level.picture.view)}
            <div class="stack">
                <div>
                    {paragraph("eyebrow", &format!("{kind}{game_name}"))}
                    <h1>{level.name.clone()}</h1>
                    {author}
                </div>
                {group("tally", tally)}
                {level.difficulty.map(|rating| difficulty(&level.id, rating, ranking.is_some()))}
                {link("button primary main", Some(Icon::PLAY), "Play", format!("/play/{}", level.id))}
                {below}
            </div>
        </div>
        {ranking}
    };
    page(Some(&level.name), content.into_any())
}

fn options(level: &LevelSummary) -> AnyView {
    let (id, task) = (StoredValue::new(level.id.clone()), Task::default());
    let credit = level.credit.as_ref().filter(|credit| credit.published_at.is_some());
    let mut buttons: Vec<_> = credit.map(|credit| like(id, credit, task)).into_iter().collect();
    if !level.secret {
        buttons.push(link(
            "button",
            Some(Icon::PENCIL),
            "Remix",
            format!("/studio/remix/{}", level.id),
        ));
        buttons.push(download("Download", &format!("/levels/{}/file", level.id)));
    }
    buttons.push(dialog_button("", "Share", move || {
        copy_field("Link", site_address(&format!("/levels/{}", id.read_value())))
    }));
    buttons.extend(credit.map(|_| dialog_button("quiet", "Report", move || report(id))));
    vec![group("pairs", buttons), task.complaint()].into_any()
}

fn like(id: StoredValue<String>, credit: &Credit, task: Task) -> AnyView {
    let (is_liked, by_others) =
        (RwSignal::new(credit.liked), credit.likes - u32::from(credit.liked));
    let toggle = move |_| {
        let (likes, path) =
            (!is_liked.get_untracked(), format!("/levels/{}/like", id.read_value()));
        task.run(async move {
            routes::ensure_player().await?;
            send(if likes { Method::PUT } else { Method::DELETE }, &path, &Empty {}).await?;
            is_liked.try_set(likes);
            Ok(())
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

fn report(id: StoredValue<String>) -> AnyView {
    let (reason, note) = (StoredValue::new(REASONS[0].0), RwSignal::new(String::new()));
    let is_sent = RwSignal::new(false);
    let submit = move || {
        let report = NewReport { reason: reason.get_value(), note: note.get_untracked() };
        let path = format!("/levels/{}/reports", id.read_value());
        async move {
            routes::ensure_player().await?;
            send(Method::POST, &path, &report).await.map(|()| _ = is_sent.try_set(true))
        }
    };
    let choose = move |name: String| {
        REASONS.iter().filter(|it| it.1 == name).for_each(|it| reason.set_value(it.0));
    };
    live(move || {
        if is_sent.get() {
            return paragraph("", "Thank you. An admin will look at it.");
        }
        let fields = vec![
            menu("Reason", &REASONS.map(|(_, name)| (name, name)), "", Box::new(choose)),
            text_field("Note (optional)", Entry::OptionalText, note),
        ];
        form(fields, "Send report", "primary", submit)
    })
}
