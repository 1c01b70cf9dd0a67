//! The Properties tab: the selected pieces, the board's size and every tuning value.

use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::limits::BOARD_SIDE;

use super::fields::{self, Binding};
use crate::kit::Area;
use crate::studio::editor::Editor;
use crate::studio::editor::document::any_draft::Edit;
use crate::studio::editor::document::pieces;
use crate::studio::editor::document::schema::{Field, FieldKind, fields_at};
use crate::studio::editor::parts::{note, section};
use crate::ui::live;

pub fn sections(editor: Editor) -> Vec<AnyView> {
    let selected = Memo::new(move |_| {
        let area = editor.toolbox.selection.get().filter(|area| (area.w, area.h) == (1, 1))?;
        let cell = Cell::new(area.x, area.y);
        Some((cell, pieces::at(editor.document, cell)))
    });
    vec![
        live(move || selected.get().map(|(cell, pieces)| selection(editor, cell, pieces))),
        live(move || tuning(editor)),
    ]
}

fn selection(editor: Editor, cell: Cell, pieces: Vec<(String, String)>) -> AnyView {
    let piece = |(name, pointer): (String, String)| {
        let mut fields = controls(editor, fields_at(&editor.review.schema.read(), &pointer));
        if fields.is_empty() {
            fields.push(note("It has nothing to set."));
        }
        section(format!("{name} at {cell}"), fields)
    };
    view! { <div class="inspector">{pieces.into_iter().map(piece).collect_view()}</div> }.into_any()
}

fn tuning(editor: Editor) -> Vec<AnyView> {
    let all = fields_at(&editor.review.schema.read(), "").into_iter();
    let (groups, plain): (Vec<_>, _) =
        all.partition(|field| matches!(field.kind, FieldKind::Group(_)));
    let mut level = size(editor);
    level.extend(controls(editor, plain));
    [section("Level", level)].into_iter().chain(controls(editor, groups)).collect()
}

fn controls(editor: Editor, fields: Vec<Field>) -> Vec<AnyView> {
    let control = |field: Field| match field.kind {
        FieldKind::Group(inner) => section(field.label, controls(editor, inner)),
        _ => fields::control(&field, Binding::to_file(editor, &field.pointer)),
    };
    fields.into_iter().map(control).collect()
}

fn size(editor: Editor) -> Vec<AnyView> {
    let Some(shortest) = editor.game.read_value().shortest_side else { return Vec::new() };
    let side = |label: &str, help: &str, of: fn(&mut Area) -> &mut i32| {
        let least = Some(shortest.into());
        let most = Some(BOARD_SIDE.into());
        let field = Field::required(label, help, FieldKind::Number { least, most, is_whole: true });
        let length = move || *of(&mut editor.document.draft().extent());
        let resize = move |value: Option<Value>| {
            let mut area = editor.document.draft_now().extent();
            if let Some(length) = value.and_then(|value| value.as_i64()) {
                *of(&mut area) = length as i32;
                editor.edit(&Edit::Resize(area));
            }
        };
        // Shrinking waits until the number is finished, or the 1 of 12 would crop the board.
        let grow = move |value: Value| {
            if value.as_i64() > Some(untrack(length).into()) {
                resize(Some(value));
            }
        };
        let binding = Binding::new(move || length().into(), resize).while_typing(grow);
        fields::control(&field, binding)
    };
    vec![
        side("Width", "You can also drag any edge of the board.", |area| &mut area.w),
        side("Height", "", |area| &mut area.h),
    ]
}
