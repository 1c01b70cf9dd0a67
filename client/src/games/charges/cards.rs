//! The pieces' cards. Their words are only for screen readers.

use leptos::prelude::*;
use turnstone_shared::games::charges::{
    Board, Bomb, Charges, GuardKind, Linked, Setting, Tile, Timer, View,
};

use super::blast::ruin;
use super::{furniture, pieces, room};
use crate::kit::sketch::{
    Spot, bad, cell, changing, during, from, good, line, moving, noise, sketch, standing, tap,
};
use crate::kit::{Area, CELL, Card, CardOf, GameUi, Gesture, Scenery, path};

pub const GESTURES: &[(Gesture, &str)] = &[
    (Gesture::Tap, "See what a bomb there would do"),
    (Gesture::TapAgain, "Place it, or change its timer"),
    (Gesture::Drag, "Move a new bomb, or lift it off the floor"),
];

pub const CARDS: &[CardOf<Charges>] = &[
    (
        Card {
            name: "Bomb",
            rule: "Its blast runs along its row and column, and destroys targets.",
            sketch: first_bomb,
        },
        |_, _| true,
    ),
    (
        Card {
            name: "Guard",
            rule: "No blast may reach him. A wall shelters him.",
            sketch: shelter,
        },
        |_, view| !view.guards.is_empty(),
    ),
    (
        Card { name: "Noise", rule: "A guard walks toward what he has heard.", sketch: lure },
        |_, view| view.guards.iter().any(|guard| guard.earshot() > 0),
    ),
    (
        Card {
            name: "Timer",
            rule: "A bomb ticks from green to yellow to red, and then explodes.",
            sketch: countdown,
        },
        |board, _| board.timers_allowed,
    ),
    (
        Card { name: "Volley", rule: "Several bombs can be placed in one turn.", sketch: volley },
        |board, _| board.max_per_turn > 1,
    ),
    (
        Card { name: "Short supply", rule: "There are only so many bombs.", sketch: supply },
        |board, _| board.budget.is_some(),
    ),
    (
        Card { name: "Deaf guard", rule: "He hears nothing, so he never moves.", sketch: deaf },
        |_, view| has_guard(view, GuardKind::Deaf),
    ),
    (Card { name: "Fast guard", rule: "He takes two steps a turn.", sketch: fast }, |_, view| {
        has_guard(view, GuardKind::Fast)
    }),
    (
        Card {
            name: "Brave guard",
            rule: "While he remembers a blast, he ignores ticking.",
            sketch: brave,
        },
        |_, view| has_guard(view, GuardKind::Brave),
    ),
    (
        Card { name: "Pit", rule: "A blast crosses it. Steps and sound do not.", sketch: pit },
        has_pit,
    ),
    (
        Card { name: "Crate", rule: "It stops a blast, which pushes it one tile.", sketch: shove },
        |_, view| !view.crates.is_empty(),
    ),
    (
        Card {
            name: "Plate and door",
            rule: "A door is open while a guard or a crate is on its plate.",
            sketch: doorway,
        },
        |board, _| !board.doors.is_empty(),
    ),
    (
        Card { name: "Chain", rule: "A blast turns a ticking bomb red.", sketch: chain },
        |board, _| board.chain_reactions && board.timers_allowed,
    ),
];

pub fn pawn() -> AnyView {
    bomb((0, 0), Timer::Green)
}

fn has_guard(view: &View, kind: GuardKind) -> bool {
    view.guards.iter().any(|guard| guard.kind == kind)
}

fn has_pit(board: &Board, _: &View) -> bool {
    let area = Charges::area(board);
    area.cells().filter(|&cell| board.tile(cell) == Tile::Void).any(|cell| {
        let beside = cell.neighbours().into_iter().filter(|&it| board.tile(it) == Tile::Floor);
        beside.count() > 1
    })
}

/// That of the level in play.
fn scenery() -> Scenery {
    use_context().unwrap_or(Scenery::of(Setting::default()))
}

/// Four cells by two of floor, but for `odd`.
fn room(odd: &[(Spot, Tile)], cast: Vec<AnyView>) -> AnyView {
    let tile_at = |at| odd.iter().find(|it| cell(it.0) == at).map_or(Tile::Floor, |it| it.1);
    let ground = room::room(scenery(), Area { x: -1, y: -1, w: 6, h: 4 }, &tile_at);
    sketch("0 0 400 200", vec![scenery().around(ground)], vec![scenery().around(cast)])
}

fn bomb((x, y): Spot, timer: Timer) -> AnyView {
    pieces::bomb(Bomb { x, y, timer }, "bomb")
}

fn target(spot: Spot) -> AnyView {
    standing(spot, "target", pieces::target(scenery()))
}

fn guard(kind: GuardKind, way: [Spot; 4]) -> AnyView {
    moving(way, "guard", pieces::guard(kind))
}

/// A blast that fills its column, and its row from `left` to `right`.
fn blast(beat: usize, (x, y): Spot, left: i32, right: i32) -> AnyView {
    const BURST: &str = "M0-58l14 28 30-14-12 30 28 14-28 13 12 31-30-14L0 58l-14-28-30 14 12-31-28-13 28-14-12-30 30 14z";
    let reach = |cells: i32| if cells == 0 { 30 } else { CELL * cells + 48 };
    let (west, east) = (reach(x - left), reach(right - x));
    let (north, south) = (reach(y), reach(1 - y));
    // Each arm is a tongue of flame, so wide at its root.
    let fire = |class, w: i32| {
        let row = format!(
            "M-{west} 0Q-{0} -{w} 0-{w}Q{1} -{w} {east} 0Q{1} {w} 0 {w}Q-{0} {w} -{west} 0",
            west / 2,
            east / 2
        );
        let column = format!(
            "M0-{north}Q{w} -{0} {w} 0Q{w} {1} 0 {south}Q-{w} {1} -{w} 0Q-{w} -{0} 0-{north}",
            north / 2,
            south / 2
        );
        path(class, row + &column)
    };
    let shapes =
        vec![fire("sketch-flame", 36), path("sketch-flame", BURST), fire("sketch-flame-core", 18)];
    during(beat..beat + 1, standing((x, y), "", shapes))
}

fn ticking(spot: Spot) -> AnyView {
    (noise(spot), bomb(spot, Timer::Yellow)).into_any()
}

fn first_bomb() -> AnyView {
    let cast = vec![
        blast(2, (1, 0), 0, 3),
        during(0..3, target((3, 0))),
        during(1..3, bomb((1, 0), Timer::Red)),
        tap(1, (1, 0)),
        from(3, standing((3, 0), "ruin", ruin())),
        good(3, (3, 0)),
    ];
    room(&[], cast)
}

fn shelter() -> AnyView {
    let cast = vec![
        blast(2, (1, 0), 0, 1),
        during(1..3, bomb((1, 0), Timer::Red)),
        guard(GuardKind::Normal, [(0, 0); 4]),
        guard(GuardKind::Normal, [(3, 0); 4]),
        bad(2, (0, 0)),
        good(2, (3, 0)),
    ];
    room(&[((2, 0), Tile::Wall), ((2, 1), Tile::Wall)], cast)
}

fn lure() -> AnyView {
    let cast = vec![
        blast(1, (0, 1), 0, 1),
        during(1..3, noise((0, 1))),
        during(0..3, bomb((0, 1), Timer::Red)),
        from(1, line("sketch-steps", &[(3, 0), (1, 0), (1, 1), (0, 1)])),
        guard(GuardKind::Normal, [(3, 0), (3, 0), (2, 0), (1, 0)]),
    ];
    room(&[((2, 1), Tile::Wall), ((3, 1), Tile::Wall)], cast)
}

fn countdown() -> AnyView {
    let mut cast = vec![blast(3, (3, 0), 2, 3), line("sketch-steps", &[(0, 1), (2, 1)])];
    for (beat, timer) in [Timer::Green, Timer::Yellow, Timer::Red].into_iter().enumerate() {
        cast.push(standing((beat as i32, 1), "sketch-small", vec![pieces::dial(timer)]));
        cast.push(during(beat..beat + 1, bomb((3, 0), timer)));
    }
    let ring = path("sketch-ring", "M0-38a38 38 0 1 0 .1 0z");
    cast.push(during(0..3, moving([(0, 1), (1, 1), (2, 1), (3, 1)], "", vec![ring])));
    room(&[], cast)
}

fn volley() -> AnyView {
    let cast = vec![
        blast(2, (0, 0), 0, 2),
        blast(2, (3, 1), 1, 3),
        during(0..3, (target((2, 0)), target((1, 1)), bomb((0, 0), Timer::Red)).into_any()),
        during(1..3, bomb((3, 1), Timer::Red)),
        tap(0, (0, 0)),
        tap(1, (3, 1)),
    ];
    room(&[], cast)
}

fn supply() -> AnyView {
    let spent = |beat: usize| {
        let shelf = (3 - beat as i32, 1);
        let slot = standing(shelf, "", vec![path("sketch-slot", "M0-34a34 34 0 1 0 .1 0z")]);
        let way = std::array::from_fn(|now| if now < beat { shelf } else { (3, 0) });
        let thrown = moving(way, "sketch-at-origin", vec![bomb((0, 0), Timer::Red)]);
        (slot, during(0..beat + 1, thrown)).into_any()
    };
    let shelf = [0, 1, 2].map(|x| ((x, 1), Tile::Wall));
    room(&shelf, (1..=3).map(spent).collect())
}

/// A guard of another kind on the upper row, and a common one below to hold him against.
fn race(kind: GuardKind, way: [Spot; 4], common: [Spot; 4]) -> AnyView {
    room(&[], vec![from(1, ticking((0, 0))), guard(kind, way), guard(GuardKind::Normal, common)])
}

fn deaf() -> AnyView {
    race(GuardKind::Deaf, [(3, 0); 4], [(3, 1), (3, 1), (2, 1), (1, 1)])
}

fn fast() -> AnyView {
    race(GuardKind::Fast, [(3, 0), (3, 0), (1, 0), (1, 0)], [(3, 1), (3, 1), (2, 1), (2, 1)])
}

fn brave() -> AnyView {
    let cast = vec![
        blast(0, (0, 0), 0, 0),
        from(1, line("sketch-steps", &[(2, 0), (0, 0)])),
        from(1, ticking((3, 1))),
        guard(GuardKind::Brave, [(2, 0), (2, 0), (1, 0), (0, 0)]),
        guard(GuardKind::Normal, [(1, 1), (1, 1), (2, 1), (2, 1)]),
    ];
    room(&[], cast)
}

fn pit() -> AnyView {
    let cast = vec![
        blast(2, (0, 0), 0, 3),
        during(0..3, target((3, 0))),
        during(1..3, bomb((0, 0), Timer::Red)),
        guard(GuardKind::Normal, [(2, 1); 4]),
    ];
    room(&[((1, 0), Tile::Void), ((1, 1), Tile::Void)], cast)
}

fn shove() -> AnyView {
    let cast = vec![
        blast(2, (0, 0), 0, 1),
        during(1..3, bomb((0, 0), Timer::Red)),
        moving([(2, 0), (2, 0), (3, 0), (3, 0)], "crate", furniture::crate_box()),
    ];
    room(&[], cast)
}

fn doorway() -> AnyView {
    let linked = |x, y| Linked { x, y, link: 1 };
    let posts = |at| if at == cell((2, 0)) { Tile::Wall } else { Tile::Floor };
    let door = |is_open: bool| furniture::door(&linked(2, 1), &posts, is_open.into());
    let cast = vec![
        furniture::plate(&linked(1, 0)),
        changing(2, door(false), door(true)),
        guard(GuardKind::Normal, [(0, 0), (1, 0), (1, 0), (1, 0)]),
        guard(GuardKind::Normal, [(3, 1), (3, 1), (3, 1), (1, 1)]),
    ];
    room(&[((2, 0), Tile::Wall)], cast)
}

fn chain() -> AnyView {
    let cast = vec![
        blast(1, (0, 0), 0, 2),
        blast(3, (2, 0), 0, 3),
        during(0..2, (bomb((0, 0), Timer::Red), bomb((2, 0), Timer::Green)).into_any()),
        from(2, bomb((2, 0), Timer::Red)),
    ];
    room(&[], cast)
}
