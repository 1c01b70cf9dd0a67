//! What the three skills differ in.

use crate::engine::contest::BotSkill;

#[derive(Clone, Copy)]
pub struct Style {
    /// The percentage of rounds in which a unit just stands there.
    pub dawdling: usize,
    /// The same again for a defender. Defence is the stronger art, so this is what lets a good raid
    /// through.
    pub lapses: usize,
    /// The least that a unit minds being tagged, as a percentage of what it would lose.
    pub caution: usize,
    /// The most that chance adds to that in a round.
    pub jitters: usize,
    /// The most rounds that a raider goes out of its way for an intruder without the flag.
    pub detour: i32,
    /// How much worse than the best a step in a duel may be, in tenths of a round. It keeps the bot
    /// from being read.
    pub whim: usize,
    /// For how many rounds it reckons with an enemy that has gone out of sight.
    pub memory: u32,
    /// The detour, in tenths of a round, that is worth taking to avoid a cell beside a defender.
    pub wariness: i32,
    pub foresight: Foresight,
}

/// What a bot expects of an enemy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foresight {
    /// That it stays where it is.
    None,
    /// That it does what most players do.
    Typical,
    /// That it does what it has lately done.
    Learnt,
}

impl Style {
    pub fn of(skill: BotSkill) -> Self {
        match skill {
            BotSkill::Easy => Self {
                dawdling: 15,
                lapses: 0,
                caution: 0,
                jitters: 0,
                detour: 3,
                whim: 0,
                memory: 0,
                wariness: 0,
                foresight: Foresight::None,
            },
            BotSkill::Medium => Self {
                dawdling: 4,
                lapses: 35,
                caution: 50,
                jitters: 100,
                detour: 0,
                whim: 12,
                memory: 6,
                wariness: 16,
                foresight: Foresight::Typical,
            },
            BotSkill::Hard => Self {
                dawdling: 0,
                lapses: 0,
                caution: 80,
                jitters: 150,
                detour: 1,
                whim: 5,
                memory: 6,
                wariness: 45,
                foresight: Foresight::Learnt,
            },
        }
    }
}
