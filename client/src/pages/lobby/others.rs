//! Other people's challenges, and their games that can be watched.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, Address};
use turnstone_client_logic::pace;
use turnstone_shared::api::{GameSummary, Lobby, LobbyGame};

use super::entry;
use crate::net::api;
use crate::pages::destination;
use crate::ui::{
    Icon, Task, empty, fixed_list, link, live, rated_name, section_title, text_button,
};

const NO_CHALLENGES: &str = "Nobody is waiting. Make a challenge, and others will see it here.";

pub(super) fn challenges(lobby: RwSignal<Lobby>, games: &[GameSummary]) -> AnyView {
    // Drawn again only when it changes, so that a refresh takes no button from under a finger.
    let open = Memo::new(move |_| lobby.read().challenges.clone());
    let joining = Task::default();
    let joined = destination();
    let first_board = games.iter().flat_map(|game| &game.levels).next();
    let nobody = first_board.into_iter().fold(empty(NO_CHALLENGES), |nobody, level| {
        nobody
            .then("Challenge anyone", address::new_challenge(level))
            .then("Play a bot", address::new_game(level))
    });
    let list = live(move || {
        let open = open.read();
        if open.is_empty() {
            return nobody.view();
        }
        fixed_list("rows", open.iter().filter_map(|game| challenge(game, joining, joined)))
    });
    vec![section_title("Open challenges"), joining.error_message(), list].into_any()
}

fn challenge(game: &LobbyGame, task: Task, joined: RwSignal<Option<Address>>) -> Option<AnyView> {
    let host = game.players.first()?;
    let id = game.id.clone();
    let join = move || {
        let id = id.clone();
        task.run(async move {
            api::ensure_player().await?;
            joined.try_set(Some(address::session(&api::accept_challenge(&id).await?.id)));
            Ok(())
        });
    };
    let side = format!("they play {}", host.side);
    let details = [&*game.level_name, &pace::describe(game.move_seconds), &side];
    let name = rated_name(&host.name, host.rating);
    Some(entry(&name, Vec::new(), &details, text_button("primary", "Join", join)))
}

pub(super) fn broadcasts(lobby: RwSignal<Lobby>) -> AnyView {
    let on_air = Memo::new(move |_| lobby.read().broadcasts.clone());
    live(move || {
        let on_air = on_air.read();
        let list = || fixed_list("rows", on_air.iter().map(broadcast));
        (!on_air.is_empty()).then(|| vec![section_title("Live now"), list()])
    })
}

fn broadcast(game: &LobbyGame) -> AnyView {
    let names: Vec<_> = game.players.iter().map(|it| rated_name(&it.name, it.rating)).collect();
    let audience = format!("{} watching", game.audience);
    let details = [&*game.level_name, &pace::describe(game.move_seconds), &audience];
    let watch = link("button", Some(Icon::EYE), "Watch", address::broadcast(&game.id));
    entry(&names.join(" against "), Vec::new(), &details, watch)
}
