//! One playing of a level: the game's state, with the shell's undo, redo, restart and resign.

mod snapshots;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::snapshots::Snapshots;
use crate::core::command::{Command, Refusal, ShellAction, ShellRefusal};
use crate::core::digest::{Digest, Encoder};
use crate::core::game::{Events, Game, GameKind, Seat, Setup, Status, Transition, Viewer};
use crate::core::limits;
use crate::core::simulation::{Advance, Simulation};
use crate::core::timeline::Timeline;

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
    snapshots: Snapshots<G::State>,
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
    },
}

impl<G: Game> Clone for Change<G> {
    fn clone(&self) -> Self {
        match self {
            Self::Restart => Self::Restart,
            Self::Advance(by, advance) => Self::Advance(*by, *advance),
            Self::Move { seat, action } => Self::Move { seat: *seat, action: action.clone() },
        }
    }
}

impl<G: Game> Clone for Run<G> {
    fn clone(&self) -> Self {
        Self {
            level: Arc::clone(&self.level),
            start: self.start.clone(),
            state: self.state.clone(),
            timeline: self.timeline.clone(),
            snapshots: self.snapshots.clone(),
            events: self.events.clone(),
            ..*self
        }
    }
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
            snapshots: Snapshots::new(),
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
        self.timeline.push(Change::Move { seat, action: action.clone() });
        self.reach(state);
        Ok(events)
    }

    /// Takes the state after the timeline's latest step.
    fn reach(&mut self, state: G::State) {
        if self.allows_undo() {
            self.snapshots.offer(self.timeline.done().len(), &state);
        }
        self.state = state;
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
        self.replay_to_position();
        Ok(Events::default())
    }

    fn redo(&mut self) -> Result<Events<G::Event>, ShellRefusal> {
        if !self.allows_undo() {
            return Err(ShellRefusal::UndoDisabled);
        }
        let step = self.timeline.undone().first().ok_or(ShellRefusal::NothingToRedo)?;
        let (state, events) = self.repeat(&self.state, step);
        self.timeline.redo();
        self.reach(state);
        Ok(events)
    }

    fn restart(&mut self) -> Result<Events<G::Event>, ShellRefusal> {
        if G::INFO.kind == GameKind::Contest {
            return Err(ShellRefusal::RestartDisabled);
        }
        // Restarting at the start adds no step, so one undo always leads back to a real position.
        if let Some(Change::Move { .. } | Change::Advance(..)) = self.timeline.done().last() {
            self.timeline.push(Change::Restart);
            self.reach(self.start.clone());
        }
        Ok(Events::default())
    }

    fn end(&mut self, ending: EarlyEnd) -> Result<Events<G::Event>, ShellRefusal> {
        self.to_move().ok_or(ShellRefusal::GameOver)?;
        self.early_end = Some(ending);
        Ok(Events::default())
    }

    /// Replays from the last step whose state is known.
    fn replay_to_position(&mut self) {
        let done = self.timeline.done();
        let (from, known) = self.snapshots.rewind(done.len()).unwrap_or((0, &self.start));
        let mut state = known.clone();
        for (steps, step) in (from + 1..).zip(&done[from..]) {
            state = self.repeat(&state, step).0;
            self.snapshots.offer(steps, &state);
        }
        self.state = state;
    }

    fn repeat(&self, state: &G::State, step: &Change<G>) -> Transition<G> {
        match step {
            Change::Restart => (self.start.clone(), Events::default()),
            Change::Advance(by, advance) => advance(&self.level, state, *by),
            Change::Move { seat, action } => G::apply(&self.level, state, *seat, action)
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
        let snapshots = self.snapshots.count();
        let state = state_weight::<G>(&self.state);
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

/// An estimate of the memory that a state holds. Its encoding is about half as large.
pub(crate) fn state_weight<G: Game>(state: &G::State) -> usize {
    let mut encoder = Encoder::default();
    G::encode(state, &mut encoder);
    size_of::<G::State>() + 2 * encoder.as_bytes().len()
}

impl<G: Simulation> Run<G> {
    /// Lets time pass, as a step that can be undone.
    ///
    /// # Errors
    /// If the game is over.
    pub fn advance(&mut self, by: Advance) -> Result<(), Refusal> {
        self.to_move().ok_or(ShellRefusal::GameOver)?;
        let (state, events) = G::advance(&self.level, &self.state, by);
        self.events = events;
        self.timeline.push(Change::Advance(by, G::advance));
        self.reach(state);
        Ok(())
    }
}
