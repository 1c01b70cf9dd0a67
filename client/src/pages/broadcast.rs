//! Watching other people's game as it is played.

use std::time::Duration;

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::listener::{Effect, Event, Listener, Need};
use turnstone_shared::api::{Broadcast, Contestant, SessionId};
use turnstone_shared::core::game::Status;
use turnstone_shared::engine::contest::Cause;
use wasm_bindgen_futures::spawn_local;

use super::id_in_address;
use crate::browser::device_time;
use crate::games::{self, GameEntry};
use crate::kit::replay::OnlookersBoard;
use crate::net::events::{EventStream, ServerEvent};
use crate::net::{Failure, api};
use crate::ui::{
    Icon, group, icon_link, link, live, message, move_cue, paragraph, preferences_button,
    rated_name, set_title, when_loaded,
};

const TICK: Duration = Duration::from_millis(500);

/// Keeps the board current for as long as the game goes on and its tab can be seen.
#[derive(Clone, Copy)]
struct Onlooker {
    id: StoredValue<SessionId>,
    game: RwSignal<Broadcast>,
    board: OnlookersBoard,
    is_offline: RwSignal<bool>,
    /// Whether a player has taken back their consent.
    is_shut_out: RwSignal<bool>,
    listener: StoredValue<Listener>,
    stream: StoredValue<Option<EventStream>, LocalStorage>,
}

pub fn broadcast() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get().into()),
        |loaded| loaded.as_ref().and_then(show).unwrap_or_else(private),
    )
}

struct Loaded {
    id: SessionId,
    entry: &'static GameEntry,
    first: Broadcast,
}

async fn load(id: SessionId) -> Result<Option<Loaded>, Failure> {
    let first = match api::broadcast(&id).await {
        Err(failure) if failure.is_not_found() => return Ok(None),
        first => first?,
    };
    Ok(Some(Loaded { id, entry: games::load(&first.game).await?, first }))
}

fn private() -> AnyView {
    let detail = "A game can be watched only while both of its players allow it.";
    let back = link("button primary", None, "Back to the lobby", address::lobby());
    message(Icon::EYE, "Nothing to watch", detail, Some(back))
}

fn show(Loaded { id, entry, first }: &Loaded) -> Option<AnyView> {
    let entry = *entry;
    let (board, scene) = OnlookersBoard::open(entry.replay_board, &first.board, &first.shot)?;
    let onlooker = Onlooker {
        id: StoredValue::new(id.clone()),
        game: RwSignal::new(first.clone()),
        board,
        is_offline: RwSignal::new(false),
        is_shut_out: RwSignal::new(false),
        listener: StoredValue::default(),
        stream: StoredValue::new_local(None),
    };
    onlooker.tick();
    if let Ok(ticking) = set_interval_with_handle(move || onlooker.tick(), TICK) {
        on_cleanup(move || ticking.clear());
    }
    set_title(Some(&format!("Watching {}", first.level_name)));
    let turn = move || format!("{} {}", games::turn_word(entry.id), onlooker.game.read().turns);
    let title = view! { <div class="title"><h1>{first.level_name.clone()}</h1><p class="turns">{turn}</p></div> };
    let header = vec![
        icon_link(Icon::BACK, "Lobby", address::lobby()),
        title.into_any(),
        move_cue(None),
        preferences_button(),
    ];
    let caption =
        live(move || vec![players(&onlooker.game.read()), paragraph("", &onlooker.news())]);
    Some(board.page(entry.id, header, scene, group("toolbar onlooking", vec![caption])))
}

fn players(game: &Broadcast) -> AnyView {
    let named = |player: &Contestant| {
        let name = rated_name(&player.name, player.rating);
        paragraph("strong", &format!("{}: {name}", player.side))
    };
    group("row centred", game.players.iter().map(named).collect())
}

fn outcome(game: &Broadcast) -> Option<String> {
    let how = match game.ending.as_ref()?.cause {
        Cause::Resigned => " by resignation",
        Cause::Claimed => " on time",
        Cause::Expired | Cause::Rules(_) => "",
    };
    let winner = match game.shot.status {
        Status::Won => game.players.first()?,
        Status::Lost => game.players.last()?,
        Status::Playing | Status::Draw => return Some("A draw.".to_owned()),
    };
    Some(format!("{} wins{how}.", winner.name))
}

impl Onlooker {
    /// Reactive.
    fn news(self) -> String {
        let state = if self.is_shut_out.get() {
            "The players have made this game private."
        } else if self.is_offline.get() {
            "Reconnecting…"
        } else {
            "Live. Until the end, you see only what both sides know."
        };
        outcome(&self.game.read()).unwrap_or_else(|| state.to_owned())
    }

    fn tick(self) {
        let is_over =
            self.is_shut_out.get_untracked() || self.game.read_untracked().ending.is_some();
        let need = if is_over || document().hidden() { Need::Nothing } else { Need::Stream };
        self.handle(Event::Ticked(need));
    }

    fn handle(self, event: Event) {
        let effect = self.listener.write_value().handle(event, device_time());
        let Some(effect) = effect else { return };
        let url = api::broadcast_events(&self.id.read_value());
        let open = || EventStream::open(&url, move |event| self.hear(event));
        self.stream.set_value(if effect == Effect::Close { None } else { open() });
    }

    fn hear(self, event: ServerEvent) {
        let is_broken = matches!(event, ServerEvent::Disconnected);
        self.is_offline.set(is_broken);
        match event {
            ServerEvent::Broadcast(game) => self.show(*game),
            ServerEvent::Disconnected => self.find_out_why(),
            _ => {}
        }
        self.handle(if is_broken { Event::Broke } else { Event::Heard });
    }

    fn show(self, game: Broadcast) {
        let shown = self.game.read_untracked().step;
        if game.step > shown {
            self.board.show(&game.shot, game.step == shown + 1);
        }
        self.game.set(game);
    }

    /// A stream does not say whether it was lost or ended on purpose.
    fn find_out_why(self) {
        let id = self.id.get_value();
        spawn_local(async move {
            if matches!(load(id).await, Ok(None)) {
                self.is_shut_out.try_set(true);
            }
        });
    }
}
