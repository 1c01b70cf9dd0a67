//! Every way in which a request can fail. `http::problem` gives each its status and code.

use std::time::Duration;

use turnstone_shared::api::Role;
use turnstone_shared::core::command::Refusal;
use turnstone_shared::core::limits;
use turnstone_shared::core::problem::Problem;
use turnstone_shared::engine::replay::ReplayError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error, strum::EnumDiscriminants)]
#[strum_discriminants(name(ErrorKind), derive(strum::VariantArray))]
pub enum Error {
    #[error("The body is not a JSON object: {0}.")]
    MalformedJson(String),
    #[error("The address is not valid: {0}.")]
    MalformedUrl(String),
    #[error("JSON may be nested at most {} deep.", limits::JSON_DEPTH)]
    TooDeep,
    #[error("Send a token from `POST /api/v1/guests` as `Authorization: Bearer TOKEN`.")]
    Unauthenticated,
    #[error(
        "Pages of other sites may not change anything here. If this site is behind a proxy, its \
         server must be started with `--public-url` set to the address in the browser."
    )]
    ForeignOrigin,
    #[error("This level's file holds a secret of the game, so it cannot be downloaded.")]
    SecretLevel,
    #[error("This site is for a club. Give its join code, or sign in.")]
    JoinCodeNeeded,
    #[error("That is not this site's join code.")]
    WrongJoinCode,
    #[error("The name or the password is wrong.")]
    WrongPassword,
    #[error("That code is wrong, has been used, or has expired.")]
    WrongCode,
    #[error("An admin has suspended you, so you cannot play or change anything.")]
    Suspended,
    #[error("This needs the {0} role.")]
    RoleNeeded(Role),
    #[error("This {0} is another player's.")]
    NotYours(&'static str),
    #[error("An admin has hidden this level, so it cannot be shared or copied.")]
    LevelHidden,
    #[error(
        "This plays just as a level of yours that an admin has hidden, so it cannot be shared."
    )]
    CopyOfHiddenLevel,
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    #[error("This address does not take that method.")]
    MethodNotAllowed,
    #[error("The body did not arrive in time.")]
    SlowBody,
    #[error("The session has moved on: its `seq` is {current}, not {sent}. Fetch it again.")]
    StaleSeq { sent: u32, current: u32 },
    #[error("The session `spare` holds another game. Send this one again with a new `spare`.")]
    SpareTaken,
    #[error(
        "An offline game may have at most {} actions, in {} MiB.",
        limits::OFFLINE_ACTIONS,
        limits::OFFLINE_GAME_BYTES >> 20
    )]
    GameTooLong,
    #[error("The game has not ended yet.")]
    InProgress,
    #[error("Today's daily keeps this back until its day ends, at midnight UTC.")]
    DailyRunning,
    #[error("This is kept back until the first try at the puzzle has been decided.")]
    FirstTryRunning,
    #[error("Nobody has accepted the invitation yet.")]
    AwaitingOpponent,
    #[error("This invitation has been used or withdrawn.")]
    InvitationClosed,
    #[error("This challenge is no longer open. Someone else has taken it, or its host has left.")]
    ChallengeClosed,
    #[error("The game has begun, so it can no longer be withdrawn.")]
    AlreadyStarted,
    #[error("A win can be claimed only online, once the opponent is overdue with their move.")]
    NotClaimable,
    #[error("The draft has been changed elsewhere since that version. Fetch it again.")]
    DraftConflict,
    #[error("This group is full: it may have at most {} members.", limits::GROUP_MEMBERS)]
    GroupFull,
    #[error("That name is taken.")]
    NameTaken,
    #[error("You have an account already.")]
    AlreadyRegistered,
    #[error("Take a name and a password first.")]
    AccountNeeded,
    #[error("Another admin must do this: you cannot change your own role or suspend yourself.")]
    OwnRole,
    #[error("A level file may be at most {} MiB.", limits::LEVEL_FILE_BYTES >> 20)]
    LevelTooLarge,
    #[error("The level has errors. {}", .0.first().map(Problem::to_string).unwrap_or_default())]
    InvalidLevel(Vec<Problem>),
    #[error(
        "A pack may be at most {} MiB, as a file and as it is stored. Split it into smaller packs.",
        limits::PACK_FILE_BYTES >> 20
    )]
    PackTooLarge,
    #[error("{}", .0.first().map(Problem::to_string).unwrap_or_default())]
    InvalidPack(Vec<Problem>),
    /// It is answered with the status and the code of its cause.
    #[error("{level}: {cause}")]
    InPack { level: String, cause: Box<Error> },
    #[error(
        "Nothing was imported, because the file would replace edits that were never published: {}.",
        .0.join("; ")
    )]
    PackConflict(Vec<String>),
    #[error(
        "The file holds the solutions, and you have yet to win {0} of its levels. Exporting it \
         takes you off their leaderboards."
    )]
    PackSpoiler(usize),
    #[error("A puzzle needs a proof: a solution, or a win of your own on the draft as it stands.")]
    ProofNeeded,
    #[error("{0}")]
    BadProof(String),
    #[error("{0}")]
    InvalidText(&'static str),
    #[error("You may have at most {most} {what}.")]
    TooMany { what: &'static str, most: u32 },
    #[error(
        "Your levels, forks and offline games may take {} MiB, and this would take more. Nothing was changed. \
         Delete levels that you no longer need, or ask this site's admin to raise the quota.",
        .0 >> 20
    )]
    OverQuota(u64),
    #[error("A request's body may be at most {} KiB.", limits::REQUEST_BYTES >> 10)]
    BodyTooLarge,
    #[error("The request is not valid: {0}.")]
    InvalidRequest(String),
    #[error("{0}")]
    InvalidOptions(&'static str),
    #[error("This replay gives away a level that you have not won. Watching it unranks you there.")]
    Spoiler,
    #[error("A replay to be watched may be at most {} MiB.", limits::REPLAY_UPLOAD_BYTES >> 20)]
    ReplayTooLarge,
    #[error("The replay cannot be shown: {0}.")]
    InvalidReplay(#[from] ReplayError),
    #[error("{0}")]
    BadQuery(String),
    #[error("The query has not ended yet.")]
    QueryRunning,
    #[error("Only a puzzle has a solver.")]
    NoSolver,
    #[error("This game has no hints.")]
    NoHints,
    #[error("This game has no author to write to. Notes are for levels that players have shared.")]
    NoAuthor,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("Too many {what}; wait a moment.")]
    RateLimited { what: &'static str, wait: Duration },
    #[error("The server is too busy; nothing was changed. Try again in a moment.")]
    Overloaded,
    #[error("The server has too many open connections. Try again in a moment.")]
    TooManyConnections,
    #[error("The server cannot use its disk, which may be full or read-only. Try again later.")]
    Storage(#[source] anyhow::Error),
    #[error("The server failed, and has logged the cause.")]
    Internal(#[from] anyhow::Error),
}

impl Error {
    /// Whether the server is at fault, and not what it was asked to work on.
    pub fn is_server_failure(&self) -> bool {
        matches!(self, Self::Overloaded | Self::Storage(_) | Self::Internal(_))
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::InvalidLevel(vec![problem])
    }
}
