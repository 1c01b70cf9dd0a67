//! Tells taps, drags, pans and pinches apart. Points are on the screen unless they say otherwise.

#[cfg(test)]
mod tests;

use crate::geometry::Point;

/// A pointer that strays fewer pixels than this has tapped.
const TAP_SLOP: f64 = 9.0;

/// A finger, a pen or the mouse, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub id: i32,
    pub at: Point,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Down(Contact),
    Moved(Contact),
    Up(Contact),
    Cancelled(Contact),
    /// The press has come to mean something else, as when it asks for the context menu.
    Interrupted,
    /// Answers [`Effect::OfferDrag`] with its point on the board, which a zoom does not change.
    DragTaken {
        origin: Point,
    },
    DragDeclined,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// A pointer that is not down has moved.
    Hover(Point),
    Tap(Point),
    /// Asks whether a drag from here is the game's. The next event must be the answer.
    OfferDrag(Point),
    DragTo(Point),
    /// `origin` is as [`Event::DragTaken`] gave it.
    EndDrag {
        origin: Point,
        to: Point,
    },
    AbandonDrag,
    /// Zooms by `factor`, carrying what was at `from` to `to`.
    MoveCamera {
        from: Point,
        to: Point,
        factor: f64,
    },
}

#[derive(Clone, Copy, Debug, Default)]
enum Intent {
    #[default]
    None,
    /// One pointer went down here, and has not strayed.
    Tap(Point),
    /// It has strayed, and this movement waits for the game's answer.
    Offered(Contact),
    Drag {
        origin: Point,
    },
    Camera,
}

#[derive(Debug, Default)]
pub struct Gesture {
    /// The pointers that are down, where they were last seen.
    down: Vec<Contact>,
    intent: Intent,
}

impl Gesture {
    pub fn handle(&mut self, event: Event) -> Option<Effect> {
        match event {
            Event::Down(contact) => self.press(contact),
            Event::Moved(contact) => self.follow(contact),
            Event::Up(contact) => match self.lift(contact) {
                Intent::Tap(_) => Some(Effect::Tap(contact.at)),
                Intent::Drag { origin } => Some(Effect::EndDrag { origin, to: contact.at }),
                _ => None,
            },
            Event::Cancelled(contact) => abandon(self.lift(contact)),
            Event::Interrupted => abandon(std::mem::take(self).intent),
            Event::DragTaken { origin } => self.answer_offer(Intent::Drag { origin }),
            Event::DragDeclined => self.answer_offer(Intent::Camera),
        }
    }

    fn press(&mut self, contact: Contact) -> Option<Effect> {
        let interrupted = self.lift(contact);
        self.intent = if self.down.is_empty() { Intent::Tap(contact.at) } else { Intent::Camera };
        self.down.push(contact);
        abandon(interrupted)
    }

    fn follow(&mut self, contact: Contact) -> Option<Effect> {
        let Some(known) = self.down.iter_mut().find(|known| known.id == contact.id) else {
            return Some(Effect::Hover(contact.at));
        };
        if let Intent::Tap(start) = self.intent {
            if start.distance(contact.at) < TAP_SLOP {
                return None;
            }
            self.intent = Intent::Offered(contact);
            return Some(Effect::OfferDrag(start));
        }
        let from = std::mem::replace(&mut known.at, contact.at);
        let other = self.down.iter().find(|other| other.id != contact.id);
        Some(match (self.intent, other) {
            (Intent::Drag { .. }, _) => Effect::DragTo(contact.at),
            (_, None) => Effect::MoveCamera { from, to: contact.at, factor: 1.0 },
            (_, Some(other)) => pinch(from, contact.at, other.at),
        })
    }

    fn answer_offer(&mut self, intent: Intent) -> Option<Effect> {
        let Intent::Offered(movement) = self.intent else { return None };
        self.intent = intent;
        self.follow(movement)
    }

    /// Returns what the pointers were doing until now.
    fn lift(&mut self, contact: Contact) -> Intent {
        self.down.retain(|known| known.id != contact.id);
        if self.down.is_empty() { std::mem::take(&mut self.intent) } else { self.intent }
    }
}

fn abandon(intent: Intent) -> Option<Effect> {
    matches!(intent, Intent::Drag { .. }).then_some(Effect::AbandonDrag)
}

/// One finger has gone from `from` to `to`, while another rests on `anchor`.
fn pinch(from: Point, to: Point, anchor: Point) -> Effect {
    // Fingers that meet would otherwise zoom without limit.
    let span = |finger: Point| finger.distance(anchor).max(1.0);
    Effect::MoveCamera {
        from: from.midway(anchor),
        to: to.midway(anchor),
        factor: span(to) / span(from),
    }
}
