//! The replay player's page and buttons.

use leptos::prelude::*;

use super::ReplayPlayer;
use crate::kit::{Scene, Stage, details_panel, stage_view};
use crate::ui::{Icon, icon_button, live};

const PAUSE: Icon = Icon::drawn("M8 5v14M16 5v14");
const FORWARD: Icon = Icon::drawn("M9 5l7 7-7 7");

/// How a page words and weights the player's buttons.
#[derive(Clone, Copy)]
pub struct ButtonStyle {
    pub back_label: &'static str,
    pub forward_label: &'static str,
    pub play_class: &'static str,
}

impl ReplayPlayer {
    /// The board, laid out as on the play page. `class` is added to `play`.
    pub fn page(self, class: &str, header: Vec<AnyView>, scene: Scene, footer: AnyView) -> AnyView {
        board_page(self.stage, class, header, scene, footer)
    }

    /// A heading, over a line that `caption` words for the present position.
    pub fn title(self, title: &str, caption: Box<dyn Fn(u32) -> String + Send>) -> AnyView {
        let caption = move || caption(self.position());
        view! { <div class="title"><h1>{title.to_owned()}</h1><p class="turns">{caption}</p></div> }
            .into_any()
    }

    /// Back, play or pause, and forward.
    pub fn buttons(self, style: ButtonStyle) -> Vec<AnyView> {
        let step = move |icon, label, to: fn(Self) -> Option<u32>| {
            let is_possible = Signal::derive(move || to(self).is_some());
            icon_button(icon, label, "", is_possible, move || self.go_to(untrack(|| to(self))))
        };
        let play = live(move || {
            let (icon, label) =
                if self.is_playing.get() { (PAUSE, "Pause") } else { (Icon::PLAY, "Play") };
            let has_moves = self.last_position() > 0;
            icon_button(icon, label, style.play_class, has_moves, move || self.play_or_pause())
        });
        vec![
            step(Icon::BACK, style.back_label, Self::previous_position),
            play,
            step(FORWARD, style.forward_label, Self::next_position),
        ]
    }
}

pub(super) fn board_page(
    stage: Stage,
    class: &str,
    header: Vec<AnyView>,
    scene: Scene,
    footer: AnyView,
) -> AnyView {
    view! {
        <main class=format!("play {class}")>
            <header class="play-header">{header}</header>
            <div class="status">{scene.status}</div>
            <div class="arena">{stage_view(stage, scene.controller, scene.board)}</div>
            {scene.panel.map(details_panel)}
            {footer}
            <p class="unseen" role="status">{stage.announcement}</p>
        </main>
    }
    .into_any()
}
