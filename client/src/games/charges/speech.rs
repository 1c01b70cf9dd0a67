//! The board in words, for screen readers.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::Status;
use turnstone_shared::games::charges::{
    Board, Charges, Event, GuardKind, Linked, Tile, Timer, View,
};

use super::furniture::sign_name;
use super::plan::Plan;
use crate::kit::Frame;
use crate::ui::count;

pub fn describe(board: &Board, view: &View, plan: &Plan, cell: Cell) -> String {
    let is_here = |it: &&Linked| it.cell() == cell;
    let state = if view.open_doors.contains(&cell) { "open" } else { "closed" };
    let door = board.doors.iter().find(is_here);
    let door = door.map(|door| format!("{state} {} door", sign_name(door.link)));
    let plate = board.plates.iter().find(is_here);
    let plate = plate.map(|plate| format!("{} plate", sign_name(plate.link)));
    let mut things = Vec::new();
    if let Some(guard) = view.guard_at(cell) {
        things.push(match guard.kind {
            GuardKind::Normal => "guard",
            GuardKind::Deaf => "deaf guard",
            GuardKind::Fast => "fast guard",
            GuardKind::Brave => "brave guard",
        });
        things.extend(guard.memory.map(|_| "remembering a blast"));
    }
    things.extend(view.crates.contains(&cell).then_some("crate"));
    things.extend(door.as_deref().or(plate.as_deref()));
    if view.targets.contains(&cell) {
        things.push("target");
    }
    things.extend(plan.timer_at(view, cell).map(|timer| match timer {
        Timer::Red => "red bomb, explodes this turn",
        Timer::Yellow => "yellow bomb, 2 turns",
        Timer::Green => "green bomb, 3 turns",
    }));
    if things.is_empty() {
        things.push(match board.tile(cell) {
            Tile::Floor => "floor",
            Tile::Wall => "wall",
            Tile::Void => "void",
        });
    }
    if plan
        .bombs(view)
        .iter()
        .any(|bomb| bomb.cell() != cell && board.blast(view, bomb.cell()).contains(&cell))
    {
        things.push("in a blast line");
    }
    format!("{}: {}.", position(board, cell), things.join(", "))
}

pub fn position(board: &Board, cell: Cell) -> String {
    format!("Column {}, row {}", cell.x - board.bounds.x + 1, cell.y - board.bounds.y + 1)
}

pub fn narrate(frame: &Frame<Charges>) -> String {
    let mut sentences = vec![format!("Turn {}.", frame.view.turn)];
    sentences.extend(frame.events.iter().filter_map(|event| match event {
        Event::Moved { guard, from, x, y } => {
            Some(format!("Guard {} steps {}.", guard + 1, heading(*from, Cell::new(*x, *y))))
        }
        Event::Exploded { .. } => Some("A bomb explodes.".to_owned()),
        Event::TargetDestroyed { .. } => Some("A target is destroyed.".to_owned()),
        Event::CratePushed { from, x, y } => {
            Some(format!("A crate slides {}.", heading(*from, Cell::new(*x, *y))))
        }
        Event::Chained { .. } => Some("A bomb turns red.".to_owned()),
        Event::DoorOpened { .. } => Some("A door opens.".to_owned()),
        Event::DoorClosed { .. } => Some("A door closes.".to_owned()),
        _ => None,
    }));
    sentences.push(match frame.status {
        Status::Won => "You win.".to_owned(),
        Status::Lost if frame.view.kills.is_empty() => "Lost: no bombs are left.".to_owned(),
        Status::Lost => "Lost: a blast reached a guard.".to_owned(),
        _ => format!("{} left.", count(frame.view.targets.len(), "target")),
    });
    sentences.join(" ")
}

fn heading(from: Cell, to: Cell) -> &'static str {
    let index = from.neighbours().iter().position(|&next| next == to).unwrap_or(0);
    ["north", "east", "south", "west"][index]
}
