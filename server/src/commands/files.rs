//! Reading the files that commands are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use turnstone_shared::core::problem::Problem;
use turnstone_shared::core::{limits, text};
use turnstone_shared::engine::erased::AnyLevel;
use turnstone_shared::engine::level_file::Loaded;
use turnstone_shared::games;

/// Reads at most one byte more than `limit`, which is enough for a parser to refuse the file.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a level or a proof, however it was saved. `None` if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    let name = path.display();
    let bytes = match read_up_to(path, limits::LEVEL_FILE_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.with_context(|| format!("cannot read {name}"))?,
    };
    ensure!(bytes.len() <= limits::LEVEL_FILE_BYTES, "{name} is larger than 1 MiB");
    text::decode(&bytes).map(Some).map_err(|problem| anyhow!("{name}: {problem}"))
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
