//! `turnstone pack`

mod folder;
mod site;

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use turnstone_shared::api::pack_file::{Pack, PackedLevel};
use turnstone_shared::core::limits::PACK_FILE_BYTES;
use turnstone_shared::core::problem::Problem;
use turnstone_shared::engine::search::unwatched;

use super::files;
use crate::services::levels::check_pack;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a site's collection as a pack file or a folder
    Export(site::ExportOptions),
    /// Put a pack file or a folder on a site, or update it there
    Import(site::ImportOptions),
    /// Make a folder of a pack file, or a pack file of a folder
    Convert {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        target: Target,
    },
    /// Check every level of a pack and replay its proofs, storing nothing
    Check(Source),
}

#[derive(clap::Args)]
pub struct Source {
    /// A pack file, a pack's folder, or - for standard input
    #[arg(value_name = "PACK")]
    pack: PathBuf,
}

/// Standard output, unless one is given.
#[derive(clap::Args)]
pub struct Target {
    /// Write one file, in place of printing it
    #[arg(long, value_name = "FILE", conflicts_with = "folder")]
    out: Option<PathBuf>,
    /// Write a folder with a file for each level, for git
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Write over the file, or the pack in the folder
    #[arg(long)]
    replace: bool,
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Export(options) => site::export(options),
        Command::Import(options) => site::import(options),
        Command::Convert { source, target } => target.write(source.read()?),
        Command::Check(source) => {
            let Pack { name, entries, .. } = source.read()?;
            let file = source.pack.display();
            Ok(writeln!(io::stdout(), "{file}: ok: {name} (levels: {})", entries.len())?)
        }
    }
}

impl Source {
    fn read(&self) -> Result<Pack<PackedLevel>> {
        let path = self.pack.as_path();
        let list = if path.is_dir() { path.join(folder::LIST) } else { path.to_owned() };
        let mut bytes = Vec::new();
        if path == "-" {
            io::stdin().take(PACK_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        } else {
            let read = files::read_up_to(&list, PACK_FILE_BYTES);
            bytes = read.with_context(|| format!("cannot read {}", list.display()))?;
        }
        let beside = list.parent().unwrap_or(path);
        let pack = Pack::read(&bytes).map_err(|problems| invalid(&list, &problems))?;
        check_pack(pack, |carried| folder::check_level(beside, carried))
            .map_err(|problems| invalid(path, &problems))
    }
}

impl Target {
    /// Fails if writing would be refused, so that an export can ask before it costs anything.
    fn require_free(&self) -> Result<()> {
        let list = self.folder.as_ref().map(|folder| folder.join(folder::LIST));
        if let Some(file) = self.out.as_ref().or(list.as_ref()) {
            let name = file.display();
            ensure!(
                self.replace || !file.exists(),
                "{name} exists; add --replace to write over it"
            );
        }
        Ok(())
    }

    fn write(&self, pack: Pack<PackedLevel>) -> Result<()> {
        match &self.folder {
            Some(folder) => self.require_free().and_then(|()| folder::write(folder, pack)),
            None => self.write_file(&pack.write()),
        }
    }

    /// Takes the text of a pack file.
    fn write_file(&self, file: &str) -> Result<()> {
        self.require_free()?;
        match (&self.out, &self.folder) {
            (Some(out), _) => {
                fs::write(out, file).with_context(|| format!("cannot write {}", out.display()))
            }
            (None, Some(folder)) => {
                let pack = Pack::read(file.as_bytes())
                    .and_then(|pack| pack.try_map(|carried| carried.check(&mut unwatched)));
                folder::write(folder, pack.map_err(|problems| invalid(folder, &problems))?)
            }
            (None, None) => Ok(io::stdout().write_all(file.as_bytes())?),
        }
    }
}

fn invalid(path: &Path, problems: &[Problem]) -> anyhow::Error {
    let list: String = problems.iter().map(|problem| format!("\n  {problem}")).collect();
    anyhow!("{} is not a valid pack:{list}", path.display())
}
