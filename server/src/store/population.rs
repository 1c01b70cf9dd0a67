//! The sessions of simulated players.

use turnstone_shared::core::game::Seat;
use turnstone_shared::engine::replay::Entry;

use super::{Reader, Result, SeatRecord, SessionSetup, Writer, log, sessions};

const SESSIONS_A_STEP: u32 = 200;

/// A whole session with a bot in every seat, one of which stands in for a simulated player.
pub struct SimulatedSession {
    pub setup: SessionSetup,
    pub seats: Vec<SeatRecord>,
    pub player: String,
    pub seat: Seat,
    pub log: Vec<Entry>,
}

impl Reader {
    /// Whether any simulated player's name is this text and then a number.
    pub async fn has_simulated_players(&self, prefix: &str) -> Result<bool> {
        let exists = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM seats
                            WHERE simulated_player > ?1 AND simulated_player < ?1 || ':'
                              AND rtrim(simulated_player, '0123456789') = ?1)",
        );
        Ok(exists.bind(prefix).fetch_one(&self.pool).await?)
    }
}

impl Writer {
    /// All or none, so that no crash leaves a session that removal would not find.
    pub async fn add_simulated_sessions(&self, new: Vec<SimulatedSession>) -> Result<()> {
        self.run(move |db| {
            Box::pin(async move {
                let mut appends = Vec::new();
                for SimulatedSession { setup, seats, player, seat, log } in new {
                    let session = sessions::insert(db, setup, seats).await?;
                    // Analytics is told as it is of a person, who may leave without a move.
                    let mark = sqlx::query(
                        "UPDATE seats SET simulated_player = ?3 WHERE session = ?1 AND seat = ?2;
                         INSERT INTO session_changes (session) VALUES (?1)",
                    );
                    mark.bind(session.key).bind(seat).bind(player).execute(&mut *db).await?;
                    appends.push(session.append(0, log, true));
                }
                log::insert(db, &appends).await
            })
        })
        .await
    }

    /// Erases the next few sessions of simulated players, and says how many there were. The log is
    /// never shortened, so their entries stay, but nothing reads them again.
    pub async fn erase_simulated_sessions(&self) -> Result<usize> {
        let erase = sqlx::query_scalar::<_, i64>(
            "UPDATE sessions SET erased = 1, shared_at = NULL WHERE key IN (
                 SELECT session FROM seats WHERE simulated_player IS NOT NULL
                 ORDER BY simulated_player, session LIMIT ?1);
             INSERT INTO session_changes (session)
             SELECT session FROM seats WHERE simulated_player IS NOT NULL
             ORDER BY simulated_player, session LIMIT ?1;
             UPDATE seats SET simulated_player = NULL WHERE (session, seat) IN (
                 SELECT session, seat FROM seats WHERE simulated_player IS NOT NULL
                 ORDER BY simulated_player, session LIMIT ?1)
             RETURNING session",
        );
        let erase = erase.bind(SESSIONS_A_STEP);
        Ok(self.run(move |db| Box::pin(erase.fetch_all(db))).await?.len())
    }
}
