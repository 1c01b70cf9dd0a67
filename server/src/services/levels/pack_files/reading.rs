//! All that is asked of a pack file, whatever site it is for.

use turnstone_shared::api::pack_file::{Carried, Faults, Label, Pack, PackedLevel, Unchecked};
use turnstone_shared::core::problem::Problem;

use crate::platform::error::{Error, Result};
use crate::platform::{about, names};

/// Checks each level, and tidies names, descriptions and tags as if they had been typed in.
pub fn check_pack(
    mut pack: Pack<Unchecked>,
    mut check_level: impl FnMut(&Carried<Unchecked>) -> Result<PackedLevel, Faults>,
) -> Result<Pack<PackedLevel>, Vec<Problem>> {
    let of_pack = |fault: String| vec![Problem::new(format!("The pack: {fault}"))];
    pack.name = names::tidy(&pack.name).map_err(|error| of_pack(error.to_string()))?;
    tidy(&mut pack.label).map_err(of_pack)?;
    pack.try_map(|carried| {
        let packed = check_level(carried)?;
        tidy(&mut carried.label).map_err(|fault| Faults::one(&packed.header.name, fault))?;
        Ok(packed)
    })
}

/// For a fault of the level at an index.
pub fn refusal(index: usize, name: &str, message: impl Into<String>) -> Error {
    Error::InvalidPack(Faults::one(name, message).at(index).collect())
}

fn tidy(label: &mut Label) -> Result<(), String> {
    let author = label.author.as_deref().map(names::tidy).transpose();
    label.author = author.map_err(|error| format!("Its `author` is not valid. {error}"))?;
    label.about = about::tidy(label.about.clone()).map_err(|error| error.to_string())?;
    Ok(())
}
