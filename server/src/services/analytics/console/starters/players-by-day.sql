WITH visits AS (
  SELECT day, count(*) AS attempts FROM attempts
  WHERE player IS NOT NULL AND {filters}
  GROUP BY player, day)
SELECT day, count(*) AS players, sum(attempts) AS attempts
FROM visits GROUP BY day ORDER BY day
