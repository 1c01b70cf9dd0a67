//! Making one daily, from seeds that the operating system draws.

use std::sync::Arc;

use anyhow::{Context, Result};
use turnstone_shared::api::{DailyId, Rating};
use turnstone_shared::core::game::{Seat, Setup, Status};
use turnstone_shared::engine::contest::BotSkill;
use turnstone_shared::engine::erased::{AnyGame, AnyLevel};
use turnstone_shared::engine::generate::Generated;
use turnstone_shared::engine::level_file::Header;
use turnstone_shared::engine::proof::Proof;

use crate::platform::day::Day;
use crate::platform::random;
use crate::platform::scheduler::{Priority, Scheduler, Work};
use crate::services::catalog::load_valid;
use crate::services::catalog::shipped::{Campaign, DailySource, ShippedLevel};
use crate::store::{NewDaily, NewRevision};

/// How many seeds of a contest may turn out too hard before it is given up.
const MOST_SEEDS: usize = 200;
/// The same for seeds from which the generator finds nothing, each of which costs seconds.
const MOST_SEARCHES: usize = 5;

/// How a game's dailies are made.
#[derive(Clone)]
pub struct Recipe {
    game: &'static dyn AnyGame,
    source: DailySource,
    levels: Arc<[ShippedLevel]>,
}

/// A level that is known to be winnable from its seed.
struct Made {
    level: Arc<dyn AnyLevel>,
    seed: String,
    bot: Option<BotSkill>,
    proof: Option<Proof>,
    par: Option<u32>,
    difficulty: Option<Rating>,
}

impl Recipe {
    pub fn of(campaign: &Campaign) -> Option<Self> {
        let source = campaign.daily.clone()?;
        Some(Self { game: campaign.game, source, levels: campaign.levels.as_slice().into() })
    }

    pub fn game(&self) -> &'static str {
        self.game.info().id
    }

    pub async fn make(&self, day: Day, scheduler: &Scheduler) -> Result<NewDaily> {
        let recipe = self.clone();
        let Made { level, seed, bot, proof, par, difficulty } =
            scheduler.run(Priority::Background, move |work| Ok(recipe.find(day, work))).await??;

        let game = self.game.info();
        let name = format!("{}, {}", game.name, day.short_name());
        let file = level.normalised(&Header { id: None, name: name.clone() });
        let level = DailyId { game: game.id.to_owned(), day: day.to_string() }.level();
        let revision = NewRevision { level, game, name, file, proof, par, difficulty };
        Ok(NewDaily { day, revision, seed, bot })
    }

    fn find(&self, day: Day, work: &mut Work) -> Result<Made> {
        match &self.source {
            DailySource::Generator {} => generate(self.game, day, work),
            DailySource::Campaign { levels, bot } => {
                let id = levels.iter().cycle().nth(day.weekday()).context("it lists no levels")?;
                let shipped = self.levels.iter().find(|level| level.id == *id);
                reseed(
                    shipped.with_context(|| format!("the campaign has no level {id}"))?,
                    *bot,
                    work,
                )
            }
        }
    }
}

fn generate(game: &dyn AnyGame, day: Day, work: &mut Work) -> Result<Made> {
    let generator = game.generator().context("the game has no generator")?;
    let header = Header { id: None, name: day.to_string() };
    let mut search = || {
        let request = generator.daily(day.number(), &random::seed());
        let generated = generator.generate(&request, &header, &mut |_| work.flow());
        generated.map(|generated| (request.seed, generated))
    };
    let found = (1..MOST_SEARCHES).fold(search(), |found, _| found.or_else(|_| search()));
    let (seed, Generated { file, proof, estimate, .. }) = found?;

    let level = load_valid(game, &file)?.level;
    let proof = Proof::from_iter(proof);
    let par = Some(proof.turns(&*level)?);
    Ok(Made { level, seed, bot: None, proof: Some(proof), par, difficulty: Some(estimate.rating) })
}

fn reseed(shipped: &ShippedLevel, bot: Option<BotSkill>, work: &mut Work) -> Result<Made> {
    let level = Arc::clone(&shipped.level);
    let bot = level.contest().map(|_| bot.unwrap_or_default());
    let is_fair = |seed: &String| bot.is_none_or(|bot| can_be_won(&*level, seed, bot));
    let seed =
        (0..MOST_SEEDS).map_while(|_| work.check().ok().map(|()| random::seed())).find(is_fair);
    let seed = seed.with_context(|| format!("no seed of {} was won", shipped.id))?;
    let proof = shipped.proof.clone();
    Ok(Made { level, seed, bot, proof, par: shipped.par, difficulty: shipped.difficulty })
}

/// The opponent answers the same moves in the same way, so a bot's win is open to anyone. The easy
/// bot's needs no lucky guess: in Mines it is the scout that never gambles.
fn can_be_won(level: &dyn AnyLevel, seed: &str, opponent: BotSkill) -> bool {
    let mut run = level.start(&Setup { seed: seed.to_owned() });
    while let Some(seat) = run.to_move() {
        let skill = if seat == Seat::FIRST { BotSkill::Easy } else { opponent };
        let action = run.as_contest().and_then(|contest| contest.bot_move(skill));
        if action.is_none_or(|action| run.apply(seat, &action).is_err()) {
            return false;
        }
    }
    run.status(Seat::FIRST) == Status::Won
}

#[cfg(test)]
mod tests {
    use turnstone_shared::core::json::parse;
    use turnstone_shared::games::mines::Board;

    use super::*;
    use crate::services::catalog::shipped::campaigns;

    #[tokio::test]
    async fn every_weekdays_minefield_has_clues_and_is_won_by_the_scout_that_never_gambles() {
        let mut recipes = campaigns().unwrap().iter().filter_map(Recipe::of);
        let recipe = recipes.find(|recipe| recipe.game() == "mines").unwrap();
        for day in std::iter::successors(Some(Day::at(0)), |day| Some(day.next())).take(7) {
            let recipe = recipe.clone();
            let find = move |work: &mut Work| Ok(recipe.find(day, work)?);
            let made = Scheduler::default().run(Priority::Background, find).await;
            let Made { level, seed, bot, .. } = made.unwrap();
            assert!(parse::<Board>(&level.board()).unwrap().clues, "{day}");

            let mut run = level.start(&Setup { seed: seed.clone() });
            while let Some(seat) = run.to_move() {
                let skill = if seat == Seat::FIRST { BotSkill::Easy } else { bot.unwrap() };
                let action = run.as_contest().unwrap().bot_move(skill).unwrap();
                run.apply(seat, &action).unwrap();
            }
            assert_eq!(run.status(Seat::FIRST), Status::Won, "{day}, seed {seed}");
        }
    }
}
