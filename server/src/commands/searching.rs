//! Running the solver from a command: its limits, and its progress on a terminal.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanCount, ProgressBar};
use turnstone_shared::core::json::Json;
use turnstone_shared::engine::search::{
    Aim, Answer, AnySolver, Budget, Inconclusive, SearchProgress,
};

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Limits {
    /// Give up a search after this long
    #[arg(long, value_name = "N", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    /// The most memory that a search may hold
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..=32_768))]
    memory: u16,
    /// Give up a search after trying this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
}

impl Limits {
    /// Searches, showing progress under `title` if standard error is a terminal.
    pub fn search(
        &self,
        title: &str,
        solver: &dyn AnySolver,
        aim: Aim,
    ) -> (Answer<Json>, SearchProgress) {
        let bytes = usize::from(self.memory).saturating_mul(1 << 20);
        let budget = Budget { nodes: self.nodes.unwrap_or(u64::MAX), bytes };
        let spinner = ProgressBar::new_spinner();
        let began = Instant::now();
        let mut latest = SearchProgress::default();
        let mut next_redraw = REDRAW_INTERVAL;
        let answer = solver.solve(aim, budget, &mut |progress| {
            latest = *progress;
            let elapsed = began.elapsed();
            if elapsed >= next_redraw {
                next_redraw = elapsed + REDRAW_INTERVAL;
                spinner.set_message(format!("{title}: {}", describe(progress)));
                spinner.tick();
            }
            if elapsed < self.seconds { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        spinner.finish_and_clear();
        (answer, latest)
    }
}

/// Why there is no answer, with the option that would help.
pub fn explain(doubt: Inconclusive) -> String {
    match doubt {
        Inconclusive::Stopped => "the search ran out of time (--seconds)".to_owned(),
        Inconclusive::Memory => format!("{doubt} (--memory)"),
        Inconclusive::Nodes => format!("{doubt} (--nodes)"),
        Inconclusive::Incomplete | Inconclusive::Unconfirmed => doubt.to_string(),
    }
}

pub fn turns(count: u32) -> String {
    format!("{count} turn{}", if count == 1 { "" } else { "s" })
}

fn describe(&SearchProgress { nodes, bytes, at_least, best }: &SearchProgress) -> String {
    let best = best.map(|best| format!(", best so far {best}")).unwrap_or_default();
    let nodes = HumanCount(nodes);
    let bytes = HumanBytes(bytes as u64);
    format!("{nodes} positions, {bytes}, at least {}{best}", turns(at_least))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let length = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    length.ok_or("expected a number of seconds, such as 5 or 0.5")
}
