//! A contest in play, with a bot looking over each seat's shoulder.

use std::sync::Arc;

use super::{Bot, Call, Contest, Difficulty, Verdict};
use crate::command::{Command, Refusal};
use crate::game::{GameKind, Seat, Setup};
use crate::random::Random;
use crate::run::Run;

/// A run whose seats each have a bot's memory, kept up as the game goes on. Replaying a log
/// rebuilds both, so a bot can take either seat at any moment.
pub struct Table<G: Contest> {
    run: Run<G>,
    board: G::Board,
    seed: String,
    bots: [G::Bot; 2],
    entries: u32,
}

impl<G: Contest> Table<G> {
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
        let mut table = Self { run, board, seed: setup.seed.clone(), bots, entries: 0 };
        table.brief_bots();
        table
    }

    /// See [`Run::apply`].
    pub fn apply(&mut self, seat: Seat, command: &Command<G::Action>) -> Result<(), Refusal> {
        self.run.apply(seat, command)?;
        self.brief_bots();
        Ok(())
    }

    /// See [`Run::call`].
    pub fn call(&mut self, seat: Seat, call: Call) -> Result<(), Refusal> {
        self.run.call(seat, call)?;
        self.brief_bots();
        Ok(())
    }

    fn brief_bots(&mut self) {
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
        if self.run.to_move() != Some(seat) {
            return Vec::new();
        }
        G::legal_moves(&self.board, &self.run.view(seat))
    }

    /// What a bot would play for the seat that is to move; `None` once the game is over. The same
    /// seed and log always give the same answer.
    pub fn bot_move(&self, difficulty: Difficulty) -> Option<G::Action> {
        let seat = self.run.to_move()?;
        let mut random = Random::from_seed(&format!("{}\n{}\n{}", self.seed, seat.0, self.entries));
        let bot = &self.bots[usize::from(seat.0)];
        Some(bot.choose(&self.board, &self.run.view(seat), difficulty, &mut random))
    }

    /// `None` while the game is being played.
    pub fn verdict(&self) -> Option<Verdict> {
        let (level, state) = (self.run.level(), self.run.state());
        let cause = match self.run.cut_short() {
            Some(ending) => ending.cause().to_owned(),
            None => serde_json::to_value(G::cause(level, state)?).ok()?.as_str()?.to_owned(),
        };
        Some(Verdict { cause, points: G::points(level, state) })
    }
}
