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
use super::observation::Observer;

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
    /// Print the opening position first, and add the board, the events and the legal actions to
    /// each line
    #[arg(long)]
    observe: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Played { status: Status, view: Json },
    Refused { refused: String },
}

/// A game in progress.
struct Table<'a> {
    options: &'a Options,
    run: Box<dyn AnyRun>,
    observer: Option<Observer>,
}

pub fn run(options: &Options) -> Result<()> {
    let level = files::load_level(&options.file)?.level;
    let unreadable = || format!("cannot read the actions in {}", options.actions.display());
    let actions = open(&options.actions).with_context(unreadable)?;
    let seats = if options.hot_seat { level.game().kind.seats() } else { &[Seat::FIRST] };
    let mut table = Table {
        options,
        run: level.start(&Setup { seed: options.seed.clone() }),
        observer: options.observe.then(|| Observer::new(&*level, seats)),
    };
    let mut out = io::stdout().lock();
    table.answer_with_bot()?;
    if options.observe {
        writeln!(out, "{}", table.line(Seat::FIRST, None))?;
    }
    // This waits for the first bytes, which a program sends only once it has the opening.
    let actions = as_utf8(actions).with_context(unreadable)?;
    for (number, text) in (1_u64..).zip(Lines::new(actions)) {
        let text = text.with_context(unreadable)?;
        let Some(action) = action_file::read_line(&text).transpose() else { continue };
        let seat = table.hot_seat().unwrap_or(Seat::FIRST);
        let refusal = action.and_then(|action| table.apply(seat, &action)).err();
        match &refusal {
            Some(refusal) => eprintln!("line {number}: {refusal}"),
            None => table.answer_with_bot()?,
        }
        writeln!(out, "{}", table.line(seat, refusal))?;
    }
    Ok(())
}

impl Table<'_> {
    /// The seat to move, if the actions are for both.
    fn hot_seat(&self) -> Option<Seat> {
        self.run.to_move().filter(|_| self.options.hot_seat)
    }

    fn apply(&mut self, seat: Seat, action: &Json) -> Result<(), Refusal> {
        self.run.apply_or_advance(seat, &parse(action).map_err(Refusal::malformed)?)?;
        self.witness();
        Ok(())
    }

    fn answer_with_bot(&mut self) -> Result<()> {
        while !self.options.hot_seat && self.run.to_move() == Some(Seat::SECOND) {
            let skill = self.options.difficulty;
            let action = self.run.as_contest().and_then(|contest| contest.bot_move(skill));
            let action = action.context("the bot found no move")?;
            self.run.apply(Seat::SECOND, &action).context("the bot cannot move")?;
            self.witness();
        }
        Ok(())
    }

    fn witness(&mut self) {
        if let Some(observer) = &mut self.observer {
            observer.witness(&*self.run);
        }
    }

    /// What follows an action of `mover`. An observation is for whoever must answer it.
    fn line(&mut self, mover: Seat, refusal: Option<Refusal>) -> Json {
        let next = self.hot_seat().unwrap_or(mover);
        let run = &*self.run;
        match (&mut self.observer, refusal) {
            (Some(observer), refusal) => observer.line(run, next, refusal.as_ref()),
            (None, Some(refusal)) => json(&Line::Refused { refused: refusal.code }),
            (None, None) => {
                json(&Line::Played { status: run.status(mover), view: run.view(mover) })
            }
        }
    }
}

fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    if path == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(BufReader::new(File::open(path)?)))
}

/// UTF-8 is read as it comes, so that a program can play move by move through a pipe. UTF-16, as
/// some editors and shells save it, is converted whole.
fn as_utf8(mut input: Box<dyn BufRead>) -> Result<Box<dyn BufRead>> {
    if !text::is_utf16(input.fill_buf()?) {
        return Ok(input);
    }
    let mut bytes = Vec::new();
    input.take(limits::REPLAY_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limits::REPLAY_FILE_BYTES, "UTF-16 may be at most 64 MiB");
    let text = text::decode(&bytes).map_err(|problem| anyhow!("{problem}"))?;
    Ok(Box::new(Cursor::new(text)))
}
