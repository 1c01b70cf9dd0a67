//! Players who each send their next request as soon as the last is answered.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::TryStreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{sleep, sleep_until};

use crate::process::{self, Server};

pub const PLAYERS: usize = 64;
pub const TURNS_A_GAME: usize = 50;
/// Long enough for Node to have compiled its hot code, and for analytics to be at work.
const WARM_UP: Duration = Duration::from_secs(2);

pub trait Play {
    /// Sends one request and waits for its reply.
    async fn step(&mut self) -> Result<Step>;
}

pub enum Step {
    Opened,
    Turn,
    Refused { status: u16, wait: Duration },
}

#[derive(Default)]
pub struct Timings(Vec<Duration>);

impl Timings {
    pub async fn time<T>(&mut self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let began = Instant::now();
        let output = work.await;
        self.0.push(began.elapsed());
        output
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// In milliseconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        percentile(self.0.iter().map(|time| time.as_secs_f64() * 1e3), percent)
    }
}

pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() * percent / 100).or(values.last()).copied().unwrap_or(f64::NAN)
}

#[derive(Default)]
pub struct Measured {
    pub turns: Timings,
    /// By status.
    pub refusals: BTreeMap<u16, Timings>,
    pub turns_a_second: f64,
    /// Microseconds of processor time for each turn.
    pub server_cpu: f64,
    pub own_cpu: f64,
}

/// As [`measure_with_refusals`], but there must be none.
pub async fn measure(server: &Server, players: Vec<impl Play>, time: Duration) -> Result<Measured> {
    let measured = measure_with_refusals(server, players, time).await?;
    ensure!(measured.refusals.is_empty(), "the server refused some requests");
    Ok(measured)
}

/// Opening a game takes its share of the time, but is not counted as a turn.
pub async fn measure_with_refusals(
    server: &Server,
    players: Vec<impl Play>,
    time: Duration,
) -> Result<Measured> {
    let start = Instant::now() + WARM_UP;
    let playing: FuturesUnordered<_> =
        players.into_iter().map(|player| play(player, start, start + time)).collect();
    let metering = async {
        let used = || anyhow::Ok([server.cpu_time()?, process::cpu_time(std::process::id())?]);
        sleep_until(start.into()).await;
        let before = used()?;
        sleep(time).await;
        let after = used()?;
        Ok([after[0] - before[0], after[1] - before[1]])
    };
    let (steps, cpu) = tokio::try_join!(playing.try_concat(), metering)?;

    let mut measured = Measured::default();
    for (step, took) in steps {
        match step {
            Step::Opened => {}
            Step::Turn => measured.turns.0.push(took),
            Step::Refused { status, .. } => {
                measured.refusals.entry(status).or_default().0.push(took);
            }
        }
    }
    let turns = measured.turns.count() as f64;
    let [server_cpu, own_cpu] = cpu.map(|used| used.as_secs_f64() * 1e6 / turns);
    Ok(Measured { turns_a_second: turns / time.as_secs_f64(), server_cpu, own_cpu, ..measured })
}

/// The steps that were answered between two times, and how long each took.
async fn play(mut player: impl Play, from: Instant, to: Instant) -> Result<Vec<(Step, Duration)>> {
    let mut steps = Vec::new();
    loop {
        let asked = Instant::now();
        let step = player.step().await?;
        let answered = Instant::now();
        if answered >= to {
            return Ok(steps);
        }
        if let Step::Refused { wait, .. } = step {
            sleep_until(to.min(answered + wait).into()).await;
        }
        if answered >= from {
            steps.push((step, answered - asked));
        }
    }
}
