//! A stand-in for a person who learns a puzzle over several tries.
//!
//! At each move of the proof it may see the idea. Otherwise it plays as a
//! [careless player](super::careless) would, which is sometimes right as well. It remembers how far
//! it has come. So a level is hard for it where the right moves look wrong, and it is never told
//! the level's difficulty. It does no search, and so is cheap enough for a whole population.

use rustc_hash::FxHashMap;

use super::{Lookahead, Preview, Puzzle};
use crate::core::command::{Command, ShellAction};
use crate::core::game::{Seat, Setup, Status};
use crate::core::random::Random;

/// It compares at most so many of the moves that look promising, and a few at random.
const AIMS_COMPARED: usize = 16;
const WHIMS_COMPARED: usize = 4;
/// How often in a hundred it undoes its way back to the proof, where it would otherwise restart.
const UNDO_PERCENT: usize = 35;

/// One player on one level.
#[derive(Clone, Copy, Debug)]
pub struct Learner {
    /// How often in a hundred it sees a move of the proof that is new to it.
    pub insight: usize,
    /// How often in a hundred it makes a careless move without a look at the preview.
    pub haste: usize,
    /// How many moves of the proof it has found so far.
    pub known: usize,
}

struct Sitting<'a, G: Puzzle, L: Lookahead<G>> {
    level: &'a G::Level,
    lookahead: L,
    /// For each position of the proof, the number and the actions of the move from it.
    proof: FxHashMap<L::Position, (usize, &'a [G::Action])>,
    learner: &'a mut Learner,
    random: &'a mut Random,
    played: Vec<Command<G::Action>>,
}

/// The actions of one session, which ends at a win or after so many tries. All are legal.
pub(super) fn sit<G: Puzzle>(
    level: &G::Level,
    proof: &[G::Action],
    learner: &mut Learner,
    tries: usize,
    random: &mut Random,
) -> Vec<Command<G::Action>> {
    let mut sitting = Sitting {
        level,
        lookahead: G::lookahead(level),
        proof: FxHashMap::default(),
        learner,
        random,
        played: Vec::new(),
    };
    sitting.study(proof);
    for tries_left in (0..tries).rev() {
        if sitting.try_once() == Status::Won {
            break;
        }
        sitting.played.extend((tries_left > 0).then_some(Command::Shell(ShellAction::Restart)));
    }
    sitting.played
}

impl<'a, G: Puzzle, L: Lookahead<G>> Sitting<'a, G, L> {
    /// Divides the proof into moves, each of which ends with the action that costs a turn.
    fn study(&mut self, proof: &'a [G::Action]) {
        let mut before = G::start(self.level, &Setup::default());
        let mut state = before.clone();
        let mut first = 0;
        for (last, action) in proof.iter().enumerate() {
            let Ok((after, _)) = G::apply(self.level, &state, Seat::FIRST, action) else { return };
            state = after;
            if G::turns(&state) > G::turns(&before) || last + 1 == proof.len() {
                let position = self.lookahead.position(&before);
                self.proof.insert(position, (self.proof.len(), &proof[first..=last]));
                before = state.clone();
                first = last + 1;
            }
        }
    }

    /// Plays from the start, and says how the game stands when it stops.
    fn try_once(&mut self) -> Status {
        let par = self.proof.len();
        let patience = 2 + self.random.below(par + 1);
        let mut state = G::start(self.level, &Setup::default());
        // The last position that was on the proof, and the moves and actions since.
        let mut anchor = state.clone();
        let mut moves_astray = 0;
        let mut actions_astray = 0;
        let mut visited = Vec::new();
        for _ in 0..4 * par + 10 {
            let position = self.lookahead.position(&state);
            let right = self.proof.get(&position).copied();
            if let Some((number, _)) = right {
                self.learner.known = self.learner.known.max(number);
                anchor = state.clone();
                moves_astray = 0;
                actions_astray = 0;
            } else if moves_astray >= patience {
                if !(G::allows_undo(self.level) && self.random.chance(UNDO_PERCENT)) {
                    break;
                }
                self.played.extend((0..actions_astray).map(|_| Command::Shell(ShellAction::Undo)));
                state = anchor.clone();
                continue;
            }
            let Learner { insight, known, .. } = *self.learner;
            let seen = right.filter(|&(number, _)| number < known || self.random.chance(insight));
            let actions = match seen {
                Some((_, actions)) => actions.to_vec(),
                None => self.careless_move(&position, &visited),
            };
            visited.push(position);
            moves_astray += 1;
            actions_astray += self.play(&mut state, actions);
            if self.status(&state) != Status::Playing {
                break;
            }
        }
        self.status(&state)
    }

    /// The safe move that looks best. With none, or in haste, any.
    fn careless_move(&mut self, from: &L::Position, visited: &[L::Position]) -> Vec<G::Action> {
        let Self { lookahead, random, .. } = self;
        let mut moves = lookahead.aims(from);
        random.shuffle(&mut moves);
        moves.truncate(AIMS_COMPARED);
        moves.extend((0..WHIMS_COMPARED).filter_map(|_| lookahead.any_move(from, random)));
        let looks = !random.chance(self.learner.haste);
        let rank = |chosen: &&L::Move| match lookahead.preview(from, chosen) {
            Preview::Wins => (0, 0),
            Preview::Safe(to) => (1 + u8::from(visited.contains(&to)), lookahead.distance(&to)),
            Preview::Unsafe => (u8::MAX, 0),
        };
        let chosen = if looks { moves.iter().min_by_key(rank) } else { moves.first() };
        chosen.map(|chosen| lookahead.actions(from, chosen)).unwrap_or_default()
    }

    /// Stops at an action that the rules refuse. Returns how many they accepted.
    fn play(&mut self, state: &mut G::State, actions: Vec<G::Action>) -> usize {
        let before = self.played.len();
        for action in actions {
            let is_playing = self.status(state) == Status::Playing;
            let outcome = is_playing.then(|| G::apply(self.level, state, Seat::FIRST, &action));
            let Some(Ok((after, _))) = outcome else { break };
            *state = after;
            self.played.push(Command::Play(action));
        }
        self.played.len() - before
    }

    fn status(&self, state: &G::State) -> Status {
        G::status(self.level, state, Seat::FIRST)
    }
}
