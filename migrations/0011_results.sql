-- Results get a table of their own, and the server takes over what triggers did. The two that keep
-- the log append-only stay.

DROP TRIGGER plays_are_counted;
DROP TRIGGER wins_follow_the_log;
DROP TRIGGER a_person_sits_down;
DROP TRIGGER a_seat_changes_hands;
DROP TRIGGER a_hint_is_taken;
DROP TRIGGER a_daily_is_released;
DROP TRIGGER a_hint_marks_its_seat;
DROP TRIGGER par_changes;
DROP TRIGGER a_best_win_is_counted;
DROP TRIGGER a_best_win_is_uncounted;
DROP TRIGGER a_win_is_ranked;
DROP TRIGGER a_suspension_reranks;
DROP VIEW fair_wins;
DROP TABLE wins;

-- A row for each seat, at each entry of the log that ends a try. The server writes it in the same
-- transaction as the entry.
CREATE TABLE results (
    session    INTEGER NOT NULL REFERENCES sessions,
    seat       INTEGER NOT NULL,
    entry      INTEGER NOT NULL REFERENCES log,
    outcome    TEXT NOT NULL, -- won, lost, draw or, on a daily, restarted
    counts_for TEXT NOT NULL, -- nothing, progress, leaderboard or daily
    turns      INTEGER NOT NULL,
    PRIMARY KEY (session, seat, entry)
) STRICT, WITHOUT ROWID;

INSERT INTO results
WITH ends AS (
    SELECT key, session, status, turns, at FROM log WHERE status <> 'playing'
    UNION ALL
    SELECT log.key, session, 'restarted', turns, at
    FROM sessions s CROSS JOIN log ON session = s.key
    WHERE purpose = 'daily' AND status = 'playing' AND action ->> 'type' = 'restart'),
sides (seat) AS (VALUES (0), (1))
SELECT s.key, sides.seat, ends.key,
       CASE WHEN sides.seat = 1 AND status = 'won' THEN 'lost'
            WHEN sides.seat = 1 AND status = 'lost' THEN 'won'
            ELSE status END,
       CASE WHEN bot IS NOT NULL OR mode = 'hotSeat' OR purpose = 'fork' THEN 'nothing'
            WHEN purpose = 'play' AND (mode IS NULL OR mode = 'bot' AND NOT seed_chosen)
                THEN 'leaderboard'
            WHEN purpose = 'daily' AND at < secret_until THEN 'daily'
            ELSE 'progress' END,
       turns
FROM ends
CROSS JOIN sessions s ON s.key = ends.session
CROSS JOIN sides
LEFT JOIN seats ON seats.session = s.key AND seats.seat = sides.seat
WHERE sides.seat = 0 OR mode IS NOT NULL;

DROP INDEX endings;

-- The key of the log's last entry when a hint was taken or a player was unranked. Wins after it
-- are aided.
ALTER TABLE hints ADD COLUMN log_end INTEGER NOT NULL DEFAULT 0;
ALTER TABLE unranked ADD COLUMN log_end INTEGER NOT NULL DEFAULT 0;

-- Older rows have only a time, so each is placed just before the next win on its level.
CREATE TEMP TABLE timed_wins (
    level TEXT, at INTEGER, entry INTEGER, PRIMARY KEY (level, at, entry)
) WITHOUT ROWID;

INSERT INTO timed_wins
SELECT r.level, log.at, entry FROM results
CROSS JOIN log ON log.key = entry
CROSS JOIN sessions s ON s.key = results.session
CROSS JOIN revisions r ON r.key = s.revision
WHERE outcome = 'won' AND counts_for IN ('leaderboard', 'daily');

UPDATE hints SET log_end = coalesce(
    (SELECT entry - 1 FROM timed_wins w
     WHERE w.at >= hints.at AND w.level = (
         SELECT level FROM sessions s JOIN revisions r ON r.key = revision
         WHERE s.key = hints.session)
     ORDER BY w.at, entry LIMIT 1),
    (SELECT max(key) FROM log), 0);

UPDATE unranked SET log_end = coalesce(
    (SELECT entry - 1 FROM timed_wins w WHERE w.at >= unranked.at AND w.level = unranked.level
     ORDER BY w.at, entry LIMIT 1),
    (SELECT max(key) FROM log), 0);

DROP TABLE timed_wins;

-- The entry that won, which puts equal wins in order.
ALTER TABLE best_wins ADD COLUMN entry INTEGER NOT NULL DEFAULT 0;

UPDATE best_wins SET entry = (
    SELECT min(entry) FROM results
    WHERE session = best_wins.session AND outcome = 'won' AND turns = best_wins.turns);

DROP INDEX best_wins_in_order;
CREATE INDEX best_wins_in_order ON best_wins (revision, against, turns, entry);

-- A daily is ranked in the same two tables, by each player's first try.
INSERT INTO best_wins (revision, against, player, turns, at, session, entry)
WITH tries AS (
    SELECT s.key AS session, revision, player,
           row_number() OVER in_order AS place, lead(opening.key) OVER in_order AS next_began,
           (SELECT min(entry) FROM results WHERE session = s.key AND seat = 0) AS ended
    FROM sessions s
    CROSS JOIN seats ON seats.session = s.key
    CROSS JOIN log opening ON opening.session = s.key AND opening.number = 1
    WHERE purpose = 'daily' AND player IS NOT NULL
    WINDOW in_order AS (PARTITION BY player, revision ORDER BY opening.key))
SELECT t.revision, coalesce((SELECT max(bot) FROM seats WHERE session = t.session), ''), t.player,
       won.turns + (
           SELECT coalesce(sum((action ->> 'type' = 'undo') - (action ->> 'type' = 'redo')), 0)
           FROM log WHERE session = t.session AND number < won.number),
       won.at, t.session, won.key
FROM tries t
CROSS JOIN results r ON r.session = t.session AND r.seat = 0 AND r.entry = t.ended
CROSS JOIN log won ON won.key = t.ended
CROSS JOIN players p ON p.key = t.player
WHERE place = 1 AND outcome = 'won' AND counts_for = 'daily' AND suspended_at IS NULL
  AND (next_began IS NULL OR next_began > t.ended)
  AND NOT EXISTS (
      SELECT 1 FROM unranked u
      WHERE u.player = t.player AND u.log_end < t.ended
        AND u.level = (SELECT level FROM revisions WHERE key = t.revision))
  AND NOT EXISTS (
      SELECT 1 FROM seats own CROSS JOIN hints ON hints.session = own.session
      WHERE own.player = t.player AND own.hinted_on = t.revision AND hints.log_end < t.ended);

INSERT INTO best_win_counts
SELECT revision, against, turns, count(*) FROM best_wins
WHERE revision IN (SELECT revision FROM dailies) GROUP BY revision, against, turns;

-- The one place that says when moderation keeps a level from others: an admin has hidden it, or
-- has suspended its author.
CREATE VIEW moderated_levels AS
SELECT authored_levels.*, hidden_at IS NOT NULL OR suspended_at IS NOT NULL AS is_withheld
FROM authored_levels LEFT JOIN players ON players.key = author;

DROP VIEW listed_levels;
CREATE VIEW listed_levels AS
SELECT * FROM moderated_levels WHERE published IS NOT NULL AND NOT is_withheld;
