//! My levels: starting one, and looking after those that the player has made.

mod collection;
mod import;
pub(super) mod manage;
pub(super) mod notes;
mod remix;

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{GameSummary, OwnCollection, OwnLevel, Picture, Role, Visitor};

pub use self::collection::edit_collection;
pub use self::notes::notes;
use self::notes::notes_link;
pub use self::remix::remix;
use crate::games;
use crate::net::{Failure, api};
use crate::ui::{
    Icon, Latest, badge, count, date, dialog_button, empty, fixed_list, group, heading, link, list,
    live, page, paragraph, section_title, when_loaded,
};

const PAGE_SIZE: u32 = 24;

pub fn my_levels() -> AnyView {
    when_loaded(load, |(games, visitor)| show(games, visitor))
}

async fn load() -> Result<(Vec<GameSummary>, Visitor), Failure> {
    Ok((api::games().all().await?, api::visitor().await?))
}

fn show(games: &[GameSummary], visitor: &Visitor) -> AnyView {
    let role = visitor.standing.role;
    let mut links = Vec::new();
    if visitor.player.is_some() {
        links.push(all_notes_link());
    }
    let has_player = RwSignal::new(visitor.player.is_some());
    // An import makes a player if need be, and setting this has the lists drawn again.
    let import = import::import_button(Callback::new(move |()| has_player.set(true)));
    if role != Role::Player {
        links.push(link("button", None, "Analytics", address::analytics()));
    }
    if role == Role::Admin {
        links.push(link("button", None, "Admin", address::admin()));
    }
    let starters = fixed_list("cards starters", games.iter().map(starter));
    let all_games = games.to_vec();
    let own = move || {
        let levels = levels(&all_games);
        vec![section_title("My levels"), levels, section_title("My packs"), collections()]
    };
    let content = vec![
        heading(
            "Create",
            "Pick a game to draw a level for, or to upload one.",
            Some(group("row", links)),
        ),
        group("stack", vec![starters, group("row centred", vec![import])]),
        live(move || has_player.get().then(|| untrack(&own))),
    ];
    page(Some("My levels"), content.into_any())
}

/// Nothing, until a first note has come.
fn all_notes_link() -> AnyView {
    let received = RwSignal::new(None);
    Latest::default().load(api::count_received_notes, move |count| received.set(Some(count)));
    live(move || received.get().filter(|it| it.total > 0).map(|count| notes_link(None, count)))
}

fn starter(game: &GameSummary) -> AnyView {
    view! {
        <a class="card" href=address::new_level(&game.id).to_string() aria-label=format!("New {} level", game.name)>
            {thumbnail(&game.id, game.cover.as_ref())}
            <span class="caption">{Icon::PLUS.view()}{game.name.clone()}</span>
        </a>
    }
    .into_any()
}

fn levels(games: &[GameSummary]) -> AnyView {
    let games = StoredValue::new(games.to_vec());
    let changed = Trigger::new();
    live(move || {
        changed.track();
        let mut if_empty = empty("Your levels will be here. They are saved as you draw.");
        if let Some(game) = games.read_value().first() {
            if_empty = if_empty.then("Draw a first level", address::new_level(&game.id));
            if let Some(level) = game.levels.first() {
                if_empty = if_empty.then("Start from a copy", address::remix(level));
            }
        }
        list("cards", api::own_levels(Some(PAGE_SIZE)), if_empty, move |level: OwnLevel| {
            let games = games.read_value();
            let game = games.iter().find(|game| game.id == level.game);
            card(level, game.map_or("", |game| &game.name), changed)
        })
    })
}

pub(super) fn state_badge(level: &OwnLevel) -> AnyView {
    match level {
        OwnLevel { hidden: true, .. } => badge("bad", "Hidden by an admin"),
        OwnLevel { published: Some(_), changed: false, .. } => badge("good", "Published"),
        OwnLevel { published: Some(_), .. } => badge("good", "Published, edited since"),
        OwnLevel { valid: false, .. } => badge("bad", "Draft with errors"),
        _ => badge("", "Draft"),
    }
}

fn card(level: OwnLevel, game_name: &str, changed: Trigger) -> AnyView {
    let state = state_badge(&level);
    let figures = match level.published {
        Some(_) => format!("{} · {}", count(level.plays, "play"), count(level.likes, "like")),
        None => format!("Edited {}", date(level.updated_at)),
    };
    let picture = thumbnail(&level.game, level.picture.as_ref());
    let name = link("cover", None, &level.name, address::editor(&level.id));
    let insights = link("button", None, "Insights", address::insights(&level.id, &Query::new()));
    let notes = (level.notes.total > 0).then(|| notes_link(Some(&level.id), level.notes));
    let manage = dialog_button("", "Manage", move || manage::dialog_content(&level, changed));
    let manage = group("row", vec![insights, manage, notes.into_any()]);
    view! {
        <div class="card own">
            {picture}
            <div class="caption">
                {paragraph("eyebrow", game_name)}
                <h3>{name}</h3>
                {paragraph("tally", &figures)}
                {manage}
            </div>
            {state}
        </div>
    }
    .into_any()
}

/// A level that has never been valid has no picture.
pub(super) fn thumbnail(game: &str, picture: Option<&Picture>) -> AnyView {
    match picture {
        Some(picture) => games::picture(game, picture),
        None => group("picture", Vec::new()),
    }
}

fn collections() -> AnyView {
    let if_empty = "A pack puts levels in order, to be tested, published and played as one.";
    let rows = list("rows", api::own_collections(), if_empty, |collection: OwnCollection| {
        let OwnCollection { id, name, levels, .. } = collection;
        vec![
            group(
                "grow",
                vec![paragraph("strong", &name), paragraph("tally", &count(levels.len(), "level"))],
            ),
            link("button", None, "View", address::collection(&id)),
            link("button", None, "Manage", address::pack_overview(&id)),
        ]
        .into_any()
    });
    let new = link("button", Some(Icon::PLUS), "New pack", address::new_collection());
    group("stack", vec![rows, group("row centred", vec![new])])
}
