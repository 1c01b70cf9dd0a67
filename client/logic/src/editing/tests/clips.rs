//! Copying and pasting.

use serde_json::json;
use turnstone_shared::games::charges::Charges;
use turnstone_shared::games::grid::Grid;
use turnstone_shared::games::mines::Mines;

use super::*;

/// By way of the clipboard's text.
fn copied<G: Editable>(draft: &G::Draft, area: Area) -> Clip {
    Clip::read(&serde_json::to_string(&Clip::copy::<G>(draft, area)).unwrap()).unwrap().unwrap()
}

fn pasted<G: Editable>(
    clip: &Clip,
    draft: &G::Draft,
    x: i32,
    y: i32,
    transform: Transform,
) -> G::Draft {
    let mut draft = draft.clone();
    clip.paste::<G>(&mut draft, Motion { from: clip.area(), transform, corner: Cell::new(x, y) });
    draft
}

#[test]
fn a_level_that_is_cut_and_pasted_back_is_whole() {
    fn law<G: Editable>() {
        for Shipped { id, draft, .. } in shipped::<G>() {
            let board = G::extent(&draft);
            let mut emptied = draft.clone();
            clear::<G>(&mut emptied, board);
            for beneath in [&emptied, &draft] {
                let back = pasted::<G>(
                    &copied::<G>(&draft, board),
                    beneath,
                    board.x,
                    board.y,
                    Transform::NONE,
                );
                assert!(Contents::of::<G>(&back) == Contents::of::<G>(&draft), "{id}");
                checked::<G>(&back, &id);
            }
        }
    }
    for_every_game!(law);
}

#[test]
fn a_paste_replaces_what_is_beneath_and_a_copy_holds_nothing_else() {
    let source = opened::<Charges>(
        r##"{"bounds": {"x": 0, "y": 0, "w": 3, "h": 1}, "tiles": ["#.T"],
            "guards": [{"x": 1, "y": 0, "kind": "deaf"}]}"##,
    );
    let clip = copied::<Charges>(&source, area(0, 0, 2, 1));
    assert_eq!(clip.contents::<Charges>().unwrap().targets, []);
    let other =
        opened::<Charges>(r#"{"bounds": {"x": 8, "y": 8, "w": 2, "h": 2}, "tiles": ["TT", "TC"]}"#);
    let after = file(&pasted::<Charges>(&clip, &other, 9, 8, Transform::CLOCKWISE));
    assert_eq!(after["tiles"], json!([".#", ".."]));
    assert_eq!(after["guards"], json!([{"x": 9, "y": 9, "kind": "deaf"}]));
    assert_eq!(after["targets"], json!([{"x": 8, "y": 8}, {"x": 8, "y": 9}]));
    assert_eq!(after["crates"], Value::Null);
}

#[test]
fn pasted_nodes_get_free_ids_and_join_what_they_land_on() {
    let draft = opened::<Grid>(
        r#"{"nodes": [{"id": "a", "x": 0, "y": 0, "type": "start"}, {"id": "b", "x": 1, "y": 0},
                      {"id": "c", "x": 2, "y": 0}, {"id": "n5", "x": 3, "y": 0, "type": "goal"}],
            "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "c", "to": "n5"}],
            "enemies": [{"node": "b", "facing": "W", "patrol": ["b", "a"]}]}"#,
    );
    let after = pasted::<Grid>(
        &copied::<Grid>(&draft, area(0, 0, 2, 1)),
        &draft,
        2,
        0,
        Transform::CLOCKWISE,
    );
    checked::<Grid>(&after, "the paste");
    assert_eq!(after.edges.len(), 4);
    let after = file(&after);
    assert_eq!(after["nodes"][3], json!({"id": "c", "x": 2, "y": 0, "type": "normal"}));
    assert_eq!(after["nodes"][4], json!({"id": "n6", "x": 2, "y": 1, "type": "normal"}));
    assert_eq!(after["enemies"][1]["facing"], "N");
    assert_eq!(after["enemies"][1]["patrol"], json!(["n6", "c"]));
}

#[test]
fn a_level_keeps_its_own_start_and_says_so() {
    let mut draft = opened::<Mines>(r#"{"fixedMines": [{"x": 1, "y": 1}]}"#);
    let clip = copied::<Mines>(&draft, area(0, 0, 2, 2));
    let motion = Motion::in_place(clip.area(), Transform::NONE).shifted((2, 2));
    clip.paste::<Mines>(&mut draft, motion);
    assert_eq!(draft.start, Cell::new(0, 0));
    assert_eq!(draft.fixed_mines, Some(vec![Cell::new(1, 1), Cell::new(3, 3)]));
    assert_eq!(clip.left_out::<Mines>(&draft, motion), ["start"]);
}

#[test]
fn only_a_sound_copy_of_the_same_game_is_taken() {
    let clip = copied::<Mines>(&opened::<Mines>("{}"), area(0, 0, 2, 2));
    assert_eq!(clip.contents::<Grid>().unwrap_err(), ClipError::OtherGame);
    let text = serde_json::to_string(&clip).unwrap();
    assert_eq!(Clip::read(&format!("\r\n{}\r\n", text.replace('{', "{\r\n "))), Some(Ok(clip)));
    for damaged in [
        text[..text.len() - 5].to_owned(),
        text.replace("\"w\":2", "\"w\":2000000000"),
        text.replacen("\"x\":0", "\"x\":2147483647", 1),
        text.replace("\"width\":6", "\"width\":2000000000"),
        text.replace("\"width\":6", "\"width\":\"wide\""),
    ] {
        let contents = Clip::read(&damaged).unwrap().and_then(|clip| clip.contents::<Mines>());
        assert_eq!(contents, Err(ClipError::Damaged), "{damaged}");
    }
    assert_eq!(Clip::read(r#"{"name": "turnstoneSelection"}"#), None);
}
