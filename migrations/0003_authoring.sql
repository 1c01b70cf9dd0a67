-- Only `play` is ranked. `test` is an author's own draft, and `playtest` came by a link.
ALTER TABLE sessions ADD COLUMN purpose TEXT NOT NULL DEFAULT 'play';

-- The levels that players made. The row outlives deletion, as do the revisions that were played.
CREATE TABLE authored_levels (
    level        TEXT PRIMARY KEY REFERENCES levels,
    author       INTEGER REFERENCES players ON DELETE SET NULL,
    remix_of     TEXT REFERENCES levels,
    published    INTEGER REFERENCES revisions, -- the revision that players get
    published_at INTEGER,                      -- the first time
    hidden_at    INTEGER,
    deleted_at   INTEGER,
    plays        INTEGER NOT NULL DEFAULT 0,
    -- Of the published revision, so that a list need not load it.
    secret       INTEGER NOT NULL DEFAULT 0,
    folded_name  TEXT,
    picture      TEXT
) STRICT;

CREATE INDEX authored_levels_by_author ON authored_levels (author);
CREATE INDEX authored_levels_by_revision ON authored_levels (published);

CREATE TRIGGER plays_are_counted AFTER INSERT ON sessions WHEN new.purpose = 'play'
BEGIN UPDATE authored_levels SET plays = plays + 1 WHERE published = new.revision; END;

-- Each authored level has one, until it is deleted.
CREATE TABLE drafts (
    level      TEXT PRIMARY KEY REFERENCES authored_levels,
    version    INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    name       TEXT NOT NULL,
    picture    TEXT, -- from when it was last valid
    file       TEXT, -- normalised; null while it has errors
    text       TEXT NOT NULL
) STRICT;

CREATE TABLE playtests (
    code       TEXT PRIMARY KEY,
    revision   INTEGER NOT NULL UNIQUE REFERENCES revisions ON DELETE CASCADE,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Players who stay off a level's leaderboards, whatever its revision.
CREATE TABLE unranked (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    level  TEXT NOT NULL REFERENCES levels,
    reason TEXT NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (player, level, reason)
) STRICT, WITHOUT ROWID;

CREATE TABLE likes (
    level  TEXT NOT NULL REFERENCES authored_levels,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (level, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX likes_by_player ON likes (player);

CREATE TABLE reports (
    level      TEXT NOT NULL REFERENCES authored_levels,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    reason     TEXT NOT NULL,
    note       TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    settled_at INTEGER,
    PRIMARY KEY (level, player)
) STRICT;

CREATE INDEX reports_by_player ON reports (player);

CREATE TABLE collections (
    id         TEXT PRIMARY KEY,
    owner      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name       TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX collections_by_owner ON collections (owner);

CREATE TABLE collection_levels (
    collection TEXT NOT NULL REFERENCES collections ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    level      TEXT NOT NULL REFERENCES levels,
    PRIMARY KEY (collection, position)
) STRICT, WITHOUT ROWID;

CREATE INDEX collection_levels_by_level ON collection_levels (level);

-- The authored levels that everyone can see.
CREATE VIEW listed_levels AS
SELECT authored_levels.* FROM authored_levels JOIN players ON players.key = author
WHERE published IS NOT NULL AND hidden_at IS NULL AND suspended_at IS NULL;

-- An author may have frozen later revisions than the published one, to test them.
CREATE VIEW current_revisions (level, revision) AS
SELECT id, coalesce(
    (SELECT published FROM authored_levels WHERE level = id),
    (SELECT key FROM revisions WHERE level = id ORDER BY number DESC LIMIT 1))
FROM levels;
