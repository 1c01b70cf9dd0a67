//! Ranks the wins on a revision of a level.

use turnstone_shared::api::{Leaderboard, Placing, Tally};
use turnstone_shared::contest::Difficulty;
use turnstone_shared::games;

use crate::app::App;
use crate::error::{Error, Result};
use crate::store::{BestWin, PlayerKey};

const LISTED: usize = 50;

pub async fn leaderboard(
    app: &App,
    level: &str,
    revision: Option<u32>,
    difficulty: Option<Difficulty>,
    viewer: Option<PlayerKey>,
) -> Result<Leaderboard> {
    let game = app.library.describe(level, viewer).await?.game;
    let contest = games::find(&game).and_then(|game| game.contest());
    // Where the seed lays out the board, two games are not the same test.
    let is_ranked = contest.is_none_or(|contest| contest.sample_seed.is_none());
    if !is_ranked || !app.library.is_public(level).await? {
        return Err(Error::NotFound("leaderboard"));
    }
    let found = app.store.read.ranked_revision(level, revision).await?;
    let (key, revision, par) = found.ok_or(Error::NotFound("leaderboard"))?;
    let difficulty = contest.map(|_| difficulty.unwrap_or_default());
    let wins = app.store.read.best_wins(key, difficulty).await?;

    let place = |win: &BestWin| Placing {
        rank: 1 + wins.partition_point(|other| other.turns < win.turns) as u32,
        name: win.name.clone(),
        turns: win.turns,
        at: win.at,
        replay: (win.shared || Some(win.player) == viewer).then(|| win.session.clone()),
    };
    let tally = |equal: &[BestWin]| Tally { turns: equal[0].turns, players: equal.len() as u32 };
    Ok(Leaderboard {
        revision,
        par,
        difficulty,
        items: wins.iter().take(LISTED).map(place).collect(),
        own: wins.iter().find(|win| Some(win.player) == viewer).map(place),
        histogram: wins.chunk_by(|a, b| a.turns == b.turns).map(tally).collect(),
    })
}
