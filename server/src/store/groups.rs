//! The members of packs' groups, and the games of theirs that an owner is shown.

use sqlx::FromRow;
use sqlx::types::Json as AsJson;
use turnstone_shared::api::{CollectionId, GroupCode, GroupMemberId, LevelId, PlayerId, SessionId};
use turnstone_shared::core::limits;

use super::{PlayerKey, Reader, Result, SessionKey, Writer};

pub struct NewGroupMember {
    pub id: GroupMemberId,
    pub pack: CollectionId,
    pub player: PlayerKey,
    pub name: String,
    /// Those that they were shown.
    pub levels: Vec<LevelId>,
}

#[derive(FromRow)]
pub struct GroupMemberRecord {
    pub id: GroupMemberId,
    pub player: PlayerKey,
    pub name: String,
    pub joined_at: i64,
}

#[derive(FromRow)]
pub struct MembershipRecord {
    pub pack: CollectionId,
    pub pack_name: String,
    pub owner_id: PlayerId,
    pub owner_name: String,
    pub name: String,
    pub joined_at: i64,
}

#[derive(FromRow)]
pub struct GroupSessionRecord {
    pub key: SessionKey,
    pub id: SessionId,
    pub level: LevelId,
    /// Whether it shares the records of the level's current revision.
    pub is_current: bool,
    /// The turns of the member's best win in it.
    pub won_in: Option<u32>,
    pub hints: u32,
    /// Whether it has moves, and is no contest in progress.
    pub has_replay: bool,
}

impl Reader {
    /// The suspended are left out.
    pub async fn group_members(&self, pack: &CollectionId) -> Result<Vec<GroupMemberRecord>> {
        let members = sqlx::query_as(
            "SELECT m.id, player, m.name, joined_at FROM group_members m
             CROSS JOIN players ON key = player WHERE collection = ? AND suspended_at IS NULL",
        );
        Ok(members.bind(pack).fetch_all(&self.pool).await?)
    }

    pub async fn pack_of_member(&self, member: &GroupMemberId) -> Result<Option<CollectionId>> {
        let pack = sqlx::query_scalar("SELECT collection FROM group_members WHERE id = ?");
        Ok(pack.bind(member).fetch_optional(&self.pool).await?)
    }

    /// In the order of joining.
    pub async fn memberships(&self, player: PlayerKey) -> Result<Vec<MembershipRecord>> {
        let memberships = sqlx::query_as(
            "SELECT c.id AS pack, c.name AS pack_name, p.id AS owner_id, p.name AS owner_name,
                    m.name, joined_at
             FROM group_members m
             CROSS JOIN collections c ON c.id = collection
             CROSS JOIN players p ON p.key = owner
             WHERE player = ? ORDER BY m.rowid",
        );
        Ok(memberships.bind(player).fetch_all(&self.pool).await?)
    }

    /// Those of a member that the pack's owner is shown, the newest first. The grid and the replays
    /// both go by this, and the terms of joining put it into words.
    pub async fn group_sessions(&self, member: &GroupMemberId) -> Result<Vec<GroupSessionRecord>> {
        // The two lists of levels do not name `m`, so that each is made once and not for every game.
        let sessions = sqlx::query_as(
            "SELECT s.key, s.id, r.level,
                    r.scored_as = (SELECT scored_as FROM revisions WHERE key = (
                        SELECT revision FROM current_revisions WHERE level = r.level)) AS is_current,
                    (SELECT min(turns) FROM results
                     WHERE session = s.key AND seat = seats.seat
                       AND outcome = 'won' AND counts_for <> 'nothing') AS won_in,
                    (SELECT count(*) FROM hints WHERE session = s.key) AS hints,
                    (s.mode IS NULL OR s.closed_at IS NOT NULL)
                        AND EXISTS (SELECT 1 FROM log WHERE session = s.key) AS has_replay
             FROM group_members m
             CROSS JOIN seats ON seats.player = m.player
             CROSS JOIN sessions s ON s.key = seats.session
             CROSS JOIN revisions r ON r.key = s.revision
             WHERE m.id = ?1 AND s.purpose = 'play' AND coalesce(s.mode, 'bot') = 'bot'
               AND EXISTS (SELECT 1 FROM players WHERE key = m.player AND suspended_at IS NULL)
               AND r.level IN (SELECT level FROM group_members
                               CROSS JOIN collection_levels USING (collection) WHERE id = ?1)
               AND (r.level IN (SELECT value FROM group_members joined, json_each(levels)
                                WHERE joined.id = ?1)
                    OR m.log_end < (
                        SELECT key FROM log WHERE session = s.key ORDER BY number DESC LIMIT 1))
             ORDER BY s.key DESC",
        );
        Ok(sessions.bind(member).fetch_all(&self.pool).await?)
    }
}

impl Writer {
    /// Returns the code, which is `fresh` unless the link was open. `None` if there is no such pack.
    pub async fn open_group_link(
        &self,
        pack: &CollectionId,
        fresh: &GroupCode,
    ) -> Result<Option<GroupCode>> {
        let open = sqlx::query_scalar(
            "UPDATE collections SET group_code = coalesce(group_code, ?2) WHERE id = ?1
             RETURNING group_code",
        );
        let open = open.bind(pack.clone()).bind(fresh.clone());
        Ok(self.run(move |db| Box::pin(open.fetch_all(db))).await?.pop())
    }

    pub async fn close_group_link(&self, pack: &CollectionId) -> Result<()> {
        let close = sqlx::query("UPDATE collections SET group_code = NULL WHERE id = ?");
        self.change(close.bind(pack)).await.map(drop)
    }

    pub async fn end_group(&self, pack: &CollectionId) -> Result<()> {
        let end = sqlx::query(
            "UPDATE collections SET group_code = NULL WHERE id = ?1;
             DELETE FROM group_members WHERE collection = ?1",
        );
        self.change(end.bind(pack)).await.map(drop)
    }

    /// One who is a member already only changes their name. False if the group is full.
    pub async fn put_group_member(&self, member: &NewGroupMember, now: i64) -> Result<bool> {
        let put = sqlx::query(
            "UPDATE group_members SET name = ?4 WHERE collection = ?2 AND player = ?3;
             INSERT INTO group_members (id, collection, player, name, joined_at, log_end, levels)
             SELECT ?1, id, ?3, ?4, ?5, (SELECT coalesce(max(key), 0) FROM log), ?6
             FROM collections WHERE id = ?2 AND changes() = 0
               AND (SELECT count(*) FROM group_members m CROSS JOIN players ON key = player
                    WHERE collection = ?2 AND suspended_at IS NULL) < ?7",
        )
        .bind(&member.id)
        .bind(&member.pack)
        .bind(member.player)
        .bind(&member.name)
        .bind(now)
        .bind(AsJson(&member.levels))
        .bind(limits::GROUP_MEMBERS);
        self.change(put).await
    }

    pub async fn leave_group(&self, pack: &CollectionId, player: PlayerKey) -> Result<()> {
        let leave = sqlx::query("DELETE FROM group_members WHERE collection = ? AND player = ?");
        self.change(leave.bind(pack).bind(player)).await.map(drop)
    }

    pub async fn remove_group_member(&self, member: &GroupMemberId) -> Result<()> {
        let remove = sqlx::query("DELETE FROM group_members WHERE id = ?");
        self.change(remove.bind(member)).await.map(drop)
    }
}
