//! The one icon set: strokes on a 24 by 24 grid.

use leptos::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(&'static str);

impl Icon {
    pub const BACK: Self = Self("M15 5l-7 7 7 7");
    pub const NEXT: Self = Self("M4 12h15M13 6l6 6-6 6");
    pub const SKIP: Self = Self("M6 6l6 6-6 6M13 6l6 6-6 6");
    pub const CLOSE: Self = Self("M6 6l12 12M18 6L6 18");
    pub const CHECK: Self = Self("M5 13l4.5 4.5L19 7");
    pub const UNDO: Self = Self("M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3");
    pub const REDO: Self = Self("M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3");
    pub const RESTART: Self = Self("M4.3 14a8 8 0 1 0 1.5-7L4 9M4 4v5h5");
    pub const UP: Self = Self("M5 15l7-7 7 7");
    pub const DOWN: Self = Self("M5 9l7 7 7-7");
    pub const PLUS: Self = Self("M12 5v14M5 12h14");
    pub const DOWNLOAD: Self = Self("M12 4v11M7 10.5l5 5 5-5M5 20h14");
    pub const PENCIL: Self = Self("M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5");
    pub const HEART: Self =
        Self("M12 20C6 15.5 3 12.5 3 9a4.7 4.7 0 0 1 9-1.8A4.7 4.7 0 0 1 21 9c0 3.5-3 6.5-9 11z");
    pub const PERSON: Self = Self("M12 4a4 4 0 1 0 .01 0M4.5 20.5c.5-7 14.5-7 15 0");
    pub const PEOPLE: Self = Self(
        "M9 5a3.5 3.5 0 1 0 .01 0M2.5 20c.5-6.5 12.5-6.5 13 0M16 5.2a3.5 3.5 0 0 1 0 6.6M18 15.3c2 .7 3.3 2.2 3.5 4.7",
    );
    pub const PLAY: Self = Self("M8 5v14l11-7z");
    pub const END_TURN: Self = Self("M6 5v14l10-7zM19 5v14");
    pub const HINT: Self =
        Self("M10 21h4M9.5 17.5h5c0-3 3.5-4 3.5-8.5a6 6 0 0 0-12 0c0 4.5 3.5 5.5 3.5 8.5z");
    pub const HELP: Self = Self(
        "M12 2.5a9.5 9.5 0 1 0 .01 0M9.3 9.5a2.8 2.8 0 1 1 4.2 2.4c-1 .6-1.5 1-1.5 2M12 17v.1",
    );
    pub const SETTINGS: Self = Self(
        "M4 7h8M17 7h3M4 17h3M12 17h8M14.5 4.5a2.5 2.5 0 1 0 .01 0M9.5 14.5a2.5 2.5 0 1 0 .01 0",
    );
    pub const SOUND: Self =
        Self("M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4.5 4.5 0 0 1 0 6M18.5 6a9 9 0 0 1 0 12");
    pub const MUTED: Self = Self("M4 9.5v5h3.5L12 19V5L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5");
    pub const OFFLINE: Self =
        Self("M3 3l18 18M17 18H7a4.5 4.5 0 0 1-.5-9M10 5.4a6 6 0 0 1 7.9 4.7 4 4 0 0 1 2.9 6.2");
    pub const FIT: Self = Self("M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5");
    pub const STAR: Self =
        Self("M12 3l2.8 5.7 6.2.9-4.5 4.4 1.1 6.2L12 17.3l-5.6 2.9 1.1-6.2L3 9.6l6.2-.9z");
    pub const FLAG: Self = Self("M6 21V4M6 4h12l-3 4.5 3 4.5H6");
    pub const BOOKMARK: Self = Self("M6.5 4h11v16.5L12 16l-5.5 4.5z");
    pub const NOTE: Self = Self("M4 5h16v11h-8l-4.5 4v-4H4zM8 9h8M8 12.5h5");
    pub const EYE: Self = Self("M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 .01 0");
    pub const CLOCK: Self = Self("M12 3a9 9 0 1 0 .01 0M12 7v5l3 2");
    pub const CALENDAR: Self = Self("M4 6h16v14H4zM4 10.5h16M8.5 3.5v4M15.5 3.5v4");
    pub const WARNING: Self = Self("M12 4L2.5 20h19zM12 10v4.5M12 17.4v.1");

    /// An icon of a game's own, as path data on the same grid.
    pub const fn drawn(path: &'static str) -> Self {
        Self(path)
    }

    /// Decoration: whatever holds the icon gives it its name.
    pub fn view(self) -> AnyView {
        view! {
            <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
                <path d=self.0 />
            </svg>
        }
        .into_any()
    }
}
