//! Breadth-first search over the real rules. It uses no model and no bound, so it is slow and
//! plainly right: tests check [`super::solve`] against it, and benchmarks measure against it.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::budget::Meter;
use super::{Answer, Budget, Inconclusive, Puzzle, Solution, Watcher, decided};
use crate::core::digest::Encoder;
use crate::core::game::{Seat, Status};

/// Finds a shortest win from `state`. Memory is estimated from the size of the encodings.
pub fn solve<G: Puzzle>(
    level: &G::Level,
    state: &G::State,
    budget: Budget,
    watcher: Watcher,
) -> Answer<G::Action> {
    decided::<G>(level, state).unwrap_or_else(|| {
        let mut meter = Meter::new(budget, watcher);
        let answer = search::<G>(level, state, &mut meter).unwrap_or_else(Answer::Unknown);
        meter.report();
        answer
    })
}

/// The last action of a line, and the index of the link before it.
struct Link<A> {
    before: Option<usize>,
    action: A,
}

fn search<G: Puzzle>(
    level: &G::Level,
    start: &G::State,
    meter: &mut Meter,
) -> Result<Answer<G::Action>, Inconclusive> {
    let mut links = Vec::new();
    let mut fewest_turns = HashMap::from([(position::<G>(level, start), 0)]);
    // One queue for each number of turns, since an action may be free.
    let mut layers = BTreeMap::from([(0, VecDeque::from([(start.clone(), None)]))]);
    let mut best: Option<(u32, usize)> = None;
    let mut bytes = 0;

    while let Some(mut layer) = layers.first_entry() {
        let depth = *layer.key();
        if best.is_some_and(|(turns, _)| turns <= depth) {
            break;
        }
        let Some((state, before)) = layer.get_mut().pop_front() else {
            layer.remove();
            continue;
        };
        meter.progress.at_least = depth;
        for action in G::actions(level, &state) {
            meter.count_node()?;
            let Ok((next, _)) = G::apply(level, &state, Seat::FIRST, &action) else { continue };
            let turns = G::turns(&next) - G::turns(start);
            match G::status(level, &next, Seat::FIRST) {
                Status::Won if best.is_none_or(|(best, _)| turns < best) => {
                    best = Some((turns, links.len()));
                    links.push(Link { before, action });
                }
                Status::Playing => {
                    let key = position::<G>(level, &next);
                    if fewest_turns.get(&key).is_none_or(|&fewest| turns < fewest) {
                        bytes += 2 * key.len() + size_of::<(G::State, Link<G::Action>)>();
                        meter.hold(bytes)?;
                        fewest_turns.insert(key, turns);
                        layers.entry(turns).or_default().push_back((next, Some(links.len())));
                        links.push(Link { before, action });
                    }
                }
                Status::Won | Status::Lost | Status::Draw => {}
            }
        }
        if !G::HAS_FREE_ACTIONS && best.is_some() {
            break;
        }
    }
    Ok(best.map_or(Answer::Unsolvable, |(turns, last)| {
        let line = std::iter::successors(Some(last), |&link| links[link].before);
        let mut moves: Vec<_> = line.map(|link| vec![links[link].action.clone()]).collect();
        moves.reverse();
        Answer::Solved(Solution { turns, optimal: true, moves })
    }))
}

fn position<G: Puzzle>(level: &G::Level, state: &G::State) -> Box<[u8]> {
    let mut encoder = Encoder::default();
    G::encode_position(level, state, &mut encoder);
    encoder.as_bytes().into()
}
