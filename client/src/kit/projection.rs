//! A game's board with nobody playing at it, shown one position after another.

use std::sync::Arc;

use turnstone_shared::api::{Json, Shot};
use turnstone_shared::game::Seat;
use turnstone_shared::mirror::parse;

use super::{Frame, GameUi, Scene, Surface, Table};

pub struct Projection {
    pub surface: Surface,
    pub scene: Scene,
    pub projector: Arc<dyn Projector>,
}

pub trait Projector: Send + Sync {
    /// Animates the shot's events if it `follows` the one on show, and otherwise jumps to it.
    fn project(&self, shot: &Shot, follows: bool) -> serde_json::Result<()>;
}

pub fn project<G: GameUi>(
    board: &Json,
    first: &Shot,
    seat: Seat,
) -> serde_json::Result<Projection> {
    let (board, view) = (Arc::new(parse(board)?), Arc::new(parse(&first.view)?));
    let surface = Surface::new(G::area(&board), seat);
    let frame = Frame { status: first.status, before: Arc::clone(&view), view, events: Vec::new() };
    let table = Table::<G>::new(board, frame, surface);
    Ok(Projection { surface, scene: G::scene(table), projector: Arc::new(table) })
}

impl<G: GameUi> Projector for Table<G> {
    fn project(&self, shot: &Shot, follows: bool) -> serde_json::Result<()> {
        let events = shot.events.iter().filter(|_| follows).map(parse).collect::<Result<_, _>>()?;
        let (view, before) = (Arc::new(parse(&shot.view)?), Arc::clone(&self.frame_now().view));
        self.show(Frame { status: shot.status, view, before, events });
        Ok(())
    }
}
