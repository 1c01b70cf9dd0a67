//! The account page: a way in for a guest, and the settings of one who is signed in.

mod settings;
mod sign_in;

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{OneTimeCode, Visitor};

use self::sign_in::Identity;
use super::id_in_address;
use crate::net::{Failure, api};
use crate::ui::{copy_field, form, group, heading, page, paragraph, text_button, when_loaded};

pub fn account() -> AnyView {
    when_loaded(Identity::load, |identity| {
        let content = match &identity.visitor {
            Visitor { player: Some(player), standing, .. } if standing.registered => {
                settings::signed_in(player, *standing)
            }
            visitor => {
                let under = "With an account, your progress and levels follow you to any device.";
                let mut content = vec![heading("Account", under, None), sign_in::tabs(identity)];
                content.extend(
                    visitor.player.as_ref().map(|guest| settings::guest(guest, visitor.standing)),
                );
                content
            }
        };
        narrow_page("Account", content)
    })
}

/// With a code in the address, this is the page of an admin's reset link.
pub fn recover() -> AnyView {
    when_loaded(Identity::load, |identity| {
        let title = "Set a new password";
        let under = "If you have no recovery code, ask an admin for a reset link.";
        let code = id_in_address().get_untracked();
        let under = if code.is_empty() { under } else { "This link works once." };
        narrow_page(title, vec![heading(title, under, None), sign_in::recovery(identity, code)])
    })
}

pub fn admin_link() -> AnyView {
    when_loaded(Identity::load, |identity| {
        let title = "Become an admin";
        let Visitor { player, standing, .. } = &identity.visitor;
        let content = match player.as_ref().filter(|_| standing.registered) {
            Some(player) => {
                let code = id_in_address().get_untracked();
                let under = format!("This link makes {} an admin of this site.", player.name);
                let accept = move || become_admin(OneTimeCode { code: code.clone() });
                vec![heading(title, &under, None), form(Vec::new(), title, "primary", accept)]
            }
            None => vec![
                heading(title, "An admin needs an account first.", None),
                sign_in::tabs(identity),
            ],
        };
        narrow_page(title, content)
    })
}

async fn become_admin(code: OneTimeCode) -> Result<(), Failure> {
    api::become_admin(&code).await?;
    reload_at(&address::admin());
    Ok(())
}

fn narrow_page(title: &str, content: Vec<AnyView>) -> AnyView {
    page(Some(title), group("narrow stack", content))
}

/// Loads a page anew, so that nothing of the last player stays in memory.
fn reload_at(address: &Address) {
    _ = window().location().replace(address.as_str());
}

fn reload() {
    _ = window().location().reload();
}

fn recovery_code(code: String, saved: fn()) -> AnyView {
    let advice = "Keep this recovery code somewhere safe. It lets you back in if you forget your \
                  password, and it is shown only now.";
    let parts = vec![
        paragraph("", advice),
        copy_field("Recovery code", code),
        text_button("", "I have saved it", saved),
    ];
    group("stack", parts)
}
