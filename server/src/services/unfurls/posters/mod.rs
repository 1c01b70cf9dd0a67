//! The pictures on links' cards. Chat programs show no SVG, so the server draws a PNG of its own.
//!
//! A poster is made from [`Picture`]s alone, which hold only what anyone may know. It has no words,
//! and so needs no font.

mod canvas;
mod drawing;
mod games;
mod layout;

use anyhow::Context;
use turnstone_shared::api::Picture;

pub use self::layout::MOST_BOARDS;
use crate::platform::error::Result;
use crate::platform::scheduler::Work;

/// The size that chat programs show whole.
pub const WIDTH: usize = 1200;
pub const HEIGHT: usize = 630;

/// `boards` are games' ids with their openings. With none, it is the site's own poster.
pub fn draw(boards: &[(String, Picture)], is_replay: bool, work: &mut Work) -> Result<Vec<u8>> {
    let mut panels = Vec::new();
    for (game, picture) in boards {
        work.check()?;
        let art = games::find(game).with_context(|| format!("`{game}` has no poster art"))?;
        let scene = (art.scene)(picture).context("reading a level's picture")?;
        panels.push((scene, (art.mascots)()));
    }
    let mut drawing = if panels.is_empty() { layout::site() } else { layout::boards(panels) };
    if is_replay {
        layout::add_play_sign(&mut drawing);
    }
    canvas::png(&drawing, work)
}
