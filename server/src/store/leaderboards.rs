//! Each player's best unaided win. The server played out every entry of the log, so each win in
//! it is verified.

use sqlx::{FromRow, SqliteConnection};
use turnstone_shared::api::Tally;
use turnstone_shared::contest::Difficulty;

use super::columns::Word;
use super::{PlayerKey, Reader, Result, RevisionKey};

/// As much of a leaderboard as is shown.
pub struct Standings {
    /// Best first.
    pub leaders: Vec<BestWin>,
    /// The viewer's.
    pub own: Option<BestWin>,
    /// Of every player, fewest turns first.
    pub histogram: Vec<Tally>,
}

#[derive(Clone, FromRow)]
pub struct BestWin {
    pub player: PlayerKey,
    pub name: String,
    pub turns: u32,
    pub at: i64,
    pub session: String,
    pub shared: bool,
}

macro_rules! best_wins {
    ($rest:literal) => {
        concat!(
            "SELECT b.player, p.name, b.turns, b.at, s.id AS session, s.shared_at IS NOT NULL AS shared
             FROM best_wins b
             CROSS JOIN players p ON p.key = b.player CROSS JOIN sessions s ON s.key = b.session
             WHERE b.revision = ?1 AND b.against = coalesce(?2, '') ",
            $rest
        )
    };
}

impl Reader {
    /// A revision of a level that was open to play, with its number and par. The current one
    /// unless a number is given.
    pub async fn ranked_revision(
        &self,
        level: &str,
        number: Option<u32>,
    ) -> Result<Option<(RevisionKey, u32, Option<u32>)>> {
        let revision = sqlx::query_as(
            "SELECT key, number, par FROM revisions r
             WHERE level = ?1 AND number = coalesce(?2, number)
               AND (key = (SELECT revision FROM current_revisions WHERE level = ?1)
                    OR ?2 IS NOT NULL AND EXISTS (SELECT 1 FROM wins WHERE revision = r.key))",
        );
        Ok(revision.bind(level).bind(number).fetch_optional(&self.pool).await?)
    }

    /// The view `fair_wins` says which wins count.
    pub async fn standings(
        &self,
        revision: RevisionKey,
        against: Option<Difficulty>,
        viewer: Option<PlayerKey>,
        listed: u32,
    ) -> Result<Standings> {
        let mut db = self.pool.begin().await?;
        let wins = |sql: &'static str| sqlx::query_as(sql).bind(revision).bind(against.map(Word));
        let leaders = wins(best_wins!("ORDER BY b.turns, b.at, b.player LIMIT ?3")).bind(listed);
        let own = wins(best_wins!("AND b.player = ?3")).bind(viewer);
        let counts = sqlx::query_as(
            "SELECT turns, players FROM best_win_counts
             WHERE revision = ? AND against = coalesce(?, '') AND players > 0 ORDER BY turns",
        );
        let counts: Vec<(u32, u32)> =
            counts.bind(revision).bind(against.map(Word)).fetch_all(&mut *db).await?;
        Ok(Standings {
            leaders: leaders.fetch_all(&mut *db).await?,
            own: own.fetch_optional(&mut *db).await?,
            histogram: counts
                .into_iter()
                .map(|(turns, players)| Tally { turns, players })
                .collect(),
        })
    }
}

/// Works out a player's best wins afresh, after they have gained another's games and marks.
pub(super) async fn rerank(db: &mut SqliteConnection, player: PlayerKey) -> sqlx::Result<()> {
    let rerank = sqlx::query(
        "DELETE FROM best_wins WHERE player = ?1;
         INSERT INTO best_wins SELECT * FROM fair_wins WHERE player = ?1 ORDER BY turns, at
         ON CONFLICT DO NOTHING",
    );
    rerank.bind(player).execute(db).await.map(drop)
}
