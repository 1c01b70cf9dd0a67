//! Whether a turn costs more as its session or the database grows. One player asks at a time, and
//! the two cases alternate, so that both meet the same noise.

use anyhow::Result;
use futures_util::future::try_join_all;

use crate::Options;
use crate::load::{PLAYERS, Timings};
use crate::player::Player;
use crate::script::Script;
use crate::site::Site;

const EARLY: usize = 10;
const LATE: usize = 10_000;
const FEWER_GAMES: usize = 3_200;
const SAMPLES: usize = 300;

pub async fn run(options: &Options) -> Result<()> {
    println!("{:<56}{:>10}{:>10}{:>8}", "Median ms", "smaller", "larger", "ratio");
    long_session(options).await?;
    many_games(options).await
}

async fn long_session(options: &Options) -> Result<()> {
    let site = Site::temporary(options, "growth")?;
    let server = site.serve()?;
    let script = Script::waiting(LATE + SAMPLES);
    let mut young = Player::join(server.address, &script).await?;
    let mut old = Player::join(server.address, &script).await?;
    old.begin(&script, LATE - 1).await?;
    let mut turns = <[Timings; 2]>::default();
    for _ in 0..SAMPLES {
        young.begin(&script, EARLY - 1).await?;
        turns[0].time(young.advance()).await?;
        turns[1].time(old.advance()).await?;
    }
    compare_medians(&format!("A turn at action {EARLY} and {LATE}"), &turns);
    Ok(())
}

/// The same few players play all the games, so their own histories grow tenfold too.
async fn many_games(options: &Options) -> Result<()> {
    let sites = [Site::temporary(options, "fewer")?, Site::temporary(options, "more")?];
    let servers = [sites[0].serve()?, sites[1].serve()?];
    let win = Script::proof("charges-decoy")?;
    let wait = Script::waiting(EARLY);
    let mut veterans = Vec::new();
    // The larger first, since the server closes a connection that is left idle for long.
    for (server, games) in servers.iter().zip([FEWER_GAMES, 10 * FEWER_GAMES]).rev() {
        let mut players = Player::crowd(server.address, &win, PLAYERS).await?;
        let histories = players.iter_mut().map(|player| play_games(player, &win, games / PLAYERS));
        try_join_all(histories).await?;
        veterans.insert(0, players.swap_remove(0));
    }

    let [mut openings, mut turns] = <[[Timings; 2]; 2]>::default();
    for _ in 0..SAMPLES {
        for (size, player) in veterans.iter_mut().enumerate() {
            openings[size].time(player.begin(&wait, 0)).await?;
            turns[size].time(player.advance()).await?;
        }
    }
    let sizes = format!("with {FEWER_GAMES} and {} stored games", 10 * FEWER_GAMES);
    compare_medians(&format!("A turn {sizes}"), &turns);
    compare_medians(&format!("Opening a session {sizes}"), &openings);
    Ok(())
}

pub async fn play_games<'a>(player: &mut Player<'a>, game: &'a Script, games: usize) -> Result<()> {
    for _ in 0..games {
        player.begin(game, game.actions.len()).await?;
    }
    Ok(())
}

pub fn compare_medians(name: &str, timings: &[Timings; 2]) {
    compare(name, timings.each_ref().map(|timings| timings.percentile(50)));
}

pub fn compare(name: &str, [first, second]: [f64; 2]) {
    let decimals = if first < 1000.0 { 2 } else { 0 };
    println!("{name:<56}{first:>10.decimals$}{second:>10.decimals$}{:>8.2}", second / first);
}
