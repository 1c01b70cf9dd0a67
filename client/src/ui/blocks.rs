//! Small pieces of a page. Each is compiled once, however many pages use it.

use leptos::prelude::*;
use turnstone_client_logic::address::Address;

use super::{Icon, dialog};
use crate::net::Url;

/// A part of a page that is drawn again when a signal that it reads changes.
pub fn live<V: IntoAny>(draw: impl Fn() -> V + Send + Sync + 'static) -> AnyView {
    fn build(draw: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        draw.into_any()
    }
    build(Box::new(move || draw().into_any()))
}

pub fn group(class: &'static str, parts: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{parts}</div> }.into_any()
}

pub fn paragraph(class: &'static str, text: &str) -> AnyView {
    view! { <p class=class>{text.to_owned()}</p> }.into_any()
}

pub fn badge(class: &'static str, text: &str) -> AnyView {
    view! { <span class=format!("badge {class}")>{text.to_owned()}</span> }.into_any()
}

pub fn section_title(text: &str) -> AnyView {
    view! { <h2 class="section-title">{text.to_owned()}</h2> }.into_any()
}

/// A page's title, with a line under it and perhaps something beside it.
pub fn heading(title: &str, under: &str, beside: Option<AnyView>) -> AnyView {
    view! {
        <header class="heading spread">
            <div><h1>{title.to_owned()}</h1>{paragraph("muted", under)}</div>
            {beside}
        </header>
    }
    .into_any()
}

pub fn link(class: &'static str, icon: Option<Icon>, text: &str, to: Address) -> AnyView {
    view! { <a class=class href=to.to_string()>{icon.map(Icon::view)}{text.to_owned()}</a> }
        .into_any()
}

/// A link to a file of the API.
pub fn download(text: &'static str, file: &Url) -> AnyView {
    view! { <a class="button" download="" href=file.to_string()>{Icon::DOWNLOAD.view()}{text}</a> }
        .into_any()
}

/// `class` is added to `button`.
pub fn text_button(class: &'static str, text: &str, press: impl Fn() + 'static) -> AnyView {
    fn build(class: &'static str, text: String, press: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" class=format!("button {class}") on:click=move |_| press()>{text}</button> }
            .into_any()
    }
    build(class, text.to_owned(), Box::new(press))
}

/// A button that opens a dialog of the same name.
pub fn dialog_button(
    class: &'static str,
    title: &'static str,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let open = RwSignal::new(false);
    let content = move || untrack(&content);
    vec![text_button(class, title, move || open.set(true)), dialog(title, open, content)].into_any()
}
