//! A rough picture of a level, for lists, where the true one would be too large to send.

use crate::core::cell::Cell;
use crate::core::limits::BOARD_SIDE;

/// What a cell of a miniature shows. Where several fall on one cell, the last in this list shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Feature {
    Ground,
    Solid,
    Danger,
    Goal,
    Player,
}

impl Feature {
    pub const ALL: [Self; 5] = [Self::Ground, Self::Solid, Self::Danger, Self::Goal, Self::Player];

    pub fn symbol(self) -> char {
        match self {
            Self::Ground => '.',
            Self::Solid => '#',
            Self::Danger => '!',
            Self::Goal => '*',
            Self::Player => '@',
        }
    }
}

/// Rows of symbols, with a space where there is nothing. They are scaled down to fit a board.
pub fn rows(features: &[(Cell, Feature)]) -> Vec<String> {
    let range = |axis: fn(Cell) -> i32| {
        let places = features.iter().map(|&(cell, _)| i64::from(axis(cell)));
        let first = places.clone().min().unwrap_or(0);
        (first, places.max().map_or(0, |last| last - first))
    };
    let ((left, width), (top, height)) = (range(|cell| cell.x), range(|cell| cell.y));
    let scale = width.max(height) / i64::from(BOARD_SIDE) + 1;
    let shrink = |distance: i64| (distance / scale) as usize;
    let mut cells = vec![vec![None; shrink(width) + 1]; shrink(height) + 1];
    for &(Cell { x, y }, feature) in features {
        let shown = &mut cells[shrink(i64::from(y) - top)][shrink(i64::from(x) - left)];
        *shown = Some(feature).max(*shown);
    }
    let symbol = |shown: &Option<Feature>| shown.map_or(' ', Feature::symbol);
    cells.iter().map(|row| row.iter().map(symbol).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::Feature::{Goal, Ground, Player};
    use super::*;

    #[test]
    fn it_starts_at_its_first_feature_and_shows_the_most_telling() {
        let features = [(5, 7, Player), (5, 7, Ground), (7, 8, Goal)];
        assert_eq!(rows(&features.map(|(x, y, it)| (Cell::new(x, y), it))), ["@  ", "  *"]);
    }

    #[test]
    fn a_wide_level_is_scaled_down() {
        let rows = rows(&[(Cell::new(i32::MIN, 0), Player), (Cell::new(i32::MAX, 9), Goal)]);
        assert_eq!(rows, [format!("@{}*", " ".repeat(62))]);
    }
}
