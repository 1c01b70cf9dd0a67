//! Reactor Maintenance.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Board, Carrier, Patch, Prop, Quantity, Reactor, View};

use super::{Backdrop, Illustrated, Scene};
use crate::services::unfurls::posters::drawing::{
    Area, BLACK, CELL, Colour, Drawing, Shape, WHITE, circle, fill, line, on, scaled, shadow, tile,
    turned,
};

const CASING: Colour = 0x1c252d;
const STEEL: Colour = 0x6b7a85;
const DULL: Colour = 0x4b5862;
const PALE: Colour = 0xf4f7f8;
const WARNING: Colour = 0xffc93d;
const SIGNAL: Colour = 0x6ff0dc;
const WALL: Colour = 0x34434e;

impl Illustrated for Reactor {
    const TINT: Colour = 0xc9d1d1;

    fn scene(board: &Board, view: &View) -> Scene {
        let width = board.tiles.first().map_or(0, String::len);
        let area = Area::sized(width as i32, board.tiles.len() as i32);
        let floor = board.floor();
        let is_floor = |cell: Cell| floor.cells().binary_search(&cell).is_ok();
        let mut hall = hall(area, &is_floor);
        view.surface.iter().for_each(|patch| hall.put(on(patch.cell()), stains(*patch)));
        for (site, &it) in board.sites.iter().zip(&view.props) {
            let is_turned = matches!(it, Prop::Door { .. }) && !is_floor(site.cell.offset((1, 0)));
            hall.put(turned(on(site.cell), if is_turned { 90.0 } else { 0.0 }), prop(it));
        }
        view.leaks.iter().for_each(|it| hall.put(on(it.access), leak(it.carrier)));
        hall.put(on(view.robot.cell), robot());
        Scene { area, board: hall, backdrop: Backdrop::by_day([0xc3cfd6, 0xe4e9ea, 0x5b6d79]) }
    }

    fn mascots() -> [Drawing; 2] {
        let mut reactor = Drawing::of([shadow(39, 30)]);
        reactor.put(scaled(0.0, 0.0, 0.8), core());
        [Drawing::of(robot()), reactor]
    }
}

fn hall(area: Area, is_floor: &dyn Fn(Cell) -> bool) -> Drawing {
    let shows_face = |cell: Cell| !is_floor(cell) && is_floor(cell.offset((0, 1)));
    let mut hall = Drawing::default();
    hall.put(scaled(0.0, 12.0, 1.0), [line(BLACK, 26.0, area.outline()).faint(0.2)]);
    hall.add([
        fill(WALL, area.outline()).edged(WALL, 18.0),
        fill(0xa3adb0, area.region(is_floor)),
        fill(0x5b6d79, area.bands(62, CELL, shows_face)),
        fill(0x8496a1, area.bands(57, 65, shows_face)),
    ]);
    let plate = [fill(0xc9d1d1, tile(48, 5))];
    area.cells().filter(|&it| is_floor(it)).for_each(|cell| hall.put(on(cell), plate.clone()));
    let shade = area.bands(0, 13, |it| is_floor(it) && !is_floor(it.offset((0, -1))));
    hall.add([fill(BLACK, shade).faint(0.16)]);
    hall
}

fn stains(patch: Patch) -> impl Iterator<Item = Shape> {
    Quantity::ALL.into_iter().filter(move |&it| patch.tenths(it) > 0).map(move |quantity| {
        let tenths = patch.tenths(quantity);
        let reach = (14 + 3 * i32::from(tenths) / 2).min(CELL / 2);
        let glow = |colour: Colour| {
            fill(colour, tile(49, 5)).faint((0.15 + f32::from(tenths) / 110.0).min(0.7))
        };
        match quantity {
            Quantity::Fuel => fill(0x8f1d33, tile(reach, reach * 2 / 3)).faint(0.6),
            Quantity::Water => fill(0x3aa5f5, tile(reach, reach * 2 / 3)).faint(0.5),
            Quantity::Electricity => glow(0xffe100),
            Quantity::Heat => glow(0xff6a00),
        }
    })
}

fn hue(carrier: Carrier) -> Colour {
    match carrier {
        Carrier::Fuel => 0xf0485a,
        Carrier::Coolant => 0x3aa5f5,
        Carrier::Electricity => 0xffd21f,
    }
}

fn emblem(carrier: Carrier, colour: Colour) -> Shape {
    match carrier {
        Carrier::Fuel => fill(colour, "M0-16q11 13 11 19a11 11 0 0 1-22 0q0-6 11-19z"),
        Carrier::Coolant => line(colour, 4.0, "M0-15v30M-13-7.5l26 15M-13 7.5l26-15"),
        Carrier::Electricity => fill(colour, "M3-17L-11 3h9l-2 14L11-3H1z"),
    }
}

fn prop(prop: Prop) -> Vec<Shape> {
    let bed = || fill(STEEL, tile(40, 8)).edged(CASING, 3.0);
    match prop {
        Prop::Source { carrier, enabled } => {
            let (disc, sign) =
                if enabled { (hue(carrier), CASING) } else { (CASING, hue(carrier)) };
            vec![bed(), fill(disc, circle(0, 0, 32)).edged(CASING, 3.0), emblem(carrier, sign)]
        }
        Prop::Consumer { enabled, .. } => vec![
            fill(STEEL, "M-29 32h14v9h-14zM15 32h14v9h-14zM-24-41h16v8h-16zM8-41h16v8H8z"),
            fill(CASING, tile(35, 7)),
            line(if enabled { 0x3ddc84 } else { DULL }, 8.0, "M-20-23h40"),
            line(0x97a5b0, 4.0, "M0-5v13M-7 0a12 12 0 1 0 14 0"),
        ],
        Prop::Junction { .. } => vec![
            fill(CASING, "M-17-38h34l21 21v34l-21 21h-34l-21-21v-34z"),
            line(PALE, 6.0, "M0-21v17l-15 13v11M0-4l15 13v11"),
        ],
        Prop::Door { open: true } => {
            vec![fill(STEEL, "M-19-56h38v22h-38zM-19 34h38v22h-38z").edged(CASING, 3.0)]
        }
        Prop::Door { open: false } => vec![
            fill(CASING, "M-13-50h26v100h-26z"),
            line(WARNING, 6.0, "M-8-28l16-9M-8-7l16-9M-8 16l16-9M-8 37l16-9"),
        ],
        Prop::Terminal => vec![
            fill(CASING, "M-37-33h74v54h-29v7h12v7h-40v-7h12v-7h-29z").edged(CASING, 3.0),
            line(SIGNAL, 4.0, circle(0, -6, 5) + "M-24-6q24-30 48 0-24 30-48 0z"),
        ],
        Prop::Supply { .. } => vec![
            line(CASING, 5.0, "M-11-20v-10h22v10"),
            fill(CASING, "M-30-20h60v48h-60z").edged(PALE, 5.0),
            line(0xff8a2a, 8.0, "M0-7v22M-11 4h22"),
        ],
        Prop::Sprinkler { .. } => {
            let wheel = circle(0, 0, 23) + "M0-23v46M-20-11.5l40 23M-20 11.5l40-23";
            vec![bed(), fill(CASING, circle(0, 0, 33)), line(hue(Carrier::Coolant), 6.0, wheel)]
        }
        Prop::Reactor { .. } => core(),
    }
}

fn core() -> Vec<Shape> {
    const TREFOIL: &str = "M-4-7l-9-16a26 26 0 0 1 26 0l-9 16zM8 0h18a26 26 0 0 1-13 23l-9-16z\
                           M-8 0h-18a26 26 0 0 0 13 23l9-16z";
    vec![
        fill(CASING, circle(0, 0, 51)),
        line(WARNING, 5.0, circle(0, 0, 44)),
        fill(0x0b0f13, circle(0, 0, 33)).edged(DULL, 6.0),
        fill(WARNING, circle(0, 0, 4) + TREFOIL),
    ]
}

fn leak(carrier: Carrier) -> [Shape; 2] {
    const RUPTURE: &str =
        "M0-30l7 17 20-10-9 18 17 9-20 4 5 20-16-13-13 16-2-20-21-2 16-13-10-16 20 5z";
    [fill(CASING, RUPTURE).edged(hue(carrier), 4.0), fill(hue(carrier), circle(0, 0, 6))]
}

fn robot() -> [Shape; 7] {
    [
        shadow(36, 30),
        line(CASING, 6.0, "M0-26v-15M-24 8l-9 9M24 8l9 9"),
        fill(CASING, "M-20 20h40a8 8 0 0 1 0 16h-40a8 8 0 0 1 0-16z"),
        fill(WHITE, "M-12-28h24q13 0 13 13v28q0 9-9 9h-32q-9 0-9-9v-28q0-13 13-13z")
            .edged(CASING, 4.0),
        fill(CASING, "M-10-19h20a9 9 0 0 1 0 18h-20a9 9 0 0 1 0-18z"),
        line(SIGNAL, 6.0, "M-8-12v4M8-12v4"),
        line(0xff8a2a, 6.0, "M-9 10h18"),
    ]
}
