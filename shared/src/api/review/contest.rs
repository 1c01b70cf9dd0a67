//! Studying a contest: bots of equal skill play it, to show which side it favours.

use super::study::{BotGames, StudyBuilder};
use crate::core::game::{GameKind, Setup, Status};
use crate::engine::contest::BotSkill;
use crate::engine::erased::{AnyLevel, AnyRun};

pub(super) fn study(level: &dyn AnyLevel, builder: &mut StudyBuilder) {
    for skill in BotSkill::ALL {
        let row = builder.study.bot_games.len();
        let deadline = builder.deadline(BotSkill::ALL.len());
        builder.study.bot_games.push(BotGames { skill, ..BotGames::default() });
        for round in 0..BotGames::ENOUGH {
            let mut run = level.start(&Setup { seed: format!("bout {round}") });
            if play_out(&mut *run, skill, deadline, builder).is_none() {
                break;
            }
            let bot_games = &mut builder.study.bot_games[row];
            bot_games.games += 1;
            bot_games.turns += run.turns();
            for (wins, &seat) in bot_games.wins.iter_mut().zip(GameKind::Contest.seats()) {
                *wins += u32::from(run.status(seat) == Status::Won);
            }
        }
    }
}

/// `None` if the game was not finished in time.
fn play_out(
    run: &mut dyn AnyRun,
    skill: BotSkill,
    deadline: u64,
    builder: &mut StudyBuilder,
) -> Option<()> {
    while let Some(seat) = run.to_move() {
        builder.pace(deadline).continue_value()?;
        let action = run.as_contest()?.bot_move(skill)?;
        run.apply(seat, &action).ok()?;
    }
    Some(())
}
