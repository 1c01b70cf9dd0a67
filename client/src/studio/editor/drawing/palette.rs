//! The layers and the tools.

use leptos::prelude::*;

use super::toolbox::ActiveTool;
use crate::kit::tools::Stroke;
use crate::kit::{CELL, Point};
use crate::studio::editor::Editor;
use crate::studio::editor::document::any_draft::{self, Edit};
use crate::ui::{Icon, live};

const SELECT: Icon = Icon::drawn("M6 3v16l4.5-4 3 6 2.5-1.2-3-5.8H19z");
const PAN: Icon =
    Icon::drawn("M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3");
const ERASER: Icon = Icon::drawn("M20 20H8l-4-4L15 5l6 6-9 9M9 11l6 6");
const RECTANGLE: Icon = Icon::drawn("M4 6h16v12H4z");

pub fn palette(editor: Editor) -> AnyView {
    let toolbox = editor.toolbox;
    let selector = move |name, key: String, picture, active| {
        let is_active = Signal::derive(move || toolbox.active.get() == active);
        tool(name, key, picture, is_active, Box::new(move || toolbox.activate(active)))
    };
    let toggle_fill = Box::new(move || toolbox.fills.update(|fills| *fills ^= true));
    let common = vec![
        selector("Select", "V".into(), SELECT.view(), ActiveTool::Select),
        selector("Erase", "E".into(), ERASER.view(), ActiveTool::Eraser),
        selector("Pan", "H".into(), PAN.view(), ActiveTool::Pan),
        tool("Rectangle", "R".into(), RECTANGLE.view(), toolbox.fills.into(), toggle_fill),
    ];
    let own = live(move || {
        let button = |(number, index): (u32, usize)| {
            let key = if number < 10 { number.to_string() } else { String::new() };
            let name = editor.game.read_value().tools[index].name;
            selector(name, key, swatch(editor, index), ActiveTool::Tool(index))
        };
        (1..).zip(editor.layer_tools()).map(button).collect::<Vec<_>>()
    });
    view! {
        <div class="palette" role="group" aria-label="Tools">
            <div class="common-tools">{common}</div>
            <div class="own-tools">{own}</div>
        </div>
    }
    .into_any()
}

fn tool(
    name: &'static str,
    key: String,
    picture: AnyView,
    is_on: Signal<bool>,
    press: Box<dyn Fn()>,
) -> AnyView {
    let title = if key.is_empty() { name.to_owned() } else { format!("{name} ({key})") };
    view! {
        <button
            type="button"
            class="tool"
            title=title
            aria-pressed=move || is_on.get().to_string()
            on:mousedown=|event| event.prevent_default()
            on:click=move |_| press()
        >
            {picture}
            <span>{name}</span>
        </button>
    }
    .into_any()
}

/// A tool's picture is its own work, so the two cannot come to differ.
fn swatch(editor: Editor, tool: usize) -> AnyView {
    let game = editor.game.read_value();
    let info = game.tools[tool];
    let Some(blank) = any_draft::blank(game.info.id) else { return ().into_any() };
    let middle = blank.extent().centre().cell();
    let last = middle.offset(((info.stroke == Stroke::Trace).into(), 0));
    let mut cells = vec![middle, last];
    cells.dedup();
    let side = f64::from(CELL) * if last == middle { 1.0 } else { 1.6 };
    let centre = Point::centre_of(middle).midway(Point::centre_of(last));
    let view_box = format!("{} {} {side} {side}", centre.x - side / 2.0, centre.y - side / 2.0);
    let shapes = blank.edited(&Edit::Apply { tool, cells }).draw(info.layer);
    view! { <svg class=format!("swatch {}", game.info.id) viewBox=view_box aria-hidden="true">{shapes}</svg> }
        .into_any()
}

pub fn layers(editor: Editor) -> Option<AnyView> {
    let names = editor.game.read_value().layers;
    let segment = |(layer, name): (usize, &&'static str)| {
        view! {
            <label>
                <input
                    type="radio"
                    name="layer"
                    prop:checked=move || editor.toolbox.layer.get() == layer
                    on:change=move |_| editor.choose_layer(layer)
                />
                {*name}
            </label>
        }
    };
    let segments = names.iter().enumerate().map(segment).collect_view();
    (!names.is_empty()).then(|| {
        view! { <div class="segments" role="radiogroup" aria-label="Layer">{segments}</div> }
            .into_any()
    })
}

/// How to use the active tool.
pub fn help(editor: Editor) -> &'static str {
    match editor.toolbox.active.get() {
        ActiveTool::Select => {
            "Click a piece for its properties. Drag a piece, or a box and then the box."
        }
        ActiveTool::Pan => "Drag to move the board. Scroll or pinch to zoom.",
        ActiveTool::Eraser => "Click or drag to erase.",
        ActiveTool::Tool(tool) => editor.game.read_value().tools[tool].help,
    }
}
