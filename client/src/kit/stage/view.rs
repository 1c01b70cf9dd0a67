//! The SVG that a board is drawn in, with its pointer input, cursor and hint marks.

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use turnstone_client_logic::gesture::{Contact, Event};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlElement, MouseEvent, PointerEvent, ResizeObserver, WheelEvent};

use super::Stage;
use super::camera::Camera;
use super::overview::overview;
use super::pointer::GestureDriver;
use crate::kit::{Controller, Point, Pointer, Scenery, path, place};
use crate::ui::{Icon, icon_button};

const CURSOR_CORNERS: &str = "M-46-24v-22h22M24-46h22v22M46 24v22h-22M-24 46h-22v-22";
const HINT_RING: &str = "M0-46a46 46 0 1 0 .1 0z";

pub fn stage_view(stage: Stage, controller: Arc<dyn Controller>, board: AnyView) -> AnyView {
    let element = NodeRef::<Div>::new();
    let camera = stage.camera;
    follow_size(element, camera);

    let controller = StoredValue::new(controller);
    let driver = GestureDriver::new(stage, controller);
    let feed = move |event: &PointerEvent, kind: fn(Contact) -> Event| {
        let pointer = if event.pointer_type() == "mouse" { Pointer::Mouse } else { Pointer::Touch };
        driver.handle(kind(Contact { id: event.pointer_id(), at: on_stage(event) }), pointer);
    };
    let begin = move |event: PointerEvent| {
        if let (0 | 1, Some(target)) = (event.button(), current_element(&event)) {
            _ = target.set_pointer_capture(event.pointer_id());
            feed(&event, Event::Down);
        }
    };
    // The middle button only pans, so its click plays nothing.
    let end = move |event: PointerEvent| {
        feed(&event, if event.button() == 0 { Event::Up } else { Event::Cancelled });
    };
    let leave = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            stage.point_at(None, Pointer::Mouse);
        }
    };
    let clear = move |event: MouseEvent| {
        event.prevent_default();
        // Ctrl-click on a Mac and a long press also go down and up, which must not count as a tap.
        driver.handle(Event::Interrupted, Pointer::Mouse);
        controller.get_value().clear(camera.to_plane(on_stage(&event)).cell());
    };

    view! {
        <div class="stage" node_ref=element style=("--beat", move || format!("{}ms", stage.animation.millis()))>
            <svg
                class=move || stage.refusal.get().map(|refusal| refusal.class())
                role="application"
                aria-label="Board"
                tabindex="0"
                on:mousedown=drop_focus
                on:pointerdown=begin
                on:pointermove=move |event| feed(&event, Event::Moved)
                on:pointerup=end
                on:pointercancel=move |event| feed(&event, Event::Cancelled)
                on:pointerleave=leave
                on:contextmenu=clear
                on:wheel=move |event| zoom(camera, &event)
            >
                <g class="plane" aria-hidden="true" style:transform=move || camera.transform()>
                    {board}
                    {move || hint_marks(stage)}
                    {move || cursor_mark(stage)}
                </g>
            </svg>
            {stage.scenery.get_value().map(Scenery::backdrop)}
            {overview(stage)}
            {move || fit_button(camera)}
        </div>
    }
    .into_any()
}

/// It must not appear under a finger that is about to tap again.
fn fit_button(camera: Camera) -> Option<AnyView> {
    let class = if camera.was_zoomed_at_lower_right() { "refit on-left" } else { "refit" };
    let fit = move || camera.fit();
    (!camera.is_fitted()).then(|| icon_button(Icon::FIT, "Fit the board", class, true, fit))
}

/// After a click on the board the keys are the board's, with no focus ring around it.
fn drop_focus(event: MouseEvent) {
    event.prevent_default();
    if let Some(Ok(focused)) = document().active_element().map(JsCast::dyn_into::<HtmlElement>) {
        _ = focused.blur();
    }
}

fn hint_marks(stage: Stage) -> Vec<AnyView> {
    stage
        .hinted_cells
        .get()
        .into_iter()
        .map(|cell| place(cell, "hint-mark", vec![path("", HINT_RING)]))
        .collect()
}

/// A mouse has a pointer of its own.
fn cursor_mark(stage: Stage) -> Option<AnyView> {
    let cell = stage.cursor().filter(|_| stage.pointer.get() != Pointer::Mouse)?;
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

pub(super) fn current_element(event: &MouseEvent) -> Option<Element> {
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
    let size_observer = StoredValue::new_local(None);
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
            size_observer.set_value(Some(SizeObserver { observer, _measure: measure }));
        }
    });
}

/// Keeps the callback alive for exactly as long as the observer may call it.
struct SizeObserver {
    observer: ResizeObserver,
    _measure: Closure<dyn Fn()>,
}

impl Drop for SizeObserver {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
