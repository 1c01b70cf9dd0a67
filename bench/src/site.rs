//! A data folder, and the commands that work on it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Options;
use crate::process::Server;

pub struct Site {
    pub binary: PathBuf,
    pub folder: PathBuf,
    is_kept: bool,
}

impl Site {
    /// An empty one, which is deleted when it is dropped.
    pub fn temporary(options: &Options, name: &str) -> Result<Self> {
        let mut site = Self::kept(options, name)?;
        site.is_kept = false;
        site.empty()?;
        Ok(site)
    }

    /// As an earlier run left it.
    pub fn kept(options: &Options, name: &str) -> Result<Self> {
        let folder = options.scratch.join(name);
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self { binary: options.binary()?, folder, is_kept: true })
    }

    pub fn empty(&self) -> Result<()> {
        fs::remove_dir_all(&self.folder)?;
        Ok(fs::create_dir(&self.folder)?)
    }

    /// With the defaults, except that one address may ask as fast as it likes.
    pub fn serve(&self) -> Result<Server> {
        self.serve_with("--rate-limits off")
    }

    pub fn serve_with(&self, flags: &str) -> Result<Server> {
        Server::start(&mut self.command(&format!("serve --listen 127.0.0.1:0 {flags}")))
    }

    /// Returns what it printed.
    pub fn run(&self, words: &str) -> Result<String> {
        output(&mut self.command(words))
    }

    /// Writes the tables into the data folder itself.
    pub fn export(&self, format: &str) -> Command {
        let mut command = self.command(&format!("export --format {format}"));
        command.arg("--out").arg(&self.folder);
        command
    }

    /// The rows of the `actions` table, as JSON Lines.
    pub fn actions(&self) -> Result<String> {
        output(&mut self.export("jsonl"))?;
        Ok(fs::read_to_string(self.folder.join("actions.jsonl"))?)
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(words.split(' ')).arg("--data").arg(&self.folder);
        // Making the dailies is work of a first start only.
        command.env("TURNSTONE_DAILIES", "off");
        command
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        if !self.is_kept {
            _ = fs::remove_dir_all(&self.folder);
        }
    }
}

/// Returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
