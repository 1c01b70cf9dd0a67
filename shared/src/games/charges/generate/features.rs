//! A level's floor and pieces. Its settings are left out: with one more bomb, it is no new puzzle.

use crate::core::cell::Cell;
use crate::engine::generate::Feature;
use crate::games::charges::Level;
use crate::games::charges::board::Tile;
use crate::games::charges::furniture::Linked;

const FLOOR: u32 = 0;
const TARGET: u32 = 1;
const CRATE: u32 = 2;
const GUARD: u32 = 3;
const DOOR: u32 = 4;
const PLATE: u32 = 5;

pub(super) fn of(Level { board, start, .. }: &Level) -> Vec<Feature> {
    let plain = |kind| move |cell| Feature::new(&[kind], [cell]);
    let linked =
        |kind| move |it: &Linked| Feature::new(&[kind, it.link.into()], [Cell::new(it.x, it.y)]);
    let floor = board.bounds.cells().filter(|&cell| board.tile(cell) == Tile::Floor);
    (floor.map(plain(FLOOR)))
        .chain(start.targets.iter().copied().map(plain(TARGET)))
        .chain(start.crates.iter().copied().map(plain(CRATE)))
        .chain(start.guards.iter().map(|it| Feature::new(&[GUARD, it.kind as u32], [it.cell()])))
        .chain(board.doors.iter().map(linked(DOOR)))
        .chain(board.plates.iter().map(linked(PLATE)))
        .collect()
}
