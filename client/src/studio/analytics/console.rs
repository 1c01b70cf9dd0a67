//! The SQL console.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Query, QueryId, Rows, SavedQuery, TableInfo, Workbook};

use super::{filters, results};
use crate::net::{Failure, api};
use crate::ui::{
    Icon, InputKind, Latest, Task, absolute_url, copy_field, dialog_button, form, group, heading,
    icon_button, link, live, page, paragraph, section_title, text_button, text_field, when_loaded,
};

/// Browsers limit how often a page may change its address.
const TYPING_PAUSE_MILLIS: u32 = 400;

#[derive(Clone, Copy)]
struct Console {
    sql: RwSignal<String>,
    saved: RwSignal<Vec<SavedQuery>>,
    /// With the query that gave them.
    rows: RwSignal<Option<(String, Rows)>>,
    running: Latest,
    /// Puts a query in the address, so that Back from a replay finds it again.
    remember: StoredValue<Box<dyn Fn(String)>, LocalStorage>,
}

impl Console {
    fn run(self) {
        let query = Query { sql: self.sql.get_untracked() };
        self.remember.with_value(|remember| remember(query.sql.clone()));
        self.rows.set(None);
        let request = move || {
            let query = query.clone();
            async move { api::run_sql(&query).await.map(|rows| (query.sql, rows)) }
        };
        self.running.load(request, move |answer| self.rows.set(Some(answer)));
    }

    fn remember_typing(self) {
        // Replacing or dropping a timer cancels it.
        let timer = StoredValue::new_local(None);
        let follow = move |sql: &String, _: Option<&String>, _| {
            let sql = sql.clone();
            let remember = move || self.remember.with_value(|remember| remember(sql));
            timer.set_value(Some(Timeout::new(TYPING_PAUSE_MILLIS, remember)));
        };
        Effect::watch(move || self.sql.get(), follow, false);
    }

    fn open(self, sql: &str) {
        self.sql.set(sql.to_owned());
        self.run();
    }
}

pub fn console() -> AnyView {
    when_loaded(
        || load(filters::value("sql"), filters::value("query")),
        |(workbook, sql)| show(workbook, sql),
    )
}

async fn load(sql: String, saved: String) -> Result<(Workbook, String), Failure> {
    let workbook = api::workbook().await?;
    let sql = if !sql.is_empty() {
        sql
    } else if !saved.is_empty() {
        api::saved_query(&saved.into()).await?.sql
    } else {
        workbook.starters.first().map(|starter| starter.sql.clone()).unwrap_or_default()
    };
    Ok((workbook, sql))
}

fn show(workbook: &Workbook, sql: &str) -> AnyView {
    let console = Console {
        sql: RwSignal::default(),
        saved: RwSignal::new(workbook.saved.clone()),
        rows: RwSignal::new(None),
        running: Latest::default(),
        remember: StoredValue::new_local(filters::setter("sql")),
    };
    console.sql.set(sql.to_owned());
    Effect::new(move || untrack(|| console.run()));
    console.remember_typing();
    let buttons = vec![
        text_button("primary", "Run", move || console.run()),
        dialog_button("", "Save", move || save(console)),
    ];
    let result = live(move || match &*console.rows.read() {
        Some((sql, rows)) => untrack(|| results::show(sql, rows)),
        None if console.running.is_pending() => paragraph("muted", "Running…"),
        None => ().into_any(),
    });
    let library = vec![
        live(move || saved_queries(console)),
        section_title("Starters"),
        workbook.starters.iter().map(|query| opener(console, query)).collect::<Vec<_>>().into_any(),
        section_title("Tables"),
        workbook.tables.iter().map(table).collect::<Vec<_>>().into_any(),
    ];
    let workspace =
        vec![editor(console), group("row", buttons), console.running.error_message(), result];
    let content = vec![
        heading(
            "SQL console",
            "SQLite, read-only. Ctrl+Enter runs the query.",
            Some(link("button", None, "Analytics", address::analytics())),
        ),
        group("console", vec![group("desk", workspace), group("library", library)]),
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
            rows="7"
            spellcheck="false"
            prop:value=move || console.sql.get()
            on:input=move |event| console.sql.set(event_target_value(&event))
            on:keydown=run_on_shortcut
        ></textarea>
    }
    .into_any()
}

fn save(console: Console) -> AnyView {
    let name = RwSignal::new(String::new());
    let id = RwSignal::new(None::<QueryId>);
    let submit = move || {
        let query =
            SavedQuery { id: None, name: name.get_untracked(), sql: console.sql.get_untracked() };
        async move {
            let query = api::save_query(&query).await?;
            id.try_set(query.id.clone());
            console.saved.try_update(|saved| saved.push(query));
            Ok(())
        }
    };
    live(move || match id.get() {
        Some(id) => copy_field("Link to the query", absolute_url(&address::saved_query(&id))),
        None => form(
            vec![text_field("Name", InputKind::Text, name)],
            "Save the query",
            "primary",
            submit,
        ),
    })
}

fn saved_queries(console: Console) -> AnyView {
    let entry = |query: &SavedQuery| {
        let id = query.id.clone();
        let deleting = Task::default();
        let delete = move || {
            let Some(id) = id.clone() else { return };
            deleting.run(async move {
                api::delete_query(&id).await?;
                console
                    .saved
                    .try_update(|saved| saved.retain(|query| query.id.as_ref() != Some(&id)));
                Ok(())
            });
        };
        let delete = icon_button(Icon::CLOSE, "Delete the query", "quiet", true, delete);
        vec![group("saved", vec![opener(console, query), delete]), deleting.error_message()]
    };
    let saved = console.saved.read();
    (
        (!saved.is_empty()).then(|| section_title("Saved")),
        saved.iter().map(entry).collect::<Vec<_>>(),
    )
        .into_any()
}

fn opener(console: Console, query: &SavedQuery) -> AnyView {
    let sql = query.sql.clone();
    view! { <button class="opener" on:click=move |_| console.open(&sql)>{query.name.clone()}</button> }.into_any()
}

fn table(table: &TableInfo) -> AnyView {
    let columns = table.columns.iter().map(|column| {
        view! { <dt><code>{column.name.clone()}</code>" "<small>{column.kind.to_lowercase()}</small></dt><dd>{column.about.clone()}</dd> }
    });
    view! {
        <details>
            <summary><code>{table.name.clone()}</code></summary>
            {paragraph("muted", &table.about)}
            <dl>{columns.collect_view()}</dl>
        </details>
    }
    .into_any()
}
