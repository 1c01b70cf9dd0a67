mod clips;
mod comparing;
mod symmetry;

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use turnstone_shared::core::problem::Findings;
use turnstone_shared::engine::level_file::{self, Source};

use super::*;

struct Shipped<G: Game> {
    id: String,
    draft: G::Draft,
    /// Empty for a contest.
    proof: Vec<G::Action>,
}

/// A level file as the editor holds it after its first edit.
fn opened<G: Editable>(text: &str) -> G::Draft {
    let file = level_file::salvage::<G>(&Source::new(text).unwrap()).file;
    let mut draft = G::Draft::deserialize(file).unwrap();
    G::tidy(&mut draft);
    relocate_every_layer::<G>(&mut draft, &Some);
    draft
}

fn shipped<G: Editable>() -> Vec<Shipped<G>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../levels").join(G::INFO.id);
    let read = |id: &str| {
        let file = |ending| fs::read_to_string(folder.join(format!("{id}.{ending}")));
        let proof = file("proof.jsonl").unwrap_or_default();
        Shipped {
            id: id.to_owned(),
            draft: opened::<G>(&file("json").unwrap()),
            proof: proof.lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
        }
    };
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name());
    let levels: Vec<_> =
        names.filter_map(|it| Some(read(it.to_str()?.strip_suffix(".json")?))).collect();
    assert!(levels.len() > 5, "{}", G::INFO.id);
    levels
}

#[track_caller]
fn checked<G: Game>(draft: &G::Draft, what: &str) -> G::Level {
    let mut findings = Findings::default();
    let level = G::check(draft, &mut findings);
    assert_eq!(findings.errors, [], "{what}");
    level.unwrap()
}

fn transformed<G: Editable>(draft: &G::Draft, transforms: &[Transform]) -> G::Draft {
    let mut draft = draft.clone();
    transforms.iter().for_each(|&transform| transform_level::<G>(&mut draft, transform));
    draft
}

fn file(draft: &impl serde::Serialize) -> Value {
    serde_json::to_value(draft).unwrap()
}

fn area(x: i32, y: i32, w: i32, h: i32) -> Area {
    Area { x, y, w, h }
}

macro_rules! for_every_game {
    ($law:ident) => {
        $law::<turnstone_shared::games::charges::Charges>();
        $law::<turnstone_shared::games::grid::Grid>();
        $law::<turnstone_shared::games::reactor::Reactor>();
        $law::<turnstone_shared::games::mines::Mines>();
        $law::<turnstone_shared::games::ctf::Ctf>();
    };
}
use for_every_game;
