//! What Reactor Maintenance's campaign promises of its levels.

use std::ops::ControlFlow;

use turnstone_server::services::catalog::shipped::ShippedLevel;
use turnstone_shared::engine::search::{Aim, Answer, Budget, SearchProgress};

use super::{campaign, trial, with_extras};

/// Levels whose searches without a mechanic take seconds.
const WIDEST: [&str; 3] = ["reactor-hot-zone", "reactor-steam-bath", "reactor-last-shift"];

/// Without each mechanic that it teaches, the level's shortest win must not take its par.
fn assert_needs_what_it_teaches(level: &ShippedLevel) {
    let par = level.par.unwrap();
    for mechanic in &level.teaches {
        let without = level.level.solver().unwrap().without(mechanic).unwrap();
        let mut at_least = 0;
        let mut watcher = |progress: &SearchProgress| {
            at_least = progress.at_least;
            if at_least > par { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let differs = match without.solve(Aim::Shortest, Budget::default(), &mut watcher) {
            Answer::Solved(win) if win.optimal => win.turns != par,
            Answer::Unsolvable => true,
            _ => at_least > par,
        };
        assert!(differs, "{} without {mechanic}", level.id);
    }
}

#[test]
fn no_level_after_the_first_chapter_falls_to_switching_everything_on() {
    let levels = campaign("reactor");
    for level in levels.iter().filter(|level| level.chapter != levels[0].chapter) {
        let greedy = trial(&*level.level.solver().unwrap(), level).greedy;
        assert!(greedy.is_resisted(), "{}", level.id);
    }
}

#[test]
fn every_system_is_needed_in_three_levels_and_the_last_six_need_three_each() {
    let levels = campaign("reactor");
    for mechanic in levels[0].level.solver().unwrap().mechanics() {
        let uses = levels.iter().filter(|level| level.teaches.iter().any(|it| it == mechanic.name));
        assert!(uses.count() >= 3, "{}", mechanic.name);
    }
    for level in &levels[levels.len() - 6..] {
        let systems =
            level.teaches.iter().filter(|it| !["sources", "consumers"].contains(&it.as_str()));
        assert!(systems.count() >= 3, "{}", level.id);
    }
}

#[test]
fn each_level_needs_what_it_teaches() {
    let levels = with_extras("reactor").iter().filter(|level| !WIDEST.contains(&level.id.as_str()));
    levels.for_each(assert_needs_what_it_teaches);
}

#[test]
#[ignore = "long searches: cargo test --test integration campaigns:: -- --ignored"]
fn the_widest_levels_need_what_they_teach() {
    let levels = with_extras("reactor").iter().filter(|level| WIDEST.contains(&level.id.as_str()));
    levels.for_each(assert_needs_what_it_teaches);
}
