-- A cohort is the players who first came in one week, from Monday. Its latest week may not be over.
WITH visits AS (
  SELECT player, day, min(day) OVER (PARTITION BY player) AS first_day
  FROM (SELECT player, day FROM attempts
        WHERE player IS NOT NULL AND is_bot = ifnull(:bots, 0) AND game = ifnull(:game, game)
        GROUP BY player, day)),
weeks AS (
  SELECT date(first_day, '-6 days', 'weekday 1') AS cohort,
         (unixepoch(day) - unixepoch(first_day)) / (7 * 86400) AS week,
         count(DISTINCT player) AS players
  FROM visits WHERE first_day BETWEEN ifnull(:from, first_day) AND ifnull(:to, first_day)
  GROUP BY cohort, week)
SELECT cohort, week, players,
       round(100.0 * players / max(players) OVER (PARTITION BY cohort), 1) AS percent
FROM weeks ORDER BY cohort, week
