//! The words for what the robot can do.

use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Action, Board, Carrier, Cause, Prop, Remedy, View};

use super::speech;

/// What an action on a cell is called, as on its button.
pub fn name(board: &Board, view: &View, cell: Cell, action: Action) -> &'static str {
    match action {
        Action::Walk { .. } if view.prop_at(board, cell) == Some(Prop::Terminal) => "Look",
        Action::Move { .. } | Action::Walk { .. } => "Walk",
        Action::Interact {} => view.prop_at(board, cell).map_or("Use", use_of),
        Action::Repair { carrier: Carrier::Electricity } => "Repair cable",
        Action::Repair { .. } => "Repair pipe",
        Action::Neutralize { carrier } => speech::remedy(carrier.spill().remedy()),
        Action::Shield {} => speech::remedy(Remedy::Heat),
        Action::Activate {} => "Activate",
    }
}

fn use_of(prop: Prop) -> &'static str {
    match prop {
        Prop::Source { enabled: true, .. } | Prop::Consumer { enabled: true, .. } => "Switch off",
        Prop::Source { .. } | Prop::Consumer { .. } => "Switch on",
        Prop::Junction { .. } => "Turn junction",
        Prop::Door { open: true } => "Close door",
        Prop::Door { .. } => "Open door",
        Prop::Terminal => "Keep view",
        Prop::Supply { .. } => "Pick up",
        Prop::Sprinkler { .. } => "Sprinkle",
        Prop::Reactor { .. } => "Activate",
    }
}

pub fn spending(remedy: Remedy) -> Action {
    let carrier = Carrier::ALL.into_iter().find(|carrier| carrier.spill().remedy() == remedy);
    carrier.map_or(Action::Shield {}, |carrier| Action::Neutralize { carrier })
}

/// What a deadly action would do, to follow its name.
pub fn consequence(cause: Cause) -> String {
    match cause {
        Cause::Meltdown => "ends in a meltdown".to_owned(),
        _ => format!("loses the robot to {}", speech::danger(cause)),
    }
}

/// Why the robot has no work where it stands.
pub fn why_not(board: &Board, view: &View) -> &'static str {
    match view.prop_at(board, view.robot.cell) {
        Some(Prop::Reactor { .. }) => "The reactor is not ready.",
        Some(Prop::Terminal) => "The underground stays in view already.",
        Some(Prop::Supply { depleted: true, .. }) => "This supply is empty.",
        Some(Prop::Supply { .. }) => "The robot cannot carry another of these.",
        _ => "There is nothing to use here.",
    }
}
