//! A copied selection, and the text in which it travels between drafts and tabs.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use turnstone_shared::core::limits::BOARD_SIDE;

use super::{Contents, Editable, Motion, cropping, relocate_every_layer};
use crate::geometry::Area;

/// The key that tells a selection from a level file.
const MARK: &str = "\"turnstoneSelection\"";
/// No selection is made further out than this, so sums of its coordinates cannot overflow.
const PLANE: Area = Area { x: -(1 << 20), y: -(1 << 20), w: 1 << 21, h: 1 << 21 };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    #[serde(rename = "turnstoneSelection")]
    game: String,
    area: Area,
    /// The draft, with everything outside the area erased.
    level: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum ClipError {
    #[strum(to_string = "That was copied from another game, so the draft is as it was.")]
    OtherGame,
    #[strum(to_string = "That copy is damaged, so the draft is as it was. Copy it again.")]
    Damaged,
}

impl Clip {
    pub fn copy<G: Editable>(draft: &G::Draft, area: Area) -> Self {
        let mut copy = draft.clone();
        relocate_every_layer::<G>(&mut copy, &cropping(area, area.corner()));
        let level = serde_json::to_value(copy).unwrap_or_default();
        Self { game: G::INFO.id.to_owned(), area, level }
    }

    /// `None` for a text that does not claim to be a selection, such as a level file.
    pub fn read(text: &str) -> Option<Result<Self, ClipError>> {
        let first_key = text.trim_start().strip_prefix('{')?.trim_start();
        let is_sound = |clip: &Self| is_board_sized(clip.area);
        first_key
            .starts_with(MARK)
            .then(|| serde_json::from_str(text).ok().filter(is_sound).ok_or(ClipError::Damaged))
    }

    /// Where it was copied from.
    pub fn area(&self) -> Area {
        self.area
    }

    /// # Errors
    /// If it does not hold a draft of this game.
    pub fn contents<G: Editable>(&self) -> Result<G::Draft, ClipError> {
        if self.game != G::INFO.id {
            return Err(ClipError::OtherGame);
        }
        let is_sound =
            |copy: &G::Draft| G::SHORTEST_SIDE.is_none() || is_board_sized(G::extent(copy));
        G::Draft::deserialize(&self.level).ok().filter(is_sound).ok_or(ClipError::Damaged)
    }

    /// `motion` takes up [`Clip::area`]. Nothing is pasted if [`Clip::contents`] would fail.
    pub fn paste<G: Editable>(&self, draft: &mut G::Draft, motion: Motion) {
        if let Ok(copy) = self.contents::<G>() {
            G::paste(draft, copy, motion);
            G::reorient(draft, motion.target(), motion.transform);
        }
    }

    /// The kinds of thing of which a draft that it was pasted into took less than all.
    pub fn left_out<G: Editable>(&self, pasted: &G::Draft, motion: Motion) -> Vec<&'static str> {
        let Ok(copy) = self.contents::<G>() else { return Vec::new() };
        let arrived = Contents::of::<G>(pasted).counts_in(motion.target());
        let copied = Contents::of::<G>(&copy).counts_in(self.area).into_iter();
        let short = copied.filter(|&(noun, count)| arrived.get(noun).copied().unwrap_or(0) < count);
        short.map(|(noun, _)| noun).collect()
    }
}

fn is_board_sized(area: Area) -> bool {
    let sides = 1..=BOARD_SIDE;
    sides.contains(&area.w) && sides.contains(&area.h) && PLANE.contains(area.corner())
}
