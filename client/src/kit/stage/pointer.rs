//! Drives the gesture's state machine with a stage and a game's controller.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_client_logic::gesture::{Effect, Event, Gesture};

use super::Stage;
use crate::kit::{Controller, Point, Pointer, Press};

#[derive(Clone, Copy)]
pub struct GestureDriver {
    gesture: StoredValue<Gesture>,
    stage: Stage,
    controller: StoredValue<Arc<dyn Controller>>,
}

impl GestureDriver {
    pub fn new(stage: Stage, controller: StoredValue<Arc<dyn Controller>>) -> Self {
        Self { gesture: StoredValue::default(), stage, controller }
    }

    pub fn handle(self, event: Event, pointer: Pointer) {
        // The borrow ends here, since an offer is answered at once with another event.
        let effect = self.gesture.try_update_value(|gesture| gesture.handle(event));
        if let Some(effect) = effect.flatten() {
            self.carry_out(effect, pointer);
        }
    }

    fn carry_out(self, effect: Effect, pointer: Pointer) {
        let stage = self.stage;
        let controller = self.controller.get_value();
        let on_board = |screen| stage.camera.to_plane(screen);
        match effect {
            Effect::Hover(at) => {
                if pointer == Pointer::Mouse {
                    stage.point_at(Some(on_board(at).cell()), pointer);
                }
            }
            Effect::Tap(at) => {
                if stage.admit_input(&*controller) {
                    tap(stage, &*controller, at, pointer);
                }
            }
            Effect::OfferDrag(from) => {
                let origin = on_board(from);
                let is_taken = controller.grab(origin, pointer);
                let answer =
                    if is_taken { Event::DragTaken { origin } } else { Event::DragDeclined };
                self.handle(answer, pointer);
            }
            Effect::DragTo(to) => {
                stage.point_at(Some(on_board(to).cell()), pointer);
                controller.drag(on_board(to));
            }
            Effect::EndDrag { origin, to } => {
                if stage.admit_input(&*controller) {
                    controller.release(origin, on_board(to));
                    if pointer == Pointer::Touch {
                        stage.point_at(None, pointer);
                    }
                }
            }
            Effect::AbandonDrag => controller.abandon(),
            Effect::MoveCamera { from, to, factor } => stage.camera.shift(from, to, factor),
        }
    }
}

fn tap(stage: Stage, controller: &dyn Controller, screen: Point, pointer: Pointer) {
    let point = stage.camera.to_plane(screen);
    let cell = point.cell();
    let is_preview =
        pointer == Pointer::Touch && controller.previews_taps() && stage.cursor_now() != Some(cell);
    stage.point_at(Some(cell), pointer);
    if stage.camera.area().contains(cell) {
        if is_preview {
            stage.camera.zoom_for_touch(screen);
        }
        controller.press(Press { point, cell, is_preview });
    }
}
