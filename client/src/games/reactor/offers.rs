//! What the robot can do where it stands.

use turnstone_shared::games::reactor::{Action, Board, Carrier, Prop, Remedy, View};

/// An action, and what its button says.
pub type Offer = (Action, &'static str);

/// The prop's use, and then the repairs.
pub fn here(board: &Board, view: &View) -> Vec<Offer> {
    let cell = view.robot.cell;
    let repairs = view.leaks.iter().filter(|leak| leak.access == cell && !leak.repaired);
    let repairs = repairs.map(|leak| {
        let words =
            if leak.carrier == Carrier::Electricity { "Repair cable" } else { "Repair pipe" };
        (Action::Repair { carrier: leak.carrier }, words)
    });
    view.prop_at(board, cell)
        .and_then(|prop| use_of(prop, view))
        .into_iter()
        .chain(repairs)
        .collect()
}

fn use_of(prop: Prop, view: &View) -> Option<Offer> {
    let words = match prop {
        Prop::Source { enabled: true, .. } | Prop::Consumer { enabled: true, .. } => "Switch off",
        Prop::Source { .. } | Prop::Consumer { .. } => "Switch on",
        Prop::Junction { .. } => "Turn junction",
        Prop::Door { open: true } => "Close door",
        Prop::Door { .. } => "Open door",
        Prop::Terminal if !view.robot.linked => "Keep view",
        Prop::Supply { depleted: false, .. } => "Pick up",
        Prop::Sprinkler { .. } => "Sprinkle",
        Prop::Reactor { ready: true, .. } => return Some((Action::Activate {}, "Activate")),
        _ => return None,
    };
    Some((Action::Interact {}, words))
}

pub fn spending(remedy: Remedy) -> Action {
    let carrier = Carrier::ALL.into_iter().find(|carrier| carrier.spill().remedy() == remedy);
    carrier.map_or(Action::Shield {}, |carrier| Action::Neutralize { carrier })
}

/// Why the robot has nothing to do here.
pub fn why_not(board: &Board, view: &View) -> &'static str {
    match view.prop_at(board, view.robot.cell) {
        Some(Prop::Reactor { .. }) => "The reactor is not ready.",
        _ => "There is nothing to use here.",
    }
}
