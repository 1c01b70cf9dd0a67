//! Forecasts, each on the cell that it concerns, with the pulses left until it comes true.

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{
    Band, Board, Cause, Condition, Forecast, ForecastKind, Prop, Quantity, View,
};

use super::hazards::middle;
use super::pieces::{emblem, emblem_of_hazard, group, label, tag, tag_width};
use crate::kit::{Area, CELL, Orientation, path, place};

const CORNERS: &str = "M-44-20v-24h24M20-44h24v24M44 20v24h-24M-20 44h-24v-24";
const BADGE: &str = "M-13-15h26a15 15 0 0 1 0 30h-26a15 15 0 0 1 0-30z";
const LINE_HEIGHT: i32 = 35;
/// In percent, as the style sheet has it.
const CALL_OUT_SCALE: i32 = 150;

/// How much a forecast matters, from the most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gravity {
    Loss,
    Ready,
    Warning,
    Spread,
}

impl Gravity {
    pub fn of(kind: ForecastKind) -> Self {
        match kind {
            ForecastKind::Loss { .. } => Self::Loss,
            ForecastKind::Ready => Self::Ready,
            ForecastKind::Hazard { .. } => Self::Spread,
            _ => Self::Warning,
        }
    }
}

/// The view's forecasts and the robot's own fate, the gravest first.
pub fn ranked(board: &Board, view: &View) -> Vec<Forecast> {
    let is_playing = !matches!(view.condition, Condition::Won | Condition::Lost);
    let own_loss = view.deadly_to(board, &view.robot).map(|cause| Forecast {
        pulse: 1,
        kind: ForecastKind::Loss { cause },
        cell: Some(view.robot.cell),
    });
    let mut ranked = Vec::new();
    for gravity in [Gravity::Loss, Gravity::Ready, Gravity::Warning, Gravity::Spread] {
        let all = own_loss.iter().chain(&view.forecasts);
        ranked.extend(all.filter(|it| is_playing && Gravity::of(it.kind) == gravity));
    }
    ranked
}

/// Puts signs on a board, clear of each other and within its edges.
pub struct Signs {
    /// As on the screen.
    area: Area,
    orientation: Orientation,
    tagged: Vec<Cell>,
    badged: Vec<(Cell, Quantity)>,
    frames: Vec<AnyView>,
    shapes: Vec<AnyView>,
}

impl Signs {
    pub fn new(area: Area, orientation: Orientation) -> Self {
        Self {
            area: orientation.area(area),
            orientation,
            tagged: Vec::new(),
            badged: Vec::new(),
            frames: Vec::new(),
            shapes: Vec::new(),
        }
    }

    /// Words under a cell, below any that it has already.
    pub fn under(&mut self, cell: Cell, class: &'static str, words: &str) {
        let earlier = self.tagged.iter().filter(|&&it| it == cell).count() as i32;
        self.tagged.push(cell);
        let is_last_row = self.orientation.cell(cell).y == self.area.y + self.area.h - 1;
        let y = if is_last_row { 56 - LINE_HEIGHT * earlier } else { 62 + LINE_HEIGHT * earlier };
        self.put(cell, y, class, words);
    }

    /// Words over a cell, clear of a reactor's lamps.
    pub fn over(&mut self, cell: Cell, class: &'static str, words: &str) {
        let is_first_row = self.orientation.cell(cell).y == self.area.y;
        self.put(cell, if is_first_row { -56 } else { -84 }, class, words);
    }

    /// The name of an action at its cell. The style sheet enlarges it. It keeps clear of the dials
    /// or lamps of a prop that `is_crowned`.
    pub fn call_out(&mut self, cell: Cell, class: &'static str, words: &str, is_crowned: bool) {
        let cell = self.orientation.cell(cell);
        let x = self.nudge(cell, tag_width(words) * CALL_OUT_SCALE / 100) * 100 / CALL_OUT_SCALE;
        let height = if is_crowned { 72 } else { 50 };
        let y = if cell.y == self.area.y { height } else { -height };
        self.shapes.push(place(cell, class, tag((x, y), words)));
    }

    fn put(&mut self, cell: Cell, y: i32, class: &'static str, words: &str) {
        let cell = self.orientation.cell(cell);
        self.shapes.push(place(cell, class, tag((self.nudge(cell, tag_width(words)), y), words)));
    }

    /// How far from a cell's middle a sign of this width must be, to stay on the board.
    fn nudge(&self, cell: Cell, width: i32) -> i32 {
        let (x, _) = middle(cell);
        let left = self.area.x * CELL;
        x.min(left + self.area.w * CELL - width / 2).max(left + width / 2) - x
    }

    /// Words on the board's upper edge, for what has no place.
    fn aloft(&mut self, words: &str) {
        let Area { x, y, w, .. } = self.area;
        let at = ((w - 1) * CELL / 2, -CELL / 2);
        self.shapes.push(place(Cell::new(x, y), "omen warn", tag(at, words)));
    }

    /// A quantity is told once on a cell, by the first forecast that is given.
    fn badge(&mut self, cell: Cell, quantity: Quantity, band: Band, pulse: u8) {
        if self.badged.contains(&(cell, quantity)) {
            return;
        }
        let earlier = self.badged.iter().filter(|it| it.0 == cell).count() as i32;
        self.badged.push((cell, quantity));
        let symbol = emblem_of_hazard(quantity);
        let class = if band == Band::Critical { "spread critical" } else { "spread" };
        let face = vec![
            path("plaque", BADGE),
            emblem(symbol, (-11, 0), 21),
            label("count", (11, 0), pulse.to_string()),
        ];
        let corner = format!("translate(-22 {})", 34 - 32 * earlier);
        let face = view! { <g class=symbol.0 transform=corner>{face}</g> }.into_any();
        let cell = self.orientation.cell(cell);
        if earlier == 0 {
            self.frames.push(place(cell, symbol.0, vec![path("threatened", CORNERS)]));
        }
        self.shapes.push(place(cell, class, vec![face]));
    }

    pub fn into_view(self) -> AnyView {
        vec![self.frames.into_any(), self.shapes.into_any()].into_any()
    }
}

/// `inspected` is the cell that is pointed at. Only there does a valve show whom it would starve.
pub fn draw(board: &Board, view: &View, inspected: Cell, mut signs: Signs) -> AnyView {
    let forecasts = ranked(board, view);
    for is_critical in [true, false] {
        for forecast in &forecasts {
            if let (ForecastKind::Hazard { quantity, band }, Some(cell)) =
                (forecast.kind, forecast.cell)
                && (band == Band::Critical) == is_critical
            {
                signs.badge(cell, quantity, band, forecast.pulse);
            }
        }
    }
    for (site, prop) in board.sites.iter().zip(&view.props) {
        if view.condition == Condition::Ready && matches!(prop, Prop::Reactor { ready: true, .. }) {
            signs.under(site.cell, "omen good", "READY");
        }
    }
    for &Forecast { pulse, kind, cell } in &forecasts {
        let Some(cell) = cell else { continue };
        let (class, words) = match kind {
            ForecastKind::Loss { cause: Cause::Meltdown } => {
                ("omen", format!("Meltdown in {pulse}"))
            }
            ForecastKind::Loss { .. } => ("omen", "Deadly here".to_owned()),
            ForecastKind::Ready => ("omen good", format!("Ready in {pulse}")),
            ForecastKind::Leak => ("omen warn", format!("Bursts in {pulse}")),
            ForecastKind::LiveWater => ("omen warn", format!("Live in {pulse}")),
            ForecastKind::PressureDrop { valve } if valve == inspected => {
                ("omen less", "Would run dry".to_owned())
            }
            // A starved consumer shows that on its own face.
            _ => continue,
        };
        signs.under(cell, class, &words);
    }
    let is_unseen_burst = |it: &&Forecast| it.kind == ForecastKind::Leak && it.cell.is_none();
    if let Some(burst) = forecasts.iter().find(is_unseen_burst) {
        signs.aloft(&format!("A hidden line bursts in {}", burst.pulse));
    }
    group("omens", vec![signs.into_view()])
}
