//! Writes an animated GIF, in which each frame holds only what has changed.

mod palette;
#[cfg(test)]
mod tests;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use self::palette::{Palette, Rgba};

/// Under what chat programs take as an upload.
pub const MOST_BYTES: usize = 8_000_000;
pub const MOST_FRAMES: usize = 600;
/// Leaves each action a few frames.
pub const MOST_ACTIONS: usize = 150;
/// Of the width and of the height, in pixels.
pub const LONGEST_SIDE: u16 = 640;
/// About 14 frames a second. A GIF counts in hundredths.
const SHORTEST_FRAME_MILLIS: u32 = 70;
/// A frame's headers and its palette, at most.
const FRAME_OVERHEAD: usize = 800;

/// The frame would take the file past its size.
#[derive(Debug, PartialEq, Eq)]
pub struct Full;

pub struct Gif {
    encoder: Encoder<Vec<u8>>,
    width: usize,
    most_bytes: usize,
    /// The last frame, as it was given. Empty at first.
    shown: Vec<Rgba>,
    /// Kept back, since it lasts longer if the next is the same.
    last: Option<Frame<'static>>,
}

/// How long each frame of one action's animation lasts, so that all of `actions` fit into
/// [`MOST_FRAMES`]. The opening takes a frame, and so does each position at rest.
pub fn frame_millis(animation_millis: u32, actions: usize) -> u32 {
    let frames = ((MOST_FRAMES - 1) / actions.clamp(1, MOST_ACTIONS) - 1) as u32;
    animation_millis.div_ceil(frames).max(SHORTEST_FRAME_MILLIS).next_multiple_of(10)
}

impl Gif {
    /// It plays over and over. `None` if it would have no width.
    pub fn new(width: u16, height: u16, most_bytes: usize) -> Option<Self> {
        let mut encoder = Encoder::new(Vec::new(), width, height, &[]).ok()?;
        encoder.set_repeat(Repeat::Infinite).ok()?;
        let width = usize::from(width);
        (width > 0).then(|| Self { encoder, width, most_bytes, shown: Vec::new(), last: None })
    }

    /// Takes four bytes for each pixel, as a canvas gives them.
    ///
    /// # Errors
    /// Then the frame is left out, and the file can still be finished.
    pub fn add(&mut self, rgba: &[u8], millis: u32) -> Result<(), Full> {
        let (pixels, _) = rgba.as_chunks();
        if let Some(frame) = self.changes(pixels) {
            let waiting = self.last.as_ref().map_or(0, stored_size);
            if self.encoder.get_ref().len() + waiting + stored_size(&frame) > self.most_bytes {
                return Err(Full);
            }
            self.write_last();
            self.last = Some(frame);
            pixels.clone_into(&mut self.shown);
        }
        self.linger(millis);
        Ok(())
    }

    /// Shows the last frame for so much longer.
    pub fn linger(&mut self, millis: u32) {
        if let Some(last) = &mut self.last {
            last.delay = last.delay.saturating_add((millis / 10).try_into().unwrap_or(u16::MAX));
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.write_last();
        self.encoder.into_inner().unwrap_or_default()
    }

    fn write_last(&mut self) {
        if let Some(frame) = self.last.take() {
            // It has a palette, and goes to memory, so nothing can fail.
            _ = self.encoder.write_lzw_pre_encoded_frame(&frame);
        }
    }

    /// The rows in which anything has changed, transparent wherever nothing has.
    fn changes(&self, pixels: &[Rgba]) -> Option<Frame<'static>> {
        let row = |y: usize| y * self.width..(y + 1) * self.width;
        let differs = |&y: &usize| self.shown.get(row(y)) != pixels.get(row(y));
        let rows = 0..pixels.len() / self.width;
        let top = rows.clone().find(differs)?;
        let bottom = rows.rev().find(differs)?;
        let changed = |at: usize| Some(pixels[at]).filter(|new| self.shown.get(at) != Some(new));
        let band: Vec<_> = (row(top).start..row(bottom).end).map(changed).collect();
        let palette = Palette::of(&band);
        let mut frame = Frame {
            top: top as u16,
            width: self.width as u16,
            height: (bottom - top + 1) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(Palette::TRANSPARENT),
            buffer: palette.indices(&band).into(),
            palette: Some(palette.into_rgb()),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        Some(frame)
    }
}

/// Each block of 255 bytes has one more for its length.
fn stored_size(frame: &Frame) -> usize {
    frame.buffer.len() * 256 / 255 + FRAME_OVERHEAD
}
