//! How a turn is resolved.

use std::cmp::Reverse;

use super::action::{Action, Order, Refusal};
use super::board::{Board, Tile};
use super::event::{Cause, Event};
use super::ground::Ground;
use super::traffic;
use super::view::{Bomb, EXPLOSION_NOISE, Kill, Memory, Timer, View};
use crate::cell::Cell;
use crate::game::Status;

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
    let wishes = turn.choose_steps(&sounds);
    turn.move_guards(&wishes);
    let explosions: Vec<_> = sounds.into_iter().filter(Sound::is_explosion).collect();
    turn.explode(&explosions);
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
        let longest = if board.timers_allowed { Timer::Green } else { Timer::Red };
        for order @ &Order { x, y, timer } in orders {
            let timer = timer.unwrap_or(longest);
            require(timer <= longest, Refusal::TimersDisabled)?;
            require(board.tile(order.cell()) == Tile::Floor, Refusal::NotFloor)?;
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

    /// The tile that each guard wants to be on.
    fn choose_steps(&mut self, sounds: &[Sound]) -> Vec<Cell> {
        let ground = Ground::new(self.board, &self.view.targets);
        let heard = self.listen(&ground, sounds);
        let mut wishes = Vec::new();
        for (guard, sound) in self.view.guards.iter_mut().zip(heard) {
            let has_faded = |memory: &mut Memory| {
                self.view.turn.saturating_sub(memory.turn) > self.board.memory_ttl
            };
            guard.memory.take_if(|memory| sound.is_some() || has_faded(memory));
            let goal = sound.map(|sound| sound.origin).or(guard.memory.map(|memory| memory.cell()));
            let path = goal.map(|goal| ground.path(guard.cell(), goal)).unwrap_or_default();
            wishes.push(path.first().copied().unwrap_or(guard.cell()));
            if let Some(goal) = goal {
                let noise = sound.map(|sound| sound.noise);
                self.events.push(Event::Drawn { guard: guard.id, goal, noise, path });
            }
        }
        wishes
    }

    /// For each guard the loudest sound in earshot, then the nearest, then the first in reading order.
    fn listen(&self, ground: &Ground, sounds: &[Sound]) -> Vec<Option<Sound>> {
        let hear = |place, radius| {
            ground
                .flood(place, if sounds.is_empty() { 0 } else { radius })
                .into_iter()
                .filter_map(|(cell, distance)| {
                    let at = sounds.binary_search_by_key(&cell, |sound| sound.origin).ok()?;
                    Some((sounds[at], distance))
                })
                .min_by_key(|&(sound, distance)| {
                    (Reverse(self.board.urge(sound.noise)), distance, sound.origin)
                })
                .map(|(sound, _)| sound)
        };
        self.view.guards.iter().map(|guard| hear(guard.cell(), guard.hearing_radius)).collect()
    }

    fn move_guards(&mut self, wishes: &[Cell]) {
        let standing: Vec<_> = self.view.guards.iter().map(|guard| guard.cell()).collect();
        let mut settled = wishes.to_vec();
        traffic::settle(&standing, &mut settled);
        for ((guard, &wish), to) in self.view.guards.iter_mut().zip(wishes).zip(settled) {
            let (from, Cell { x, y }) = (guard.cell(), wish);
            if to != from {
                (guard.x, guard.y) = (x, y);
                self.events.push(Event::Moved { guard: guard.id, from, x, y });
            } else if wish != from {
                self.events.push(Event::Blocked { guard: guard.id, x, y });
            }
        }
    }

    fn explode(&mut self, explosions: &[Sound]) {
        let Self { board, view, events } = self;
        let mut hit = Vec::new();
        for &Sound { origin, .. } in explosions {
            let tiles = board.blast(view, origin);
            let victims = view.guards.iter().filter(|guard| tiles.contains(&guard.cell()));
            view.kills.extend(victims.map(|guard| Kill { guard: guard.id, bomb: origin }));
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
    }

    /// Guards listen again from their new tiles, and past the targets that have just fallen.
    fn remember(&mut self, explosions: &[Sound]) {
        let heard = self.listen(&Ground::new(self.board, &self.view.targets), explosions);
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

fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
