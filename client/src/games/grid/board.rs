//! The board's layers, from the ground up.

use leptos::prelude::*;
use turnstone_shared::games::grid::{Action, Cause, Event, Grid, Level, Outcome, Position};

use super::forecast::Forecast;
use super::grounds::grounds;
use super::input::Input;
use super::terrain::Terrain;
use super::{gates, motion, overlays, pieces, speech, turn};
use crate::kit::effects::during_beats;
use crate::kit::{LiveGame, Scenery, place, translate};

/// What is on show at one beat.
#[derive(Clone, PartialEq)]
struct Moment {
    position: Position,
    /// Held back until the last beat.
    ending: Option<Outcome>,
}

/// Gathers what the game draws into one group.
pub fn diorama(shapes: Vec<AnyView>) -> AnyView {
    fixed_group("diorama", shapes)
}

pub fn still(level: &Level, position: &Position) -> AnyView {
    let mut shapes = grounds(level);
    shapes.push(overlays::light(level, position, None));
    shapes.extend(Terrain::of(level, position).shapes());
    shapes.extend(overlays::patrols(level, position));
    shapes.extend(pieces_at_rest(level, position));
    shapes.push(place(level[position.player].cell, "agent", pieces::agent()));
    Scenery::of(level.setting).around(vec![diorama(shapes)])
}

/// The gates, the levers and the enemies, with what they see.
pub fn pieces_at_rest(level: &Level, position: &Position) -> Vec<AnyView> {
    let mut shapes = vec![fixed_group(gates::class(position.gates_swapped), ironwork(level))];
    shapes.extend(overlays::sentries(level, position));
    shapes.extend(overlays::sight(level, position, None));
    for (enemy, pose) in position.enemies.iter().enumerate() {
        shapes.push(place(level[pose.node].cell, "guard", pieces::enemy(level, position, enemy)));
    }
    shapes
}

fn ironwork(level: &Level) -> Vec<AnyView> {
    gates::gates(level).into_iter().chain(gates::levers(level)).collect()
}

pub fn live(game: LiveGame<Grid>, input: Input) -> AnyView {
    let moment = Memo::new(move |_| {
        let frame = game.frame();
        let beat = game.beat();
        let is_over = turn::so_far(&frame.events, beat).len() == frame.events.len();
        let position = turn::position_at(&game.board(), &frame, beat);
        Moment { position, ending: frame.view.ending.filter(|_| is_over) }
    });
    // Terrain is drawn again only when something breaks.
    let damage = Memo::new(move |_| {
        let Position { broken_nodes, broken_edges, .. } = moment.get().position;
        Position { broken_nodes, broken_edges, ..Position::start(&game.board()) }
    });
    let scenery = vec![
        layer(move || Terrain::of(&game.board(), &damage.get()).shapes()),
        layer(move || overlays::patrols(&game.board(), &moment.get().position)),
        group(move || gates::class(moment.read().position.gates_swapped), ironwork(&game.board())),
        layer(move || overlays::sentries(&game.board(), &moment.get().position)),
    ];
    let mut layers = vec![
        grounds(&game.board()).into_any(),
        layer(move || {
            let moment = moment.get();
            vec![overlays::light(&game.board(), &moment.position, moment.culprit())]
        }),
        group(move || if moment.get().is_lost() { "frozen" } else { "" }, scenery),
        layer(move || {
            let moment = moment.get();
            overlays::sight(&game.board(), &moment.position, moment.culprit())
        }),
        group(
            move || if game.frame().view.turn.is_multiple_of(2) { "debris" } else { "debris odd" },
            vec![layer(move || debris(game))],
        ),
        layer(move || choices(game, input, &moment.get().position)),
    ];
    layers.push(figurines(game, moment));
    layers.push(layer(move || hinted_move(game).map(|it| it.suggestion()).unwrap_or_default()));
    Effect::new(move || {
        if let Some(forecast) = hinted_move(game) {
            game.announce(format!("Try this move. {}", speech::foretell(&forecast)));
        }
    });
    Scenery::of(game.board().setting).around(vec![diorama(layers)])
}

impl Moment {
    fn is_lost(&self) -> bool {
        matches!(self.ending, Some(Outcome::Lost { .. }))
    }

    fn culprit(&self) -> Option<usize> {
        match self.ending? {
            Outcome::Lost { enemy, .. } => enemy,
            Outcome::Won => None,
        }
    }
}

fn debris(game: LiveGame<Grid>) -> Vec<AnyView> {
    let level = game.board();
    let frame = game.frame();
    let events = turn::so_far(&frame.events, game.beat()).iter();
    events
        .filter_map(|event| {
            overlays::debris(&level, event).or_else(|| overlays::sweep(&level, event))
        })
        .collect()
}

/// The ways to go, and the move that the pointer or the cursor offers.
fn choices(game: LiveGame<Grid>, input: Input, position: &Position) -> Vec<AnyView> {
    if !awaits_move(game) {
        return Vec::new();
    }
    let level = game.board();
    let view = &game.frame().view;
    let mut shapes = vec![overlays::exits(&level, position)];
    if let Some(forecast) = input.previewed().and_then(|way| Forecast::of(&level, view, way)) {
        shapes.extend(forecast.shapes(&level, position));
    }
    shapes
}

fn hinted_move(game: LiveGame<Grid>) -> Option<Forecast> {
    let &Action::Move { direction } =
        game.hinted_actions().first().filter(|_| awaits_move(game))?;
    Forecast::of(&game.board(), &game.frame().view, direction)
}

fn awaits_move(game: LiveGame<Grid>) -> bool {
    game.can_act() && game.beat().is_none()
}

fn figurines(game: LiveGame<Grid>, moment: Memo<Moment>) -> AnyView {
    let outcry = move |_| {
        let moment = moment.read();
        let cell = |enemy: usize| game.board()[moment.position.enemies[enemy].node].cell;
        Vec::from_iter(moment.culprit().map(cell).map(motion::outcry))
    };
    let mut figures = vec![during_beats(*game, Box::new(outcry))];
    figures.extend((0..game.board().enemies.len()).map(|enemy| guard(game, moment, enemy)));
    figures.push(agent(game, moment));
    let parity = move || {
        let count = game.frame().view.turn as usize + game.beat().unwrap_or(0);
        if count.is_multiple_of(2) { "even-beat" } else { "odd-beat" }
    };
    group(parity, figures)
}

/// Reads the events of the beat that is playing.
fn of_beat<T>(game: LiveGame<Grid>, read: impl FnOnce(&[Event]) -> T) -> T {
    read(turn::during(&game.frame().events, game.beat()))
}

fn guard(game: LiveGame<Grid>, moment: Memo<Moment>, enemy: usize) -> AnyView {
    let pose = move || moment.read().position.enemies[enemy];
    let mood =
        move || if moment.read().culprit() == Some(enemy) { "guard alarmed" } else { "guard" };
    let figure = group(
        mood,
        vec![layer(move || pieces::enemy(&game.board(), &moment.read().position, enemy))],
    );
    gliding(
        Box::new(move || translate(game.board()[pose().node].cell)),
        Box::new(|| "glides"),
        group(move || of_beat(game, |events| motion::of_enemy(events, enemy)), vec![figure]),
    )
}

fn agent(game: LiveGame<Grid>, moment: Memo<Moment>) -> AnyView {
    let mood = move || match moment.read().ending {
        None => "agent",
        Some(Outcome::Won) => "agent cheering",
        Some(Outcome::Lost { cause: Cause::Trap | Cause::Fell, .. }) => "agent fallen",
        Some(Outcome::Lost { cause: Cause::Caught, .. }) => "agent toppled aside",
        Some(Outcome::Lost { .. }) => "agent toppled",
    };
    let kicked_up = during_beats(*game, Box::new(move |_| of_beat(game, motion::around_agent)));
    let is_sliding = move || turn::is_sliding(&game.frame().events, game.beat());
    gliding(
        Box::new(move || translate(game.board()[moment.read().position.player].cell)),
        Box::new(move || if is_sliding() { "glides sliding" } else { "glides" }),
        group(
            move || of_beat(game, motion::of_agent),
            vec![group(mood, pieces::agent()), kicked_up],
        ),
    )
}

/// Closures are boxed so that each of the three shapes of view below is compiled once.
type Reactive<T> = Box<dyn Fn() -> T + Send + Sync>;

fn layer(shapes: impl Fn() -> Vec<AnyView> + Send + Sync + 'static) -> AnyView {
    let shapes: Reactive<_> = Box::new(shapes);
    shapes.into_any()
}

fn group(
    class: impl Fn() -> &'static str + Send + Sync + 'static,
    content: Vec<AnyView>,
) -> AnyView {
    let class: Reactive<_> = Box::new(class);
    view! { <g class=class>{content}</g> }.into_any()
}

pub fn fixed_group(class: &'static str, content: Vec<AnyView>) -> AnyView {
    group(move || class, content)
}

/// Built once, so that the figure glides from node to node.
fn gliding(transform: Reactive<String>, class: Reactive<&'static str>, figure: AnyView) -> AnyView {
    view! { <g class=class style:transform=transform>{figure}</g> }.into_any()
}
