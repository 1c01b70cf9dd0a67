//! A failure on screen: a line beside what failed, or a page of its own.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::advice::{Advice, WayForward};

use super::{Icon, link, message, text_button};
use crate::net::Failure;

/// What to do when the player asks to try again, where no other button does that.
pub(super) type TryAgain = Option<Box<dyn Fn()>>;

pub(super) fn failure_line(failure: &Failure, try_again: TryAgain) -> AnyView {
    let advice = Advice::on(failure);
    view! {
        <div class="failure">
            <p class="error-message" role="alert">{advice.text.to_owned()}</p>
            {way_forward(advice.way_forward, "", try_again)}
            {particulars(advice)}
        </div>
    }
    .into_any()
}

pub fn failure_page(failure: &Failure, try_again: TryAgain) -> AnyView {
    let advice = Advice::on(failure);
    let is_cut_off = matches!(failure, Failure::Unreachable | Failure::Offline);
    let icon = if is_cut_off { Icon::OFFLINE } else { Icon::HELP };
    let action = way_forward(advice.way_forward, "primary", try_again)
        .unwrap_or_else(|| link("button primary", None, "All games", address::home()));
    message(icon, advice.title, advice.text, Some((action, particulars(advice)).into_any()))
}

/// `class` is added to `button`.
fn way_forward(way: WayForward, class: &'static str, try_again: TryAgain) -> Option<AnyView> {
    let (text, href) = match way {
        WayForward::Nothing => return None,
        WayForward::TryAgain => return Some(text_button(class, "Try again", try_again?)),
        WayForward::Reload => {
            return Some(text_button(class, "Reload", || _ = location().reload()));
        }
        WayForward::SignIn => ("Sign in", address::account().to_string()),
        WayForward::MyLevels => ("My levels", address::my_levels().to_string()),
        WayForward::OpenAnotherReplay => ("Open another file", address::replays().to_string()),
        WayForward::OpenAt(origin) => {
            let path = location().pathname().unwrap_or_default();
            ("Go there", format!("{origin}{path}{}", location().search().unwrap_or_default()))
        }
    };
    Some(view! { <a class=format!("button {class}") href=href>{text}</a> }.into_any())
}

fn particulars(advice: Advice) -> Option<AnyView> {
    let text = advice.particulars?.to_owned();
    let details = view! {
        <details class="particulars"><summary>"Technical details"</summary>{text}</details>
    };
    Some(details.into_any())
}
