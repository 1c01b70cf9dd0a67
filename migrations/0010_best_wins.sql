-- A win counts if it came before any hint or other mark. Bots are deterministic, so a game against
-- one on a chosen seed could be learnt by heart, and does not count. `against` is empty for a puzzle.
CREATE VIEW fair_wins AS
SELECT w.revision, coalesce((SELECT max(bot) FROM seats WHERE session = s.key), '') AS against,
       p.key AS player, w.turns, w.at, taken.session
FROM seats taken
CROSS JOIN players p ON p.key = taken.player
CROSS JOIN sessions s ON s.key = taken.session
CROSS JOIN wins w ON w.revision = s.revision AND w.session = s.key AND w.seat = taken.seat
WHERE p.suspended_at IS NULL AND (s.mode IS NULL OR NOT s.seed_chosen)
  AND NOT EXISTS (
      SELECT 1 FROM unranked u
      WHERE u.player = p.key AND u.at <= w.at
        AND u.level = (SELECT level FROM revisions WHERE key = s.revision))
  AND NOT EXISTS (
      SELECT 1 FROM seats own CROSS JOIN hints ON hints.session = own.session
      WHERE own.player = p.key AND own.hinted_on = s.revision AND hints.at <= w.at);

-- Each player's best fair win, and how many players have each result. Both follow from the log, and
-- are kept so that a leaderboard costs the same however many have played.
CREATE TABLE best_wins (
    revision INTEGER NOT NULL,
    against  TEXT NOT NULL,
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    turns    INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    session  INTEGER NOT NULL REFERENCES sessions,
    PRIMARY KEY (player, revision, against)
) STRICT, WITHOUT ROWID;

CREATE INDEX best_wins_in_order ON best_wins (revision, against, turns, at, player);

CREATE TABLE best_win_counts (
    revision INTEGER NOT NULL,
    against  TEXT NOT NULL,
    turns    INTEGER NOT NULL,
    players  INTEGER NOT NULL,
    PRIMARY KEY (revision, against, turns)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER a_best_win_is_counted AFTER INSERT ON best_wins
BEGIN
    INSERT INTO best_win_counts VALUES (new.revision, new.against, new.turns, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER a_best_win_is_uncounted AFTER DELETE ON best_wins
BEGIN
    UPDATE best_win_counts SET players = players - 1
    WHERE (revision, against, turns) = (old.revision, old.against, old.turns);
END;

CREATE TRIGGER a_win_is_ranked AFTER INSERT ON wins
BEGIN
    DELETE FROM best_wins WHERE turns > new.turns AND (player, revision, against) IN (
        SELECT player, revision, against FROM fair_wins
        WHERE session = new.session AND turns = new.turns);
    INSERT INTO best_wins SELECT * FROM fair_wins WHERE session = new.session AND turns = new.turns
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER a_suspension_reranks AFTER UPDATE OF suspended_at ON players
BEGIN
    DELETE FROM best_wins WHERE player = new.key;
    INSERT INTO best_wins SELECT * FROM fair_wins WHERE player = new.key ORDER BY turns, at
    ON CONFLICT DO NOTHING;
END;

INSERT INTO best_wins SELECT * FROM fair_wins WHERE TRUE ORDER BY turns, at ON CONFLICT DO NOTHING;
