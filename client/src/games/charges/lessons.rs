//! What this browser's player has already done, and so needs no showing.

use leptos::prelude::*;

use crate::browser::storage;

#[derive(Clone, Copy)]
pub struct Lessons {
    /// Ended a turn with a new bomb.
    pub bombing: Lesson,
    /// Changed a timer.
    pub timing: Lesson,
    /// Lost a level. Until then no preview warns of a death, so that the first one teaches.
    pub losing: Lesson,
}

impl Lessons {
    pub fn stored() -> Self {
        Self {
            bombing: Lesson::stored("turnstone.charges.bombed"),
            timing: Lesson::stored("turnstone.charges.retimed"),
            losing: Lesson::stored("turnstone.charges.lost"),
        }
    }

    pub fn has_lost(self) -> bool {
        self.losing.is_learnt()
    }
}

#[derive(Clone, Copy)]
pub struct Lesson {
    key: &'static str,
    is_learnt: RwSignal<bool>,
}

impl Lesson {
    fn stored(key: &'static str) -> Self {
        Self { key, is_learnt: RwSignal::new(storage::read(key).unwrap_or(false)) }
    }

    /// Reactive.
    pub fn is_learnt(self) -> bool {
        self.is_learnt.get()
    }

    pub fn learn(self) {
        if !self.is_learnt.get_untracked() {
            self.is_learnt.set(true);
            storage::write(self.key, &true);
        }
    }
}
