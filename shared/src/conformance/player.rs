//! A careless player: mostly legal moves, with slips, stale moves and the shell's actions mixed in.

use std::sync::Arc;

use serde_json::Value;

use super::Shipped;
use crate::core::command::{Command, Refusal, ShellAction};
use crate::core::game::{Game, Seat, Setup};
use crate::core::random::Random;
use crate::core::run::Run;
use crate::engine::contest::Contest;
use crate::engine::search::Puzzle;

/// Enough to pass several of a run's snapshots.
const ATTEMPTS: usize = 80;
/// Games are shared out among a game's levels, and each level gets at least one.
const GAMES: usize = 12;
const MOST_MOVES_LISTED: usize = 2_000;

/// Lists some of the moves of the given seat, whose turn it is.
pub(super) type Moves<G> = fn(&Run<G>, Seat) -> Vec<<G as Game>::Action>;

pub(super) fn puzzle_moves<G: Puzzle>(run: &Run<G>, _: Seat) -> Vec<G::Action> {
    G::actions(run.level(), run.state()).take(MOST_MOVES_LISTED).collect()
}

pub(super) fn contest_moves<G: Contest>(run: &Run<G>, seat: Seat) -> Vec<G::Action> {
    G::legal_moves(&G::board(run.level()), &run.view(seat))
}

/// One of the seats that may move. Chance is asked only where there is a choice.
pub(super) fn any_mover<G: Game>(run: &Run<G>, random: &mut Random) -> Option<Seat> {
    let awaited = run.awaited();
    if awaited.len() > 1 { random.pick(&awaited).copied() } else { run.to_move() }
}

/// A command that was sent, whether or not it was accepted.
pub(super) struct Attempt<G: Game> {
    pub seat: Seat,
    pub command: Command<G::Action>,
}

impl<G: Game> Attempt<G> {
    pub fn on(&self, run: &mut Run<G>) -> Result<(), Refusal> {
        run.apply(self.seat, &self.command)
    }
}

/// One random game.
pub(super) struct Script<G: Game> {
    /// The seed names the level, so it also says which game failed a test.
    pub setup: Setup,
    pub level: Arc<G::Level>,
    pub attempts: Vec<Attempt<G>>,
}

impl<G: Game> Script<G> {
    pub fn all(moves: Moves<G>) -> Vec<Self> {
        let levels = Shipped::<G>::all();
        let games = levels.iter().cycle().take(GAMES.max(levels.len())).enumerate();
        games.map(|(number, shipped)| Self::new(shipped, number, moves)).collect()
    }

    /// Even games open with the level's proof, since chance alone seldom gets far.
    pub fn new(shipped: &Shipped<G>, number: usize, moves: Moves<G>) -> Self {
        let setup = Setup { seed: format!("{}-{number}", shipped.id) };
        let mut random = Random::from_seed(&setup.seed);
        let mut script = Self { setup, level: Arc::clone(&shipped.level), attempts: Vec::new() };
        let mut run = script.start();
        let opening = if number.is_multiple_of(2) { &shipped.proof[..] } else { &[] };
        for index in 0..opening.len() + ATTEMPTS {
            let attempt = match opening.get(index) {
                Some(action) => {
                    Attempt { seat: Seat::FIRST, command: Command::Play(action.clone()) }
                }
                None => script.improvise(&run, moves, &mut random),
            };
            let _ = attempt.on(&mut run);
            script.attempts.push(attempt);
        }
        script
            .attempts
            .push(Attempt { seat: Seat::FIRST, command: Command::Shell(ShellAction::Resign) });
        script
    }

    pub fn start(&self) -> Run<G> {
        Run::new(Arc::clone(&self.level), &self.setup)
    }

    fn improvise(&self, run: &Run<G>, moves: Moves<G>, random: &mut Random) -> Attempt<G> {
        let seat = any_mover(run, random).unwrap_or(Seat::FIRST);
        let legal = run.to_move().and_then(|_| random.pick(&moves(run, seat)).cloned());
        let command = match (random.below(20), legal) {
            (0 | 1, _) => match random.pick(&self.attempts) {
                Some(stale) => return Attempt { seat: stale.seat, command: stale.command.clone() },
                None => Command::Shell(ShellAction::Undo),
            },
            (2, _) => Command::Shell(ShellAction::Redo),
            (3, _) if random.chance(40) => Command::Shell(ShellAction::Restart),
            (3 | 4, _) | (_, None) => Command::Shell(ShellAction::Undo),
            (5..=7, Some(action)) => Command::Play(slip::<G>(action, random)),
            (_, Some(action)) => Command::Play(action),
        };
        Attempt { seat, command }
    }
}

/// The same action with some of its numbers a little off, or wildly so.
fn slip<G: Game>(action: G::Action, random: &mut Random) -> G::Action {
    fn disturb(value: &mut Value, random: &mut Random) {
        match value {
            Value::Number(number) if random.chance(50) => {
                let near = number.as_i64().unwrap_or(0);
                let slips = [near - 1, near + 1, near + 2, -1, i32::MAX.into(), i32::MIN.into()];
                *value = slips[random.below(slips.len())].into();
            }
            Value::Array(items) => items.iter_mut().for_each(|item| disturb(item, random)),
            Value::Object(fields) => fields.values_mut().for_each(|field| disturb(field, random)),
            _ => {}
        }
    }
    let mut json = serde_json::to_value(&action).unwrap();
    disturb(&mut json, random);
    serde_json::from_value(json).unwrap_or(action)
}
