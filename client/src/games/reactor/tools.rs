//! Reactor Maintenance in the editor.

mod picture;
mod plant;

use leptos::prelude::*;
use turnstone_client_logic::editing::Rows;
use turnstone_client_logic::editing::games::reactor::{carrier_of, pipes, tiles};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::Carrier::{Coolant, Electricity, Fuel};
use turnstone_shared::games::reactor::draft::{
    ConsumerDraft, DoorDraft, FLOOR, JunctionDraft, PIPE, SupplyDraft, WALL,
};
use turnstone_shared::games::reactor::{Action, Carrier, Draft, Reactor, Remedy};

use self::plant::{lay_pipes, leak, make_room, source, spill, wear};
use crate::kit::Area;
use crate::kit::tools::Stroke::{Paint, Place, Trace};
use crate::kit::tools::{Tool, Tools};

const NETWORK: &str = "Drag to lay the network. Cells side by side are joined.";
const SOURCE: &str = "Feeds this network. Click again to start it switched on.";
const WEAR: &str = "Each stroke wears the network further.";
const FLOOR_LEAK: &str = "A leak needs its network beneath the floor.";
const SPILL: &str = "Each stroke adds more. Select a cell for exact amounts.";

impl Tools for Reactor {
    const TOOLS: &'static [Tool<Draft>] = &[
        Tool::new("Wall", Paint, "Walls stop the robot and whatever spreads.", plant::build_walls),
        Tool::new("Floor", Paint, "Floor, for the robot and for props.", plant::lay_floor),
        Tool::new("Robot", Place, "Where the robot starts.", |draft, cells| {
            plant::lay_floor(draft, cells);
            draft.robot = Some(cells[0]);
        }),
        Tool::new(
            "Reactor",
            Place,
            "Activating it wins. It needs the networks beneath it fed.",
            |draft, cells| {
                make_room(draft, cells[0]).reactors.push(cells[0]);
            },
        ),
        Tool::new("Consumer", Place, "Every network beneath it serves it.", |draft, cells| {
            let Cell { x, y } = cells[0];
            make_room(draft, cells[0]).consumers.push(ConsumerDraft { x, y, enabled: false });
        }),
        Tool::new(
            "Junction",
            Place,
            "Divides the one network that forks beneath it.",
            |draft, cells| {
                let Cell { x, y } = cells[0];
                make_room(draft, cells[0]).junctions.push(JunctionDraft { x, y, mode: 0 });
            },
        ),
        Tool::new("Door", Place, "A door stands between two opposite walls.", |draft, cells| {
            let Cell { x, y } = cells[0];
            make_room(draft, cells[0]).doors.push(DoorDraft { x, y, open: false });
        }),
        Tool::new(
            "Sprinkler",
            Trace,
            "Drag from the valve to an outlet, once for each.",
            plant::sprinkler,
        ),
        Tool::new("Terminal", Place, "Shows the player the underground.", |draft, cells| {
            make_room(draft, cells[0]).terminals.push(cells[0]);
        }),
        Tool::new(
            "Supply",
            Place,
            "A remedy to pick up. Select it to choose which.",
            |draft, cells| {
                let Cell { x, y } = cells[0];
                let remedy = Remedy::Fuel;
                make_room(draft, cells[0]).supplies.push(SupplyDraft {
                    x,
                    y,
                    remedy,
                    depleted: false,
                });
            },
        ),
        Tool::new("Fuel leak", Place, FLOOR_LEAK, |draft, cells| leak(draft, cells, Fuel)),
        Tool::new("Coolant leak", Place, FLOOR_LEAK, |draft, cells| leak(draft, cells, Coolant)),
        Tool::new(
            "Cable leak",
            Trace,
            "Drag from a wall over a cable to the floor it faces.",
            |draft, cells| {
                leak(draft, cells, Electricity);
            },
        ),
        Tool::new("Fuel spill", Paint, SPILL, |draft, cells| {
            spill(draft, cells, |on| &mut on.fuel)
        }),
        Tool::new("Water", Paint, SPILL, |draft, cells| spill(draft, cells, |on| &mut on.water)),
        Tool::new("Charge", Paint, SPILL, |draft, cells| {
            spill(draft, cells, |on| &mut on.electricity)
        }),
        Tool::new("Heat", Paint, SPILL, |draft, cells| spill(draft, cells, |on| &mut on.heat)),
        Tool::new("Cable", Paint, NETWORK, |draft, cells| lay_pipes(draft, cells, Electricity))
            .on_layer(1),
        Tool::new("Source", Place, SOURCE, |draft, cells| source(draft, cells[0], Electricity))
            .on_layer(1),
        Tool::new("Wear", Paint, WEAR, |draft, cells| wear(draft, cells, Electricity)).on_layer(1),
        Tool::new("Pipe", Paint, NETWORK, |draft, cells| lay_pipes(draft, cells, Fuel)).on_layer(2),
        Tool::new("Source", Place, SOURCE, |draft, cells| source(draft, cells[0], Fuel))
            .on_layer(2),
        Tool::new("Wear", Paint, WEAR, |draft, cells| wear(draft, cells, Fuel)).on_layer(2),
        Tool::new("Pipe", Paint, NETWORK, |draft, cells| lay_pipes(draft, cells, Coolant))
            .on_layer(3),
        Tool::new("Source", Place, SOURCE, |draft, cells| source(draft, cells[0], Coolant))
            .on_layer(3),
        Tool::new("Wear", Paint, WEAR, |draft, cells| wear(draft, cells, Coolant)).on_layer(3),
    ];
    const IS_SIMULATION: bool = true;

    fn blank() -> Draft {
        let room = Area { x: 0, y: 0, w: 9, h: 7 };
        let tile = |cell| if room.grown(-1).contains(cell) { FLOOR } else { WALL };
        Draft { tiles: Rows::from_fn(room, tile).write(), ..Draft::default() }
    }

    fn draw(draft: &Draft, layer: usize) -> Vec<AnyView> {
        picture::draw(draft, carrier_of(layer))
    }

    fn ground(draft: &Draft, cell: Cell) -> String {
        let surface = if tiles(draft).get(cell) == FLOOR { "floor" } else { "wall" };
        let beneath = Carrier::ALL.into_iter().filter(|&it| pipes(draft, it).get(cell) == PIPE);
        beneath.fold(surface.to_owned(), |words, carrier| format!("{words}, {carrier} beneath"))
    }

    fn opening(draft: &Draft, actions: &[Action]) -> (String, Vec<Cell>) {
        let walked = actions.iter().rev().find_map(|action| match *action {
            Action::Walk { x, y } => Some(Cell::new(x, y)),
            _ => None,
        });
        let deed = match actions.last() {
            Some(Action::Repair { carrier }) => format!("Repair {carrier}"),
            Some(Action::Neutralize { carrier }) => format!("Neutralize {carrier}"),
            Some(Action::Shield {}) => "Shield".to_owned(),
            Some(Action::Activate {}) => "Activate".to_owned(),
            _ => "Use the prop".to_owned(),
        };
        let cell = walked.or(draft.robot).unwrap_or_default();
        (format!("{deed} at {cell}"), vec![cell])
    }
}
