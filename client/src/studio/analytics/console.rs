//! The SQL console.

use leptos::prelude::*;
use turnstone_shared::api::{Query, Rows, SavedQuery, TableInfo, Workbook};

use super::{filters, results};
use crate::net::Failure;
use crate::net::http::{Empty, Method, escape, get, post, send};
use crate::ui::{
    Entry, Icon, Task, copy_field, dialog_button, form, group, heading, icon_button, link, live,
    page, paragraph, section_title, site_address, text_button, text_field, when_loaded,
};

#[derive(Clone, Copy)]
struct Console {
    sql: RwSignal<String>,
    saved: RwSignal<Vec<SavedQuery>>,
    /// With the query that gave them.
    rows: RwSignal<Option<(String, Rows)>>,
    task: Task,
    /// Puts a query in the address, so that Back from a replay finds it again.
    remember: StoredValue<Box<dyn Fn(String)>, LocalStorage>,
}

impl Console {
    fn run(self) {
        let query = Query { sql: self.sql.get_untracked() };
        self.remember.with_value(|remember| remember(query.sql.clone()));
        self.rows.set(None);
        self.task.run(async move {
            let rows = post("/analytics/query", &query).await?;
            self.rows.try_set(Some((query.sql, rows)));
            Ok(())
        });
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
    let workbook: Workbook = get("/analytics/workbook").await?;
    let sql = match (sql.is_empty(), saved.is_empty()) {
        (false, _) => sql,
        (_, false) => {
            get::<SavedQuery>(&format!("/analytics/queries/{}", escape(&saved))).await?.sql
        }
        _ => workbook.starters.first().map(|starter| starter.sql.clone()).unwrap_or_default(),
    };
    Ok((workbook, sql))
}

fn show(workbook: &Workbook, sql: &str) -> AnyView {
    let console = Console {
        sql: RwSignal::default(),
        saved: RwSignal::new(workbook.saved.clone()),
        rows: RwSignal::new(None),
        task: Task::default(),
        remember: StoredValue::new_local(filters::setter("sql")),
    };
    console.sql.set(sql.to_owned());
    Effect::new(move || untrack(|| console.run()));
    let buttons = vec![
        text_button("primary", "Run", move || console.run()),
        dialog_button("", "Save", move || save(console)),
    ];
    let result = live(move || match &*console.rows.read() {
        Some((sql, rows)) => untrack(|| results::show(sql, rows)),
        None if console.task.is_running() => paragraph("muted", "Running…"),
        None => ().into_any(),
    });
    let library = vec![
        live(move || saved_queries(console)),
        section_title("Starters"),
        workbook.starters.iter().map(|query| opener(console, query)).collect::<Vec<_>>().into_any(),
        section_title("Tables"),
        workbook.tables.iter().map(table).collect::<Vec<_>>().into_any(),
    ];
    let desk = vec![editor(console), group("row", buttons), console.task.complaint(), result];
    let content = vec![
        heading(
            "SQL console",
            "SQLite, read-only. Ctrl+Enter runs the query.",
            Some(link("button", None, "Analytics", "/studio/analytics".to_owned())),
        ),
        group("console", vec![group("desk", desk), group("library", library)]),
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
    let (name, id) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let submit = move || {
        let query =
            SavedQuery { id: None, name: name.get_untracked(), sql: console.sql.get_untracked() };
        async move {
            let query: SavedQuery = post("/analytics/queries", &query).await?;
            id.try_set(query.id.clone());
            console.saved.try_update(|saved| saved.push(query));
            Ok(())
        }
    };
    live(move || match id.get() {
        Some(id) => {
            copy_field("Link to the query", site_address(&format!("/studio/console?query={id}")))
        }
        None => {
            form(vec![text_field("Name", Entry::Text, name)], "Save the query", "primary", submit)
        }
    })
}

fn saved_queries(console: Console) -> AnyView {
    let entry = |query: &SavedQuery| {
        let id = query.id.clone();
        let delete = move || {
            let id = id.clone();
            console.task.run(async move {
                send(
                    Method::DELETE,
                    &format!("/analytics/queries/{}", id.clone().unwrap_or_default()),
                    &Empty {},
                )
                .await?;
                console.saved.try_update(|saved| saved.retain(|query| query.id != id));
                Ok(())
            });
        };
        group(
            "saved",
            vec![
                opener(console, query),
                icon_button(Icon::CLOSE, "Delete the query", "quiet", true, delete),
            ],
        )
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
