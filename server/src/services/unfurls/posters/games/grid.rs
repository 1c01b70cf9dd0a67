//! Silent Grid.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::grid::{
    Direction, Edge, EnemyKind, Gate, Grid, Level, NodeKind, Position, Setting, View,
};
use zeno::{Point, Transform};

use super::{Backdrop, Illustrated, Scene};
use crate::services::unfurls::posters::drawing::{
    Area, BLACK, CELL, Colour, Drawing, Shape, WHITE, circle, dots, fill, line, mix, on, rectangle,
    scaled, tile, turned,
};

const SOOT: Colour = 0x22292f;
const STONE: Colour = 0xfbf6e9;
const FRIEND: Colour = 0x1f5fc4;
const IRON: Colour = 0x0b7f86;
const SKIN: Colour = 0xf3c8a2;
const GOLD: Colour = 0xffcf47;
/// On wider grounds the marks are drawn larger than life, or they would be too small to see.
const LIFE_SIZE_CELLS: f32 = 48.0;
/// Figures are drawn larger than in play, since a card is small.
const FIGURE_SCALE: f32 = 1.25;

/// Lays marks on a level's nodes and edges.
struct Surveyor {
    magnification: f32,
}

impl Illustrated for Grid {
    const TINT: Colour = 0xc4dbb8;

    fn scene(level: &Level, _: &View) -> Scene {
        let area = area(level);
        let (colours, backdrop) = palette(level.setting);
        let mut board = grounds(area, colours);
        let surveyor =
            Surveyor { magnification: (area.w.max(area.h) as f32 / LIFE_SIZE_CELLS).max(1.0) };
        let opening = Position::start(level);
        for (index, enemy) in level.enemies.iter().enumerate() {
            let Some(farthest) = opening.sight(level, index).last() else { continue };
            let (place, length) = surveyor.ray(level[enemy.node].cell, level[farthest].cell);
            let beam = format!("M0-5L{0}-30q16 30 0 60L0 5z", length + 14);
            board.put(place, [fill(0xff6f61, beam).faint(0.6)]);
        }
        for edge in &level.edges {
            let (place, length) = surveyor.ray(level[edge.from].cell, level[edge.to].cell);
            board.put(place, track(edge, length));
            // `Transform::pre_translate` goes the wrong way in a place that is turned.
            let Point { x, y } = place.transform_point(Point::new(length as f32 / 2.0, 0.0));
            board.put(Transform { x, y, ..place }, edge_marks(edge));
        }
        for node in &level.nodes {
            let place = surveyor.on(node.cell);
            board.put(place, stone(node.kind));
            if let Some(direction) = node.redirect {
                let arrow = fill(WHITE, "M16 0L1 13V5H-13V-5H1V-13z");
                board.put(turned(place, degrees(direction)), [arrow]);
            }
        }
        let stand = |cell: Cell| surveyor.on(cell).pre_scale(FIGURE_SCALE, FIGURE_SCALE);
        level.enemies.iter().for_each(|it| board.put(stand(level[it.node].cell), enemy(it.kind)));
        board.put(stand(level[level.start].cell), agent());
        Scene { area, board, backdrop: Backdrop::by_day(backdrop) }
    }

    fn mascots() -> [Drawing; 2] {
        [agent(), enemy(EnemyKind::Sentry)].map(|figure| {
            let mut mascot = Drawing::default();
            mascot.put(scaled(0.0, 24.0, 1.55), figure);
            mascot
        })
    }
}

impl Surveyor {
    fn on(&self, cell: Cell) -> Transform {
        on(cell).pre_scale(self.magnification, self.magnification)
    }

    /// The place in which a line from one cell to the other runs east, and its length there.
    fn ray(&self, from: Cell, to: Cell) -> (Transform, i32) {
        let cells = ((to.x - from.x) as f32).hypot((to.y - from.y) as f32);
        let heading = Direction::between(from, to).map_or(0.0, degrees);
        (turned(self.on(from), heading), (cells * CELL as f32 / self.magnification) as i32)
    }
}

/// Clockwise from east.
fn degrees(direction: Direction) -> f32 {
    45.0 * direction.index() as f32 - 90.0
}

fn area(level: &Level) -> Area {
    let span = |axis: fn(Cell) -> i32| {
        let places = level.nodes.iter().map(|node| axis(node.cell));
        let first = places.clone().min().unwrap_or(0);
        (first, places.max().unwrap_or(0) - first + 1)
    };
    let (x, w) = span(|cell| cell.x);
    let (y, h) = span(|cell| cell.y);
    Area { x, y, w, h }
}

/// The ground, its border and its cross-section; and the backdrop.
fn palette(setting: Setting) -> ([Colour; 3], [Colour; 3]) {
    match setting {
        Setting::Garden => ([0xa9c79a, 0x5a9157, 0xa0714a], [0xcfe6ee, 0xf2f1da, 0x6f9f68]),
        Setting::Marsh => ([0x93bdb0, 0x6f9450, 0x75604a], [0xd9e4d8, 0xecefdd, 0x5f8a7a]),
        Setting::Snowfield => ([0xe2eaf5, 0x3f7068, 0x858ca3], [0xa9c4e8, 0xc9d8ef, 0x5573a8]),
        Setting::Desert => ([0xecd6a6, 0xbf7d55, 0x9c6243], [0xf7d9bd, 0xfcefd8, 0xcc7d58]),
        Setting::Castle => ([0xc9c1b1, 0x8d8b93, 0x6b6a75], [0xd8d9ec, 0xf3e9e4, 0x7f7ba3]),
    }
}

fn grounds(area: Area, [ground, border, rock]: [Colour; 3]) -> Drawing {
    let (left, top) = (area.x * CELL - 12, area.y * CELL - 14);
    let (width, height) = (area.w * CELL + 24, area.h * CELL + 10);
    let verge = format!("M{left} {}v-{height}h{width}v{height}", top + height);
    Drawing::of([
        fill(BLACK, rectangle(left - 6, top + 20, width + 12, height + 14)).faint(0.14),
        fill(ground, rectangle(left, top, width, height)),
        line(mix(border, BLACK, 0.25), 26.0, verge.clone()),
        line(border, 17.0, verge),
        fill(rock, rectangle(left - 13, top + height, width + 26, 26)),
    ])
}

fn track(edge: &Edge, length: i32) -> Vec<Shape> {
    let band = |colour: Colour, width: i32| fill(colour, rectangle(0, -width / 2, length, width));
    match (edge.slippery, edge.breakable) {
        (true, _) => vec![band(0x3380ab, 28), band(0xb4e6fc, 24)],
        (false, true) => vec![band(0x4a3222, 14)],
        (false, false) => vec![band(0x3b4a3e, 6)],
    }
}

/// Around the middle of an edge that runs east.
fn edge_marks(edge: &Edge) -> Vec<Shape> {
    let mut marks = Vec::new();
    if edge.breakable {
        let planks: String = (-2..=2).map(|plank| rectangle(11 * plank - 4, -13, 8, 26)).collect();
        marks.push(fill(0xdc9a50, planks).edged(0x4a2c12, 1.5));
    } else if edge.slippery {
        marks.push(line(WHITE, 2.5, "M-23 6l6-12M-15 6l6-12M13 6l6-12"));
    }
    if edge.blocked {
        marks.push(fill(0xa9afbd, rectangle(-6, -25, 12, 50)).edged(0x545a68, 3.0));
    } else if edge.directed {
        marks.push(fill(SOOT, "M14 0L-11 14-5 0-11-14z").edged(STONE, 2.0));
    }
    if let Some(gate) = edge.gate.filter(|_| !edge.blocked) {
        let leaves =
            if gate == Gate::Open { "M0-29h24v8H0zM0 21h24v8H0z" } else { "M-5-25H5v50H-5z" };
        marks.push(fill(WHITE, leaves).edged(IRON, 3.0));
        marks.push(fill(IRON, dots(7, &[(0, -25), (0, 25)])).edged(WHITE, 2.0));
    }
    marks
}

fn stone(kind: NodeKind) -> Vec<Shape> {
    let rim = |radius: i32| fill(0x6f7a62, circle(0, 4, radius));
    match kind {
        NodeKind::Normal | NodeKind::Start => vec![rim(18), fill(STONE, circle(0, 0, 18))],
        NodeKind::Goal => vec![
            rim(23),
            fill(GOLD, circle(0, 0, 22)).edged(0xfff3c4, 3.0),
            line(SOOT, 3.5, "M0 0v-48"),
            fill(FRIEND, "M1-48l30 10-30 11z").edged(WHITE, 1.5),
        ],
        NodeKind::Breakable => vec![
            rim(21),
            fill(0xe3ae72, "M-9-21h18l12 12v18l-12 12h-18l-12-12v-18z"),
            line(0x6b3f1a, 2.0, "M-4-21l5 11-5 9 8 7-2 15M4 6l9-3 8 4M-4-1l-9 3-8-4"),
        ],
        NodeKind::Redirector => {
            vec![rim(23), fill(0x7a4fd0, circle(0, 0, 22)).edged(0xd9c9ff, 2.5)]
        }
        NodeKind::Trap => vec![
            fill(SOOT, tile(21, 4)).edged(0x7b8292, 3.0),
            fill(
                0xdfe4ee,
                "M-15-1l5-15 5 15 5-15 5 15 5-15 5 15zM-15 15l5-15 5 15 5-15 5 15 5-15 5 15z",
            ),
        ],
        NodeKind::Lever => vec![
            fill(0xc9f1ee, "M-22 0l11-19h22l11 19-11 19h-22z").edged(IRON, 3.5),
            line(SOOT, 5.0, "M0 0l-20-18"),
            fill(SOOT, "M-12 8a12 13 0 0 1 24 0z"),
            fill(IRON, circle(-22, -20, 7)).edged(WHITE, 2.0),
        ],
    }
}

fn base(colour: Colour) -> Vec<Shape> {
    vec![
        fill(SOOT, "M-15 0v4a15 9 0 0 0 30 0v-4z"),
        fill(colour, "M-15 0a15 9 0 0 0 30 0a15 9 0 0 0-30 0z"),
    ]
}

fn agent() -> Vec<Shape> {
    let mut shapes = base(0x213f6b);
    shapes.extend([
        fill(FRIEND, "M-10 1q10 5 20 0l-2-19q-8-7-16 0z"),
        fill(SKIN, circle(0, -29, 8)),
        fill(GOLD, "M-8-23q8 4 16 0l1 5-4 1 3 10-5-1-2-8q-6 0-10-2z"),
        fill(0x16294d, "M-14-33l6-2 2-8q6 2 12 0l2 8 6 2q-14 5-28 0z").edged(0x16294d, 1.0),
        line(SOOT, 2.4, "M-3-28v.5M3-28v.5"),
    ]);
    shapes
}

fn enemy(kind: EnemyKind) -> Vec<Shape> {
    const HOUND: &str =
        "M-18 2l-1-17q1-7 9-7h13l3-9q2-6 9-5l5 5 8 2q1 6-4 7l-8 1-3 8v15h-6l-1-10h-16l-2 10z";
    let soldier = |headgear: Shape| {
        vec![
            fill(0xc4262f, "M-9 1q9 5 18 0l2-19q-11-8-22 0z"),
            line(0xfff3d6, 2.5, "M-9-8q9 3 18 0"),
            fill(SKIN, circle(0, -29, 8)),
            line(SOOT, 2.4, "M-3-27v.5M3-27v.5"),
            headgear,
        ]
    };
    let mut shapes = base(0x63282f);
    shapes.extend(match kind {
        EnemyKind::Guard => soldier(fill(0x8f1820, "M-8-32l-3-9q11-6 22 0l-3 9z")),
        EnemyKind::Sentry => soldier(fill(SOOT, "M-10-31q-4-24 10-24q14 0 10 24q-10-3-20 0z")),
        EnemyKind::Hound => vec![
            line(0x8a4719, 4.0, "M-16-17q-9-3-8-14"),
            fill(0xb5642b, HOUND).edged(0x4a2c12, 1.5),
            line(0xd92b35, 4.0, "M3-22l11 5"),
            line(SOOT, 2.4, "M16.5-31v.5"),
        ],
    });
    shapes
}
