//! Telling what changed.

use turnstone_shared::api::review::{self, Job, Reading, Reply, Task};
use turnstone_shared::games::charges::Charges;

use super::*;

const ROOM: &str = r##"{"bounds": {"x": 0, "y": 0, "w": 4, "h": 2}, "tiles": ["#..T", "G..."]}"##;

fn reading<G: Game>(text: &str) -> Reading {
    let job = Job { game: G::INFO.id.to_owned(), text: text.to_owned(), task: Task::Read };
    let mut found = None;
    review::run(&job, &|| 0, &mut |reply| {
        if let Reply::Read(reading) = reply {
            found = Some(reading);
        }
    });
    found.unwrap()
}

fn from_room(text: &str) -> Changes {
    changes::<Charges>(&reading::<Charges>(ROOM), &reading::<Charges>(text)).unwrap()
}

#[test]
fn pieces_are_counted_and_their_cells_marked() {
    let Changes { cells, phrases } =
        from_room(&ROOM.replace("#..T", "###T").replace("G...", "..G."));
    assert_eq!(phrases, ["1 guard moved", "2 walls added"]);
    assert_eq!(
        Vec::from_iter(cells),
        [(1, 0), (2, 0), (0, 1), (2, 1)].map(|(x, y)| Cell::new(x, y))
    );
}

#[test]
fn settings_the_size_and_the_title_are_named() {
    let more = r#""name": "Hall", "config": {"blastRange": 2}, "bombs": {"budget": 1}, "tiles""#;
    let changed = from_room(
        &ROOM
            .replace("\"tiles\"", more)
            .replace("4,", "3,")
            .replace("..T", ".T")
            .replace("G...", "G.."),
    );
    let phrases = [
        "resized to 3 × 2",
        "1 target moved",
        "blast range changed",
        "bombs budget changed",
        "title changed",
    ];
    assert_eq!(changed.phrases, phrases);
    assert_eq!(Vec::from_iter(changed.cells), [Cell::new(2, 0)]);
}

#[test]
fn a_level_with_errors_is_not_said_to_differ_in_its_defaults() {
    assert_eq!(from_room(&ROOM.replace('T', ".")).phrases, ["1 target removed"]);
}

#[test]
fn a_transformed_level_is_told_in_a_word() {
    fn law<G: Editable>() {
        let read = |draft: &G::Draft| reading::<G>(&file(draft).to_string());
        for Shipped { id, draft, .. } in shipped::<G>() {
            let told = |transform| {
                changes::<G>(&read(&draft), &read(&transformed::<G>(&draft, &[transform]))).unwrap()
            };
            assert_eq!(told(Transform::NONE), Changes::default(), "{id}");
            // A symmetric level may be explained by another transform than the one that was used.
            for Changes { cells, phrases } in
                [Transform::CLOCKWISE, Transform::LEFT_RIGHT].map(told)
            {
                assert!(cells.is_empty(), "{id} {phrases:?}");
            }
        }
    }
    for_every_game!(law);
    let turned = transformed::<Charges>(&opened::<Charges>(ROOM), &[Transform::CLOCKWISE]);
    assert_eq!(from_room(&file(&turned).to_string()).phrases, ["rotated"]);
}
