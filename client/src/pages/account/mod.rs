//! The account page: a way in for a guest, and the settings of one who is signed in.

mod entry;
mod settings;

use leptos::prelude::*;
use turnstone_shared::api::{OneTimeCode, Visitor};

use self::entry::Device;
use super::id_in_address;
use crate::net::Failure;
use crate::net::http::{Method, send};
use crate::ui::{copy_field, form, group, heading, page, paragraph, text_button, when_loaded};

pub fn account() -> AnyView {
    when_loaded(Device::load, |device| {
        let content = match &device.visitor {
            Visitor { player: Some(player), standing, .. } if standing.registered => {
                settings::signed_in(player, *standing)
            }
            visitor => {
                let under = "With an account, your progress and levels follow you to any device.";
                let mut content = vec![heading("Account", under, None), entry::ways_in(device)];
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
    when_loaded(Device::load, |device| {
        let title = "Set a new password";
        let under = "If you have no recovery code, ask an admin for a reset link.";
        let code = id_in_address().get_untracked();
        let under = if code.is_empty() { under } else { "This link works once." };
        narrow_page(title, vec![heading(title, under, None), entry::recovery(device, code)])
    })
}

pub fn admin_link() -> AnyView {
    when_loaded(Device::load, |device| {
        let title = "Become an admin";
        let content =
            match device.visitor.player.as_ref().filter(|_| device.visitor.standing.registered) {
                Some(player) => {
                    let code = id_in_address().get_untracked();
                    let under = format!("This link makes {} an admin of this site.", player.name);
                    let accept = move || become_admin(OneTimeCode { code: code.clone() });
                    vec![heading(title, &under, None), form(Vec::new(), title, "primary", accept)]
                }
                None => vec![
                    heading(title, "An admin needs an account first.", None),
                    entry::ways_in(device),
                ],
            };
        narrow_page(title, content)
    })
}

async fn become_admin(code: OneTimeCode) -> Result<(), Failure> {
    send(Method::POST, "/account/admin", &code).await?;
    start_afresh_at("/studio/admin");
    Ok(())
}

fn narrow_page(title: &str, content: Vec<AnyView>) -> AnyView {
    page(Some(title), group("narrow stack", content))
}

/// Loads a page anew, so that nothing of the last player stays in memory.
fn start_afresh_at(address: &str) {
    _ = window().location().replace(address);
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
