//! Each kind of run behind [`AnyRun`] and the traits of what it adds.

use serde_json::Value;

use super::{AnyContest, AnyPuzzle, AnyRun, AnySimulation};
use crate::core::command::{Command, Refusal};
use crate::core::digest::{Digest, Encoder};
use crate::core::game::{Game, Seat, Status, Viewer};
use crate::core::history::History;
use crate::core::json::{Json, json};
use crate::core::legal::Legal;
use crate::core::run::Run;
use crate::core::simulation::{Advance, Simulation};
use crate::engine::contest::{BotSkill, Call, Contest, ContestResult, ContestRun};
use crate::engine::search::Puzzle;

/// All that the kinds of run differ in. The rest of [`AnyRun`] is written once, in terms of this.
trait RunKind: Clone + Send + Sync + 'static {
    type Game: Game;

    const ENCODE_POSITION: EncodePosition<Self::Game>;

    fn run(&self) -> &Run<Self::Game>;

    fn carry_out(&mut self, seat: Seat, command: &CommandOf<Self::Game>) -> Result<(), Refusal>;

    /// Every move of a seat that may move, in a position that has no [`Game::parts`].
    fn moves(&self, seat: Seat) -> Vec<<Self::Game as Game>::Action>;

    fn puzzle(&self) -> Option<&dyn AnyPuzzle> {
        None
    }

    fn contest(&self) -> Option<&dyn AnyContest> {
        None
    }

    fn contest_mut(&mut self) -> Option<&mut dyn AnyContest> {
        None
    }

    fn simulation(&self) -> Option<&dyn AnySimulation> {
        None
    }

    fn simulation_mut(&mut self) -> Option<&mut dyn AnySimulation> {
        None
    }
}

type CommandOf<G> = Command<<G as Game>::Action>;
type EncodePosition<G> = fn(&<G as Game>::Level, &<G as Game>::State, &mut Encoder);

impl<G: Game, K: RunKind<Game = G>> AnyRun for K {
    fn apply(&mut self, seat: Seat, action: &Value) -> Result<Json, Refusal> {
        let command = Command::read(action)?;
        self.carry_out(seat, &command)?;
        Ok(json(&command))
    }

    fn to_move(&self) -> Option<Seat> {
        self.run().to_move()
    }

    fn awaited(&self) -> Vec<Seat> {
        self.run().awaited()
    }

    fn status(&self, seat: Seat) -> Status {
        self.run().status(seat)
    }

    fn view(&self, seat: Seat) -> Json {
        json(&self.run().view(seat))
    }

    fn guarded_view(&self, seat: Seat) -> Json {
        json(&G::view(self.run().level(), self.run().state(), Viewer::at(seat)))
    }

    fn events(&self, seat: Seat) -> Vec<Json> {
        self.run().events(seat).map(json).collect()
    }

    fn legal(&self, seat: Seat) -> Legal {
        let run = self.run();
        if !run.awaited().contains(&seat) {
            return Legal::listed(&Vec::<G::Action>::new());
        }
        match G::parts(&G::board(run.level()), &run.view(seat)) {
            Some(parts) => Legal::built_from(parts),
            None => Legal::listed(&self.moves(seat)),
        }
    }

    fn full_view(&self) -> Json {
        json(&G::view(self.run().level(), self.run().state(), Viewer::ALL_SEEING))
    }

    fn all_events(&self) -> Vec<Json> {
        self.run().all_events().map(json).collect()
    }

    fn turns(&self) -> u32 {
        G::turns(self.run().state())
    }

    fn digest(&self) -> Digest {
        self.run().digest()
    }

    fn encode_position(&self, encoder: &mut Encoder) {
        let run = self.run();
        encoder.u8(run.status(Seat::FIRST) as u8);
        K::ENCODE_POSITION(run.level(), run.state(), encoder);
    }

    fn weight(&self) -> usize {
        size_of::<Self>() - size_of::<Run<G>>() + self.run().weight()
    }

    fn duplicate(&self) -> Box<dyn AnyRun> {
        Box::new(self.clone())
    }

    fn as_puzzle(&self) -> Option<&dyn AnyPuzzle> {
        self.puzzle()
    }

    fn as_contest(&self) -> Option<&dyn AnyContest> {
        self.contest()
    }

    fn as_contest_mut(&mut self) -> Option<&mut dyn AnyContest> {
        self.contest_mut()
    }

    fn as_simulation(&self) -> Option<&dyn AnySimulation> {
        self.simulation()
    }

    fn as_simulation_mut(&mut self) -> Option<&mut dyn AnySimulation> {
        self.simulation_mut()
    }
}

impl<G: Puzzle> RunKind for Run<G> {
    type Game = G;

    const ENCODE_POSITION: EncodePosition<G> = G::encode_position;

    fn run(&self) -> &Self {
        self
    }

    fn carry_out(&mut self, seat: Seat, command: &CommandOf<G>) -> Result<(), Refusal> {
        Run::apply(self, seat, command)
    }

    fn moves(&self, seat: Seat) -> Vec<G::Action> {
        let is_accepted = |action: &_| G::apply(self.level(), self.state(), seat, action).is_ok();
        G::actions(self.level(), self.state()).chain(G::synonyms()).filter(is_accepted).collect()
    }

    fn puzzle(&self) -> Option<&dyn AnyPuzzle> {
        Some(self)
    }
}

impl<G: Game> AnyPuzzle for Run<G> {
    fn history(&self) -> History {
        let (steps, position) = Run::history(self);
        History {
            start: json(&self.start_view(Seat::FIRST)),
            steps: steps.iter().map(json).collect(),
            position,
            allows_undo: self.allows_undo(),
        }
    }
}

/// A run of a puzzle that is also a simulation.
pub(super) struct SimulationRun<G: Game>(pub Run<G>);

impl<G: Game> Clone for SimulationRun<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<G: Puzzle + Simulation> RunKind for SimulationRun<G> {
    type Game = G;

    const ENCODE_POSITION: EncodePosition<G> = G::encode_position;

    fn run(&self) -> &Run<G> {
        &self.0
    }

    fn carry_out(&mut self, seat: Seat, command: &CommandOf<G>) -> Result<(), Refusal> {
        self.0.apply(seat, command)
    }

    fn moves(&self, seat: Seat) -> Vec<G::Action> {
        self.0.moves(seat)
    }

    fn puzzle(&self) -> Option<&dyn AnyPuzzle> {
        Some(&self.0)
    }

    fn simulation(&self) -> Option<&dyn AnySimulation> {
        Some(self)
    }

    fn simulation_mut(&mut self) -> Option<&mut dyn AnySimulation> {
        Some(self)
    }
}

impl<G: Simulation> AnySimulation for SimulationRun<G> {
    fn advance(&mut self, by: Advance) -> Result<(), Refusal> {
        self.0.advance(by)
    }

    fn export(&self) -> Json {
        json(&G::export(self.0.level(), self.0.state()))
    }
}

impl<G: Contest> RunKind for ContestRun<G> {
    type Game = G;

    const ENCODE_POSITION: EncodePosition<G> = G::encode_position;

    fn run(&self) -> &Run<G> {
        ContestRun::run(self)
    }

    fn carry_out(&mut self, seat: Seat, command: &CommandOf<G>) -> Result<(), Refusal> {
        ContestRun::apply(self, seat, command)
    }

    fn moves(&self, seat: Seat) -> Vec<G::Action> {
        ContestRun::legal_moves(self, seat)
    }

    fn contest(&self) -> Option<&dyn AnyContest> {
        Some(self)
    }

    fn contest_mut(&mut self) -> Option<&mut dyn AnyContest> {
        Some(self)
    }
}

impl<G: Contest> AnyContest for ContestRun<G> {
    fn call(&mut self, seat: Seat, call: Call) -> Result<Json, Refusal> {
        ContestRun::call(self, seat, call).map(|()| json(&call))
    }

    fn legal_moves(&self, seat: Seat) -> Vec<Json> {
        ContestRun::legal_moves(self, seat).iter().map(json).collect()
    }

    fn bot_move(&self, skill: BotSkill) -> Option<Value> {
        serde_json::to_value(ContestRun::bot_move(self, skill)?).ok()
    }

    fn onlooker_view(&self) -> Json {
        json(&ContestRun::onlooker_view(self))
    }

    fn onlooker_events(&self) -> Vec<Json> {
        ContestRun::run(self).public_events().map(json).collect()
    }

    fn result(&self) -> Option<ContestResult> {
        ContestRun::result(self)
    }
}
