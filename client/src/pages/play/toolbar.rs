//! The buttons under the board.

use leptos::prelude::*;
use turnstone_shared::command::ShellAction;

use super::hints::Hints;
use super::result::{self, ending};
use super::{Play, contest};
use crate::ui::{Icon, icon_button};

pub(super) fn toolbar(play: Play, hints: Hints, actions: Option<AnyView>) -> AnyView {
    let ending = ending(play);
    let tools = if play.is_puzzle() { puzzle_tools(play, hints) } else { contest::tools(play) };
    view! {
        <footer class="toolbar" class:ended=move || ending.get().is_some()>
            {move || ending.get().map(|status| result::card(play, hints, status))}
            <div class="tools">{tools}</div>
            <div class="actions">{actions}</div>
        </footer>
    }
    .into_any()
}

fn puzzle_tools(play: Play, hints: Hints) -> Vec<AnyView> {
    let travel = |icon, label, action| {
        icon_button(icon, label, "", Signal::derive(move || play.can(action)), move || {
            play.travel(action)
        })
    };
    vec![
        travel(Icon::UNDO, "Undo", ShellAction::Undo),
        travel(Icon::REDO, "Redo", ShellAction::Redo),
        travel(Icon::RESTART, "Restart", ShellAction::Restart),
        hints.button(),
    ]
}
