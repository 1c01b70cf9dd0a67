//! The commands, through the real binary.

mod access;
pub mod backup;
mod check;
mod connections;
mod durability;
mod export;
mod generate;
mod measure;
mod monitoring;
mod observe;
mod older_server;
mod pack;
mod play;
mod population;
mod process;
#[cfg(unix)]
mod programs;
mod prove;
mod serve;
mod simulate;
mod solve;
mod verify;
mod warehouse;

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// What a command printed.
pub struct Printed {
    pub out: String,
    pub err: String,
}

/// The binary, unaffected by any settings of whoever runs the tests.
pub fn turnstone(arguments: &[&dyn AsRef<OsStr>]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnstone"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("TURNSTONE_")) {
        command.env_remove(name);
    }
    command.args(arguments);
    command
}

/// Runs a command to its end, which must be with this exit code.
#[track_caller]
pub fn exits(code: i32, mut command: Command) -> Printed {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(code), "{command:?}\n{out}{err}");
    Printed { out, err }
}

/// A folder for a test's files.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

/// Text as Windows PowerShell saves it.
fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn bad_usage_exits_with_2_and_prints_no_result() {
    for usage in [
        "dance",
        "check",
        "play level.json",
        "verify",
        "verify replay.json --data data",
        "--listen 8080",
        "serve --rate-limits sometimes",
        "serve --public-url games.example",
        "serve --trusted-proxies nginx",
        "backup",
        "restore",
    ] {
        let mut command = turnstone(&[]);
        command.args(usage.split(' '));
        let printed = exits(2, command);
        assert!(printed.out.is_empty() && printed.err.starts_with("error:"), "{usage}");
    }
}
