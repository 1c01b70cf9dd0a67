//! `turnstone check`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::files;

#[derive(clap::Args)]
pub struct Options {
    /// Level files, of any game
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut out = io::stdout().lock();
    let mut invalid = 0;
    for path in &options.files {
        let file = path.display();
        match files::check_level(path) {
            Ok(loaded) => {
                for warning in &loaded.warnings {
                    writeln!(out, "{file}: warning: {warning}")?;
                }
                writeln!(out, "{file}: ok: {} ({})", loaded.header.name, loaded.level.game().name)?;
            }
            Err(problems) => {
                invalid += 1;
                for problem in &problems {
                    writeln!(out, "{file}: error: {problem}")?;
                }
            }
        }
    }
    ensure!(invalid == 0, "{invalid} of {} levels did not pass", options.files.len());
    Ok(())
}
