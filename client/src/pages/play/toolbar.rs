//! The buttons under the board.

use leptos::prelude::*;
use turnstone_shared::core::command::ShellAction;

use super::hints::Hints;
use super::result::{self, final_status};
use super::{Play, contest};
use crate::ui::{Icon, icon_button};

pub(super) fn toolbar(play: Play, hints: Hints, actions: Option<AnyView>) -> AnyView {
    let final_status = final_status(play);
    let tools = match play.session.contest {
        Some(contest) => contest::tools(play, contest),
        None => puzzle_tools(play, hints),
    };
    view! {
        <footer class="toolbar" class:ended=move || final_status.get().is_some()>
            {move || final_status.get().map(|status| untrack(|| result::card(play, status)))}
            <div class="tools">{tools}</div>
            <div class="actions">{actions}</div>
        </footer>
    }
    .into_any()
}

fn puzzle_tools(play: Play, hints: Hints) -> Vec<AnyView> {
    let button = |icon, label, action| {
        icon_button(icon, label, "", Signal::derive(move || play.can(action)), move || {
            play.move_in_history(action)
        })
    };
    vec![
        button(Icon::UNDO, "Undo", ShellAction::Undo),
        button(Icon::REDO, "Redo", ShellAction::Redo),
        button(Icon::RESTART, "Restart", ShellAction::Restart),
        hints.button(),
    ]
}
