//! The level's state and the inventory above the board, and the main button below it.

use leptos::prelude::*;
use turnstone_shared::games::reactor::{Action, Cause, Condition, Prop, Remedy};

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
    let action = offers::spending(remedy);
    let worker = input.worker();
    let is_possible = view.remedies_for(&worker).contains(&action);
    let control = Control {
        class: format!("pocket {class}"),
        action: (carried > 0).then_some(action),
        loss: view.loss_from(&worker, action).filter(|_| is_possible),
        icon: Icon::drawn(emblem),
        words: carried.to_string(),
        name: format!("{}: {carried}", speech::remedy(remedy)),
    };
    button(input, control)
}

pub fn actions(input: Input) -> AnyView {
    live(move || {
        let board = input.game.board();
        let view = &input.game.frame().view;
        let worker = input.worker();
        let cell = input.aimed().unwrap_or(worker.cell);
        let offer = |action: Option<Action>| {
            let work = action.filter(|action| !action.is_quick());
            let loss = work.and_then(|action| view.loss_from(&worker, action));
            let (class, icon) = match action {
                None => ("main", WRENCH),
                Some(Action::Walk { .. }) => ("primary main", Icon::NEXT),
                Some(Action::Activate {}) => ("primary main start", Icon::PLAY),
                Some(_) if loss.is_some() => ("primary main", Icon::WARNING),
                Some(_) => ("primary main", WRENCH),
            };
            let name = action.map_or("Use", |it| offers::name(&board, view, cell, it));
            let class = class.to_owned();
            let words = name.to_owned();
            button(input, Control { class, action, loss, icon, words, name: name.to_owned() })
        };
        let work = view.work_for(&board, &worker);
        if work.is_empty() || worker.cell != cell {
            return offer(input.second_tap());
        }
        work.into_iter().map(Some).map(offer).collect::<Vec<_>>().into_any()
    })
}

struct Control {
    class: String,
    /// Without one, the button is disabled.
    action: Option<Action>,
    /// How the action would lose the level.
    loss: Option<Cause>,
    icon: Icon,
    words: String,
    name: String,
}

/// It beckons if a hint says that its action is next.
fn button(input: Input, Control { class, action, loss, icon, words, name }: Control) -> AnyView {
    let is_hinted = action.is_some() && input.hinted_here() == action;
    let (fatal, name) = match loss {
        Some(cause) => (" fatal", format!("{name}, which {}", offers::consequence(cause))),
        None => ("", name),
    };
    view! {
        <span class:beckoning=is_hinted>
            <button
                type="button"
                class=format!("button {class}{fatal}")
                aria-label=name.clone()
                title=name
                aria-disabled=action.is_none().then_some("true")
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| action.into_iter().for_each(|action| input.order(action))
            >
                {icon.view()}
                {words}
            </button>
        </span>
    }
    .into_any()
}
