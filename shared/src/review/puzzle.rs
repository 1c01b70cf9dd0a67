//! Studying a puzzle: a win, the best win, what it rests on, and its rivals.

use super::study::{Line, MechanicRole, Notes, Role, Solvability};
use crate::api::Json;
use crate::mirror::parse;
use crate::search::{Aim, Answer, AnySolver, Budget, Doubt, Solution};

pub(super) fn study(solver: &dyn AnySolver, notes: &mut Notes) {
    // Any win is a proof, so the author has one before the long search for the best.
    let Some(mut best) = find_win(solver, Aim::AnyWin, None, notes) else { return };
    if !best.optimal {
        best = find_win(solver, Aim::Shortest, Some(&best), notes).unwrap_or(best);
    }
    let deadline = notes.deadline(1);
    let estimate = solver.estimate(&line(&best.moves).concat(), &mut |_| notes.pace(deadline));
    notes.study.estimate = estimate;
    weigh_mechanics(solver, &best, notes);
    if best.optimal {
        let deadline = notes.deadline(1);
        let found = solver.openings(best.turns, Budget::default(), &mut |_| notes.pace(deadline));
        notes.study.openings = Some(found.lines.iter().map(|moves| line(moves)).collect());
        notes.study.has_every_opening = found.is_complete;
    }
}

/// Notes the answer, unless it is worse than the win that is `known`.
fn find_win(
    solver: &dyn AnySolver,
    aim: Aim,
    known: Option<&Solution<Json>>,
    notes: &mut Notes,
) -> Option<Solution<Json>> {
    let deadline = notes.deadline(1);
    let answer = solver.solve(aim, Budget::default(), &mut |progress| {
        notes.study.positions = progress.nodes;
        notes.pace(deadline)
    });
    if known.is_some_and(|known| answer.solution().is_none_or(|new| new.turns > known.turns)) {
        return None;
    }
    notes.study.solvability = Some(match &answer {
        &Answer::Solved(Solution { turns, optimal, ref moves }) => {
            Solvability::Solved { turns, optimal, line: line(moves) }
        }
        Answer::Unsolvable => Solvability::Unsolvable,
        Answer::Unknown(Doubt::Stopped) => {
            Solvability::Unknown("the search ran out of time".into())
        }
        Answer::Unknown(doubt) => Solvability::Unknown(doubt.to_string()),
    });
    notes.report();
    answer.solution().cloned()
}

fn weigh_mechanics(solver: &dyn AnySolver, best: &Solution<Json>, notes: &mut Notes) {
    let mechanics = solver.mechanics();
    for mechanic in &mechanics {
        let Some(without) = solver.without(mechanic.name) else { continue };
        let deadline = notes.deadline(mechanics.len());
        let answer = without.solve(Aim::Shortest, Budget::default(), &mut |_| notes.pace(deadline));
        notes.study.mechanics.push(MechanicRole {
            name: mechanic.name.to_owned(),
            effect: mechanic.effect.to_owned(),
            role: role(best, &answer),
        });
    }
}

/// Claims only what the two searches have proven between them.
fn role(with: &Solution<Json>, without: &Answer<Json>) -> Role {
    match *without {
        Answer::Unsolvable => Role::Essential,
        Answer::Solved(Solution { turns, optimal, .. }) => match turns.cmp(&with.turns) {
            std::cmp::Ordering::Greater if optimal => Role::Shortcut(turns),
            std::cmp::Ordering::Less if with.optimal => Role::Obstacle(turns),
            std::cmp::Ordering::Equal if optimal && with.optimal => Role::Idle,
            _ => Role::Unknown,
        },
        Answer::Unknown(_) => Role::Unknown,
    }
}

fn line(moves: &[Vec<Json>]) -> Line {
    let values = |actions: &Vec<Json>| actions.iter().flat_map(parse).collect();
    moves.iter().map(values).collect()
}
