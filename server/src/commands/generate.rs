//! `turnstone generate`

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use turnstone_shared::api::Rating;
use turnstone_shared::engine::generate::{
    AnyGenerator, GenerateError, Generated, GeneratorProgress, Request, Size, Span, USUAL_EFFORT,
};
use turnstone_shared::engine::level_file::Header;
use turnstone_shared::engine::search::Estimate;
use turnstone_shared::games;

use super::estimates;

#[derive(clap::Args)]
pub struct Options {
    /// The game's id
    #[arg(long, value_name = "ID")]
    game: String,
    /// Any text. The same options and seed give the same level on every machine
    #[arg(long, default_value = "1")]
    seed: String,
    /// The most ground that the level may cover, such as 6x5
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// A mechanic without which the level must be unsolvable or have another par
    #[arg(long, value_name = "MECHANIC", value_delimiter = ',')]
    needs: Vec<String>,
    /// A further mechanic whose pieces the level may have
    #[arg(long, value_name = "MECHANIC", value_delimiter = ',')]
    allows: Vec<String>,
    /// The turns of the shortest win, such as 8-12
    #[arg(long, value_name = "MIN-MAX")]
    par: Option<Span>,
    /// The difficulty to aim for, from 1 to 5. Without it, the harder the better
    #[arg(long, value_name = "N")]
    difficulty: Option<Rating>,
    /// How long to look for a better level, in units of about a tenth of a second
    #[arg(long, value_name = "N", default_value_t = USUAL_EFFORT)]
    effort: u32,
    /// Make this many levels, with the seeds SEED-1, SEED-2 and so on. --out is then a folder
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u16).range(1..))]
    count: Option<u16>,
    /// Write the level to this new file, rather than to standard output
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let generator = generator(&options.game)?;
    let request = options.request(generator)?;
    let (Some(count), Some(folder)) = (options.count, &options.out) else {
        let out = options.out.as_deref();
        out.map(ensure_new).transpose()?;
        return deliver(&make(generator, &request)?, &request, out);
    };
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let path = |number| folder.join(format!("{}-{number}.json", options.game));
    (1..=count).try_for_each(|number| ensure_new(&path(number)))?;
    let mut missed = 0;
    for number in 1..=count {
        let request = Request { seed: format!("{}-{number}", request.seed), ..request.clone() };
        match make(generator, &request) {
            Ok(made) => deliver(&made, &request, Some(&path(number)))?,
            Err(failure) => {
                eprintln!("seed {}: {failure}", request.seed);
                missed += 1;
            }
        }
    }
    ensure!(missed == 0, "{missed} of {count} seeds gave no level");
    Ok(())
}

impl Options {
    fn request(&self, generator: &dyn AnyGenerator) -> Result<Request, clap::Error> {
        let offer = generator.offer();
        let names_none = self.needs.is_empty() && self.allows.is_empty();
        let request = Request {
            seed: self.seed.clone(),
            size: self.size.unwrap_or(offer.usual.size),
            needs: if names_none { &offer.usual.needs } else { &self.needs }.clone(),
            allows: self.allows.clone(),
            par: self.par.unwrap_or(offer.usual.par),
            difficulty: self.difficulty,
            effort: self.effort,
        };
        request.check(&offer).map(|()| request).map_err(bad_usage)
    }
}

pub(super) fn generator(id: &str) -> Result<&'static dyn AnyGenerator, clap::Error> {
    games::find(id).and_then(|game| game.generator()).ok_or_else(|| {
        let able = games::all().filter(|game| game.generator().is_some());
        let ids: Vec<_> = able.map(|game| game.info().id).collect();
        bad_usage(format!("There is no generator for `{id}`. These have one: {}.", ids.join(", ")))
    })
}

fn bad_usage(message: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, format!("{message}\n"))
}

/// Generates, showing progress if standard error is a terminal.
fn make(generator: &dyn AnyGenerator, request: &Request) -> Result<Generated, GenerateError> {
    let style = ProgressStyle::with_template("{bar:30} {msg}").expect("the template is valid");
    let bar = ProgressBar::new(100).with_style(style);
    let made = generator.generate(request, &Header::default(), &mut |headway| {
        let &GeneratorProgress { candidates, percent, best } = headway;
        if candidates.is_multiple_of(64) {
            let best =
                best.map(|it| format!("the best has par {} and difficulty {}", it.par, it.rating));
            let best = best.as_deref().unwrap_or("none meets the request yet");
            bar.set_message(format!("{candidates} candidates; {best}"));
            bar.set_position(percent.into());
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    made
}

/// A level that was shaped since it was generated must not be lost to a repeated command.
fn ensure_new(path: &Path) -> Result<()> {
    if path.exists() {
        bail!("{} exists already, and is left as it is", path.display());
    }
    Ok(())
}

fn deliver(made: &Generated, request: &Request, out: Option<&Path>) -> Result<()> {
    let file = made.file.as_bytes();
    match out {
        Some(path) => (File::create_new(path).and_then(|mut new| new.write_all(file)))
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => io::stdout().write_all(file)?,
    }
    let place = out.map(|path| format!("{}, ", path.display())).unwrap_or_default();
    let needs = if made.needs.is_empty() { "nothing".to_owned() } else { made.needs.join(", ") };
    let Estimate { par, rating, .. } = made.estimate;
    let measures = estimates::describe(&made.estimate);
    eprintln!(
        "{place}seed {}: par {par}, difficulty {rating}; {measures}; needs {needs}",
        request.seed
    );
    Ok(())
}
