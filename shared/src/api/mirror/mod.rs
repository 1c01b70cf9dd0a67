//! A player's copy of a session, which runs ahead of the server wherever the rules allow.
//!
//! It works only from what the server has told this player, so it can give away no secret.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::api::{ActionReply, ActionRequest, Session, Step};
use crate::core::command::{Command, Refusal, ShellAction, ShellRefusal};
use crate::core::game::{Game, Status};
use crate::core::history::History;
use crate::core::json::parse;
use crate::core::timeline::Timeline;

/// A position to draw, and how it came about.
pub struct Frame<G: Game> {
    pub status: Status,
    pub view: Arc<G::View>,
    /// The view that was on show until now.
    pub before: Arc<G::View>,
    /// Empty when the position was jumped to, as by an undo.
    pub events: Vec<G::Event>,
}

/// A command that the mirror took.
pub struct Submitted<G: Game> {
    /// What to send to the server.
    pub request: ActionRequest,
    /// What to draw now, or `None` if only the server can tell.
    pub frame: Option<Frame<G>>,
}

pub struct Mirror<G: Game> {
    board: Arc<G::Board>,
    shown: Position<G>,
    /// `None` in a contest, which has no way back.
    past: Option<Past<G>>,
    /// The `seq` for the next request, counting those still unanswered.
    seq: u32,
    unanswered: u32,
    /// Whether the latest request's result is unknown until the server answers.
    waiting: bool,
}

struct Position<G: Game> {
    status: Status,
    view: Arc<G::View>,
}

impl<G: Game> Clone for Position<G> {
    fn clone(&self) -> Self {
        Self { status: self.status, view: Arc::clone(&self.view) }
    }
}

struct Past<G: Game> {
    start: Position<G>,
    timeline: Timeline<Visited<G>>,
    allows_undo: bool,
}

/// One step of the undo history.
struct Visited<G: Game> {
    /// `None` for a restart.
    action: Option<G::Action>,
    /// `None` until it is predicted or the server tells.
    after: Option<Position<G>>,
}

/// A position with the events that led to it, or `None` if only the server can tell.
type Predicted<G> = Option<(Position<G>, Vec<<G as Game>::Event>)>;

impl<G: Game> Mirror<G> {
    /// Starts from the session as the server last told it.
    ///
    /// # Errors
    /// If the session is not of this game.
    pub fn new(session: &Session) -> serde_json::Result<Self> {
        let board = Arc::new(parse(&session.board)?);
        let shown = Position { status: session.status, view: Arc::new(parse(&session.view)?) };
        let history = session.history.as_ref().filter(|_| !session.closed);
        let past =
            history.map(|history| Past::from_history(&*board, history, &shown)).transpose()?;
        Ok(Self { board, shown, past, seq: session.seq, unanswered: 0, waiting: false })
    }

    pub fn board(&self) -> &Arc<G::Board> {
        &self.board
    }

    /// The present position, at rest.
    pub fn still(&self) -> Frame<G> {
        let Position { status, view } = self.shown.clone();
        Frame { status, before: Arc::clone(&view), view, events: Vec::new() }
    }

    pub fn seq(&self) -> u32 {
        self.seq
    }

    /// Whether the server has answered every request.
    pub fn is_confirmed(&self) -> bool {
        self.unanswered == 0
    }

    /// Whether nothing but a resignation can be submitted until the server answers.
    pub fn is_waiting(&self) -> bool {
        self.waiting
    }

    pub fn can_undo(&self) -> bool {
        self.past.as_ref().is_some_and(|past| past.allows_undo && !past.timeline.done().is_empty())
    }

    pub fn can_redo(&self) -> bool {
        self.past
            .as_ref()
            .is_some_and(|past| past.allows_undo && !past.timeline.undone().is_empty())
    }

    /// Whether a restart would lead anywhere else.
    pub fn can_restart(&self) -> bool {
        let latest = self.past.as_ref().and_then(|past| past.timeline.done().last());
        latest.is_some_and(|step| step.action.is_some())
    }

    /// The moves that lead from a puzzle's start to the present position.
    pub fn line(&self) -> Vec<&G::Action> {
        let done = self.past.iter().flat_map(|past| past.timeline.done());
        let mut line: Vec<_> = done.rev().map_while(|step| step.action.as_ref()).collect();
        line.reverse();
        line
    }

    /// Takes a command, and predicts its result where it can.
    ///
    /// # Errors
    /// If it is certain that the server would refuse it, and then nothing has changed.
    pub fn submit(&mut self, command: &Command<G::Action>) -> Result<Submitted<G>, Refusal> {
        if self.waiting && !matches!(command, Command::Shell(ShellAction::Resign)) {
            return Err(ShellRefusal::NotYourTurn.into());
        }
        let predicted = match command {
            Command::Play(action) => self.play(action)?,
            Command::Shell(action) => self.navigate(*action)?,
        };
        let action = serde_json::to_value(command).unwrap_or_default();
        let request = ActionRequest { seq: self.seq, action };
        self.seq += 1;
        self.unanswered += 1;
        self.waiting = predicted.is_none();
        Ok(Submitted {
            request,
            frame: predicted.map(|(position, events)| self.show(position, events)),
        })
    }

    /// Takes the answer to the oldest unanswered request. Gives a frame if the picture changes.
    ///
    /// # Errors
    /// If the reply is not of this game.
    pub fn confirm(&mut self, reply: &ActionReply) -> serde_json::Result<Option<Frame<G>>> {
        self.unanswered = self.unanswered.saturating_sub(1);
        if self.unanswered > 0 {
            return Ok(None);
        }
        let told = Position { status: reply.status, view: Arc::new(parse(&reply.view)?) };
        let predicted = !std::mem::take(&mut self.waiting);
        self.seq = reply.seq;
        if predicted && told.status == self.shown.status && told.view == self.shown.view {
            return Ok(None);
        }
        if let Some(step) = self.past.as_mut().and_then(|past| past.timeline.latest_mut()) {
            step.after = Some(told.clone());
        }
        let events = reply.events.iter().map(parse).collect::<Result<_, _>>()?;
        Ok(Some(self.show(told, events)))
    }

    /// Takes a step that this player did not ask for, such as an opponent's move.
    ///
    /// # Errors
    /// If the step is not of this game.
    pub fn witness(&mut self, step: &Step) -> serde_json::Result<Frame<G>> {
        let told = Position { status: step.status, view: Arc::new(parse(&step.view)?) };
        let events = step.events.iter().map(parse).collect::<Result<_, _>>()?;
        self.seq = step.seq;
        Ok(self.show(told, events))
    }

    fn play(&mut self, action: &G::Action) -> Result<Predicted<G>, Refusal> {
        if self.shown.status != Status::Playing {
            return Err(ShellRefusal::GameOver.into());
        }
        let predicted = predict(&*self.board, &self.shown, action)?;
        if let Some(past) = &mut self.past {
            let after = predicted.as_ref().map(|(position, _)| position.clone());
            past.timeline.push(Visited { action: Some(action.clone()), after });
        }
        Ok(predicted)
    }

    fn navigate(&mut self, action: ShellAction) -> Result<Predicted<G>, Refusal> {
        let can_undo = self.can_undo();
        let can_redo = self.can_redo();
        let can_restart = self.can_restart();
        let past = match (action, &mut self.past) {
            (ShellAction::Undo, Some(past)) if can_undo => {
                past.timeline.undo();
                past
            }
            (ShellAction::Undo, _) => return Err(ShellRefusal::NothingToUndo.into()),
            (ShellAction::Redo, Some(past)) if can_redo => {
                past.timeline.redo();
                // Working the move out afresh gives its events, so that it is seen to happen.
                if let Some(Visited { action: Some(action), .. }) = past.timeline.done().last()
                    && let Ok(Some(predicted)) = predict(&*self.board, &self.shown, action)
                {
                    return Ok(Some(predicted));
                }
                past
            }
            (ShellAction::Redo, _) => return Err(ShellRefusal::NothingToRedo.into()),
            (ShellAction::Restart, Some(past)) => {
                if can_restart {
                    past.timeline.push(Visited { action: None, after: Some(past.start.clone()) });
                }
                past
            }
            _ => return Ok(None),
        };
        Ok(past.present().map(|position| (position.clone(), Vec::new())))
    }

    fn show(&mut self, position: Position<G>, events: Vec<G::Event>) -> Frame<G> {
        let before = std::mem::replace(&mut self.shown, position.clone()).view;
        Frame { status: position.status, view: position.view, before, events }
    }
}

impl<G: Game> Past<G> {
    /// Works out as many of a history's positions as can be predicted.
    fn from_history(
        board: &G::Board,
        history: &History,
        present: &Position<G>,
    ) -> serde_json::Result<Self> {
        let start = Position { status: Status::Playing, view: Arc::new(parse(&history.start)?) };
        let mut steps = Vec::with_capacity(history.steps.len());
        let mut known = Some(start.clone());
        for step in &history.steps {
            let is_restart = parse::<ShellAction>(step).is_ok();
            let action = if is_restart { None } else { Some(parse(step)?) };
            known = match &action {
                _ if steps.len() + 1 == history.position => Some(present.clone()),
                None => Some(start.clone()),
                Some(action) => known.and_then(|from| Some(predict(board, &from, action).ok()??.0)),
            };
            steps.push(Visited { action, after: known.clone() });
        }
        let timeline = Timeline::resume(steps, history.position);
        Ok(Self { start, timeline, allows_undo: history.allows_undo })
    }

    fn present(&self) -> Option<&Position<G>> {
        self.timeline.done().last().map_or(Some(&self.start), |step| step.after.as_ref())
    }
}

fn predict<G: Game>(
    board: &G::Board,
    from: &Position<G>,
    action: &G::Action,
) -> Result<Predicted<G>, Refusal> {
    let observation = G::predict(board, &from.view, action).transpose();
    let observation = observation.map_err(|reason| Refusal::by_rules::<G>(&reason))?;
    Ok(observation.map(|observation| {
        (
            Position { status: observation.status, view: Arc::new(observation.view) },
            observation.events,
        )
    }))
}
