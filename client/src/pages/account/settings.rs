//! What a player can do with their account and their data.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{AccountStatus, Confirmation, PasswordChange, Player, Role};

use super::{recovery_code, reload, reload_at};
use crate::browser::storage;
use crate::net::{Failure, api};
use crate::pages::pack::memberships;
use crate::ui::{
    InputKind, Task, dialog_button, download, form, group, heading, link, live, paragraph,
    section_title, text_button, text_field,
};

pub fn signed_in(player: &Player, status: AccountStatus) -> Vec<AnyView> {
    let task = Task::default();
    let sign_out = text_button("", "Sign out", move || {
        task.run(async { api::sign_out().await.map(|()| reload()) });
    });
    let under = match status.role {
        Role::Player => "You are signed in.",
        Role::Analyst => "You are signed in as an analyst.",
        Role::Admin => "You are signed in as an admin.",
    };
    let mut content = vec![heading(&player.name, under, Some(sign_out)), task.error_message()];
    if status.role == Role::Admin {
        content.push(link("button primary", None, "Players and reports", address::admin()));
    }
    // The code is on the page, since a dialog is closed by one slip and the code is shown once.
    let new_code = RwSignal::new(None);
    let signing_in = live(move || match new_code.get() {
        Some(code) => recovery_code(code, reload),
        None => {
            let buttons = vec![
                dialog_button("", "Change password", password_change),
                dialog_button("", "New recovery code", move || code_renewal(new_code)),
            ];
            group("stack", buttons)
        }
    });
    content.extend([section_title("Signing in"), signing_in, memberships(), data(status)]);
    content
}

pub fn guest(guest: &Player, status: AccountStatus) -> AnyView {
    let note = format!("You are playing as {}, a guest known only to this browser.", guest.name);
    vec![paragraph("muted", &note), memberships(), data(status)].into_any()
}

fn data(status: AccountStatus) -> AnyView {
    let buttons = vec![
        download("Download my data", &api::own_data()),
        dialog_button("danger", "Delete my data", move || deletion(status)),
    ];
    let mut parts = vec![section_title("Your data"), group("stack", buttons)];
    if status.suspended {
        parts.insert(
            0,
            paragraph("error-message", "An admin has suspended you from playing and publishing."),
        );
    }
    parts.into_any()
}

fn password_change() -> AnyView {
    let current = RwSignal::new(String::new());
    let password = RwSignal::new(String::new());
    let is_changed = RwSignal::new(false);
    let change = move || {
        let change =
            PasswordChange { current: current.get_untracked(), password: password.get_untracked() };
        async move { api::change_password(&change).await.map(|()| _ = is_changed.try_set(true)) }
    };
    live(move || {
        if is_changed.get() {
            return paragraph(
                "",
                "Your password is changed, and your other devices are signed out.",
            );
        }
        let fields = vec![
            text_field("Current password", InputKind::Password, current),
            text_field("New password", InputKind::NewPassword, password),
        ];
        form(fields, "Change", "primary", change)
    })
}

fn code_renewal(code: RwSignal<Option<String>>) -> AnyView {
    let password = RwSignal::new(String::new());
    let renew = move || {
        let confirmation = Confirmation { password: password.get_untracked() };
        async move {
            let renewed = api::renew_recovery_code(&confirmation).await?;
            code.try_set(Some(renewed.code));
            Ok(())
        }
    };
    let warning = paragraph("muted", "Your old code will stop working.");
    let fields = vec![warning, text_field("Password", InputKind::Password, password)];
    form(fields, "Make a code", "primary", renew)
}

fn deletion(status: AccountStatus) -> AnyView {
    let warning = "Your name, progress, levels and packs will be erased. Your games stay, \
                   without your name. This cannot be undone.";
    let password = RwSignal::new(String::new());
    let mut fields = vec![paragraph("", warning)];
    fields.extend(status.registered.then(|| text_field("Password", InputKind::Password, password)));
    form(fields, "Delete everything", "danger", move || {
        delete(Confirmation { password: password.get_untracked() })
    })
}

async fn delete(confirmation: Confirmation) -> Result<(), Failure> {
    api::delete_own_data(&confirmation).await?;
    // The browser keeps copies of drafts and moves too.
    storage::clear();
    reload_at(&address::home());
    Ok(())
}
