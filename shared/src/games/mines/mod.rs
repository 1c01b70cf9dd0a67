//! Moonlit Mines: a scout crosses a field of hidden mines before the moon sets, while a miner lays
//! more. See `docs/games/mines.md`.

mod action;
mod bot;
mod clues;
mod deduce;
mod draft;
mod event;
mod field;
mod hindsight;
mod layout;
mod level;
mod rules;
mod solvability;
mod state;
#[cfg(test)]
mod tests;
mod view;

pub use self::action::{Action, Refusal};
pub use self::clues::Clue;
pub use self::draft::Draft;
pub use self::event::Event;
pub use self::hindsight::Hindsight;
pub use self::level::{Board, Level};
pub use self::rules::MOVES_PER_MINE;
pub use self::state::{Cause, Side, State};
pub use self::view::{Move, Secrets, View};
use crate::core::digest::Encoder;
use crate::core::game::{
    Events, Game, GameInfo, GameKind, Observation, Seat, Setup, Status, Transition, Viewer,
};
use crate::core::problem::Findings;
use crate::engine::contest::{Contest, ContestInfo, Mode};

pub struct Mines;

impl Game for Mines {
    const INFO: GameInfo = GameInfo {
        id: "mines",
        name: "Moonlit Mines",
        tagline: "Read the numbers, and cross a minefield before the moon sets.",
        rules_version: 1,
        kind: GameKind::Contest,
    };

    type Draft = Draft;
    type Level = Level;
    type Board = Board;
    type State = State;
    type Action = Action;
    type View = View;
    type Event = Event;
    type Refusal = Refusal;

    fn check(draft: &Draft, findings: &mut Findings) -> Option<Level> {
        Level::check(draft, findings)
    }

    fn normalise(level: &Level) -> Draft {
        level.to_draft()
    }

    fn board(level: &Level) -> Board {
        level.board
    }

    fn start(level: &Level, setup: &Setup) -> State {
        State::new(level, layout::of(level, &setup.seed))
    }

    fn apply(
        level: &Level,
        state: &State,
        _seat: Seat,
        action: &Action,
    ) -> Result<Transition<Self>, Refusal> {
        let mut state = state.clone();
        let mut events = Events::default();
        rules::play(&level.board, &mut state, *action, &mut events)?;
        Ok((state, events))
    }

    fn status(level: &Level, state: &State, seat: Seat) -> Status {
        state.status(&level.board, Side::at(seat))
    }

    fn view(level: &Level, state: &State, viewer: Viewer) -> View {
        View::of(level, state, viewer)
    }

    fn turns(state: &State) -> u32 {
        state.scout.moves
    }

    fn encode(state: &State, encoder: &mut Encoder) {
        state.encode(encoder);
    }

    fn to_move(_level: &Level, state: &State) -> Seat {
        state.to_move.seat()
    }

    /// What a move leads to is a secret, but why one is refused never is.
    fn predict(
        board: &Board,
        view: &View,
        action: &Action,
    ) -> Option<Result<Observation<Self>, Refusal>> {
        let to = action.cell().filter(|_| matches!(action, Action::Move { .. }))?;
        (view.to_move == Some(Side::Scout)).then(|| view.judge(board, to).err())?.map(Err)
    }
}

impl Contest for Mines {
    const CONTEST: ContestInfo = ContestInfo {
        seat_names: ["Scout", "Miner"],
        modes: &[Mode::Bot],
        sides: &[Side::Scout.seat()],
        optional_clock: Some(30),
        sample_seed: Some("MoonlitSeed-001"),
        ranked: false,
    };

    type Bot = bot::MinesBot;
    type Cause = Cause;

    fn legal_moves(board: &Board, view: &View) -> Vec<Action> {
        if view.to_move != Some(view.side) {
            return Vec::new();
        }
        rules::legal_moves(board, &view.imagine(board))
    }

    fn encode_position(level: &Level, state: &State, encoder: &mut Encoder) {
        // The field holds the laid mines too, and their order changes nothing.
        let mut position = State { laid: Vec::new(), ..state.clone() };
        if level.board.moonset.is_none() {
            position.scout.moves %= rules::MOVES_PER_MINE;
        }
        position.encode(encoder);
    }

    fn time_out(level: &Level, state: &State, _seat: Seat) -> Transition<Self> {
        let mut state = state.clone();
        let mut events = Events::default();
        rules::time_out(&level.board, &mut state, &mut events);
        (state, events)
    }

    /// The miner knows all that the scout does.
    fn onlooker_view(level: &Level, state: &State) -> View {
        Self::view(level, state, Viewer::at(Side::Scout.seat()))
    }

    fn points(level: &Level, state: &State) -> [u32; 2] {
        [state.scout_points(&level.board), state.miner_points(&level.board)]
    }

    fn cause(_level: &Level, state: &State) -> Option<Cause> {
        state.ending
    }

    fn is_secret(level: &Level) -> bool {
        level.fixed_mines.is_some()
    }
}
