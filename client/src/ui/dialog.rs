//! A modal panel: a card on a desktop, a bottom sheet on a phone.

use leptos::html::Dialog;
use leptos::prelude::*;

use super::{Icon, icon_button};

/// The browser's own dialog element, which traps the focus and closes on Escape.
pub fn dialog(
    title: &'static str,
    open: RwSignal<bool>,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    build(title, open, Box::new(content))
}

fn build(title: &'static str, open: RwSignal<bool>, content: ChildrenFnBox) -> AnyView {
    let element = NodeRef::<Dialog>::new();
    Effect::new(move || match (element.get(), open.get()) {
        (Some(element), true) => _ = element.show_modal(),
        (Some(element), false) => element.close(),
        (None, _) => {}
    });
    let close_on_backdrop = move |event: web_sys::MouseEvent| {
        if event.target() == event.current_target() {
            open.set(false);
        }
    };
    view! {
        <dialog node_ref=element aria-label=title on:close=move |_| _ = open.try_set(false) on:click=close_on_backdrop>
            <div class="sheet">
                <header>
                    <h2>{title}</h2>
                    {icon_button(Icon::CLOSE, "Close", "quiet", true, move || open.set(false))}
                </header>
                {move || open.get().then(&content)}
            </div>
        </dialog>
    }
    .into_any()
}

type ChildrenFnBox = Box<dyn Fn() -> AnyView + Send + Sync>;
