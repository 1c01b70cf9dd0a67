//! The small changes that the generator tries on a sketch.

use super::sketch::{GridSketch, Path, SketchEnemy, Stone, ends};
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::engine::generate::Request;
use crate::games::grid::{Direction, EnemyKind, Gate};

const STRAIGHT: [Direction; 4] = [Direction::N, Direction::E, Direction::S, Direction::W];
const MOST_ENEMIES: usize = 4;

/// Where a change is made.
#[derive(Clone, Copy)]
struct Spot {
    cell: Cell,
    way: Direction,
}

type Change = fn(&mut GridSketch, Spot, &mut Random);

/// Each change, with the mechanics of which a request must permit one. Some are listed twice, to
/// be tried twice as often.
const CHANGES: &[(&[&str], Change)] = &[
    (&[], |sketch, spot, _| sketch.start = spot.cell),
    (&[], |sketch, spot, _| sketch.goal = spot.cell),
    (&[], toggle_stones),
    (&[], toggle_paths),
    (&[], toggle_paths),
    (&[], add_diagonal),
    (&["sight"], add_guard),
    (&["sight", "patrols", "sentries"], adjust_enemy),
    (&["sentries"], add_sentry),
    (&["sentries"], add_sentry),
    (&["hounds"], add_hound),
    (&["hounds"], add_hound),
    (&["levers", "gates"], add_lever),
    (&["levers", "gates"], hang_gate),
    (&["levers", "gates"], hang_gate),
    (&["patrols"], add_patrol),
    (&["patrols"], add_patrol),
    (&["slides"], add_ice),
    (&["slides"], add_ice),
    (&["one-ways"], |sketch, spot, random| {
        spot.lay(sketch, Path::OneWay { is_reversed: random.chance(50) });
    }),
    (&["walls"], |sketch, spot, _| spot.lay(sketch, Path::Wall)),
    (&["breakables", "breakable-edges"], build_bridge),
    (&["breakables", "breakable-nodes"], |sketch, spot, _| spot.set(sketch, Stone::Cracked)),
    (&["redirectors"], |sketch, spot, _| spot.set(sketch, Stone::Spinner(spot.way))),
    (&["traps"], |sketch, spot, _| spot.set(sketch, Stone::Spikes)),
];

pub(super) fn change(sketch: &mut GridSketch, request: &Request, random: &mut Random) {
    let is_permitted =
        |mechanics: &[&str]| mechanics.is_empty() || mechanics.iter().any(|it| request.permits(it));
    let changes: Vec<_> = CHANGES.iter().filter(|(mechanics, _)| is_permitted(mechanics)).collect();
    let spot = Spot { cell: sketch.size.any_cell(random), way: STRAIGHT[random.below(4)] };
    if let Some((_, change)) = random.pick(&changes) {
        change(sketch, spot, random);
    }
}

impl Spot {
    fn ahead(self) -> Self {
        Self { cell: self.cell.offset(self.way.step()), ..self }
    }

    fn turned(self, eighths: usize) -> Self {
        Self { way: self.way.turned(eighths), ..self }
    }

    fn lay(self, sketch: &mut GridSketch, path: Path) {
        sketch.lay(self.cell, self.ahead().cell, path);
    }

    fn set(self, sketch: &mut GridSketch, stone: Stone) {
        sketch.stones.entry(self.cell).and_modify(|old| *old = stone);
    }
}

/// The outline always keeps its symmetry.
fn toggle_stones(sketch: &mut GridSketch, Spot { cell, .. }: Spot, _: &mut Random) {
    let is_there = sketch.stones.contains_key(&cell);
    let toggle = if is_there { GridSketch::remove_stone } else { GridSketch::add_stone };
    for cell in [cell, sketch.twin(cell)] {
        toggle(sketch, cell);
    }
}

fn toggle_paths(sketch: &mut GridSketch, spot: Spot, random: &mut Random) {
    let pair = ends(spot.cell, spot.ahead().cell);
    let twins = random.chance(50).then(|| ends(sketch.twin(pair.0), sketch.twin(pair.1)));
    let is_there = sketch.paths.contains_key(&pair);
    for pair in twins.into_iter().chain([pair]) {
        if is_there {
            sketch.paths.remove(&pair);
        } else {
            sketch.lay(pair.0, pair.1, Path::Plain);
        }
    }
}

fn add_diagonal(sketch: &mut GridSketch, spot: Spot, _: &mut Random) {
    spot.turned(1).lay(sketch, Path::Plain);
}

/// Ice comes in straight runs, since one slippery edge alone does nothing.
fn add_ice(sketch: &mut GridSketch, mut spot: Spot, random: &mut Random) {
    for _ in 0..2 + random.below(3) {
        spot.lay(sketch, Path::Ice);
        spot = spot.ahead();
    }
}

/// A bridge matters most on ice or on a patrol's way, so it is put there if it can be.
fn build_bridge(sketch: &mut GridSketch, spot: Spot, random: &mut Random) {
    let ice = sketch.paths.iter().filter(|(_, path)| path.is_icy());
    let legs = sketch.enemies.iter().flat_map(|enemy| enemy.route.windows(2));
    let places: Vec<_> = (ice.map(|(&pair, _)| (pair, Path::IcyBridge)))
        .chain(legs.map(|leg| ((leg[0], leg[1]), Path::Bridge)))
        .collect();
    match random.pick(&places).filter(|_| random.chance(70)) {
        Some(&((one, other), bridge)) => sketch.lay(one, other, bridge),
        None => spot.lay(sketch, Path::Bridge),
    }
}

fn add_guard(sketch: &mut GridSketch, spot: Spot, random: &mut Random) {
    add_enemy(sketch, SketchEnemy::new(EnemyKind::Guard, spot.cell, spot.way), random);
}

fn add_sentry(sketch: &mut GridSketch, spot: Spot, random: &mut Random) {
    let sentry = SketchEnemy::new(EnemyKind::Sentry, spot.cell, spot.way);
    add_enemy(sketch, SketchEnemy { anticlockwise: random.chance(50), ..sentry }, random);
}

/// One hound is usually enough, so this mostly moves the one that there is.
fn add_hound(sketch: &mut GridSketch, spot: Spot, random: &mut Random) {
    let hound = SketchEnemy::new(EnemyKind::Hound, spot.cell, spot.way);
    let present = sketch.enemies.iter_mut().find(|enemy| enemy.kind == EnemyKind::Hound);
    match present.filter(|_| random.chance(85)) {
        Some(present) => *present = hound,
        None => add_enemy(sketch, hound, random),
    }
}

/// Neither a lever nor a gate is any use alone, so the first of each come together.
fn add_lever(sketch: &mut GridSketch, spot: Spot, random: &mut Random) {
    let lever = sketch.stones.values_mut().find(|stone| **stone == Stone::Lever);
    if let Some(moved) = lever.filter(|_| random.chance(60)) {
        *moved = Stone::Plain;
    }
    spot.set(sketch, Stone::Lever);
    if sketch.paths.values().all(|path| path.gate().is_none()) {
        hang_gate(sketch, Spot { cell: sketch.size.any_cell(random), ..spot }, random);
    }
}

fn hang_gate(sketch: &mut GridSketch, spot: Spot, random: &mut Random) {
    let gate = if random.chance(50) { Gate::Open } else { Gate::Shut };
    let is_icy =
        sketch.paths.get(&ends(spot.cell, spot.ahead().cell)).is_some_and(|it| it.is_icy());
    spot.lay(sketch, if is_icy { Path::IcyGate(gate) } else { Path::Gate(gate) });
}

/// A patrol walks a line, a line with one bend, or a rectangle.
fn add_patrol(sketch: &mut GridSketch, mut spot: Spot, random: &mut Random) {
    let long = 1 + random.below(3);
    let short = 1 + random.below(2);
    let legs: &[usize] = match random.below(4) {
        0 => &[long, short, long, short - 1],
        1 => &[long, short],
        _ => &[long],
    };
    let guard = SketchEnemy::new(EnemyKind::Guard, spot.cell, spot.way);
    let turn = if random.chance(50) { 2 } else { 6 };
    let mut route = vec![spot.cell];
    for &steps in legs {
        for _ in 0..steps {
            spot = spot.ahead();
            route.push(spot.cell);
        }
        spot = spot.turned(turn);
    }
    if route.iter().all(|cell| sketch.stones.contains_key(cell)) {
        add_enemy(sketch, SketchEnemy { route, loops: legs.len() == 4, ..guard }, random);
    }
}

/// Now and then the new enemy replaces another.
fn add_enemy(sketch: &mut GridSketch, enemy: SketchEnemy, random: &mut Random) {
    match sketch.enemies.get_mut(random.below(MOST_ENEMIES)) {
        Some(relieved) => *relieved = enemy,
        None => sketch.enemies.push(enemy),
    }
}

/// Changes how far one sees, where it first looks, or where a patrol sets out from.
fn adjust_enemy(sketch: &mut GridSketch, spot: Spot, random: &mut Random) {
    let chosen = random.below(sketch.enemies.len().max(1));
    let Some(enemy) = sketch.enemies.get_mut(chosen).filter(|it| it.kind != EnemyKind::Hound)
    else {
        return;
    };
    if random.chance(40) {
        enemy.vision = 1 + random.below(3) as u16;
        return;
    }
    if enemy.loops {
        enemy.route.rotate_left(1);
    } else {
        enemy.route.reverse();
    }
    let first_step = enemy.route.get(1).and_then(|&to| Direction::between(enemy.route[0], to));
    enemy.facing = first_step.unwrap_or(spot.way);
}
