-- The puzzles that training serves. Each is a level of one revision, whose id is the same for all
-- of its rotations and mirror images.
CREATE TABLE training_puzzles (
    revision   INTEGER PRIMARY KEY REFERENCES revisions,
    game       TEXT NOT NULL,
    mechanics  TEXT NOT NULL, -- a JSON array of those that it needs
    estimate   REAL NOT NULL, -- the rating that it started with
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL
) STRICT;

CREATE INDEX training_puzzles_by_rating ON training_puzzles (game, rating);

-- Each session of the purpose `training` or `review`. Only its seat names its player. The columns
-- after `is_fixed` follow from `results` and `hints`, and are null until the try is decided.
CREATE TABLE training_tries (
    session          INTEGER PRIMARY KEY REFERENCES sessions,
    revision         INTEGER NOT NULL REFERENCES training_puzzles,
    is_rated         INTEGER NOT NULL,           -- whether it counts for its player
    is_fixed         INTEGER NOT NULL DEFAULT 0, -- 1 once a merge has rewritten its player's past
    won              INTEGER,
    entries          INTEGER, -- the length of its own log when it was decided
    log_end          INTEGER, -- and the key at which the site's log ended
    hint             INTEGER, -- the key of the hint that decided it, or 0
    decided_at       INTEGER,
    -- The rest is only of a try that was rated. The player's rating before and after it:
    rating           REAL,
    deviation        REAL,
    rating_after     REAL,
    -- The puzzle's before it:
    puzzle_rating    REAL,
    puzzle_deviation REAL,
    -- The player's, as the puzzle was rated against it. A rebuild keeps these where it cannot work
    -- them out: if the try is fixed, or its player has been deleted.
    solver_rating    REAL,
    solver_deviation REAL
) STRICT;

CREATE INDEX training_tries_by_puzzle ON training_tries (revision);
