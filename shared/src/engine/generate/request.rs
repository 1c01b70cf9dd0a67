//! What a level is asked to be.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::rating::Rating;

pub const USUAL_EFFORT: u32 = 10;
pub const MOST_EFFORT: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub seed: String,
    /// The most ground that the level may cover.
    pub size: Size,
    /// Without any one of these mechanics, the level must be unsolvable or have another par.
    pub needs: Vec<String>,
    /// Further mechanics whose pieces it may have.
    pub allows: Vec<String>,
    pub par: Span,
    /// What to aim for, which is no promise. Without it, the harder the better.
    pub difficulty: Option<Rating>,
    /// How long to look for a better level, in units of about a tenth of a second.
    pub effort: u32,
}

/// What can be asked of a game's generator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GeneratorOffer {
    pub mechanics: Vec<String>,
    pub sides: Span,
    pub pars: Span,
    /// A request that it meets easily, without a seed.
    pub usual: Request,
}

/// A kind of level that a game's generator makes well.
pub struct Theme {
    pub size: Size,
    pub par: Span,
    pub needs: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

/// A range that includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub least: u32,
    pub most: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRequest {
    #[error("There is no mechanic `{name}`. This game has: {}.", known.join(", "))]
    NoSuchMechanic { name: String, known: Vec<String> },
    #[error("The width and the height must each be from {0}.")]
    Size(Span),
    #[error("The par range runs backward: {0}.")]
    BackwardPar(Span),
    #[error("The par range must lie within {0}.")]
    Par(Span),
    #[error("The effort must be from 1 to {MOST_EFFORT}.")]
    Effort,
}

impl Request {
    /// Whether the level may have the pieces of this mechanic.
    pub fn permits(&self, mechanic: &str) -> bool {
        self.needs.iter().chain(&self.allows).any(|name| name == mechanic)
    }

    /// Whether the level should resist careless players.
    pub fn wants_resistance(&self) -> bool {
        self.difficulty.is_none_or(|rating| rating >= Rating::MEDIUM)
    }

    /// Checks that a generator with this offer can be asked for it.
    ///
    /// # Errors
    /// The first limit that it breaks.
    pub fn check(&self, offer: &GeneratorOffer) -> Result<(), BadRequest> {
        let known = &offer.mechanics;
        if let Some(name) = self.needs.iter().chain(&self.allows).find(|it| !known.contains(it)) {
            return Err(BadRequest::NoSuchMechanic { name: name.clone(), known: known.clone() });
        }
        let Self { size: Size { width, height }, par, effort, .. } = *self;
        let rules = [
            (offer.sides.holds(width) && offer.sides.holds(height), BadRequest::Size(offer.sides)),
            (par.least <= par.most, BadRequest::BackwardPar(par)),
            (
                offer.pars.holds(par.least) && offer.pars.holds(par.most),
                BadRequest::Par(offer.pars),
            ),
            ((1..=MOST_EFFORT).contains(&effort), BadRequest::Effort),
        ];
        rules.into_iter().try_for_each(|(holds, fault)| if holds { Ok(()) } else { Err(fault) })
    }
}

impl Theme {
    pub const fn new(size: (u32, u32), par: (u32, u32), needs: &'static [&'static str]) -> Self {
        Self { size: Size { width: size.0, height: size.1 }, par: Span::new(par.0, par.1), needs }
    }

    pub fn request(&self, seed: &str) -> Request {
        Request {
            seed: seed.to_owned(),
            size: self.size,
            needs: self.needs.iter().map(|&name| name.to_owned()).collect(),
            allows: Vec::new(),
            par: self.par,
            difficulty: None,
            effort: USUAL_EFFORT,
        }
    }
}

impl Span {
    pub const fn new(least: u32, most: u32) -> Self {
        Self { least, most }
    }

    pub fn holds(self, number: u32) -> bool {
        self.gap(number) == 0
    }

    /// How far outside it a number lies.
    pub fn gap(self, number: u32) -> u32 {
        self.least.saturating_sub(number) + number.saturating_sub(self.most)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.least, self.most)
    }
}

impl FromStr for Span {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = pair(text, '-').ok_or("expected a number or a range, such as 8-12")?;
        Ok(Self { least, most })
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) =
            pair(text, 'x').ok_or("expected a width and a height, such as 6x5")?;
        Ok(Self { width, height })
    }
}

/// Two numbers with a mark between them, or one that stands for both.
fn pair(text: &str, mark: char) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(mark).unwrap_or((text, text));
    Some((first.parse().ok()?, second.parse().ok()?))
}
