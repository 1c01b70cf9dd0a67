//! The game in words.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::mines::{Board, Cause, Event, Hindsight, Mines, Move, View};

use super::notes::Note;
use crate::kit::Frame;
use crate::ui::count;

/// A cell's label: its row, its column and what is known to be there.
pub fn describe(board: &Board, view: &View, cell: Cell, note: Option<Note>) -> String {
    if !board.contains(cell) {
        return format!("The sky. {}", moonset(view));
    }
    let content = match cell {
        _ if view.mines.contains(&cell) => "mine",
        _ if cell == view.scout => "scout",
        _ if cell == board.exit => "exit",
        _ if view.clear.contains(&cell) => "clear",
        _ if view.faded.contains(&cell) => "clear before the last mine",
        _ => "not sensed",
    };
    let mut parts = vec![format!("Cell {},{} - {content}", cell.y, cell.x)];
    parts.extend(view.clue(cell).map(number));
    parts.extend(note.map(|note| note.words().to_owned()));
    parts.extend(preview(board, view, cell).map(str::to_owned));
    parts.join(". ")
}

pub fn number(mines: u8) -> String {
    format!("{} next to it", count(mines, "mine"))
}

/// What kind of move leads to a cell, if one does.
pub fn preview(board: &Board, view: &View, to: Cell) -> Option<&'static str> {
    view.to_move.and(view.judge(board, to).ok())?;
    Some(match to {
        _ if to == board.exit => "Escape!",
        _ if view.is_gamble(board, to) && board.clues => "Drag, if sure",
        _ if view.is_gamble(board, to) => "Risky drag",
        _ if (Move { from: view.scout, to }).is_drag() => "Safe drag",
        _ => "Safe step",
    })
}

pub fn narrate(frame: &Frame<Mines>) -> String {
    let told = frame.events.iter().filter_map(|event| match *event {
        Event::Stepped { x, y } => Some(format!("You step to {y},{x}.")),
        Event::Dragged { x, y } => Some(format!("You drag to {y},{x}.")),
        Event::MineSensed { x, y } => Some(format!("You sense a mine at {y},{x}.")),
        Event::MarksFaded => Some("The miner digs, and your marks fade.".to_owned()),
        Event::MinerDug => Some("The miner digs, away from the numbers.".to_owned()),
        Event::TimedOut => {
            Some("Your time ran out, and you pass. Twice in a row loses the game.".to_owned())
        }
        _ => None,
    });
    let mut sentences: Vec<_> = told.collect();
    let view = &frame.view;
    sentences.extend(numbers_around(view));
    sentences.push(verdict(view).unwrap_or_else(|| {
        format!(
            "{} The next mine comes in {}.",
            moonset(view),
            count(view.moves_until_mine, "move")
        )
    }));
    sentences.join(" ")
}

/// The numbers that a drag from here would cross, while the game goes on.
fn numbers_around(view: &View) -> Option<String> {
    let ways = ["north", "east", "south", "west"].into_iter().zip(view.scout.neighbours());
    let numbers: Vec<_> =
        ways.filter_map(|(way, cell)| Some(format!("{way} {}", view.clue(cell)?))).collect();
    (view.ending.is_none() && !numbers.is_empty())
        .then(|| format!("Numbers: {}.", numbers.join(", ")))
}

fn moonset(view: &View) -> String {
    let sets = |left| format!("The moon sets in {}.", count(left, "move"));
    view.moves_left.map_or_else(|| "The moon will not set.".to_owned(), sets)
}

pub fn verdict(view: &View) -> Option<String> {
    if let Some(hindsight) = &view.hindsight {
        return Some(lesson(hindsight, view.ending == Some(Cause::Mine)));
    }
    let why = match (view.ending?, view.moves_left) {
        (Cause::Exit, None) => "You got out.",
        (Cause::Exit, Some(0)) => "You got out just as the moon set.",
        (Cause::Exit, Some(spare)) => {
            return Some(format!("You got out with {} to spare.", count(spare, "move")));
        }
        (Cause::Mine, _) => "Your drag landed on a hidden mine.",
        (Cause::Clock, _) => "Your time ran out twice in a row.",
        (Cause::Moonset, _) => "The moon set before you got out, so points decide.",
        (Cause::Enclosed, _) => "The miner shut you in, so points decide.",
    };
    Some(why.to_owned())
}

/// Whether the loss could have been foreseen.
fn lesson(Hindsight { proof, missed }: &Hindsight, hit_mine: bool) -> String {
    let passed_up = format!("You passed up {}, shown in green.", count(missed.len(), "safe drag"));
    match (hit_mine, proof.len(), missed.len()) {
        (true, 0, 0) => "No number proved that mine: it was a guess.".to_owned(),
        (true, 0, _) => format!("No number proved that mine. {passed_up}"),
        (true, 1, _) => "You could have known: the ringed number proves that mine.".to_owned(),
        (true, ..) => "You could have known: the ringed numbers prove that mine.".to_owned(),
        (false, _, 0) => "The moon set. You missed no safe drag on the way you took.".to_owned(),
        (false, ..) => format!("The moon set. {passed_up}"),
    }
}
