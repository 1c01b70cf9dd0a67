//! The keyboard, as a board hears it.

use leptos::ev;
use leptos::prelude::*;
use turnstone_client_logic::keys::{KeyEvent, Keystroke};
use turnstone_shared::core::cell::Cell;
use web_sys::KeyboardEvent;

use super::Stage;
use crate::kit::{Controller, Pointer, is_inside};

impl Stage {
    /// Listens until the page goes, except inside what the CSS selector `except_in` matches. The
    /// keys that zoom are the stage's own. `handle` gets the rest, and returns whether it used one.
    pub fn listen_to_keys(
        &self,
        except_in: &'static str,
        handle: impl Fn(Keystroke, &KeyboardEvent) -> bool + 'static,
    ) {
        let camera = self.camera;
        let listener = window_event_listener(ev::keydown, move |event| {
            if is_inside(&event, except_in) {
                return;
            }
            let is_used = match read(&event) {
                Some(Keystroke::Plain { typed, .. }) if camera.zoom_by_key(&typed) => true,
                Some(keystroke) => handle(keystroke, &event),
                None => false,
            };
            if is_used {
                event.prevent_default();
            }
        });
        on_cleanup(move || listener.remove());
    }

    /// Moves the keyboard cursor by a step, or brings it out, and says what it has come to.
    pub fn move_cursor(&self, step: (i32, i32), controller: &dyn Controller) -> Cell {
        let area = self.camera.area();
        let step = self.camera.orientation_now().step_on_plane(step);
        let moved = self.cursor_now().map(|cell| cell.offset(step));
        let cell =
            area.nearest(moved.or_else(|| controller.home()).unwrap_or(area.centre().cell()));
        self.point_at(Some(cell), Pointer::Keyboard);
        self.reveal(cell);
        self.announce(controller.describe(cell));
        cell
    }
}

fn read(event: &KeyboardEvent) -> Option<Keystroke> {
    let event = KeyEvent {
        key: event.key(),
        code: event.code(),
        ctrl: event.ctrl_key(),
        meta: event.meta_key(),
        alt: event.alt_key() || event.get_modifier_state("AltGraph"),
        shift: event.shift_key(),
        is_repeat: event.repeat(),
    };
    event.read()
}
