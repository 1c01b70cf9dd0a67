//! A small picture of a board that is zoomed in. It frames the part on screen, and pans to a press.

use std::sync::Arc;

use leptos::prelude::*;
use web_sys::PointerEvent;

use super::Stage;
use super::camera::Camera;
use super::view::current_element;
use crate::kit::{Area, CELL, Point, path};
use crate::ui::live;

/// Draws the whole board as SVG content, with little detail.
pub type Picture = Arc<dyn Fn() -> AnyView + Send + Sync>;

pub(super) fn overview(stage: Stage) -> Option<AnyView> {
    let picture = stage.overview.get_value()?;
    let camera = stage.camera;
    let is_zoomed = Memo::new(move |_| !camera.is_fitted());
    Some(live(move || is_zoomed.get().then(|| map(camera, untrack(|| picture())))))
}

fn map(camera: Camera, picture: AnyView) -> AnyView {
    let Area { x, y, w, h } = camera.area();
    let pan = move |event: PointerEvent| {
        let Some(map) = current_element(&event).filter(|_| event.buttons() == 1) else { return };
        if event.type_() == "pointerdown" {
            _ = map.set_pointer_capture(event.pointer_id());
        }
        let rect = map.get_bounding_client_rect();
        let across = (f64::from(event.client_x()) - rect.left()) / rect.width();
        let down = (f64::from(event.client_y()) - rect.top()) / rect.height();
        let on_plane =
            |first, cells, share| f64::from(first * CELL) + f64::from(cells * CELL) * share;
        camera.look_at(Point { x: on_plane(x, w, across), y: on_plane(y, h, down) });
    };
    let window = live(move || {
        let [from, to] = camera.corners().map(|corner| camera.area().nearest_point(corner));
        path("window", format!("M{} {}H{}V{}H{0}z", from.x, from.y, to.x, to.y))
    });
    let view_box = format!("{} {} {} {}", x * CELL, y * CELL, w * CELL, h * CELL);
    view! {
        <div
            class="overview"
            role="img"
            aria-label="Overview of the board"
            style=("--shape", (f64::from(w) / f64::from(h)).to_string())
            on:pointerdown=pan
            on:pointermove=pan
        >
            <svg viewBox=view_box>{picture}{window}</svg>
        </div>
    }
    .into_any()
}
