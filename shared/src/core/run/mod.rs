//! One playing of a level: the game's state, with the shell's undo, redo, restart and resign.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::core::command::{Command, Refusal, ShellAction, ShellRefusal};
use crate::core::digest::{Digest, Encoder};
use crate::core::game::{Events, Game, GameKind, Seat, Setup, Status, Transition, Viewer};
use crate::core::limits;
use crate::core::simulation::{Advance, Simulation};
use crate::core::timeline::Timeline;

/// One step in this many keeps its state. That bounds the moves an undo replays without holding a
/// state for every move.
const SNAPSHOT_INTERVAL: usize = 16;

/// An ending that the rules had no part in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EarlyEnd {
    Resigned { loser: Seat },
    Claimed { winner: Seat },
    Expired,
}

impl EarlyEnd {
    fn status(self, seat: Seat) -> Status {
        match self {
            Self::Resigned { loser } if loser == seat => Status::Lost,
            Self::Claimed { winner } if winner != seat => Status::Lost,
            Self::Resigned { .. } | Self::Claimed { .. } => Status::Won,
            Self::Expired => Status::Draw,
        }
    }

    /// Follows the state's encoding.
    fn encode(self, encoder: &mut Encoder) {
        let (mark, seat) = match self {
            Self::Resigned { loser } => (b'R', loser),
            Self::Claimed { winner } => (b'C', winner),
            Self::Expired => (b'E', Seat::FIRST),
        };
        encoder.u8(mark);
        encoder.u8(seat.0);
    }
}

pub struct Run<G: Game> {
    level: Arc<G::Level>,
    start: G::State,
    state: G::State,
    timeline: Timeline<Change<G>>,
    events: Events<G::Event>,
    early_end: Option<EarlyEnd>,
    accepted: usize,
}

/// One step of a run's timeline.
enum Change<G: Game> {
    Restart,
    /// Carries [`Simulation::advance`], since undo and redo know only that they have a [`Game`].
    Advance(Advance, fn(&G::Level, &G::State, Advance) -> Transition<G>),
    Move {
        seat: Seat,
        action: G::Action,
        snapshot: Option<Box<G::State>>,
    },
}

impl<G: Game> Change<G> {
    fn command(&self) -> Option<Command<&G::Action>> {
        match self {
            Self::Restart => Some(Command::Shell(ShellAction::Restart)),
            Self::Advance(..) => None,
            Self::Move { action, .. } => Some(Command::Play(action)),
        }
    }
}

impl<G: Game> Run<G> {
    pub fn new(level: Arc<G::Level>, setup: &Setup) -> Self {
        let start = G::start(&level, setup);
        Self {
            level,
            state: start.clone(),
            start,
            timeline: Timeline::default(),
            events: Events::default(),
            early_end: None,
            accepted: 0,
        }
    }

    /// Carries out a command.
    ///
    /// # Errors
    /// If the shell or the rules refuse it, and then nothing has changed.
    pub fn apply(&mut self, seat: Seat, command: &Command<G::Action>) -> Result<(), Refusal> {
        if !G::INFO.kind.seats().contains(&seat) {
            return Err(ShellRefusal::NotYourTurn.into());
        }
        if self.early_end.is_some() {
            return Err(ShellRefusal::GameOver.into());
        }
        if self.accepted >= limits::SESSION_ACTIONS {
            return Err(ShellRefusal::SessionFull.into());
        }
        self.events = match command {
            Command::Play(action) => self.play(seat, action)?,
            Command::Shell(ShellAction::Undo) => self.undo()?,
            Command::Shell(ShellAction::Redo) => self.redo()?,
            Command::Shell(ShellAction::Restart) => self.restart()?,
            Command::Shell(ShellAction::Resign) => self.end(EarlyEnd::Resigned { loser: seat })?,
        };
        self.accepted += 1;
        Ok(())
    }

    fn play(&mut self, seat: Seat, action: &G::Action) -> Result<Events<G::Event>, Refusal> {
        self.expect_turn(seat)?;
        let (state, events) = G::apply(&self.level, &self.state, seat, action)
            .map_err(|reason| Refusal::by_rules::<G>(&reason))?;
        let keeps_state = self.allows_undo()
            && (self.timeline.done().len() + 1).is_multiple_of(SNAPSHOT_INTERVAL);
        let snapshot = keeps_state.then(|| Box::new(state.clone()));
        self.timeline.push(Change::Move { seat, action: action.clone(), snapshot });
        self.state = state;
        Ok(events)
    }

    /// Ends the game without asking the rules.
    pub(crate) fn end_early(&mut self, ending: EarlyEnd) -> Result<(), ShellRefusal> {
        self.events = self.end(ending)?;
        self.accepted += 1;
        Ok(())
    }

    /// Has `resolve` play the turn of `seat` with no action. It cannot be undone.
    pub(crate) fn forfeit_turn(
        &mut self,
        seat: Seat,
        resolve: fn(&G::Level, &G::State, Seat) -> Transition<G>,
    ) -> Result<(), ShellRefusal> {
        self.expect_turn(seat)?;
        if self.accepted >= limits::SESSION_ACTIONS {
            return Err(ShellRefusal::SessionFull);
        }
        (self.state, self.events) = resolve(&self.level, &self.state, seat);
        self.accepted += 1;
        Ok(())
    }

    fn expect_turn(&self, seat: Seat) -> Result<(), ShellRefusal> {
        self.to_move().ok_or(ShellRefusal::GameOver)?;
        G::may_move(&self.level, &self.state, seat).then_some(()).ok_or(ShellRefusal::NotYourTurn)
    }

    fn undo(&mut self) -> Result<Events<G::Event>, ShellRefusal> {
        if !self.allows_undo() {
            return Err(ShellRefusal::UndoDisabled);
        }
        if !self.timeline.undo() {
            return Err(ShellRefusal::NothingToUndo);
        }
        self.state = self.state_after(self.timeline.done());
        Ok(Events::default())
    }

    fn redo(&mut self) -> Result<Events<G::Event>, ShellRefusal> {
        if !self.allows_undo() {
            return Err(ShellRefusal::UndoDisabled);
        }
        let step = self.timeline.undone().first().ok_or(ShellRefusal::NothingToRedo)?;
        let (state, events) = self.repeat(&self.state, step);
        self.state = state;
        self.timeline.redo();
        Ok(events)
    }

    fn restart(&mut self) -> Result<Events<G::Event>, ShellRefusal> {
        if G::INFO.kind == GameKind::Contest {
            return Err(ShellRefusal::RestartDisabled);
        }
        // Restarting at the start adds no step, so one undo always leads back to a real position.
        if let Some(Change::Move { .. } | Change::Advance(..)) = self.timeline.done().last() {
            self.timeline.push(Change::Restart);
            self.state = self.start.clone();
        }
        Ok(Events::default())
    }

    fn end(&mut self, ending: EarlyEnd) -> Result<Events<G::Event>, ShellRefusal> {
        self.to_move().ok_or(ShellRefusal::GameOver)?;
        self.early_end = Some(ending);
        Ok(Events::default())
    }

    /// Replays from the last step whose state is known.
    fn state_after(&self, steps: &[Change<G>]) -> G::State {
        let known = steps.iter().enumerate().rev().find_map(|(index, step)| match step {
            Change::Restart => Some((index + 1, &self.start)),
            Change::Advance(..) => None,
            Change::Move { snapshot, .. } => snapshot.as_deref().map(|state| (index + 1, state)),
        });
        let (from, state) = known.unwrap_or((0, &self.start));
        steps[from..].iter().fold(state.clone(), |state, step| self.repeat(&state, step).0)
    }

    fn repeat(&self, state: &G::State, step: &Change<G>) -> Transition<G> {
        match step {
            Change::Restart => (self.start.clone(), Events::default()),
            Change::Advance(by, advance) => advance(&self.level, state, *by),
            Change::Move { seat, action, .. } => G::apply(&self.level, state, *seat, action)
                .expect("deterministic rules accept again what they accepted once"),
        }
    }

    pub fn level(&self) -> &Arc<G::Level> {
        &self.level
    }

    pub fn state(&self) -> &G::State {
        &self.state
    }

    pub fn early_end(&self) -> Option<EarlyEnd> {
        self.early_end
    }

    pub fn allows_undo(&self) -> bool {
        G::INFO.kind == GameKind::Puzzle && G::allows_undo(&self.level)
    }

    /// The seat whose move it is, or `None` once the game is over.
    pub fn to_move(&self) -> Option<Seat> {
        (self.status(Seat::FIRST) == Status::Playing).then(|| G::to_move(&self.level, &self.state))
    }

    /// The seats that may move: both in a simultaneous turn, and none once the game is over.
    pub fn awaited(&self) -> Vec<Seat> {
        let seats = G::INFO.kind.seats().iter().copied();
        seats.filter(|&seat| self.expect_turn(seat).is_ok()).collect()
    }

    pub fn status(&self, seat: Seat) -> Status {
        match self.early_end {
            Some(ending) => ending.status(seat),
            None => G::status(&self.level, &self.state, seat),
        }
    }

    pub fn view(&self, seat: Seat) -> G::View {
        let sees_all = G::INFO.kind == GameKind::Contest && self.to_move().is_none();
        G::view(&self.level, &self.state, Viewer { seat, sees_all })
    }

    pub fn start_view(&self, seat: Seat) -> G::View {
        G::view(&self.level, &self.start, Viewer::at(seat))
    }

    /// What `seat` witnessed of the last accepted command.
    pub fn events(&self, seat: Seat) -> impl Iterator<Item = &G::Event> {
        self.events.seen_by(Viewer::at(seat))
    }

    pub fn public_events(&self) -> impl Iterator<Item = &G::Event> {
        self.events.public()
    }

    pub fn all_events(&self) -> impl Iterator<Item = &G::Event> {
        self.events.seen_by(Viewer::ALL_SEEING)
    }

    /// Every command that is done or can be redone, and how many of them are done.
    pub fn history(&self) -> (Vec<Command<&G::Action>>, usize) {
        let done = self.timeline.done().iter().filter_map(Change::command).count();
        (self.timeline.steps().iter().filter_map(Change::command).collect(), done)
    }

    pub fn digest(&self) -> Digest {
        self.encoding().digest()
    }

    /// An estimate of the memory that this run holds, for caches that are bounded in bytes.
    pub fn weight(&self) -> usize {
        let steps = self.timeline.steps().len();
        let snapshots = if self.allows_undo() { steps / SNAPSHOT_INTERVAL } else { 0 };
        let state = size_of::<G::State>() + self.encoding().as_bytes().len();
        size_of::<Self>() + (2 + snapshots) * state + 2 * steps * size_of::<Change<G>>()
    }

    fn encoding(&self) -> Encoder {
        let mut encoder = Encoder::default();
        G::encode(&self.state, &mut encoder);
        if let Some(ending) = self.early_end {
            ending.encode(&mut encoder);
        }
        encoder
    }
}

impl<G: Simulation> Run<G> {
    /// Lets time pass, as a step that can be undone.
    ///
    /// # Errors
    /// If the game is over.
    pub fn advance(&mut self, by: Advance) -> Result<(), Refusal> {
        self.to_move().ok_or(ShellRefusal::GameOver)?;
        (self.state, self.events) = G::advance(&self.level, &self.state, by);
        self.timeline.push(Change::Advance(by, G::advance));
        Ok(())
    }
}
