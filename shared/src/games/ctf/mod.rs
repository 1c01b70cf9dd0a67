//! Backyard CTF: capture the flag in fog, where defenders are nimble but tire and attackers are
//! tireless but move straight. The rules are in `docs/games/ctf.md`.

mod action;
mod bot;
mod check;
mod draft;
mod event;
mod level;
mod rules;
mod state;
mod team;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod view;

use std::cmp::Ordering;

use self::action::Judged;
pub use self::action::{Action, Refusal, Step};
pub use self::draft::{Draft, MIN_SIDE, MOST_UNITS, Side};
pub use self::event::{Cause, Event};
pub use self::level::Level;
use self::state::SealedPlan;
pub use self::state::{STRIDES, State};
pub use self::team::{PerTeam, Team, UnitId};
pub use self::terrain::{Terrain, Tile};
pub use self::view::{SeenFlag, SeenUnit, View, WaitingUnit};
use crate::core::digest::Encoder;
use crate::core::game::{
    Events, Game, GameInfo, GameKind, Seat, Setup, Status, Transition, Viewer,
};
use crate::core::legal::Parts;
use crate::core::problem::Findings;
use crate::engine::contest::{Contest, ContestInfo, Mode};

pub struct Ctf;

impl Ctf {
    fn play(
        level: &Level,
        state: &State,
        team: Team,
        action: Judged,
        mut events: Events<Event>,
    ) -> Transition<Self> {
        let mut state = state.clone();
        match action {
            Judged::Turn(step) => rules::turn::resolve(level, &mut state, step, Some(&mut events)),
            Judged::Plan(steps) => {
                rules::round::submit(level, &mut state, SealedPlan { team, steps }, &mut events);
            }
        }
        (state, events)
    }
}

impl Game for Ctf {
    const INFO: GameInfo = GameInfo {
        id: "ctf",
        name: "Backyard CTF",
        tagline: "Steal their flag. Guard your own.",
        rules_version: 1,
        kind: GameKind::Contest,
    };

    type Draft = Draft;
    type Level = Level;
    type Board = Level;
    type State = State;
    type Action = Action;
    type View = View;
    type Event = Event;
    type Refusal = Refusal;

    fn check(draft: &Draft, findings: &mut Findings) -> Option<Level> {
        check::check(draft, findings)
    }

    fn normalise(level: &Level) -> Draft {
        check::normalise(level)
    }

    fn add_blank_rows(draft: &mut Draft) {
        if draft.tiles.is_empty() {
            let row = String::from_iter((0..draft.width).map(|_| Tile::Open.mark()));
            draft.tiles = (0..draft.height).map(|_| row.clone()).collect();
        }
    }

    fn board(level: &Level) -> Level {
        level.clone()
    }

    fn start(level: &Level, _setup: &Setup) -> State {
        State::start(level)
    }

    fn apply(
        level: &Level,
        state: &State,
        seat: Seat,
        action: &Action,
    ) -> Result<Transition<Self>, Refusal> {
        let team = Team::at(seat);
        let action = action::judge(level, state, team, action)?;
        Ok(Self::play(level, state, team, action, Events::default()))
    }

    fn status(level: &Level, state: &State, seat: Seat) -> Status {
        let team = Team::at(seat);
        match Self::cause(level, state).map(|_| state.score[team].cmp(&state.score[team.other()])) {
            None => Status::Playing,
            Some(Ordering::Greater) => Status::Won,
            Some(Ordering::Less) => Status::Lost,
            Some(Ordering::Equal) => Status::Draw,
        }
    }

    fn view(level: &Level, state: &State, viewer: Viewer) -> View {
        View::of(level, state, viewer)
    }

    fn turns(state: &State) -> u32 {
        state.moves.div_ceil(2)
    }

    fn encode(state: &State, encoder: &mut Encoder) {
        state.encode(encoder);
    }

    fn to_move(_level: &Level, state: &State) -> Seat {
        state.to_move().seat()
    }

    fn may_move(level: &Level, state: &State, seat: Seat) -> bool {
        state.may_move(level, Team::at(seat))
    }

    fn parts(level: &Level, view: &View) -> Option<Parts> {
        level.simultaneous.then(|| action::plan_parts(level, view))
    }
}

impl Contest for Ctf {
    const CONTEST: ContestInfo = ContestInfo {
        seat_names: ["Blue", "Red"],
        modes: &[Mode::Bot, Mode::HotSeat, Mode::Online],
        sides: &[Seat::FIRST, Seat::SECOND],
        optional_clock: None,
        sample_seed: None,
        ranked: true,
    };

    type Bot = bot::CtfBot;
    type Cause = Cause;

    fn legal_moves(level: &Level, view: &View) -> Vec<Action> {
        action::legal(level, view)
    }

    /// Every level has a limit of moves, so their count always bears on what follows.
    fn encode_position(_level: &Level, state: &State, encoder: &mut Encoder) {
        state.encode(encoder);
    }

    fn time_out(level: &Level, state: &State, seat: Seat) -> Transition<Self> {
        let team = Team::at(seat);
        let mut events = Events::default();
        if !level.simultaneous {
            return Self::play(level, state, team, Judged::Turn(None), events);
        }
        events.tell_only(seat, Event::Passed { team });
        Self::play(level, state, team, Judged::Plan(Vec::new()), events)
    }

    fn onlooker_view(level: &Level, state: &State) -> View {
        View::of_onlooker(level, state)
    }

    fn points(_level: &Level, state: &State) -> [u32; 2] {
        Team::BOTH.map(|team| state.score[team])
    }

    fn cause(level: &Level, state: &State) -> Option<Cause> {
        rules::ending(level, state.score, state.moves)
    }

    fn level_clock(level: &Level) -> Option<u32> {
        level.turn_seconds
    }
}
