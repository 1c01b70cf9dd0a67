//! The codes of problem documents, which the OpenAPI document gives only as a string.

use std::collections::BTreeMap;

use strum::VariantArray;
use turnstone_server::platform::error::ErrorKind;
use turnstone_shared::core::command::{Refusal, ShellRefusal};
use turnstone_shared::core::game::Game;
use turnstone_shared::games::{self, charges, ctf, grid, mines, reactor};

/// The status of each code. A game's own code is listed as `game/code`, since two may share one.
pub type Codes = BTreeMap<String, u16>;

pub fn current() -> Codes {
    let mut codes = Codes::new();
    for &kind in ErrorKind::VARIANTS {
        let (status, code) = kind.status_and_code();
        let names = if kind == ErrorKind::Refused { refusals() } else { vec![code.to_owned()] };
        codes.extend(names.into_iter().map(|name| (name, status.as_u16())));
    }
    codes
}

fn refusals() -> Vec<String> {
    let by_game = BTreeMap::from([
        refusals_of::<charges::Charges>(),
        refusals_of::<ctf::Ctf>(),
        refusals_of::<grid::Grid>(),
        refusals_of::<mines::Mines>(),
        refusals_of::<reactor::Reactor>(),
    ]);
    let mut codes = vec![Refusal::malformed("").code];
    codes.extend(ShellRefusal::VARIANTS.iter().map(|&reason| Refusal::from(reason).code));
    for id in games::all().map(|game| game.info().id) {
        let own = by_game.get(id).unwrap_or_else(|| panic!("add `{id}` to the list above"));
        codes.extend(own.iter().map(|code| format!("{id}/{code}")));
    }
    codes
}

fn refusals_of<G: Game<Refusal: VariantArray>>() -> (&'static str, Vec<String>) {
    let codes = G::Refusal::VARIANTS.iter().map(|reason| Refusal::by_rules::<G>(reason).code);
    (G::INFO.id, codes.collect())
}

pub fn breaks(old: &Codes, new: &Codes) -> Vec<String> {
    let compare = |(code, old): (&String, &u16)| match new.get(code) {
        None => Some(format!("{code}: is gone")),
        Some(new) => (new != old).then(|| format!("{code}: its status was {old} and is {new}")),
    };
    old.iter().filter_map(compare).collect()
}

#[test]
fn a_code_may_be_added_but_not_removed_or_given_another_status() {
    let codes = |list: &[(&str, u16)]| -> Codes {
        list.iter().map(|&(code, status)| (code.to_owned(), status)).collect()
    };
    let old = codes(&[("spoiler", 409)]);
    assert!(breaks(&old, &codes(&[("spoiler", 409), ("too_deep", 400)])).is_empty());
    assert_eq!(breaks(&old, &codes(&[("spoils", 409)])), ["spoiler: is gone"]);
    assert_eq!(
        breaks(&old, &codes(&[("spoiler", 403)])),
        ["spoiler: its status was 409 and is 403"]
    );
}
