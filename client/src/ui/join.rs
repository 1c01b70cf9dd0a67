//! The door of a site that has a join code.

use leptos::prelude::*;
use turnstone_shared::api::{Guest, NewGuest};

use super::{Entry, Icon, form, link, message, text_field};
use crate::net::http::post;

pub fn join_page(joined: Trigger) -> AnyView {
    let code = RwSignal::new(String::new());
    let join = move || {
        let guest = NewGuest { join_code: Some(code.get_untracked()) };
        async move { post::<Guest>("/guests", &guest).await.map(|_| joined.notify()) }
    };
    let ways_in = vec![
        form(vec![text_field("Join code", Entry::Text, code)], "Join", "primary", join),
        link("button quiet", None, "Sign in", "/account".to_owned()),
    ];
    let detail = "This site belongs to a club. Whoever runs it can give you the code.";
    message(Icon::PEOPLE, "Members only", detail, Some(ways_in.into_any()))
}
