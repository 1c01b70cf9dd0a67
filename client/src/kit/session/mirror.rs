//! The typed end of a session: it moves a game's mirror, and shows the result on its board.

use std::sync::Arc;

use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::api::mirror::Mirror;
use turnstone_shared::api::{ActionReply, Session, Step};
use turnstone_shared::core::command::{Command, ShellAction};
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::core::json::{Json, parse};

use super::{LiveSession, SessionState};
use crate::kit::staged::StagedSlot;
use crate::kit::{Frame, GameUi, LiveGame, Scene, Stage};

pub(super) trait AnyMirror: Send + Sync {
    fn ask(&self, action: ShellAction) -> bool;
    fn confirm(&self, reply: &ActionReply) -> serde_json::Result<()>;
    fn witness(&self, step: &Step) -> serde_json::Result<()>;
    /// Jumps to a session's position, and tells `events` there.
    fn reload(&self, session: &Session, events: &[Json]) -> serde_json::Result<()>;
}

/// Opens a session of `G` for play.
pub fn open<G: GameUi>(session: &Session) -> serde_json::Result<(LiveSession, Scene)> {
    let mirror = Mirror::<G>::new(session)?;
    let stage = Stage::new(G::area(mirror.board()), session.seat);
    let live = LiveSession::new(session, state_of(&mirror), stage);
    let game = LiveGame::new(Arc::clone(mirror.board()), mirror.still(), stage);
    let handed_over = StoredValue::new(HandedOver { to: session.seat, from: None });
    let typed = TypedMirror { mirror: StoredValue::new(mirror), game, session: live, handed_over };
    typed.show(None);
    live.mirror.set_value(Some(Arc::new(typed)));
    game.act_through(move |action| typed.submit(&Command::Play(action)));
    let seq = Signal::derive(move || live.state.read().seq);
    game.keep_staged_in(StagedSlot::new(&session.id, seq));
    Ok((live, Scene::of(game)))
}

struct TypedMirror<G: GameUi> {
    mirror: StoredValue<Mirror<G>>,
    game: LiveGame<G>,
    session: LiveSession,
    handed_over: StoredValue<HandedOver<G>>,
}

/// The last time that a hot-seat device changed hands.
struct HandedOver<G: GameUi> {
    to: Seat,
    /// What the other seat saw last, which is where its next animation starts.
    from: Option<Arc<G::View>>,
}

impl<G: GameUi> Clone for TypedMirror<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: GameUi> Copy for TypedMirror<G> {}

impl<G: GameUi> TypedMirror<G> {
    fn submit(&self, command: &Command<G::Action>) -> bool {
        let resigns = matches!(command, Command::Shell(ShellAction::Resign));
        let must_wait = self.mirror.read_value().is_waiting() && !resigns;
        if must_wait || self.session.is_out_of_sync.get_value() {
            return false;
        }
        let submitted = self.mirror.write_value().submit(command);
        match submitted {
            Ok(submitted) => {
                let wins = submitted.frame.as_ref().is_some_and(|it| it.status == Status::Won);
                let is_puzzle = self.session.contest.is_none();
                self.session.send(submitted.request, (wins && is_puzzle).then(|| self.line()));
                self.show(submitted.frame);
                true
            }
            Err(refusal) => {
                self.game.refuse(refusal.message);
                false
            }
        }
    }

    fn line(&self) -> Vec<Value> {
        let mirror = self.mirror.read_value();
        let json = |action| serde_json::to_value(action).unwrap_or_default();
        mirror.line().into_iter().map(json).collect()
    }

    fn show(&self, frame: Option<Frame<G>>) {
        if let Some(frame) = frame {
            self.game.show(frame);
        }
        self.session.state.set(state_of(&self.mirror.read_value()));
        self.session.refresh_can_act();
    }
}

impl<G: GameUi> AnyMirror for TypedMirror<G> {
    fn ask(&self, action: ShellAction) -> bool {
        self.submit(&Command::Shell(action))
    }

    fn confirm(&self, reply: &ActionReply) -> serde_json::Result<()> {
        let frame = self.mirror.write_value().confirm(reply)?;
        self.show(frame);
        Ok(())
    }

    fn witness(&self, step: &Step) -> serde_json::Result<()> {
        let frame = self.mirror.write_value().witness(step)?;
        self.show(Some(frame));
        Ok(())
    }

    fn reload(&self, session: &Session, events: &[Json]) -> serde_json::Result<()> {
        let mirror = Mirror::<G>::new(session)?;
        let events = events.iter().map(parse).collect::<Result<_, _>>()?;
        let was = self.game.frame_now();
        let mut now = Frame { events, ..mirror.still() };
        if self.handed_over.read_value().to != session.seat {
            let latest = HandedOver { to: session.seat, from: Some(Arc::clone(&was.view)) };
            let earlier = std::mem::replace(&mut *self.handed_over.write_value(), latest);
            now.before = earlier.from.unwrap_or(now.before);
        }
        self.mirror.set_value(mirror);
        self.show((was.view != now.view || was.status != now.status).then_some(now));
        Ok(())
    }
}

fn state_of<G: GameUi>(mirror: &Mirror<G>) -> SessionState {
    let frame = mirror.still();
    SessionState {
        status: frame.status,
        turns: G::turns_in(&frame.view),
        seq: mirror.seq(),
        is_confirmed: mirror.is_confirmed(),
        is_waiting: mirror.is_waiting(),
        can_undo: mirror.can_undo(),
        can_redo: mirror.can_redo(),
        can_restart: mirror.can_restart(),
    }
}
