//! What a program in a seat is told, by `play --observe` and by `simulate`.
//!
//! All of it comes from the board, the seat's own view and the events that the seat witnessed.

use serde::Serialize;
use turnstone_shared::core::command::Refusal;
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::core::json::{Json, json};
use turnstone_shared::core::legal::Legal;
use turnstone_shared::engine::erased::{AnyLevel, AnyRun};

#[derive(Serialize)]
struct Observation<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    status: Status,
    view: Json,
    game: &'static str,
    seat: Seat,
    board: &'a Json,
    events: Vec<Json>,
    #[serde(flatten)]
    legal: Legal,
}

/// Follows one run.
pub struct Observer {
    game: &'static str,
    board: Json,
    /// By seat, what it has witnessed since it was last told.
    untold: [Vec<Json>; 2],
    seats: Vec<Seat>,
}

impl Observer {
    /// For the seats that programs hold.
    pub fn new(level: &dyn AnyLevel, seats: &[Seat]) -> Self {
        Self {
            game: level.game().id,
            board: level.board(),
            untold: Default::default(),
            seats: seats.to_vec(),
        }
    }

    /// Call it after each action that the run accepts, whoever made it.
    pub fn witness(&mut self, run: &dyn AnyRun) {
        for &seat in &self.seats {
            self.untold[usize::from(seat.0)].extend(run.events(seat));
        }
    }

    /// The next line for a seat, with the refusal of its last action if there was one.
    pub fn line(&mut self, run: &dyn AnyRun, seat: Seat, refusal: Option<&Refusal>) -> Json {
        json(&Observation {
            refused: refusal.map(|refusal| refusal.code.as_str()),
            reason: refusal.map(|refusal| refusal.message.as_str()),
            status: run.status(seat),
            view: run.view(seat),
            game: self.game,
            seat,
            board: &self.board,
            events: std::mem::take(&mut self.untold[usize::from(seat.0)]),
            legal: run.legal(seat),
        })
    }
}
