//! What a bot has seen of the enemy, and where it supposes those in the fog to be.

use std::collections::VecDeque;

use super::Situation;
use crate::core::cell::Cell;
use crate::core::random::Random;
use crate::games::ctf::{Event, MOST_UNITS, SeenFlag, UnitId, View};

/// Habits are judged by so many of the latest encounters, so that a change of them is noticed.
const ENCOUNTERS: usize = 16;

#[derive(Clone, Default)]
pub struct Memory {
    /// The view from which the present round is planned.
    latest: Option<View>,
    /// By rank, the enemies that have been seen since they were last tagged.
    sightings: [Option<Sighting>; MOST_UNITS],
    /// Where our flag was last known to be, while it is carried.
    theft: Option<Sighting>,
    encounters: VecDeque<Encounter>,
    /// By rank, how many runs of each of our units have ended, in a score or a tag.
    raids: [usize; MOST_UNITS],
}

#[derive(Clone, Copy)]
struct Sighting {
    cell: Cell,
    /// The age of the game at the time.
    moves: u32,
}

/// A round that began with enemies close by, and where each was seen to end it.
#[derive(Clone)]
pub struct Encounter {
    pub before: View,
    pub ends: Vec<(UnitId, Cell)>,
}

/// An enemy, seen or supposed.
#[derive(Clone, Copy)]
pub struct Enemy {
    pub cell: Cell,
    pub has_flag: bool,
}

impl Memory {
    pub fn observe(&mut self, view: &View, events: &[&Event]) {
        if self.latest.as_ref().is_some_and(|latest| latest.moves == view.moves) {
            return;
        }
        if let Some(before) = self.latest.replace(view.clone()) {
            events.iter().for_each(|event| self.hear(&before, view, event));
            self.note_encounter(before, view, events);
        }
        if view.flags[view.team] == SeenFlag::Home {
            self.theft = None;
        }
        for enemy in view.enemies() {
            let sighting = Some(Sighting { cell: enemy.cell(), moves: view.moves });
            let is_thief = view.carries(enemy.id);
            self.sightings[enemy.id.rank()] = sighting.filter(|_| !is_thief);
            self.theft = if is_thief { sighting } else { self.theft };
        }
    }

    fn hear(&mut self, before: &View, view: &View, event: &Event) {
        match *event {
            Event::Tagged { unit, .. } if unit.team() == view.team => self.raids[unit.rank()] += 1,
            Event::Tagged { unit, .. } => self.sightings[unit.rank()] = None,
            Event::FlagTaken { flag, x, y } if flag == view.team => {
                self.theft = Some(Sighting { cell: Cell::new(x, y), moves: view.moves });
            }
            Event::FlagDropped { flag, .. } if flag == view.team => self.theft = None,
            Event::Scored { team } if team == view.team => {
                if let SeenFlag::Carried { unit } = before.flags[team.other()] {
                    self.raids[unit.rank()] += 1;
                }
            }
            _ => {}
        }
    }

    fn note_encounter(&mut self, before: View, after: &View, events: &[&Event]) {
        let end_of = |id| {
            let moved = events.iter().find_map(|event| match **event {
                Event::Moved { unit, x, y } if unit == id => Some(Cell::new(x, y)),
                _ => None,
            });
            let stood = after
                .unit(id)
                .map(|unit| unit.cell())
                .filter(|&cell| before.unit(id).is_some_and(|unit| unit.cell() == cell));
            Some((id, moved.or(stood)?))
        };
        let close = before.enemies().filter(|enemy| {
            !enemy.is_winded()
                && before.friends().any(|own| own.cell().chebyshev(enemy.cell()) <= 2)
        });
        let ends: Vec<_> = close.filter_map(|enemy| end_of(enemy.id)).collect();
        if !ends.is_empty() {
            self.encounters.push_front(Encounter { before, ends });
            self.encounters.truncate(ENCOUNTERS);
        }
    }

    pub fn encounters(&self) -> impl Iterator<Item = &Encounter> {
        self.encounters.iter()
    }

    /// A number that differs between units, and changes with each raid.
    pub fn raid_number(&self, unit: UnitId) -> usize {
        self.raids[unit.rank()] * MOST_UNITS + unit.rank()
    }

    /// The enemies in sight, and those that the bot still reckons with.
    pub fn enemies(&self, situation: &Situation, random: &mut Random) -> Vec<Enemy> {
        let view = situation.view;
        let seen =
            view.enemies().map(|it| Enemy { cell: it.cell(), has_flag: view.carries(it.id) });
        let mut enemies: Vec<_> = seen.collect();
        let age = |sighting: &Sighting| (view.moves - sighting.moves) / 2;
        let is_recent =
            |sighting: &&Sighting| (1..=situation.style.memory).contains(&age(sighting));
        for sighting in self.sightings.iter().flatten().filter(is_recent) {
            let last = Enemy { cell: sighting.cell, has_flag: false };
            enemies.extend(last.supposed(situation, age(sighting), random));
        }
        let is_thief_hidden = view.flags[view.team] == SeenFlag::Away;
        if let Some(theft) = self.theft.filter(|_| is_thief_hidden && situation.style.memory > 0) {
            let last = Enemy { cell: theft.cell, has_flag: true };
            enemies.extend(last.supposed(situation, age(&theft), random));
        }
        enemies
    }
}

impl Enemy {
    /// Where it is after some rounds in the fog: a defender where it was, and a raider as far on
    /// its way as it can be unseen.
    fn supposed(self, situation: &Situation, rounds: u32, random: &mut Random) -> Option<Self> {
        let Situation { level, view, course, .. } = situation;
        let team = view.team.other();
        let mut trail = vec![self.cell];
        if !level.in_zone(team, self.cell) {
            let run = course.run(team, self.has_flag, self.cell, random).into_iter();
            // Had it reached the flag, we would have been told.
            let run = run.take_while(|&cell| cell != level.flag_home(view.team));
            trail.extend(run.take(rounds as usize));
        }
        let cell = trail.into_iter().rfind(|&cell| !view.in_sight(level, cell))?;
        Some(Self { cell, ..self })
    }
}
