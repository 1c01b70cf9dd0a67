//! The ordinary player. It has a thread of its own, so that driving a load does not delay it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde_json::json;
use tokio::time::sleep;

use crate::load::Timings;
use crate::player::Player;
use crate::script::Script;
use crate::visitor::Visitor;

/// Each of these keeps within a player's rate limit.
const BETWEEN_TURNS: Duration = Duration::from_millis(25);
const BETWEEN_HINTS: Duration = Duration::from_millis(500);

pub struct Ordinary {
    is_stopped: Arc<AtomicBool>,
    thread: JoinHandle<Result<(Timings, Timings)>>,
}

impl Ordinary {
    /// Plays the scripts side by side, and takes hints on a tutorial.
    pub fn start(address: SocketAddr, scripts: [Script; 2]) -> Self {
        let is_stopped = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_stopped);
        let thread = thread::spawn(move || {
            let goes_on = || !flag.load(Ordering::Relaxed);
            let both = async {
                tokio::try_join!(play(address, &scripts, goes_on), take_hints(address, goes_on))
            };
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(both)
        });
        Self { is_stopped, thread }
    }

    /// The times of its turns and openings, and those of its hints.
    pub fn stop(self) -> Result<(Timings, Timings)> {
        self.is_stopped.store(true, Ordering::Relaxed);
        self.thread.join().map_err(|_| anyhow!("the ordinary player panicked"))?
    }
}

async fn play(
    address: SocketAddr,
    scripts: &[Script],
    goes_on: impl Fn() -> bool,
) -> Result<Timings> {
    let mut timings = Timings::default();
    let mut players = Vec::new();
    for script in scripts {
        players.push(Player::join(address, script).await?);
    }
    while goes_on() {
        for player in &mut players {
            timings.time(player.advance()).await?;
        }
        sleep(BETWEEN_TURNS).await;
    }
    Ok(timings)
}

/// Each newcomer first wastes a turn, so that the level's proof cannot answer and there is a search.
async fn take_hints(address: SocketAddr, goes_on: impl Fn() -> bool) -> Result<Timings> {
    let mut timings = Timings::default();
    while goes_on() {
        let mut newcomer = Visitor::arrive(address).await?;
        let mut game = newcomer.open("charges-countdown").await?;
        newcomer.play(&mut game, &json!({"type": "turn"})).await?;
        let hint = timings.time(newcomer.hint(&game)).await?;
        anyhow::ensure!(hint["outlook"] == "winnable", "a tutorial's hint was {hint}");
        sleep(BETWEEN_HINTS).await;
    }
    Ok(timings)
}
