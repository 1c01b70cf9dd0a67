WITH wins AS (
  SELECT level, revision, median(turns) AS turns, count(*) AS wins FROM attempts
  WHERE outcome = 'won' AND {filters}
  GROUP BY level, revision)
SELECT name, turns - par AS median_over_par, wins, level, revision
FROM wins JOIN levels USING (level, revision)
WHERE par IS NOT NULL ORDER BY median_over_par DESC
