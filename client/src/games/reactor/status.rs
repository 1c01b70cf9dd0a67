//! The level's state and the inventory above the board, and the main button below it.

use leptos::prelude::*;
use turnstone_shared::games::reactor::{Action, Condition, Prop, Remedy};

use super::input::Input;
use super::panel::text;
use super::pieces::emblem_of;
use super::{offers, speech};
use crate::ui::{Icon, live};

const WRENCH: Icon = Icon::drawn(
    "M20.5 7a5 5 0 0 1-6.5 5.5L6.5 20 4 17.5l7.5-7.5A5 5 0 0 1 17 3.5l-3 3 .7 2.8 2.8.7z",
);

pub fn status(input: Input) -> AnyView {
    let condition = Memo::new(move |_| input.game.frame().view.condition);
    let mut items = vec![live(move || {
        let class = match condition.get() {
            Condition::Stable => "chip condition",
            Condition::Caution => "chip condition warn",
            Condition::Critical | Condition::Lost => "chip condition bad",
            Condition::Ready | Condition::Won => "chip condition good",
        };
        text(class, speech::condition(condition.get()).to_owned())
    })];
    items.extend(Remedy::ALL.map(|remedy| live(move || inventory_button(input, remedy))));
    items.push(live(move || match input.game.frame().view.robot.immunity {
        0 => ().into_any(),
        charge => text("chip shield", format!("Shield {charge}")),
    }));
    items.into_any()
}

/// Shown only for a remedy that the level has.
fn inventory_button(input: Input, remedy: Remedy) -> AnyView {
    let view = &input.game.frame().view;
    let carried = view.robot.inventory[remedy];
    let is_supplied =
        |prop: &Prop| matches!(prop, Prop::Supply { remedy: it, .. } if *it == remedy);
    if carried == 0 && !view.props.iter().any(is_supplied) {
        return ().into_any();
    }
    let (class, emblem) = emblem_of(remedy);
    let name = format!("{}: {carried}", speech::remedy(remedy));
    let action = (carried > 0).then(|| offers::spending(remedy));
    button(input, format!("pocket {class}"), action, Icon::drawn(emblem), carried.to_string(), name)
}

pub fn actions(input: Input) -> AnyView {
    live(move || {
        let view = &input.game.frame().view;
        let is_fatal = view.peril_to(&view.robot).is_some();
        let offer = |(action, words): offers::Offer| {
            let (class, icon) = match action {
                Action::Activate {} => ("start", Icon::PLAY),
                _ if is_fatal => ("fatal", Icon::WARNING),
                _ => ("", WRENCH),
            };
            let class = format!("primary main {class}");
            button(input, class, Some(action), icon, words.to_owned(), words.to_owned())
        };
        let mut buttons: Vec<_> =
            offers::here(&input.game.board(), view).into_iter().map(offer).collect();
        if buttons.is_empty() {
            buttons.push(button(
                input,
                "main".to_owned(),
                None,
                WRENCH,
                "Use".to_owned(),
                "Use".to_owned(),
            ));
        }
        buttons.into_any()
    })
}

/// Disabled if it has no action, and beckoning if a hint says that its action is next.
fn button(
    input: Input,
    class: String,
    action: Option<Action>,
    icon: Icon,
    words: String,
    name: String,
) -> AnyView {
    let is_hinted = action.is_some() && input.hinted_here() == action;
    view! {
        <span class:beckoning=is_hinted>
            <button
                type="button"
                class=format!("button {class}")
                aria-label=name.clone()
                title=name
                aria-disabled=action.is_none().then_some("true")
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| action.into_iter().for_each(|action| input.act(action))
            >
                {icon.view()}
                {words}
            </button>
        </span>
    }
    .into_any()
}
