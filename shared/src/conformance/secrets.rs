//! Two positions that differ only in a secret give a player the same bytes: in the view, the
//! status, the legal moves, the refusals and the events. An onlooker is held to the secrets of both
//! seats.

use std::sync::Arc;

use serde_json::json;

use super::Shipped;
use super::player::any_mover;
use crate::core::command::Command;
use crate::core::digest::Encoder;
use crate::core::game::{GameKind, Observation, Seat, Setup, Status, Transition, Viewer};
use crate::core::random::Random;
use crate::engine::contest::{BotSkill, Contest, ContestRun};

const GAMES: usize = 6;
const TURNS: usize = 150;
const SEEDS: usize = 30;

/// What a contest keeps from a seat. It is said from the state, never from a view, since views
/// are what is being tested.
pub(crate) trait HasSecrets: Contest {
    /// The same position, with things that `seat` cannot know changed at random.
    fn alter_secrets(
        level: &Self::Level,
        state: &Self::State,
        seat: Seat,
        random: &mut Random,
    ) -> Self::State;

    /// Whether the other seat would perceive nothing of this legal action of the seat to move.
    fn is_unseen(level: &Self::Level, state: &Self::State, action: &Self::Action) -> bool;

    /// The opening of a seed. Where an opening shows too much for two seeds to open alike, a game
    /// makes that part the same for all of them.
    fn opening(level: &Self::Level, setup: &Setup) -> Self::State {
        Self::start(level, setup)
    }

    /// Whether `seat` would perceive the same in the openings of two seeds.
    fn opens_alike(_one: &Self::State, _other: &Self::State, _seat: Seat) -> bool {
        true
    }

    /// Whether the rules mean this event to uncover a secret, though the view after it may not.
    fn uncovers(_level: &Self::Level, _event: &Self::Event) -> bool {
        false
    }

    /// Actions to try for their refusals: near misses, and above all ones that name a secret.
    fn probes(level: &Self::Level, state: &Self::State) -> Vec<Self::Action>;
}

/// How often each secret was really changed. A property that changed none has shown nothing.
#[derive(Debug, Default)]
struct Coverage {
    seeds: usize,
    positions: usize,
    unseen_actions: usize,
}

pub(super) fn no_secret_leaks<G: HasSecrets>() {
    Shipped::<G>::all().iter().for_each(|shipped| keeps_secrets::<G>(&shipped.level));
}

fn keeps_secrets<G: HasSecrets>(level: &Arc<G::Level>) {
    let mut coverage = Coverage { seeds: compare_seeds::<G>(level), ..Coverage::default() };
    for game in 0..GAMES {
        let seed = format!("secrets {game}");
        let mut random = Random::from_seed(&seed);
        let mut contest = ContestRun::<G>::new(Arc::clone(level), &Setup { seed });
        for _ in 0..TURNS {
            let Some(mover) = any_mover(contest.run(), &mut random) else { break };
            let state = contest.run().state();
            let legal = contest.legal_moves(mover);
            for &seat in GameKind::Contest.seats() {
                let twin = G::alter_secrets(level, state, seat, &mut random);
                coverage.positions += usize::from(encoding::<G>(state) != encoding::<G>(&twin));
                compare_positions::<G>(level, [state, &twin], seat, mover, &legal);
            }
            if mover == G::to_move(level, state) {
                coverage.unseen_actions += compare_unseen_actions::<G>(level, state, &legal);
            }

            // Bots bring the sides into contact, and slips lead where bots never go.
            let slip = random.chance(20).then(|| random.pick(&legal).cloned()).flatten();
            let action = slip.unwrap_or_else(|| contest.bot_move_for(mover, BotSkill::Easy));
            contest.apply(mover, &Command::Play(action)).unwrap();
        }
    }
    let Coverage { seeds, positions, unseen_actions } = coverage;
    assert!(seeds > 0 && positions > 0 && unseen_actions > 0, "{coverage:?}");
}

fn compare_seeds<G: HasSecrets>(level: &G::Level) -> usize {
    let opening = |index| G::opening(level, &Setup { seed: format!("secret seed {index}") });
    let openings: Vec<_> = (0..SEEDS).map(opening).collect();
    let mut compared = 0;
    for (index, one) in openings.iter().enumerate() {
        for other in &openings[..index] {
            for &seat in GameKind::Contest.seats() {
                if G::opens_alike(one, other, seat) {
                    compare_positions::<G>(level, [one, other], seat, G::to_move(level, one), &[]);
                    compared += 1;
                }
            }
        }
    }
    compared
}

fn compare_positions<G: HasSecrets>(
    level: &G::Level,
    twins: [&G::State; 2],
    seat: Seat,
    mover: Seat,
    legal: &[G::Action],
) {
    let [one, other] = twins.map(|state| shown::<G>(level, state, seat));
    assert_eq!(one, other, "a secret shows in what {seat:?} sees");
    let [one, other] = twins.map(|state| onlooked::<G>(level, state));
    assert_eq!(one, other, "an onlooker sees what is secret from {seat:?}");

    let probes = if mover == seat { G::probes(level, twins[0]) } else { Vec::new() };
    for action in legal.iter().chain(&probes) {
        match twins.map(|state| G::apply(level, state, mover, action)) {
            [Ok(one), Ok(other)] => compare_events::<G>(level, [one, other], seat),
            results if mover == seat => {
                let told = |reason: G::Refusal| (json!(reason), reason.to_string());
                let [one, other] = results.map(|result| result.err().map(told));
                assert_eq!(one, other, "a secret shows in the refusal of {action:?}");
            }
            _ => {}
        }
    }
    compare_events::<G>(level, twins.map(|state| G::time_out(level, state, mover)), seat);
}

/// An action may uncover the secret, or end the game and all secrecy. If it did neither, the events
/// must be the same.
fn compare_events<G: HasSecrets>(level: &G::Level, results: [Transition<G>; 2], seat: Seat) {
    let viewer = Viewer::at(seat);
    let [one, other] = results.each_ref().map(|result| Observation::<G>::of(level, result, viewer));
    let uncovered = [&one, &other].map(|seen| {
        seen.events.iter().filter(|event| G::uncovers(level, event)).collect::<Vec<_>>()
    });
    if one.status == Status::Playing && one.view == other.view && uncovered[0] == uncovered[1] {
        assert_eq!(json!(one.events), json!(other.events), "a secret shows in {seat:?}'s events");
        let [one, other] = results.map(|(_, events)| json!(Vec::from_iter(events.public())));
        assert_eq!(one, other, "an onlooker witnesses what is secret from {seat:?}");
    }
}

/// Which of its unseen actions the opponent took is a secret too.
fn compare_unseen_actions<G: HasSecrets>(
    level: &G::Level,
    state: &G::State,
    legal: &[G::Action],
) -> usize {
    let mover = G::to_move(level, state);
    let watcher = mover.opponent();
    let perceived = |action| {
        let (state, events) = G::apply(level, state, mover, action).unwrap();
        let events: Vec<_> = events.seen_by(Viewer::at(watcher)).collect();
        (shown::<G>(level, &state, watcher), json!(events), onlooked::<G>(level, &state))
    };
    let unseen = legal.iter().filter(|action| G::is_unseen(level, state, action));
    let perceptions: Vec<_> = unseen.map(perceived).collect();
    for pair in perceptions.windows(2) {
        assert_eq!(pair[0], pair[1], "{watcher:?} can tell two unseen actions apart");
    }
    perceptions.len().saturating_sub(1)
}

/// Everything that a seat can ask about a position, as it would be sent.
pub(super) fn shown<G: Contest>(level: &G::Level, state: &G::State, seat: Seat) -> String {
    let view = G::view(level, state, Viewer::at(seat));
    let legal = G::legal_moves(&G::board(level), &view);
    let awaited = [Seat::FIRST, Seat::SECOND].map(|seat| G::may_move(level, state, seat));
    let standing = (G::status(level, state, seat), awaited, G::turns(state));
    serde_json::to_string(&(view, legal, standing)).unwrap()
}

/// What an onlooker would be sent of a position.
pub(super) fn onlooked<G: Contest>(level: &G::Level, state: &G::State) -> String {
    serde_json::to_string(&G::onlooker_view(level, state)).unwrap()
}

pub(super) fn encoding<G: Contest>(state: &G::State) -> Vec<u8> {
    let mut encoder = Encoder::default();
    G::encode(state, &mut encoder);
    encoder.as_bytes().to_vec()
}
