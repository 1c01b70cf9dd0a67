//! A player's way through a campaign: what a win brings to an end, and where the map's road runs.

use std::fmt::Write;

use turnstone_shared::api::{ChapterSummary, LevelId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    /// By its index.
    Chapter(usize),
    Finale,
}

/// What a win of `level` ends. No level is locked, so a chapter or a campaign ends both with its
/// last level and with the last that was left to win. `had_won` is from before this win.
pub fn milestone(
    chapters: &[ChapterSummary],
    level: &LevelId,
    had_won: &dyn Fn(&LevelId) -> bool,
) -> Option<Milestone> {
    let index = chapters.iter().position(|chapter| chapter.levels.contains(level))?;
    let ends = |chapters: &[ChapterSummary]| {
        let levels = || chapters.iter().flat_map(|chapter| &chapter.levels);
        levels().next_back() == Some(level) || levels().filter(|it| !had_won(it)).eq([level])
    };
    if ends(chapters) {
        Some(Milestone::Finale)
    } else {
        ends(&chapters[index..=index]).then_some(Milestone::Chapter(index))
    }
}

/// Pixels from the map's top left corner.
pub type MapPoint = (i32, i32);

const STRIDE: i32 = 76;
const LEAST_REGION: i32 = 380;
/// How far down each level of a region lies, so that the road winds.
const BENDS: [i32; 7] = [248, 282, 254, 288, 250, 278, 256];

/// A chapter's stretch of the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub left: i32,
    pub width: i32,
    pub stops: Vec<MapPoint>,
}

/// Regions from left to right, with so many stops each.
pub fn regions(lengths: impl IntoIterator<Item = usize>) -> Vec<Region> {
    let mut next_left = 0;
    let mut bends = BENDS.into_iter().cycle();
    let region = |length: usize| {
        let length = length as i32;
        let left = next_left;
        let width = LEAST_REGION.max(STRIDE * length + STRIDE / 2);
        next_left += width;
        let across = (0..length).map(|index| left + width * (2 * index + 1) / (2 * length));
        Region { left, width, stops: across.zip(&mut bends).collect() }
    };
    lengths.into_iter().map(region).collect()
}

/// Path data for the stretches of road that lead to the stops for which `leads_to` holds. The road
/// comes in from the left edge.
pub fn road(stops: &[MapPoint], leads_to: &dyn Fn(usize) -> bool) -> String {
    let mut data = String::new();
    let mut from: MapPoint = (0, BENDS[1]);
    for (index, &(x, y)) in stops.iter().enumerate() {
        if leads_to(index) {
            let middle = from.0.midpoint(x);
            _ = write!(data, "M{} {}C{middle} {1} {middle} {y} {x} {y}", from.0, from.1);
        }
        from = (x, y);
    }
    data
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two chapters, `abc` and `de`. Each letter is a level.
    fn after(won_before: &str, level: char) -> Option<Milestone> {
        let id = |letter: char| LevelId::from(letter.to_string());
        let chapters = ["abc", "de"].map(|letters| ChapterSummary {
            name: letters.to_owned(),
            levels: letters.chars().map(id).collect(),
            setting: None,
            landmark: None,
            ending: None,
        });
        milestone(&chapters, &id(level), &|it| won_before.contains(it.as_str()))
    }

    #[test]
    fn the_last_level_ends_its_chapter_or_the_campaign_whatever_was_skipped() {
        assert_eq!(after("ab", 'c'), Some(Milestone::Chapter(0)));
        assert_eq!(after("", 'c'), Some(Milestone::Chapter(0)));
        assert_eq!(after("", 'e'), Some(Milestone::Finale));
    }

    #[test]
    fn so_does_the_last_level_that_was_left() {
        assert_eq!(after("bc", 'a'), Some(Milestone::Chapter(0)));
        assert_eq!(after("e", 'd'), Some(Milestone::Chapter(1)));
        assert_eq!(after("acde", 'b'), Some(Milestone::Finale));
    }

    #[test]
    fn any_other_win_ends_nothing() {
        assert_eq!(after("a", 'b'), None);
        assert_eq!(after("abcde", 'b'), None);
        assert_eq!(after("abcde", 'x'), None);
    }

    #[test]
    fn regions_adjoin_and_their_stops_are_a_stride_apart() {
        let regions = regions([5, 2, 12, 0, 1]);
        for pair in regions.windows(2) {
            assert_eq!(pair[0].left + pair[0].width, pair[1].left);
        }
        let stops: Vec<_> = regions.iter().flat_map(|region| region.stops.clone()).collect();
        assert_eq!(stops.len(), 20);
        assert!(stops.windows(2).all(|pair| pair[1].0 - pair[0].0 >= STRIDE));
    }

    #[test]
    fn a_road_has_only_the_stretches_that_are_asked_for() {
        let stops = [(10, 1), (30, 2), (50, 3)];
        assert_eq!(road(&stops, &|index| index == 2), "M30 2C40 2 40 3 50 3");
    }
}
