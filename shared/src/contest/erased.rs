//! A contest behind the traits of [`crate::erased`].

use std::sync::Arc;

use serde_json::Value;

use super::{Call, Contest, ContestInfo, Table, Terms, Verdict};
use crate::api::{History, Json};
use crate::command::{Command, Refusal};
use crate::digest::Digest;
use crate::erased::{AnyRun, json};
use crate::game::{Game, Seat, Setup, Status};

/// The entry points of a [`Contest`], for code that knows only that it has a [`Game`].
pub(crate) struct ContestAdapter<G: Game> {
    pub info: ContestInfo,
    pub terms: fn(&G::Level) -> Terms,
    pub start: fn(Arc<G::Level>, &Setup) -> Box<dyn AnyRun>,
}

impl<G: Contest> ContestAdapter<G> {
    pub const NEW: Self = Self {
        info: G::CONTEST,
        terms: |level| Terms {
            info: G::CONTEST,
            level_clock: G::level_clock(level),
            secret_file: G::is_secret(level),
        },
        start: |level, setup| Box::new(Table::<G>::new(level, setup)),
    };
}

impl<G: Contest> AnyRun for Table<G> {
    fn apply(&mut self, seat: Seat, action: &Value) -> Result<Json, Refusal> {
        let command = Command::read(action)?;
        Table::apply(self, seat, &command)?;
        Ok(json(&command))
    }

    fn call(&mut self, seat: Seat, call: Call) -> Result<Json, Refusal> {
        Table::call(self, seat, call).map(|()| json(&call))
    }

    fn legal_moves(&self, seat: Seat) -> Vec<Json> {
        Table::legal_moves(self, seat).iter().map(json).collect()
    }

    fn bot_move(&self, difficulty: super::Difficulty) -> Option<Value> {
        serde_json::to_value(Table::bot_move(self, difficulty)?).ok()
    }

    fn verdict(&self) -> Option<Verdict> {
        Table::verdict(self)
    }

    fn to_move(&self) -> Option<Seat> {
        self.run().to_move()
    }

    fn status(&self, seat: Seat) -> Status {
        self.run().status(seat)
    }

    fn view(&self, seat: Seat) -> Json {
        AnyRun::view(self.run(), seat)
    }

    fn guarded_view(&self, seat: Seat) -> Json {
        self.run().guarded_view(seat)
    }

    fn events(&self, seat: Seat) -> Vec<Json> {
        AnyRun::events(self.run(), seat)
    }

    fn full_view(&self) -> Json {
        self.run().full_view()
    }

    fn all_events(&self) -> Vec<Json> {
        AnyRun::all_events(self.run())
    }

    fn turns(&self) -> u32 {
        self.run().turns()
    }

    fn history(&self) -> Option<History> {
        None
    }

    fn digest(&self) -> Digest {
        self.run().digest()
    }

    fn weight(&self) -> usize {
        size_of::<Self>() + self.run().weight()
    }
}
