//! A board given as `grid`, in rows of numbers. It is read and never written.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::board::{Bounds, Tile};
use super::draft::Draft;
use crate::core::limits::BOARD_SIDE;
use crate::core::problem::{Findings, Problem};

/// By number.
const TILES: [Tile; 3] = [Tile::Floor, Tile::Wall, Tile::Void];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct GridRow(
    #[schemars(length(max = BOARD_SIDE), inner(range(max = TILES.len() - 1)))] Vec<u8>,
);

impl GridRow {
    fn spelt(&self) -> String {
        let tile = |&number: &u8| TILES.get(usize::from(number)).unwrap_or(&Tile::Void);
        self.0.iter().map(|number| tile(number).symbol()).collect()
    }
}

impl Draft {
    /// Turns `grid` into `bounds` and `tiles`. Beside `tiles` it stays, for the check to report.
    pub fn spell_out_grid(&mut self) {
        if let Some(bounds) = self.grid_bounds().filter(|_| self.tiles.is_empty()) {
            self.bounds.get_or_insert(bounds);
            self.tiles = self.grid.drain(..).map(|row| row.spelt()).collect();
        }
    }

    fn grid_bounds(&self) -> Option<Bounds> {
        let w = self.grid.iter().map(|row| row.0.len()).max()?;
        Some(Bounds { x: 0, y: 0, w: w.max(1) as i32, h: self.grid.len() as i32 })
    }
}

/// Holds `grid` to the other keys that say where the board lies.
pub(super) fn check(draft: &Draft, findings: &mut Findings) {
    if findings.has_error_under("/grid") || findings.has_error_under("/tiles") {
        return;
    }
    let size = draft.config.aliases.grid_size;
    let mut report = |path: &str, message: &str| findings.error(Problem::at(path, message));
    let Some(bounds @ Bounds { w, h, .. }) = draft.grid_bounds() else {
        if size.is_some_and(|size| size != BOARD_SIDE) {
            let message = "`config.gridSize` must be 64. Use `bounds` for a smaller level.";
            report("/config/gridSize", message);
        }
        return;
    };
    if !draft.tiles.is_empty() {
        report("/grid", "`grid` and `tiles` both give the board: keep one.");
    } else if draft.bounds.is_some_and(|given| given != bounds) {
        let message = format!("`grid` is {w} by {h} from (0, 0), so leave `bounds` out.");
        report("/bounds", &message);
    }
    let least = w.max(h);
    if let Some(size) = size.filter(|size| !(least..=BOARD_SIDE).contains(size)) {
        let message = format!(
            "`grid` is {w} by {h}, so `config.gridSize` must be from {least} to {BOARD_SIDE}, not {size}."
        );
        report("/config/gridSize", &message);
    }
}
