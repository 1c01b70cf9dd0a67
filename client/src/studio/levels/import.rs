//! Importing a pack file, and what came of it.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{ImportOutcome, ImportedLevel, PackImport, ProblemDocument};
use turnstone_shared::core::limits::PACK_FILE_BYTES;
use web_sys::{File, HtmlInputElement};

use crate::browser::files;
use crate::net::{Failure, api};
use crate::ui::{
    Task, badge, count, dialog, fixed_list, group, link, live, paragraph, text_button,
};

const WHAT_IT_DOES: &str = "Its levels are checked, published under your name with the file's \
    credits, and put in order as a pack. Importing it again updates them.";
/// A long list would push the way forward off a phone.
const MOST_PROBLEMS_SHOWN: usize = 8;

#[derive(Clone)]
enum Outcome {
    Unreadable,
    Invalid(Box<ProblemDocument>),
    /// With the server's account of the drafts that would be replaced.
    Conflict(String),
    Done(PackImport),
}

#[derive(Clone, Copy)]
struct Import {
    task: Task,
    file: StoredValue<Option<File>, LocalStorage>,
    outcome: RwSignal<Option<Outcome>>,
    /// Told of each import that stored something.
    imported: Callback<()>,
}

pub fn import_button(imported: Callback<()>) -> AnyView {
    let open = RwSignal::new(false);
    let import = Import {
        task: Task::default(),
        file: StoredValue::new_local(None),
        outcome: RwSignal::new(None),
        imported,
    };
    let button = text_button("", "Import a pack", move || open.set(true));
    vec![button, dialog("Import a pack", open, move || import.view())].into_any()
}

impl Import {
    fn view(self) -> AnyView {
        let pick = move |event| {
            let input = event_target::<HtmlInputElement>(&event);
            if let Some(file) = files::picked(&input) {
                self.file.set_value(Some(file));
                self.start(false);
            }
            // Otherwise the same file could not be picked twice.
            input.set_value("");
        };
        let progress = live(move || {
            if self.task.is_running() {
                return Some(paragraph("muted", "Checking the levels and replaying their proofs…"));
            }
            self.outcome.get().map(|outcome| self.show(outcome))
        });
        view! {
            <div class="stack">
                <p>{WHAT_IT_DOES}</p>
                <label class="button picker" class:primary=move || self.outcome.read().is_none()>
                    "Choose a pack file"
                    <input type="file" class="unseen" disabled=move || self.task.is_running() on:change=pick />
                </label>
                <div class="stack" role="status">{progress}</div>
                {self.task.error_message()}
            </div>
        }
        .into_any()
    }

    fn start(self, replace: bool) {
        let Some(file) = self.file.get_value() else { return };
        self.outcome.set(None);
        self.task.run(async move {
            let outcome = send(&file, replace).await?;
            if matches!(outcome, Outcome::Done(_)) {
                self.imported.try_run(());
            }
            self.outcome.try_set(Some(outcome));
            Ok(())
        });
    }

    fn show(self, outcome: Outcome) -> AnyView {
        match outcome {
            Outcome::Unreadable => paragraph("error-message", "That could not be read as a file."),
            Outcome::Invalid(refusal) => problems(&refusal),
            Outcome::Conflict(account) => vec![
                paragraph("advisory", &account),
                paragraph("muted", "If you replace them, each stays in its level's history."),
                text_button("", "Replace my edits", move || self.start(true)),
            ]
            .into_any(),
            Outcome::Done(import) => summary(&import),
        }
    }
}

async fn send(file: &File, replace: bool) -> Result<Outcome, Failure> {
    let Some(bytes) = files::read(file, PACK_FILE_BYTES).await else {
        return Ok(Outcome::Unreadable);
    };
    api::ensure_player().await?;
    match api::import_pack(&bytes, replace).await {
        Err(Failure::Refused(refusal)) if refusal.code == "invalid_pack" => {
            Ok(Outcome::Invalid(refusal))
        }
        Err(Failure::Refused(refusal)) if refusal.code == "pack_conflict" => {
            Ok(Outcome::Conflict(refusal.detail))
        }
        import => import.map(Outcome::Done),
    }
}

fn problems(ProblemDocument { problems, .. }: &ProblemDocument) -> AnyView {
    let mut lines = vec![paragraph("error-message", "Nothing was imported.")];
    let shown = problems.iter().take(MOST_PROBLEMS_SHOWN);
    lines.extend(shown.map(|problem| paragraph("advisory", &problem.to_string())));
    if let more @ 1.. = problems.len().saturating_sub(MOST_PROBLEMS_SHOWN) {
        lines.push(paragraph("muted", &format!("And {}.", count(more, "more problem"))));
    }
    lines.into_any()
}

fn summary(PackImport { id, name, created, levels }: &PackImport) -> AnyView {
    let verb = if *created { "Imported" } else { "Updated" };
    let ways = vec![
        link("button primary", None, "Open the pack", address::collection(id)),
        link("button", None, "Manage", address::pack_overview(id)),
    ];
    vec![
        paragraph("strong", &format!("{verb} “{name}”, with {}.", count(levels.len(), "level"))),
        paragraph("muted", "To show it in Community, list it under Manage."),
        group("row", ways),
        fixed_list("rows", levels.iter().map(row)),
    ]
    .into_any()
}

fn row(level: &ImportedLevel) -> AnyView {
    let outcome = match level.outcome {
        ImportOutcome::Added => badge("good", "Added"),
        ImportOutcome::Updated => badge("good", "Updated"),
        ImportOutcome::Unchanged => badge("", "Unchanged"),
        ImportOutcome::Linked => badge("", "Already here"),
    };
    let name = group("grow", vec![paragraph("", &level.name)]);
    (name, level.draft.then(|| badge("", "Draft")), outcome).into_any()
}
