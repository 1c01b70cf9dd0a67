//! Paths, sound, blasts and traffic, each on its own.

use super::{cell, room};
use crate::core::cell::Cell;
use crate::games::charges::traffic;

fn path(rows: &[&str], from: Cell, goal: Cell) -> Vec<Cell> {
    let level = room(rows, "");
    level.board.ground(&level.start).path(from, goal)
}

#[test]
fn a_path_goes_around_walls_void_and_targets() {
    for obstacle in [".#.", "._.", ".T."] {
        let expected = [cell(0, 1), cell(1, 1), cell(2, 1), cell(2, 0)];
        assert_eq!(path(&[obstacle, "...", "T"], cell(0, 0), cell(2, 0)), expected);
    }
}

#[test]
fn equal_ways_are_tried_in_reading_order() {
    let open = ["...", "...", "...", "T"];
    let first_step = |goal| path(&open, cell(1, 1), goal)[0];
    assert_eq!(first_step(cell(0, 0)), cell(1, 0));
    assert_eq!(first_step(cell(2, 0)), cell(1, 0));
    assert_eq!(first_step(cell(0, 2)), cell(0, 1));
    assert_eq!(first_step(cell(2, 2)), cell(2, 1));
}

#[test]
fn there_is_no_path_to_where_one_stands_or_cannot_go() {
    assert_eq!(path(&["..T."], cell(0, 0), cell(0, 0)), []);
    assert_eq!(path(&["..T."], cell(0, 0), cell(3, 0)), []);
}

#[test]
fn sound_walks_past_guards_but_not_through_walls_or_targets() {
    let level = room(&[".#..", "G..T", "###."], "");
    let field = |radius| level.board.sound_field(&level.start, cell(0, 0), radius);
    let all = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0), (3, 0)].map(|(x, y)| cell(x, y));
    let all: Vec<_> = all.into_iter().zip(0..).collect();
    assert_eq!(field(99), all);
    assert_eq!(field(2), all[..3]);
}

#[test]
fn a_blast_stops_only_at_walls_its_range_and_the_edge_of_the_grid() {
    let level = room(&["..", "..T_G.", ".#", ".."], "");
    let expected = [(1, 1), (1, 0), (2, 1), (3, 1), (4, 1), (0, 1)].map(|(x, y)| cell(x, y));
    assert_eq!(level.board.blast(&level.start, cell(1, 1)), expected);
}

#[test]
fn guards_neither_collide_nor_swap() {
    fn settled<const N: usize>(standing: [u8; N], mut wishes: [u8; N]) -> [u8; N] {
        traffic::settle(&standing, &mut wishes);
        wishes
    }
    assert_eq!(settled([1, 2, 3], [9, 9, 9]), [1, 2, 3], "rivals all stay");
    assert_eq!(settled([1, 2], [2, 1]), [1, 2], "no swap");
    assert_eq!(settled([1, 2, 3], [2, 3, 4]), [2, 3, 4], "a queue advances");
    assert_eq!(settled([1, 2, 3], [2, 3, 3]), [1, 2, 3], "a queue waits for its head");
    assert_eq!(settled([1, 2, 4, 7], [2, 3, 3, 8]), [1, 2, 4, 8], "a clash holds up those behind");
    assert_eq!(settled([1, 2, 3, 4], [2, 3, 4, 1]), [2, 3, 4, 1], "a ring turns");
    assert_eq!(settled([1, 2, 3, 4, 5], [2, 3, 4, 1, 1]), [1, 2, 3, 4, 5], "an outsider stops it");
}
