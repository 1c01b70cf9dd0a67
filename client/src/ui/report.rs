//! The form that reports something to the admins.

use leptos::prelude::*;
use turnstone_shared::api::{NewReport, ReportReason};

use super::{InputKind, form, live, menu, paragraph, text_field};
use crate::net::Failure;

/// Each reason comes with its wording. The first is chosen to begin with.
pub fn report_form<F: Future<Output = Result<(), Failure>> + 'static>(
    reasons: &'static [(ReportReason, &'static str)],
    send: impl Fn(NewReport) -> F + Copy + Send + Sync + 'static,
) -> AnyView {
    let reason = StoredValue::new(reasons[0].0);
    let note = RwSignal::new(String::new());
    let is_sent = RwSignal::new(false);
    let submit = move || {
        let sending = send(NewReport { reason: reason.get_value(), note: note.get_untracked() });
        async move { sending.await.map(|()| _ = is_sent.try_set(true)) }
    };
    let choose = move |name: String| {
        reasons.iter().filter(|it| it.1 == name).for_each(|it| reason.set_value(it.0));
    };
    live(move || {
        if is_sent.get() {
            return paragraph("", "Thank you. An admin will look at it.");
        }
        let options: Vec<_> = reasons.iter().map(|&(_, name)| (name, name)).collect();
        let fields = vec![
            menu("Reason", &options, "", Box::new(choose)),
            text_field("Note (optional)", InputKind::OptionalText, note),
        ];
        form(fields, "Send report", "primary", submit)
    })
}
