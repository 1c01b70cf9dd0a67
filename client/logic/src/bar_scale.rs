//! Where the bars of a chart lie along their common track.

/// Bars start at zero, and those below it run to the left.
pub struct BarScale {
    lowest: f64,
    highest: f64,
}

/// A bar's place, in hundredths of the track.
#[derive(Debug, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub length: u32,
}

impl BarScale {
    /// An infinite value reaches twice as far as the longest that is finite.
    pub fn fitting(values: &[f64]) -> Self {
        let finite = values.iter().filter(|value| value.is_finite());
        let longest = finite.fold(0.0, |longest, value| value.abs().max(longest));
        let limit = if longest > 0.0 { 2.0 * longest } else { 1.0 };
        let values = values.iter().map(|value| value.clamp(-limit, limit));
        Self { lowest: values.clone().fold(0.0, f64::min), highest: values.fold(0.0, f64::max) }
    }

    pub fn span(&self, value: f64) -> Span {
        let range = (self.highest - self.lowest).max(f64::MIN_POSITIVE);
        let place = |value: f64| {
            let along = value.clamp(self.lowest, self.highest) - self.lowest;
            (100.0 * along / range).round() as u32
        };
        let start = place(value.min(0.0));
        Span { start, length: place(value.max(0.0)) - start }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(values: &[f64]) -> Vec<(u32, u32)> {
        let scale = BarScale::fitting(values);
        values.iter().map(|&value| scale.span(value)).map(|it| (it.start, it.length)).collect()
    }

    #[test]
    fn a_negative_bar_ends_where_the_others_begin() {
        assert_eq!(spans(&[-9.0, 5.0, 11.0]), [(0, 45), (45, 25), (45, 55)]);
        assert_eq!(spans(&[1.0, 4.0]), [(0, 25), (0, 100)]);
    }

    #[test]
    fn zero_and_infinity_have_a_place() {
        assert_eq!(spans(&[0.0, 0.0]), [(0, 0), (0, 0)]);
        assert_eq!(spans(&[f64::INFINITY, 3.0]), [(0, 100), (0, 50)]);
        assert_eq!(spans(&[f64::NEG_INFINITY, f64::INFINITY]), [(0, 50), (50, 50)]);
    }
}
