//! A mirror against a run that stands in for the server, whose answers come late.

use std::collections::VecDeque;

use serde_json::json;

use super::*;
use crate::conformance::Shipped;
use crate::core::game::{GameKind, Seat, Setup};
use crate::core::json::json;
use crate::core::random::Random;
use crate::core::run::Run;
use crate::engine::erased::AnyPuzzle;
use crate::engine::replay::Actor;
use crate::engine::search::Puzzle;
use crate::games::charges::{self, Charges};
use crate::games::grid::Grid;
use crate::games::mines::{self, Mines};
use crate::games::reactor::Reactor;

const SEAT: Seat = Seat::FIRST;
const COMMANDS: usize = 150;
const MOST_MOVES_LISTED: usize = 200;

/// A mirror, the run that it follows, and the answers that are still on their way.
struct Pair<G: Game> {
    mirror: Mirror<G>,
    run: Run<G>,
    seq: u32,
    answers: VecDeque<ActionReply>,
}

impl<G: Game> Pair<G> {
    fn new(shipped: &Shipped<G>) -> Self {
        let run = Run::new(Arc::clone(&shipped.level), &Setup::default());
        Self { mirror: load(&run, 0), run, seq: 0, answers: VecDeque::new() }
    }

    /// Gives the frame that the mirror predicted, if any. What it refuses, the run must refuse.
    fn submit(&mut self, command: &Command<G::Action>) -> Result<Option<Frame<G>>, Refusal> {
        let submitted = self.mirror.submit(command);
        let applied = self.run.apply(SEAT, command);
        let Submitted { request, frame } =
            submitted.inspect_err(|refusal| assert_eq!(applied.as_ref(), Err(refusal)))?;
        assert_eq!(request.seq, self.seq);
        assert_eq!(Command::read(&request.action).as_ref(), Ok(command));
        if let Err(refusal) = applied {
            assert!(frame.is_none(), "{command:?} was foreseen, but the rules say: {refusal}");
            self.reload();
            return Err(refusal);
        }
        self.seq += 1;
        self.answers.push_back(ActionReply {
            seq: self.seq,
            status: self.run.status(SEAT),
            turns: G::turns(self.run.state()),
            view: json(&self.run.view(SEAT)),
            events: self.run.events(SEAT).map(json).collect(),
            steps: Vec::new(),
        });
        Ok(frame)
    }

    fn answer(&mut self) -> Option<Frame<G>> {
        self.mirror.confirm(&self.answers.pop_front()?).unwrap()
    }

    fn reload(&mut self) {
        self.answers.clear();
        self.mirror = load(&self.run, self.seq);
    }

    #[track_caller]
    fn assert_agreement(&self, context: &str) {
        let shown = self.mirror.still();
        let (steps, done) = self.run.history();
        assert_eq!(*shown.view, self.run.view(SEAT), "{context}");
        assert_eq!(shown.status, self.run.status(SEAT), "{context}");
        assert_eq!(self.mirror.seq(), self.seq, "{context}");
        assert_eq!(self.mirror.is_confirmed(), self.answers.is_empty(), "{context}");
        let ways = [done > 0, done < steps.len()].map(|way| way && self.run.allows_undo());
        assert_eq!([self.mirror.can_undo(), self.mirror.can_redo()], ways, "{context}");
    }
}

fn load<G: Game>(run: &Run<G>, seq: u32) -> Mirror<G> {
    let history = (G::INFO.kind == GameKind::Puzzle).then(|| AnyPuzzle::history(run));
    let session = json!({
        "id": "", "game": G::INFO.id, "level": "", "levelName": "", "revision": 1,
        "purpose": "play", "reference": "", "hinted": false, "seat": SEAT, "seq": seq,
        "status": run.status(SEAT), "closed": run.early_end().is_some(), "turns": G::turns(run.state()),
        "board": G::board(run.level()), "view": run.view(SEAT), "history": history,
        "step": seq, "events": [],
    });
    Mirror::new(&serde_json::from_str(&session.to_string()).unwrap()).unwrap()
}

fn agrees_over_random_commands<G: Puzzle>() {
    for shipped in Shipped::<G>::all() {
        let mut pair = Pair::new(&shipped);
        let mut random = Random::from_seed(&shipped.id);
        let mut proof = shipped.proof.iter().cloned().map(Command::Play);
        for number in 0..COMMANDS {
            let command = proof.next().unwrap_or_else(|| improvise(&shipped, &pair, &mut random));
            _ = pair.submit(&command);
            while !pair.answers.is_empty() && (pair.mirror.is_waiting() || random.chance(40)) {
                let was_foreseen = !pair.mirror.is_waiting() || pair.answers.len() > 1;
                assert_eq!(pair.answer().is_none(), was_foreseen, "{}", shipped.id);
            }
            if random.chance(8) {
                pair.reload();
            }
            pair.assert_agreement(&format!("{}, command {number}: {command:?}", shipped.id));
        }
    }
}

/// A move of the proof is seldom legal out of its place, and so stands for a slip.
fn improvise<G: Puzzle>(
    shipped: &Shipped<G>,
    Pair { run, .. }: &Pair<G>,
    random: &mut Random,
) -> Command<G::Action> {
    let moves: Vec<_> = match random.below(10) {
        0..=2 => return Command::Shell(ShellAction::Undo),
        3 | 4 => return Command::Shell(ShellAction::Redo),
        5 if random.chance(50) => return Command::Shell(ShellAction::Restart),
        6.. if run.to_move().is_some() => {
            G::actions(run.level(), run.state()).take(MOST_MOVES_LISTED).collect()
        }
        _ => shipped.proof.clone(),
    };
    random.pick(&moves).cloned().map_or(Command::Shell(ShellAction::Undo), Command::Play)
}

#[test]
fn a_mirror_of_charges_agrees_with_its_run() {
    agrees_over_random_commands::<Charges>();
}

#[test]
fn a_mirror_of_grid_agrees_with_its_run() {
    agrees_over_random_commands::<Grid>();
}

#[test]
fn a_mirror_of_reactor_agrees_with_its_run() {
    agrees_over_random_commands::<Reactor>();
}

#[test]
fn the_server_overrules_a_prediction() {
    let shipped = Shipped::<Charges>::named("charges-first-spark");
    let mut ours = Pair::new(&shipped);
    let mut theirs = Pair::new(&shipped);
    ours.submit(&Command::Play(shipped.proof[0].clone())).unwrap();
    assert_eq!(ours.mirror.still().status, Status::Won);
    theirs.submit(&Command::Play(charges::Action::WAIT)).unwrap();

    let told = ours.mirror.confirm(&theirs.answers[0]).unwrap().unwrap();
    assert_eq!((told.status, &*told.view), (Status::Playing, &theirs.run.view(SEAT)));
}

#[test]
fn a_redo_is_seen_to_happen_and_an_undo_is_a_jump() {
    let shipped = Shipped::<Charges>::named("charges-first-spark");
    let mut pair = Pair::new(&shipped);
    let mut events = |command| pair.submit(&command).unwrap().unwrap().events;
    let played = events(Command::Play(shipped.proof[0].clone()));
    assert!(!played.is_empty());
    assert_eq!(events(Command::Shell(ShellAction::Undo)), []);
    assert_eq!(events(Command::Shell(ShellAction::Redo)), played);
}

#[test]
fn the_line_leaves_out_what_was_undone_or_came_before_a_restart() {
    let shipped = Shipped::<Charges>::named("charges-first-spark");
    let mut pair = Pair::new(&shipped);
    let wait = || Command::Play(charges::Action::WAIT);
    let [restart, undo] = [ShellAction::Restart, ShellAction::Undo].map(Command::Shell);
    for command in [wait(), restart, wait(), undo, Command::Play(shipped.proof[0].clone())] {
        pair.submit(&command).unwrap();
    }
    assert_eq!(pair.mirror.line(), [&shipped.proof[0]]);
}

#[test]
fn a_contest_waits_for_the_answer_and_then_takes_in_the_opponent() {
    let mut pair = Pair::new(&Shipped::<Mines>::named("mines-classic"));
    let board = Arc::clone(pair.mirror.board());
    let view = pair.run.view(SEAT);
    let moves = <Mines as crate::engine::contest::Contest>::legal_moves(&board, &view);
    let is_safe = |action: &&mines::Action| {
        let next = Mines::apply(pair.run.level(), pair.run.state(), SEAT, action).unwrap().0;
        Mines::status(pair.run.level(), &next, SEAT) == Status::Playing
    };
    let step = Command::Play(*moves.iter().find(is_safe).unwrap());
    assert!(pair.submit(&step).unwrap().is_none());
    assert_eq!(pair.mirror.submit(&step).err(), Some(ShellRefusal::NotYourTurn.into()));
    assert_eq!(*pair.answer().unwrap().before, view);
    pair.assert_agreement("after the answer");

    pair.run.apply(Seat::SECOND, &Command::Play(mines::Action::Wait {})).unwrap();
    let their_step = Step {
        number: 2,
        mover: Seat::SECOND,
        actor: Actor::Bot,
        seq: 1,
        status: Status::Playing,
        turns: Mines::turns(pair.run.state()),
        view: json(&pair.run.view(SEAT)),
        events: Vec::new(),
        to_move: Some(SEAT),
        deadline: None,
        ending: None,
    };
    pair.mirror.witness(&their_step).unwrap();
    pair.assert_agreement("after the opponent's step");
}
