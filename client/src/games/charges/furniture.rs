//! Crates, doors and plates on the board.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Charges, Event, Linked, Tile};

use super::turn::Phase;
use crate::kit::{Frame, LiveGame, path, place, translate};

/// A door and its plates share a colour and a sign. By link.
const SIGNS: [(&str, &str, &str); 9] = [
    ("teal", "ring", "M0-14a14 14 0 1 0 .1 0z"),
    ("pink", "triangle", "M0-15l15 26h-30z"),
    ("slate", "square", "M-12-12h24v24h-24z"),
    ("teal", "diamond", "M0-17l14 17-14 17-14-17z"),
    ("pink", "cross", "M-5-15h10v10h10v10H5v10H-5V5h-10V-5h10z"),
    ("slate", "star", "M0-17l5 11 12 1-9 8 3 12-11-6-11 6 3-12-9-8 12-1z"),
    ("teal", "bars", "M-14-12h28v8h-28zM-14 4h28v8h-28z"),
    ("pink", "moon", "M8-14a15 15 0 1 0 0 28a19 19 0 0 1 0-28z"),
    ("slate", "hourglass", "M-13-14h26L-13 14h26z"),
];

fn sign(link: u8) -> (&'static str, &'static str, &'static str) {
    SIGNS[usize::from(link.wrapping_sub(1)) % SIGNS.len()]
}

pub fn sign_name(link: u8) -> &'static str {
    sign(link).1
}

pub fn plate(plate: &Linked) -> AnyView {
    let (colour, _, sign) = sign(plate.link);
    let pad = "M-34-45h68a11 11 0 0 1 11 11v68a11 11 0 0 1-11 11h-68a11 11 0 0 1-11-11v-68a11 11 0 0 1 11-11z";
    place(plate.cell(), colour, vec![path("plate", pad), path("plate-sign", sign)])
}

/// Its leaves slide into the walls on either side.
pub fn door(door: &Linked, tile_at: &dyn Fn(Cell) -> Tile, is_open: Signal<bool>) -> AnyView {
    let (colour, _, sign) = sign(door.link);
    let is_post = |step| tile_at(door.cell().offset(step)) != Tile::Floor;
    let posts = |steps: [(i32, i32); 2]| steps.into_iter().filter(|&step| is_post(step)).count();
    let is_upright = posts([(0, -1), (0, 1)]) > posts([(-1, 0), (1, 0)]);
    let frame = view! {
        <g class="door" class:open=is_open class:upright=is_upright>
            <g class="leaves">
                {[
                    path("sill", "M-50-34h100v68h-100z"),
                    path("leaf left", "M-50-34H0v68h-50z"),
                    path("leaf right", "M0-34h50v68H0z"),
                ]}
            </g>
            {path("door-sign", sign)}
        </g>
    };
    place(door.cell(), colour, vec![frame.into_any()])
}

pub fn crate_box() -> Vec<AnyView> {
    vec![
        path("shadow", "M-39 34h78v9h-78z"),
        path("slats", "M-35-37h70v72h-70z"),
        path("braces", "M-35-37h70v72h-70zM-35-37l70 72M35-37l-70 72"),
    ]
}

pub fn still(
    plates: &[Linked],
    doors: &[Linked],
    open_doors: &[Cell],
    crates: &[Cell],
    tile_at: &dyn Fn(Cell) -> Tile,
) -> Vec<AnyView> {
    let doors = doors.iter().map(|it| door(it, tile_at, open_doors.contains(&it.cell()).into()));
    let crates = crates.iter().map(|&cell| place(cell, "crate", crate_box()));
    plates.iter().map(plate).chain(doors).chain(crates).collect()
}

/// Doors are built once, so that they slide.
pub fn live(game: LiveGame<Charges>, phase: Memo<Phase>) -> Vec<AnyView> {
    let board = game.board();
    let open = Memo::new(move |_| open_doors(&game.frame(), phase.get()));
    let doors = board.doors.iter().map(|it| {
        let cell = it.cell();
        door(it, &|cell| board.tile(cell), Signal::derive(move || open.read().contains(&cell)))
    });
    let crates = (0..game.frame_now().view.crates.len()).map(|index| {
        let cell = Memo::new(move |_| crate_at(&game.frame(), phase.get(), index));
        view! {
            <g class="crate" class:glides=move || phase.get() == Phase::Blast style:transform=move || translate(cell.get())>
                {crate_box()}
            </g>
        }
        .into_any()
    });
    board.plates.iter().map(plate).chain(doors).chain(crates).collect()
}

fn open_doors(frame: &Frame<Charges>, phase: Phase) -> Vec<Cell> {
    if phase >= Phase::Settle {
        return frame.view.open_doors.clone();
    }
    let mut open = frame.before.open_doors.clone();
    let before_blasts = frame.events.iter().take_while(|it| !matches!(it, Event::Exploded { .. }));
    for event in before_blasts.filter(|_| phase >= Phase::Doors) {
        match *event {
            Event::DoorOpened { x, y } => open.push(Cell::new(x, y)),
            Event::DoorClosed { x, y } => open.retain(|&door| door != Cell::new(x, y)),
            _ => {}
        }
    }
    open
}

/// A push can change the crates' order, so while a turn plays they keep that of its start.
fn crate_at(frame: &Frame<Charges>, phase: Phase, index: usize) -> Cell {
    if phase == Phase::Rest {
        return frame.view.crates[index];
    }
    let start = frame.before.crates[index];
    let pushed = frame.events.iter().find_map(|event| match *event {
        Event::CratePushed { from, x, y } if from == start => Some(Cell::new(x, y)),
        _ => None,
    });
    pushed.filter(|_| phase >= Phase::Blast).unwrap_or(start)
}
