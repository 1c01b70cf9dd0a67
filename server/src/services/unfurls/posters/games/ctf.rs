//! Backyard CTF, with Blue at the bottom as its first seat sees it.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, Level, Team, Tile, View};

use super::{Backdrop, Illustrated, Scene};
use crate::services::unfurls::posters::drawing::{
    Area, CELL, Colour, Drawing, Shape, WHITE, circle, fill, line, on, rectangle, shadow, tile,
};

const OUTLINE: Colour = 0x26303c;
const LINEN: Colour = 0xfffaf0;
const SKINS: [Colour; 3] = [0xffd9b8, 0xe3a870, 0xb0744a];

impl Illustrated for Ctf {
    const TINT: Colour = 0xcde6f7;

    /// Both teams' starts are on the board, which is public, so there is no fog to draw.
    fn scene(level: &Level, _: &View) -> Scene {
        let area = Area::sized(level.width, level.height);
        let mut yard = lawn(level, area);
        for cell in area.cells() {
            yard.put(on(cell), terrain(level.terrain.at(level.opposite(cell))));
        }
        for team in Team::BOTH {
            yard.put(on(level.opposite(level.flag_home(team))), flag(team));
        }
        for (unit, start) in level.starts() {
            let skin = SKINS[usize::from(unit.0) % SKINS.len()];
            yard.put(on(level.opposite(start)), kid(unit.team(), skin));
        }
        Scene { area, board: yard, backdrop: Backdrop::by_day([0xbfe2f2, 0xeef5e0, 0x5fa552]) }
    }

    fn mascots() -> [Drawing; 2] {
        [kid(Team::Blue, SKINS[1]), kid(Team::Red, SKINS[0])].map(Drawing::of)
    }
}

/// A team's own colour, and that of its grass.
fn colours(team: Team) -> (Colour, Colour) {
    match team {
        Team::Blue => (0x1f66e0, 0xb1d8f6),
        Team::Red => (0xd92f2f, 0xf9c3b8),
    }
}

fn lawn(level: &Level, area: Area) -> Drawing {
    let mut lawn = Drawing::of([
        line(0xb9854f, 46.0, area.outline()),
        line(0xecc794, 34.0, area.outline()),
        fill(0xdfe0de, area.outline()),
    ]);
    for team in Team::BOTH {
        let (colour, grass) = colours(team);
        let is_blanket = |cell: Cell| level.keeps_out(team, level.opposite(cell));
        let line_row = level.border(team) + team.forward().max(0);
        let y = (level.height - line_row) * CELL - 6;
        let dashes = (0..2 * level.width).map(|dash| rectangle(dash * CELL / 2 + 12, y, 26, 12));
        lawn.add([
            fill(grass, area.region(|cell| level.in_zone(team, level.opposite(cell)))),
            fill(LINEN, area.region(is_blanket)),
            fill(colour, area.region(|cell| is_blanket(cell) && cell.x % 2 == 0)).faint(0.16),
            fill(colour, area.region(|cell| is_blanket(cell) && cell.y % 2 == 0)).faint(0.16),
            fill(WHITE, rectangle(0, y, level.width * CELL, 12)),
            fill(colour, dashes.collect::<String>()),
        ]);
    }
    lawn.add([fill(OUTLINE, area.region(|cell| (cell.x + cell.y) % 2 == 0)).faint(0.05)]);
    lawn
}

fn terrain(ground: Tile) -> Vec<Shape> {
    const LEAVES: &str = "M-26-16l6-8m20-4l8 5m16 11l3-9m-33 20l-9 3m27 2l5 8m-45 9l7 6m21 4l8-4";
    const WAVES: &str = "M-28-12q8-8 15 0q7 8 15 0m-4 26q8-8 15 0q7 8 15 0";
    const BLADES: &str =
        "M-20 4q-2-16-10-26m10 26v-34m0 34q2-16 10-26M18 34q-2-16-10-26m10 26v-34m0 34q2-16 10-26";
    match ground {
        Tile::Open => Vec::new(),
        Tile::Hedge => {
            vec![fill(0x2f8a43, tile(47, 24)).edged(0x174d26, 6.0), line(0x6fc063, 9.0, LEAVES)]
        }
        Tile::Pond => vec![fill(0x1fa5c9, tile(54, 14)), line(0xd3f6ff, 5.0, WAVES)],
        Tile::TallGrass => vec![fill(0xcfe07c, tile(53, 14)), line(0x6b8f1f, 5.0, BLADES)],
    }
}

fn flag(team: Team) -> [Shape; 4] {
    let (colour, _) = colours(team);
    let bunting = match team {
        Team::Blue => "M-10-58h60l-16 22 16 22h-60z",
        Team::Red => "M-10-60l64 25-64 25z",
    };
    [
        fill(LINEN, circle(0, 0, 44)).edged(colour, 5.0),
        fill(colour, bunting).edged(OUTLINE, 3.0),
        line(0x6b4423, 6.0, "M-10 24v-86"),
        fill(0xaeb8c4, "M-28 10h36l-5 27h-26z").edged(OUTLINE, 3.0),
    ]
}

fn kid(team: Team, skin: Colour) -> [Shape; 7] {
    let (colour, _) = colours(team);
    let (hair, headgear) = match team {
        Team::Blue => ("", "M-20-29a20 19 0 0 1 40 0h11q2 6-4 6h-47z"),
        Team::Red => (
            "M-20-29q-2-13 6-15l4-5 5 3 6-4 4 5q15 0 15 16z",
            "M-20-35h40l9-9 4 8-8 4 9 5-5 6-9-6h-40z",
        ),
    };
    [
        shadow(43, 27),
        line(OUTLINE, 8.0, "M-10 30v12h-5M10 30v12h5"),
        fill(colour, "M-16-6h32l18 15-8 10-5-3v19h-42v-19l-5 3-8-10z").edged(OUTLINE, 3.0),
        fill(skin, circle(0, -24, 19)).edged(OUTLINE, 3.0),
        fill(0x4a2c17, hair),
        fill(colour, headgear).edged(OUTLINE, 3.0),
        line(OUTLINE, 3.6, "M-7-19v1M7-19v1M-4-12q4 3 8 0"),
    ]
}
