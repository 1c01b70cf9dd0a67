//! Losing the machine: the server and Litestream are killed under load, and the site is brought
//! back from the replica alone. It uses the configuration that `deploy/` ships.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::http::Client;
use crate::load::{PLAYERS, TURNS_A_GAME};
use crate::player::Player;
use crate::process::Process;
use crate::script::Script;
use crate::site::{Site, output};
use crate::visitor::{Game, Visitor};
use crate::{Options, in_repository};

/// With its reply, this comes to the most that a player's rate limit allows.
const BETWEEN_TURNS: Duration = Duration::from_millis(20);

/// A turn that the server said it had stored.
struct Acknowledged {
    at: Instant,
    session: String,
    seq: usize,
}

pub async fn run(options: &Options) -> Result<()> {
    println!("Round  turns played  turns lost  seconds lost  largest log MB");
    let mut most = Duration::ZERO;
    for round in 0..u32::from(options.rounds) {
        // The kills are spread over the second between two of Litestream's copies.
        let time = 2 * options.duration() + Duration::from_secs(1) * round / options.rounds.into();
        print!("{:<5}", round + 1);
        most = most.max(drill(options, time).await?);
    }
    println!("Every restored site verified and was played on. At most {most:.1?} were lost");
    Ok(())
}

/// Returns how long before the kill the first lost turn was played.
async fn drill(options: &Options, time: Duration) -> Result<Duration> {
    let [lost_site, replica, new_site] =
        ["lost", "replica", "restored"].map(|name| Site::temporary(options, name));
    let (lost_site, replica, new_site) = (lost_site?, replica?, new_site?);
    let server = lost_site.serve_with("--rate-limits off --litestream on")?;
    let mut replicate = litestream(options, "replicate", &lost_site.folder, &replica.folder)?;
    let replicator = Process::start(replicate.stdout(Stdio::null()))?;

    let address = server.address;
    let script = Script::waiting(TURNS_A_GAME);
    let mut players = Player::crowd(address, &script, PLAYERS).await?;
    let kill = async {
        let largest_log = erase_guests(address, &lost_site.folder, time).await;
        drop((replicator, server));
        (Instant::now(), largest_log)
    };
    let (histories, (killed_at, largest_log)) =
        tokio::join!(join_all(players.iter_mut().map(play_until_killed)), kill);
    drop(lost_site);

    let mut restore = litestream(options, "restore", &new_site.folder, &replica.folder)?;
    output(restore.arg(new_site.folder.canonicalize()?.join("turnstone.db")))?;
    new_site.run("verify")?;
    let server = new_site.serve()?;
    let mut lost = Vec::new();
    for (player, history) in players.iter().zip(&histories) {
        let mut visitor = Visitor(Client::connect(server.address, &player.client.token).await?);
        lost.extend(&history[resume(&mut visitor, history).await?..]);
    }
    let seconds = lost.iter().map(|turn| killed_at - turn.at).max().unwrap_or_default();
    let played: usize = histories.iter().map(Vec::len).sum();
    let megabytes = largest_log? as f64 / 1e6;
    println!("{played:>14}{:>12}{:>14.2}{megabytes:>16.1}", lost.len(), seconds.as_secs_f64());
    Ok(seconds)
}

fn litestream(options: &Options, verb: &str, data: &Path, replica: &Path) -> Result<Command> {
    let mut command = Command::new(&options.litestream);
    command.args([verb, "-config"]).arg(in_repository("deploy/litestream.yml"));
    command.env("TURNSTONE_DATA", data.canonicalize()?);
    command.env("TURNSTONE_REPLICA", format!("file://{}", replica.canonicalize()?.display()));
    Ok(command)
}

async fn play_until_killed(player: &mut Player<'_>) -> Vec<Acknowledged> {
    let mut history = Vec::new();
    while player.advance().await.is_ok() {
        if player.seq > 0 {
            let session = player.session.clone();
            history.push(Acknowledged { at: Instant::now(), session, seq: player.seq });
        }
        sleep(BETWEEN_TURNS).await;
    }
    history
}

/// Deleting a player has the server try to empty its write-ahead log, which must not get past
/// Litestream. Returns the largest size that the log was seen to have.
async fn erase_guests(address: SocketAddr, data: &Path, time: Duration) -> Result<u64> {
    let mut largest = 0;
    let erase = async {
        loop {
            sleep(Duration::from_secs(2)).await;
            largest = largest.max(fs::metadata(data.join("turnstone.db-wal"))?.len());
            Visitor::arrive(address).await?.ask("DELETE", "/me", &json!({})).await?;
        }
    };
    tokio::time::timeout(time, erase).await.unwrap_or(anyhow::Ok(()))?;
    Ok(largest)
}

/// Returns how many of a player's turns survived, which must be their first, and plays one more.
async fn resume(player: &mut Visitor, history: &[Acknowledged]) -> Result<usize> {
    let mut kept = 0;
    let mut latest = None;
    let mut played = 0;
    for turns in history.chunk_by(|one, next| one.session == next.session) {
        let id = &turns[0].session;
        let (head, reply) = player.0.request("GET", &format!("/sessions/{id}"), "").await?;
        if head.status != 404 {
            let session: Value = serde_json::from_slice(head.require_success(reply)?)?;
            let seq = session["seq"].as_u64().context("a session has no seq")?;
            ensure!(kept == played, "a session survived, though a turn before it was lost");
            kept += turns.iter().filter(|turn| turn.seq as u64 <= seq).count();
            latest = Some(Game { id: id.clone(), seq });
        }
        played += turns.len();
    }
    player.play(&mut latest.context("a player lost every game")?, &json!({"type": "turn"})).await?;
    Ok(kept)
}
