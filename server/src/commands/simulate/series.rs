//! Playing a series of games for each level and pairing, and printing its report.

use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use turnstone_shared::engine::search::AnyNoisySolver;

use super::Options;
use super::archive::Archive;
use super::matchup::Matchup;
use super::report::Tally;
use super::subject::Subject;

const GAMES_STORED_AT_ONCE: usize = 200;
/// A program that hangs would otherwise hold up every game for its whole time limit.
const MOST_FORFEITS_IN_A_ROW: u32 = 5;

struct Series<'a> {
    options: &'a Options,
    subject: &'a Subject,
    matchup: Matchup<'a>,
    archive: Option<&'a Archive>,
    progress: &'a ProgressBar,
}

pub async fn play_all(
    options: &Options,
    subjects: &[Subject],
    archive: Option<&Archive>,
) -> Result<()> {
    let matchups: usize = subjects.iter().map(|subject| options.matchups(subject).len()).sum();
    let style =
        ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} games, {eta} {msg}")?;
    let progress = &ProgressBar::new(matchups as u64 * u64::from(options.games)).with_style(style);
    for subject in subjects {
        progress.set_message(subject.name.clone());
        let mut solver = options.program.is_none().then(|| subject.noisy_solver()).flatten();
        for matchup in options.matchups(subject) {
            let series = Series { options, subject, matchup, archive, progress };
            let report = series.play(&mut solver).await?.report(&subject.name, matchup);
            let text =
                if options.json { serde_json::to_string(&report)? } else { report.to_string() };
            progress.suspend(|| writeln!(io::stdout(), "{text}"))?;
        }
    }
    progress.finish_and_clear();
    Ok(())
}

impl Series<'_> {
    async fn play(&self, solver: &mut Option<Box<dyn AnyNoisySolver>>) -> Result<Tally> {
        let Self { options, subject, matchup, archive, progress } = *self;
        let mut tally = Tally::default();
        let mut unstored = Vec::new();
        let mut forfeits_in_a_row = 0;
        for number in 0..options.games {
            let place = || format!("in game {} of {}", number + 1, subject.name);
            let game = matchup.play(&*subject.level, solver.as_mut(), &options.seed, number);
            let game = game.await.with_context(place)?;
            tally.add(&game);
            progress.inc(1);
            if let Some((seat, forfeit)) = &game.forfeit {
                let whose = if *seat == game.seat { "the" } else { "the opposing" };
                progress.suspend(|| eprintln!("{}: {whose} program {}", place(), forfeit.detail));
                forfeits_in_a_row += 1;
            } else {
                forfeits_in_a_row = 0;
            }
            let games_left = options.games - number - 1;
            if forfeits_in_a_row == MOST_FORFEITS_IN_A_ROW && games_left > 0 {
                let reason = format!("{forfeits_in_a_row} forfeits in a row");
                progress.suspend(|| eprintln!("{}: the series ends after {reason}", place()));
                progress.inc(games_left.into());
                break;
            }
            if let Some(archive) = archive {
                unstored.push(game);
                if unstored.len() == GAMES_STORED_AT_ONCE || games_left == 0 {
                    let level = subject.name.as_str().into();
                    archive.store(&level, matchup, std::mem::take(&mut unstored)).await?;
                }
            }
        }
        Ok(tally)
    }
}
