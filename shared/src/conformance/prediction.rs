//! A game predicts as much as it is declared to, and what it predicts is what the rules then do.

use serde_json::json;

use super::player::{Moves, Script};
use crate::core::command::{Command, Refusal};
use crate::core::game::Game;

/// How much [`Game::predict`] works out. What it leaves out, a player waits for the server to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Predicts {
    Everything,
    /// The results of some legal actions, and some refusals.
    SomeOfEach,
    OnlyRefusals,
    Nothing,
}

/// What came of asking for predictions.
#[derive(Debug, Default)]
struct Counts {
    results: usize,
    refusals: usize,
    unpredicted: usize,
}

impl Counts {
    fn show(&self, declared: Predicts) -> bool {
        let Self { results, refusals, unpredicted } = *self;
        match declared {
            Predicts::Everything => results > 0 && refusals > 0 && unpredicted == 0,
            Predicts::SomeOfEach => results > 0 && refusals > 0 && unpredicted > 0,
            Predicts::OnlyRefusals => results == 0 && refusals > 0 && unpredicted > 0,
            Predicts::Nothing => results == 0 && refusals == 0 && unpredicted > 0,
        }
    }
}

pub(super) fn agrees_with_the_rules<G: Game>(moves: Moves<G>, declared: Predicts) {
    let mut counts = Counts::default();
    for script in Script::all(moves) {
        check_script(&script, &mut counts);
    }
    assert!(counts.show(declared), "it is declared to predict {declared:?}, but gave {counts:?}");
}

fn check_script<G: Game>(script: &Script<G>, counts: &mut Counts) {
    // The client has the board only as it came over the wire.
    let board = serde_json::from_value(json!(G::board(&script.level))).unwrap();
    let mut run = script.start();
    for attempt in &script.attempts {
        let seat = attempt.seat;
        let could_move = run.awaited().contains(&seat);
        let view = run.view(seat);
        let played = attempt.on(&mut run);
        let action = match &attempt.command {
            Command::Play(action) if could_move => action,
            _ => continue,
        };
        let Some(predicted) = G::predict(&board, &view, action) else {
            counts.unpredicted += 1;
            continue;
        };
        counts.results += usize::from(predicted.is_ok());
        counts.refusals += usize::from(predicted.is_err());

        let predicted = predicted
            .map(|seen| (seen.status, seen.view, seen.events))
            .map_err(|reason| Refusal::by_rules::<G>(&reason));
        let played = played
            .map(|()| (run.status(seat), run.view(seat), run.events(seat).cloned().collect()));
        assert_eq!(predicted, played, "{}: {action:?}", script.setup.seed);
    }
}
