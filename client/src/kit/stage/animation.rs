//! Shows a turn beat by beat, in the order of the rules.

use std::time::Duration;

use leptos::prelude::*;

use crate::browser::settings;
use crate::kit::sound::{self, Cue};

/// How long pieces take to reach a position that was jumped to.
const SETTLE_MILLIS: u32 = 110;

/// One part of a turn's animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    /// Its length at normal speed.
    pub millis: u32,
    /// Played as it starts.
    pub cue: Cue,
    pub rumbles: bool,
}

impl Beat {
    pub const fn silent(millis: u32) -> Self {
        Self::with(millis, &[])
    }

    pub const fn with(millis: u32, cue: Cue) -> Self {
        Self { millis, cue, rumbles: false }
    }

    #[must_use]
    pub const fn rumbling(self) -> Self {
        Self { rumbles: true, ..self }
    }

    fn sound(self) {
        sound::play(self.cue);
        if self.rumbles {
            sound::rumble();
        }
    }
}

#[derive(Clone, Copy)]
pub struct Animation {
    beats: StoredValue<Vec<Beat>>,
    index: RwSignal<Option<usize>>,
    timer: StoredValue<Option<TimeoutHandle>>,
    is_held: StoredValue<bool>,
}

impl Animation {
    pub fn new() -> Self {
        Self {
            beats: StoredValue::default(),
            index: RwSignal::new(None),
            timer: StoredValue::new(None),
            is_held: StoredValue::new(false),
        }
    }

    pub fn index(self) -> Option<usize> {
        self.index.get()
    }

    /// The length of the present beat, for CSS to time its transitions by.
    pub fn millis(self) -> u32 {
        let beat =
            self.index().and_then(|index| self.beats.with_value(|beats| beats.get(index).copied()));
        settings::current().speed.stretch(beat.map_or(SETTLE_MILLIS, |beat| beat.millis))
    }

    pub fn play(self, beats: Vec<Beat>) {
        self.skip();
        // Reduced motion keeps the beats, with their sounds: the style sheet stops the movement.
        if settings::current().fast_resolve && !self.is_held.get_value() {
            // With no time for them all, the last sound stands for the turn.
            if let Some(beat) = beats.into_iter().rfind(|beat| !beat.cue.is_empty()) {
                beat.sound();
            }
        } else {
            self.beats.set_value(beats);
            self.start(0);
        }
    }

    /// The length of all the beats that were last played.
    pub fn whole_millis(self) -> u32 {
        let speed = settings::current().speed;
        self.beats.read_value().iter().map(|beat| speed.stretch(beat.millis)).sum()
    }

    /// While it is held it is silent, and each beat lasts until [`Animation::step`].
    pub fn hold(self, is_held: bool) {
        self.skip();
        self.is_held.set_value(is_held);
    }

    pub fn step(self) {
        if let Some(index) = self.index.get_untracked() {
            self.start(index + 1);
        }
    }

    pub fn skip(self) {
        if let Some(timer) = self.timer.get_value() {
            timer.clear();
        }
        if self.index.get_untracked().is_some() {
            self.index.set(None);
        }
    }

    fn start(self, index: usize) {
        // The page may have gone since the timer was set.
        let Some(beat) = self.beats.try_with_value(|beats| beats.get(index).copied()) else {
            return;
        };
        if beat == Some(Beat::silent(0)) {
            return self.start(index + 1);
        }
        self.index.set(beat.map(|_| index));
        if let Some(beat) = beat.filter(|_| !self.is_held.get_value()) {
            beat.sound();
            let length =
                Duration::from_millis(settings::current().speed.stretch(beat.millis).into());
            self.timer
                .set_value(set_timeout_with_handle(move || self.start(index + 1), length).ok());
        }
    }
}
