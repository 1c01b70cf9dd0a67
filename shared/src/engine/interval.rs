//! Shares with their 95% intervals.

use std::fmt;

use serde::{Deserialize, Serialize};

/// 95% of a normal distribution lies within so many deviations of its mean.
const Z: f64 = 1.959_964;

/// A share from 0 to 1, or a difference of two, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(utoipa::ToSchema))]
pub struct Interval {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// Wilson's interval, which stays honest for few trials and near 0 or 1. A trial that is a
    /// success in part, such as a draw, only lessens the variance, so it then errs on the wide side.
    pub fn of_share(successes: f64, trials: f64) -> Self {
        let value = successes / trials;
        let prior = Z * Z;
        let centre = (successes + prior / 2.0) / (trials + prior);
        let reach = Z * (trials * value * (1.0 - value) + prior / 4.0).sqrt() / (trials + prior);
        Self {
            value,
            low: (centre - reach).clamp(0.0, value),
            high: (centre + reach).clamp(value, 1.0),
        }
    }

    /// Newcombe's interval for the difference of two independent shares.
    #[must_use]
    pub fn less(self, other: Self) -> Self {
        let value = self.value - other.value;
        Self {
            value,
            low: value - (self.value - self.low).hypot(other.high - other.value),
            high: value + (self.high - self.value).hypot(other.value - other.low),
        }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, low, high] = [self.value, self.low, self.high].map(|share| share * 100.0);
        write!(f, "{value:.1}% (95% interval {low:.1} to {high:.1})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_has_wilsons_interval() {
        for (successes, trials, expected) in [
            (81.0, 263.0, "30.8% (95% interval 25.5 to 36.6)"),
            (0.0, 20.0, "0.0% (95% interval 0.0 to 16.1)"),
            (1.0, 1.0, "100.0% (95% interval 20.7 to 100.0)"),
        ] {
            assert_eq!(Interval::of_share(successes, trials).to_string(), expected);
        }
    }

    /// Two of the worked examples in Newcombe's paper of 1998.
    #[test]
    fn a_difference_has_newcombes_interval() {
        let difference = |a, m, b, n| Interval::of_share(a, m).less(Interval::of_share(b, n));
        assert_eq!(
            difference(56.0, 70.0, 48.0, 80.0).to_string(),
            "20.0% (95% interval 5.2 to 33.4)"
        );
        assert_eq!(
            difference(0.0, 10.0, 0.0, 20.0).to_string(),
            "0.0% (95% interval -16.1 to 27.8)"
        );
    }
}
