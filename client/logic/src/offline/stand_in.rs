//! Answers calls as the server would, from the levels and the games that the device keeps.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use turnstone_shared::api::{
    AccountStatus, ActionReply, ActionRequest, LevelId, LevelProgress, LevelSummary, OfflineGame,
    OfflineLevel, OfflineLevels, Page, Player, ProblemDocument, Purpose, Session, SessionSummary,
    Unranked, Visitor, stars,
};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::core::json::{Json, json, parse};
use turnstone_shared::engine::erased::{AnyLevel, AnyRun};
use turnstone_shared::engine::level_file::Source;
use turnstone_shared::games;

use super::{Answer, Call, KeptGame, Question};

const SEAT: Seat = Seat::FIRST;

pub struct StandIn {
    kept: OfflineLevels,
    /// Saves replaying a whole game for each move.
    latest: Option<Position>,
}

/// A level after some actions.
struct Position {
    id: LevelId,
    level: Arc<dyn AnyLevel>,
    run: Box<dyn AnyRun>,
    actions: Vec<Json>,
}

impl StandIn {
    pub fn new(kept: OfflineLevels) -> Self {
        Self { kept, latest: None }
    }

    /// `None` if only the server can tell.
    pub fn answer(&mut self, question: Question) -> Option<Answer> {
        let Question { call, has_player, progress, mut games, now, new_ids } = question;
        games.retain(|game| {
            self.summary(&game.log.level).is_some_and(|it| it.revision == game.log.revision)
        });
        let progress = progress.and_then(|text| serde_json::from_str::<Page<_>>(&text).ok());
        let progress = progress.map(|page| page.items).unwrap_or_default();
        match call {
            Call::Visitor => None,
            Call::HasPlayer => tell(&visitor(has_player)),
            Call::Games => tell(&Page::whole(&self.kept.games)),
            Call::Campaign(game) => {
                let summaries = self.kept.levels.iter().map(|level| &level.summary);
                let page = Page::whole(summaries.filter(|level| level.game == game));
                tell(&page).filter(|_| !page.items.is_empty())
            }
            Call::Level(id) => tell(self.summary(&id)?),
            Call::Progress => tell(&Page::whole(self.add_games(progress, &games))),
            Call::Sessions(None) => {
                tell(&Page::whole(games.iter().filter_map(|game| self.listed(game))))
            }
            Call::Sessions(Some(level)) => {
                self.summary(&level)?;
                let last = games.iter().find(|game| game.log.level == level);
                tell(&Page::whole(last.and_then(|game| self.listed(game))))
            }
            Call::Open(level) => {
                let [session, spare] = new_ids.try_into().ok()?;
                let summary = self.summary(&level)?;
                let log = OfflineGame {
                    session,
                    spare,
                    level,
                    revision: summary.revision,
                    seq: 0,
                    opening: Vec::new(),
                    actions: Vec::new(),
                };
                let game = KeptGame::new(log, summary.name.clone(), now);
                let reply = Ok(json(&self.describe(&game, &progress)?));
                Some(Answer { reply, played: Some(game) })
            }
            Call::Session(_) => tell(&self.describe(games.first()?, &progress)?),
            Call::Act(_, request) => self.act(games.pop()?, &request, now),
        }
    }

    fn act(&mut self, mut game: KeptGame, request: &ActionRequest, now: i64) -> Option<Answer> {
        let action = json(&request.action);
        if game.has_played(request.seq, &action) {
            game.log.actions.truncate((request.seq - game.log.seq) as usize + 1);
            return tell(&reply(&*self.reach(&game)?.run, game.seq()));
        }
        // A move from before the copy was made, or after it, may well be right.
        if !(game.log.seq..=game.seq()).contains(&request.seq) {
            return None;
        }
        if request.seq != game.seq() {
            return refuse(409, "stale_seq", "This game has moved on in another tab.");
        }
        if game.is_full() {
            return refuse(413, "game_too_long", "This game is too long to go on offline.");
        }
        let position = self.reach(&game)?;
        if let Err(refusal) = position.run.apply(SEAT, &request.action) {
            return refuse(422, &refusal.code, &refusal.message);
        }
        position.actions.push(action.clone());
        let reply = reply(&*position.run, game.seq() + 1);
        game.push(action, reply.status, reply.turns, now);
        Some(Answer { reply: Ok(json(&reply)), played: Some(game) })
    }

    fn describe(&mut self, game: &KeptGame, progress: &[LevelProgress]) -> Option<Session> {
        let summary = self.summary(&game.log.level)?;
        let (game_id, par) = (summary.game.clone(), summary.par);
        let hinted = progress.iter().any(|it| it.level == game.log.level && it.hinted);
        let Position { level, run, .. } = self.reach(game)?;
        Some(Session {
            id: game.log.session.clone(),
            game: game_id,
            level: game.log.level.clone(),
            level_name: game.level_name.clone(),
            revision: game.log.revision,
            purpose: Purpose::Play,
            reference: game.log.level.clone().into(),
            par,
            hinted,
            unranked: hinted.then_some(Unranked::Hint),
            seat: SEAT,
            seq: game.seq(),
            status: run.status(SEAT),
            closed: is_resigned(game),
            turns: run.turns(),
            board: level.board(),
            view: run.view(SEAT),
            history: run.as_puzzle().map(|puzzle| puzzle.history()),
            step: game.seq(),
            events: run.events(SEAT),
            contest: None,
            training: None,
            takes_notes: false,
        })
    }

    fn listed(&self, game: &KeptGame) -> Option<SessionSummary> {
        Some(SessionSummary {
            id: game.log.session.clone(),
            game: self.summary(&game.log.level)?.game.clone(),
            level: game.log.level.clone(),
            level_name: game.level_name.clone(),
            revision: game.log.revision,
            purpose: Purpose::Play,
            seq: game.seq(),
            status: game.status,
            won: game.best.is_some(),
            superseded: false,
            closed: is_resigned(game),
            withdrawn: false,
            mode: None,
            updated_at: game.played_at,
        })
    }

    /// Brings the server's last word on the player's progress up to date.
    fn add_games(
        &self,
        mut progress: Vec<LevelProgress>,
        games: &[KeptGame],
    ) -> Vec<LevelProgress> {
        for game in games.iter().rev().filter(|game| game.seq() > 0) {
            let level = &game.log.level;
            let index = progress.iter().position(|it| it.level == *level).unwrap_or_else(|| {
                progress.push(unplayed(level.clone()));
                progress.len() - 1
            });
            let record = &mut progress[index];
            record.under_way = game.status != Status::Won && !is_resigned(game);
            if let Some(turns) = game.best.filter(|&new| record.best.is_none_or(|old| new < old)) {
                record.won = true;
                record.best = Some(turns);
                record.best_hinted = record.hinted;
                record.stars = stars(turns, self.summary(level).and_then(|it| it.par));
            }
        }
        progress
    }

    /// The position after all of a game's actions.
    fn reach(&mut self, game: &KeptGame) -> Option<&mut Position> {
        let is_on_the_way = |position: &mut Position| {
            let wanted = game.actions().take(position.actions.len()).map(|it| it.get());
            position.id == game.log.level && wanted.eq(position.actions.iter().map(|it| it.get()))
        };
        let latest = self.latest.take_if(is_on_the_way);
        let mut position = latest.or_else(|| self.start(&game.log.level))?;
        for action in game.actions().skip(position.actions.len()) {
            position.run.apply(SEAT, &parse::<Value>(action).ok()?).ok()?;
            position.actions.push(action.clone());
        }
        Some(self.latest.insert(position))
    }

    fn start(&self, id: &LevelId) -> Option<Position> {
        let OfflineLevel { summary, file } = self.level(id)?;
        let game = self.kept.games.iter().find(|game| game.id == summary.game)?;
        let rules = games::find_version(&game.id, game.rules_version)?;
        let level = rules.load(&Source::stored(file.get()).ok()?).ok()?.level;
        let in_setting = summary.setting.as_ref().and_then(|setting| level.in_setting(setting));
        let level = in_setting.unwrap_or(level);
        // No puzzle reads its seed.
        let run = level.start(&Setup { seed: String::new() });
        Some(Position { id: id.clone(), level, run, actions: Vec::new() })
    }

    fn level(&self, id: &LevelId) -> Option<&OfflineLevel> {
        self.kept.levels.iter().find(|level| level.summary.id.level().as_ref() == Some(id))
    }

    fn summary(&self, id: &LevelId) -> Option<&LevelSummary> {
        self.level(id).map(|level| &level.summary)
    }
}

/// The caller reads no more than whether there is a player.
fn visitor(has_player: bool) -> Visitor {
    Visitor {
        player: has_player.then(|| Player { id: "".into(), name: String::new() }),
        standing: AccountStatus::default(),
        join_code_needed: false,
        public_url: None,
        site_name: String::new(),
    }
}

fn unplayed(level: LevelId) -> LevelProgress {
    LevelProgress {
        level,
        won: false,
        best: None,
        stars: 0,
        hinted: false,
        best_hinted: false,
        under_way: false,
    }
}

fn is_resigned(game: &KeptGame) -> bool {
    game.log.actions.last().is_some_and(|last| matches!(parse(last), Ok(ShellAction::Resign)))
}

fn reply(run: &dyn AnyRun, seq: u32) -> ActionReply {
    ActionReply {
        seq,
        status: run.status(SEAT),
        turns: run.turns(),
        view: run.view(SEAT),
        events: run.events(SEAT),
        steps: Vec::new(),
    }
}

fn tell(reply: &impl Serialize) -> Option<Answer> {
    Some(Answer { reply: Ok(json(reply)), played: None })
}

fn refuse(status: u16, code: &str, detail: &str) -> Option<Answer> {
    let problem = ProblemDocument {
        kind: "about:blank".to_owned(),
        title: String::new(),
        status,
        code: code.to_owned(),
        detail: detail.to_owned(),
        problems: Vec::new(),
    };
    Some(Answer { reply: Err(Box::new(problem)), played: None })
}
