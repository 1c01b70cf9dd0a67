//! The rows of the surface and of the three networks.

use super::fault;
use crate::core::cell::Cell;
use crate::core::limits;
use crate::core::problem::{Findings, Problem};
use crate::engine::level_file::expand_row;
use crate::games::reactor::draft::{Draft, FLOOR, NO_PIPE, PIPE, WALL};
use crate::games::reactor::elements::PerCarrier;
use crate::games::reactor::layer::Layer;
use crate::games::reactor::level::Layout;

/// A layout with its layers and no props. `None` if there is no board to judge the rest by.
pub fn read(draft: &Draft, findings: &mut Findings) -> Option<Layout> {
    let height = draft.tiles.len();
    if !(1..=limits::BOARD_SIDE as usize).contains(&height) {
        let most = limits::BOARD_SIDE;
        let message = format!("`tiles` must have from 1 to {most} rows, not {height}.");
        findings.error(Problem::at("/tiles", message));
        return None;
    }
    let width = draft.tiles.iter().find_map(|row| expand_row(row).ok()).map_or(0, |row| row.len());
    let floor = layer("tiles", &draft.tiles, width, [FLOOR, WALL], findings);
    if floor.cells().is_empty() {
        findings.error(Problem::at("/tiles", "The board has no floor."));
        return None;
    }
    let networks = PerCarrier::from_fn(|carrier| {
        let rows = draft.network(carrier);
        if !rows.is_empty() && rows.len() != height {
            let message = format!("`{carrier}` has {} rows, but `tiles` has {height}.", rows.len());
            findings.error(Problem::at(format!("/{carrier}"), message));
        }
        layer(carrier.name(), &rows[..rows.len().min(height)], width, [PIPE, NO_PIPE], findings)
    });
    Some(Layout { size: (width as i32, height as i32), floor, networks, ..Layout::default() })
}

fn layer(
    key: &str,
    rows: &[String],
    width: usize,
    [mark, blank]: [char; 2],
    findings: &mut Findings,
) -> Layer {
    let mut expanded = Vec::new();
    for (y, row) in (0..).zip(rows) {
        let path = format!("/{key}/{y}");
        let tiles = expand_row(row).unwrap_or_else(|error| {
            findings.error(Problem::at(&path, error.to_string()));
            vec![blank; width]
        });
        if tiles.len() != width {
            let message =
                format!("This row is {} cells long, but the board is {width} wide.", tiles.len());
            findings.error(Problem::at(&path, message));
        }
        for (x, tile) in (0..).zip(&tiles).filter(|(_, tile)| ![mark, blank].contains(tile)) {
            let message = format!(
                "`{}` means nothing in `{key}`. Use `{mark}` or `{blank}`.",
                tile.escape_debug()
            );
            findings.error(fault(&path, Cell::new(x, y), message));
        }
        expanded.push(String::from_iter(tiles));
    }
    Layer::marked(&expanded, mark)
}
