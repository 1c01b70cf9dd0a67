//! `turnstone play`

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use serde_json::Value;
use turnstone_shared::core::command::Refusal;
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::core::json::{Json, json};
use turnstone_shared::core::{limits, text};
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::engine::erased::AnyRun;

use super::files;

#[derive(clap::Args)]
pub struct Options {
    /// The level file
    file: PathBuf,
    /// Actions as JSON Lines, or - for standard input. In a game whose world moves on its own,
    /// {"type":"step"} and {"type":"pulse"} let time pass
    #[arg(long, value_name = "FILE")]
    actions: PathBuf,
    /// The text that the game's randomness comes from
    #[arg(long, default_value = "")]
    seed: String,
    /// How well the bot plays the second seat of a contest: easy, medium or hard
    #[arg(long, default_value_t)]
    difficulty: BotSkill,
    /// Play both seats of a contest, each action for the seat that is to move
    #[arg(long, conflicts_with = "difficulty")]
    hot_seat: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Played { status: Status, view: Json },
    Refused { refused: String },
}

pub fn run(options: &Options) -> Result<()> {
    let level = files::load_level(&options.file)?.level;
    let unreadable = || format!("cannot read the actions in {}", options.actions.display());
    let mut actions = open(&options.actions).with_context(unreadable)?;
    let mut run = level.start(&Setup { seed: options.seed.clone() });
    let mut out = io::stdout().lock();
    answer_with_bot(&mut *run, options)?;
    for number in 1_u64.. {
        let Some(text) = next_line(&mut actions).with_context(unreadable)? else { break };
        if text.is_empty() {
            continue;
        }
        let seat = run.to_move().filter(|_| options.hot_seat).unwrap_or(Seat::FIRST);
        let line = match apply(&mut *run, seat, &text) {
            Ok(()) => {
                answer_with_bot(&mut *run, options)?;
                Line::Played { status: run.status(seat), view: run.view(seat) }
            }
            Err(refusal) => {
                eprintln!("line {number}: {refusal}");
                Line::Refused { refused: refusal.code }
            }
        };
        writeln!(out, "{}", json(&line))?;
    }
    Ok(())
}

fn apply(run: &mut dyn AnyRun, seat: Seat, text: &[u8]) -> Result<(), Refusal> {
    let action: Value = serde_json::from_slice(text).map_err(Refusal::malformed)?;
    run.apply_or_advance(seat, &action)
}

fn answer_with_bot(run: &mut dyn AnyRun, options: &Options) -> Result<()> {
    while !options.hot_seat && run.to_move() == Some(Seat::SECOND) {
        let action = run.as_contest().and_then(|contest| contest.bot_move(options.difficulty));
        let action = action.context("the bot found no move")?;
        run.apply(Seat::SECOND, &action).context("the bot cannot move")?;
    }
    Ok(())
}

/// UTF-8 is read as it comes, so that a program can play move by move through a pipe. UTF-16, as
/// some editors and shells save it, is converted whole.
fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    let mut input: Box<dyn BufRead> = if path == "-" {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(File::open(path)?))
    };
    if !text::is_utf16(input.fill_buf()?) {
        return Ok(input);
    }
    let mut bytes = Vec::new();
    input.take(limits::REPLAY_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limits::REPLAY_FILE_BYTES, "UTF-16 may be at most 64 MiB");
    let text = text::decode(&bytes).map_err(|problem| anyhow!("{problem}"))?;
    Ok(Box::new(Cursor::new(text)))
}

/// The next line, without a byte-order mark or surrounding space.
fn next_line(input: &mut dyn BufRead) -> Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let length = input.take(limits::REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    ensure!(length <= limits::REQUEST_BYTES, "a line may be at most 64 KiB");
    let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
    Ok((length > 0).then(|| text.trim_ascii().to_vec()))
}
