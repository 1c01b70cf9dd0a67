//! Whether two revisions play alike, so that one's records hold for the other.

use serde_json::{Map, Value};
use turnstone_shared::core::json::json;
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::level_file::Header;
use turnstone_shared::games;

use super::{Fingerprint, fingerprint, load_valid};
use crate::store::{RankedFile, RevisionKey};

/// The fields of a level file, in any game, that have no bearing on play. Files are compared when
/// a level is published, so a field that is added here needs no migration.
const COSMETIC_FIELDS: [&str; 4] = ["id", "name", "briefing", "setting"];

/// The records of the first of these files that plays as `level` does.
pub fn first_alike(
    level: &dyn AnyLevel,
    files: impl IntoIterator<Item = RankedFile>,
) -> Option<RevisionKey> {
    let game = games::find(level.game().id)?;
    let wanted = substance(level)?;
    // A stored file is loaded, since an earlier release may have had another normal form.
    let is_alike = |stored: &RankedFile| {
        let loaded = load_valid(game, stored.file.get());
        loaded.is_ok_and(|loaded| substance(&*loaded.level).as_ref() == Some(&wanted))
    };
    files.into_iter().find(is_alike).map(|stored| stored.scored_as)
}

/// The same for levels that play alike.
pub fn likeness(level: &dyn AnyLevel) -> Fingerprint {
    let game = level.game();
    fingerprint(game.id, game.rules_version, json(&substance(level)).get())
}

/// The level's normal form, less its cosmetic fields.
fn substance(level: &dyn AnyLevel) -> Option<Map<String, Value>> {
    let file = level.normalised(&Header::default());
    let mut fields: Map<String, Value> = serde_json::from_str(file.get()).ok()?;
    fields.retain(|field, _| !COSMETIC_FIELDS.contains(&field.as_str()));
    Some(fields)
}
