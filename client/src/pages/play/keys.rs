//! The keyboard: the keys that every game has, then those of the board.

use leptos::prelude::*;
use turnstone_client_logic::keys::{Keystroke, Shortcut};
use turnstone_shared::core::command::ShellAction;

use super::Play;
use super::hints::Hints;
use crate::kit::{Key, Point, Pointer, Press, is_inside};

pub const PUZZLE_KEYS: &[(&str, &str)] =
    &[("Z", "Undo"), ("Y", "Redo"), ("R", "Restart"), ("H", "Hint"), ("B", "Checkpoints")];
pub const CONTEST_KEYS: &[(&str, &str)] = &[("R", "Restart, in a new game")];
pub const COMMON_KEYS: &[(&str, &str)] =
    &[("+ −", "Zoom"), ("0", "Fit the board"), ("?", "How to play")];

pub(super) fn listen(play: Play, hints: Hints) {
    let pressed_here = StoredValue::new(String::new());
    play.session.stage.listen_to_keys(
        "dialog, input, textarea, select",
        move |keystroke, event| {
            play.has_typed.set_value(true);
            let (typed, placed) = match keystroke {
                Keystroke::Shortcut(shortcut) => return shortcut_key(play, shortcut),
                Keystroke::Plain { typed, placed } => (typed, placed),
            };
            if !typed.is_repeat {
                pressed_here.set_value(typed.name.clone());
            } else if typed.activates() || *pressed_here.read_value() != typed.name {
                // A held key neither presses anything twice nor carries over from the page before.
                return true;
            }
            if typed.activates() && is_inside(event, "a, button, summary") {
                return false;
            }
            // On AZERTY, Z lies in W's place. It undoes only in a game that is not steered.
            shell_key(play, hints, &placed)
                || board_key(play, &placed)
                || shell_key(play, hints, &typed)
                || typed != placed && !typed.steers() && board_key(play, &typed)
        },
    );
}

fn shortcut_key(play: Play, shortcut: Shortcut) -> bool {
    match shortcut {
        Shortcut::Undo => play.move_in_history(ShellAction::Undo),
        Shortcut::Redo => play.move_in_history(ShellAction::Redo),
        Shortcut::Save | Shortcut::SelectAll | Shortcut::Duplicate => return false,
    }
    true
}

fn shell_key(play: Play, hints: Hints, key: &Key) -> bool {
    match key.name.as_str() {
        "z" => play.move_in_history(ShellAction::Undo),
        "y" => play.move_in_history(ShellAction::Redo),
        "r" if !play.is_puzzle() => play.go_to_new_game(),
        "r" => play.move_in_history(ShellAction::Restart),
        "h" if !key.is_repeat => hints.ask(),
        "b" if play.is_puzzle() => play.shows_checkpoints.set(true),
        "?" => play.shows_help.set(true),
        _ => return false,
    }
    true
}

fn board_key(play: Play, key: &Key) -> bool {
    if matches!(key.name.as_str(), "tab" | "shift") {
        return false;
    }
    if !play.admit_input() {
        return true;
    }
    let stage = play.session.stage;
    let controller = play.controller();
    if controller.key(key) {
        return true;
    }
    match (key.name.as_str(), stage.cursor_now()) {
        ("enter", Some(cell)) => {
            controller.press(Press { point: Point::centre_of(cell), cell, is_preview: false })
        }
        ("enter", None) => _ = stage.move_cursor((0, 0), &*controller),
        ("delete" | "backspace", Some(cell)) => controller.clear(cell),
        ("escape", _) => stage.point_at(None, Pointer::Keyboard),
        _ => return key.arrow().map(|step| stage.move_cursor(step, &*controller)).is_some(),
    }
    true
}
