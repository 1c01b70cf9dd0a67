-- Times are milliseconds since 1970. A `key` never leaves the server; an `id` is what the API shows.

CREATE TABLE players (
    key        INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
    hash       BLOB PRIMARY KEY, -- SHA-256; the token itself is never stored
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE levels (
    id         TEXT PRIMARY KEY,
    game       TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Only `proof` and `par` ever change. A level's current revision is its highest.
CREATE TABLE revisions (
    key           INTEGER PRIMARY KEY,
    level         TEXT NOT NULL REFERENCES levels,
    number        INTEGER NOT NULL,
    name          TEXT NOT NULL,
    rules_version INTEGER NOT NULL, -- the rules that it was checked and proven under
    par           INTEGER,
    created_at    INTEGER NOT NULL,
    file          TEXT NOT NULL,    -- normalised, with every default filled in
    proof         TEXT,             -- JSON Lines, one action a line
    UNIQUE (level, number)
) STRICT;

CREATE TABLE sessions (
    key           INTEGER PRIMARY KEY,
    id            TEXT NOT NULL UNIQUE,
    revision      INTEGER NOT NULL REFERENCES revisions,
    rules_version INTEGER NOT NULL,
    seed          TEXT NOT NULL,
    seed_chosen   INTEGER NOT NULL, -- 1 if a player gave the seed, 0 if the server drew it
    mode          TEXT,             -- bot, hotSeat or online; null for a puzzle
    turn_seconds  INTEGER,
    invitation    TEXT,
    rematch_of    INTEGER REFERENCES sessions,
    created_at    INTEGER NOT NULL,
    closed_at     INTEGER           -- set with the entry after which the log cannot grow
) STRICT;

CREATE INDEX sessions_by_revision ON sessions (revision);
CREATE UNIQUE INDEX sessions_by_invitation ON sessions (invitation) WHERE invitation IS NOT NULL;
CREATE UNIQUE INDEX sessions_by_rematch ON sessions (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX open_contests ON sessions (key) WHERE mode IS NOT NULL AND closed_at IS NULL;

-- The only link between play and players. A seat that waits for its invitation has no row yet.
CREATE TABLE seats (
    session  INTEGER NOT NULL REFERENCES sessions,
    seat     INTEGER NOT NULL,
    player   INTEGER REFERENCES players ON DELETE SET NULL,
    bot      TEXT, -- its difficulty
    taken_at INTEGER NOT NULL,
    PRIMARY KEY (session, seat),
    CHECK (player IS NULL OR bot IS NULL)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_player ON seats (player) WHERE player IS NOT NULL;

-- Keys rise in the order of commits, so a reader follows the log by remembering one number.
CREATE TABLE log (
    key     INTEGER PRIMARY KEY,
    session INTEGER NOT NULL REFERENCES sessions,
    number  INTEGER NOT NULL, -- from 1 in each session
    seat    INTEGER NOT NULL,
    actor   TEXT NOT NULL,    -- player, bot, clock or referee
    at      INTEGER NOT NULL,
    action  TEXT NOT NULL,
    status  TEXT NOT NULL,    -- after the action, for the first seat
    turns   INTEGER NOT NULL,
    digest  BLOB NOT NULL,
    UNIQUE (session, number)
) STRICT;

CREATE INDEX endings ON log (session, status, turns) WHERE status <> 'playing';

CREATE TRIGGER log_is_never_changed BEFORE UPDATE ON log
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TRIGGER log_is_never_shortened BEFORE DELETE ON log
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TABLE hints (
    key         INTEGER PRIMARY KEY,
    session     INTEGER NOT NULL REFERENCES sessions,
    after_entry INTEGER NOT NULL, -- the length of the log when it was given
    step        TEXT NOT NULL,    -- outlook, place or move
    at          INTEGER NOT NULL,
    UNIQUE (session, after_entry, step)
) STRICT;
