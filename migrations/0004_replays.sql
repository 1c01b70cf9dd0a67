-- While this is set, anyone with the session's id may watch its replay.
ALTER TABLE sessions ADD COLUMN shared_at INTEGER;

-- The wins that could be ranked: a person's, in ordinary play, alone or against a bot. It only
-- indexes the log, so that a leaderboard costs the same however much else is stored.
CREATE TABLE wins (
    revision INTEGER NOT NULL,
    session  INTEGER NOT NULL REFERENCES sessions,
    turns    INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    PRIMARY KEY (revision, session, turns)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER wins_follow_the_log AFTER INSERT ON log WHEN new.status IN ('won', 'lost')
BEGIN
    INSERT OR IGNORE INTO wins
    SELECT revision, key, new.turns, seat, new.at FROM sessions JOIN seats ON session = key
    WHERE key = new.session AND purpose = 'play' AND coalesce(mode, 'bot') = 'bot'
      AND bot IS NULL AND new.status = iif(seat = 0, 'won', 'lost');
END;

INSERT OR IGNORE INTO wins
SELECT revision, s.key, turns, seats.seat, at
FROM log JOIN sessions s ON s.key = log.session JOIN seats ON seats.session = s.key
WHERE purpose = 'play' AND coalesce(mode, 'bot') = 'bot'
  AND bot IS NULL AND status = iif(seats.seat = 0, 'won', 'lost')
ORDER BY log.key;
