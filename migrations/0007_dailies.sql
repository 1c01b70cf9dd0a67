-- A daily is a level of one revision, which nobody can reach before its day.
CREATE TABLE dailies (
    day      TEXT NOT NULL, -- YYYY-MM-DD, in UTC
    game     TEXT NOT NULL,
    revision INTEGER NOT NULL UNIQUE REFERENCES revisions,
    seed     TEXT NOT NULL, -- of every session on it
    bot      TEXT,          -- the opponent's difficulty; null for a puzzle
    released INTEGER NOT NULL DEFAULT 0, -- 1 once its day is over and analytics may have it
    PRIMARY KEY (day, game)
) STRICT, WITHOUT ROWID;

-- For a session of a daily, the end of its day.
ALTER TABLE sessions ADD COLUMN secret_until INTEGER;

CREATE TRIGGER a_daily_is_released AFTER UPDATE OF released ON dailies
BEGIN
    INSERT INTO session_changes (session) SELECT key FROM sessions WHERE revision = new.revision;
END;
