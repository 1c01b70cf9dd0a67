//! The dialog that saves a replay as a GIF. Its recorder is downloaded when one is first made.

mod recorder;

use std::sync::Arc;

use futures_util::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use turnstone_client_logic::gif::{LONGEST_SIDE, MOST_ACTIONS, MOST_BYTES, MOST_FRAMES};

use self::recorder::Recording;
use super::viewer::Viewer;
use crate::browser::snapshots::OfferedGif;
use crate::net::parts::from_part;
use crate::ui::{Icon, choice, count, dialog_button, live, paragraph, toggle};

/// What to record.
struct Order {
    title: String,
    /// The position that it opens on, and those that follow.
    first: u32,
    later: Vec<u32>,
    /// How many of `later` are in the GIF so far.
    recorded: RwSignal<usize>,
}

struct Made {
    gif: OfferedGif,
    bytes: usize,
}

#[derive(Clone, Default)]
enum Phase {
    #[default]
    Choosing,
    Recording,
    Failed(&'static str),
    Made(Arc<Made>),
}

#[derive(Clone, Copy)]
struct Maker {
    viewer: Viewer,
    level_name: StoredValue<String>,
    /// The position that was on show when the dialog opened.
    here: u32,
    first: RwSignal<u32>,
    phase: RwSignal<Phase>,
    recorded: RwSignal<usize>,
    running: StoredValue<Option<AbortHandle>>,
}

/// `class` and `title` are those of the button.
pub fn button(
    viewer: Viewer,
    level_name: &str,
    class: &'static str,
    title: &'static str,
) -> AnyView {
    let level_name = level_name.to_owned();
    dialog_button(class, title, move || {
        let here = viewer.player.position();
        viewer.player.go_to(None);
        let maker = Maker {
            viewer,
            level_name: StoredValue::new(level_name.clone()),
            here,
            first: RwSignal::new(0),
            phase: RwSignal::default(),
            recorded: RwSignal::new(0),
            running: StoredValue::new(None),
        };
        on_cleanup(move || maker.stop());
        maker.view()
    })
}

impl Maker {
    fn view(self) -> AnyView {
        let body = live(move || match self.phase.get() {
            Phase::Choosing => self.choices(),
            Phase::Failed(reason) => {
                let reason = view! { <p class="error-message" role="alert">{reason}</p> };
                vec![self.choices(), reason.into_any()].into_any()
            }
            Phase::Recording => self.progress(),
            Phase::Made(made) => self.result(&made),
        });
        // One button throughout, so that the keyboard's focus stays on it.
        let label = move || match *self.phase.read() {
            Phase::Choosing | Phase::Failed(_) => "Make the GIF",
            Phase::Recording => "Cancel",
            Phase::Made(_) => "Make another",
        };
        let is_choosing = move || matches!(*self.phase.read(), Phase::Choosing | Phase::Failed(_));
        let press = move |_| if untrack(is_choosing) { self.start() } else { self.cancel() };
        view! {
            {body}
            <button type="button" class="button gif-button" class:primary=is_choosing on:click=press>{label}</button>
        }
        .into_any()
    }

    fn choices(self) -> AnyView {
        let player = self.viewer.player;
        let mut parts = Vec::new();
        if (1..player.last_position()).contains(&self.here) {
            let starts = [(0, "The start"), (self.here, "This position")];
            parts.push(choice(
                "From",
                &starts,
                move || self.first.get(),
                move |at| self.first.set(at),
            ));
        }
        if self.viewer.outline.read_value().iter().any(|mark| !mark.kept) {
            parts.push(toggle("Skip what was taken back".to_owned(), player.skips_undone));
        }
        let extent = move || match self.actions() {
            ..=MOST_ACTIONS => format!("It will show {}.", count(self.actions(), "action")),
            all => format!(
                "It will show the first {MOST_ACTIONS} of {all} actions. For the rest, go to a \
                 later position and make another."
            ),
        };
        let limits = format!(
            "A GIF is made on this device, in your theme and at your speed. It has at most \
             {MOST_FRAMES} frames, {LONGEST_SIDE} pixels a side and {}.",
            size(MOST_BYTES)
        );
        parts.extend([live(move || paragraph("", &extent())), paragraph("caveat", &limits)]);
        parts.into_any()
    }

    fn progress(self) -> AnyView {
        let all = untrack(|| self.positions().len());
        let done = move || self.recorded.get().to_string();
        view! {
            <p>{move || format!("Recorded {} of {}…", done(), count(all, "action"))}</p>
            <progress class="gif-progress" aria-label="Recorded" max=all.to_string() value=done />
            {self.viewer.fetching.error_message()}
        }
        .into_any()
    }

    fn result(self, Made { gif, bytes }: &Made) -> AnyView {
        let recorded = self.recorded.get_untracked();
        let news = if recorded < untrack(|| self.positions().len()) {
            format!("It was full after {}, and ends there.", count(recorded, "action"))
        } else {
            format!("{}, {}.", count(recorded, "action"), size(*bytes))
        };
        let name = self.level_name.get_value();
        view! {
            <img class="gif-preview" src=gif.url_to_show.clone() alt=format!("Replay of {name}") />
            <p class="caveat" role="status">{news}</p>
            <a class="button primary" href=gif.url_to_save.clone() download=format!("{name}.gif")>
                {Icon::DOWNLOAD.view()}
                "Save the GIF"
            </a>
        }
        .into_any()
    }

    /// Reactive. How many there are to show, whether or not they fit.
    fn actions(self) -> usize {
        self.viewer.player.positions_after(self.first.get()).count()
    }

    fn positions(self) -> Vec<u32> {
        self.viewer.player.positions_after(self.first.get()).take(MOST_ACTIONS).collect()
    }

    fn start(self) {
        let order = Order {
            title: self.level_name.get_value(),
            first: self.first.get_untracked(),
            later: untrack(|| self.positions()),
            recorded: self.recorded,
        };
        let (making, handle) = abortable(async move {
            let record = from_part!(gif, fn(Viewer, Order) -> Recording, recorder::record).await;
            let made = record.map_err(|_| recorder::UNREACHABLE)?(self.viewer, order).await?;
            Ok(Phase::Made(made.into()))
        });
        self.running.set_value(Some(handle));
        self.recorded.set(0);
        self.phase.set(Phase::Recording);
        spawn_local(async move {
            if let Ok(outcome) = making.await {
                self.phase.try_set(outcome.unwrap_or_else(Phase::Failed));
            }
        });
    }

    fn cancel(self) {
        self.stop();
        self.phase.set(Phase::Choosing);
    }

    fn stop(self) {
        self.running.try_with_value(|running| running.as_ref().map(AbortHandle::abort));
    }
}

fn size(bytes: usize) -> String {
    match (bytes.div_ceil(1000), bytes.div_ceil(100_000)) {
        (kilobytes @ ..1000, _) => format!("{kilobytes} KB"),
        (_, tenths) if tenths % 10 == 0 => format!("{} MB", tenths / 10),
        (_, tenths) => format!("{}.{} MB", tenths / 10, tenths % 10),
    }
}
