//! A failure in words for a player, with a way forward.
//!
//! Most of the server's sentences suit a player as they are. Those that are written for a script's
//! author are replaced here, by their problem code.

use turnstone_shared::api::ProblemDocument;

use crate::failure::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice<'a> {
    /// For a failure that fills the page.
    pub title: &'static str,
    pub text: &'a str,
    pub way_forward: WayForward<'a>,
    /// The server's own words, where they name a cause that `text` leaves out.
    pub particulars: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayForward<'a> {
    TryAgain,
    Reload,
    SignIn,
    OpenAnotherReplay,
    MyLevels,
    /// The same page at another origin.
    OpenAt(&'a str),
    /// The words say all that can be done. A whole page still leads home.
    Nothing,
}

const NOT_DONE: &str = "That did not work";

impl<'a> Advice<'a> {
    pub fn on(failure: &'a Failure) -> Self {
        match failure {
            Failure::Refused(problem) => Self::on_problem(problem, failure.is_retryable()),
            Failure::Unreachable => {
                Self::new("No connection", "The server cannot be reached.", WayForward::TryAgain)
            }
            Failure::Offline => Self::new(
                "This needs the network",
                "You are offline. Dailies, training, contests and hints need the network, but the \
                 puzzle campaigns do not.",
                WayForward::Nothing,
            ),
            Failure::Unreadable => Self::new(
                NOT_DONE,
                "The server's answer could not be read. Reloading may help.",
                WayForward::Reload,
            ),
            Failure::CookieRefused { secure_origin: Some(origin) } => Self::new(
                "This site needs its secure address",
                "You can be signed in only at this site's https address.",
                WayForward::OpenAt(origin),
            ),
            Failure::CookieRefused { secure_origin: None } => Self::new(
                "Cookies are blocked",
                "This site knows you by one cookie, and your browser did not keep it. Allow \
                 cookies for this site, then try again.",
                WayForward::TryAgain,
            ),
        }
    }

    fn on_problem(problem: &'a ProblemDocument, is_retryable: bool) -> Self {
        let told = |title, way_forward| Self::new(title, &problem.detail, way_forward);
        let reworded = |title, text, way_forward| Self {
            particulars: Some(&problem.detail),
            ..Self::new(title, text, way_forward)
        };
        match problem.code.as_str() {
            "unauthenticated" => Self::new(
                "You are signed out",
                "You are not signed in here. You may have signed out in another tab, or changed \
                 your password on another device.",
                WayForward::SignIn,
            ),
            "join_code_needed" | "account_needed" => {
                told("You need to sign in", WayForward::SignIn)
            }
            "role_needed" => reworded(
                "This needs a role",
                "Ask an admin for the role, or sign in to an account that has it.",
                WayForward::SignIn,
            ),
            "stale_seq" => {
                Self::new(NOT_DONE, "This game has moved on elsewhere.", WayForward::Reload)
            }
            "draft_conflict" => Self::new(
                NOT_DONE,
                "This draft has been changed in another tab or on another device.",
                WayForward::Reload,
            ),
            "invalid_replay" => reworded(
                "This replay cannot be shown",
                "The file is not a replay that this site can play. It may be another kind of \
                 file, damaged, or from a newer Turnstone.",
                WayForward::OpenAnotherReplay,
            ),
            "replay_too_large" => {
                told("This replay cannot be shown", WayForward::OpenAnotherReplay)
            }
            "invalid_level" => reworded(
                "This level has errors",
                "The level has errors. Open it in the editor, where Check points to each.",
                WayForward::MyLevels,
            ),
            "foreign_origin" => reworded(
                NOT_DONE,
                "The server does not know this address as its own. Tell whoever runs the site.",
                WayForward::Nothing,
            ),
            "malformed_url" => reworded(
                "Nothing here",
                "This link is incomplete or mistyped.",
                WayForward::Nothing,
            ),
            "body_too_large" => {
                reworded(NOT_DONE, "That is too long to send.", WayForward::Nothing)
            }
            "slow_body" => reworded(NOT_DONE, "The connection is too slow.", WayForward::TryAgain),
            // The server quotes the fields of a request in backticks.
            "invalid_options" if problem.detail.contains('`') => {
                reworded(NOT_DONE, "This game cannot be played that way.", WayForward::Reload)
            }
            "malformed_json" | "malformed_action" | "invalid_request" | "too_deep"
            | "method_not_allowed" => reworded(
                NOT_DONE,
                "The server did not understand this page. Reloading may help.",
                WayForward::Reload,
            ),
            "not_found" => told("Nothing here", WayForward::Nothing),
            _ if is_retryable => told("The server is having trouble", WayForward::TryAgain),
            _ => told(NOT_DONE, WayForward::Nothing),
        }
    }

    fn new(title: &'static str, text: &'a str, way_forward: WayForward<'a>) -> Self {
        Self { title, text, way_forward, particulars: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_is_signed_out_is_sent_to_sign_in_and_hears_nothing_of_tokens() {
        let failure = Failure::with_problem(401, "unauthenticated", "Send a token.");
        let advice = Advice::on(&failure);
        assert!(advice.text.starts_with("You are not signed in"));
        assert_eq!((advice.way_forward, advice.particulars), (WayForward::SignIn, None));
    }

    #[test]
    fn a_parsers_words_are_kept_apart() {
        for code in ["invalid_replay", "invalid_level", "invalid_request", "malformed_action"] {
            let failure = Failure::with_problem(422, code, "expected value at line 1");
            let advice = Advice::on(&failure);
            assert!(!advice.text.contains("expected"), "{code}");
            assert_eq!(advice.particulars, Some("expected value at line 1"), "{code}");
            assert_ne!(advice.way_forward, WayForward::Nothing, "{code}");
        }
    }

    #[test]
    fn a_sentence_that_suits_a_player_is_passed_on() {
        let taken = Failure::with_problem(409, "name_taken", "That name is taken.");
        assert_eq!(taken.message(), "That name is taken.");
        let busy = Failure::with_problem(503, "overloaded", "The server is too busy.");
        assert_eq!(Advice::on(&busy).way_forward, WayForward::TryAgain);
    }

    #[test]
    fn the_fields_of_a_request_are_not_named() {
        let options = |detail| Failure::with_problem(422, "invalid_options", detail);
        assert!(!options("This game does not offer that `side`.").message().contains('`'));
        assert_eq!(options("A seed is one line.").message(), "A seed is one line.");
    }

    #[test]
    fn a_cookie_lost_over_http_leads_to_the_secure_address() {
        let failure = Failure::CookieRefused { secure_origin: Some("https://club.example".into()) };
        assert_eq!(Advice::on(&failure).way_forward, WayForward::OpenAt("https://club.example"));
        assert!(!failure.is_retryable());
    }
}
