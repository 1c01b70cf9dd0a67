//! Tells whoever is waiting for the build what it is doing.

use std::fs::File;
use std::io::Write;

const TERMINAL: &str = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };
/// Clears the line that holds cargo's progress bar, which cargo then draws again.
const CLEAR_LINE: &str = "\r\x1b[K";

/// Prints a line in the manner of cargo's own, or nothing if there is no terminal.
///
/// `cargo::warning` will not do: cargo holds all of a script's output until the script has ended,
/// and then repeats its warnings on every later build.
pub fn status(verb: &str, message: &str) {
    if let Ok(mut terminal) = File::options().write(true).open(TERMINAL) {
        writeln!(terminal, "{CLEAR_LINE}{verb:>12} {message}").ok();
    }
}
