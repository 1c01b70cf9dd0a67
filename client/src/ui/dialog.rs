//! A modal panel: a card on a desktop, a bottom sheet on a phone.

use leptos::html::Dialog;
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::double_click::is_second_click;
use super::{Icon, icon_button};

thread_local! {
    static OPEN_DIALOGS: ArcRwSignal<u32> = ArcRwSignal::default();
}

/// Reactive, so that whatever plays by itself can wait while the player is not looking.
pub fn is_any_dialog_open() -> bool {
    OPEN_DIALOGS.with(|count| count.get() > 0)
}

fn count_while_open(open: RwSignal<bool>) {
    Effect::new(move || {
        if open.get() {
            OPEN_DIALOGS.with(|count| *count.write() += 1);
            on_cleanup(|| OPEN_DIALOGS.with(|count| *count.write() -= 1));
        }
    });
}

/// The browser's own dialog element, which traps the focus and closes on Escape.
pub fn dialog(
    title: impl Into<Signal<&'static str>>,
    open: RwSignal<bool>,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    build(title.into(), open, Box::new(content))
}

fn build(title: Signal<&'static str>, open: RwSignal<bool>, content: ChildrenFnBox) -> AnyView {
    count_while_open(open);
    let title = move || title.get();
    let element = NodeRef::<Dialog>::new();
    Effect::new(move || match (element.get(), open.get()) {
        (Some(element), true) => _ = element.show_modal(),
        (Some(element), false) => element.close(),
        (None, _) => {}
    });
    // The browser tells of a closing up to a frame late, when the dialog may have opened again.
    let note_closed = move |_| {
        if element.try_get_untracked().flatten().is_some_and(|element| !element.open()) {
            open.try_set(false);
        }
    };
    // A drag from the sheet to the backdrop, as when selecting text, is also a click on the dialog.
    let is_on_backdrop = |event: &MouseEvent| event.target() == event.current_target();
    let began_on_backdrop = StoredValue::new(false);
    let note_start = move |event: MouseEvent| began_on_backdrop.set_value(is_on_backdrop(&event));
    let close_on_backdrop = move |event: MouseEvent| {
        if began_on_backdrop.get_value() && is_on_backdrop(&event) && !is_second_click(&event) {
            open.set(false);
        }
    };
    view! {
        <dialog node_ref=element aria-label=title on:close=note_closed on:mousedown=note_start on:click=close_on_backdrop>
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
