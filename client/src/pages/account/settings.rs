//! What a player can do with their account and their data.

use leptos::prelude::*;
use turnstone_shared::api::{Confirmation, OneTimeCode, PasswordChange, Player, Role, Standing};

use super::{recovery_code, reload, start_afresh_at};
use crate::net::Failure;
use crate::net::http::{Empty, Method, post, send};
use crate::storage;
use crate::ui::{
    Entry, Task, dialog_button, download, form, group, heading, link, live, paragraph,
    section_title, text_button, text_field,
};

pub fn signed_in(player: &Player, standing: Standing) -> Vec<AnyView> {
    let task = Task::default();
    let sign_out = text_button("", "Sign out", move || {
        task.run(async { send(Method::POST, "/sign-out", &Empty {}).await.map(|()| reload()) });
    });
    let under = match standing.role {
        Role::Player => "You are signed in.",
        Role::Analyst => "You are signed in as an analyst.",
        Role::Admin => "You are signed in as an admin.",
    };
    let mut content = vec![heading(&player.name, under, Some(sign_out)), task.complaint()];
    if standing.role == Role::Admin {
        content.push(link(
            "button primary",
            None,
            "Players and reports",
            "/studio/admin".to_owned(),
        ));
    }
    let ways_in = vec![
        dialog_button("", "Change password", password_change),
        dialog_button("", "New recovery code", code_renewal),
    ];
    content.extend([section_title("Signing in"), group("stack", ways_in), data(standing)]);
    content
}

pub fn guest(guest: &Player, standing: Standing) -> AnyView {
    let note = format!("You are playing as {}, a guest known only to this browser.", guest.name);
    vec![paragraph("muted", &note), data(standing)].into_any()
}

fn data(standing: Standing) -> AnyView {
    let buttons = vec![
        download("Download my data", "/me/data"),
        dialog_button("danger", "Delete my data", move || deletion(standing)),
    ];
    let mut parts = vec![section_title("Your data"), group("stack", buttons)];
    if standing.suspended {
        parts.insert(
            0,
            paragraph("complaint", "An admin has suspended you from playing and publishing."),
        );
    }
    parts.into_any()
}

fn password_change() -> AnyView {
    let (current, password) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let is_changed = RwSignal::new(false);
    let change = move || {
        let change =
            PasswordChange { current: current.get_untracked(), password: password.get_untracked() };
        async move {
            send(Method::POST, "/account/password", &change)
                .await
                .map(|()| _ = is_changed.try_set(true))
        }
    };
    live(move || {
        if is_changed.get() {
            return paragraph(
                "",
                "Your password is changed, and your other devices are signed out.",
            );
        }
        let fields = vec![
            text_field("Current password", Entry::Password, current),
            text_field("New password", Entry::NewPassword, password),
        ];
        form(fields, "Change", "primary", change)
    })
}

fn code_renewal() -> AnyView {
    let (password, code) = (RwSignal::new(String::new()), RwSignal::new(None));
    let renew = move || {
        let confirmation = Confirmation { password: password.get_untracked() };
        async move {
            let renewed: OneTimeCode = post("/account/recovery-code", &confirmation).await?;
            code.try_set(Some(renewed.code));
            Ok(())
        }
    };
    live(move || match code.get() {
        Some(code) => recovery_code(code, reload),
        None => {
            let warning = paragraph("muted", "Your old code will stop working.");
            let fields = vec![warning, text_field("Password", Entry::Password, password)];
            form(fields, "Make a code", "primary", renew)
        }
    })
}

fn deletion(standing: Standing) -> AnyView {
    let warning = "Your name, progress, levels and collections will be erased. Your games stay, \
                   without your name. This cannot be undone.";
    let (password, mut fields) = (RwSignal::new(String::new()), vec![paragraph("", warning)]);
    fields.extend(standing.registered.then(|| text_field("Password", Entry::Password, password)));
    form(fields, "Delete everything", "danger", move || {
        delete(Confirmation { password: password.get_untracked() })
    })
}

async fn delete(confirmation: Confirmation) -> Result<(), Failure> {
    send(Method::DELETE, "/me", &confirmation).await?;
    // The browser keeps copies of drafts and moves too.
    storage::keys_under("turnstone.").iter().for_each(|key| storage::remove(key));
    start_afresh_at("/");
    Ok(())
}
