//! How much clutter each piece of a sketch adds, and how to take it away.

use std::collections::BTreeSet;

use super::sketch::{Ends, GridSketch, Path, Stone, ends};
use crate::core::cell::Cell;
use crate::games::grid::{Action, Event, Level, Position, rules};

const PIECE: u32 = 12;
const ENEMY: u32 = 14;
const ICE: u32 = 3;
/// Ice with no more ice in line does nothing.
const LONE_ICE: u32 = 30;
const DIAGONAL: u32 = 12;
const GAP: u32 = 2;
const LOPSIDED_GAP: u32 = 5;
const BLIND_ALLEY: u32 = 8;
/// A stone that the winning line neither meets nor passes beside.
const UNUSED_STONE: u32 = 8;
/// It is legal, but looks as if the game were lost already.
const WATCHED_START: u32 = 25;
/// A third move or more between two stones. Pacing is dull, even if it adds difficulty.
const DITHER: u32 = 25;

pub(super) fn cost(sketch: &GridSketch, level: &Level, line: &[Action]) -> u32 {
    let mut used = BTreeSet::from([sketch.start]);
    let mut position = Position::start(level);
    let is_watched = position.witness(level).is_some();
    let mut stops = vec![position.player];
    for &Action::Move { direction } in line {
        let _ = rules::play(level, &mut position, direction, |event| {
            if let Event::Moved { x, y, .. } = event {
                used.insert(Cell::new(x, y));
            }
        });
        stops.push(position.player);
    }
    let dithers = stops.windows(4).filter(|it| it[..2] == it[2..]).count() as u32;
    let stones = sketch.stones.iter().map(|(&cell, &stone)| {
        let is_used = used.contains(&cell) || sketch.joined(cell).any(|next| used.contains(&next));
        let is_blind =
            sketch.joined(cell).count() == 1 && ![sketch.start, sketch.goal].contains(&cell);
        PIECE * u32::from(stone != Stone::Plain)
            + BLIND_ALLEY * u32::from(is_blind)
            + UNUSED_STONE * u32::from(!is_used)
    });
    let paths = sketch.paths.iter().map(|(&pair, &path)| match path {
        Path::Plain if is_diagonal(pair) => DIAGONAL,
        Path::Plain => 0,
        Path::Ice if is_in_run(sketch, pair) => ICE,
        Path::IcyBridge | Path::IcyGate(_) if is_in_run(sketch, pair) => ICE + PIECE,
        Path::Ice | Path::IcyBridge | Path::IcyGate(_) => LONE_ICE,
        Path::Bridge | Path::Wall | Path::Gate(_) | Path::OneWay { .. } => PIECE,
    });
    let gaps = sketch.gaps().map(|(one, other)| {
        let twin = ends(sketch.twin(one), sketch.twin(other));
        if sketch.paths.contains_key(&twin) { LOPSIDED_GAP } else { GAP }
    });
    stones.chain(paths).chain(gaps).sum::<u32>()
        + ENEMY * sketch.enemies.len() as u32
        + WATCHED_START * u32::from(is_watched)
        + DITHER * dithers
}

pub(super) fn simplifications(sketch: &GridSketch) -> Vec<GridSketch> {
    let mut all = Vec::new();
    let mut offer = |change: &dyn Fn(&mut GridSketch)| {
        let mut simpler = sketch.clone();
        change(&mut simpler);
        all.push(simpler);
    };
    for (&cell, _) in sketch.stones.iter().filter(|(_, stone)| **stone != Stone::Plain) {
        offer(&|it| _ = it.stones.insert(cell, Stone::Plain));
    }
    for (&pair, &path) in &sketch.paths {
        if is_diagonal(pair) {
            offer(&|it| _ = it.paths.remove(&pair));
        } else if matches!(path, Path::IcyBridge | Path::IcyGate(_)) {
            offer(&|it| _ = it.paths.insert(pair, Path::Ice));
        } else if path != Path::Plain {
            offer(&|it| make_plain(it, pair));
        }
    }
    for enemy in 0..sketch.enemies.len() {
        offer(&|it| _ = it.enemies.remove(enemy));
    }
    all
}

/// Makes a path plain, and with it any ice that this leaves alone.
fn make_plain(sketch: &mut GridSketch, pair: Ends) {
    sketch.paths.insert(pair, Path::Plain);
    for next in in_line(pair) {
        if sketch.paths.get(&next) == Some(&Path::Ice) && !is_in_run(sketch, next) {
            sketch.paths.insert(next, Path::Plain);
        }
    }
}

fn is_in_run(sketch: &GridSketch, pair: Ends) -> bool {
    in_line(pair).iter().any(|next| sketch.paths.get(next).is_some_and(|path| path.is_icy()))
}

/// The places for a path straight before and after this one.
fn in_line((one, other): Ends) -> [Ends; 2] {
    let (dx, dy) = (other.x - one.x, other.y - one.y);
    [(one.offset((-dx, -dy)), one), (other, other.offset((dx, dy)))]
}

fn is_diagonal((one, other): Ends) -> bool {
    one.manhattan(other) == 2
}
