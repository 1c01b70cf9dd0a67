-- The seconds that an online player has for a move, before the other may claim the win.
ALTER TABLE sessions ADD COLUMN pace INTEGER;
-- When a challenge that nobody has taken lapses. Null unless it was put in the lobby.
ALTER TABLE sessions ADD COLUMN listed_until INTEGER;

CREATE INDEX open_online_games ON sessions (key) WHERE mode = 'online' AND closed_at IS NULL;

-- Others may watch a game while both of its seats allow it.
ALTER TABLE seats ADD COLUMN allows_watching INTEGER NOT NULL DEFAULT 0;

-- Both seats of each rated game, from when the second is taken. A row names no player, so what a
-- deleted opponent was rated is still known when ratings are rebuilt.
CREATE TABLE rated_seats (
    session      INTEGER NOT NULL,
    seat         INTEGER NOT NULL,
    rating       REAL NOT NULL, -- as the game began and, once it has ended, just before its end
    deviation    REAL NOT NULL,
    rating_after REAL,
    PRIMARY KEY (session, seat),
    FOREIGN KEY (session, seat) REFERENCES seats
) STRICT, WITHOUT ROWID;

-- Glicko-2 ratings. They follow from `results` and `rated_seats`, and change in the same
-- transaction. A player without a row has the starting rating.
CREATE TABLE player_ratings (
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game       TEXT NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    games      INTEGER NOT NULL,
    rated_at   INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
