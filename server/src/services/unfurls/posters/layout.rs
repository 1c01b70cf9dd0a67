//! Where things go on a poster, in pixels.

use super::drawing::{
    BLACK, CELL, Colour, Drawing, WHITE, circle, dots, fill, mix, rectangle, scaled, tile, turned,
};
use super::games::{self, Backdrop, Scene};
use super::{HEIGHT, WIDTH};

pub const MOST_BOARDS: usize = 3;

const W: i32 = WIDTH as i32;
const H: i32 = HEIGHT as i32;
const PAPER: Colour = 0xf6f3ec;
const ACCENT: Colour = 0xbd4410;
/// Around a board, in its own units, for what it draws beyond its cells.
const BRIM: i32 = 30;
const LARGEST_CELL: f32 = 125.0;
/// Beside a board, for a mascot to stand in.
const MASCOT_ROOM: f32 = 215.0;
/// The sky's gradient is so many pixels of one colour at a time.
const SKY_STEP: usize = 10;

/// One board with its game's mascots on either side, or a few in a row with the mascots below.
pub fn boards(panels: Vec<(Scene, [Drawing; 2])>) -> Drawing {
    let width = W / panels.len() as i32;
    let mut poster = Drawing::default();
    for (index, (scene, mascots)) in (0..).zip(panels) {
        let mut panel = backdrop(scene.backdrop, width);
        if width == W {
            add_alone(&mut panel, scene, mascots);
        } else {
            add_in_row(&mut panel, scene, mascots, width);
        }
        poster.nest(scaled((index * width) as f32, 0.0, 1.0), panel);
        poster.add((index > 0).then(|| fill(PAPER, rectangle(index * width - 3, 0, 6, H))));
    }
    let corner = scaled(52.0, 52.0, 0.62);
    poster.put(corner, [fill(PAPER, tile(52, 22))]);
    poster.nest(corner, logo());
    poster
}

/// The logo over a tile for each game.
pub fn site() -> Drawing {
    let mut poster = Drawing::of([fill(PAPER, rectangle(0, 0, W, H))]);
    poster.nest(scaled(W as f32 / 2.0, 180.0, 2.9), logo());
    let pitch = (W - 100) as f32 / games::ALL.len() as f32;
    for (index, art) in games::ALL.iter().enumerate() {
        let place = scaled(50.0 + pitch * (index as f32 + 0.5), 450.0, pitch / 150.0);
        poster.put(place, [fill(art.tint, tile(68, 18))]);
        let [mascot, _] = (art.mascots)();
        poster.nest(place, mascot);
    }
    poster
}

pub fn add_play_sign(poster: &mut Drawing) {
    let sign = [
        fill(BLACK, circle(0, 6, 86)).faint(0.2),
        fill(ACCENT, circle(0, 0, 76)).edged(WHITE, 8.0),
        fill(WHITE, "M-18-31l52 31-52 31z").edged(WHITE, 10.0),
    ];
    poster.put(scaled(W as f32 / 2.0, H as f32 / 2.0, 1.0), sign);
}

fn add_alone(panel: &mut Drawing, scene: Scene, mascots: [Drawing; 2]) {
    let board_width = add_board(panel, scene, W, H);
    let room = (W as f32 - board_width) / 2.0;
    if room >= MASCOT_ROOM {
        let scale = (room / 125.0).min(2.5);
        for (x, mascot) in [room / 2.0, W as f32 - room / 2.0].into_iter().zip(mascots) {
            panel.nest(scaled(x, 560.0 - 40.0 * scale, scale), mascot);
        }
    }
}

fn add_in_row(panel: &mut Drawing, scene: Scene, mascots: [Drawing; 2], width: i32) {
    let mut board = Drawing::default();
    add_board(&mut board, scene, width, 450);
    panel.nest(scaled(0.0, 50.0, 1.0), board);
    for (aside, mascot) in [-62, 62].into_iter().zip(mascots) {
        panel.nest(scaled((width / 2 + aside) as f32, 558.0, 1.1), mascot);
    }
}

/// Fits a board into the middle of a box, and returns how wide that made it.
fn add_board(
    panel: &mut Drawing,
    Scene { area, board, .. }: Scene,
    width: i32,
    height: i32,
) -> f32 {
    const MARGIN: i32 = 14;
    let extent = |cells: i32| (cells * CELL + 2 * BRIM) as f32;
    let fit = |pixels: i32, cells: i32| (pixels - 2 * MARGIN) as f32 / extent(cells);
    let scale = fit(width, area.w).min(fit(height, area.h)).min(LARGEST_CELL / CELL as f32);
    let offset = |pixels: i32, first: i32, cells: i32| {
        pixels as f32 / 2.0 - scale * (first * CELL + cells * CELL / 2) as f32
    };
    panel.nest(scaled(offset(width, area.x, area.w), offset(height, area.y, area.h), scale), board);
    scale * extent(area.w)
}

/// A sky over two ranges of hills.
fn backdrop(Backdrop { sky, haze, shade, is_night }: Backdrop, width: i32) -> Drawing {
    let strip = |y: i32| {
        let colour = mix(sky, haze, (y as f32 / 440.0).min(1.0));
        fill(colour, rectangle(0, y, width, SKY_STEP as i32))
    };
    let mut backdrop = Drawing::of((0..H).step_by(SKY_STEP).map(strip));
    if is_night {
        let stars: Vec<_> =
            (1..width / 16).map(|n| (n * 16, 12 + (n * n * 37 + n * 101) % 420)).collect();
        backdrop.add([fill(0xdfe6ff, dots(2, &stars)).faint(0.55)]);
    }
    let orb = |radius| fill(0xfffdf2, circle(width - 96, 84, radius));
    backdrop.add([orb(62).faint(0.12), orb(50).faint(0.2), orb(38)]);
    let hills = [
        (0.16, "M0 440C140 380 300 430 480 450C700 474 900 372 1200 420V630H0z"),
        (0.32, "M0 520C200 470 380 520 620 530C840 540 1000 478 1200 510V630H0z"),
    ];
    let across = scaled(0.0, 0.0, 1.0).pre_scale(width as f32 / W as f32, 1.0);
    backdrop.put(across, hills.map(|(depth, path)| fill(mix(haze, shade, depth), path)));
    backdrop
}

/// As `client/icon.svg`, around the origin.
fn logo() -> Drawing {
    let mut logo = Drawing::default();
    for (x, y) in [(-18.0, -18.0), (-18.0, 18.0), (18.0, 18.0)] {
        logo.put(scaled(x, y, 1.0), [fill(0x6b7794, tile(16, 5))]);
    }
    logo.put(turned(scaled(18.0, -18.0, 1.0), 45.0), [fill(0xf2763a, tile(13, 5))]);
    logo
}
