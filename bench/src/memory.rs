//! The memory for many open sessions and event streams.

use std::net::SocketAddr;

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::Options;
use crate::http::Client;
use crate::player::Player;
use crate::script::Script;
use crate::site::Site;

const CONNECTIONS: usize = 50;
const GUESTS_A_CONNECTION: usize = 40;
const MOST_TURNS: usize = 10;

/// Each guest has a session of every game, and follows the last of them.
pub async fn run(options: &Options) -> Result<()> {
    let scripts = [
        Script::repeated_proof("charges-countdown", MOST_TURNS)?,
        Script::repeated_proof("grid-night-round", MOST_TURNS)?,
        Script::repeated_proof("reactor-last-shift", MOST_TURNS)?,
        Script::against_bot(options, "mines-classic", "medium", MOST_TURNS)?,
        Script::against_bot(options, "ctf-classic", "medium", MOST_TURNS)?,
    ];
    let site = Site::temporary(options, "memory")?;
    let server = site.serve()?;
    println!("Memory at start: {:.0} MB", server.peak_megabytes()?);

    let players = Player::crowd(server.address, &scripts[0], CONNECTIONS).await?;
    let hosts = players.into_iter().map(|player| host_guests(server.address, player, &scripts));
    let still_open = try_join_all(hosts).await?;
    let streams: usize = still_open.iter().map(Vec::len).sum();
    println!(
        "Peak with {} open sessions and {streams} event streams: {:.0} MB",
        streams * scripts.len(),
        server.peak_megabytes()?
    );
    Ok(())
}

/// Returns their streams, each of which has delivered a step.
async fn host_guests<'a>(
    address: SocketAddr,
    mut player: Player<'a>,
    scripts: &'a [Script],
) -> Result<Vec<Client>> {
    let mut streams = Vec::new();
    for _ in 0..GUESTS_A_CONNECTION {
        player.client.become_new_guest().await?;
        for script in scripts {
            // The last turn could end a contest.
            player.begin(script, script.actions.len() - 1).await?;
        }
        let mut stream = Client::connect(address, &player.client.token).await?;
        stream.get(&format!("/sessions/{}/events", player.session)).await?;
        player.advance().await?;
        stream.await_step().await?;
        streams.push(stream);
    }
    Ok(streams)
}
