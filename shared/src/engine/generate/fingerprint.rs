//! Telling whether two levels are one, turned, mirrored or moved.

use crate::core::cell::Cell;
use crate::core::digest::{Digest, Encoder};

/// One thing on a board. Whatever way it points or turns is given as further cells, so that it
/// turns with the board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Feature {
    /// What it is, in a game's own numbers.
    pub kind: Vec<u32>,
    pub cells: Vec<Cell>,
}

impl Feature {
    pub fn new(kind: &[u32], cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { kind: kind.to_vec(), cells: cells.into_iter().collect() }
    }
}

/// The same for all eight ways to lay the features down. Training names its puzzles by it, so a
/// change would let a site's stored puzzles be made again.
pub(super) fn fingerprint(features: &[Feature]) -> Digest {
    let least = (0..8).map(|way| laid_down(features, way)).min().unwrap_or_default();
    let mut encoder = Encoder::default();
    for Feature { kind, cells } in least {
        encoder.count(kind.len());
        kind.into_iter().for_each(|number| encoder.u32(number));
        encoder.count(cells.len());
        cells.into_iter().for_each(|cell| encoder.cell(cell));
    }
    encoder.digest()
}

/// Sorted, and moved against the top left corner.
fn laid_down(features: &[Feature], way: u8) -> Vec<Feature> {
    let turned = || features.iter().flat_map(|it| &it.cells).map(|&cell| turn(cell, way));
    let left = turned().map(|cell| cell.x).min().unwrap_or(0);
    let top = turned().map(|cell| cell.y).min().unwrap_or(0);
    let place = |&cell: &Cell| turn(cell, way).offset((-left, -top));
    let mut placed: Vec<_> =
        features.iter().map(|it| Feature::new(&it.kind, it.cells.iter().map(place))).collect();
    placed.sort_unstable();
    placed
}

/// The three bits of `way` mirror left to right, top to bottom, and about the diagonal.
fn turn(Cell { x, y }: Cell, way: u8) -> Cell {
    let x = if way & 1 == 0 { x } else { -x };
    let y = if way & 2 == 0 { y } else { -y };
    if way & 4 == 0 { Cell::new(x, y) } else { Cell::new(y, x) }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::games;

    fn of(file: &Value) -> Digest {
        let generator = games::find(file["game"].as_str().unwrap()).unwrap().generator().unwrap();
        generator.fingerprint(&file.to_string()).unwrap()
    }

    /// A corner of three nodes, with a sentry at its end that faces the bend.
    fn corner(way: u8, anticlockwise: bool) -> Value {
        let node = |id, x, y, kind| {
            let Cell { x, y } = turn(Cell::new(x, y), way);
            json!({"id": id, "x": x + i32::from(way), "y": y, "type": kind})
        };
        let facing = ["N", "N", "S", "S", "W", "W", "E", "E"][usize::from(way)];
        json!({
            "game": "grid",
            "nodes": [node("a", 0, 0, "start"), node("b", 2, 0, "goal"), node("c", 2, 1, "normal")],
            "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c", "slippery": true}],
            "enemies":
                [{"node": "c", "type": "sentry", "facing": facing, "anticlockwise": anticlockwise}],
        })
    }

    #[test]
    fn a_grid_level_is_the_same_every_way_round_and_a_mirror_reverses_its_sentries() {
        let upright = of(&corner(0, false));
        for way in 0..8_u8 {
            let is_mirrored = way.count_ones() % 2 == 1;
            assert_eq!(of(&corner(way, is_mirrored)), upright, "{way}");
            assert_ne!(of(&corner(way, !is_mirrored)), upright, "{way}");
        }
    }

    #[test]
    fn a_charges_level_is_the_same_every_way_round_until_a_piece_moves() {
        let of = |tiles: &[&str]| of(&json!({"game": "charges", "tiles": tiles}));
        let upright = of(&["T.C.", ".#.G"]);
        assert_eq!(of(&[".C.T", "G.#."]), upright);
        assert_eq!(of(&[".T", "#.", ".C", "G."]), upright);
        assert_eq!(of(&["#G.#.", "#.C.T"]), upright);
        assert_ne!(of(&["T..C", ".#.G"]), upright);
        assert_ne!(of(&["G.C.", ".#.T"]), upright);
    }
}
