//! The SQL console. Its address holds the query, so that Back from a replay finds it again.

mod background;
mod library;
mod results;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::analytics::chart;
use turnstone_client_logic::analytics::parameters::{TypedValues, names_in};
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{BackgroundQueryId, Chart, GameSummary, SavedQuery, Workbook};

use self::background::Background;
use self::results::{Answer, Origin};
use super::filters::{self, Rewriter};
use super::parameters;
use crate::net::{Failure, api};
use crate::pages::query_in_address;
use crate::ui::{
    Latest, dialog_button, group, heading, link, live, page, paragraph, text_button, when_loaded,
};

/// Browsers limit how often a page may change its address.
const TYPING_PAUSE_MILLIS: u32 = 400;

#[derive(Clone, Copy)]
struct Console {
    sql: RwSignal<String>,
    values: RwSignal<TypedValues>,
    chart: RwSignal<Option<Chart>>,
    /// That of the saved query or starter that was opened last.
    name: StoredValue<String>,
    saved: RwSignal<Vec<SavedQuery>>,
    answer: RwSignal<Option<Answer>>,
    running: Latest,
    /// The background query whose rows are to be shown once it is done.
    awaited: RwSignal<Option<BackgroundQueryId>>,
    rewrite: StoredValue<Rewriter, LocalStorage>,
}

impl Console {
    fn run(self) {
        let query = self.values.read_untracked().fill(&self.sql.read_untracked());
        self.remember();
        self.show(Origin::Query(query));
    }

    fn show(self, origin: Origin) {
        self.answer.set(None);
        self.awaited.set(None);
        self.running
            .load(move || origin.clone().fetch(), move |answer| self.answer.set(Some(answer)));
    }

    fn open(self, query: &SavedQuery) {
        self.sql.set(query.sql.clone());
        self.chart.set(query.chart.clone());
        self.name.set_value(query.name.clone());
        self.run();
    }

    fn address(self) -> Query {
        let chart = chart::to_address(self.chart.read().as_ref());
        let values = self.values.read().to_address();
        Query::new().set("sql", &self.sql.read()).followed_by(&chart).followed_by(&values)
    }

    fn remember(self) {
        self.rewrite.with_value(|rewrite| rewrite(&|_| untrack(|| self.address())));
    }

    fn remember_changes(self) {
        // Replacing or dropping a timer cancels it.
        let timer = StoredValue::new_local(None);
        let follow = move |_: &Query, _: Option<&Query>, _| {
            timer.set_value(Some(Timeout::new(TYPING_PAUSE_MILLIS, move || self.remember())));
        };
        Effect::watch(move || self.address(), follow, false);
    }
}

struct Loaded {
    workbook: Workbook,
    games: Vec<GameSummary>,
    query: SavedQuery,
    values: TypedValues,
}

pub fn console() -> AnyView {
    when_loaded(|| load(query_in_address()), show)
}

async fn load(address: Query) -> Result<Loaded, Failure> {
    let workbook = api::workbook().await?;
    let query = match (address.get("sql"), address.get("query")) {
        (Some(sql), _) => SavedQuery {
            sql: sql.to_owned(),
            chart: chart::read(&address),
            ..SavedQuery::default()
        },
        (None, Some(id)) => api::saved_query(&id.into()).await?,
        (None, None) => workbook.starters.first().cloned().unwrap_or_default(),
    };
    let games = api::games().all().await?;
    Ok(Loaded { workbook, games, query, values: TypedValues::read(&address) })
}

fn show(Loaded { workbook, games, query, values }: &Loaded) -> AnyView {
    let console = Console {
        sql: RwSignal::new(query.sql.clone()),
        values: RwSignal::new(values.clone()),
        chart: RwSignal::new(query.chart.clone()),
        name: StoredValue::new(query.name.clone()),
        saved: RwSignal::new(workbook.saved.clone()),
        answer: RwSignal::new(None),
        running: Latest::default(),
        awaited: RwSignal::new(None),
        rewrite: StoredValue::new_local(filters::rewriter()),
    };
    Effect::watch(move || console.values.track(), move |(), _, _| console.run(), true);
    console.remember_changes();
    let background = Background::new(console);
    let buttons = vec![
        text_button("primary", "Run", move || console.run()),
        text_button("", "Run in the background", move || background.start()),
        dialog_button("", "Save", move || library::save(console)),
    ];
    let names = Memo::new(move |_| names_in([console.sql.read().as_str()]));
    let games = games.clone();
    let result = live(move || match &*console.answer.read() {
        Some(answer) => untrack(|| results::show(answer, console.chart)),
        None if console.running.is_pending() => paragraph("muted", "Running…"),
        None => ().into_any(),
    });
    let workspace = vec![
        editor(console),
        live(move || parameters::fields(&names.read(), console.values, &games)),
        group("row", buttons),
        background.view(),
        console.running.error_message(),
        result,
    ];
    let content = vec![
        heading(
            "SQL console",
            "SQLite, read-only. Ctrl+Enter runs the query, and each :name in it gets a field.",
            Some(link("button", None, "Analytics", address::analytics())),
        ),
        group("console", vec![group("desk", workspace), library::library(console, workbook)]),
    ];
    page(Some("SQL console"), content.into_any())
}

fn editor(console: Console) -> AnyView {
    let run_on_shortcut = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            console.run();
        }
    };
    view! {
        <textarea
            class="input"
            aria-label="SQL"
            rows="8"
            spellcheck="false"
            prop:value=move || console.sql.get()
            on:input=move |event| console.sql.set(event_target_value(&event))
            on:keydown=run_on_shortcut
        ></textarea>
    }
    .into_any()
}
