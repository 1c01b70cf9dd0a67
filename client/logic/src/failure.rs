//! The ways that a request fails.

use turnstone_shared::api::ProblemDocument;

#[derive(Clone, Debug)]
pub enum Failure {
    Unreachable,
    Refused(Box<ProblemDocument>),
    /// The server said something that this client cannot read.
    Unreadable,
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

    /// Whether the same request may well succeed later.
    pub fn is_retryable(&self) -> bool {
        self.status().is_none_or(|status| matches!(status, 408 | 429 | 500..))
    }

    pub fn message(&self) -> &str {
        match self {
            Self::Unreachable => "The server cannot be reached. Your progress is safe.",
            Self::Refused(problem) => &problem.detail,
            Self::Unreadable => "The server's answer could not be read. Reloading may help.",
        }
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
        let problem = serde_json::json!({
            "type": "about:blank", "title": "No", "status": status, "code": "no", "detail": "No.",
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
