//! The play page, for every game.

mod cards;
mod checkpoints;
mod comparison;
mod connection;
mod contest;
mod daily;
mod ending;
mod hand_over;
mod help;
mod hints;
mod keys;
mod note;
mod result;
mod stakes;
mod toolbar;
mod training;
mod watching;

use std::sync::Arc;

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_shared::api::{GameSummary, Purpose, Session, SessionId};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::{GameKind, Seat};
use wasm_bindgen_futures::spawn_local;
use web_sys::MouseEvent;

use self::cards::Cards;
use self::stakes::{Stakes, Warning};
use super::{destination, id_in_address, navigation};
use crate::browser::settings;
use crate::games::{self, GameEntry};
use crate::kit::session::LiveSession;
use crate::kit::{Controller, Scene, details_panel, sound, stage_view};
use crate::net::api::ContestRequest;
use crate::net::{Failure, api};
use crate::ui::{
    Icon, Latest, icon_button, icon_link, live, message, move_cue, preferences_button, set_title,
    when_loaded,
};

/// What every part of the page acts on.
#[derive(Clone, Copy)]
struct Play {
    game: &'static GameEntry,
    session: LiveSession,
    controller: StoredValue<Arc<dyn Controller>>,
    shows_help: RwSignal<bool>,
    /// Whether a key has been pressed, which shows that there is a keyboard.
    has_typed: StoredValue<bool>,
    cards: Cards,
    shows_checkpoints: RwSignal<bool>,
    shows_note: RwSignal<bool>,
    stakes: Stakes,
    /// The `seq` that a resignation led to.
    resigned_at: RwSignal<Option<u32>>,
    /// Loaded in the background, so that the board does not wait for it.
    summary: RwSignal<Option<GameSummary>>,
    earlier_wins: ending::EarlierWins,
    /// Setting this leaves the page.
    destination: RwSignal<Option<Address>>,
}

impl Play {
    fn controller(self) -> Arc<dyn Controller> {
        self.controller.get_value()
    }

    fn is_puzzle(self) -> bool {
        self.game.kind == GameKind::Puzzle
    }

    fn is_daily(self) -> bool {
        self.session.loaded.read_untracked().purpose == Purpose::Daily
    }

    /// The page to go on to after a win.
    fn after_win(self) -> Address {
        navigation::after_win(&self.session.loaded.read(), self.summary.read().as_ref())
    }

    /// A link for a player who is stuck, where a puzzle has another after it.
    fn skip_link(self) -> AnyView {
        live(move || {
            let summary = self.summary.read();
            let game = summary.as_ref().filter(|_| self.is_puzzle())?;
            let next = navigation::next_level(&self.session.loaded.read_untracked(), Some(game))?;
            Some(icon_link(Icon::SKIP, "Skip this level", next))
        })
    }

    fn seat_name(self, seat: Seat) -> String {
        let summary = self.summary.read();
        let name =
            || summary.as_ref()?.contest.as_ref()?.seat_names.get(usize::from(seat.0)).cloned();
        name().unwrap_or_else(|| format!("player {}", seat.0 + 1))
    }

    /// A contest has no way back, so its Restart opens another session. A daily's page offers
    /// that, once its day is over.
    fn go_to_new_game(self) {
        let Some(contest) = self.session.contest else { return };
        let state = contest.state.get_untracked();
        let session = self.session.loaded.get_untracked();
        let options = address::new_game_on(&session.reference, state.seed.as_deref());
        let next = super::daily::address_of(&session.level).unwrap_or(options);
        let warning = Warning::of_leaving(&state, self.session.state.get_untracked());
        self.stakes.warn(warning, move || self.destination.set(Some(next.clone())));
    }

    fn request(self, request: ContestRequest) {
        let id = self.session.id();
        spawn_local(async move {
            match api::request_in_contest(&id, request).await {
                _ if !self.session.is_open() => {}
                Ok(session) if session.id == id => self.session.adopt(session),
                Ok(next) => self.destination.set(Some(address::session(&next.id))),
                Err(failure) => self.session.report(failure),
            }
        });
    }

    /// Between two hot-seat players the keys would read out the board of the one before.
    fn admit_input(self) -> bool {
        let is_hidden = self.session.contest.is_some_and(|it| it.is_handing_over.get_untracked());
        !is_hidden && self.session.stage.admit_input(&*self.controller())
    }

    fn can(self, action: ShellAction) -> bool {
        let state = self.session.state.get();
        let is_half_done = self.controller().can_take_back();
        match action {
            ShellAction::Undo => state.can_undo || is_half_done,
            ShellAction::Redo => state.can_redo,
            ShellAction::Restart => state.can_restart || is_half_done,
            ShellAction::Resign => false,
        }
    }

    /// Undo, redo or restart, with a warning where that costs something.
    fn move_in_history(self, action: ShellAction) {
        let state = self.session.state.get_untracked();
        let warning = match action {
            ShellAction::Restart if state.can_restart => self.stakes.cost_of_restart(),
            ShellAction::Undo
                if state.can_undo && !untrack(|| self.controller().can_take_back()) =>
            {
                self.stakes.cost_of_undo()
            }
            _ => None,
        };
        self.stakes.warn(warning, move || {
            if warning.is_some() {
                self.stakes.note_end_of_try();
            }
            self.travel(action);
        });
    }

    /// Undo first takes back whatever the player has half done.
    fn travel(self, action: ShellAction) {
        if !untrack(|| self.can(action)) {
            return;
        }
        self.session.stage.animation.skip();
        sound::play(sound::BACK);
        let controller = self.controller();
        if action == ShellAction::Undo && untrack(|| controller.can_take_back()) {
            return controller.take_back();
        }
        self.take_all_back();
        if untrack(|| self.can(action)) {
            self.session.ask(action);
        }
    }

    fn take_all_back(self) {
        let controller = self.controller();
        while untrack(|| controller.can_take_back()) {
            controller.take_back();
        }
    }
}

pub fn play() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get().into()), |(game, session)| show(game, session))
}

async fn load(id: SessionId) -> Result<(&'static GameEntry, Session), Failure> {
    let session = api::session(&id).await?;
    Ok((games::load(&session.game).await?, session))
}

fn show(game: &'static GameEntry, loaded: &Session) -> AnyView {
    let Ok((session, scene)) = (game.open)(loaded) else {
        return message(
            Icon::WARNING,
            "This game cannot be shown",
            Failure::Unreadable.message(),
            None,
        );
    };
    let Scene { board, status, panel, actions, controller } = scene;
    let summary = summary_of(game);
    let play = Play {
        game,
        session,
        controller: StoredValue::new(controller),
        shows_help: RwSignal::new(false),
        has_typed: StoredValue::new(false),
        cards: Cards::new(game, session),
        shows_checkpoints: RwSignal::new(false),
        shows_note: RwSignal::new(false),
        stakes: Stakes::new(session),
        resigned_at: RwSignal::new(None),
        summary,
        earlier_wins: ending::earlier_wins(session, summary),
        destination: destination(),
    };
    let hints = hints::Hints::new(play);
    keys::listen(play, hints);
    connection::follow_second_game(play);
    set_title(Some(&loaded.level_name));
    let cover = session.contest.map(|contest| hand_over::cover(play, contest));
    view! {
        <main class=format!("play {}", game.id)>
            {header(play, loaded)}
            <div class="status">{status}{session.contest.and_then(contest::clock)}</div>
            {hints.idea()}
            {training::panel(play)}
            {play.cards.tray()}
            <div class="arena" class:awaiting=move || session.state.get().is_waiting>
                {stage_view(session.stage, play.controller(), board)}
                <div class="notices">
                    {refusal_notice(play)}
                    {hints.notice()}
                    {connection::notices(session)}
                    {session.contest.map(|contest| contest::waiting_notice(play, contest))}
                </div>
            </div>
            {panel.map(details_panel)}
            {toolbar::toolbar(play, hints, actions)}
            {cover}
            {play.stakes.dialog()}
            <p class="unseen" role="status">{session.stage.announcement}</p>
        </main>
    }
    .into_any()
}

fn summary_of(game: &'static GameEntry) -> RwSignal<Option<GameSummary>> {
    let summary = RwSignal::new(None);
    Latest::default().load(move || api::game(game.id), move |loaded| summary.set(loaded));
    summary
}

fn header(play: Play, loaded: &Session) -> AnyView {
    let session = play.session;
    let turns = move || session.state.get().turns;
    let par = loaded.par.map(|par| format!(" / par {par}"));
    let against = move || session.contest.map(|it| contest::opponent(play, it)).or(par.clone());
    view! {
        <header class="play-header">
            {back_link(play, navigation::back_from(loaded))}
            <div class="title">
                <h1>{loaded.level_name.clone()}</h1>
                <p class="turns">{games::turn_word(play.game.id)}" "{turns}<span class="muted">{against}</span></p>
            </div>
            {connection::mark(session)}
            {move_cue(Some(loaded.id.clone()))}
            {play.skip_link()}
            {note::note_button(play)}
            {checkpoints::checkpoints_button(play)}
            {mute_button}
            {help::help_button(play)}
            {preferences_button()}
        </header>
    }
    .into_any()
}

/// Asks first if the game would go on without the player.
fn back_link(play: Play, back: Address) -> AnyView {
    let label = if back == address::lobby() { "Lobby" } else { "Levels" };
    let link = icon_link(Icon::BACK, label, back.clone());
    let ask_first = move |event: MouseEvent| {
        if let Some(warning) = play.stakes.cost_of_absence() {
            event.prevent_default();
            let back = back.clone();
            play.stakes.warn(Some(warning), move || play.destination.set(Some(back.clone())));
        }
    };
    view! { <span on:click=ask_first>{link}</span> }.into_any()
}

fn mute_button() -> AnyView {
    let (icon, label) =
        if settings::watch().sound { (Icon::SOUND, "Mute") } else { (Icon::MUTED, "Unmute") };
    icon_button(icon, label, "quiet mute", true, || {
        settings::change(|settings| settings.sound ^= true)
    })
}

/// Fades by itself. The live region has already said it.
fn refusal_notice(play: Play) -> impl IntoView {
    move || {
        let refusal = play.session.stage.refusal.get().filter(|_| !play.game.is_wordless())?;
        let class = format!("notice {}", refusal.class());
        Some(view! { <p class=class aria-hidden="true">{refusal.reason}</p> })
    }
}
