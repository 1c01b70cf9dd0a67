//! The replay player, fed from the server a page of shots at a time and kept in the address.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use turnstone_client_logic::address::{self, Address, ReplayPosition};
use turnstone_shared::api::{Film, FilmRequest, Mark, MarkKind, Vantage};

use super::source::ReplaySource;
use crate::games::{self, GameEntry};
use crate::kit::Scene;
use crate::kit::replay::{Recording, ReplayPlayer};
use crate::ui::Latest;

const PAUSE_MILLIS: u32 = 350;
/// Browsers limit how often a page may change its address.
const ADDRESS_DELAY_MILLIS: u32 = 400;

/// The first position of the page that holds `position`.
pub fn page_of(position: u32) -> u32 {
    position - position % Film::SHOTS as u32
}

/// Whether a page has ended early for its size.
fn is_cut_short(from: u32, film: &Film) -> bool {
    film.shots.len() < Film::SHOTS && from as usize + film.shots.len() <= film.outline.len()
}

#[derive(Clone, Copy)]
pub struct Viewer {
    pub player: ReplayPlayer,
    pub source: StoredValue<ReplaySource>,
    pub outline: StoredValue<Vec<Mark>>,
    /// Changing it changes the address, which loads the page again.
    pub vantage: RwSignal<Vantage>,
    /// The action after which no win was left, if the address names one.
    pub no_return: Option<u32>,
    pub fetching: Latest,
    turn_word: &'static str,
}

impl Viewer {
    /// `film` is the answer to `request`. `None` if it cannot be read.
    pub fn open(
        game: &GameEntry,
        source: &ReplaySource,
        request: FilmRequest,
        film: &Film,
        position: ReplayPosition,
    ) -> Option<(Self, Scene)> {
        let recording = Recording {
            board: &film.board,
            seat: request.vantage.seat(),
            shots: (request.from..).zip(film.shots.iter().cloned()).collect(),
            kept: film.outline.iter().map(|mark| mark.kept).collect(),
            pause_millis: PAUSE_MILLIS,
        };
        let at = position.at.min(film.outline.len() as u32).max(request.from);
        let (player, scene) = ReplayPlayer::open(game.replay_board, recording, at)?;
        let viewer = Self {
            player,
            source: StoredValue::new(source.clone()),
            outline: StoredValue::new(film.outline.clone()),
            vantage: RwSignal::new(request.vantage),
            no_return: position.mark,
            fetching: Latest::default(),
            turn_word: games::turn_word(&film.game),
        };
        viewer.fetch_missing_shots(request, is_cut_short(request.from, film));
        viewer.keep_address_current();
        Some((viewer, scene))
    }

    /// Such as "Turn 3".
    pub fn turn(self, position: u32) -> String {
        format!("{} {}", self.turn_word, self.turns(position))
    }

    /// Those that a position has cost.
    pub fn turns(self, position: u32) -> u32 {
        self.mark(position).map_or(0, |mark| mark.turns)
    }

    /// A position's turn, and the kind of action that led to it.
    pub fn caption(self, position: u32) -> String {
        let turn = self.turn(position);
        let Some(mark) = self.mark(position) else { return format!("{turn} · replay") };
        let what = match mark.kind {
            _ if self.player.missing_position().is_some() => "loading",
            MarkKind::Move if mark.kept => "replay",
            MarkKind::Move => "later taken back",
            MarkKind::Undo => "undo",
            MarkKind::Redo => "redo",
            MarkKind::Restart => "restart",
            MarkKind::Resign => "resigned",
        };
        format!("{turn} · {what}")
    }

    /// The address of the present position.
    pub fn address(self) -> Address {
        let position = ReplayPosition {
            at: self.player.position(),
            vantage: Some(self.vantage.get()),
            mark: self.no_return,
        };
        address::replay_at(self.source.read_value().id(), position)
    }

    /// Of the action that led to a position.
    fn mark(self, position: u32) -> Option<Mark> {
        self.outline.read_value().get(position.checked_sub(1)? as usize).copied()
    }

    fn fetch_missing_shots(self, first_request: FilmRequest, was_cut_short: bool) {
        // Once a page has come short, the one that should hold a position may not reach it.
        let has_short_pages = RwSignal::new(was_cut_short);
        let missing_page = Memo::new(move |_| {
            let position = self.player.missing_position()?;
            Some(if has_short_pages.get() { position } else { page_of(position) })
        });
        Effect::new(move || {
            let Some(from) = missing_page.get() else { return };
            let request = move || {
                let source = self.source.get_value();
                async move { source.film(FilmRequest { from, ..first_request }).await }
            };
            self.fetching.load(request, move |film: Film| {
                let is_short = is_cut_short(from, &film);
                self.player.add_shots(from, film.shots);
                has_short_pages.update(|has| *has |= is_short);
            });
        });
    }

    fn keep_address_current(self) {
        let navigate = use_navigate();
        // Replacing or dropping a timer cancels it.
        let timer = StoredValue::new_local(None);
        let follow = move |address: &Address, _: Option<&Address>, _| {
            let navigate = navigate.clone();
            let address = address.clone();
            let in_place = NavigateOptions { replace: true, ..NavigateOptions::default() };
            let replace = move || navigate(address.as_str(), in_place);
            timer.set_value(Some(Timeout::new(ADDRESS_DELAY_MILLIS, replace)));
        };
        Effect::watch(move || self.address(), follow, false);
    }
}
