-- Makes pseudonyms that cannot be worked out from players' ids. It also tells one site's
-- analytics database from another's.
CREATE TABLE site (salt BLOB NOT NULL) STRICT;
INSERT INTO site VALUES (randomblob(32));

-- The sessions to which something happened that is not in the log. Analytics follows both.
CREATE TABLE session_changes (
    key     INTEGER PRIMARY KEY,
    session INTEGER NOT NULL
) STRICT;

INSERT INTO session_changes (session) SELECT DISTINCT session FROM seats WHERE player IS NOT NULL;

CREATE TRIGGER a_person_sits_down AFTER INSERT ON seats WHEN new.player IS NOT NULL
BEGIN INSERT INTO session_changes (session) VALUES (new.session); END;

CREATE TRIGGER a_seat_changes_hands AFTER UPDATE OF player ON seats
BEGIN INSERT INTO session_changes (session) VALUES (new.session); END;

CREATE TRIGGER a_hint_is_taken AFTER INSERT ON hints
BEGIN INSERT INTO session_changes (session) VALUES (new.session); END;

CREATE TABLE saved_queries (
    id         TEXT PRIMARY KEY,
    owner      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name       TEXT NOT NULL,
    sql        TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX saved_queries_by_owner ON saved_queries (owner);
