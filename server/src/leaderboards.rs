//! Ranks the wins on a revision of a level, or the first tries on a daily.

use turnstone_shared::api::{Leaderboard, Placing, Tally};
use turnstone_shared::contest::Difficulty;
use turnstone_shared::games;

use crate::app::App;
use crate::dailies;
use crate::error::{Error, Result};
use crate::store::{BestWin, PlayerKey, Standings};

const LISTED: u32 = 50;

pub async fn leaderboard(
    app: &App,
    level: &str,
    revision: Option<u32>,
    difficulty: Option<Difficulty>,
    viewer: Option<PlayerKey>,
) -> Result<Leaderboard> {
    let summary = app.library.describe(level, viewer).await?;
    let contest = games::find(&summary.game).and_then(|game| game.contest());
    if let Some(daily) = app.library.daily(level).await? {
        let runs = app.store.read.daily_runs(daily.revision, None).await?;
        let mut board = rank(standings(dailies::ranked_wins(&runs, daily.day), viewer), viewer);
        if contest.is_some() && app.library.is_running(&daily) {
            board.items.iter_mut().chain(&mut board.own).for_each(|place| place.replay = None);
        }
        return Ok(Leaderboard { revision: summary.revision, par: summary.par, ..board });
    }
    // Where the seed lays out the board, two games are not the same test.
    let is_ranked = contest.is_none_or(|contest| contest.sample_seed.is_none());
    if !is_ranked || !app.library.is_public(level).await? {
        return Err(Error::NotFound("leaderboard"));
    }
    let found = app.store.read.ranked_revision(level, revision).await?;
    let (key, revision, par) = found.ok_or(Error::NotFound("leaderboard"))?;
    let difficulty = contest.map(|_| difficulty.unwrap_or_default());
    let standings = app.store.read.standings(key, difficulty, viewer, LISTED).await?;
    Ok(Leaderboard { revision, par, difficulty, ..rank(standings, viewer) })
}

/// Of wins that are in order.
fn standings(mut wins: Vec<BestWin>, viewer: Option<PlayerKey>) -> Standings {
    let tally = |equal: &[BestWin]| Tally { turns: equal[0].turns, players: equal.len() as u32 };
    let histogram = wins.chunk_by(|a, b| a.turns == b.turns).map(tally).collect();
    let own = wins.iter().find(|win| Some(win.player) == viewer).cloned();
    wins.truncate(LISTED as usize);
    Standings { leaders: wins, own, histogram }
}

/// What the wins were won on is for the caller to fill in.
fn rank(
    Standings { leaders, own, histogram }: Standings,
    viewer: Option<PlayerKey>,
) -> Leaderboard {
    let place = |win: BestWin| {
        let better = histogram.iter().take_while(|tally| tally.turns < win.turns);
        Placing {
            rank: 1 + better.map(|tally| tally.players).sum::<u32>(),
            name: win.name,
            turns: win.turns,
            at: win.at,
            replay: (win.shared || Some(win.player) == viewer).then_some(win.session),
        }
    };
    let (items, own) = (leaders.into_iter().map(place).collect(), own.map(place));
    Leaderboard { revision: 0, par: None, difficulty: None, items, own, histogram }
}
