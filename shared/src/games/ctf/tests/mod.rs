mod bots;
mod edge_cases;
mod fog;
mod levels;
mod maps;
mod options;
mod rounds;
mod rules;
mod secrets;
mod terrain;

use super::state::{Flag, Place, Unit};
use super::*;
use crate::core::cell::Cell;
use crate::engine::level_file::load_str;

pub(crate) const CLASSIC: &str = include_str!("../../../../../levels/ctf/ctf-classic.json");
pub(crate) const SMALL: &str = include_str!("../../../../../levels/ctf/ctf-small.json");

fn level(file: &str) -> Level {
    load_str::<Ctf>(file).unwrap().level
}

/// A position on the classic board: Blue's zone is rows 0 to 19, and Red's 30 to 49.
#[derive(Clone)]
struct TestGame {
    level: Level,
    state: State,
    events: Events<Event>,
}

impl TestGame {
    /// The opening position, but for the units that are placed.
    fn with(placed: &[(u8, (i32, i32))]) -> Self {
        let level = level(CLASSIC);
        let mut game = Self { state: State::start(&level), level, events: Events::default() };
        for &(id, (x, y)) in placed {
            game.unit(id).place = Place::At(Cell::new(x, y));
        }
        game
    }

    fn carrying(mut self, id: u8) -> Self {
        self.state.flags[UnitId(id).team().other()] = Flag::Carried(UnitId(id));
        self
    }

    fn unit(&mut self, id: u8) -> &mut Unit {
        &mut self.state.units[usize::from(id)]
    }

    fn at(&self, id: u8) -> Option<(i32, i32)> {
        self.state.units[usize::from(id)].cell().map(|cell| (cell.x, cell.y))
    }

    fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let seat = self.state.to_move().seat();
        (self.state, self.events) = Ctf::apply(&self.level, &self.state, seat, &action)?;
        Ok(())
    }

    /// Moves a unit, first letting the other team's clock run out if it is their turn.
    fn try_step(&mut self, id: u8, (x, y): (i32, i32)) -> Result<(), Refusal> {
        if self.state.to_move() != UnitId(id).team() {
            self.time_out();
        }
        self.act(Action::Move { unit: UnitId(id), x, y })
    }

    fn step(&mut self, id: u8, to: (i32, i32)) {
        self.try_step(id, to).unwrap();
    }

    fn time_out(&mut self) {
        (self.state, self.events) =
            Ctf::time_out(&self.level, &self.state, self.state.to_move().seat());
    }

    fn view(&self, team: Team) -> View {
        Ctf::view(&self.level, &self.state, Viewer::at(team.seat()))
    }

    fn status(&self, team: Team) -> Status {
        Ctf::status(&self.level, &self.state, team.seat())
    }

    /// The kinds of the events that a team witnessed in the last turn.
    fn told(&self, team: Team) -> Vec<String> {
        let kind = |event| serde_json::to_value(event).unwrap()["kind"].as_str().unwrap().into();
        self.events.seen_by(Viewer::at(team.seat())).map(kind).collect()
    }

    fn last_event(&self) -> Event {
        *self.events.seen_by(Viewer { seat: Seat::FIRST, sees_all: true }).last().unwrap()
    }
}
