//! A line of play, worked out so that the page has only to draw it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::Json;
use crate::erased::{AnyLevel, AnyRun};
use crate::game::{Advance, Seat, Setup, Status};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Film {
    pub board: Json,
    /// The start, and then one for each entry of the script that the rules accepted.
    pub shots: Vec<Shot>,
    /// The draft that starts where the film ends, in a game whose files can say that.
    pub sequel: Option<Value>,
}

/// A position with nothing hidden, since the level is the viewer's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub status: Status,
    pub turns: u32,
    pub view: Json,
    pub events: Vec<Json>,
}

pub(super) fn shoot(level: &dyn AnyLevel, script: &[Value]) -> Film {
    let mut run = level.start(&Setup::default());
    let mut shots = vec![shot(&*run)];
    for entry in script {
        let played = match Advance::deserialize(entry) {
            Ok(by) => run.advance(by),
            Err(_) => run.apply(Seat::FIRST, entry).map(drop),
        };
        if played.is_err() {
            break;
        }
        shots.push(shot(&*run));
    }
    let sequel = run.export().and_then(|draft| serde_json::from_str(draft.get()).ok());
    Film { board: level.board(), shots, sequel }
}

fn shot(run: &dyn AnyRun) -> Shot {
    Shot {
        status: run.status(Seat::FIRST),
        turns: run.turns(),
        view: run.full_view(),
        events: run.events(Seat::FIRST),
    }
}
