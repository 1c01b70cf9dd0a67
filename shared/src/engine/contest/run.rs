//! A contest in play, with a bot ready to take either seat.

use std::sync::Arc;

use serde::Deserialize;

use super::{Bot, BotSkill, Call, Cause, Contest, ContestResult};
use crate::core::command::{Command, Refusal};
use crate::core::game::{GameKind, Seat, Setup};
use crate::core::random::Random;
use crate::core::run::{EarlyEnd, Run};

/// A run whose seats each have a bot's memory, kept up as the game goes on. Replaying a log
/// rebuilds both, so a bot can take either seat at any moment.
pub struct ContestRun<G: Contest> {
    run: Run<G>,
    board: G::Board,
    seed: String,
    bots: [G::Bot; 2],
    entries: u32,
}

impl<G: Contest> Clone for ContestRun<G> {
    fn clone(&self) -> Self {
        Self {
            run: self.run.clone(),
            board: self.board.clone(),
            seed: self.seed.clone(),
            bots: self.bots.clone(),
            ..*self
        }
    }
}

impl<G: Contest> ContestRun<G> {
    pub fn new(level: Arc<G::Level>, setup: &Setup) -> Self {
        let board = G::board(&level);
        let bots = [Seat::FIRST, Seat::SECOND].map(|seat| {
            G::Bot::new(
                &board,
                seat,
                &mut Random::from_seed(&format!("{}\n{}", setup.seed, seat.0)),
            )
        });
        let run = Run::new(level, setup);
        let mut contest = Self { run, board, seed: setup.seed.clone(), bots, entries: 0 };
        contest.update_bots();
        contest
    }

    /// Carries out a player's command.
    ///
    /// # Errors
    /// As [`Run::apply`].
    pub fn apply(&mut self, seat: Seat, command: &Command<G::Action>) -> Result<(), Refusal> {
        self.run.apply(seat, command)?;
        self.update_bots();
        Ok(())
    }

    /// Carries out one of the server's calls. Whether its time has come is for the server to judge.
    ///
    /// # Errors
    /// If the game is over, or a timeout is for a seat that may not move.
    pub fn call(&mut self, seat: Seat, call: Call) -> Result<(), Refusal> {
        match call {
            Call::Timeout => self.run.forfeit_turn(seat, G::time_out)?,
            Call::Claim => self.run.end_early(EarlyEnd::Claimed { winner: seat })?,
            Call::Expire => self.run.end_early(EarlyEnd::Expired)?,
        }
        self.update_bots();
        Ok(())
    }

    fn update_bots(&mut self) {
        self.entries += 1;
        for (bot, &seat) in self.bots.iter_mut().zip(GameKind::Contest.seats()) {
            let events: Vec<_> = self.run.events(seat).collect();
            bot.observe(&self.board, &self.run.view(seat), &events);
        }
    }

    pub fn run(&self) -> &Run<G> {
        &self.run
    }

    pub fn board(&self) -> &G::Board {
        &self.board
    }

    pub fn legal_moves(&self, seat: Seat) -> Vec<G::Action> {
        if !self.run.awaited().contains(&seat) {
            return Vec::new();
        }
        G::legal_moves(&self.board, &self.run.view(seat))
    }

    /// What a bot would play for the seat that is to move; `None` once the game is over.
    pub fn bot_move(&self, skill: BotSkill) -> Option<G::Action> {
        Some(self.bot_move_for(self.run.to_move()?, skill))
    }

    /// What a bot would play for a seat that may move. The same seed and log always give the same
    /// answer.
    pub(crate) fn bot_move_for(&self, seat: Seat, skill: BotSkill) -> G::Action {
        let mut random = Random::from_seed(&format!("{}\n{}\n{}", self.seed, seat.0, self.entries));
        let bot = &self.bots[usize::from(seat.0)];
        bot.choose(&self.board, &self.run.view(seat), skill, &mut random)
    }

    /// What someone with no seat is shown: as [`Contest::onlooker_view`] until the game is over,
    /// and then everything.
    pub fn onlooker_view(&self) -> G::View {
        match self.run.to_move() {
            Some(_) => G::onlooker_view(self.run.level(), self.run.state()),
            None => self.run.view(Seat::FIRST),
        }
    }

    /// `None` while the game is being played.
    pub fn result(&self) -> Option<ContestResult> {
        let level = self.run.level();
        let state = self.run.state();
        let cause = match self.run.early_end() {
            Some(ending) => ending.into(),
            None => Cause::deserialize(serde_json::to_value(G::cause(level, state)?).ok()?).ok()?,
        };
        Some(ContestResult { cause, points: G::points(level, state) })
    }
}
