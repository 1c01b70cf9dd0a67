//! The scale on which a level's difficulty is shown.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The solver's estimate of a level's difficulty, from 1.0 to 5.0 in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema), schema(value_type = f64))]
#[serde(into = "f64", try_from = "f64")]
pub struct Rating(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a difficulty is a number from 1 to 5, such as 2.5")]
pub struct NotARating;

impl Rating {
    pub const EASIEST: Self = Self(10);
    pub const MEDIUM: Self = Self(30);
    pub const HARDEST: Self = Self(50);
    const SPAN: u32 = (Self::HARDEST.0 - Self::EASIEST.0) as u32;

    /// Where `points` lie on a scale that ends at `hardest` of them.
    pub fn of(points: u32, hardest: u32) -> Self {
        Self(Self::EASIEST.0 + (points.min(hardest) * Self::SPAN / hardest) as u8)
    }

    /// The fewest points that earn it on such a scale.
    pub fn points(self, hardest: u32) -> u32 {
        (u32::from(self.0 - Self::EASIEST.0) * hardest).div_ceil(Self::SPAN)
    }

    /// The nearest whole number, from 1 to 5.
    pub fn grade(self) -> u8 {
        (self.0 + 5) / 10
    }

    pub fn word(self) -> &'static str {
        ["Gentle", "Easy", "Medium", "Hard", "Fiendish"][usize::from(self.grade() - 1)]
    }
}

impl From<Rating> for f64 {
    fn from(Rating(tenths): Rating) -> Self {
        Self::from(tenths) / 10.0
    }
}

impl TryFrom<f64> for Rating {
    type Error = NotARating;

    fn try_from(number: f64) -> Result<Self, NotARating> {
        let tenths = (number * 10.0).round() as u8;
        (1.0..=5.0).contains(&number).then_some(Self(tenths)).ok_or(NotARating)
    }
}

impl FromStr for Rating {
    type Err = NotARating;

    fn from_str(text: &str) -> Result<Self, NotARating> {
        text.parse::<f64>().map_err(|_| NotARating)?.try_into()
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_linear_and_ends_at_five() {
        let ratings = [0, 99, 200, 400, 9000].map(|points| Rating::of(points, 400));
        assert_eq!(ratings.map(|it| it.to_string()), ["1.0", "1.9", "3.0", "5.0", "5.0"]);
        assert_eq!(ratings.map(Rating::grade), [1, 2, 3, 5, 5]);
        assert_eq!(Rating::of(Rating::MEDIUM.points(333), 333), Rating::MEDIUM);
    }

    #[test]
    fn it_travels_as_a_number_within_the_scale() {
        assert_eq!(serde_json::to_string(&"2.3".parse::<Rating>().unwrap()).unwrap(), "2.3");
        for text in ["0.9", "5.1", "NaN", "hard", ""] {
            assert_eq!(text.parse::<Rating>(), Err(NotARating), "{text}");
        }
    }
}
