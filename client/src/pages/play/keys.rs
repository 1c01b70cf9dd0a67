//! The keyboard: the keys that every game has, then those of the board.

use leptos::ev;
use leptos::prelude::*;

use turnstone_shared::core::command::ShellAction;

use super::Play;
use super::hints::Hints;
use crate::kit::{Key, Point, Pointer, Press, is_inside};

pub const PUZZLE_KEYS: &[(&str, &str)] =
    &[("Z", "Undo"), ("Y", "Redo"), ("R", "Restart"), ("H", "Hint")];
pub const CONTEST_KEYS: &[(&str, &str)] = &[("R", "Restart, in a new game")];
pub const COMMON_KEYS: &[(&str, &str)] =
    &[("+ −", "Zoom"), ("0", "Fit the board"), ("?", "This list")];

const ZOOM_STEP: f64 = 1.25;

pub(super) fn listen(play: Play, hints: Hints) {
    let pressed_here = StoredValue::new(String::new());
    let listener = window_event_listener(ev::keydown, move |event| {
        let key = Key { name: event.key().to_lowercase(), is_repeat: event.repeat() };
        if !key.is_repeat {
            pressed_here.set_value(key.name.clone());
        }
        let activates = matches!(key.name.as_str(), " " | "enter");
        // A held key neither presses anything twice nor carries over from the page before.
        let is_stale = key.is_repeat && (activates || *pressed_here.read_value() != key.name);
        if is_inside(&event, "dialog, input, textarea, select") || event.alt_key() {
            return;
        }
        let used = if event.ctrl_key() || event.meta_key() {
            shortcut(play, &key, event.shift_key())
        } else if activates && !key.is_repeat && is_inside(&event, "a, button, summary") {
            false
        } else {
            is_stale || shell_key(play, hints, &key) || board_key(play, &key)
        };
        if used {
            event.prevent_default();
        }
    });
    on_cleanup(move || listener.remove());
}

fn shortcut(play: Play, key: &Key, shift: bool) -> bool {
    match key.name.as_str() {
        "z" if !shift => play.move_in_history(ShellAction::Undo),
        "z" | "y" => play.move_in_history(ShellAction::Redo),
        _ => return false,
    }
    true
}

fn shell_key(play: Play, hints: Hints, key: &Key) -> bool {
    let camera = play.session.stage.camera;
    let zoom = |factor| camera.shift(Point::default(), Point::default(), factor);
    match key.name.as_str() {
        "z" => play.move_in_history(ShellAction::Undo),
        "y" => play.move_in_history(ShellAction::Redo),
        "r" if !play.is_puzzle() => play.go_to_new_game(),
        "r" => play.move_in_history(ShellAction::Restart),
        "h" if !key.is_repeat => hints.ask(),
        "?" => play.shows_help.set(true),
        "+" | "=" => zoom(ZOOM_STEP),
        "-" => zoom(1.0 / ZOOM_STEP),
        "0" => camera.fit(),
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
        ("enter", None) => move_cursor(play, (0, 0)),
        ("delete" | "backspace", Some(cell)) => controller.clear(cell),
        ("escape", _) => stage.point_at(None, Pointer::Keyboard),
        _ => return key.arrow().map(|step| move_cursor(play, step)).is_some(),
    }
    true
}

fn move_cursor(play: Play, step: (i32, i32)) {
    let stage = play.session.stage;
    let controller = play.controller();
    let area = stage.camera.area();
    let moved = stage.cursor_now().map(|cell| cell.offset(step));
    let cell = area.nearest(moved.or_else(|| controller.home()).unwrap_or(area.centre().cell()));
    stage.point_at(Some(cell), Pointer::Keyboard);
    stage.reveal(cell);
    stage.announce(controller.describe(cell));
}
