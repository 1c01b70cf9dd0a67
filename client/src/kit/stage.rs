//! The SVG that a board is drawn in, with its pointer input, cursor and hint marks.

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlElement, MouseEvent, PointerEvent, ResizeObserver, WheelEvent};

use super::camera::Camera;
use super::gesture::{Contact, Gesture};
use super::{Controller, Point, Pointer, Surface, path, place};
use crate::ui::{Icon, icon_button};

const CURSOR_CORNERS: &str = "M-46-24v-22h22M24-46h22v22M46 24v22h-22M-24 46h-22v-22";
const HINT_RING: &str = "M0-46a46 46 0 1 0 .1 0z";

pub fn stage(surface: Surface, controller: Arc<dyn Controller>, board: AnyView) -> AnyView {
    let element = NodeRef::<Div>::new();
    let camera = surface.camera;
    follow_size(element, camera);

    let controller = StoredValue::new(controller);
    let gesture = StoredValue::new(Gesture::default());
    let feed = move |event: &PointerEvent, step: fn(&mut Gesture, &Contact)| {
        let pointer = if event.pointer_type() == "mouse" { Pointer::Mouse } else { Pointer::Touch };
        let controller = controller.get_value();
        let contact = Contact {
            id: event.pointer_id(),
            screen: on_stage(event),
            pointer,
            surface,
            controller: &*controller,
        };
        gesture.update_value(|gesture| step(gesture, &contact));
    };
    let begin = move |event: PointerEvent| {
        if let (0 | 1, Some(target)) = (event.button(), current_element(&event)) {
            _ = target.set_pointer_capture(event.pointer_id());
            feed(&event, Gesture::begin);
        }
    };
    // The middle button only pans, so its click plays nothing.
    let end = move |event: PointerEvent| {
        feed(&event, if event.button() == 0 { Gesture::end } else { Gesture::cancel });
    };
    let leave = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            surface.point_at(None, Pointer::Mouse);
        }
    };
    let clear = move |event: MouseEvent| {
        event.prevent_default();
        controller.get_value().clear(camera.to_plane(on_stage(&event)).cell());
    };

    view! {
        <div class="stage" node_ref=element style=("--beat", move || format!("{}ms", surface.playback.millis()))>
            <svg
                class=move || surface.refusal.get().map(|buzz| buzz.class())
                role="application"
                aria-label="Board"
                tabindex="0"
                on:mousedown=drop_focus
                on:pointerdown=begin
                on:pointermove=move |event| feed(&event, Gesture::follow)
                on:pointerup=end
                on:pointercancel=move |event| feed(&event, Gesture::cancel)
                on:pointerleave=leave
                on:contextmenu=clear
                on:wheel=move |event| zoom(camera, &event)
            >
                <g class="plane" aria-hidden="true" style:transform=move || camera.transform()>
                    {board}
                    {move || hint_marks(surface)}
                    {move || cursor_mark(surface)}
                </g>
            </svg>
            {move || (!camera.is_fitted()).then(|| icon_button(Icon::FIT, "Fit the board", "refit", true, move || camera.fit()))}
        </div>
    }
    .into_any()
}

/// After a click on the board the keys are the board's, with no focus ring around it.
fn drop_focus(event: MouseEvent) {
    event.prevent_default();
    if let Some(Ok(focused)) = document().active_element().map(JsCast::dyn_into::<HtmlElement>) {
        _ = focused.blur();
    }
}

fn hint_marks(surface: Surface) -> Vec<AnyView> {
    surface
        .hinted_cells
        .get()
        .into_iter()
        .map(|cell| place(cell, "hint-mark", vec![path("", HINT_RING)]))
        .collect()
}

/// A mouse has a pointer of its own.
fn cursor_mark(surface: Surface) -> Option<AnyView> {
    let cell = surface.cursor().filter(|_| surface.pointer.get() != Pointer::Mouse)?;
    Some(place(cell, "cursor-mark", vec![path("halo", CURSOR_CORNERS), path("", CURSOR_CORNERS)]))
}

fn zoom(camera: Camera, event: &WheelEvent) {
    event.prevent_default();
    let pixels = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL {
        event.delta_y()
    } else {
        event.delta_y() * 33.0
    };
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
    let rate = if event.ctrl_key() { 0.01 } else { 0.0015 };
    let around = on_stage(event);
    camera.shift(around, around, (-pixels * rate).clamp(-0.5, 0.5).exp());
}

fn current_element(event: &MouseEvent) -> Option<Element> {
    event.current_target()?.dyn_into().ok()
}

/// Where an event happened, in pixels from the middle of the stage.
fn on_stage(event: &MouseEvent) -> Point {
    current_element(event).map_or(Point::default(), |element| {
        let rect = element.get_bounding_client_rect();
        Point {
            x: f64::from(event.client_x()) - rect.left() - rect.width() / 2.0,
            y: f64::from(event.client_y()) - rect.top() - rect.height() / 2.0,
        }
    })
}

fn follow_size(element: NodeRef<Div>, camera: Camera) {
    let watching = StoredValue::new_local(None);
    element.on_load(move |element| {
        let measured = element.clone();
        let measure = Closure::<dyn Fn()>::new(move || {
            camera.resize(Point {
                x: measured.client_width().into(),
                y: measured.client_height().into(),
            });
        });
        if let Ok(observer) = ResizeObserver::new(measure.as_ref().unchecked_ref()) {
            observer.observe(&element);
            watching.set_value(Some(Watching { observer, _measure: measure }));
        }
    });
}

/// Keeps the callback alive for exactly as long as the observer may call it.
struct Watching {
    observer: ResizeObserver,
    _measure: Closure<dyn Fn()>,
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
