//! What can be done with one of the player's levels, short of editing it.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{
    About, LevelId, LevelRef, OwnLevel, Playtest, PlaytestCode, PlaytestSession,
};

use crate::games::count_turns;
use crate::net::{Failure, api};
use crate::ui::{
    AboutFields, Task, absolute_url, copy_field, count, date, download, form, group, link, list,
    live, paragraph, section_title, text_button,
};

const SESSIONS_PAGE_SIZE: u32 = 10;

#[derive(Clone)]
enum Change {
    Duplicate(LevelId),
    Describe(LevelId, About),
    Unpublish(LevelId),
    Delete(LevelId),
    /// Of the draft at the version that the list shows.
    OpenPlaytest(LevelId, u32),
    ClosePlaytest(PlaytestCode),
}

impl Change {
    /// `changed` then has the list that shows it fetched again.
    async fn make(self, changed: Trigger) -> Result<(), Failure> {
        match self {
            Self::Duplicate(level) => _ = api::remix(&level).await?,
            Self::Describe(level, about) => api::set_about(&level, &about).await?,
            Self::Unpublish(level) => api::unpublish(&level).await?,
            Self::Delete(level) => api::delete_level(&level).await?,
            Self::OpenPlaytest(level, version) => _ = api::create_playtest(&level, version).await?,
            Self::ClosePlaytest(code) => api::close_playtest(&code).await?,
        }
        changed.notify();
        Ok(())
    }

    /// Each has a task of its own, so that pressing one never swallows a press of another.
    fn button(self, text: &str, changed: Trigger) -> AnyView {
        let task = Task::default();
        let button = text_button("", text, move || task.run(self.clone().make(changed)));
        vec![button, task.error_message()].into_any()
    }
}

#[derive(Clone, Copy)]
enum Screen {
    Options,
    Description,
    Deletion,
}

pub fn dialog_content(level: &OwnLevel, changed: Trigger) -> AnyView {
    let level = level.clone();
    let screen = RwSignal::new(Screen::Options);
    live(move || match screen.get() {
        Screen::Options => options(&level, changed, screen),
        Screen::Description => description(&level, changed),
        Screen::Deletion => deletion(&level, changed),
    })
}

fn options(level: &OwnLevel, changed: Trigger, screen: RwSignal<Screen>) -> AnyView {
    let id = &level.id;
    let draft_file = api::level_file(&LevelRef::Draft(id.clone()));
    let duplicate = || Change::Duplicate(id.clone()).button("Duplicate", changed);
    let mut buttons = vec![text_button("", "Describe", move || screen.set(Screen::Description))];
    buttons.extend((!level.hidden).then(duplicate));
    buttons.extend(level.valid.then(|| download("Download", &draft_file)));
    buttons.extend(
        level.published.map(|_| Change::Unpublish(id.clone()).button("Unpublish", changed)),
    );
    buttons.push(text_button("danger", "Delete", move || screen.set(Screen::Deletion)));

    let mut parts = vec![paragraph("strong", &level.name)];
    if level.published.is_some() && !level.hidden {
        parts.push(copy_field("Link to the level", absolute_url(&address::level(id))));
        buttons.insert(0, link("button", None, "View", address::level(id)));
    }
    parts.push(group("pairs", buttons));
    if level.published.is_some() {
        let cost = "Unpublish takes it off Community, and stops its link until you publish again.";
        parts.push(paragraph("caveat", cost));
    }
    if level.hidden {
        parts.push(paragraph("muted", "While it is hidden, it cannot be shared or copied."));
    } else {
        parts.extend([section_title("Playtests"), playtests(level.clone())]);
    }
    group("stack", parts)
}

fn description(level: &OwnLevel, changed: Trigger) -> AnyView {
    let id = level.id.clone();
    let about = AboutFields::new(&level.description, &level.tags);
    let fields = vec![
        paragraph("strong", &level.name),
        about.view(),
        paragraph("caveat", "Players see these at once. The level's records stay as they are."),
    ];
    form(fields, "Save", "primary", move || {
        Change::Describe(id.clone(), about.typed()).make(changed)
    })
}

fn deletion(level: &OwnLevel, changed: Trigger) -> AnyView {
    let warning =
        format!("Delete “{}”? This cannot be undone. Its players keep their replays.", level.name);
    let delete = Change::Delete(level.id.clone());
    form(vec![paragraph("", &warning)], "Delete for good", "danger", move || {
        delete.clone().make(changed)
    })
}

fn playtests(OwnLevel { id, game, version, valid, .. }: OwnLevel) -> AnyView {
    let changed = Trigger::new();
    let game = StoredValue::new(game);
    let new = if valid {
        Change::OpenPlaytest(id.clone(), version).button("Make a playtest link", changed)
    } else {
        link("button", None, "Mend its errors first", address::editor(&id))
    };
    let links = live(move || {
        changed.track();
        let if_empty = "A link lets others try the draft as it is now, and shows you how they did.";
        list("plain stack", api::playtests(&id), if_empty, move |link| {
            playtest(&link, game, changed)
        })
    });
    vec![links, new].into_any()
}

fn playtest(link: &Playtest, game: StoredValue<String>, changed: Trigger) -> AnyView {
    let sessions = api::playtest_sessions(&link.code, SESSIONS_PAGE_SIZE);
    let summary = format!("Revision {} · {}", link.revision, date(link.created_at));
    let close = Change::ClosePlaytest(link.code.clone()).button("Close link", changed);
    let parts = vec![
        group("row", vec![paragraph("grow", &summary), close]),
        copy_field("Playtest link", absolute_url(&address::playtest(&link.code))),
        list(
            "rows",
            sessions,
            "Nobody has played it yet. Send someone the link above.",
            move |it| session(&game.read_value(), it),
        ),
    ];
    group("stack", parts)
}

fn session(game: &str, session: PlaytestSession) -> AnyView {
    let result = match session.won_in {
        Some(turns) => format!("Won in {}", count_turns(game, turns)),
        None => format!("No win after {}", count(session.actions, "action")),
    };
    let player = paragraph("strong", session.player.as_deref().unwrap_or("A former player"));
    let replay = link("button", None, "Replay", address::replay(&session.id));
    vec![group("grow", vec![player, paragraph("tally", &result)]), replay].into_any()
}
