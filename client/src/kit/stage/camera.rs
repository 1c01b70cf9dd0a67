//! Which part of the plane is on screen.

use leptos::prelude::*;

use crate::kit::{Area, CELL, Key, Orientation, Point};

const SIDE: f64 = CELL as f64;
/// Unless its game asks for more, a fitted cell is never drawn larger than this many pixels.
const LARGEST_FITTED_CELL: f64 = 104.0;
/// How much larger than that a cell can be zoomed.
const ZOOM_BEYOND: f64 = 1.75;
const SMALLEST_TOUCH_TARGET: f64 = 40.0;
const ZOOM_STEP: f64 = 1.25;
const MARGIN: f64 = SIDE / 4.0;

/// Screen points are in pixels from the middle of the stage.
#[derive(Clone, Copy)]
pub struct Camera {
    area: RwSignal<Area>,
    /// The stage's width and height.
    size: RwSignal<Point>,
    /// `None` fits the board, and goes on fitting it as the stage is resized.
    chosen: RwSignal<Option<Pose>>,
    largest_fitted_cell: StoredValue<f64>,
    /// The screen point at which a tap zoomed in, until the board is fitted again.
    zooming_tap: RwSignal<Option<Point>>,
    may_turn: StoredValue<bool>,
    orientation: RwSignal<Orientation>,
}

#[derive(Clone, Copy, PartialEq)]
struct Pose {
    centre: Point,
    /// Pixels per unit of the plane.
    scale: f64,
}

impl Camera {
    pub fn new(area: Area) -> Self {
        Self {
            area: RwSignal::new(area),
            size: RwSignal::new(Point { x: 1.0, y: 1.0 }),
            chosen: RwSignal::new(None),
            largest_fitted_cell: StoredValue::new(LARGEST_FITTED_CELL),
            zooming_tap: RwSignal::new(None),
            may_turn: StoredValue::new(false),
            orientation: RwSignal::new(Orientation::Upright),
        }
    }

    pub fn area(self) -> Area {
        self.area.get_untracked()
    }

    pub fn set_area(self, area: Area) {
        self.area.set(area);
    }

    pub fn fit_cells_up_to(self, pixels: f64) {
        self.largest_fitted_cell.set_value(pixels);
    }

    /// Lets a wide board lie sideways on a tall screen. Its game must then draw for either
    /// [`Camera::orientation`]. Call it while making the scene.
    pub fn allow_turning(self) {
        self.may_turn.set_value(true);
    }

    pub fn orientation(self) -> Orientation {
        self.orientation.get()
    }

    pub fn orientation_now(self) -> Orientation {
        self.orientation.get_untracked()
    }

    pub fn resize(self, size: Point) {
        let Some(was) = self.size.try_get_untracked() else { return };
        let size = Point { x: size.x.max(1.0), y: size.y.max(1.0) };
        self.size.set(size);
        // A sheet that opens changes only the height, and must not spin the board.
        if self.may_turn.get_value() && size.x != was.x {
            let extent = self.extent();
            let best = Orientation::best(Point { x: extent.x / SIDE, y: extent.y / SIDE }, size);
            if best != self.orientation_now() {
                self.orientation.set(best);
                self.fit();
            }
        }
    }

    pub fn is_fitted(self) -> bool {
        self.chosen.with(Option::is_none)
    }

    pub fn fit(self) {
        self.chosen.set(None);
        self.zooming_tap.set(None);
    }

    /// The CSS transform from the plane to the stage.
    pub fn transform(self) -> String {
        self.area.track();
        self.chosen.track();
        let size = self.size.get();
        let Pose { centre, scale } = self.pose();
        let orientation = self.orientation();
        let centre = orientation.point(centre);
        let (x, y) = (size.x / 2.0 - centre.x * scale, size.y / 2.0 - centre.y * scale);
        let turn = if orientation == Orientation::Sideways { " rotate(90deg)" } else { "" };
        format!("translate({}px,{}px) scale({scale}){turn}", x.round(), y.round())
    }

    pub fn to_plane(self, screen: Point) -> Point {
        let Pose { centre, scale } = self.pose();
        let screen = self.orientation_now().point_on_plane(screen);
        Point { x: centre.x + screen.x / scale, y: centre.y + screen.y / scale }
    }

    /// The top left and bottom right corners of what is on screen. Reactive.
    pub fn corners(self) -> [Point; 2] {
        self.chosen.track();
        let size = self.size.get();
        [-0.5, 0.5].map(|half| self.to_plane(Point { x: size.x * half, y: size.y * half }))
    }

    /// Centres on a point, as near as the edges of the board allow.
    pub fn look_at(self, centre: Point) {
        self.choose(Pose { centre, ..self.pose() });
        self.keep_filled();
    }

    /// Zooms by `factor`, carrying what was at the screen point `from` to `to`.
    pub fn shift(self, from: Point, to: Point, factor: f64) {
        let held = self.to_plane(from);
        let to = self.orientation_now().point_on_plane(to);
        let fitted = self.fitted().scale;
        let scale =
            (self.pose().scale * factor).min(ZOOM_BEYOND * self.largest_fit()).max(fitted * 0.6);
        self.choose(Pose {
            centre: Point { x: held.x - to.x / scale, y: held.y - to.y / scale },
            scale,
        });
    }

    /// Returns whether the key is one of the camera's.
    pub fn zoom_by_key(self, key: &Key) -> bool {
        let middle = Point::default();
        match key.name.as_str() {
            "+" | "=" => self.shift(middle, middle, ZOOM_STEP),
            "-" => self.shift(middle, middle, 1.0 / ZOOM_STEP),
            "0" => self.fit(),
            _ => return false,
        }
        true
    }

    /// Zooms in until cells are large enough for a finger. What is under the finger stays there,
    /// for the second tap, even if that leaves part of the stage empty.
    pub fn zoom_for_touch(self, finger: Point) {
        let factor = SMALLEST_TOUCH_TARGET / (self.pose().scale * SIDE);
        if factor > 1.001 {
            self.shift(finger, finger, factor);
            self.zooming_tap.set(Some(finger));
        }
    }

    /// Whether the finger that zoomed in is over the lower right quarter of the stage.
    pub fn was_zoomed_at_lower_right(self) -> bool {
        self.zooming_tap.get().is_some_and(|finger| finger.x > 0.0 && finger.y > 0.0)
    }

    /// Centres on a point, with cells large enough for a finger.
    pub fn focus(self, centre: Point) {
        let scale = self.pose().scale.max(SMALLEST_TOUCH_TARGET / SIDE);
        if scale > self.fitted().scale {
            self.choose(Pose { centre, scale });
            self.keep_filled();
        }
    }

    /// Pans no more than it takes to bring a point and the cells around it into view.
    pub fn reveal(self, point: Point) {
        if self.chosen.get_untracked().is_none() {
            return;
        }
        let size = self.span();
        let Pose { centre, scale } = self.pose();
        let near = |centre: f64, point: f64, pixels: f64| {
            let reach = (pixels / scale / 2.0 - 1.5 * SIDE).max(0.0);
            centre.min(point + reach).max(point - reach)
        };
        self.choose(Pose {
            centre: Point {
                x: near(centre.x, point.x, size.x),
                y: near(centre.y, point.y, size.y),
            },
            scale,
        });
    }

    /// Wastes no room on what lies outside the board.
    fn keep_filled(self) {
        let size = self.span();
        let Pose { centre, scale } = self.pose();
        let seen = Point { x: size.x / scale, y: size.y / scale };
        self.chosen.set(Some(Pose { centre: self.confine(centre, seen), scale }));
    }

    /// The middle of the stage stays on the board, so that the board cannot be lost.
    fn choose(self, pose: Pose) {
        self.chosen.set(Some(Pose { centre: self.confine(pose.centre, Point::default()), ..pose }));
    }

    /// The nearest centre at which a rectangle of size `inner` stays within the board.
    fn confine(self, centre: Point, inner: Point) -> Point {
        let middle = self.area().centre();
        let extent = self.extent();
        let within = |value: f64, middle: f64, room: f64| {
            let slack = (room / 2.0).max(0.0);
            value.min(middle + slack).max(middle - slack)
        };
        Point {
            x: within(centre.x, middle.x, extent.x - inner.x),
            y: within(centre.y, middle.y, extent.y - inner.y),
        }
    }

    fn pose(self) -> Pose {
        self.chosen.get_untracked().unwrap_or_else(|| self.fitted())
    }

    fn fitted(self) -> Pose {
        let size = self.span();
        let extent = self.extent();
        let scale = (size.x / extent.x).min(size.y / extent.y).min(self.largest_fit());
        Pose { centre: self.area().centre(), scale }
    }

    /// The stage's pixels along each axis of the plane.
    fn span(self) -> Point {
        let size = self.orientation_now().point_on_plane(self.size.get_untracked());
        Point { x: size.x.abs(), y: size.y.abs() }
    }

    fn largest_fit(self) -> f64 {
        self.largest_fitted_cell.get_value() / SIDE
    }

    fn extent(self) -> Point {
        let Area { w, h, .. } = self.area();
        Point { x: f64::from(w) * SIDE + 2.0 * MARGIN, y: f64::from(h) * SIDE + 2.0 * MARGIN }
    }
}
