//! Chooses the colours of one frame.
//!
//! The art is flat colours with soft edges. A palette of averages would shift those colours a
//! little differently in each frame, and whatever moved would leave a trail. So this one holds only
//! colours that are in the picture, the common ones first.

pub type Rgba = [u8; 4];

const MOST_COLOURS: usize = 255;

pub struct Palette {
    /// The first stands for a pixel that has not changed.
    entries: Vec<Rgba>,
    /// Every colour of the picture, in order of its key.
    shades: Vec<Shade>,
}

struct Shade {
    key: u32,
    pixels: u64,
    /// The nearest entry so far, and the square of the distance to it.
    entry: u8,
    error: u64,
}

impl Palette {
    pub const TRANSPARENT: u8 = 0;

    /// Each entry in turn is the colour whose pixels are, all together, served worst without it.
    pub fn of(pixels: &[Option<Rgba>]) -> Self {
        let mut shades = count(pixels);
        let mut entries = vec![Rgba::default()];
        while entries.len() <= MOST_COLOURS
            && let Some(worst) = shades.iter().max_by_key(|shade| shade.pixels * shade.error)
            && worst.error > 0
        {
            let chosen = worst.key.to_le_bytes();
            for shade in &mut shades {
                let error = distance(shade.key.to_le_bytes(), chosen);
                if error < shade.error {
                    shade.error = error;
                    shade.entry = entries.len() as u8;
                }
            }
            entries.push(chosen);
        }
        Self { entries, shades }
    }

    /// For the pixels that it was made of.
    pub fn indices(&self, pixels: &[Option<Rgba>]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(PartialEq::eq) {
            let find = |colour: Rgba| {
                self.shades.binary_search_by_key(&u32::from_le_bytes(colour), |it| it.key).ok()
            };
            let entry = run[0].and_then(find).map_or(Self::TRANSPARENT, |at| self.shades[at].entry);
            indices.resize(indices.len() + run.len(), entry);
        }
        indices
    }

    pub fn into_rgb(self) -> Vec<u8> {
        self.entries.into_iter().flat_map(|[red, green, blue, _]| [red, green, blue]).collect()
    }
}

fn count(pixels: &[Option<Rgba>]) -> Vec<Shade> {
    let runs = pixels.chunk_by(PartialEq::eq);
    let mut runs: Vec<(u32, u64)> =
        runs.filter_map(|run| Some((u32::from_le_bytes(run[0]?), run.len() as u64))).collect();
    runs.sort_unstable_by_key(|&(key, _)| key);
    let shade = |alike: &[(u32, u64)]| Shade {
        key: alike[0].0,
        pixels: alike.iter().map(|&(_, length)| length).sum(),
        entry: Palette::TRANSPARENT,
        error: u32::MAX.into(),
    };
    runs.chunk_by(|one, other| one.0 == other.0).map(shade).collect()
}

/// Squared, and weighted as the eye weighs red, green and blue.
fn distance(one: Rgba, other: Rgba) -> u64 {
    let apart = |channel: usize| u64::from(one[channel].abs_diff(other[channel]));
    3 * apart(0) * apart(0) + 4 * apart(1) * apart(1) + 2 * apart(2) * apart(2)
}
