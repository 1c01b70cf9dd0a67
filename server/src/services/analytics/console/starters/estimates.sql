WITH results AS (
  SELECT level, revision, count(*) AS attempts, avg(outcome = 'won') AS win_rate FROM attempts
  WHERE {filters}
  GROUP BY level, revision HAVING attempts >= ifnull(:fewest_attempts, 5)),
compared AS (SELECT * FROM results JOIN levels USING (level, revision) WHERE estimate IS NOT NULL)
SELECT name, game, estimate, round(100 * win_rate, 1) AS win_percent,
       round(100 * careless_win_rate, 1) AS careless_percent, attempts,
       (SELECT round(corr(estimate, win_rate), 2) FROM compared) AS correlation, level, revision
FROM compared ORDER BY estimate
