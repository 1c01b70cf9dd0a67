//! Creating an account, signing in and recovering.

use leptos::prelude::*;
use turnstone_shared::api::{OneTimeCode, Recovery, Registration, SignIn, SignedIn, Visitor};

use super::{recovery_code, reload, start_afresh_at};
use crate::net::http::post;
use crate::net::{Failure, routes};
use crate::ui::{Entry, choice, count, form, group, link, live, paragraph, text_field, toggle};

/// Who this browser is now.
pub struct Device {
    pub visitor: Visitor,
    /// How many levels its guest has played. `None` without a guest who could be merged.
    played: Option<usize>,
}

impl Device {
    pub async fn load() -> Result<Self, Failure> {
        let visitor = routes::visitor().await?;
        let Visitor { player, standing, .. } = &visitor;
        let played = match player.is_some() && !standing.registered && !standing.suspended {
            true => Some(routes::progress().await?.len()),
            false => None,
        };
        Ok(Self { visitor, played })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Create,
    SignIn,
}

pub fn ways_in(device: &Device) -> AnyView {
    let (played, is_closed) = (device.played, device.visitor.join_code_needed);
    let way = RwSignal::new(if is_closed { Way::SignIn } else { Way::Create });
    let name = RwSignal::new(String::new());
    with_code_after(reload, move |code| {
        let ways = [(Way::Create, "Create account"), (Way::SignIn, "Sign in")];
        let mut parts = match is_closed {
            true => vec![link("button", None, "I have a join code", "/".to_owned())],
            false => {
                vec![choice("Way in", &ways, move || way.get(), move |chosen| way.set(chosen))]
            }
        };
        parts.push(live(move || match way.get() {
            Way::Create => registration(name, code),
            Way::SignIn => signing_in(name, played),
        }));
        group("stack tabbed", parts)
    })
}

pub fn recovery(device: &Device, given: String) -> AnyView {
    let (played, is_given) = (device.played, !given.is_empty());
    let (typed, password) = (RwSignal::new(given), RwSignal::new(String::new()));
    with_code_after(
        || start_afresh_at("/account"),
        move |next_code| {
            let mut fields = Vec::new();
            fields.extend((!is_given).then(|| text_field("Recovery code", Entry::Text, typed)));
            fields.push(text_field("New password", Entry::NewPassword, password));
            let merge = offer_merge(played, &mut fields);
            form(fields, "Set password", "primary", move || {
                let (code, password) = (typed.get_untracked(), password.get_untracked());
                let request = Recovery { code, password, merge: merge.get_untracked() };
                async move {
                    next_code.try_set(post::<SignedIn>("/recover", &request).await?.recovery_code);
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
        text_field("Name", Entry::Name, name),
        text_field("Password", Entry::NewPassword, password),
    ];
    form(fields, "Create account", "primary", move || {
        let request =
            Registration { name: name.get_untracked(), password: password.get_untracked() };
        async move {
            routes::ensure_player().await?;
            code.try_set(Some(post::<OneTimeCode>("/account", &request).await?.code));
            Ok(())
        }
    })
}

fn signing_in(name: RwSignal<String>, played: Option<usize>) -> AnyView {
    let password = RwSignal::new(String::new());
    let mut fields = vec![
        text_field("Name", Entry::Name, name),
        text_field("Password", Entry::Password, password),
    ];
    let merge = offer_merge(played, &mut fields);
    let sign_in = move || {
        let (name, password) = (name.get_untracked(), password.get_untracked());
        let request = SignIn { name, password, merge: merge.get_untracked() };
        async move { post::<SignedIn>("/sign-in", &request).await.map(|_| reload()) }
    };
    let forgot = link("button quiet", None, "Forgot your password?", "/account/recover".to_owned());
    vec![form(fields, "Sign in", "primary", sign_in), forgot].into_any()
}

fn offer_merge(played: Option<usize>, fields: &mut Vec<AnyView>) -> RwSignal<bool> {
    let merge = RwSignal::new(played.is_some());
    fields.extend(played.map(|played| {
        let played = count(played, "level");
        let warning = "This guest's progress, drafts and levels will be out of reach for good.";
        let warning =
            live(move || (!merge.get()).then(|| paragraph("complaint", warning)).into_any());
        let choice = toggle(format!("Keep what I did here as a guest ({played} played)"), merge);
        vec![choice, warning].into_any()
    }));
    merge
}
