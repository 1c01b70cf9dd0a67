//! What can be done with one of the player's levels, short of editing it.

use leptos::prelude::*;
use turnstone_shared::api::{OwnLevel, Playtest, PlaytestSession};

use crate::net::http::{Empty, Method, send};
use crate::ui::date;
use crate::ui::{
    Task, copy_field, count, download, form, group, link, list, live, paragraph, section_title,
    site_address, text_button,
};

/// A button that makes one request, and then has a list fetched again.
fn request_button(
    text: &'static str,
    (method, path): (Method, String),
    task: Task,
    changed: Trigger,
) -> AnyView {
    text_button("", text, move || {
        let (method, path) = (method.clone(), path.clone());
        task.run(async move { send(method, &path, &Empty {}).await.map(|()| changed.notify()) });
    })
}

pub fn sheet(level: &OwnLevel, changed: Trigger) -> AnyView {
    let (level, is_deleting) = (level.clone(), RwSignal::new(false));
    live(move || match is_deleting.get() {
        true => deletion(&level, changed),
        false => options(&level, changed, is_deleting),
    })
}

fn options(level: &OwnLevel, changed: Trigger, is_deleting: RwSignal<bool>) -> AnyView {
    let (path, task) = (format!("/levels/{}", level.id), Task::default());
    let post =
        |text, verb| request_button(text, (Method::POST, format!("{path}/{verb}")), task, changed);
    let mut buttons = vec![post("Duplicate", "remix")];
    buttons.extend(level.valid.then(|| download("Download", &format!("{path}@draft/file"))));
    buttons.extend(level.published.map(|_| post("Unpublish", "unpublish")));
    buttons.push(text_button("danger", "Delete", move || is_deleting.set(true)));

    let mut parts = vec![paragraph("strong", &level.name)];
    if level.published.is_some() && !level.hidden {
        parts.push(copy_field("Link to the level", site_address(&path)));
        buttons.insert(0, link("button", None, "View", path.clone()));
    }
    parts.extend([
        group("pairs", buttons),
        task.complaint(),
        section_title("Playtests"),
        playtests(path),
    ]);
    group("stack", parts)
}

fn deletion(level: &OwnLevel, changed: Trigger) -> AnyView {
    let warning =
        format!("Delete “{}”? This cannot be undone. Its players keep their replays.", level.name);
    let path = format!("/levels/{}", level.id);
    form(vec![paragraph("", &warning)], "Delete for good", "danger", move || {
        let path = path.clone();
        async move { send(Method::DELETE, &path, &Empty {}).await.map(|()| changed.notify()) }
    })
}

fn playtests(level: String) -> AnyView {
    let (path, task, changed) = (format!("{level}/playtests"), Task::default(), Trigger::new());
    let new = request_button("Make a playtest link", (Method::POST, path.clone()), task, changed);
    let links = live(move || {
        changed.track();
        let if_empty = "A link lets others try the draft as it is now, and shows you how they did.";
        list("plain stack", format!("{path}?"), if_empty, move |link| {
            playtest(&link, task, changed)
        })
    });
    vec![links, task.complaint(), new].into_any()
}

fn playtest(link: &Playtest, task: Task, changed: Trigger) -> AnyView {
    let path = format!("/playtests/{}", link.code);
    let summary = format!("Revision {} · {}", link.revision, date(link.created_at));
    let close = request_button("Close link", (Method::DELETE, path.clone()), task, changed);
    let parts = vec![
        group("row", vec![paragraph("grow", &summary), close]),
        copy_field("Playtest link", site_address(&path)),
        list("rows", format!("{path}/sessions?limit=10"), "Nobody has played it yet.", session),
    ];
    group("stack", parts)
}

fn session(session: PlaytestSession) -> AnyView {
    let result = match session.won_in {
        Some(turns) => format!("Won in {}", count(turns, "turn")),
        None => format!("No win after {}", count(session.actions, "action")),
    };
    let player = paragraph("strong", session.player.as_deref().unwrap_or("A former player"));
    let replay = link("button", None, "Replay", format!("/replays/{}", session.id));
    vec![group("grow", vec![player, paragraph("tally", &result)]), replay].into_any()
}
