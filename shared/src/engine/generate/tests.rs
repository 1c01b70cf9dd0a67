//! What every game's generator must do.

use std::ops::ControlFlow;

use super::*;
use crate::core::game::{Seat, Setup, Status};
use crate::engine::erased::AnyGame;
use crate::engine::search::{Aim, Answer, AnySolver, Budget, unwatched};
use crate::games;

fn generators() -> impl Iterator<Item = &'static dyn AnyGenerator> {
    games::all().filter_map(AnyGame::generator)
}

fn quick(generator: &dyn AnyGenerator, seed: &str) -> Request {
    Request { seed: seed.to_owned(), effort: 1, ..generator.offer().usual }
}

fn make(generator: &dyn AnyGenerator, request: &Request) -> Result<Generated, GenerateError> {
    generator.generate(request, &Header::default(), &mut |_| ControlFlow::Continue(()))
}

fn par(solver: &dyn AnySolver) -> Option<u32> {
    match solver.solve(Aim::Shortest, Budget::default(), &mut unwatched) {
        Answer::Solved(solution) if solution.optimal => Some(solution.turns),
        Answer::Unsolvable => None,
        other => panic!("unsettled: {other:?}"),
    }
}

#[test]
fn a_level_is_what_was_asked_for_and_its_proof_wins() {
    for generator in generators() {
        let request = quick(generator, "promise");
        let best_level = make(generator, &request).unwrap();
        let loaded = games::load_level(best_level.file.as_bytes()).unwrap();
        assert_eq!(loaded.warnings, []);

        let mut run = loaded.level.start(&Setup::default());
        for action in &best_level.proof {
            run.apply(Seat::FIRST, &serde_json::from_str(action.get()).unwrap()).unwrap();
        }
        assert_eq!((run.status(Seat::FIRST), run.turns()), (Status::Won, best_level.estimate.par));
        assert!(request.par.holds(run.turns()), "{}", best_level.file);

        let solver = loaded.level.solver().unwrap();
        assert_eq!(par(&*solver), Some(run.turns()));
        for mechanic in &request.needs {
            assert!(best_level.needs.contains(mechanic));
            assert_ne!(par(&*solver.without(mechanic).unwrap()), Some(run.turns()), "{mechanic}");
        }
    }
}

#[test]
fn a_daily_resists_careless_players() {
    for generator in generators() {
        for day in 0..3 {
            let daily = make(generator, &generator.daily(day, "sample")).unwrap();
            assert!(daily.estimate.trial.resists(), "{}", daily.file);
        }
    }
}

#[test]
fn a_seed_always_gives_its_own_level() {
    for generator in generators() {
        let [first, again, other] =
            ["1", "1", "2"].map(|seed| make(generator, &quick(generator, seed)).unwrap().file);
        assert_eq!(first, again);
        assert_ne!(first, other);
    }
}

#[test]
fn every_day_has_a_valid_request_unlike_the_day_before() {
    for generator in generators() {
        for day in 20_000..20_060 {
            let [today, tomorrow] = [day, day + 1].map(|day| generator.daily(day, "seed"));
            assert_eq!(today.check(&generator.offer()), Ok(()));
            assert_ne!(today.needs, tomorrow.needs);
        }
    }
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    for generator in generators() {
        let GeneratorOffer { sides, pars, usual, mechanics: known } = generator.offer();
        let refusal = |change: fn(&mut Request)| {
            let mut request = usual.clone();
            change(&mut request);
            make(generator, &request).unwrap_err()
        };
        let unknown = BadRequest::NoSuchMechanic { name: "luck".into(), known };
        assert_eq!(refusal(|it| it.needs.push("luck".into())), unknown.clone().into());
        assert_eq!(refusal(|it| it.allows.push("luck".into())), unknown.into());
        assert_eq!(refusal(|it| it.size.height = 0), BadRequest::Size(sides).into());
        assert_eq!(refusal(|it| it.par.most = u32::MAX), BadRequest::Par(pars).into());
        let backward = BadRequest::BackwardPar(Span::new(3, 2));
        assert_eq!(refusal(|it| it.par = Span::new(3, 2)), backward.into());
        assert_eq!(refusal(|it| it.effort = 0), BadRequest::Effort.into());
    }
}

#[test]
fn a_request_that_cannot_be_met_says_how_near_it_came() {
    for generator in generators() {
        let GeneratorOffer { sides, pars, .. } = generator.offer();
        let size = Size { width: sides.least, height: sides.least };
        let request =
            Request { size, par: Span::new(pars.most, pars.most), ..quick(generator, "") };
        let failure = make(generator, &request).unwrap_err().to_string();
        assert!(failure.contains("met the request: the nearest had par "), "{failure}");
    }
}

#[test]
fn the_watcher_can_stop_it() {
    for generator in generators() {
        let stop = &mut |_: &GeneratorProgress| ControlFlow::Break(());
        let outcome = generator.generate(&quick(generator, ""), &Header::default(), stop);
        assert_eq!(outcome.unwrap_err(), GenerateError::Stopped);
    }
}
