//! Text that is there to be copied.

use leptos::html::Input;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlDocument;

/// The whole address of a page of this site, to be passed on.
pub fn site_address(path: &str) -> String {
    format!("{}{path}", window().location().origin().unwrap_or_default())
}

pub fn copy_field(label: &'static str, text: String) -> AnyView {
    let (field, is_copied) = (NodeRef::<Input>::new(), RwSignal::new(false));
    // The newer clipboard API exists only on HTTPS, and a server on a LAN may have none.
    let copy = move |_| {
        if let Some(field) = field.get_untracked() {
            field.select();
            is_copied
                .set(document().unchecked_into::<HtmlDocument>().exec_command("copy") == Ok(true));
        }
    };
    view! {
        <div class="copy-field">
            <input class="input" readonly aria-label=label value=text node_ref=field />
            <button type="button" class="button primary" on:click=copy>
                {move || if is_copied.get() { "Copied" } else { "Copy" }}
            </button>
        </div>
    }
    .into_any()
}
