//! Paints a drawing, and encodes it as a PNG.

use std::io::Write;

use anyhow::Context;
use zeno::{Cap, Fill, Join, Mask, Stroke, Style, Transform};

use super::drawing::{Colour, Drawing, Shape};
use super::{HEIGHT, WIDTH};
use crate::platform::error::Result;
use crate::platform::scheduler::Work;

/// Bounds the work of one poster. A shape costs the pixels of its bounding box, and the shapes
/// beyond this are left out. Only a graph of hundreds of very long edges gets there.
const MOST_PAINTED_PIXELS: usize = 60 * WIDTH * HEIGHT;
const CHANNELS: usize = 3;

struct Canvas {
    rgb: Vec<u8>,
    painted_pixels: usize,
}

pub fn png(drawing: &Drawing, work: &mut Work) -> Result<Vec<u8>> {
    let mut canvas = Canvas { rgb: vec![0; WIDTH * HEIGHT * CHANNELS], painted_pixels: 0 };
    for (place, shape) in &drawing.0 {
        if canvas.painted_pixels > MOST_PAINTED_PIXELS {
            break;
        }
        work.check()?;
        canvas.paint(*place, shape);
    }
    canvas.encode(work)
}

impl Canvas {
    fn paint(&mut self, place: Transform, shape: &Shape) {
        // The rasteriser would stop at a slip in the path data, and say nothing.
        debug_assert_eq!(zeno::validate_svg(&shape.path), Ok(()), "{}", shape.path);
        let fill = shape.fill.map(|colour| (colour, Style::Fill(Fill::NonZero)));
        let stroke = shape.stroke.map(|(colour, width)| {
            (colour, Style::Stroke(*Stroke::new(width).cap(Cap::Round).join(Join::Round)))
        });
        for (colour, style) in fill.into_iter().chain(stroke).filter(|_| !shape.path.is_empty()) {
            let (mask, bounds) =
                Mask::new(shape.path.as_str()).style(style).transform(Some(place)).render();
            self.painted_pixels += mask.len();
            for (y, row) in (bounds.top..).zip(mask.chunks(bounds.width.max(1) as usize)) {
                self.blend((bounds.left, y), row, colour, shape.opacity);
            }
        }
    }

    /// `coverage` is of a row of pixels, some of which may be off the canvas.
    fn blend(&mut self, (left, y): (i32, i32), coverage: &[u8], colour: Colour, opacity: f32) {
        let row =
            usize::try_from(y).ok().and_then(|y| self.rgb.chunks_mut(WIDTH * CHANNELS).nth(y));
        let Some(row) = row else { return };
        let pixels = row.chunks_exact_mut(CHANNELS).skip(left.max(0) as usize);
        let coverage = coverage.iter().skip(left.min(0).unsigned_abs() as usize);
        let [_, rgb @ ..] = colour.to_be_bytes();
        let strength = (opacity * 255.0) as u32;
        for (pixel, &covered) in pixels.zip(coverage) {
            match u32::from(covered) * strength / 255 {
                0 => {}
                255 => pixel.copy_from_slice(&rgb),
                alpha => {
                    for (old, new) in pixel.iter_mut().zip(rgb) {
                        let sum = u32::from(new) * alpha + u32::from(*old) * (255 - alpha);
                        *old = ((sum + 127) / 255) as u8;
                    }
                }
            }
        }
    }

    fn encode(&self, work: &mut Work) -> Result<Vec<u8>> {
        const ENCODING: &str = "encoding a poster";
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        // Flat colours gain little from a search for each row's best filter.
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header().context(ENCODING)?;
        let mut rows = writer.stream_writer().context(ENCODING)?;
        for row in self.rgb.chunks(WIDTH * CHANNELS) {
            work.check()?;
            rows.write_all(row).context(ENCODING)?;
        }
        rows.finish().context(ENCODING)?;
        writer.finish().context(ENCODING)?;
        Ok(file)
    }
}
