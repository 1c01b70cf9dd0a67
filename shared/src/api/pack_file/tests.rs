use super::*;
use crate::engine::search::unwatched;

const PACK: &str = r#"{
  "format": "turnstone-pack-1",
  "name": "Corridors",
  "id": "corridors",
  "author": "Zoë",
  "description": "Short.\nVery short.",
  "tags": ["easy", "ice"],
  "levels": [
    {
      "shipped": "grid-hall",
      "name": "Hall"
    },
    {
      "id": "step",
      "author": "Ada",
      "description": "",
      "tags": [],
      "level": {
        "game": "grid",
        "name": "One Step",
        "nodes": [{ "id": "a", "x": 0, "y": 0, "type": "start" },
                  { "id": "b", "x": 1, "y": 0, "type": "goal" }],
        "edges": [{ "from": "a", "to": "b", "directed": false, "slippery": false, "breakable": false, "blocked": false }],
        "enemies": [],
        "trappedLoses": true
      },
      "proof": [{ "type": "move", "direction": "E" }]
    }
  ]
}
"#;
const PROOF: &str = r#"[{ "type": "move", "direction": "E" }]"#;

/// The pack as it would be written again, or its problems.
fn rewrite(file: impl AsRef<[u8]>) -> Result<String, Vec<String>> {
    let pack = Pack::read(file.as_ref());
    let checked = pack.and_then(|pack| pack.try_map(|carried| carried.check(&mut unwatched)));
    checked.map(|pack| pack.write()).map_err(|all| all.iter().map(Problem::to_string).collect())
}

#[test]
fn a_pack_reads_back_as_it_was_written() {
    assert_eq!(rewrite(PACK).unwrap(), PACK);
}

#[test]
fn a_pack_may_be_saved_in_any_way_that_a_level_may() {
    let windows = format!("\u{feff}{}", PACK.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rewrite(utf16).unwrap(), PACK);
    for saved in [
        windows,
        PACK.replace('\n', "\r"),
        format!("```json\n// Mine\n{PACK}```"),
        PACK.replace("\"tags\"", "Tags").replace("\"format\"", "'FORMAT'"),
        PACK.replace(PROOF, "[{type: 'move', /* on */ direction: 'E',},],"),
        PACK.replace("\"x\": 1", "\"x\": \"1\""),
    ] {
        assert_eq!(rewrite(&saved).as_deref(), Ok(PACK), "{saved}");
    }
}

#[test]
fn what_a_proof_takes_back_is_left_out() {
    let east = r#"{"type": "move", "direction": "E"}"#;
    let wandering = format!(r#"[{east}, {{"type": "undo"}}, {east}]"#);
    assert_eq!(rewrite(PACK.replace(PROOF, &wandering)).unwrap(), PACK);
}

#[test]
fn without_ids_the_pack_and_its_levels_go_by_their_names() {
    let bare = PACK.replace(r#""id": "corridors","#, "").replace(r#""id": "step","#, "");
    let pack = Pack::read(bare.as_bytes()).unwrap();
    assert_eq!((&*pack.label.id, pack.entries[1].id()), ("Corridors", "One Step"));
}

#[test]
fn a_draft_needs_no_proof() {
    let draft = PACK.replace(&format!("\"proof\": {PROOF}"), "\"draft\": true");
    assert!(rewrite(draft).unwrap().contains("\"draft\": true,\n      \"level\""));
}

#[test]
fn each_fault_is_named_with_its_level_and_its_line_in_the_pack() {
    let level = "Level 2, “One Step”";
    for (from, to, problem) in [
        ("\"E\"", "\"W\"", format!("line 27: {level}: Action 1 of its proof is refused")),
        (PROOF, "null", format!("line 18: {level}: A puzzle needs a proof")),
        (PROOF, "\"E\"", format!("line 27: {level}: A proof is a list of actions")),
        ("\"enemies\"", "\"enemys\"", format!("line 24: {level}: Unknown key `enemys`")),
        ("\"grid\"", "\"chess\"", format!("line 19: {level}: There is no game `chess`")),
        ("\"proof\"", "\"prof\"", "line 27: Unknown key `prof`. Did you mean `proof`?".into()),
        ("\"step\"", "\"grid-hall\"", "Level 2: An earlier level has the id `grid-hall`".into()),
        ("\"shipped\": \"grid-hall\",", "", "Level 1: Its `name` belongs inside".into()),
        ("\"Corridors\"", "\" \"", "A pack needs a `name`.".into()),
        ("pack-1", "pack-2", "This pack is from a newer Turnstone.".into()),
        ("pack-1", "replay-1", "This is not a pack file".into()),
        ("\"Zoë\",", "\"Zoë\"", "line 5: This is not valid JSON".into()),
        (PACK, " ", "The file is empty.".into()),
        (PACK, "#T.#", "This is not a pack file".into()),
        (PACK, "{format: 'turnstone-pack-1', name: 'A'}", "A pack needs `levels`.".into()),
    ] {
        let problems = rewrite(PACK.replace(from, to)).unwrap_err();
        assert!(problems.len() == 1 && problems[0].starts_with(&problem), "{to}: {problems:?}");
    }
}
