//! The keyboard, with which everything can be drawn too.

use leptos::prelude::*;
use turnstone_client_logic::editing::Transform;
use turnstone_client_logic::keys::{Keystroke, Shortcut};
use web_sys::KeyboardEvent;

use super::toolbox::ActiveTool;
use crate::kit::{Controller, Key, Point, Pointer, Press, is_inside};
use crate::studio::editor::Editor;

const KEYS: &[(&str, &str)] = &[
    ("1 to 9", "Take a tool"),
    ("[ ]", "The tool before, the tool after"),
    ("V E H", "Select, erase, pan"),
    ("R", "Paint rectangles"),
    ("L", "The next layer"),
    ("Arrows", "Move the cursor"),
    ("Home End PgUp PgDn", "Move it diagonally"),
    ("Enter", "Click at the cursor"),
    ("Space", "Begin a drag, and end it"),
    ("Shift Arrows", "Move the selection"),
    ("Delete", "Erase the selection, or the cell"),
    ("Ctrl A", "Select everything"),
    ("Ctrl X C V", "Cut, copy, paste"),
    ("Ctrl D", "Duplicate the selection"),
    ("O", "Rotate the selection, or the level. With Shift, anticlockwise"),
    ("M F", "Mirror it left to right, flip it top to bottom"),
    ("Escape", "Drop the drag and the selection"),
    ("Z Y", "Undo, redo"),
    ("T", "Test the level"),
    ("+ − 0", "Zoom, fit the board"),
];
const DIAGONALS: [(&str, (i32, i32)); 4] =
    [("home", (-1, -1)), ("end", (-1, 1)), ("pageup", (1, -1)), ("pagedown", (1, 1))];
/// Where keys and pastes have meanings of their own.
pub const TEXT_ENTRY: &str =
    "dialog, textarea, select, input:not([type=radio], [type=checkbox], [type=file])";

pub fn list() -> AnyView {
    let entry = |&(keys, meaning): &(&'static str, &'static str)| {
        view! { <dt><kbd>{keys}</kbd></dt><dd>{meaning}</dd> }
    };
    view! { <dl class="keys">{KEYS.iter().map(entry).collect_view()}</dl> }.into_any()
}

pub fn listen(editor: Editor) {
    editor.stage.listen_to_keys(TEXT_ENTRY, move |keystroke, event| {
        match keystroke {
            Keystroke::Shortcut(Shortcut::Undo) => editor.document.undo(),
            Keystroke::Shortcut(Shortcut::Redo) => editor.document.redo(),
            Keystroke::Shortcut(Shortcut::Save) => editor.notify("Drafts are saved as you work."),
            Keystroke::Shortcut(Shortcut::SelectAll) => editor.select_all(),
            Keystroke::Shortcut(Shortcut::Duplicate) => editor.duplicate(),
            Keystroke::Plain { typed, .. } => {
                return editor_key(editor, &typed, event) || board_key(editor, &typed, event);
            }
        }
        true
    });
}

fn editor_key(editor: Editor, key: &Key, event: &KeyboardEvent) -> bool {
    let toolbox = editor.toolbox;
    let tools = untrack(|| editor.layer_tools());
    let position =
        tools.iter().position(|&tool| toolbox.active.get_untracked() == ActiveTool::Tool(tool));
    let activate = |place: usize| {
        tools.get(place).into_iter().for_each(|&it| toolbox.activate(ActiveTool::Tool(it)))
    };
    match key.name.as_str() {
        "z" => editor.document.undo(),
        "y" => editor.document.redo(),
        "v" => toolbox.activate(ActiveTool::Select),
        "e" => toolbox.activate(ActiveTool::Eraser),
        "h" => toolbox.activate(ActiveTool::Pan),
        "r" => toolbox.fills.update(|fills| *fills ^= true),
        "l" => {
            let layers = editor.game.read_value().layers.len().max(1);
            editor.choose_layer((toolbox.layer.get_untracked() + 1) % layers);
        }
        "[" => activate(position.map_or(0, |place| place.saturating_sub(1))),
        "]" => activate(position.map_or(0, |place| place + 1)),
        "o" | "m" | "f" if key.is_repeat => {}
        "o" if event.shift_key() => editor.transform(Transform::ANTICLOCKWISE),
        "o" => editor.transform(Transform::CLOCKWISE),
        "m" => editor.transform(Transform::LEFT_RIGHT),
        "f" => editor.transform(Transform::TOP_BOTTOM),
        "t" if !key.is_repeat => editor.test(),
        "?" => editor.shows_keys.set(true),
        name => return name.parse().map(|number: usize| activate(number.wrapping_sub(1))).is_ok(),
    }
    true
}

fn board_key(editor: Editor, key: &Key, event: &KeyboardEvent) -> bool {
    let activates = key.activates();
    if is_inside(event, if activates { "a, button, input" } else { "input, .side-panel" }) {
        return false;
    }
    let toolbox = editor.toolbox;
    let cursor = editor.stage.cursor_now();
    let diagonal = DIAGONALS.iter().find(|(name, _)| *name == key.name).map(|&(_, step)| step);
    match (key.name.as_str(), cursor.map(Point::centre_of), key.arrow().or(diagonal)) {
        (.., Some(step)) if event.shift_key() => editor.nudge(step),
        (.., Some(step)) => move_cursor(editor, step),
        _ if activates && key.is_repeat => {}
        (_, None, _) if activates => move_cursor(editor, (0, 0)),
        (_, Some(point), _) if activates && toolbox.drag.read_untracked().is_some() => {
            editor.release(point, point);
        }
        (" ", Some(point), _) => _ = editor.grab(point, Pointer::Keyboard),
        ("enter", Some(point), _) => {
            editor.press(Press { point, cell: point.cell(), is_preview: false });
        }
        ("delete" | "backspace", ..) => match toolbox.selection.get_untracked() {
            Some(area) => editor.erase(area),
            None => cursor.into_iter().for_each(|cell| editor.clear(cell)),
        },
        ("escape", ..) => toolbox.activate(toolbox.active.get_untracked()),
        _ => return false,
    }
    true
}

fn move_cursor(editor: Editor, step: (i32, i32)) {
    let cell = editor.stage.move_cursor(step, &editor);
    editor.drag(Point::centre_of(cell));
}
