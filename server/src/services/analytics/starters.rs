//! The queries that the console offers to begin with.

pub const STARTERS: [(&str, &str); 10] = [
    (
        "Hardest levels",
        "SELECT level, round(100.0 * avg(outcome = 'won'), 1) AS win_percent, count(*) AS attempts
FROM attempts WHERE NOT is_bot
GROUP BY level ORDER BY win_percent",
    ),
    (
        "Players by day",
        "SELECT day, count(DISTINCT player) AS players, count(*) AS attempts
FROM attempts WHERE NOT is_bot
GROUP BY day ORDER BY day",
    ),
    (
        "Where players leave for good",
        "WITH latest AS (
  SELECT level, outcome, max(started_at) FROM attempts
  WHERE player IS NOT NULL AND NOT is_bot GROUP BY player)
SELECT level, count(*) AS players FROM latest
WHERE outcome <> 'won' GROUP BY level ORDER BY players DESC",
    ),
    (
        "Causes of loss",
        "SELECT game || ': ' || cause AS cause, count(*) AS losses
FROM attempts WHERE outcome = 'lost' AND NOT is_bot
GROUP BY 1 ORDER BY losses DESC",
    ),
    (
        "Turns over par",
        "SELECT level, median(turns - par) AS median_over_par, count(*) AS wins
FROM attempts JOIN levels USING (level, revision)
WHERE outcome = 'won' AND par IS NOT NULL AND NOT is_bot
GROUP BY level ORDER BY median_over_par DESC",
    ),
    (
        "Levels that need hints",
        "SELECT level, round(100.0 * avg(hints > 0), 1) AS hinted_percent, count(*) AS attempts
FROM attempts WHERE mode IS NULL AND NOT is_bot
GROUP BY level ORDER BY hinted_percent DESC",
    ),
    (
        "Seconds to win",
        "SELECT level, round(median(active_ms) / 1000, 1) AS median_seconds, count(*) AS wins
FROM attempts WHERE outcome = 'won' AND NOT is_bot
GROUP BY level ORDER BY median_seconds DESC",
    ),
    (
        "Contests by side and opponent",
        "SELECT level || ', ' || side || ' against ' || coalesce(difficulty, 'a person') AS matchup,
       round(100.0 * avg(outcome = 'won'), 1) AS win_percent, count(*) AS games
FROM attempts WHERE mode IS NOT NULL
GROUP BY 1 ORDER BY 1",
    ),
    (
        "Longest thoughts",
        "SELECT session, number, level, think_ms, action
FROM actions JOIN sessions USING (session)
WHERE actor = 'player' ORDER BY think_ms DESC LIMIT 50",
    ),
    (
        "Latest losses",
        "SELECT session, last_action AS number, level, cause, turns, x, y
FROM attempts WHERE outcome = 'lost' AND NOT is_bot
ORDER BY started_at DESC LIMIT 50",
    ),
];
