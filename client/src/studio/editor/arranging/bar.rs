//! The buttons under the board.

use leptos::prelude::*;
use turnstone_client_logic::editing::Transform;

use super::clipboard;
use crate::studio::editor::Editor;
use crate::studio::editor::drawing::toolbox::ActiveTool;
use crate::ui::Icon;

struct Command {
    name: &'static str,
    help: &'static str,
    icon: Icon,
    run: fn(Editor),
}

const COMMANDS: [Command; 7] = [
    Command {
        name: "Cut",
        help: "Cut the selection (Ctrl X)",
        icon: Icon::drawn(
            "M7 15a3 3 0 1 0 .01 0M17 15a3 3 0 1 0 .01 0M8.7 15.5L17 3M15.3 15.5L7 3",
        ),
        run: clipboard::cut,
    },
    Command {
        name: "Copy",
        help: "Copy the selection (Ctrl C)",
        icon: Icon::drawn("M9 9h11v11H9zM5 15H4V4h11v1"),
        run: clipboard::copy,
    },
    Command {
        name: "Paste",
        help: "Paste what was copied, in any draft (Ctrl V)",
        icon: Icon::drawn("M9 3h6v4H9zM9 5H5v16h14V5h-4"),
        run: clipboard::paste,
    },
    Command {
        name: "Duplicate",
        help: "Put a copy beside the selection (Ctrl D)",
        icon: Icon::drawn("M8 8h13v13H8zM4 16H3V3h13v1M14.5 12v5M12 14.5h5"),
        run: Editor::duplicate,
    },
    Command {
        name: "Rotate",
        help: "Rotate the selection, or the level, clockwise (O)",
        icon: Icon::drawn("M4 11h10v10H4zM9 5h5a6 6 0 0 1 6 6v3M17.5 12l2.5 2.5 2.5-2.5"),
        run: |editor| editor.transform(Transform::CLOCKWISE),
    },
    Command {
        name: "Mirror",
        help: "Mirror the selection, or the level, left to right (M)",
        icon: Icon::drawn("M12 3v18M8 7v10H2.5zM16 7v10h5.5z"),
        run: |editor| editor.transform(Transform::LEFT_RIGHT),
    },
    Command {
        name: "Flip",
        help: "Flip the selection, or the level, top to bottom (F)",
        icon: Icon::drawn("M3 12h18M7 8h10V2.5zM7 16h10v5.5z"),
        run: |editor| editor.transform(Transform::TOP_BOTTOM),
    },
];

/// A small screen shows it only while Select is in hand.
pub fn bar(editor: Editor) -> AnyView {
    let button = |Command { name, help, icon, run }: Command| {
        view! {
            <button
                type="button"
                class="tool repeats"
                title=help
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| run(editor)
            >
                {icon.view()}
                <span>{name}</span>
            </button>
        }
        .into_any()
    };
    let is_selecting = move || editor.toolbox.active.get() == ActiveTool::Select;
    view! {
        <div class="arrange-bar" class:selecting=is_selecting role="group" aria-label="Arrange">
            {Vec::from(COMMANDS.map(button))}
        </div>
    }
    .into_any()
}
