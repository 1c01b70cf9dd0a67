//! A large board in small: its zones, the fog, the flags, and a mark for each kid in sight.

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_shared::core::game::Game;
use turnstone_shared::games::ctf::{Ctf, Level, SeenUnit, Team, View};

use super::facing::Facing;
use super::{board, lawn, pieces, terrain};
use crate::kit::{LiveGame, path, place, svg_art};
use crate::ui::live;

/// A board with more rows or columns than this opens zoomed in on the chosen kid.
const LARGEST_FITTED: i32 = 19;

pub fn is_large(level: &Level) -> bool {
    level.width.max(level.height) > LARGEST_FITTED
}

pub fn offer(game: LiveGame<Ctf>) {
    if is_large(&game.board()) {
        let picture = move || live(move || draw(&game.board(), &game.frame().view));
        game.offer_overview(Arc::new(move || svg_art(Ctf::INFO.id, picture())));
    }
}

fn draw(level: &Level, view: &View) -> AnyView {
    let facing = Facing::of(level, view.team);
    let mut shapes = lawn::zones(level, facing);
    shapes.extend(terrain::draw(level, facing));
    shapes.push(lawn::fog(level, facing, view));
    shapes.extend(board::loose_flags(level, facing, view));
    // The teams differ in shape as well as in colour.
    let mark = |kid: &SeenUnit| {
        let shape = match kid.team {
            Team::Blue => "M0-100a100 100 0 1 0 .01 0z",
            Team::Red => "M0-125l125 125-125 125-125-125z",
        };
        let flag = view.carries(kid.id).then(|| pieces::flag(kid.team.other(), "flying"));
        let shapes = [path("pin", shape)].into_iter().chain(flag).collect();
        place(facing.turn(kid.cell()), pieces::colours(kid.team), shapes)
    };
    shapes.extend(view.units.iter().map(mark));
    pieces::group("in-small", shapes)
}
