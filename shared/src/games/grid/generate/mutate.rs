//! The small changes that a garden is searched by.

use super::garden::{Garden, Path, Sentry, Stone, ends};
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::engine::generate::Request;
use crate::games::grid::Direction;

const STRAIGHT: [Direction; 4] = [Direction::N, Direction::E, Direction::S, Direction::W];
const MOST_SENTRIES: usize = 4;

/// Where a change is made.
#[derive(Clone, Copy)]
struct Spot {
    cell: Cell,
    way: Direction,
}

type Change = fn(&mut Garden, Spot, &mut Random);

/// Each change, with the mechanics of which a request must permit one. Some are listed twice, to
/// be tried twice as often.
const CHANGES: &[(&[&str], Change)] = &[
    (&[], |garden, spot, _| garden.start = spot.cell),
    (&[], |garden, spot, _| garden.goal = spot.cell),
    (&[], toggle_stones),
    (&[], toggle_paths),
    (&[], toggle_paths),
    (&[], add_diagonal),
    (&["sight"], post_guard),
    (&["sight", "patrols"], adjust_sentry),
    (&["patrols"], send_patrol),
    (&["patrols"], send_patrol),
    (&["slides"], freeze),
    (&["slides"], freeze),
    (&["one-ways"], |garden, spot, random| {
        spot.lay(garden, Path::OneWay { is_reversed: random.chance(50) });
    }),
    (&["walls"], |garden, spot, _| spot.lay(garden, Path::Wall)),
    (&["breakables", "breakable-edges"], build_bridge),
    (&["breakables", "breakable-nodes"], |garden, spot, _| spot.set(garden, Stone::Cracked)),
    (&["redirectors"], |garden, spot, _| spot.set(garden, Stone::Spinner(spot.way))),
    (&["traps"], |garden, spot, _| spot.set(garden, Stone::Spikes)),
];

pub(super) fn change(garden: &mut Garden, request: &Request, random: &mut Random) {
    let is_permitted =
        |mechanics: &[&str]| mechanics.is_empty() || mechanics.iter().any(|it| request.permits(it));
    let changes: Vec<_> = CHANGES.iter().filter(|(mechanics, _)| is_permitted(mechanics)).collect();
    let spot = Spot { cell: garden.size.any_cell(random), way: STRAIGHT[random.below(4)] };
    if let Some((_, change)) = random.pick(&changes) {
        change(garden, spot, random);
    }
}

impl Spot {
    fn ahead(self) -> Self {
        Self { cell: self.cell.offset(self.way.step()), ..self }
    }

    fn turned(self, eighths: usize) -> Self {
        Self { way: Direction::ALL[(self.way.index() + eighths) % 8], ..self }
    }

    fn lay(self, garden: &mut Garden, path: Path) {
        garden.lay(self.cell, self.ahead().cell, path);
    }

    fn set(self, garden: &mut Garden, stone: Stone) {
        garden.stones.entry(self.cell).and_modify(|old| *old = stone);
    }
}

/// The outline always keeps its symmetry.
fn toggle_stones(garden: &mut Garden, Spot { cell, .. }: Spot, _: &mut Random) {
    let is_there = garden.stones.contains_key(&cell);
    let toggle = if is_there { Garden::remove_stone } else { Garden::add_stone };
    for cell in [cell, garden.twin(cell)] {
        toggle(garden, cell);
    }
}

fn toggle_paths(garden: &mut Garden, spot: Spot, random: &mut Random) {
    let pair = ends(spot.cell, spot.ahead().cell);
    let twins = random.chance(50).then(|| ends(garden.twin(pair.0), garden.twin(pair.1)));
    let is_there = garden.paths.contains_key(&pair);
    for pair in twins.into_iter().chain([pair]) {
        if is_there {
            garden.paths.remove(&pair);
        } else {
            garden.lay(pair.0, pair.1, Path::Plain);
        }
    }
}

fn add_diagonal(garden: &mut Garden, spot: Spot, _: &mut Random) {
    spot.turned(1).lay(garden, Path::Plain);
}

/// Ice comes in straight runs, since one slippery edge alone does nothing.
fn freeze(garden: &mut Garden, mut spot: Spot, random: &mut Random) {
    for _ in 0..2 + random.below(3) {
        spot.lay(garden, Path::Ice);
        spot = spot.ahead();
    }
}

/// A bridge matters most on ice or on a patrol's way, so it is put there if it can be.
fn build_bridge(garden: &mut Garden, spot: Spot, random: &mut Random) {
    let ice = garden.paths.iter().filter(|(_, path)| path.is_icy());
    let legs = garden.sentries.iter().flat_map(|sentry| sentry.route.windows(2));
    let places: Vec<_> = (ice.map(|(&pair, _)| (pair, Path::IcyBridge)))
        .chain(legs.map(|leg| ((leg[0], leg[1]), Path::Bridge)))
        .collect();
    match random.pick(&places).filter(|_| random.chance(70)) {
        Some(&((one, other), bridge)) => garden.lay(one, other, bridge),
        None => spot.lay(garden, Path::Bridge),
    }
}

fn post_guard(garden: &mut Garden, spot: Spot, random: &mut Random) {
    let guard = Sentry { route: vec![spot.cell], facing: spot.way, vision: 2, loops: false };
    enlist(garden, guard, random);
}

/// A patrol walks a line, a line with one bend, or a rectangle.
fn send_patrol(garden: &mut Garden, mut spot: Spot, random: &mut Random) {
    let long = 1 + random.below(3);
    let short = 1 + random.below(2);
    let legs: &[usize] = match random.below(4) {
        0 => &[long, short, long, short - 1],
        1 => &[long, short],
        _ => &[long],
    };
    let facing = spot.way;
    let turn = if random.chance(50) { 2 } else { 6 };
    let mut route = vec![spot.cell];
    for &steps in legs {
        for _ in 0..steps {
            spot = spot.ahead();
            route.push(spot.cell);
        }
        spot = spot.turned(turn);
    }
    if route.iter().all(|cell| garden.stones.contains_key(cell)) {
        enlist(garden, Sentry { route, facing, vision: 2, loops: legs.len() == 4 }, random);
    }
}

/// Now and then the newcomer relieves another.
fn enlist(garden: &mut Garden, sentry: Sentry, random: &mut Random) {
    match garden.sentries.get_mut(random.below(MOST_SENTRIES)) {
        Some(relieved) => *relieved = sentry,
        None => garden.sentries.push(sentry),
    }
}

/// Changes how far one sees, where a guard looks, or where a patrol sets out from.
fn adjust_sentry(garden: &mut Garden, spot: Spot, random: &mut Random) {
    let chosen = random.below(garden.sentries.len().max(1));
    let Some(sentry) = garden.sentries.get_mut(chosen) else { return };
    if random.chance(40) {
        sentry.vision = 1 + random.below(3) as u16;
        return;
    }
    if sentry.loops {
        sentry.route.rotate_left(1);
    } else {
        sentry.route.reverse();
    }
    let first_step = sentry.route.get(1).and_then(|&to| Direction::between(sentry.route[0], to));
    sentry.facing = first_step.unwrap_or(spot.way);
}
