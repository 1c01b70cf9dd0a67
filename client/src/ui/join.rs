//! The entry page of a site that has a join code.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::NewGuest;

use super::{Icon, InputKind, form, link, message, text_field};
use crate::net::api;

pub fn join_page(joined: Trigger) -> AnyView {
    let code = RwSignal::new(String::new());
    let join = move || {
        let guest = NewGuest { join_code: Some(code.get_untracked()) };
        async move { api::create_guest(&guest).await.map(|_| joined.notify()) }
    };
    let actions = vec![
        form(vec![text_field("Join code", InputKind::Text, code)], "Join", "primary", join),
        link("button quiet", None, "Sign in", address::account()),
    ];
    let detail = "This site belongs to a club. Whoever runs it can give you the code.";
    message(Icon::PEOPLE, "Members only", detail, Some(actions.into_any()))
}
