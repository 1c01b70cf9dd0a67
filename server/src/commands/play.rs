//! `turnstone play`

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use turnstone_shared::core::command::Refusal;
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::core::json::{Json, json, parse};
use turnstone_shared::core::{limits, text};
use turnstone_shared::engine::action_file::{self, Lines};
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
    let actions = open(&options.actions).with_context(unreadable)?;
    let mut run = level.start(&Setup { seed: options.seed.clone() });
    let mut out = io::stdout().lock();
    answer_with_bot(&mut *run, options)?;
    for (number, text) in (1_u64..).zip(Lines::new(actions)) {
        let text = text.with_context(unreadable)?;
        let Some(action) = action_file::read_line(&text).transpose() else { continue };
        let seat = run.to_move().filter(|_| options.hot_seat).unwrap_or(Seat::FIRST);
        let line = match action.and_then(|action| apply(&mut *run, seat, &action)) {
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

fn apply(run: &mut dyn AnyRun, seat: Seat, action: &Json) -> Result<(), Refusal> {
    run.apply_or_advance(seat, &parse(action).map_err(Refusal::malformed)?)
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
