-- While this is set, anyone may see the player's page.
ALTER TABLE players ADD COLUMN profile_shared_at INTEGER;

-- A position of a puzzle that its player has named. The log says how to reach it.
CREATE TABLE checkpoints (
    id          TEXT NOT NULL UNIQUE,
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    session     INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    name        TEXT NOT NULL,
    after_entry INTEGER NOT NULL, -- the length of the log when it was set
    turns       INTEGER NOT NULL,
    UNIQUE (session, name)
) STRICT;

CREATE INDEX checkpoints_by_player ON checkpoints (player);
