//! The admin page: reported levels and notes, and players.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{
    AccountStatus, FlaggedLevel, FlaggedNote, Member, MemberEdit, Moderation, NoteModeration,
    PlayerId, Report, ReportReason, Role, Visitor,
};

use super::front_page;
use super::levels::{notes, thumbnail};
use crate::net::api;
use crate::ui::{
    Icon, Latest, Task, about, absolute_url, badge, copy_field, count, date, dialog_button, empty,
    form, group, heading, link, list, live, menu, message, page, paragraph, search_field,
    section_title, text_button, when_loaded,
};

const PAGE_SIZE: u32 = 20;
const ROLES: [(Role, &str); 3] =
    [(Role::Player, "Player"), (Role::Analyst, "Analyst"), (Role::Admin, "Admin")];

pub fn admin() -> AnyView {
    when_loaded(api::visitor, |visitor| match visitor {
        Visitor { player: Some(admin), standing, .. } if standing.role == Role::Admin => {
            let content = vec![
                heading("Admin", "Hiding and suspending can both be undone.", None),
                section_title("Reported and hidden levels"),
                reports(),
                section_title("Reported notes"),
                reported_notes(),
                front_page::sections(),
                section_title("Players"),
                members(admin.id.clone()),
            ];
            page(Some("Admin"), content.into_any())
        }
        _ => {
            let sign_in = link("button primary", None, "Account", address::account());
            message(
                Icon::PERSON,
                "Admins only",
                "Sign in as an admin to see this page.",
                Some(sign_in),
            )
        }
    })
}

fn reports() -> AnyView {
    let changed = Trigger::new();
    live(move || {
        changed.track();
        let none = empty("Nothing has been reported.")
            .then("See the newest levels", address::community(&Query::new()));
        list("rows", api::flagged_levels(PAGE_SIZE), none, move |level| flagged(&level, changed))
    })
}

fn flagged(level: &FlaggedLevel, changed: Trigger) -> AnyView {
    let deciding = Latest::default();
    let decide = |class, text, hidden| {
        let id = level.id.clone();
        let request = move || {
            let id = id.clone();
            async move { api::moderate(&id, &Moderation { hidden }).await.map(|()| changed.notify()) }
        };
        text_button(class, text, move || deciding.store(request.clone()))
    };
    let buttons = if level.hidden {
        vec![badge("bad", "Hidden"), decide("", "Show again", false)]
    } else {
        vec![decide("", "Dismiss", false), decide("danger", "Hide", true)]
    };
    let mut words = vec![
        link("strong", None, &level.name, address::level(&level.id)),
        paragraph("byline", &format!("by {}", level.author.name)),
        about(&level.description, &level.tags, address::tagged),
    ];
    words.extend(level.reports.iter().map(|open| report(open, "")));
    words.extend(level.settled_reports.iter().map(|settled| report(settled, " · settled")));
    words.push(deciding.error_message());
    vec![
        thumbnail(&level.game, level.picture.as_ref()),
        group("grow", words),
        group("row", buttons),
    ]
    .into_any()
}

fn reported_notes() -> AnyView {
    let changed = Trigger::new();
    live(move || {
        changed.track();
        let none = empty("No note has been reported.");
        list("rows notes", api::flagged_notes(PAGE_SIZE), none, move |it| {
            flagged_note(&it, changed)
        })
    })
}

fn flagged_note(flagged: &FlaggedNote, changed: Trigger) -> AnyView {
    let FlaggedNote { note, writer_id, .. } = flagged;
    let task = Task::default();
    let decide = |class, text, removed| {
        let id = note.id.clone();
        text_button(class, text, move || {
            let id = id.clone();
            task.run(async move {
                api::moderate_note(&id, NoteModeration { removed }).await.map(|()| changed.notify())
            });
        })
    };
    let words = vec![
        // Names can be alike, and the search for players takes an id.
        group(
            "row",
            vec![paragraph("strong", &note.writer), paragraph("byline", writer_id.as_str())],
        ),
        notes::body(note),
        report(&flagged.report, ""),
        task.error_message(),
    ];
    let buttons = vec![
        notes::replay_link(note),
        decide("", "Dismiss", false),
        decide("danger", "Remove", true),
    ];
    vec![group("grow", words), group("row", buttons)].into_any()
}

fn report(report: &Report, state: &str) -> AnyView {
    let reason = match report.reason {
        ReportReason::Offensive => "Offensive",
        ReportReason::Spam => "Spam",
        ReportReason::Copied => "Copied",
        ReportReason::Broken => "Broken",
        ReportReason::Other => "Other",
    };
    let summary = format!("{reason} · {} · {}{state}", report.reporter, date(report.created_at));
    group("report", vec![paragraph("tally", &summary), paragraph("", &report.note)])
}

fn members(admin: PlayerId) -> AnyView {
    let search = RwSignal::new(String::new());
    let admin = StoredValue::new(admin);
    let field =
        search_field("Search players", String::new(), Box::new(move |text| search.set(text)));
    let rows = live(move || {
        let none = "No player matches. Try fewer letters, or clear the search to list everyone.";
        list("rows", api::members(&search.read()), none, move |player: Member| {
            member(&player, player.id == *admin.read_value())
        })
    });
    group("stack", vec![field, rows])
}

fn member(member: &Member, is_self: bool) -> AnyView {
    let kind = if member.standing.registered { "Account" } else { "Guest" };
    let facts = format!(
        "{kind} · since {} · {}",
        date(member.created_at),
        count(member.levels, "published level")
    );
    let editing = Latest::default();
    let about = vec![
        paragraph("strong", &member.name),
        paragraph("tally", &facts),
        editing.error_message(),
    ];
    let controls = if is_self { vec![badge("", "You")] } else { controls(member, editing) };
    vec![group("grow", about), group("row", controls)].into_any()
}

fn controls(member: &Member, editing: Latest) -> Vec<AnyView> {
    let id = StoredValue::new(member.id.clone());
    let stored = RwSignal::new(member.standing);
    let wish = RwSignal::new(member.standing);
    let status = Memo::new(move |_| if editing.is_pending() { wish.get() } else { stored.get() });
    // A request that replaces a waiting one must say all that is wished for.
    let edit = move |wished: AccountStatus| {
        let id = id.get_value();
        let before = stored.get_untracked();
        let is_alone = !untrack(|| editing.is_pending());
        let edit = MemberEdit {
            role: Some(wished.role).filter(|&role| !is_alone || role != before.role),
            suspended: Some(wished.suspended).filter(|&it| !is_alone || it != before.suspended),
        };
        wish.set(wished);
        editing.store(move || {
            let id = id.clone();
            let edit = edit.clone();
            async move { api::edit_member(&id, &edit).await.map(|()| _ = stored.try_set(wished)) }
        });
    };
    let role = live(move || {
        let present = ROLES.iter().find(|it| it.0 == status.read().role).map_or("", |it| it.1);
        let grant = move |name: String| {
            if let Some(&(role, _)) = ROLES.iter().find(|it| it.1 == name) {
                edit(AccountStatus { role, ..status.get_untracked() });
            }
        };
        menu("Role", &ROLES.map(|(_, name)| (name, name)), present, Box::new(grant))
    });
    let suspension = live(move || {
        let is_suspended = status.read().suspended;
        let (class, text) =
            if is_suspended { ("primary", "Reinstate") } else { ("danger", "Suspend") };
        text_button(class, text, move || {
            edit(AccountStatus { suspended: !is_suspended, ..status.get_untracked() })
        })
    });
    let reset =
        member.standing.registered.then(|| dialog_button("", "Reset password", move || reset(id)));
    reset.into_iter().chain([role, suspension]).collect()
}

fn reset(member: StoredValue<PlayerId>) -> AnyView {
    let code = RwSignal::new(None::<String>);
    let issue = move || {
        let member = member.get_value();
        async move { api::issue_password_reset(&member).await.map(|it| _ = code.try_set(Some(it.code))) }
    };
    let advice = "Whoever opens the link sets this account's password, once and within a day.";
    let content = live(move || match code.get() {
        Some(code) => copy_field("Reset link", absolute_url(&address::password_reset(&code))),
        None => form(Vec::new(), "Make a link", "primary", issue),
    });
    group("stack", vec![paragraph("", advice), content])
}
