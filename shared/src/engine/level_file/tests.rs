//! The reader, tried on Silent Charges' files.

use proptest::prelude::*;

use super::{RowError, Source, expand_row};
use crate::core::limits;
use crate::core::problem::Problem;
use crate::games::load_level;

const LEVEL: &str = r#"{
  "name": "Café",
  "tiles": ["G..T", "4."],
  "bombs": {"timersAllowed": true, "maxPerTurn": 2}
}"#;

fn normal(file: impl AsRef<[u8]>) -> String {
    let loaded = load_level(file.as_ref()).unwrap_or_else(|problems| panic!("{problems:#?}"));
    loaded.level.normalised(&loaded.header).to_string()
}

fn errors(file: impl AsRef<[u8]>) -> Vec<String> {
    load_level(file.as_ref()).err().unwrap_or_default().iter().map(Problem::to_string).collect()
}

#[test]
fn any_unicode_encoding_and_line_ending_reads_the_same() {
    for text in [LEVEL.to_owned(), LEVEL.replace('\n', "\r\n"), LEVEL.replace('\n', "\r")] {
        for text in [format!("\u{feff}{text}"), text] {
            assert_eq!(normal(&text), normal(LEVEL));
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(normal(bytes), normal(LEVEL));
            }
        }
    }
}

#[test]
fn what_can_mean_only_one_thing_is_forgiven() {
    let loose = r#"// A level, typed in a hurry.
    {
      "$schema": "charges.schema.json", "Game": " Charges ",
      NAME: ' Café ',
      "tiles": ["G..T", "4.",], /* two rows */
      "guards": null,
      "bombs": {"timers_allowed": "TRUE", "max-per-turn": "2", "maxActive": 4.0},
    }"#;
    assert_eq!(normal(loose), normal(LEVEL));
}

#[test]
fn a_markdown_fence_is_passed_over_and_lines_keep_their_numbers() {
    assert_eq!(normal(format!("\n```json\n{LEVEL}\n```\n")), normal(LEVEL));
    assert_eq!(normal("```\nG.T\n```"), normal("G.T"));
    assert!(errors("```json\n{\"tiles\": [\"T.\"],\n\"bomb\": 1}\n```")[0].starts_with("line 3:"));
}

#[test]
fn a_bad_value_is_named_with_its_line_and_what_would_do() {
    let cases = [
        (r#""bomb": {}"#, "Unknown key `bomb`. Did you mean `bombs`?"),
        (r#""config": {"range": 2}"#, "Unknown key `range`. Did you mean `blastRange`?"),
        (r#""Tiles": []"#, "`tiles` is given twice."),
        (r#""bombs": []"#, "`bombs` must be an object, in `{ }`."),
        (r#""guards": {}"#, "`guards` must be a list, in `[ ]`."),
        (r#""guards": [{"x": 1}]"#, "`guards[0]` needs `y`."),
        (r#""guards": [{"x": 1e12, "y": 1}]"#, "`guards[0].x` is too large."),
        (r#""bombs": {"budget": 1.5}"#, "`bombs.budget` must be a whole number, not `1.5`."),
        (r#""bombs": {"budget": "NaN"}"#, "`bombs.budget` must be a whole number, not `NaN`."),
        (r#""bombs": {"maxActive": -1}"#, "`bombs.maxActive` must be from 1 to 256, not `-1`."),
        (r#""config": {"undoEnabled": 1}"#, "`config.undoEnabled` must be true or false, not `1`."),
        (r#""name": []"#, "`name` must be text, in quotes."),
        (r#""name": "a\nb""#, "A name is one line, without control characters."),
    ];
    for (entry, message) in cases {
        let file = format!("{{\"tiles\": [\"T.\"],\n{entry}}}");
        assert_eq!(errors(file), [format!("line 2: {message}")]);
    }
}

#[test]
fn only_a_near_miss_is_suggested() {
    let advice = |typed| super::suggest::advice(typed, &["id", "name", "guards", "tiles"]);
    for (typed, meant) in [("gaurds", "guards"), ("tile", "tiles"), ("naem", "name")] {
        assert_eq!(advice(typed), format!("Did you mean `{meant}`?"));
    }
    for typed in ["grid", "size", "x", "note"] {
        assert_eq!(advice(typed), "Expected one of `id`, `name`, `guards`, `tiles`.", "{typed}");
    }
}

#[test]
fn a_value_that_is_left_out_is_not_also_reported_as_missing() {
    let plant = |robot, reactor| {
        format!(
            r#"{{"game": "reactor", "tiles": ["..."], "fuel": ["+++"],
                "robot": {{"x": {robot}, "y": 0}}, "reactors": [{{"x": {reactor}, "y": 0}}]}}"#
        )
    };
    for (file, path) in [(plant("'n/a'", "2"), "robot.x"), (plant("0", "'n/a'"), "reactors[0].x")] {
        assert_eq!(errors(file), [format!("line 2: `{path}` must be a whole number, not `n/a`.")]);
    }
}

#[test]
fn a_list_entry_keeps_its_line_when_one_before_it_is_thrown_out() {
    let file = "{\"tiles\": [\"T.\"], \"guards\": [\n7,\n{\"x\": 0, \"y\": 0}]}";
    let problems = load_level(file.as_bytes()).err().unwrap();
    let places: Vec<_> = problems.iter().map(|it| (it.line, it.path.as_deref())).collect();
    assert_eq!(places, [(Some(2), Some("/guards/0")), (Some(3), Some("/guards/1"))]);
}

#[test]
fn a_file_that_is_no_level_gets_one_error_with_its_cause() {
    let deep = "[".repeat(limits::JSON_DEPTH + 1);
    let large = " ".repeat(limits::LEVEL_FILE_BYTES + 1);
    let long_name = format!(r#"{{"tiles": ["T."], "name": "{}"}}"#, "é".repeat(81));
    let cases: [(&[u8], &str); 12] = [
        (b" \n", "line 1: The file is empty."),
        (b"// {}", "line 1: The file holds only comments."),
        (b"[1]", "line 1: A level must be an object"),
        (b"{\n\"tiles\": [\"T.\" \"..\"]}", "line 2: This is not valid JSON"),
        (b"{}\n{}", "line 2: This is not valid JSON"),
        (b"Dear reader", "line 1: This is not a level"),
        (b"{\n\"name\": \"Caf\xe9\"}", "line 2: This line is not UTF-8"),
        (b"\xff\xfe{", "The file is neither UTF-8 nor UTF-16"),
        (b"{\n\"game\": \"chess\"}", "line 2: There is no game `chess`."),
        (deep.as_bytes(), "line 1: JSON may be nested at most 64 deep."),
        (large.as_bytes(), "A level file may be at most 1 MiB."),
        (long_name.as_bytes(), "line 1: `name` must be at most 80 characters long, not 81."),
    ];
    for (file, cause) in cases {
        let errors = errors(file);
        assert!(matches!(&errors[..], [only] if only.starts_with(cause)), "{cause}: {errors:?}");
    }
}

#[test]
fn a_level_is_not_read_as_another_games() {
    let source = Source::decode(br#"{"nodes": [], "game": "grid"}"#).unwrap();
    let problems = crate::games::find("charges").unwrap().load(&source).err().unwrap();
    assert_eq!(problems.len(), 1);
    assert_eq!(problems[0].message, "This is a level for `grid`, not for `charges`.");
}

#[test]
fn a_flood_of_problems_is_cut_short_and_counted() {
    let errors = errors(format!("T.\n{}", "64x\n".repeat(5)));
    assert_eq!((errors.len(), errors[200].as_str()), (201, "There are 120 more problems."));
}

#[test]
fn plain_rows_may_have_a_title_and_blank_lines() {
    let expected = normal(r#"{"name": "Level 1 (excerpt)", "tiles": ["G..T", " .."]}"#);
    assert_eq!(normal("\nLevel 1 (excerpt):\n\nG..T  \n\n ..\n\n"), expected);
}

#[test]
fn a_gap_between_two_blocks_of_rows_is_a_warning_and_double_spacing_is_not() {
    let warnings = |file: &str| load_level(file.as_bytes()).ok().unwrap().warnings;
    assert!(warnings("G.T\n...\n\nT..\n")[0].to_string().starts_with("line 4: The empty line"));
    assert_eq!(warnings("G.T\n\n...\n\nT..\n"), []);
}

#[test]
fn a_slip_in_the_first_row_is_not_taken_for_a_title() {
    let message = "line 1: This line looks like a row, but holds a character that is no tile.";
    assert_eq!(errors("##x#\n#.T#\n"), [message]);
}

#[test]
fn a_line_that_is_left_out_is_a_warning() {
    let warnings = load_level(b"Cellar\nby Ada\nG.T\n").ok().unwrap().warnings;
    assert_eq!(warnings.iter().map(|it| it.line).collect::<Vec<_>>(), [Some(2)]);
}

#[test]
fn a_number_repeats_the_next_character() {
    assert_eq!(expand_row("2#.10 T").map(String::from_iter), Ok("##.          T".to_owned()));
    assert_eq!(expand_row("#3"), Err(RowError::DanglingCount));
    assert_eq!(expand_row("0#"), Err(RowError::ZeroCount));
    assert_eq!(expand_row("99999999999999999999999#"), Err(RowError::TooLong));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_loads_or_says_why_not(
        edits in prop::collection::vec((0..LEVEL.len(), prop::sample::select(&b"{}[]\",:-09 \n/T\0\xe9"[..])), 1..4),
    ) {
        let mut file = LEVEL.as_bytes().to_vec();
        for (at, byte) in edits {
            file[at] = byte;
        }
        match load_level(&file) {
            Ok(_) => prop_assert_eq!(normal(normal(&file)), normal(&file)),
            Err(problems) => prop_assert!(!problems.is_empty()),
        }
    }
}
