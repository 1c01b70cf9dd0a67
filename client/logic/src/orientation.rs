//! Which way up a board lies on the screen.

use turnstone_shared::core::cell::Cell;

use crate::geometry::{Area, Point};

/// A board whose cells have this many pixels is large enough as it is.
const AMPLE_CELL: f64 = 48.0;
/// Turning is not worth it unless the cells grow by this factor.
const LEAST_GAIN: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    Upright,
    /// A quarter turn clockwise about the origin, so that north is to the right.
    Sideways,
}

impl Orientation {
    /// A wide board lies sideways on a tall stage, if its cells would otherwise be small.
    /// `cells` is the board's width and height, and `stage` is in pixels.
    pub fn best(cells: Point, stage: Point) -> Self {
        let upright = (stage.x / cells.x).min(stage.y / cells.y);
        let sideways = (stage.x / cells.y).min(stage.y / cells.x);
        let gains = upright < AMPLE_CELL && sideways >= upright * LEAST_GAIN;
        if gains && stage.y > stage.x { Self::Sideways } else { Self::Upright }
    }

    /// Where a cell of the plane appears.
    pub fn cell(self, cell: Cell) -> Cell {
        match self {
            Self::Upright => cell,
            Self::Sideways => Cell::new(-cell.y - 1, cell.x),
        }
    }

    /// The inverse of [`Orientation::cell`].
    pub fn cell_on_plane(self, cell: Cell) -> Cell {
        match self {
            Self::Upright => cell,
            Self::Sideways => Cell::new(cell.y, -cell.x - 1),
        }
    }

    pub fn area(self, area: Area) -> Area {
        match self {
            Self::Upright => area,
            Self::Sideways => Area { x: -area.y - area.h, y: area.x, w: area.h, h: area.w },
        }
    }

    pub fn point(self, point: Point) -> Point {
        match self {
            Self::Upright => point,
            Self::Sideways => Point { x: -point.y, y: point.x },
        }
    }

    /// The inverse of [`Orientation::point`].
    pub fn point_on_plane(self, point: Point) -> Point {
        match self {
            Self::Upright => point,
            Self::Sideways => Point { x: point.y, y: -point.x },
        }
    }

    /// The step across the plane that looks like this step across the screen.
    pub fn step_on_plane(self, (dx, dy): (i32, i32)) -> (i32, i32) {
        match self {
            Self::Upright => (dx, dy),
            Self::Sideways => (dy, -dx),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Orientation::{Sideways, Upright};
    use super::*;

    #[test]
    fn only_a_cramped_wide_board_on_a_tall_stage_is_turned() {
        let best = |(x, y), (w, h)| Orientation::best(Point { x, y }, Point { x: w, y: h });
        assert_eq!(best((11.5, 7.5), (390.0, 560.0)), Sideways);
        assert_eq!(best((11.5, 7.5), (320.0, 340.0)), Upright);
        assert_eq!(best((11.5, 7.5), (800.0, 1100.0)), Upright);
        assert_eq!(best((7.5, 11.5), (390.0, 560.0)), Upright);
        assert_eq!(best((7.5, 11.5), (540.0, 340.0)), Upright);
    }

    #[test]
    fn cells_points_areas_and_steps_turn_alike() {
        let area = Area { x: 1, y: -2, w: 4, h: 3 };
        for orientation in [Upright, Sideways] {
            for cell in area.cells() {
                let shown = orientation.cell(cell);
                assert!(orientation.area(area).contains(shown));
                assert_eq!(orientation.cell_on_plane(shown), cell);
                assert_eq!(orientation.point(Point::centre_of(cell)).cell(), shown);
                assert_eq!(orientation.point_on_plane(Point::centre_of(shown)).cell(), cell);
                for step in Cell::ORTHOGONAL {
                    let next = cell.offset(orientation.step_on_plane(step));
                    assert_eq!(orientation.cell(next), shown.offset(step));
                }
            }
        }
    }
}
