//! Text that is there to be copied.

use leptos::html::{Input, Textarea};
use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use wasm_bindgen::JsCast;
use web_sys::HtmlDocument;

use super::paragraph;

/// The whole address of a page of this site, to be passed on.
pub fn absolute_url(address: &Address) -> String {
    format!("{}{address}", window().location().origin().unwrap_or_default())
}

pub fn copy_field(label: &'static str, text: String) -> AnyView {
    let warning = loopback_warning(&text);
    let field = NodeRef::<Input>::new();
    let button = copy_button(Box::new(move || _ = field.get_untracked().map(|it| it.select())));
    view! {
        <div class="copy-field">
            <input class="input" readonly aria-label=label value=text node_ref=field />
            {button}
        </div>
        {warning}
    }
    .into_any()
}

/// For a link to this site that would lead anyone else to their own computer.
fn loopback_warning(text: &str) -> Option<AnyView> {
    let host = location().hostname().ok().filter(|host| address::is_loopback(host))?;
    let warning = format!(
        "This link works only on this computer. For anyone else, put an address that they can \
         reach in place of {host}, and have the server listen on it (--listen)."
    );
    text.starts_with(&location().origin().ok()?).then(|| paragraph("caveat", &warning))
}

/// As [`copy_field`], for text of a few lines.
pub fn copy_lines(label: &'static str, text: String) -> AnyView {
    let field = NodeRef::<Textarea>::new();
    let button = copy_button(Box::new(move || _ = field.get_untracked().map(|it| it.select())));
    view! {
        <div class="copy-lines">
            <textarea class="input" readonly rows="6" aria-label=label node_ref=field>{text}</textarea>
            {button}
        </div>
    }
    .into_any()
}

/// The newer clipboard API exists only on HTTPS, and a server on a LAN may have none.
fn copy_button(select: Box<dyn Fn()>) -> AnyView {
    let is_copied = RwSignal::new(false);
    let copy = move |_| {
        select();
        is_copied.set(document().unchecked_into::<HtmlDocument>().exec_command("copy") == Ok(true));
    };
    view! {
        <button type="button" class="button primary" on:click=copy>
            {move || if is_copied.get() { "Copied" } else { "Copy" }}
        </button>
    }
    .into_any()
}
