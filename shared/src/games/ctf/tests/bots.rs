use std::sync::Arc;

use super::*;
use crate::core::command::Command;
use crate::core::random::Random;
use crate::engine::contest::BotSkill::{Easy, Hard, Medium};
use crate::engine::contest::{Bot, BotSkill, Call, ContestRun};

#[derive(Clone, Copy)]
pub(super) enum Contender {
    Bot(BotSkill),
    /// Lets every turn go by.
    Idle,
    /// With simultaneous turns, sends so many units the shortest way to the flag and home.
    Errands(usize),
    /// Runs the unit of this rank up a column to the flag's row, and back down the same column.
    Rush {
        rank: usize,
        column: i32,
    },
}

impl Contender {
    /// `None` lets the clock run out.
    fn action(self, contest: &ContestRun<Ctf>, seat: Seat) -> Option<Action> {
        let level = contest.board();
        let view = || contest.run().view(seat);
        match self {
            Self::Bot(skill) => contest.bot_move(skill),
            Self::Idle => None,
            Self::Errands(runners) => Some(Self::errands(level, &view(), runners)),
            Self::Rush { rank, column } => Some(Self::rush(level, &view(), rank, column)),
        }
    }

    fn errands(level: &Level, view: &View, runners: usize) -> Action {
        let step = |unit: &SeenUnit| Some(Step::new(unit.id, *view.errand(level, unit)?.first()?));
        let running = view.friends().filter(|unit| unit.id.rank() < runners);
        Action::Plan { steps: running.filter_map(step).collect() }
    }

    fn rush(level: &Level, view: &View, rank: usize, column: i32) -> Action {
        let carrier = view.friends().find(|unit| view.carries(unit.id));
        let Some(unit) = carrier.or(view.friends().take(rank + 1).last()) else {
            return Action::Pass {};
        };
        let flag = level.flag_home(view.team.other());
        let target = match (carrier.is_some(), unit.x == column) {
            (true, true) => Cell::new(column, level.border(view.team)),
            (true, false) => Cell::new(column, unit.y),
            (false, _) if unit.y == flag.y => flag,
            (false, _) => Cell::new(column, unit.y + view.team.forward()),
        };
        let to = level.steps(view.team, unit.cell()).min_by_key(|step| step.manhattan(target));
        Action::step(unit.id, to.unwrap())
    }
}

/// Plays a game to its end. `first` takes Blue in even games and Red in odd ones.
pub(super) fn play(
    level: &Level,
    game: u16,
    first: Contender,
    second: Contender,
) -> (Status, ContestRun<Ctf>) {
    let mut contest =
        ContestRun::<Ctf>::new(Arc::new(level.clone()), &Setup { seed: game.to_string() });
    let ours = Seat((game % 2) as u8);
    while let Some(seat) = contest.run().to_move() {
        match if seat == ours { first } else { second }.action(&contest, seat) {
            Some(action) => contest.apply(seat, &Command::Play(action)).unwrap(),
            None => contest.call(seat, Call::Timeout).unwrap(),
        }
    }
    (contest.run().status(ours), contest)
}

#[test]
fn each_bot_beats_the_one_below_it_in_a_seeded_sample() {
    for (file, games) in [(SMALL, 6), (CLASSIC, 2)] {
        for (stronger, weaker) in [(Medium, Easy), (Hard, Medium)] {
            let wins = (0..games).filter(|&game| {
                let stronger = Contender::Bot(stronger);
                let weaker = Contender::Bot(weaker);
                play(&level(file), game, stronger, weaker).0 == Status::Won
            });
            let wins = wins.count();
            assert!(wins * 100 >= 65 * usize::from(games), "{stronger} won {wins} of {games}");
        }
    }
}

#[test]
fn a_plain_rush_loses_to_medium_on_the_small_board() {
    let level = level(SMALL);
    let sweep = |columns: &[i32]| {
        let mut wins = 0;
        for (&column, game) in columns.iter().flat_map(|x| (0..6).map(move |game| (x, game))) {
            let rush = Contender::Rush { rank: usize::from(game / 2), column };
            wins += usize::from(play(&level, game, rush, Contender::Bot(Medium)).0 == Status::Won);
        }
        wins
    };
    assert_eq!(sweep(&[level.flag_home(Team::Red).x]), 0, "straight at the flag");
    let columns: Vec<_> = (0..level.width).collect();
    let wins = sweep(&columns);
    assert!(wins * 10 <= columns.len() * 6, "{wins} wins by some column");
}

#[test]
fn the_same_seed_gives_the_same_game_and_another_seed_another() {
    let end = |game| {
        let (_, contest) = play(&level(SMALL), game, Contender::Bot(Hard), Contender::Bot(Medium));
        contest.run().digest()
    };
    assert_eq!(end(0), end(0));
    assert_ne!(end(0), end(2));
}

#[test]
fn bots_play_only_legal_moves_on_odd_levels() {
    let side = |depth, y, xs: &[i32]| Side {
        depth,
        flag: Cell::new(2, y),
        starts: xs.iter().map(|&x| Cell::new(x, y)).collect(),
    };
    let cramped = Level {
        width: 5,
        height: 5,
        sides: PerTeam { blue: side(2, 0, &[0, 0, 1, 3, 4]), red: side(3, 4, &[2]) },
        keep_out: None,
        move_limit: 80,
        points_to_win: 9,
        ..level(SMALL)
    };
    let blind = Level { sight: 1, respawn_delay: 50, move_limit: 120, ..level(SMALL) };
    let clear = Level { sight: 64, respawn_delay: 0, flag_return: None, ..blind.clone() };
    let nook = Terrain::sketch(&[".#...", "##...", ".....", ".....", "....."].map(String::from));
    let mut walled_in = Level { terrain: nook, ..cramped.clone() };
    walled_in.sides.blue.starts = vec![Cell::new(0, 0), Cell::new(4, 0)];
    let levels = [cramped, blind, clear, walled_in];
    let simultaneous = levels.clone().map(|level| Level { simultaneous: true, ..level });
    for level in levels.into_iter().chain(simultaneous) {
        for (game, (first, second)) in (0..).zip([(Hard, Easy), (Medium, Easy), (Hard, Medium)]) {
            let (_, contest) = play(&level, game, Contender::Bot(first), Contender::Bot(second));
            assert!(contest.result().is_some());
        }
    }
}

/// What a bot that has only this position to go by plays for Blue.
fn answer(game: &TestGame, skill: BotSkill) -> Action {
    let view = game.view(Team::Blue);
    let mut random = Random::from_seed("answer");
    let mut bot = <Ctf as Contest>::Bot::new(&game.level, Seat::FIRST, &mut random);
    bot.observe(&game.level, &view, &[]);
    bot.choose(&game.level, &view, skill, &mut random)
}

#[test]
fn easy_takes_the_flag_home_else_chases_a_carrier_in_sight_else_advances() {
    let step = |id, x, y| Action::step(UnitId(id), Cell::new(x, y));
    let thief_at = |cell| TestGame::with(&[(0, (9, 40)), (1, cell)]).carrying(1);
    assert_eq!(answer(&thief_at((2, 10)).carrying(0), Easy), step(0, 9, 39));
    assert_eq!(answer(&thief_at((2, 10)), Easy), step(3, 4, 8));
    assert_eq!(answer(&thief_at((2, 11)), Easy), step(0, 9, 41));
}

#[test]
fn medium_and_hard_tag_a_thief_and_step_out_of_reach() {
    for skill in [Medium, Hard] {
        let game = TestGame::with(&[(1, (6, 8))]).carrying(1);
        assert_eq!(answer(&game, skill), Action::step(UnitId(3), Cell::new(6, 8)));
        let game = TestGame::with(&[(0, (9, 36)), (1, (9, 35))]).carrying(0);
        assert_eq!(answer(&game, skill), Action::step(UnitId(0), Cell::new(9, 37)));
    }
}
