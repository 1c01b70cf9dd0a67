-- A table that refers to `players` says what becomes of its rows when a player is deleted, with
-- CASCADE or SET NULL. Merging two players finds such tables by their foreign keys.

ALTER TABLE players ADD COLUMN role TEXT NOT NULL DEFAULT 'player'; -- player, analyst or admin
ALTER TABLE players ADD COLUMN suspended_at INTEGER;

-- A player without a row here is a guest.
CREATE TABLE accounts (
    player      INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    folded_name TEXT NOT NULL UNIQUE,
    password    TEXT NOT NULL,        -- Argon2id, as a PHC string
    recovery    BLOB NOT NULL UNIQUE, -- SHA-256 of the recovery code
    created_at  INTEGER NOT NULL
) STRICT;

CREATE TABLE password_resets (
    player     INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    hash       BLOB NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL
) STRICT;

-- At most one row: a new link replaces the last.
CREATE TABLE admin_links (
    hash       BLOB PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
