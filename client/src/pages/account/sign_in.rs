//! Creating an account, signing in and recovering.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_shared::api::{Recovery, Registration, SignIn, Visitor};

use super::{recovery_code, reload, reload_at};
use crate::net::{Failure, api};
use crate::ui::{InputKind, choice, count, form, group, link, live, paragraph, text_field, toggle};

/// Who this browser is now.
pub struct Identity {
    pub visitor: Visitor,
    /// How many levels its guest has played. `None` without a guest who could be merged.
    played: Option<usize>,
}

impl Identity {
    pub async fn load() -> Result<Self, Failure> {
        let visitor = api::visitor().await?;
        let Visitor { player, standing, .. } = &visitor;
        let is_guest = player.is_some() && !standing.registered && !standing.suspended;
        let played = if is_guest { Some(api::progress().all().await?.len()) } else { None };
        Ok(Self { visitor, played })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Create,
    SignIn,
}

pub fn tabs(identity: &Identity) -> AnyView {
    let played = identity.played;
    let is_closed = identity.visitor.join_code_needed;
    let tab = RwSignal::new(if is_closed { Tab::SignIn } else { Tab::Create });
    let name = RwSignal::new(String::new());
    with_code_after(reload, move |code| {
        let names = [(Tab::Create, "Create account"), (Tab::SignIn, "Sign in")];
        let mut parts = if is_closed {
            vec![link("button", None, "I have a join code", address::home())]
        } else {
            vec![choice("Way in", &names, move || tab.get(), move |chosen| tab.set(chosen))]
        };
        parts.push(live(move || match tab.get() {
            Tab::Create => registration(name, code),
            Tab::SignIn => signing_in(name, played),
        }));
        group("stack tabbed", parts)
    })
}

pub fn recovery(identity: &Identity, given: String) -> AnyView {
    let played = identity.played;
    let is_given = !given.is_empty();
    let typed = RwSignal::new(given);
    let password = RwSignal::new(String::new());
    with_code_after(
        || reload_at(&address::account()),
        move |next_code| {
            let mut fields = Vec::new();
            fields.extend((!is_given).then(|| text_field("Recovery code", InputKind::Text, typed)));
            fields.push(text_field("New password", InputKind::NewPassword, password));
            let merge = offer_merge(played, &mut fields);
            form(fields, "Set password", "primary", move || {
                let code = typed.get_untracked();
                let password = password.get_untracked();
                let request = Recovery { code, password, merge: merge.get_untracked() };
                async move {
                    next_code.try_set(api::recover(&request).await?.recovery_code);
                    Ok(())
                }
            })
        },
    )
}

/// A form, which gives way to the recovery code that it sets.
fn with_code_after(
    saved: fn(),
    form: impl Fn(RwSignal<Option<String>>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let code = RwSignal::new(None);
    let content =
        live(move || code.get().map_or_else(|| form(code), |code| recovery_code(code, saved)));
    group("card padded", vec![content])
}

fn registration(name: RwSignal<String>, code: RwSignal<Option<String>>) -> AnyView {
    let password = RwSignal::new(String::new());
    let fields = vec![
        text_field("Name", InputKind::Name, name),
        text_field("Password", InputKind::NewPassword, password),
    ];
    form(fields, "Create account", "primary", move || {
        let request =
            Registration { name: name.get_untracked(), password: password.get_untracked() };
        async move {
            api::ensure_player().await?;
            code.try_set(Some(api::register(&request).await?.code));
            Ok(())
        }
    })
}

fn signing_in(name: RwSignal<String>, played: Option<usize>) -> AnyView {
    let password = RwSignal::new(String::new());
    let mut fields = vec![
        text_field("Name", InputKind::Name, name),
        text_field("Password", InputKind::Password, password),
    ];
    let merge = offer_merge(played, &mut fields);
    let sign_in = move || {
        let name = name.get_untracked();
        let password = password.get_untracked();
        let request = SignIn { name, password, merge: merge.get_untracked() };
        async move { api::sign_in(&request).await.map(|_| reload()) }
    };
    let forgot = link("button quiet", None, "Forgot your password?", address::recovery());
    vec![form(fields, "Sign in", "primary", sign_in), forgot].into_any()
}

fn offer_merge(played: Option<usize>, fields: &mut Vec<AnyView>) -> RwSignal<bool> {
    let merge = RwSignal::new(played.is_some());
    fields.extend(played.map(|played| {
        let played = count(played, "level");
        let warning = "This guest's progress, drafts and levels will be out of reach for good.";
        let warning =
            live(move || (!merge.get()).then(|| paragraph("error-message", warning)).into_any());
        let choice = toggle(format!("Keep what I did here as a guest ({played} played)"), merge);
        vec![choice, warning].into_any()
    }));
    merge
}
