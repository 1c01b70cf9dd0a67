//! How a turn is resolved.

use std::cmp::Reverse;

use super::action::{Action, Order, Refusal};
use super::board::Board;
use super::event::{Cause, Event};
use super::furniture::{self, Push};
use super::ground::Ground;
use super::traffic;
use super::view::{Bomb, EXPLOSION_NOISE, GuardKind, GuardView, Kill, Memory, Timer, View};
use crate::core::cell::Cell;
use crate::core::game::Status;
use crate::core::limits;

/// The steps of all guards' ways that a turn's events hold. In a maze they could fill megabytes.
const MOST_STEPS_TOLD: usize = 8192;

pub(super) fn play_turn(
    board: &Board,
    before: &View,
    action: &Action,
) -> Result<(View, Vec<Event>), Refusal> {
    let Action::Turn { place, retime } = action;
    let mut turn = Turn { board, view: before.clone(), events: Vec::new() };
    turn.retime_bombs(retime)?;
    turn.place_bombs(place)?;

    turn.view.turn += 1;
    let sounds = turn.count_down();
    let explosions: Vec<_> = sounds.iter().copied().filter(Sound::is_explosion).collect();
    let origins: Vec<_> = explosions.iter().map(|explosion| explosion.origin).collect();
    let paths = turn.choose_paths(&sounds);
    turn.move_guards(&paths);
    turn.hurry_fast_guards(&paths);
    turn.move_doors(&origins);
    turn.explode(&origins);
    turn.move_doors(&[]);
    turn.remember(&explosions);
    turn.judge();
    Ok((turn.view, turn.events))
}

#[derive(Clone, Copy)]
struct Sound {
    origin: Cell,
    noise: u8,
}

impl Sound {
    fn is_explosion(&self) -> bool {
        self.noise == EXPLOSION_NOISE
    }
}

struct Turn<'a> {
    board: &'a Board,
    view: View,
    events: Vec<Event>,
}

impl Turn<'_> {
    fn retime_bombs(&mut self, orders: &[Order]) -> Result<(), Refusal> {
        for (index, order) in orders.iter().enumerate() {
            require(self.board.timers_allowed, Refusal::TimersDisabled)?;
            let is_first = orders[..index].iter().all(|earlier| earlier.cell() != order.cell());
            require(is_first, Refusal::RetimedTwice)?;
            let bomb = self.view.bombs.iter_mut().find(|bomb| bomb.cell() == order.cell());
            bomb.ok_or(Refusal::NoSuchBomb)?.timer = order.timer.ok_or(Refusal::TimerMissing)?;
        }
        Ok(())
    }

    fn place_bombs(&mut self, orders: &[Order]) -> Result<(), Refusal> {
        let Self { board, view, events } = self;
        require(orders.len() <= board.max_per_turn as usize, Refusal::TooManyThisTurn)?;
        let longest = board.longest_timer();
        for order @ &Order { x, y, timer } in orders {
            let timer = timer.unwrap_or(longest);
            require(timer <= longest, Refusal::TimersDisabled)?;
            require(board.is_floor(view, order.cell()), Refusal::NotFloor)?;
            require(!view.is_occupied(order.cell()), Refusal::Occupied)?;
            require(view.bombs.len() < board.max_active as usize, Refusal::TooManyActive)?;
            require(board.bombs_left(view) != Some(0), Refusal::OverBudget)?;
            let at = view.bombs.partition_point(|bomb| bomb.cell() < order.cell());
            view.bombs.insert(at, Bomb { x, y, timer });
            view.placed += 1;
            events.push(Event::Placed { x, y, timer });
        }
        Ok(())
    }

    /// Takes the red bombs off the board, and returns the loudest sound of every bomb.
    fn count_down(&mut self) -> Vec<Sound> {
        let mut sounds = Vec::new();
        self.view.bombs.retain_mut(|bomb| {
            let tick = bomb.timer.noise();
            if self.board.timers_allowed {
                self.events.push(Event::Ticked { x: bomb.x, y: bomb.y, noise: tick });
            }
            let explodes = bomb.timer == Timer::Red;
            let noise = if explodes { EXPLOSION_NOISE } else { tick };
            sounds.push(Sound { origin: bomb.cell(), noise });
            bomb.timer = bomb.timer.next();
            !explodes
        });
        sounds
    }

    /// The way that each guard sets out on, from its next step to its goal.
    fn choose_paths(&mut self, sounds: &[Sound]) -> Vec<Vec<Cell>> {
        let Self { board, view, events } = self;
        for guard in &mut view.guards {
            guard.memory.take_if(|memory| view.turn.saturating_sub(memory.turn) > board.memory_ttl);
        }
        if sounds.is_empty() && view.guards.iter().all(|guard| guard.memory.is_none()) {
            return vec![Vec::new(); view.guards.len()];
        }
        let ground = board.ground(view);
        let heard = listen(board, &ground, &view.guards, sounds);
        let mut paths = Vec::new();
        let first_event = events.len();
        for (guard, sound) in view.guards.iter_mut().zip(heard) {
            guard.memory.take_if(|_| sound.is_some());
            let goal = sound.map(|sound| sound.origin).or(guard.memory.map(|memory| memory.cell()));
            let path = goal.map(|goal| ground.path(guard.cell(), goal)).unwrap_or_default();
            if let Some(goal) = goal {
                let noise = sound.map(|sound| sound.noise);
                events.push(Event::Drawn { guard: guard.id, goal, noise, path: path.clone() });
            }
            paths.push(path);
        }
        if paths.iter().map(Vec::len).sum::<usize>() > MOST_STEPS_TOLD {
            events[first_event..].iter_mut().for_each(shorten_path);
        }
        paths
    }

    fn move_guards(&mut self, paths: &[Vec<Cell>]) {
        let standing: Vec<_> = self.view.guards.iter().map(GuardView::cell).collect();
        let wishes = paths.iter().zip(&standing).map(|(path, here)| *path.first().unwrap_or(here));
        let wishes: Vec<_> = wishes.collect();
        let mut settled = wishes.clone();
        traffic::settle(&standing, &mut settled);
        for ((guard, wish), to) in self.view.guards.iter_mut().zip(wishes).zip(settled) {
            let from = guard.cell();
            let Cell { x, y } = wish;
            if to != from {
                (guard.x, guard.y) = (x, y);
                self.events.push(Event::Moved { guard: guard.id, from, x, y });
            } else if wish != from {
                self.events.push(Event::Blocked { guard: guard.id, x, y });
            }
        }
    }

    /// Fast guards find their way afresh from where the first step left them. The rest stand still.
    fn hurry_fast_guards(&mut self, paths: &[Vec<Cell>]) {
        let is_fast = |guard: &GuardView| guard.kind == GuardKind::Fast;
        if !self.view.guards.iter().any(is_fast) {
            return;
        }
        let ground = self.board.ground(&self.view);
        let onward = |(guard, path): (&GuardView, &Vec<Cell>)| {
            let goal = path.last().filter(|_| is_fast(guard));
            goal.map(|&goal| ground.path(guard.cell(), goal)).unwrap_or_default()
        };
        self.move_guards(&self.view.guards.iter().zip(paths).map(onward).collect::<Vec<_>>());
    }

    /// The bombs on the `lit` tiles have left the view, but hold a door until they explode.
    fn move_doors(&mut self, lit: &[Cell]) {
        let open = self.board.doors_held_open(&self.view, lit);
        for door in &self.board.doors {
            let Cell { x, y } = door.cell();
            match (self.view.open_doors.contains(&door.cell()), open.contains(&door.cell())) {
                (false, true) => self.events.push(Event::DoorOpened { x, y }),
                (true, false) => self.events.push(Event::DoorClosed { x, y }),
                _ => {}
            }
        }
        self.view.open_doors = open;
    }

    /// All blasts go off at once, among the pieces as they stood before any of them.
    fn explode(&mut self, origins: &[Cell]) {
        let Self { board, view, events } = self;
        let mut hit = Vec::new();
        let mut pushes = Vec::new();
        for &origin in origins {
            let tiles = board.blast(view, origin);
            let victims = view.guards.iter().filter(|guard| tiles.contains(&guard.cell()));
            view.kills.extend(victims.map(|guard| Kill { guard: guard.id, bomb: origin }));
            pushes.extend(pushes_by(board, view, origin, &tiles));
            hit.extend_from_slice(&tiles);
            events.push(Event::Exploded { x: origin.x, y: origin.y, tiles });
        }
        let destroyed = view.targets.extract_if(.., |target| hit.contains(target));
        events.extend(destroyed.map(|Cell { x, y }| Event::TargetDestroyed { x, y }));
        for guard in &view.guards {
            if view.kills.iter().any(|kill| kill.guard == guard.id) {
                events.push(Event::GuardKilled { guard: guard.id, x: guard.x, y: guard.y });
            }
        }
        self.push_crates(pushes);
        self.set_off_bombs(&hit);
    }

    fn push_crates(&mut self, mut pushes: Vec<Push>) {
        furniture::cancel_conflicts(&mut pushes);
        for Push { from, to } in pushes {
            self.view.crates.retain(|&cell| cell != from);
            self.view.crates.push(to);
            self.events.push(Event::CratePushed { from, x: to.x, y: to.y });
        }
        self.view.crates.sort_unstable();
    }

    fn set_off_bombs(&mut self, hit: &[Cell]) {
        let is_caught = |bomb: &&mut Bomb| self.board.chain_reactions && hit.contains(&bomb.cell());
        for bomb in self.view.bombs.iter_mut().filter(is_caught) {
            bomb.timer = Timer::Red;
            self.events.push(Event::Chained { x: bomb.x, y: bomb.y });
        }
    }

    /// Guards listen again from their new tiles, and past the targets that have just fallen.
    fn remember(&mut self, explosions: &[Sound]) {
        if explosions.is_empty() {
            return;
        }
        let ground = self.board.ground(&self.view);
        let heard = listen(self.board, &ground, &self.view.guards, explosions);
        for (guard, sound) in self.view.guards.iter_mut().zip(heard) {
            if let Some(Sound { origin: Cell { x, y }, .. }) = sound {
                guard.memory = Some(Memory { x, y, turn: self.view.turn });
            }
        }
    }

    fn judge(&mut self) {
        let lost = |cause, Cell { x, y }| Event::Lost { cause, x, y };
        let victim = self.events.iter().find_map(|event| match *event {
            Event::GuardKilled { x, y, .. } => Some(Cell::new(x, y)),
            _ => None,
        });
        self.events.extend(match (self.board.status(&self.view), victim) {
            (Status::Won, _) => Some(Event::Won),
            (Status::Lost, Some(victim)) => Some(lost(Cause::GuardKilled, victim)),
            (Status::Lost, None) => {
                self.view.targets.first().map(|&at| lost(Cause::BudgetSpent, at))
            }
            _ => None,
        });
    }
}

fn shorten_path(event: &mut Event) {
    if let Event::Drawn { path, .. } = event {
        path.truncate(MOST_STEPS_TOLD / limits::ENEMIES);
        path.shrink_to_fit();
    }
}

/// For each guard the loudest sound that it heeds. Ties go to the nearest, then by reading order.
fn listen(
    board: &Board,
    ground: &Ground,
    guards: &[GuardView],
    sounds: &[Sound],
) -> Vec<Option<Sound>> {
    let reach = guards.iter().map(GuardView::earshot).max().unwrap_or(0);
    let rank = |&(sound, distance): &(Sound, u32)| {
        (Reverse(board.urge(sound.noise)), distance, sound.origin)
    };
    let mut choices = vec![None; guards.len()];
    for &sound in sounds {
        let distance_to = ground.distances(sound.origin, reach);
        for (guard, choice) in guards.iter().zip(&mut choices) {
            let ignores_ticks = guard.kind == GuardKind::Brave && guard.memory.is_some();
            let heard = distance_to(guard.cell())
                .filter(|&distance| distance <= guard.earshot())
                .filter(|_| sound.is_explosion() || !ignores_ticks);
            let offer = heard.map(|distance| (sound, distance));
            *choice = choice.take().into_iter().chain(offer).min_by_key(rank);
        }
    }
    choices.into_iter().map(|choice| choice.map(|(sound, _)| sound)).collect()
}

/// The crates that a blast over `tiles` runs into, where there is room behind them.
fn pushes_by(board: &Board, view: &View, origin: Cell, tiles: &[Cell]) -> Vec<Push> {
    let is_met = |cell: &&Cell| {
        let Push { from, to } = Push::away(origin, **cell);
        let in_front = from.offset((from.x - to.x, from.y - to.y));
        (from.x == origin.x || from.y == origin.y)
            && origin.manhattan(from) <= board.blast_range
            && tiles.contains(&in_front)
    };
    let pushes = view.crates.iter().filter(is_met).map(|&cell| Push::away(origin, cell));
    pushes.filter(|push| !board.disabled.pushing && board.is_free(view, push.to)).collect()
}

fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
