//! A line of play, worked out so that the page has only to draw it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::Shot;
use crate::core::game::{Seat, Setup};
use crate::core::json::{Json, parse};
use crate::engine::erased::{AnyLevel, AnyRun};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Preview {
    pub board: Json,
    /// The start, and then one for each entry of the script that the rules accepted. Nothing is
    /// hidden, since the level is the viewer's own.
    pub shots: Vec<Shot>,
    /// The turns that had passed at each shot.
    pub turns: Vec<u32>,
    /// In a simulation, the draft that starts where the preview ends.
    pub exported: Option<Value>,
}

impl Preview {
    pub(super) fn of(level: &dyn AnyLevel, script: &[Value]) -> Self {
        let mut preview =
            Self { board: level.board(), shots: Vec::new(), turns: Vec::new(), exported: None };
        let mut run = level.start(&Setup::default());
        preview.record(&*run);
        for entry in script {
            if run.apply_or_advance(Seat::FIRST, entry).is_err() {
                break;
            }
            preview.record(&*run);
        }
        preview.exported = run.as_simulation().and_then(|run| parse(&run.export()).ok());
        preview
    }

    fn record(&mut self, run: &dyn AnyRun) {
        self.shots.push(Shot {
            status: run.status(Seat::FIRST),
            view: run.full_view(),
            events: run.events(Seat::FIRST),
        });
        self.turns.push(run.turns());
    }
}
