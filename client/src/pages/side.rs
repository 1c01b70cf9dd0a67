//! The pages that are not on the way to a first move, and so are downloaded when one is opened.

use leptos::prelude::*;

use super::{
    account, broadcast, community, level, lobby, new_game, pack, profile, replay, training,
};
use crate::net::parts::from_part;
use crate::ui::when_loaded;

#[derive(Clone, Copy)]
pub enum SidePage {
    Account,
    AdminLink,
    Recover,
    OwnProfile,
    Profile,
    Community,
    Collection,
    PackPlaytest,
    GroupInvitation,
    Level,
    Playtest,
    NewGame,
    Lobby,
    Broadcast,
    Replays,
    Replay,
    Training,
    NextPuzzle,
}

impl SidePage {
    pub fn view(self) -> AnyView {
        let load = move || async move {
            Ok((from_part!(pages, fn(SidePage) -> AnyView, show).await?, self))
        };
        when_loaded(load, |&(show, page)| show(page))
    }
}

fn show(page: SidePage) -> AnyView {
    match page {
        SidePage::Account => account::account(),
        SidePage::AdminLink => account::admin_link(),
        SidePage::Recover => account::recover(),
        SidePage::OwnProfile => profile::own_profile(),
        SidePage::Profile => profile::shared_profile(),
        SidePage::Community => community::community(),
        SidePage::Collection => pack::pack(),
        SidePage::PackPlaytest => pack::playtest(),
        SidePage::GroupInvitation => pack::invitation(),
        SidePage::Level => level::level(),
        SidePage::Playtest => level::playtest(),
        SidePage::NewGame => new_game::new_game(),
        SidePage::Lobby => lobby::lobby(),
        SidePage::Broadcast => broadcast::broadcast(),
        SidePage::Replays => replay::replays(),
        SidePage::Replay => replay::replay(),
        SidePage::Training => training::training(),
        SidePage::NextPuzzle => training::next_puzzle(),
    }
}
