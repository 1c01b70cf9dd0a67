//! The ways that a request fails.

use turnstone_shared::api::ProblemDocument;

use crate::advice::Advice;

#[derive(Clone, Debug)]
pub enum Failure {
    Unreachable,
    /// The server cannot be reached, and this is not among what works without it.
    Offline,
    Refused(Box<ProblemDocument>),
    /// The server said something that this client cannot read.
    Unreadable,
    /// The browser did not keep the cookie that signs it in. A site that is served over https
    /// gives a cookie that is kept only there, at `secure_origin`.
    CookieRefused {
        secure_origin: Option<String>,
    },
}

impl Failure {
    pub fn status(&self) -> Option<u16> {
        match self {
            Self::Refused(problem) => Some(problem.status),
            _ => None,
        }
    }

    pub fn has_code(&self, code: &str) -> bool {
        matches!(self, Self::Refused(problem) if problem.code == code)
    }

    /// Whether the request was made against a state that another tab or device has since changed.
    pub fn is_conflict(&self) -> bool {
        self.status() == Some(409)
    }

    pub fn is_not_found(&self) -> bool {
        self.status() == Some(404)
    }

    /// Whether a move was refused because the game had moved on.
    pub fn is_overtaken(&self) -> bool {
        self.has_code("stale_seq")
    }

    pub fn is_signed_out(&self) -> bool {
        self.status() == Some(401)
    }

    /// Whether the same request may well succeed later.
    pub fn is_retryable(&self) -> bool {
        match self {
            Self::Unreachable | Self::Offline | Self::Unreadable => true,
            Self::Refused(problem) => matches!(problem.status, 408 | 429 | 500..),
            Self::CookieRefused { .. } => false,
        }
    }

    /// In words for a player.
    pub fn message(&self) -> &str {
        Advice::on(self).text
    }
}

/// Its message, for work that can also fail in other ways.
impl From<Failure> for String {
    fn from(failure: Failure) -> Self {
        failure.message().to_owned()
    }
}

impl From<serde_json::Error> for Failure {
    fn from(_: serde_json::Error) -> Self {
        Self::Unreadable
    }
}

#[cfg(test)]
impl Failure {
    pub(crate) fn with_status(status: u16) -> Self {
        Self::with_problem(status, "no", "No.")
    }

    pub(crate) fn with_problem(status: u16, code: &str, detail: &str) -> Self {
        let problem = serde_json::json!({
            "type": "about:blank", "title": "No", "status": status, "code": code, "detail": detail,
        });
        Self::Refused(serde_json::from_str(&problem.to_string()).unwrap())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_may_pass_is_retried() {
        assert!(Failure::Unreachable.is_retryable());
        assert!(Failure::Unreadable.is_retryable());
        for status in [408, 429, 500, 503] {
            assert!(Failure::with_status(status).is_retryable(), "{status}");
        }
        for status in [400, 401, 403, 404, 409, 413, 422] {
            assert!(!Failure::with_status(status).is_retryable(), "{status}");
        }
    }
}
