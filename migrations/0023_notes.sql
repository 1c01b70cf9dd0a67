-- What a player has written to a level's author, about one position of a game.
CREATE TABLE notes (
    key           INTEGER PRIMARY KEY,
    id            TEXT NOT NULL UNIQUE,
    level         TEXT NOT NULL REFERENCES authored_levels,
    writer        INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    session       INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    after_entry   INTEGER NOT NULL, -- how much of the log leads to the position
    turns         INTEGER NOT NULL,
    created_at    INTEGER NOT NULL,
    is_read       INTEGER NOT NULL DEFAULT 0,
    -- A note that is deleted while it is reported stays for the admins, until they have decided.
    is_deleted    INTEGER NOT NULL DEFAULT 0,
    -- The author's report, until it is settled.
    reported_at   INTEGER,
    report_reason TEXT,
    report_note   TEXT,
    text          TEXT NOT NULL
) STRICT;

CREATE INDEX notes_by_level ON notes (level);
CREATE INDEX notes_by_writer ON notes (writer, level);
CREATE INDEX notes_by_session ON notes (session);
CREATE INDEX reported_notes ON notes (reported_at) WHERE reported_at IS NOT NULL;

-- The notes that their authors can see.
CREATE VIEW delivered_notes AS
SELECT notes.* FROM notes CROSS JOIN players ON players.key = writer
WHERE NOT is_deleted AND suspended_at IS NULL;
