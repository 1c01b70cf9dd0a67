//! Buttons and links that show an icon, and have a name for those who cannot see it.

use leptos::prelude::*;
use turnstone_client_logic::address::Address;

use super::Icon;

/// `class` is added to `button`, as in `"primary"`.
///
/// A click leaves the focus where it was, so that Space goes on meaning what it means to the
/// board. While not `enabled` the button keeps its place in the tab order.
pub fn icon_button(
    icon: Icon,
    label: &'static str,
    class: &'static str,
    enabled: impl Into<Signal<bool>>,
    press: impl Fn() + 'static,
) -> AnyView {
    build(icon, label, class, enabled.into(), Box::new(press))
}

fn build(
    icon: Icon,
    label: &'static str,
    class: &'static str,
    enabled: Signal<bool>,
    press: Box<dyn Fn()>,
) -> AnyView {
    view! {
        <button
            type="button"
            class=format!("button round {class}")
            aria-label=label
            title=label
            aria-disabled=move || (!enabled.get()).then_some("true")
            on:mousedown=|event| event.prevent_default()
            on:click=move |_| {
                if enabled.get_untracked() {
                    press();
                }
            }
        >
            {icon.view()}
        </button>
    }
    .into_any()
}

pub fn icon_link(icon: Icon, label: &'static str, to: Address) -> AnyView {
    view! {
        <a class="button round quiet" href=to.to_string() aria-label=label title=label>
            {icon.view()}
        </a>
    }
    .into_any()
}
