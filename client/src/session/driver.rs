//! The typed end of a session: it moves a game's mirror, and shows the result on its table.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::api::{ActionReply, Json, Session, Step};
use turnstone_shared::command::{Command, ShellAction};
use turnstone_shared::mirror::{Mirror, parse};

use super::{Link, Standing};
use crate::kit::{Frame, GameUi, Scene, Surface, Table};

pub(super) trait Driver: Send + Sync {
    fn ask(&self, action: ShellAction) -> bool;
    fn confirm(&self, reply: &ActionReply) -> serde_json::Result<()>;
    fn witness(&self, step: &Step) -> serde_json::Result<()>;
    /// Jumps to a session's position, and tells `events` there.
    fn reload(&self, session: &Session, events: &[Json]) -> serde_json::Result<()>;
}

/// Seats the player at a session of `G`.
pub fn open<G: GameUi>(session: &Session) -> serde_json::Result<(Link, Scene)> {
    let mirror = Mirror::<G>::new(session)?;
    let surface = Surface::new(G::area(mirror.board()), session.seat);
    let link = Link::new(session, standing(&mirror), surface);
    let table = Table::new(Arc::clone(mirror.board()), mirror.still(), surface);
    let seated = Seated { mirror: StoredValue::new(mirror), table, link };
    seated.show(None);
    link.driver.set_value(Some(Arc::new(seated)));
    table.act_through(move |action| seated.submit(&Command::Play(action)));
    Ok((link, G::scene(table)))
}

struct Seated<G: GameUi> {
    mirror: StoredValue<Mirror<G>>,
    table: Table<G>,
    link: Link,
}

impl<G: GameUi> Clone for Seated<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: GameUi> Copy for Seated<G> {}

impl<G: GameUi> Seated<G> {
    fn submit(&self, command: &Command<G::Action>) -> bool {
        if self.link.is_astray.get_value() || self.mirror.read_value().is_waiting() {
            return false;
        }
        let submitted = self.mirror.write_value().submit(command);
        match submitted {
            Ok(submitted) => {
                self.link.send(submitted.request);
                self.show(submitted.frame);
                true
            }
            Err(refusal) => {
                self.table.refuse(refusal.message);
                false
            }
        }
    }

    fn show(&self, frame: Option<Frame<G>>) {
        if let Some(frame) = frame {
            self.table.show(frame);
        }
        self.link.standing.set(standing(&self.mirror.read_value()));
        self.link.refresh_can_act();
    }
}

impl<G: GameUi> Driver for Seated<G> {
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
        let (was, now) = (self.table.frame_now(), Frame { events, ..mirror.still() });
        self.mirror.set_value(mirror);
        self.show((was.view != now.view || was.status != now.status).then_some(now));
        Ok(())
    }
}

fn standing<G: GameUi>(mirror: &Mirror<G>) -> Standing {
    let frame = mirror.still();
    Standing {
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
