//! One simulated player: when they come, what they choose, and when they leave for good.
//!
//! The numbers here are guesses that give curves of a familiar shape. None was fitted to people.

use anyhow::Result;
use turnstone_shared::core::game::Status;
use turnstone_shared::core::random::Random;
use turnstone_shared::engine::search::Learner;

use super::Course;
use super::sitting::{Sitting, Talent};

const MINUTE: i64 = 60_000;
/// In minutes of the UTC day.
const VISITS_BEGIN: std::ops::Range<usize> = 6 * 60..22 * 60;
const BEDTIME: i64 = 23 * 60;
const MOST_SITTINGS_IN_A_VISIT: usize = 6;
/// After so many sittings without a win they go on to the next level.
const SITTINGS_BEFORE_SKIPPING: u32 = 3;

// Each of these is a chance in a hundred.
const COMES_AT_THE_LAUNCH: usize = 20;
const PLAYS_THEIR_FAVOURITE: usize = 80;
const STOPS_AFTER_FAILING: usize = 50;
/// Divided by the number of their visits, so those who have stayed tend to stay.
const LEAVES_AFTER_A_VISIT: usize = 30;
/// Added if the visit ended in failure.
const LEAVES_FRUSTRATED: usize = 12;

pub struct Person {
    pub name: String,
    /// The day of their first visit, from 0.
    pub arrival: u32,
    /// All their chance comes from it, so nobody depends on who else there is.
    random: Random,
    talent: Talent,
    /// The chance in a hundred that they come on any day, until they leave.
    habit: usize,
    favourite: usize,
    visits: usize,
    has_left: bool,
    /// By course.
    progress: Vec<Progress>,
}

#[derive(Clone, Copy)]
struct Progress {
    level: usize,
    failed_sittings: u32,
    learner: Learner,
}

impl Person {
    pub fn new(name: String, days: u32, courses: &[Course]) -> Self {
        let mut random = Random::from_seed(&name);
        let talent = Talent::draw(&mut random);
        let is_early = random.chance(COMES_AT_THE_LAUNCH);
        let start = Progress { level: 0, failed_sittings: 0, learner: talent.learner() };
        Self {
            name,
            arrival: if is_early { 0 } else { random.below(days as usize) as u32 },
            talent,
            habit: 20 + random.below(71),
            favourite: any_course(courses, &mut random),
            visits: 0,
            has_left: false,
            progress: vec![start; courses.len()],
            random,
        }
    }

    /// What they play on a day, given its number and its first millisecond. Often nothing.
    pub fn live(&mut self, day: u32, midnight: i64, courses: &[Course]) -> Result<Vec<Sitting>> {
        let is_around = day > self.arrival && !self.has_left;
        let comes = day == self.arrival || (is_around && self.random.chance(self.habit));
        if !comes {
            return Ok(Vec::new());
        }
        let Some(course) = self.choose_course(courses) else { return Ok(Vec::new()) };
        let minute = VISITS_BEGIN.start + self.random.below(VISITS_BEGIN.len());
        let mut now = midnight + minute as i64 * MINUTE;
        let mut sittings = Vec::new();
        let mut has_failed = false;
        for _ in 0..=self.random.below(MOST_SITTINGS_IN_A_VISIT) {
            let progress = &mut self.progress[course];
            let Some(&level) = courses[course].get(progress.level) else { break };
            let sitting = self.talent.sit(level, &mut progress.learner, now, &mut self.random)?;
            has_failed = sitting.status != Status::Won;
            progress.failed_sittings += u32::from(has_failed);
            if !has_failed || progress.failed_sittings == SITTINGS_BEFORE_SKIPPING {
                let learner = self.talent.learner();
                *progress = Progress { level: progress.level + 1, failed_sittings: 0, learner };
            }
            now = sitting.log.last().map_or(now, |entry| entry.at) + MINUTE / 4;
            sittings.push(sitting);
            let is_late = now >= midnight + BEDTIME * MINUTE;
            if is_late || (has_failed && self.random.chance(STOPS_AFTER_FAILING)) {
                break;
            }
        }
        self.visits += 1;
        let frustration = if has_failed { LEAVES_FRUSTRATED } else { 0 };
        self.has_left = self.random.chance(LEAVES_AFTER_A_VISIT / self.visits + frustration);
        Ok(sittings)
    }

    /// `None` once they have been through every one.
    fn choose_course(&mut self, courses: &[Course]) -> Option<usize> {
        let is_loyal = self.random.chance(PLAYS_THEIR_FAVOURITE);
        let wanted = if is_loyal { self.favourite } else { any_course(courses, &mut self.random) };
        let mut in_turn = (wanted..courses.len()).chain(0..wanted);
        in_turn.find(|&course| self.progress[course].level < courses[course].len())
    }
}

/// A longer campaign draws more players.
fn any_course(courses: &[Course], random: &mut Random) -> usize {
    let tickets =
        courses.iter().enumerate().flat_map(|(course, all)| all.iter().map(move |_| course));
    random.pick(&tickets.collect::<Vec<_>>()).copied().unwrap_or(0)
}
