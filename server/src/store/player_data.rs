//! Everything that is a player's: handing it to another and reading it out.

use sqlx::{AssertSqlSafe, SqliteConnection};
use turnstone_shared::api::SessionId;

use super::{PlayerKey, Reader, Result, feed, leaderboards, training};

/// The parts of a player's data that can be long, and so are read a row at a time.
#[derive(Clone, Copy)]
pub enum PlayerList {
    Levels,
    Sessions,
}

impl Reader {
    pub async fn session_ids_of(&self, player: PlayerKey) -> Result<Vec<SessionId>> {
        let ids = sqlx::query_scalar(
            "SELECT DISTINCT id FROM seats JOIN sessions ON key = session WHERE player = ?",
        );
        Ok(ids.bind(player).fetch_all(&self.pool).await?)
    }

    /// A JSON object of the player, and of all that is theirs but each [`PlayerList`].
    pub async fn profile(&self, player: PlayerKey) -> Result<String> {
        let profile = sqlx::query_scalar(
            "SELECT json_object(
                 'id', id, 'name', name, 'role', role, 'createdAt', created_at,
                 'suspendedAt', suspended_at, 'profileSharedAt', profile_shared_at,
                 'checkpoints', json((SELECT json_group_array(json_object(
                         'session', s.id, 'name', c.name, 'afterActions', after_entry))
                     FROM checkpoints c CROSS JOIN sessions s ON s.key = session WHERE player = ?1)),
                 'likes', json((SELECT json_group_array(level) FROM likes WHERE player = ?1)),
                 'reports', json((SELECT json_group_array(json_object(
                         'level', level, 'reason', reason, 'note', note, 'createdAt', created_at))
                     FROM reports WHERE player = ?1)),
                 'notes', json((SELECT json_group_array(json_object(
                         'level', level, 'session', s.id, 'at', after_entry, 'text', text,
                         'createdAt', n.created_at))
                     FROM notes n CROSS JOIN sessions s ON s.key = session WHERE writer = ?1)),
                 'noteReports', json((SELECT json_group_array(json_object(
                         'level', level, 'reason', report_reason, 'note', report_note,
                         'createdAt', reported_at))
                     FROM authored_levels CROSS JOIN notes USING (level)
                     WHERE author = ?1 AND reported_at IS NOT NULL)),
                 'unranked', json((SELECT json_group_array(json_object(
                         'level', level, 'reason', reason, 'at', at))
                     FROM unranked WHERE player = ?1)),
                 'ratings', json((SELECT json_group_array(json_object(
                         'game', game, 'rating', rating, 'deviation', deviation,
                         'volatility', volatility, 'games', games, 'ratedAt', rated_at))
                     FROM player_ratings WHERE player = ?1)),
                 'queries', json((SELECT json_group_array(json_object(
                         'name', q.name, 'sql', sql, 'chart', json(chart)))
                     FROM saved_queries q WHERE owner = ?1)),
                 'dashboards', json((SELECT json_group_array(json_object(
                         'name', d.name,
                         'queries', json((SELECT json_group_array(q.name ORDER BY position)
                                          FROM dashboard_queries JOIN saved_queries q ON q.id = query
                                          WHERE dashboard = d.id))))
                     FROM dashboards d WHERE owner = ?1)),
                 'groups', json((SELECT json_group_array(json_object(
                         'pack', collection, 'name', m.name, 'joinedAt', joined_at))
                     FROM group_members m WHERE player = ?1)),
                 'collections', json((SELECT json_group_array(json_object(
                         'id', c.id, 'name', c.name, 'description', description, 'tags', json(tags),
                         'listedAt', listed_at,
                         'claimedAuthor', claimed_author,
                         'levels', json((SELECT json_group_array(level ORDER BY position)
                                         FROM collection_levels WHERE collection = c.id))))
                     FROM collections c WHERE owner = ?1)))
             FROM players WHERE key = ?1",
        );
        Ok(profile.bind(player).fetch_one(&self.pool).await?)
    }

    /// The JSON of the next item after a cursor, and its own cursor. The first follows 0.
    ///
    /// A session shows only the player's own actions, so a game in progress keeps its secrets.
    pub async fn next_in_list(
        &self,
        list: PlayerList,
        player: PlayerKey,
        after: i64,
    ) -> Result<Option<(i64, String)>> {
        let next = sqlx::query_as(match list {
            PlayerList::Levels => {
                "SELECT a.rowid, json_object(
                     'id', a.level, 'game', game, 'name', d.name, 'remixOf', remix_of,
                     'description', coalesce(description, ''), 'tags', json(coalesce(tags, '[]')),
                     'claimedAuthor', (SELECT claimed_author FROM imported_levels WHERE level = a.level),
                     'draft', text,
                     'snapshots', json((SELECT json_group_array(json_object(
                             'version', s.version, 'savedAt', saved_at, 'text', s.text)
                             ORDER BY s.version)
                         FROM draft_snapshots s WHERE s.level = a.level)),
                     'published', json((SELECT file FROM revisions WHERE key = published)))
                 FROM authored_levels a JOIN drafts d USING (level) JOIN levels ON id = a.level
                 LEFT JOIN level_descriptions USING (level)
                 WHERE author = ?1 AND a.rowid > ?2 ORDER BY a.rowid LIMIT 1"
            }
            PlayerList::Sessions => {
                "SELECT s.key, json_object(
                     'id', id, 'level', level, 'revision', r.number, 'purpose', purpose,
                     'mode', mode, 'createdAt', s.created_at,
                     'hints', (SELECT count(*) FROM hints WHERE session = s.key),
                     'training', json((SELECT json_object(
                             'won', json(CASE won WHEN 1 THEN 'true' WHEN 0 THEN 'false' END),
                             'decidedAt', decided_at, 'rating', iif(is_rated, rating_after, NULL))
                         FROM training_tries WHERE session = s.key)),
                     'actions', json((SELECT json_group_array(json_object(
                             'seat', seat, 'at', at, 'action', json(action)) ORDER BY number)
                         FROM log JOIN seats USING (session, seat)
                         WHERE session = s.key AND player = ?1)))
                 FROM sessions s JOIN revisions r ON r.key = revision
                 WHERE s.key = (SELECT min(session) FROM seats WHERE player = ?1 AND session > ?2)"
            }
        });
        Ok(next.bind(player).bind(after).fetch_optional(&self.pool).await?)
    }
}

/// Hands all that is a guest's to an account, and deletes the guest. Where both have a row, such
/// as a like of the same level, the account's stands.
pub(super) async fn merge(
    db: &mut SqliteConnection,
    guest: PlayerKey,
    account: PlayerKey,
) -> sqlx::Result<()> {
    retire(db, guest).await?;
    // The guest's tokens must not open the account, and holding both seats of an online game
    // would turn it into hot-seat.
    let prepare = sqlx::query(
        "DELETE FROM tokens WHERE player = ?1;
         UPDATE seats SET player = NULL
         WHERE player = ?1 AND session IN (SELECT session FROM seats WHERE player = ?2)",
    );
    prepare.bind(guest).bind(account).execute(&mut *db).await?;

    let updates = sqlx::query_scalar(
        r#"SELECT format('UPDATE OR IGNORE "%w" SET "%w" = ?2 WHERE "%w" = ?1', name, "from", "from")
           FROM sqlite_schema, pragma_foreign_key_list(name)
           WHERE type = 'table' AND "table" = 'players'"#,
    );
    let updates: Vec<String> = updates.fetch_all(&mut *db).await?;
    for update in updates {
        sqlx::query(AssertSqlSafe(update)).bind(guest).bind(account).execute(&mut *db).await?;
    }
    leaderboards::rerank(db, account, None).await?;
    training::ratings::after_merge(db, account).await?;
    delete_player(db, guest).await
}

/// Does for a player who is about to go what their foreign keys cannot: takes them out of the
/// leaderboards' counts, and has analytics read their games again.
pub(super) async fn retire(db: &mut SqliteConnection, player: PlayerKey) -> sqlx::Result<()> {
    leaderboards::remove(db, player, None).await?;
    feed::note_sessions_of(db, player).await
}

pub(super) async fn delete_player(
    db: &mut SqliteConnection,
    player: PlayerKey,
) -> sqlx::Result<()> {
    sqlx::query("DELETE FROM players WHERE key = ?").bind(player).execute(db).await.map(drop)
}
