//! One turn: the player's move, then the enemies'.

use smallvec::SmallVec;

use super::{
    Cause, Direction, EdgeId, Enemy, EnemyKind, Event, Level, Link, NodeId, NodeKind, Outcome,
    Pose, Position, Refusal, hound,
};

/// `Err` once the game is decided, so that `?` skips the rest of the turn.
type Undecided<T = ()> = Result<T, Outcome>;

/// Plays a turn on `position`, telling each event as it happens. A refusal changes nothing.
pub(super) fn play(
    level: &Level,
    position: &mut Position,
    direction: Direction,
    tell: impl FnMut(Event),
) -> Result<Option<Outcome>, Refusal> {
    let link = position.exit(level, position.player, direction).ok_or(Refusal::NoPath)?;
    let mut turn = Turn { level, position, tell, strained: SmallVec::new() };
    let ending = turn.resolve(direction, link).err();
    if let Some(ending) = ending {
        turn.announce(ending);
    }
    Ok(ending)
}

struct Turn<'a, T> {
    level: &'a Level,
    position: &'a mut Position,
    tell: T,
    /// The breakable edges that this move has crossed. They hold until it ends.
    strained: SmallVec<[EdgeId; 8]>,
}

impl<T: FnMut(Event)> Turn<'_, T> {
    fn resolve(&mut self, direction: Direction, link: Link) -> Undecided {
        let moved = self.move_player(direction, link);
        self.break_strained_edges();
        moved?;
        self.check_goal()?;
        self.pull_lever();
        self.check_sight()?;
        self.move_enemies();
        self.check_contact()?;
        self.check_sight()?;
        self.check_stranded()
    }

    fn move_player(&mut self, direction: Direction, link: Link) -> Undecided {
        let mut redirectors_met = SmallVec::new();
        let mut next = Some((direction, link));
        while let Some((direction, link)) = next {
            self.cross(direction, link);
            self.check_contact()?;
            let node = &self.level[link.to];
            next = match (node.kind, node.redirect) {
                (NodeKind::Trap, _) => return Err(Outcome::lost(Cause::Trap)),
                (_, Some(onward)) => Some((onward, self.redirect(onward, &mut redirectors_met)?)),
                (NodeKind::Breakable, _) => None,
                _ => self.slide_on(direction, link).map(|link| (direction, link)),
            };
        }
        Ok(())
    }

    fn cross(&mut self, direction: Direction, link: Link) {
        let left = self.position.player;
        let edge = &self.level[link.edge];
        let (x, y) = self.place(link.to);
        self.position.player = link.to;
        (self.tell)(Event::Moved { x, y, direction, slippery: edge.slippery });
        if self.level[left].kind == NodeKind::Breakable {
            let (x, y) = self.place(left);
            self.position.broken_nodes.insert(left);
            (self.tell)(Event::Collapsed { x, y });
        }
        if edge.breakable {
            self.strained.push(link.edge);
        }
    }

    fn redirect(
        &mut self,
        direction: Direction,
        met: &mut SmallVec<[NodeId; 8]>,
    ) -> Undecided<Link> {
        let here = self.position.player;
        if met.contains(&here) {
            return Err(Outcome::lost(Cause::EndlessLoop));
        }
        met.push(here);
        let link =
            self.position.exit(self.level, here, direction).ok_or(Outcome::lost(Cause::Fell))?;
        let (x, y) = self.place(here);
        (self.tell)(Event::Redirected { x, y, direction });
        Ok(link)
    }

    fn slide_on(&self, direction: Direction, arrived_by: Link) -> Option<Link> {
        let is_slippery = |link: &Link| self.level[link.edge].slippery;
        let onward = self.position.exit(self.level, arrived_by.to, direction);
        onward.filter(|onward| is_slippery(&arrived_by) && is_slippery(onward))
    }

    fn break_strained_edges(&mut self) {
        for edge in std::mem::take(&mut self.strained) {
            self.break_edge(edge);
        }
    }

    fn break_edge(&mut self, edge: EdgeId) {
        if self.position.broken_edges.insert(edge) {
            let (x, y) = self.place(self.level[edge].from);
            (self.tell)(Event::EdgeBroke { x, y, edge });
        }
    }

    fn pull_lever(&mut self) {
        if self.level[self.position.player].kind == NodeKind::Lever {
            let (x, y) = self.place(self.position.player);
            self.position.gates_swapped = !self.position.gates_swapped;
            (self.tell)(Event::LeverPulled { x, y });
        }
    }

    fn move_enemies(&mut self) {
        for enemy in 0..self.level.enemies.len() {
            match self.level.enemies[enemy].kind {
                EnemyKind::Guard => self.move_patrol(enemy),
                EnemyKind::Sentry => self.turn_sentry(enemy),
                EnemyKind::Hound => self.move_hound(enemy),
            }
        }
    }

    fn turn_sentry(&mut self, enemy: usize) {
        let pose = self.position.enemies[enemy];
        let Some(facing) = self.level.enemies[enemy].next_facing(pose.facing) else { return };
        let (x, y) = self.place(pose.node);
        self.position.enemies[enemy].facing = facing;
        (self.tell)(Event::SentryTurned { x, y, enemy, facing });
    }

    fn move_hound(&mut self, enemy: usize) {
        for _ in 0..hound::STEPS {
            let from = self.position.enemies[enemy].node;
            let Some((direction, link)) = hound::step(self.level, self.position, from) else {
                return;
            };
            let (x, y) = self.place(link.to);
            self.position.enemies[enemy].node = link.to;
            (self.tell)(Event::HoundMoved { x, y, enemy, direction });
            self.tread_on(link.edge);
        }
    }

    fn move_patrol(&mut self, enemy: usize) {
        let level = self.level;
        let pose = self.position.enemies[enemy];
        let Some((facing, backward)) = heading(level, &level.enemies[enemy], pose) else { return };
        let exit = self.position.exit(level, pose.node, facing);
        let Some(link) = exit.filter(|link| self.position.enemy_on(link.to).is_none()) else {
            let (x, y) = self.place(pose.node);
            self.position.enemies[enemy].backward = !backward;
            return (self.tell)(Event::PatrolHalted { x, y, enemy });
        };
        let (x, y) = self.place(link.to);
        self.position.enemies[enemy] = Pose { node: link.to, facing, backward };
        (self.tell)(Event::PatrolMoved { x, y, enemy, facing });
        self.tread_on(link.edge);
    }

    /// A breakable edge goes as soon as an enemy has crossed it.
    fn tread_on(&mut self, edge: EdgeId) {
        if self.level[edge].breakable {
            self.break_edge(edge);
        }
    }

    fn check_goal(&self) -> Undecided {
        if self.level[self.position.player].kind == NodeKind::Goal {
            Err(Outcome::Won)
        } else {
            Ok(())
        }
    }

    fn check_contact(&self) -> Undecided {
        lost_to(self.position.enemy_on(self.position.player), Cause::Caught)
    }

    fn check_sight(&self) -> Undecided {
        lost_to(self.position.witness(self.level), Cause::Seen)
    }

    fn check_stranded(&self) -> Undecided {
        let loses = self.level.trapped_loses && self.position.exits(self.level).next().is_none();
        if loses { Err(Outcome::lost(Cause::Stranded)) } else { Ok(()) }
    }

    fn announce(&mut self, ending: Outcome) {
        let (x, y) = self.place(self.position.player);
        (self.tell)(match ending {
            Outcome::Won => Event::Won { x, y },
            Outcome::Lost { cause, enemy } => Event::Lost { x, y, cause, enemy },
        });
    }

    fn place(&self, node: NodeId) -> (i32, i32) {
        let cell = self.level[node].cell;
        (cell.x, cell.y)
    }
}

fn lost_to(enemy: Option<usize>, cause: Cause) -> Undecided {
    if enemy.is_some() { Err(Outcome::Lost { cause, enemy }) } else { Ok(()) }
}

/// The way that a patrol will try next, and whether that is backward through its list.
pub fn heading(level: &Level, enemy: &Enemy, pose: Pose) -> Option<(Direction, bool)> {
    let route = &enemy.patrol;
    let stops = enemy.patrol.len();
    let at = route.iter().position(|&node| node == pose.node)?;
    let is_at_end = !enemy.loops && at == if pose.backward { 0 } else { stops - 1 };
    let backward = pose.backward != is_at_end;
    let next = route[(at + if backward { stops - 1 } else { 1 }) % stops];
    Some((level[pose.node].toward(next)?, backward))
}
