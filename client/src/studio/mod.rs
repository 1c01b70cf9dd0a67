//! Making and sharing levels. Playing depends on nothing in here.

mod admin;
mod analytics;
mod editor;
mod front_page;
mod levels;
mod ordering;
mod packs;

use leptos::prelude::*;

use crate::net::parts::from_part;
use crate::ui::when_loaded;

#[derive(Clone, Copy)]
pub enum StudioPage {
    MyLevels,
    Notes,
    Remix,
    Collection,
    Pack,
    Group,
    Insights,
    Analytics,
    Console,
    Dashboard,
    Admin,
    NewLevel,
    Editor,
}

impl StudioPage {
    /// Downloads the studio, unless it is here already.
    pub fn view(self) -> AnyView {
        let load = move || async move {
            Ok((from_part!(studio, fn(StudioPage) -> AnyView, show).await?, self))
        };
        when_loaded(load, |&(show, page)| show(page))
    }
}

fn show(page: StudioPage) -> AnyView {
    match page {
        StudioPage::MyLevels => levels::my_levels(),
        StudioPage::Notes => levels::notes(),
        StudioPage::Remix => levels::remix(),
        StudioPage::Collection => levels::edit_collection(),
        StudioPage::Pack => packs::overview(),
        StudioPage::Group => packs::group_page(),
        StudioPage::Insights => analytics::insights(),
        StudioPage::Analytics => analytics::overview(),
        StudioPage::Console => analytics::console(),
        StudioPage::Dashboard => analytics::dashboard(),
        StudioPage::Admin => admin::admin(),
        StudioPage::NewLevel => editor::new_level(),
        StudioPage::Editor => editor::edit_level(),
    }
}
