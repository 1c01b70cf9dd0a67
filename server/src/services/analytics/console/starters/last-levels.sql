WITH latest AS (
  SELECT level, outcome, game, day, is_bot, max(started_at) FROM attempts
  WHERE player IS NOT NULL GROUP BY player)
SELECT {name},
       count(*) AS players, level
FROM latest t
WHERE outcome <> 'won' AND {filters}
GROUP BY level ORDER BY players DESC
