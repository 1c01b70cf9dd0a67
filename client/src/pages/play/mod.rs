//! The play page, for every game.

mod contest;
mod daily;
mod help;
mod hints;
mod keys;
mod result;
mod toolbar;

use std::sync::Arc;

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use turnstone_shared::api::{GameSummary, Purpose, Session};
use turnstone_shared::command::ShellAction;
use turnstone_shared::game::{GameKind, Seat};
use wasm_bindgen_futures::spawn_local;

use super::{id_in_address, trail};
use crate::games::{self, Entry};
use crate::kit::{Controller, Scene, sound, stage};
use crate::net::routes::ContestRequest;
use crate::net::{Failure, routes};
use crate::session::Link;
use crate::settings;
use crate::ui::{
    Icon, icon_button, icon_link, live, message, preferences_button, set_title, when_loaded,
};

/// What every part of the page acts on.
#[derive(Clone, Copy)]
struct Play {
    game: &'static Entry,
    link: Link,
    controller: StoredValue<Arc<dyn Controller>>,
    shows_help: RwSignal<bool>,
    /// Loaded in the background, so that the board does not wait for it.
    summary: RwSignal<Option<GameSummary>>,
    /// Setting this leaves the page.
    destination: RwSignal<Option<String>>,
}

impl Play {
    fn controller(self) -> Arc<dyn Controller> {
        self.controller.get_value()
    }

    fn is_puzzle(self) -> bool {
        self.game.kind == GameKind::Puzzle
    }

    fn is_daily(self) -> bool {
        self.link.session.read_untracked().purpose == Purpose::Daily
    }

    /// The page to go on to after a win.
    fn way_on(self) -> String {
        let summary = self.summary.read();
        trail::way_on(&self.link.session.read(), summary.as_ref().map_or(&[], |game| &game.levels))
    }

    /// A way on for a player who is stuck, where a puzzle has another after it.
    fn skip_link(self) -> AnyView {
        live(move || {
            let summary = self.summary.read();
            let campaign = &summary.as_ref().filter(|_| self.is_puzzle())?.levels;
            let next = trail::next_level(&self.link.session.read_untracked(), campaign)?;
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
        let new = format!("/new/{}", self.link.session.read_untracked().reference);
        let day = super::daily::address_of(&self.link.session.read_untracked().level);
        self.destination.set(Some(day.unwrap_or(new)));
    }

    fn request(self, request: ContestRequest) {
        let id = self.link.id();
        spawn_local(async move {
            match routes::request(&id, request).await {
                _ if !self.link.is_open() => {}
                Ok(session) if session.id == id => self.link.adopt(session),
                Ok(next) => self.destination.set(Some(format!("/sessions/{}", next.id))),
                Err(failure) => self.link.surface.refuse(failure.message()),
            }
        });
    }

    fn admit_input(self) -> bool {
        self.link.surface.admit_input(&*self.controller())
    }

    fn can(self, action: ShellAction) -> bool {
        let (standing, is_half_done) =
            (self.link.standing.get(), self.controller().can_take_back());
        match action {
            ShellAction::Undo => standing.can_undo || is_half_done,
            ShellAction::Redo => standing.can_redo,
            ShellAction::Restart => standing.can_restart || is_half_done,
            ShellAction::Resign => false,
        }
    }

    /// Undo, redo or restart. Undo first takes back whatever the player has half done.
    fn travel(self, action: ShellAction) {
        if !untrack(|| self.can(action)) {
            return;
        }
        self.link.surface.playback.skip();
        sound::play(sound::BACK);
        let controller = self.controller();
        let is_half_done = || untrack(|| controller.can_take_back());
        if action == ShellAction::Undo && is_half_done() {
            return controller.take_back();
        }
        while is_half_done() {
            controller.take_back();
        }
        if untrack(|| self.can(action)) {
            self.link.ask(action);
        }
    }
}

pub fn play() -> AnyView {
    let id = id_in_address();
    when_loaded(move || load(id.get()), show)
}

async fn load(id: String) -> Result<Session, Failure> {
    routes::session(&id).await
}

fn show(session: &Session) -> AnyView {
    let opened =
        games::find(&session.game).and_then(|game| Some((game, (game.open)(session).ok()?)));
    let Some((game, (link, scene))) = opened else {
        return message(
            Icon::WARNING,
            "This game cannot be shown",
            Failure::Unreadable.message(),
            None,
        );
    };
    let Scene { board, status, panel, actions, controller } = scene;
    let play = Play {
        game,
        link,
        controller: StoredValue::new(controller),
        shows_help: RwSignal::new(false),
        summary: summary_of(game),
        destination: destination(),
    };
    let hints = hints::Hints::new(play);
    keys::listen(play, hints);
    set_title(Some(&session.level_name));
    view! {
        <main class=format!("play {}", game.id)>
            {header(play, session)}
            <div class="status">{status}{link.contest.and_then(contest::clock)}</div>
            <div class="arena" class:awaiting=move || link.standing.get().is_waiting>
                {stage(link.surface, play.controller(), board)}
                <div class="notices">
                    {refusal_notice(play)}
                    {hints.notice()}
                    {link.contest.map(|contest| contest::waiting_notice(play, contest))}
                </div>
            </div>
            {panel.map(|panel| view! { <aside class="panel" aria-label="Details" tabindex="0">{panel}</aside> })}
            {toolbar::toolbar(play, hints, actions)}
            {link.contest.map(|contest| contest::hand_over(play, contest))}
            <p class="unseen" role="status">{link.surface.announcement}</p>
        </main>
    }
    .into_any()
}

fn summary_of(game: &'static Entry) -> RwSignal<Option<GameSummary>> {
    let summary = RwSignal::new(None);
    spawn_local(async move {
        let games = routes::games().await.unwrap_or_default();
        summary.try_set(games.into_iter().find(|summary| summary.id == game.id));
    });
    summary
}

fn destination() -> RwSignal<Option<String>> {
    let (destination, navigate) = (RwSignal::new(None::<String>), use_navigate());
    Effect::new(move || {
        if let Some(address) = destination.get() {
            navigate(&address, NavigateOptions::default());
        }
    });
    destination
}

fn header(play: Play, session: &Session) -> AnyView {
    let link = play.link;
    let turns = move || link.standing.get().turns;
    let par = session.par.map(|par| format!(" / par {par}"));
    let against = move || link.contest.map(contest::opponent).or(par.clone());
    view! {
        <header class="play-header">
            {icon_link(Icon::BACK, "Levels", trail::way_back(session))}
            <div class="title">
                <h1>{session.level_name.clone()}</h1>
                <p class="turns">"Turn "{turns}<span class="muted">{against}</span></p>
            </div>
            {move || link.is_offline.get().then(offline_mark)}
            {play.skip_link()}
            {mute_button}
            {help::help_button(play)}
            {preferences_button()}
        </header>
    }
    .into_any()
}

fn offline_mark() -> AnyView {
    let label = "Offline. Your moves are kept, and will be sent.";
    view! { <span class="offline" role="img" aria-label=label title=label>{Icon::OFFLINE.view()}</span> }.into_any()
}

fn mute_button() -> AnyView {
    let (icon, label) =
        if settings::watch().sound { (Icon::SOUND, "Mute") } else { (Icon::MUTED, "Unmute") };
    icon_button(icon, label, "quiet", true, || settings::change(|settings| settings.sound ^= true))
}

/// Fades by itself. The live region has already said it.
fn refusal_notice(play: Play) -> impl IntoView {
    move || {
        let refusal = play.link.surface.refusal.get().filter(|_| !play.game.is_wordless())?;
        let class = format!("notice {}", refusal.class());
        Some(view! { <p class=class aria-hidden="true">{refusal.reason}</p> })
    }
}
