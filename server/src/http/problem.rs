//! The one mapping from errors to statuses, codes and RFC 9457 problem documents.

use std::time::Duration;

use axum::Json;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use turnstone_shared::api::ProblemDocument;

use crate::platform::error::{Error, ErrorKind};

pub const MEDIA_TYPE: &str = "application/problem+json";

/// Goes with a problem's response as far as the log and the metrics.
#[derive(Clone)]
pub struct Failure {
    pub code: String,
    /// A fault of the server. It can name paths and secrets, so the caller is not told.
    pub cause: Option<String>,
}

impl ErrorKind {
    /// A refused action is answered with its refusal's own code, in place of `refused`.
    pub fn status_and_code(self) -> (StatusCode, &'static str) {
        match self {
            Self::MalformedJson => (StatusCode::BAD_REQUEST, "malformed_json"),
            Self::MalformedUrl => (StatusCode::BAD_REQUEST, "malformed_url"),
            Self::TooDeep => (StatusCode::BAD_REQUEST, "too_deep"),
            Self::Unauthenticated => (StatusCode::UNAUTHORIZED, "unauthenticated"),
            Self::JoinCodeNeeded => (StatusCode::UNAUTHORIZED, "join_code_needed"),
            Self::WrongJoinCode => (StatusCode::FORBIDDEN, "wrong_join_code"),
            Self::WrongPassword => (StatusCode::FORBIDDEN, "wrong_password"),
            Self::WrongCode => (StatusCode::FORBIDDEN, "wrong_code"),
            Self::Suspended => (StatusCode::FORBIDDEN, "suspended"),
            Self::RoleNeeded => (StatusCode::FORBIDDEN, "role_needed"),
            Self::NotYours => (StatusCode::FORBIDDEN, "not_yours"),
            Self::LevelHidden | Self::CopyOfHiddenLevel => (StatusCode::FORBIDDEN, "level_hidden"),
            Self::ForeignOrigin => (StatusCode::FORBIDDEN, "foreign_origin"),
            Self::SecretLevel => (StatusCode::FORBIDDEN, "secret_level"),
            Self::NotFound => (StatusCode::NOT_FOUND, "not_found"),
            Self::MethodNotAllowed => (StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed"),
            Self::SlowBody => (StatusCode::REQUEST_TIMEOUT, "slow_body"),
            Self::StaleSeq => (StatusCode::CONFLICT, "stale_seq"),
            Self::SpareTaken => (StatusCode::CONFLICT, "spare_taken"),
            Self::GameTooLong => (StatusCode::PAYLOAD_TOO_LARGE, "game_too_long"),
            Self::QueryRunning => (StatusCode::CONFLICT, "query_running"),
            Self::InProgress => (StatusCode::CONFLICT, "game_in_progress"),
            Self::DailyRunning => (StatusCode::CONFLICT, "daily_running"),
            Self::FirstTryRunning => (StatusCode::CONFLICT, "first_try_running"),
            Self::AwaitingOpponent => (StatusCode::CONFLICT, "awaiting_opponent"),
            Self::InvitationClosed => (StatusCode::CONFLICT, "invitation_closed"),
            Self::ChallengeClosed => (StatusCode::CONFLICT, "challenge_closed"),
            Self::AlreadyStarted => (StatusCode::CONFLICT, "already_started"),
            Self::NotClaimable => (StatusCode::CONFLICT, "not_claimable"),
            Self::DraftConflict => (StatusCode::CONFLICT, "draft_conflict"),
            Self::NameTaken => (StatusCode::CONFLICT, "name_taken"),
            Self::AlreadyRegistered => (StatusCode::CONFLICT, "already_registered"),
            Self::AccountNeeded => (StatusCode::CONFLICT, "account_needed"),
            Self::OwnRole => (StatusCode::CONFLICT, "own_standing"),
            Self::Spoiler | Self::PackSpoiler => (StatusCode::CONFLICT, "spoiler"),
            Self::ReplayTooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "replay_too_large"),
            Self::InvalidReplay => (StatusCode::UNPROCESSABLE_ENTITY, "invalid_replay"),
            Self::BadQuery => (StatusCode::UNPROCESSABLE_ENTITY, "bad_query"),
            Self::NoSolver => (StatusCode::UNPROCESSABLE_ENTITY, "no_solver"),
            Self::LevelTooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "level_too_large"),
            Self::BodyTooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "body_too_large"),
            Self::InvalidRequest => (StatusCode::UNPROCESSABLE_ENTITY, "invalid_request"),
            Self::InvalidOptions => (StatusCode::UNPROCESSABLE_ENTITY, "invalid_options"),
            Self::InvalidLevel => (StatusCode::UNPROCESSABLE_ENTITY, "invalid_level"),
            Self::PackTooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "pack_too_large"),
            Self::InvalidPack | Self::InPack => (StatusCode::UNPROCESSABLE_ENTITY, "invalid_pack"),
            Self::PackConflict => (StatusCode::CONFLICT, "pack_conflict"),
            Self::ProofNeeded => (StatusCode::UNPROCESSABLE_ENTITY, "proof_needed"),
            Self::BadProof => (StatusCode::UNPROCESSABLE_ENTITY, "bad_proof"),
            Self::InvalidText => (StatusCode::UNPROCESSABLE_ENTITY, "invalid_text"),
            Self::TooMany | Self::GroupFull => (StatusCode::UNPROCESSABLE_ENTITY, "too_many"),
            Self::OverQuota => (StatusCode::UNPROCESSABLE_ENTITY, "over_quota"),
            Self::NoAuthor => (StatusCode::UNPROCESSABLE_ENTITY, "no_author"),
            Self::NoHints => (StatusCode::UNPROCESSABLE_ENTITY, "no_hints"),
            Self::Refused => (StatusCode::UNPROCESSABLE_ENTITY, "refused"),
            Self::RateLimited => (StatusCode::TOO_MANY_REQUESTS, "rate_limited"),
            Self::Internal => (StatusCode::INTERNAL_SERVER_ERROR, "internal"),
            Self::Overloaded | Self::TooManyConnections => {
                (StatusCode::SERVICE_UNAVAILABLE, "overloaded")
            }
            Self::Storage => (StatusCode::SERVICE_UNAVAILABLE, "storage_failed"),
        }
    }
}

impl Error {
    fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::RateLimited { wait, .. } => Some(*wait),
            Self::Overloaded | Self::TooManyConnections => Some(Duration::from_secs(1)),
            Self::Storage(_) => Some(Duration::from_secs(10)),
            _ => None,
        }
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let cause = match &self {
            Self::Internal(cause) => Some(format!("{cause:#}")),
            Self::Storage(cause) => Some(cause.to_string()),
            _ => None,
        };
        let reason = if let Self::InPack { cause, .. } = &self { &**cause } else { &self };
        let (status, code) = ErrorKind::from(reason).status_and_code();
        let code = if let Self::Refused(refusal) = &self { &refusal.code } else { code };
        let document = ProblemDocument {
            kind: "about:blank".to_owned(),
            title: status.canonical_reason().unwrap_or_default().to_owned(),
            status: status.as_u16(),
            code: code.to_owned(),
            detail: self.to_string(),
            problems: match reason {
                Self::InvalidLevel(problems) | Self::InvalidPack(problems) => problems.clone(),
                _ => Vec::new(),
            },
        };
        let mut response = (status, [(CONTENT_TYPE, MEDIA_TYPE)], Json(document)).into_response();
        response.extensions_mut().insert(Failure { code: code.to_owned(), cause });
        if let Some(wait) = self.retry_after() {
            let seconds = wait.as_secs() + u64::from(wait.subsec_nanos() > 0);
            response.headers_mut().insert(RETRY_AFTER, seconds.into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
