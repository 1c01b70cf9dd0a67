//! What a pack's owner sees of its group: members against levels.

use std::collections::HashMap;

use serde_json::Value;
use turnstone_shared::api::{
    Group, GroupLevel, GroupMember, GroupMemberId, GroupResult, LevelId, Rows,
};

use super::Groups;
use crate::platform::error::Result;
use crate::platform::names;
use crate::services::access::{OwnedCollection, group_replay};
use crate::services::ranking::stars_earned;
use crate::store::{GroupSessionRecord, SessionKey};

const REPLAYS_LISTED: usize = 3;

impl Groups {
    pub async fn grid(&self, pack: &OwnedCollection) -> Result<Group> {
        let record = pack.record();
        let listed = self.community.listed_among(&record.levels, None).await?;
        let levels: Vec<(GroupLevel, Option<u32>)> = (listed.into_iter())
            .filter_map(|it| Some((GroupLevel { id: it.id.level()?, name: it.name }, it.par)))
            .collect();
        let mut joined = self.store.read.group_members(&record.id).await?;
        joined.sort_by_cached_key(|member| names::fold(&member.name));

        let mut played = Vec::new();
        for member in &joined {
            played.push(self.store.read.group_sessions(&member.id).await?);
        }
        // Analytics would count a level that was only opened as a try.
        let tried = played.iter().flatten().filter(|session| session.has_replay);
        let keys: Vec<SessionKey> = tried.map(|session| session.key).collect();
        let counts = self.analytics.attempts_in(keys.clone()).await?;
        let tries: HashMap<SessionKey, u32> = keys.into_iter().zip(counts).collect();

        let members = joined.into_iter().zip(&played).map(|(member, sessions)| {
            let mut by_level: HashMap<&LevelId, Vec<&GroupSessionRecord>> = HashMap::new();
            for session in sessions {
                by_level.entry(&session.level).or_default().push(session);
            }
            let on_level = |(level, par): &(GroupLevel, Option<u32>)| {
                result(
                    &member.id,
                    by_level.get(&level.id).map_or(&[][..], Vec::as_slice),
                    *par,
                    &tries,
                )
            };
            let results = levels.iter().map(on_level).collect();
            GroupMember { id: member.id, name: member.name, joined_at: member.joined_at, results }
        });
        Ok(Group {
            pack_name: record.name.clone(),
            code: record.group_code.clone(),
            members: members.collect(),
            levels: levels.into_iter().map(|(level, _)| level).collect(),
        })
    }
}

/// `sessions` are one member's on one level, the newest first.
fn result(
    member: &GroupMemberId,
    sessions: &[&GroupSessionRecord],
    par: Option<u32>,
    tries: &HashMap<SessionKey, u32>,
) -> GroupResult {
    let wins = sessions.iter().filter(|session| session.won_in.is_some());
    let best = wins.min_by_key(|session| (!session.is_current, session.won_in));
    let best_turns = best.filter(|session| session.is_current).and_then(|session| session.won_in);
    let others = sessions.iter().filter(|it| best.is_none_or(|best| best.key != it.key));
    let replays = best.into_iter().chain(others).filter(|session| session.has_replay);
    GroupResult {
        stars: stars_earned(best.is_some(), best_turns, par),
        tries: sessions.iter().filter_map(|session| tries.get(&session.key)).sum(),
        hints: sessions.iter().map(|session| session.hints).sum(),
        replays: replays.take(REPLAYS_LISTED).map(|it| group_replay(member, &it.id)).collect(),
    }
}

/// The grid for a spreadsheet: a row for each member, and four columns for each level. `site` is
/// what the address of a replay begins with.
pub fn group_rows(group: &Group, site: &str) -> Rows {
    let mut columns = vec!["Name".to_owned(), "Stars".to_owned()];
    for (number, GroupLevel { name, .. }) in (1..).zip(&group.levels) {
        let figures = ["stars", "tries", "hints", "replay"];
        columns.extend(figures.map(|figure| format!("{number}. {name}: {figure}")));
    }
    let cells = |result: &GroupResult| -> [Value; 4] {
        let replay = result.replays.first().map(|id| format!("{site}/replays/{id}"));
        [result.stars.into(), result.tries.into(), result.hints.into(), replay.into()]
    };
    let row = |member: &GroupMember| {
        let first: [Value; 2] = [member.name.as_str().into(), member.stars().into()];
        first.into_iter().chain(member.results.iter().flat_map(cells)).collect()
    };
    Rows { columns, rows: group.members.iter().map(row).collect(), ..Rows::default() }
}
