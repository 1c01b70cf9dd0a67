//! What a level file may say, and what is said of one that is wrong.

use super::{cell, level};
use crate::engine::level_file::load_str;
use crate::games::charges::{Bounds, Charges, Level, Tile};

fn errors(text: &str) -> Vec<String> {
    let problems = load_str::<Charges>(text).err().unwrap_or_default();
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn a_file_with_comments_and_no_rows_is_an_open_floor() {
    let Level { board, start, .. } = level(
        r#"{
          "id": "level-1",
          "name": "First Spark",
          "bounds": {"x": 20, "y": 20, "w": 24, "h": 24},
          "tiles": [ /* no rows */ ],
          "guards": [{"x": 30, "y": 30, "hearingRadius": 8}],
          "targets": [{"x": 34, "y": 30}],
          "bombs": {
            "timersAllowed": false, // bombs explode at once
            "maxActive": 4,
            "maxPerTurn": 1
          },
          "win": {"destroyAllTargets": true},
          "fail": {"noGuardDeaths": true},
          "hints": {"visualOverlays": true} // arrows and ripples
        }"#,
    );
    assert!(board.bounds.cells().all(|cell| board.tile(cell) == Tile::Floor));
    assert_eq!(board.tile(cell(19, 20)), Tile::Void);
    assert_eq!((start.guards[0].cell(), start.targets), (cell(30, 30), vec![cell(34, 30)]));
    assert_eq!((board.blast_range, board.memory_ttl, board.budget), (3, 8, None));
}

#[test]
fn plain_sketches_load_centred() {
    let sketches = [
        (include_str!("../../../../../tests/cases/charges-sketch-1.txt"), (26, 28, 12, 7), 1),
        (include_str!("../../../../../tests/cases/charges-sketch-2.txt"), (24, 28, 15, 7), 1),
        (include_str!("../../../../../tests/cases/charges-sketch-3.txt"), (23, 28, 17, 7), 2),
    ];
    for (text, (x, y, w, h), pieces) in sketches {
        let Level { board, start, .. } = level(text);
        assert_eq!(board.bounds, Bounds { x, y, w, h });
        assert_eq!((start.guards.len(), start.targets.len()), (pieces, pieces));
    }
}

#[test]
fn a_board_of_numbers_lies_at_the_origin() {
    let numeric = level(include_str!("../../../../../tests/cases/charges-numeric-grid.json"));
    let spelt = level(
        r######"{"bounds": {"x": 0, "y": 0, "w": 5, "h": 5}, "config": {"hearingRadius": 4},
            "tiles": ["#####", "#G..#", "#.#.#", "#..T#", "_####"]}"######,
    );
    assert_eq!(numeric, spelt);
    let ragged = level(r#"{"grid": [[0], [1, 0.0, "0"]], "targets": [{"x": 2, "y": 1}]}"#);
    assert_eq!(ragged.board.tiles, [".__", "#.."]);
}

#[test]
fn a_fault_in_a_board_of_numbers_gets_one_error() {
    let wide = format!(r#""grid": [[0{}]]"#, ", 0".repeat(64));
    let cases = [
        (r#""grid": [[0, 3]]"#, "`grid[0][1]` must be from 0 to 2, not `3`"),
        (r#""grid": [0]"#, "`grid[0]` must be a list"),
        (r#""grid": [[0, 1]]"#, "This target is in a wall"),
        (r#""grid": [[0, 0]], "tiles": [".."]"#, "keep one"),
        (r#""grid": [[0, 0]], "config": {"gridSize": 1}"#, "from 2 to 64, not 1"),
        (r#""grid": [[0, 0]], "config": {"gridSize": 65}"#, "from 2 to 64, not 65"),
        (r#""grid": [[0, 0]], "bounds": {"x": 0, "y": 0, "w": 9, "h": 9}"#, "leave `bounds` out"),
        (&wide, "at most 64 entries"),
    ];
    for (keys, cause) in cases {
        let errors = errors(&format!(r#"{{{keys}, "targets": [{{"x": 1, "y": 0}}]}}"#));
        assert!(matches!(&errors[..], [only] if only.contains(cause)), "{keys}: {errors:?}");
    }
}

#[test]
fn listed_guards_come_first_and_may_stand_on_their_own_letter() {
    let Level { board, start, .. } = level(
        r#"{"bounds": {"x": 0, "y": 0, "w": 4, "h": 2}, "tiles": ["2GT", "S "],
            "guards": [{"x": 1, "y": 0, "hearingRadius": 2}], "targets": [{"x": 2, "y": 0}]}"#,
    );
    let guards: Vec<_> = start.guards.iter().map(|it| (it.id, it.x, it.hearing_radius)).collect();
    assert_eq!(guards, [(0, 1, 2), (1, 0, 8)]);
    assert_eq!(start.targets, [cell(2, 0)]);
    assert_eq!(board.tiles, ["..._", ".___"]);
}

#[test]
fn a_setting_means_the_same_under_either_name() {
    let usual = r#"{"tiles": ["G.T"], "config": {"hearingRadius": 5},
                    "bombs": {"timersAllowed": true, "maxActive": 3, "maxPerTurn": 2}}"#;
    let other = r#"{"tiles": ["G.T"], "config": {"defaultHearingRadius": 5, "gridSize": 64,
                    "timersAllowed": true, "maxActiveBombs": 3, "maxBombsPerTurn": 2}}"#;
    assert_eq!(level(usual), level(other));
    assert_ne!(level(usual), level("G.T"));
}

#[test]
fn every_fault_is_reported_at_once_with_its_place() {
    let text = r##"{
        "bounds": {"x": 10, "y": 10, "w": 4, "h": 4},
        "tiles": [
            "#.T_",
            "G.x.",
            "5."
        ],
        "guards": [
            {"x": 10, "y": 10},
            {"x": 12, "y": 10, "mood": "calm"},
            {"x": 11, "y": 11}],
        "targets": [
            {"x": 13, "y": 10},
            {"x": 11, "y": 11},
            {"x": 1, "y": 1}],
        "bombs": {"maxActive": 2, "budget": 0},
        "config": {"maxActiveBombs": 3, "gridSize": 32},
        "win": {"destroyAllTargets": false},
        "fail": {"noGuardDeaths": false}
    }"##;
    let expected = [
        "line 3: `bounds.h` is 4, so `tiles` needs as many rows, not 3.",
        "line 5, cell (12, 11): `x` is not a tile. Use `#`, `.`, `S`, `T`, `G`, `C`, `D`, `P`, `_` or a space.",
        "line 6: This row is 5 tiles long, but `bounds.w` is 4.",
        "line 9, cell (10, 10): This guard is in a wall.",
        "line 10: Unknown key `mood`. Expected one of `hearingRadius`, `kind`, `x`, `y`.",
        "line 10, cell (12, 10): This guard shares its tile with a target.",
        "line 13, cell (13, 10): This target is in the void.",
        "line 14, cell (11, 11): This target shares its tile with a guard.",
        "line 15, cell (1, 1): This target is outside the level, which runs from (10, 10) to (13, 13).",
        "line 16: `bombs.budget` must be from 1 to 65535, not `0`.",
        "line 17: `config.gridSize` must be 64. Use `bounds` for a smaller level.",
        "line 17: `config.maxActiveBombs` is 3 but `bombs.maxActive` is 2. They are one setting: keep one.",
        "line 18: `win.destroyAllTargets` must be true: there is no other way to win.",
        "line 19: `fail.noGuardDeaths` must be true: a guard's death always loses.",
    ];
    assert_eq!(errors(text), expected);
}

#[test]
fn one_fault_gets_one_error() {
    let tall = ".T\n".repeat(65);
    let crowd = format!("{}T.", "64G\n".repeat(5));
    let cases = [
        (r#"{"tiles": ["G.."]}"#, "needs a target"),
        (r#"{"tiles": ["T.3"]}"#, "ends in a number"),
        (r#"{"tiles": ["T99."]}"#, "at most 64 cells"),
        (r#"{"tiles": "T.."}"#, "must be a list"),
        (r#"{"tiles": [".."], "targets": [{"x": 31}]}"#, "needs `y`"),
        (r#"{"tiles": ["T."], "bounds": {"x": 63, "y": 0, "w": 2, "h": 1}}"#, "must fit"),
        (
            r#"{"tiles": [".."], "bounds": {"x": 0, "y": 0, "w": 0, "h": 1},
                "targets": [{"x": 0, "y": 0}]}"#,
            "`bounds.w` must be from 1 to 64",
        ),
        (&tall, "at most 64 rows"),
        (&crowd, "at most 256 guards"),
    ];
    for (text, cause) in cases {
        let errors = errors(text);
        assert!(matches!(&errors[..], [only] if only.contains(cause)), "{text}: {errors:?}");
    }
}

#[test]
fn a_target_that_no_blast_can_reach_is_a_warning() {
    let warnings = load_str::<Charges>("T#.T").unwrap().warnings;
    assert_eq!(warnings.iter().map(|it| it.cell).collect::<Vec<_>>(), [Some(cell(30, 31))]);
}
