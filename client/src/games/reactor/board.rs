//! The board, from the floor up.
//!
//! What lies flat is drawn in the cells of the plane. What has a top and a bottom is drawn in the
//! cells of the screen, in a group that undoes the turn of a board that lies sideways.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::draft::BlockDraft;
use turnstone_shared::games::reactor::{Board, Carrier, LeakView, Patch, Prop, Reactor, View};

use super::changes::Changes;
use super::input::Input;
use super::omens::{self, Signs};
use super::pieces::{self, group};
use super::scenery::Hall;
use super::turn::{self, Finale};
use super::{effects, hazards, needs, offers, preview, underground};
use crate::kit::effects::during_beats;
use crate::kit::{GameUi, Orientation, cells_path, line_through, path, place, translate};
use crate::ui;

pub fn still(board: &Board, view: &View) -> AnyView {
    let floor = board.floor();
    let hall = Hall::new(Reactor::area(board), &floor, Orientation::Upright);
    let layers = vec![
        hall.shapes(),
        hazards::stains(&view.surface),
        Fittings::of(view).draw(board, &hall, Orientation::Upright),
        needs::lamps(board, view, None, Orientation::Upright),
        place(view.robot.cell, "robot", pieces::robot()),
    ];
    layers.into_any()
}

pub fn live(input: Input) -> AnyView {
    let game = input.game;
    let surface = Memo::new(move |_| turn::surface_at(&game.frame(), game.beat()).to_vec());
    let fittings = Memo::new(move |_| Fittings::of(&game.frame().view));
    let finale = Memo::new(move |_| turn::finale_at(&game.frame(), game.beat()));
    let mood = Memo::new(move |_| turn::mood_at(&game.frame(), game.beat()));
    // The whole plant takes part in a finale, so all of it should be in sight.
    Effect::new(move || {
        if finale.get().is_some() {
            game.camera.fit();
        }
    });
    let layers = ui::live(move || {
        Drawing { input, orientation: game.camera.orientation(), surface, fittings, finale }
            .layers()
    });
    view! { <g class=move || mood.get()>{layers}</g> }.into_any()
}

/// Walking changes none of these, so they are not redrawn for it.
#[derive(Clone, PartialEq)]
struct Fittings {
    props: Vec<Prop>,
    leaks: Vec<LeakView>,
    blocks: Vec<BlockDraft>,
}

impl Fittings {
    fn of(view: &View) -> Self {
        Self { props: view.props.clone(), leaks: view.leaks.clone(), blocks: view.blocks.clone() }
    }

    fn draw(&self, board: &Board, hall: &Hall, orientation: Orientation) -> AnyView {
        let outlets = board.sites.iter().flat_map(|site| &site.outlets);
        let outlets = outlets.map(|&cell| pieces::outlet(orientation.cell(cell)));
        let props = board.sites.iter().zip(&self.props).map(|(site, &prop)| {
            let cell = orientation.cell(site.cell);
            let [north, _, south, _] = cell.neighbours().map(|cell| hall.is_floor(cell));
            pieces::prop(cell, prop, !north && !south)
        });
        let blocks = self.blocks.iter().map(|it| {
            pieces::block(orientation.cell(Cell::new(it.x, it.y)), it.carrier, it.pulses)
        });
        let leaks = self.leaks.iter().map(|&leak| pieces::leak(pieces::shown(leak, orientation)));
        // Props have a list to themselves, so that each keeps its elements and can move.
        let lists = [outlets.chain(blocks).collect::<Vec<_>>(), props.collect(), leaks.collect()];
        group("fixtures", lists.map(IntoAny::into_any).into())
    }
}

#[derive(Clone, Copy)]
struct Drawing {
    input: Input,
    orientation: Orientation,
    surface: Memo<Vec<Patch>>,
    fittings: Memo<Fittings>,
    finale: Memo<Option<(Finale, Cell)>>,
}

impl Drawing {
    fn layers(self) -> Vec<AnyView> {
        let input = self.input;
        let layer = |draw: fn(Self) -> AnyView| ui::live(move || draw(self));
        let effects = |draw: fn(Self, usize) -> Vec<AnyView>| {
            during_beats(*input.game, Box::new(move |beat| draw(self, beat)))
        };
        let on_surface = |shapes: Vec<AnyView>| {
            view! { <g class=move || input.focus().surface_class()>{shapes}</g> }.into_any()
        };
        let class = if self.orientation == Orientation::Sideways { "turned-back" } else { "" };
        let standing = |shapes| group(class, shapes);
        let hall = self.in_hall(&|hall| hall.shapes());
        vec![
            on_surface(vec![
                standing(vec![hall, effects(Self::ripple), layer(Self::aftermath)]),
                layer(|it| hazards::stains(&it.surface.read())),
                layer(Self::perils),
            ]),
            layer(|it| it.changes(&|changes| preview::halos(changes, it.input.focus()))),
            layer(Self::networks),
            on_surface(vec![standing(vec![
                layer(Self::fixtures),
                layer(|it| hazards::marks(&it.surface.read(), it.orientation)),
                layer(Self::heat_gauges),
            ])]),
            layer(Self::route),
            standing(vec![
                layer(Self::shares),
                self.robot(),
                layer(Self::readings),
                layer(Self::preview),
                layer(Self::lamps),
                layer(Self::omens),
                layer(Self::deed),
                effects(Self::spray),
            ]),
        ]
    }

    fn in_hall(self, draw: &dyn Fn(&Hall) -> AnyView) -> AnyView {
        let area = Reactor::area(&self.input.game.board());
        draw(&Hall::new(area, &self.input.floor(), self.orientation))
    }

    fn signs(self) -> Signs {
        Signs::new(Reactor::area(&self.input.game.board()), self.orientation)
    }

    fn is_pulsing(self) -> bool {
        turn::is_pulsing(&self.input.game.frame(), self.input.game.beat())
    }

    fn is_choosing(self) -> bool {
        self.input.game.can_act() && self.input.game.beat().is_none()
    }

    /// Draws what using the inspected prop would change, while the player is free to choose it.
    fn changes(self, draw: &dyn Fn(Changes) -> AnyView) -> AnyView {
        self.with_changes(&|changes| changes.map(draw).into_any())
    }

    fn with_changes(self, draw: &dyn Fn(Option<Changes>) -> AnyView) -> AnyView {
        let board = self.input.game.board();
        let frame = self.input.game.frame();
        let changes = Changes::of_using(
            &board,
            &frame.view,
            self.input.inspected(),
            self.input.shows_numbers(),
        );
        draw(changes.filter(|_| self.is_choosing()))
    }

    fn ripple(self, beat: usize) -> Vec<AnyView> {
        let frame = self.input.game.frame();
        let Some(event) = turn::event_at(&frame, beat) else { return Vec::new() };
        let from = self.orientation.cell(frame.view.robot.cell);
        vec![self.in_hall(&|hall| effects::ripple(hall, event, from).into_any())]
    }

    fn spray(self, beat: usize) -> Vec<AnyView> {
        let game = self.input.game;
        if let Some((finale, cell)) = self.finale.get() {
            return vec![effects::eruption(finale, self.orientation.cell(cell))];
        }
        let frame = game.frame();
        let spray = |event| effects::spray(&game.board(), event, self.orientation);
        turn::event_at(&frame, beat).map(spray).unwrap_or_default()
    }

    fn aftermath(self) -> AnyView {
        let Some((finale, cell)) = self.finale.get() else { return ().into_any() };
        self.in_hall(&|hall| effects::aftermath(hall, finale, self.orientation.cell(cell)))
    }

    /// Each cell is judged by the work that it offers, with the shield as it would be on arrival.
    fn perils(self) -> AnyView {
        if self.is_pulsing() || self.finale.get().is_some() {
            return ().into_any();
        }
        let view = &self.input.game.frame().view;
        let floor = self.input.floor();
        let distances = floor.distances(floor.index_of(view.robot.cell), None);
        let board = self.input.game.board();
        let is_fatal = |&cell: &Cell| {
            let steps = floor.index_of(cell).and_then(|index| distances[index]).unwrap_or(u32::MAX);
            view.deadly_to(&board, &view.robot.moved(cell, steps as usize)).is_some()
        };
        let perils = view.perils.iter().map(|it| it.cell);
        hazards::perils(perils.chain(view.risks.iter().map(|it| it.cell)).filter(is_fatal))
    }

    fn networks(self) -> AnyView {
        let frame = self.input.game.frame();
        let Some(below) = &frame.view.underground else { return ().into_any() };
        underground::networks(&below.networks, self.input.focus())
    }

    fn fixtures(self) -> AnyView {
        let board = self.input.game.board();
        self.in_hall(&|hall| self.fittings.read().draw(&board, hall, self.orientation))
    }

    fn heat_gauges(self) -> AnyView {
        let board = self.input.game.board();
        let heats = needs::heats(&board, &self.fittings.read().props, &self.surface.read());
        let gauge = |(cell, tenths)| needs::heat_gauge(self.orientation.cell(cell), tenths);
        heats.into_iter().map(gauge).collect::<Vec<_>>().into_any()
    }

    fn lamps(self) -> AnyView {
        let game = self.input.game;
        self.with_changes(&|changes| {
            needs::lamps(&game.board(), &game.frame().view, changes, self.orientation)
        })
    }

    /// The way to the cursor or to a hinted move, and the outlets of a valve that is looked at.
    fn route(self) -> AnyView {
        let Self { input, .. } = self;
        let from = input.game.frame().view.robot.cell;
        if !self.is_choosing() {
            return ().into_any();
        }
        let hinted = input.hinted().map(|(cell, _)| cell).filter(|&cell| cell != from);
        let to = input.aimed().or(hinted).or(input.game.cursor()).unwrap_or(from);
        let board = input.game.board();
        let sites = board.sites.iter().filter(|site| site.cell == to);
        let mut shapes = vec![path("watered", cells_path(sites.flat_map(|it| it.outlets.clone())))];
        if let Some(steps) = input.floor().path(from, to).filter(|steps| !steps.is_empty()) {
            shapes.push(path("route", line_through([from].into_iter().chain(steps))));
            shapes.push(place(to, "goal", vec![path("", "M-45-45h90v90h-90z")]));
        }
        shapes.into_any()
    }

    fn shares(self) -> AnyView {
        let game = self.input.game;
        self.with_changes(&|changes| {
            let view = &game.frame().view;
            let props = changes.map_or_else(|| view.props.clone(), Changes::props);
            underground::shares(&game.board(), view, &props, self.orientation).into_any()
        })
    }

    fn robot(self) -> AnyView {
        let game = self.input.game;
        let cell = move || turn::robot_at(&game.frame(), game.beat());
        // It stands aside on a prop or a leak, so that both can be seen.
        let is_beside = move || {
            let view = &game.frame().view;
            view.prop_at(&game.board(), cell()).is_some()
                || view.leaks.iter().any(|leak| leak.cell == cell() && !leak.repaired)
        };
        view! {
            <g class="glides walker" style:transform=move || translate(self.orientation.cell(cell()))>
                <g
                    class="robot"
                    class:beside=is_beside
                    class:wrecked=move || turn::is_wrecked(&game.frame(), game.beat())
                    class:shielded=move || game.frame().view.robot.immunity != 0
                >
                    {pieces::robot()}
                </g>
            </g>
        }
        .into_any()
    }

    fn readings(self) -> AnyView {
        let frame = self.input.game.frame();
        let Some(below) = &frame.view.underground else { return ().into_any() };
        let focus = self.input.focus();
        let readings = Carrier::ALL.map(|carrier| {
            underground::readings(carrier, &below.networks[carrier], focus, self.orientation)
        });
        let class = if self.input.shows_numbers() { "readings" } else { "readings plain" };
        group(class, readings.map(IntoAny::into_any).into())
    }

    /// At rest, the forecasts or the cause of the loss.
    fn omens(self) -> AnyView {
        let game = self.input.game;
        let view = &game.frame().view;
        if self.is_pulsing() {
            return ().into_any();
        }
        if let Some(loss) = view.loss {
            let ring = vec![path("", pieces::circle((0, 0), 66))];
            return place(self.orientation.cell(loss.cell), "culprit", ring);
        }
        omens::draw(&game.board(), view, self.input.inspected(), self.signs())
    }

    fn preview(self) -> AnyView {
        let with_numbers = self.input.shows_numbers();
        self.changes(&|it| preview::signs(it, self.signs(), self.orientation, with_numbers))
    }

    /// Names at its cell what a second tap would do, or what a hint says to do.
    fn deed(self) -> AnyView {
        let Self { input, .. } = self;
        let aimed = input.aimed().zip(input.second_tap()).filter(|_| self.is_choosing());
        let class = if aimed.is_some() { "aimed-deed" } else { "hinted-deed" };
        let Some((cell, action)) = aimed.or(input.hinted()) else { return ().into_any() };
        let board = input.game.board();
        let view = &input.game.frame().view;
        let is_crowned = matches!(
            view.prop_at(&board, cell),
            Some(Prop::Junction { .. } | Prop::Reactor { .. })
        );
        let mut signs = self.signs();
        signs.call_out(cell, class, offers::name(&board, view, cell, action), is_crowned);
        signs.into_view()
    }
}
