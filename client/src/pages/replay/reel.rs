//! The place in a replay, and moving through it. Positions are fetched a page at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use turnstone_shared::api::{Film, FilmRequest, Mark, MarkKind, Shot, Vantage};

use super::source::{DROPPED, Source, vantage_word};
use crate::kit::{Projector, Surface};
use crate::settings;
use crate::ui::Task;

const PAUSE_MILLIS: u32 = 350;
/// Browsers limit how often a page may change its address.
const ADDRESS_DELAY_MILLIS: u32 = 400;

/// The first shot of the page that holds shot `number`.
pub fn page_of(number: u32) -> u32 {
    number - number % Film::SHOTS as u32
}

#[derive(Clone, Copy)]
pub struct Reel {
    pub source: StoredValue<Source>,
    pub outline: StoredValue<Vec<Mark>>,
    pub vantage: RwSignal<Vantage>,
    /// How many actions have been played.
    pub at: RwSignal<u32>,
    pub is_playing: RwSignal<bool>,
    /// Whether stepping passes over whatever was taken back.
    pub skips_undone: RwSignal<bool>,
    pub task: Task,
    shots: RwSignal<BTreeMap<u32, Shot>>,
}

impl Reel {
    pub fn new(
        source: Source,
        request: FilmRequest,
        film: &Film,
        at: u32,
        surface: Surface,
        projector: Arc<dyn Projector>,
    ) -> Self {
        let reel = Self {
            source: StoredValue::new(source),
            outline: StoredValue::new(film.outline.clone()),
            vantage: RwSignal::new(request.vantage),
            at: RwSignal::new(at),
            is_playing: RwSignal::new(false),
            skips_undone: RwSignal::new(false),
            task: Task::default(),
            shots: RwSignal::new((request.from..).zip(film.shots.iter().cloned()).collect()),
        };
        let shown = RwSignal::new(at);
        reel.keep_projecting(request, shown, projector);
        reel.keep_playing(surface, shown);
        reel.keep_address();
        reel
    }

    pub fn length(self) -> u32 {
        self.outline.read_value().len() as u32
    }

    /// The action that led to the present position.
    pub fn mark(self) -> Option<Mark> {
        self.outline.read_value().get((self.at.get() as usize).checked_sub(1)?).copied()
    }

    pub fn caption(self) -> String {
        let Some(mark) = self.mark() else { return "Turn 0 · replay".to_owned() };
        let what = match mark.kind {
            MarkKind::Move if mark.kept => "replay",
            MarkKind::Move => "later taken back",
            MarkKind::Undo => "undo",
            MarkKind::Redo => "redo",
            MarkKind::Restart => "restart",
            MarkKind::Resign => "resigned",
        };
        format!("Turn {} · {what}", mark.turns)
    }

    pub fn next(self) -> Option<u32> {
        (self.at.get() + 1..=self.length()).find(|&number| self.is_stop(number))
    }

    pub fn previous(self) -> Option<u32> {
        (0..self.at.get()).rfind(|&number| self.is_stop(number))
    }

    fn is_stop(self, number: u32) -> bool {
        number == 0
            || !self.skips_undone.get()
            || self.outline.read_value()[number as usize - 1].kept
    }

    pub fn go_to(self, number: Option<u32>) {
        self.is_playing.set(false);
        if let Some(number) = number {
            self.at.set(number.min(self.length()));
        }
    }

    pub fn play_or_pause(self) {
        if untrack(|| self.next()).is_none() {
            self.at.set(0);
        }
        self.is_playing.update(|is_playing| *is_playing ^= true);
    }

    /// The address of the present position.
    pub fn address(self) -> String {
        let source = self.source.read_value();
        let (id, vantage) = (source.session().unwrap_or(DROPPED), vantage_word(self.vantage.get()));
        let mark = super::number_in_address("mark")
            .map(|mark| format!("&mark={mark}"))
            .unwrap_or_default();
        format!("/replays/{id}?at={}&as={vantage}{mark}", self.at.get())
    }

    fn keep_projecting(
        self,
        request: FilmRequest,
        shown: RwSignal<u32>,
        projector: Arc<dyn Projector>,
    ) {
        let asked_for = StoredValue::new(request.from);
        Effect::new(move || {
            let (at, was) = (self.at.get(), shown.get_untracked());
            if let Some(shot) = self.shots.read().get(&at).filter(|_| at != was) {
                let follows = untrack(|| self.previous()) == Some(was);
                _ = untrack(|| projector.project(shot, follows));
                shown.set(at);
            } else if at != was && !self.task.is_running() && asked_for.get_value() != page_of(at) {
                asked_for.set_value(page_of(at));
                self.fetch(FilmRequest { from: page_of(at), ..request });
            }
        });
    }

    fn fetch(self, request: FilmRequest) {
        let source = self.source.get_value();
        self.task.run(async move {
            let film = source.film(request).await?;
            self.shots.try_update(|shots| shots.extend((request.from..).zip(film.shots)));
            Ok(())
        });
    }

    /// The effect holds its timer, and dropping a timer cancels it.
    fn keep_playing(self, surface: Surface, shown: RwSignal<u32>) {
        Effect::new(move |_: Option<Option<Timeout>>| {
            let is_due =
                self.is_playing.get() && surface.beat().is_none() && shown.get() == self.at.get();
            let next = self.next();
            is_due.then(|| {
                Timeout::new(settings::current().speed.stretch(PAUSE_MILLIS), move || match next {
                    Some(next) => _ = self.at.try_set(next),
                    None => _ = self.is_playing.try_set(false),
                })
            })
        });
    }

    fn keep_address(self) {
        let (navigate, timer) = (use_navigate(), StoredValue::new_local(None));
        let follow = move |address: &String, _: Option<&String>, _| {
            let (navigate, address) = (navigate.clone(), address.clone());
            let replace = move || {
                navigate(&address, NavigateOptions { replace: true, ..NavigateOptions::default() })
            };
            timer.set_value(Some(Timeout::new(ADDRESS_DELAY_MILLIS, replace)));
        };
        Effect::watch(move || self.address(), follow, false);
    }
}
