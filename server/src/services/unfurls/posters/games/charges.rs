//! Silent Charges.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::charges::{Board, Bounds, Charges, GuardKind, Setting, Tile, View};

use super::{Backdrop, Illustrated, Scene};
use crate::services::unfurls::posters::drawing::{
    Area, BLACK, CELL, Colour, Drawing, Shape, WHITE, circle, dots, fill, line, mix, on, scaled,
    shadow, tile,
};

const NIGHT: Colour = 0x1b2030;
/// A door and its plates share one of these, by link.
const LINKS: [Colour; 3] = [0x5b5fc7, 0x0b8585, 0xc23584];
/// A wall with none in front of it shows its face below this.
const FACE_TOP: i32 = 58;

impl Illustrated for Charges {
    const TINT: Colour = 0xf0d9c8;

    fn scene(board: &Board, view: &View) -> Scene {
        let Bounds { x, y, w, h } = board.bounds;
        let area = Area { x, y, w, h };
        let (colours, backdrop) = palette(board.setting);
        let mut room = room(board, area, colours);
        let colour_of = |link: u8| LINKS[usize::from(link) % LINKS.len()];
        for plate in &board.plates {
            let colour = colour_of(plate.link);
            let pad = fill(mix(colour, WHITE, 0.75), tile(43, 11)).edged(colour, 5.0);
            room.put(on(plate.cell()), [pad, fill(colour, circle(0, 0, 17))]);
        }
        for door in &board.doors {
            let leaves = fill(colour_of(door.link), tile(46, 4)).edged(NIGHT, 2.0);
            let opacity = if view.open_doors.contains(&door.cell()) { 0.25 } else { 1.0 };
            room.put(on(door.cell()), [leaves.faint(opacity), fill(WHITE, circle(0, 0, 16))]);
        }
        view.crates.iter().for_each(|&cell| room.put(on(cell), crate_box()));
        view.targets.iter().for_each(|&cell| room.put(on(cell), target()));
        view.guards.iter().for_each(|it| room.put(on(it.cell()), guard(it.kind)));
        Scene { area, board: room, backdrop: Backdrop::by_day(backdrop) }
    }

    fn mascots() -> [Drawing; 2] {
        [Drawing::of(bomb()), Drawing::of(guard(GuardKind::Normal))]
    }
}

/// The floor, the walls, their faces and their trim; and the backdrop.
fn palette(setting: Setting) -> ([Colour; 4], [Colour; 3]) {
    match setting {
        Setting::Vault => {
            ([0xf2f5f9, 0x46536f, 0x262e42, 0x7f90b2], [0xcfdcee, 0xe9edf3, 0x6f82a8])
        }
        Setting::Museum => {
            ([0xf3ead9, 0x74394a, 0x4c2233, 0xd0ab62], [0xf8f0e4, 0xf3e4d6, 0xb08379])
        }
        Setting::Library => {
            ([0xf1ddb9, 0x65432e, 0x2f1e15, 0x9a6f48], [0xe4e8d6, 0xeee8d2, 0x7f8a66])
        }
        Setting::Harbour => {
            ([0xe9e3d6, 0x3e5c78, 0x283645, 0x8798a6], [0xc4e0ea, 0xeef0e6, 0x3f88a3])
        }
        Setting::Tomb => ([0xf5e6c2, 0xa2733f, 0x5e3d20, 0xc99d60], [0xf6dfc0, 0xfbefd5, 0xcf8f4e]),
    }
}

fn room(board: &Board, area: Area, [floor, wall, face, trim]: [Colour; 4]) -> Drawing {
    let is_floor = |cell: Cell| board.tile(cell) == Tile::Floor;
    let is_wall = |cell: Cell| board.tile(cell) == Tile::Wall;
    let shows_face = |cell: Cell| is_wall(cell) && !is_wall(cell.offset((0, 1)));
    let footprint = area.region(|cell| is_floor(cell) || is_wall(cell));
    let mut room = Drawing::default();
    room.put(scaled(10.0, 22.0, 1.0), [fill(BLACK, footprint.clone()).faint(0.12)]);
    room.put(scaled(0.0, 9.0, 1.0), [fill(mix(wall, BLACK, 0.36), footprint)]);
    room.add([
        fill(floor, area.region(is_floor)),
        fill(0x4a3b1a, area.region(|it| is_floor(it) && (it.x + it.y) % 2 == 0)).faint(0.07),
        fill(NIGHT, area.bands(0, 13, |it| is_floor(it) && is_wall(it.offset((0, -1)))))
            .faint(0.15),
        fill(wall, area.region(is_wall)),
        fill(face, area.bands(FACE_TOP, CELL, shows_face)),
        fill(trim, area.bands(FACE_TOP - 3, FACE_TOP + 3, shows_face)),
        fill(trim, area.bands(0, 5, |it| is_wall(it) && !is_wall(it.offset((0, -1))))),
    ]);
    for cell in area.cells().filter(|&it| shows_face(it) && is_floor(it.offset((0, 1)))) {
        let lamp =
            [fill(0xfff6d2, circle(0, 29, 17)).faint(0.2), fill(0xfff3c9, "M-9 23H9L5 35H-5z")];
        room.put(on(cell), lamp.into_iter().filter(|_| cell.x % 2 == 0));
    }
    room
}

fn guard(kind: GuardKind) -> Vec<Shape> {
    const STEEL: Colour = 0xb9c3d6;
    let uniform = match kind {
        GuardKind::Normal => 0x2b62d9,
        GuardKind::Deaf => 0x6b7896,
        GuardKind::Fast => 0x0a8fb5,
        GuardKind::Brave => 0x26377d,
    };
    let mut shapes = vec![
        shadow(39, 33),
        fill(uniform, "M-29 39v-8q0-23 21-24h16q21 1 21 24v8z"),
        fill(WHITE, "M-8 7h16L0 21z"),
        fill(0xf0c39b, "M-17-15v4a17 19 0 0 0 34 0v-4z"),
        fill(uniform, "M-19-20l-5-14q24-14 48 0l-5 14z"),
        fill(NIGHT, "M-20-22h40v6q-20 8-40 0z"),
        fill(0xffe9a8, "M0-36l5 5-5 6-5-6z"),
        line(NIGHT, 4.5, "M-7-5v1M7-5v1"),
    ];
    shapes.extend(match kind {
        GuardKind::Normal => {
            vec![line(uniform, 5.0, "M29-18q6 9 0 18M38-25q11 16 0 32").faint(0.3)]
        }
        GuardKind::Deaf => vec![fill(0xf08a24, dots(11, &[(-22, -8), (22, -8)])).edged(NIGHT, 3.0)],
        GuardKind::Fast => vec![line(WHITE, 4.5, "M-13 22l8 7-8 7M3 22l8 7-8 7")],
        GuardKind::Brave => vec![
            fill(STEEL, "M-25-16q0-30 25-30q25 0 25 30z").edged(uniform, 4.0),
            fill(STEEL, "M-42 4l20-6 20 6q0 29-20 40-20-11-20-40z").edged(uniform, 4.0),
        ],
    });
    shapes
}

fn target() -> [Shape; 4] {
    [
        shadow(38, 34),
        fill(0x3b2a5c, "M-37-36h74v58h-31v8h13v8h-38v-8h13v-8h-31z"),
        fill(0xa855e8, "M-30-29h60v44h-60z"),
        line(WHITE, 3.5, circle(0, -7, 11) + "M0-23v9M0 0v9M-16-7h9M7-7h9"),
    ]
}

fn crate_box() -> [Shape; 2] {
    const WOOD: Colour = 0x7d5120;
    [fill(0xd9a35c, tile(35, 1)).edged(WOOD, 7.0), line(WOOD, 7.0, "M-35-35l70 70M35-35l-70 70")]
}

fn bomb() -> [Shape; 7] {
    const LIGHT: Colour = 0x3ddc84;
    [
        shadow(39, 28),
        line(NIGHT, 6.0, "M21-15l8-8q4-9 12-7"),
        fill(0xf4581c, "M43-43l3 9 9 3-9 3-3 9-3-9-9-3 9-3z"),
        fill(NIGHT, circle(0, 8, 32)),
        fill(LIGHT, circle(0, 15, 18)).faint(0.45),
        fill(LIGHT, circle(0, 15, 11)),
        fill(WHITE, dots(4, &[(-17, -2), (0, -12), (17, -2)])),
    ]
}
