//! Studying a puzzle: a win, the best win, what it rests on, and its rivals.

use super::study::{Importance, MechanicRole, MoveList, Solvability, StudyBuilder};
use crate::core::json::{Json, parse};
use crate::engine::search::{
    Aim, Answer, AnySolver, Budget, CarelessPlayer, Estimate, Inconclusive, Solution,
};

pub(super) fn study(solver: &dyn AnySolver, builder: &mut StudyBuilder) {
    let Some(best) = best_win(solver, builder) else { return };
    estimate(solver, &best, builder);
    weigh_mechanics(solver, &best, builder);
    if best.optimal {
        let deadline = builder.deadline(1);
        let found = solver.openings(best.turns, Budget::default(), &mut |_| builder.pace(deadline));
        builder.study.openings = Some(found.lines.iter().map(|moves| line(moves)).collect());
        builder.study.has_every_opening = found.is_complete;
    }
}

pub(super) fn best_win(
    solver: &dyn AnySolver,
    builder: &mut StudyBuilder,
) -> Option<Solution<Json>> {
    // Any win is a proof, so the author has one before the long search for the best.
    let first = find_win(solver, Aim::AnyWin, None, builder)?;
    if first.optimal {
        return Some(first);
    }
    find_win(solver, Aim::Shortest, Some(&first), builder).or(Some(first))
}

/// Notes the answer, unless it is worse than the win that is `known`.
fn find_win(
    solver: &dyn AnySolver,
    aim: Aim,
    known: Option<&Solution<Json>>,
    builder: &mut StudyBuilder,
) -> Option<Solution<Json>> {
    let deadline = builder.deadline(1);
    let answer = solver.solve(aim, Budget::default(), &mut |progress| {
        builder.study.positions = progress.nodes;
        builder.pace(deadline)
    });
    if known.is_some_and(|known| answer.solution().is_none_or(|new| new.turns > known.turns)) {
        return None;
    }
    builder.study.solvability = Some(match &answer {
        &Answer::Solved(Solution { turns, optimal, ref moves }) => {
            Solvability::Solved { turns, optimal, line: line(moves) }
        }
        Answer::Unsolvable => Solvability::Unsolvable,
        Answer::Unknown(Inconclusive::Stopped) => {
            Solvability::Unknown("the search ran out of time".into())
        }
        Answer::Unknown(doubt) => Solvability::Unknown(doubt.to_string()),
    });
    builder.report();
    answer.solution().cloned()
}

fn estimate(solver: &dyn AnySolver, best: &Solution<Json>, builder: &mut StudyBuilder) {
    let deadline = builder.deadline(1);
    let estimate = solver.estimate(&best.moves.concat(), &mut |_| builder.pace(deadline));
    builder.study.estimate = estimate;
    let Some(Estimate { trial, par, .. }) = estimate else { return };
    let deadline = builder.deadline(1);
    for player in CarelessPlayer::ALL.into_iter().filter(|&player| trial.of(player).wins > 0) {
        let win = solver.careless_win(player, par, &mut |_| builder.pace(deadline));
        builder.study.careless_wins.extend(win.map(|moves| (player, line(&moves))));
    }
}

fn weigh_mechanics(solver: &dyn AnySolver, best: &Solution<Json>, builder: &mut StudyBuilder) {
    let mechanics = solver.mechanics();
    for mechanic in &mechanics {
        let Some(without) = solver.without(mechanic.name) else { continue };
        let deadline = builder.deadline(mechanics.len());
        let answer =
            without.solve(Aim::Shortest, Budget::default(), &mut |_| builder.pace(deadline));
        builder.study.mechanics.push(MechanicRole {
            name: mechanic.name.to_owned(),
            effect: mechanic.effect.to_owned(),
            importance: importance(best, &answer),
        });
    }
}

/// Claims only what the two searches have proven between them.
fn importance(with: &Solution<Json>, without: &Answer<Json>) -> Importance {
    match *without {
        Answer::Unsolvable => Importance::Essential,
        Answer::Solved(Solution { turns, optimal, .. }) => match turns.cmp(&with.turns) {
            std::cmp::Ordering::Greater if optimal => Importance::Shortcut(turns),
            std::cmp::Ordering::Less if with.optimal => Importance::Obstacle(turns),
            std::cmp::Ordering::Equal if optimal && with.optimal => Importance::Idle,
            _ => Importance::Unknown,
        },
        Answer::Unknown(_) => Importance::Unknown,
    }
}

fn line(moves: &[Vec<Json>]) -> MoveList {
    let values = |actions: &Vec<Json>| actions.iter().flat_map(parse).collect();
    moves.iter().map(values).collect()
}
