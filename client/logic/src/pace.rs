//! The time that an online game allows for a move, in words.

const MINUTE: u32 = 60;
const HOUR: u32 = 60 * MINUTE;
const DAY: u32 = 24 * HOUR;

/// The seconds that a new game offers.
pub const PACES: [u32; 9] =
    [30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 8 * HOUR, DAY, 3 * DAY];

/// In the largest unit that loses nothing, such as `2 minutes a move`.
pub fn describe(seconds: u32) -> String {
    let units = [(DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")];
    let exact = units.into_iter().find(|(size, _)| seconds.is_multiple_of(*size));
    let (size, unit) = exact.unwrap_or((1, "second"));
    let plural = if seconds == size { "" } else { "s" };
    format!("{} {unit}{plural} a move", seconds / size)
}

/// As a clock reads: `4:05`, or from an hour up `7 h 59 min` and `2 d 23 h`.
pub fn time_left(millis: i64) -> String {
    let seconds = u32::try_from((millis.max(0) + 999) / 1000).unwrap_or(u32::MAX);
    match seconds {
        ..HOUR => format!("{}:{:02}", seconds / MINUTE, seconds % MINUTE),
        HOUR..DAY => format!("{} h {} min", seconds / HOUR, seconds % HOUR / MINUTE),
        DAY.. => format!("{} d {} h", seconds / DAY, seconds % DAY / HOUR),
    }
}

#[cfg(test)]
mod tests {
    use turnstone_shared::core::limits::PACE_SECONDS;

    use super::*;

    #[test]
    fn the_offer_spans_all_that_the_server_allows() {
        assert_eq!(PACES[0]..=PACES[PACES.len() - 1], PACE_SECONDS);
    }

    #[test]
    fn a_pace_is_never_rounded() {
        let expected = ["1 minute", "90 seconds", "36 hours", "3 days"];
        assert_eq!(
            [60, 90, 36 * HOUR, 3 * DAY].map(describe),
            expected.map(|it| format!("{it} a move"))
        );
    }

    #[test]
    fn a_clock_reads_zero_only_once_the_time_is_up() {
        let readings = [-5, 1, 3_599_000, 3_600_000, 259_199_000].map(time_left);
        assert_eq!(readings, ["0:00", "0:01", "59:59", "1 h 0 min", "2 d 23 h"]);
    }
}
