//! Moonlit Mines.

use turnstone_shared::games::mines::{Board, Mines, View};

use super::{Backdrop, Illustrated, Scene};
use crate::services::unfurls::posters::drawing::{
    Area, BLACK, Colour, Drawing, Shape, WHITE, circle, fill, line, on, shadow, tile,
};

const EARTH: Colour = 0x131735;
const LAMP: Colour = 0xffd98a;
const GREY: Colour = 0xaaaaaa;
/// The figures that a clue can show, as strokes.
const FIGURES: [&str; 5] = [
    "M-12-8a12 12 0 0 1 24 0v16a12 12 0 0 1-24 0z",
    "M-9-12l11-8v40",
    "M-12-11q2-9 12-9q12 0 12 11q0 6-7 12l-17 17h25",
    "M-11-15q4-5 11-5q11 0 11 10q0 9-13 9q15 0 15 10q0 11-13 11q-8 0-12-5",
    "M7 20v-40L-14 9h28",
];

impl Illustrated for Mines {
    const TINT: Colour = 0x39458a;

    fn scene(board: &Board, view: &View) -> Scene {
        let area = Area::sized(board.width, board.height);
        let earth = fill(EARTH, area.outline()).edged(EARTH, 24.0);
        let mut field = Drawing::of([line(0x4a5aa0, 32.0, area.outline()), earth]);
        for cell in board.cells() {
            let ground = if view.clear.binary_search(&cell).is_ok() {
                vec![fill(0x4a6fa5, tile(47, 11))]
            } else {
                let x = (cell.x * 31 + cell.y * cell.y * 17) % 44 - 26;
                let y = (cell.x * cell.x * 13 + cell.y * 29) % 40 - 10;
                let tuft = format!("M{x} {y}l-4-9m8 9v-14m4 14l5-9");
                vec![fill(0x28315f, tile(47, 11)), line(0x3e4b88, 3.0, tuft)]
            };
            field.put(on(cell), ground);
        }
        for clue in view.clues.iter().filter(|clue| clue.cell() != view.scout) {
            let figure = FIGURES.get(usize::from(clue.mines));
            field.put(on(clue.cell()), figure.map(|&strokes| line(WHITE, 8.0, strokes)));
        }
        view.mines.iter().for_each(|&cell| field.put(on(cell), mine()));
        field.put(on(board.exit), exit());
        field.put(on(view.scout), scout());
        let backdrop = Backdrop { sky: 0x10153a, haze: 0x39458a, shade: BLACK, is_night: true };
        Scene { area, board: field, backdrop }
    }

    fn mascots() -> [Drawing; 2] {
        [Drawing::of(scout()), Drawing::of(mine())]
    }
}

fn scout() -> [Shape; 8] {
    const CLOAK: &str =
        "M-5-42q21 7 22 27q0 8-5 13q9 13 10 37q-24 6-50 0q2-25 11-37q-6-6-5-14q1-13 11-19z";
    [
        shadow(37, 27),
        fill(LAMP, circle(28, 14, 24)).faint(0.4),
        fill(BLACK, CLOAK).edged(GREY, 2.5),
        fill(0xf3cfa6, circle(-1, -15, 11)),
        line(BLACK, 3.4, "M-5-16v2M3-16v2"),
        fill(0xf0643c, "M-17-3q14 9 29 0l3 7q-11 6-22 4l-3 13-8-3 3-12-5-3z"),
        line(0xdddddd, 3.0, "M15 9l13-9v5"),
        fill(LAMP, "M23 6h10l2 16h-14z").edged(0x3b2a12, 2.0),
    ]
}

fn mine() -> [Shape; 4] {
    [
        line(GREY, 8.0, "M0-33v66M-33 0h66M-23-23l46 46M23-23l-46 46"),
        fill(WHITE, circle(0, 0, 24)).edged(GREY, 2.5),
        fill(0xc9cde0, "M21-12a24 24 0 0 1-33 33a30 30 0 0 0 33-33z"),
        fill(0xff4d63, circle(0, 0, 9)),
    ]
}

fn exit() -> [Shape; 4] {
    [
        fill(LAMP, circle(0, 2, 52)).faint(0.3),
        fill(0x99a2c4, "M-33 37v-42a33 33 0 0 1 66 0v42z"),
        fill(LAMP, "M-20 37v-42a20 20 0 0 1 40 0v42z"),
        fill(0xfff6dc, "M-20 37l16-30h8l16 30z"),
    ]
}
