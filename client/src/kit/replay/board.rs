//! A game's board with nobody playing at it, shown one position after another.

use std::sync::Arc;

use turnstone_shared::api::Shot;
use turnstone_shared::core::game::Seat;
use turnstone_shared::core::json::{Json, parse};

use crate::kit::{Frame, GameUi, LiveGame, Scene, Stage};

/// A board with its game's types erased, so that the player is compiled once.
pub struct ReplayBoard {
    pub(super) stage: Stage,
    pub(super) scene: Scene,
    pub(super) game: Arc<dyn ShowShot>,
}

/// [`ReplayBoard::new`] for one game.
pub type NewReplayBoard = fn(&Json, &Shot, Seat) -> serde_json::Result<ReplayBoard>;

impl ReplayBoard {
    pub fn new<G: GameUi>(board: &Json, first: &Shot, seat: Seat) -> serde_json::Result<Self> {
        let board = Arc::new(parse(board)?);
        let view = Arc::new(parse(&first.view)?);
        let stage = Stage::new(G::area(&board), seat);
        let before = Arc::clone(&view);
        let frame = Frame { status: first.status, before, view, events: Vec::new() };
        let game = LiveGame::<G>::new(board, frame, stage);
        Ok(Self { stage, scene: Scene::of(game), game: Arc::new(game) })
    }
}

pub(super) trait ShowShot: Send + Sync {
    /// Animates the shot's events if it `follows` the one on show, and otherwise jumps to it.
    fn show_shot(&self, shot: &Shot, follows: bool) -> serde_json::Result<()>;
}

impl<G: GameUi> ShowShot for LiveGame<G> {
    fn show_shot(&self, shot: &Shot, follows: bool) -> serde_json::Result<()> {
        let events = shot.events.iter().filter(|_| follows).map(parse).collect::<Result<_, _>>()?;
        let view = Arc::new(parse(&shot.view)?);
        let before = Arc::clone(&self.frame_now().view);
        self.show(Frame { status: shot.status, view, before, events });
        Ok(())
    }
}
