-- Earlier texts of a draft, which are thinned as they age and go with it.
CREATE TABLE draft_snapshots (
    key      INTEGER PRIMARY KEY,
    level    TEXT NOT NULL REFERENCES drafts ON DELETE CASCADE,
    version  INTEGER NOT NULL, -- of the draft, when it had this text
    saved_at INTEGER NOT NULL, -- when the draft got this text
    taken_at INTEGER NOT NULL,
    name     TEXT NOT NULL,
    text     TEXT NOT NULL,
    UNIQUE (level, version)
) STRICT;
