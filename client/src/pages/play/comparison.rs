//! A win's place among the other players' best: a small chart and a sentence, without names.

use leptos::prelude::*;
use turnstone_client_logic::comparison::{self, Column};
use turnstone_shared::api::{Purpose, Tally};
use wasm_bindgen_futures::spawn_local;

use super::Play;
use crate::net::api;
use crate::ui::{group, live, paragraph};

/// It has its full size from the start, so that no button moves when the others' results come.
/// If they never do, it shows the win against par alone.
pub(super) fn comparison(play: Play) -> Option<AnyView> {
    let session = play.session.loaded.get_untracked();
    // A daily ranks first tries, and has figures of its own.
    let is_ranked = play.stakes.is_ranked(Purpose::Play);
    if session.purpose != Purpose::Play || !(play.is_puzzle() || is_ranked) {
        return None;
    }
    let turns = play.session.state.get_untracked().turns;
    let par = session.par;
    let others = RwSignal::new(None::<Vec<Tally>>);
    let is_recorded = Memo::new(move |_| play.session.is_recorded());
    Effect::new(move || {
        let session = session.clone();
        if is_recorded.get() {
            spawn_local(async move {
                let bot = session.contest.as_ref().and_then(|contest| contest.difficulty);
                let board = api::leaderboard(&session.level, Some(session.revision), bot).await;
                others.try_set(board.ok().as_ref().map(comparison::others));
            });
        }
    });
    Some(live(move || {
        let others = others.read();
        let columns = comparison::columns(turns, par, others.as_deref().unwrap_or_default());
        let told = others.as_ref().map(|it| comparison::against_others(turns, it, is_ranked));
        group("comparison", vec![chart(columns), paragraph("standing", &told.unwrap_or_default())])
    }))
}

/// The sentence under it says the same.
fn chart(columns: Vec<Column>) -> AnyView {
    let players = |column: &Column| column.others + u32::from(column.is_own);
    let tallest = columns.iter().map(players).max().unwrap_or(0).max(1);
    let bar = |column: Column| {
        let class = if column.is_own { "spread-bar own" } else { "spread-bar" };
        let height = format!("{}%", 100 * u64::from(players(&column)) / u64::from(tallest));
        view! { <div class=class><span><i style:height=height></i></span>{column.label}</div> }
            .into_any()
    };
    let bars: Vec<_> = columns.into_iter().map(bar).collect();
    view! { <div class="spread-chart" aria-hidden="true">{bars}</div> }.into_any()
}
