//! Turning and mirroring, of directions and of rectangles of cells.

use turnstone_shared::core::cell::Cell;

use crate::geometry::Area;

/// One of the eight ways to lay a board down, told by the steps that east and south become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    east: (i32, i32),
    south: (i32, i32),
}

impl Transform {
    pub const NONE: Self = Self { east: (1, 0), south: (0, 1) };
    pub const CLOCKWISE: Self = Self { east: (0, 1), south: (-1, 0) };
    pub const HALF_TURN: Self = Self::CLOCKWISE.then(Self::CLOCKWISE);
    pub const ANTICLOCKWISE: Self = Self::HALF_TURN.then(Self::CLOCKWISE);
    pub const LEFT_RIGHT: Self = Self { east: (-1, 0), south: (0, 1) };
    pub const TOP_BOTTOM: Self = Self { east: (1, 0), south: (0, -1) };
    pub const ALL: [Self; 8] = [
        Self::NONE,
        Self::CLOCKWISE,
        Self::HALF_TURN,
        Self::ANTICLOCKWISE,
        Self::LEFT_RIGHT,
        Self::TOP_BOTTOM,
        Self::LEFT_RIGHT.then(Self::CLOCKWISE),
        Self::TOP_BOTTOM.then(Self::CLOCKWISE),
    ];

    /// What becomes of a step. Saturates, since a draft can put a piece anywhere.
    pub const fn step(self, (dx, dy): (i32, i32)) -> (i32, i32) {
        let Self { east, south } = self;
        (
            dx.saturating_mul(east.0) + dy.saturating_mul(south.0),
            dx.saturating_mul(east.1) + dy.saturating_mul(south.1),
        )
    }

    #[must_use]
    pub const fn then(self, next: Self) -> Self {
        Self { east: next.step(self.east), south: next.step(self.south) }
    }

    /// Whether rows become columns.
    pub const fn swaps_axes(self) -> bool {
        self.east.0 == 0
    }

    /// Whether clockwise becomes anticlockwise.
    pub const fn is_mirror(self) -> bool {
        self.east.0 * self.south.1 < self.east.1 * self.south.0
    }
}

/// A rectangle that is picked up, transformed and put down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub from: Area,
    pub transform: Transform,
    /// The top left cell of where it lands.
    pub corner: Cell,
}

impl Motion {
    /// One that keeps the top left corner where it is.
    pub fn in_place(from: Area, transform: Transform) -> Self {
        Self { from, transform, corner: from.corner() }
    }

    /// Where the rectangle lands.
    pub fn target(self) -> Area {
        let Area { w, h, .. } = self.from;
        let (w, h) = if self.transform.swaps_axes() { (h, w) } else { (w, h) };
        Area { x: self.corner.x, y: self.corner.y, w, h }
    }

    /// Where a cell would land if the whole plane went along.
    pub fn cell(self, cell: Cell) -> Cell {
        let Area { x, y, w, h } = self.from;
        let (across, down) = self.transform.step((w - 1, h - 1));
        let first = self.corner.offset((-across.min(0), -down.min(0)));
        first.offset(self.transform.step((cell.x.saturating_sub(x), cell.y.saturating_sub(y))))
    }

    /// The relocation that keeps only what the rectangle carries.
    pub fn carrying(self) -> impl Fn(Cell) -> Option<Cell> {
        move |cell| self.from.contains(cell).then(|| self.cell(cell))
    }

    /// The relocation that moves the rectangle, and removes only what it lands on.
    pub fn covering(self) -> impl Fn(Cell) -> Option<Cell> {
        move |cell| self.carrying()(cell).or((!self.target().contains(cell)).then_some(cell))
    }

    #[must_use]
    pub fn shifted(self, by: (i32, i32)) -> Self {
        Self { corner: self.corner.offset(by), ..self }
    }

    /// Transformed once more, about its middle. Halves round toward zero, so it does not drift.
    #[must_use]
    pub fn then(self, next: Transform) -> Self {
        let before = self.target();
        let turned = Self { transform: self.transform.then(next), ..self };
        let after = turned.target();
        turned.shifted(((before.w - after.w) / 2, (before.h - after.h) / 2))
    }

    /// Pushed onto a board, if it fits there.
    pub fn within(self, board: Area) -> Option<Self> {
        let Area { w, h, .. } = self.target();
        let corners = Area { w: board.w - w + 1, h: board.h - h + 1, ..board };
        (corners.w > 0 && corners.h > 0)
            .then(|| Self { corner: corners.nearest(self.corner), ..self })
    }
}
