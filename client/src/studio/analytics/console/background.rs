//! The analyst's background queries, with their progress.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use turnstone_shared::api::{BackgroundQuery, BackgroundQueryId, QueryState};

use super::Console;
use super::results::Origin;
use crate::net::api;
use crate::ui::{Icon, Latest, Task, fixed_list, icon_button, live, text_button};

const POLL_MILLIS: u32 = 1_000;

#[derive(Clone, Copy)]
pub(super) struct Background {
    console: Console,
    queries: RwSignal<Vec<BackgroundQuery>>,
    listing: Latest,
    change: Task,
}

impl Background {
    pub fn new(console: Console) -> Self {
        let queries = RwSignal::<Vec<BackgroundQuery>>::default();
        let background =
            Self { console, queries, listing: Latest::default(), change: Task::default() };
        background.refresh();
        // Replacing or dropping a timer cancels it.
        let timer = StoredValue::new_local(None);
        Effect::new(move || {
            let is_any_unfinished = queries.read().iter().any(|it| !it.state.has_ended());
            let poll = || Timeout::new(POLL_MILLIS, move || background.refresh());
            timer.set_value(is_any_unfinished.then(poll));
        });
        background
    }

    pub fn start(self) {
        let console = self.console;
        let query = console.values.read_untracked().fill(&console.sql.read_untracked());
        console.remember();
        self.change.run(async move {
            let started = api::start_background_query(&query).await?;
            console.running.forget();
            console.answer.try_set(None);
            console.awaited.try_set(Some(started.id));
            self.refresh();
            Ok(())
        });
    }

    pub fn view(self) -> AnyView {
        // A row is drawn anew only when its state changes, so that its buttons stay under the finger.
        let states = Memo::new(move |_| {
            self.queries.read().iter().map(|it| (it.id.clone(), it.state)).collect::<Vec<_>>()
        });
        let list = live(move || {
            let is_any = !states.read().is_empty();
            let queries = self.queries.read_untracked();
            is_any.then(|| {
                fixed_list("rows background-queries", queries.iter().map(|it| self.row(it)))
            })
        });
        vec![self.change.error_message(), self.listing.error_message(), list].into_any()
    }

    fn refresh(self) {
        let receive = move |queries: Vec<BackgroundQuery>| {
            let awaited = self.console.awaited.get_untracked();
            let is_ready = |it: &&BackgroundQuery| {
                Some(&it.id) == awaited.as_ref() && it.state == QueryState::Done
            };
            if let Some(done) = queries.iter().find(is_ready) {
                self.console.show(Origin::Background(done.id.clone()));
            }
            self.queries.set(queries);
        };
        self.listing.load(|| api::background_queries().all(), receive);
    }

    fn cancel(self, id: BackgroundQueryId) {
        self.change.run(async move {
            let cancelled = api::cancel_background_query(&id).await;
            self.refresh();
            // The server forgets them when it restarts.
            cancelled.or_else(|failure| if failure.is_not_found() { Ok(()) } else { Err(failure) })
        });
    }

    fn row(self, BackgroundQuery { id, query, state, .. }: &BackgroundQuery) -> AnyView {
        let id = StoredValue::new(id.clone());
        let progress =
            move || self.queries.read().iter().find(|it| it.id == *id.read_value()).map(progress);
        let cancel = move || self.cancel(id.get_value());
        let show = move || self.console.show(Origin::Background(id.get_value()));
        let mut buttons = Vec::from_iter(
            (*state == QueryState::Done).then(|| text_button("", "Show rows", show)),
        );
        buttons.push(if state.has_ended() {
            icon_button(Icon::CLOSE, "Forget it", "quiet", true, cancel)
        } else {
            text_button("", "Cancel", cancel)
        });
        view! {
            <div class="grow">
                <code title=query.sql.clone()>{query.sql.clone()}</code>
                <p class="caveat">{progress}</p>
            </div>
            {buttons}
        }
        .into_any()
    }
}

fn progress(BackgroundQuery { state, millis, steps, error, .. }: &BackgroundQuery) -> String {
    let seconds = millis.div_ceil(1000);
    match state {
        QueryState::Waiting => "Waiting for an earlier query to end".to_owned(),
        QueryState::Running => {
            format!("Running for {seconds} s, {} million steps so far", steps / 1_000_000)
        }
        QueryState::Done => format!("Done in {seconds} s"),
        QueryState::Failed => format!("Failed. {}", error.as_deref().unwrap_or_default()),
    }
}
