//! A player's days of dailies, as a streak and as months.

use std::iter;

use turnstone_shared::api::{CalendarDay, CalendarMonth, Streak};

use crate::platform::day::Day;
use crate::store::DayRecord;

const MOST_MONTHS: usize = 12;

/// A day without dailies breaks no streak, and neither does today before it is over.
pub fn streak(days: &[DayRecord], today: Day) -> Streak {
    let decided = days.iter().filter(|record| record.is_won || record.day < today);
    decided.fold(Streak::default(), |so_far, record| {
        let current = if record.is_won { so_far.current + 1 } else { 0 };
        Streak { current, longest: so_far.longest.max(current) }
    })
}

/// `days` are in order, and end with today at the latest.
pub fn calendar(days: &[DayRecord], today: Day) -> Vec<CalendarMonth> {
    let earliest = days.first().map_or(today, |record| record.day).first_of_month();
    let firsts = iter::successors(Some(today.first_of_month()), |first| {
        (*first > earliest).then(|| first.previous().first_of_month())
    });
    let mut months: Vec<_> = firsts.take(MOST_MONTHS).map(|first| month(first, days)).collect();
    months.reverse();
    months
}

fn month(first: Day, days: &[DayRecord]) -> CalendarMonth {
    let dates = iter::successors(Some(first), |day| Some(day.next()));
    let describe = |day: Day| {
        let place = days.binary_search_by_key(&day, |record| record.day).ok();
        CalendarDay { day: day.to_string(), won: place.map(|place| days[place].is_won) }
    };
    CalendarMonth {
        name: first.month_name(),
        first_weekday: first.weekday() as u8,
        days: dates.take_while(|day| day.first_of_month() == first).map(describe).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(day: &str, is_won: bool) -> DayRecord {
        DayRecord { day: day.parse().unwrap(), is_won }
    }

    #[test]
    fn months_are_whole_and_run_from_the_first_daily() {
        let days = [record("2027-12-31", true), record("2028-02-02", false)];
        let months = calendar(&days, days[1].day);
        let shapes = months.iter().map(|it| (it.name.as_str(), it.first_weekday, it.days.len()));
        assert_eq!(
            Vec::from_iter(shapes),
            [("December 2027", 2, 31), ("January 2028", 5, 31), ("February 2028", 1, 29)]
        );
        assert_eq!(months[0].days[30].won, Some(true));
        let february = months[2].days[..3].iter().map(|day| day.won);
        assert_eq!(Vec::from_iter(february), [None, Some(false), None]);
    }

    #[test]
    fn a_calendar_goes_back_a_year_at_most() {
        let months = calendar(&[record("2020-01-01", true)], "2028-03-06".parse().unwrap());
        assert_eq!((months.len(), months[0].name.as_str()), (12, "April 2027"));
    }
}
