//! The ground: fence, zones and their labels, chalk lines, blankets and fog.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::ctf::{Ctf, Level, Team, Tile, View};

use super::facing::Facing;
use super::{pieces, terrain};
use crate::kit::{CELL, GameUi, cells_path, path, place};

/// Path data for the cells of the rules that pass a test.
fn region(level: &Level, facing: Facing, holds: &dyn Fn(Cell) -> bool) -> String {
    cells_path(Ctf::area(level).cells().filter(|&cell| holds(facing.turn(cell))))
}

pub fn lawn(level: &Level, facing: Facing) -> Vec<AnyView> {
    let (width, height) = (level.width * CELL, level.height * CELL);
    let outline = format!("M-11-11H{}V{}H-11z", width + 11, height + 11);
    let mut shapes = vec![path("fence", outline.clone()), path("pickets", outline)];
    shapes.extend(zones(level, facing));
    shapes.push(path("mown", region(level, facing, &|cell| (cell.x + cell.y) % 2 == 0)));
    shapes.extend(weeds(level, facing));
    for team in Team::BOTH {
        let inside = level.border(team);
        let outside = level.border(team) + team.forward();
        let row = |y| facing.turn(Cell::new(0, y)).y;
        let line = format!("M0 {}h{width}", row(inside).max(row(outside)) * CELL);
        let mut marks = vec![path("chalk", line.clone()), path("border", line)];
        marks.extend(blanket(level, facing, team));
        marks.push(place(facing.turn(level.flag_home(team)), "", pieces::stand()));
        shapes.push(pieces::group(pieces::colours(team), marks));
    }
    shapes.extend(terrain::draw(level, facing));
    shapes
}

/// Each zone's owner, and the class of its ground.
const ZONES: [(Option<Team>, &str); 3] =
    [(None, "gravel"), (Some(Team::Blue), "grass blue"), (Some(Team::Red), "grass red")];

pub fn zones(level: &Level, facing: Facing) -> Vec<AnyView> {
    let ground =
        |(owner, class)| path(class, region(level, facing, &|cell| level.owner(cell) == owner));
    ZONES.map(ground).into()
}

pub fn labels(level: &Level, facing: Facing) -> Vec<AnyView> {
    ZONES.into_iter().filter_map(|(owner, _)| label(level, facing, owner)).collect()
}

/// A zone's name, painted on the clearest ground near the middle of the board.
fn label(level: &Level, facing: Facing, owner: Option<Team>) -> Option<AnyView> {
    let (text, reach) = match owner {
        Some(Team::Blue) => ("BLUE'S LAWN", 2),
        Some(Team::Red) => ("RED'S LAWN", 2),
        None => ("NEUTRAL", 1),
    };
    let is_taken = |cell: Cell| {
        level.terrain.at(cell) != Tile::Open
            || level.starts().any(|(_, start)| start == cell)
            || owner
                .is_some_and(|team| level.keeps_out(team, cell) || level.flag_home(team) == cell)
    };
    let row = owner.map_or(level.height / 2, |team| level.border(team));
    let fits =
        |cell: &Cell| level.owner(*cell) == owner && (reach..level.width - reach).contains(&cell.x);
    let best = level.cells().filter(fits).min_by_key(|cell| {
        let taken = (-reach..=reach).filter(|&aside| is_taken(cell.offset((aside, 0)))).count();
        (taken, cell.manhattan(Cell::new(level.width / 2, row)))
    })?;
    Some(place(facing.turn(best), "", vec![pieces::label("zone-name", text.to_owned())]))
}

/// The keep-out square, as a gingham blanket.
fn blanket(level: &Level, facing: Facing, team: Team) -> Vec<AnyView> {
    let Some(reach) = level.keep_out.map(u32::cast_signed) else { return Vec::new() };
    let area = Ctf::area(level);
    let home = facing.turn(level.flag_home(team));
    let first = area.nearest(home.offset((-reach, -reach)));
    let last = area.nearest(home.offset((reach, reach)));
    let left = first.x * CELL + 4;
    let top = first.y * CELL + 4;
    let right = (last.x + 1) * CELL - 4;
    let bottom = (last.y + 1) * CELL - 4;
    let mut warp = String::new();
    let mut weft = String::new();
    for x in first.x..=last.x {
        _ = write!(warp, "M{} {top}V{bottom}", x * CELL + CELL / 2);
    }
    for y in first.y..=last.y {
        _ = write!(weft, "M{left} {}H{right}", y * CELL + CELL / 2);
    }
    let cloth = format!("M{left} {top}H{right}V{bottom}H{left}z");
    vec![path("cloth", cloth), path("gingham", warp), path("gingham", weft)]
}

/// Daisies and tufts on the grass and pebbles on the gravel, scattered alike every time.
fn weeds(level: &Level, facing: Facing) -> [AnyView; 4] {
    let [mut tufts, mut petals, mut hearts, mut pebbles] = [const { String::new() }; 4];
    for cell in Ctf::area(level).cells() {
        let luck = (cell.x * 73 + cell.y * 151 + cell.x * cell.y * 29) % 97;
        let (x, y) = (cell.x * CELL + 20 + luck * 7 % 60, cell.y * CELL + 25 + luck * 13 % 55);
        _ = match (level.owner(facing.turn(cell)), luck) {
            (None, ..30) => write!(pebbles, "M{x} {y}h3m12 9h.1"),
            (Some(_), ..16) => write!(tufts, "M{x} {y}l-7-12m10 12v-16m3 16l7-12"),
            (Some(_), ..23) => write!(petals, "M{x} {y}m-7 0h14m-10.5-6l7 12m0-12l-7 12")
                .and(write!(hearts, "M{x} {y}h.1")),
            _ => Ok(()),
        };
    }
    [path("tufts", tufts), path("petals", petals), path("hearts", hearts), path("pebbles", pebbles)]
}

pub fn fog(level: &Level, facing: Facing, view: &View) -> AnyView {
    path("fog", region(level, facing, &|cell| !view.in_sight(level, cell)))
}
