//! Reading the files that commands are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use turnstone_shared::erased::AnyLevel;
use turnstone_shared::level_file::{Loaded, Problem};
use turnstone_shared::{games, limits};

/// Reads at most one byte more than `limit`, which is enough for a parser to refuse the file.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A level, or everything that is wrong with its file.
pub fn check_level(path: &Path) -> Result<Loaded<Arc<dyn AnyLevel>>, Vec<Problem>> {
    let bytes = read_up_to(path, limits::LEVEL_FILE_BYTES)
        .map_err(|error| vec![Problem::new(format!("The file cannot be read: {error}."))])?;
    games::load_level(&bytes)
}

/// A level, or an error that lists every problem with its file.
pub fn load_level(path: &Path) -> Result<Loaded<Arc<dyn AnyLevel>>> {
    check_level(path).map_err(|problems| {
        let list: String = problems.iter().map(|problem| format!("\n  {problem}")).collect();
        anyhow!("{} is not a valid level:{list}", path.display())
    })
}
