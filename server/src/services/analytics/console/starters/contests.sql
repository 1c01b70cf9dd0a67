WITH matchups AS (
  SELECT {name},
         side, ifnull(difficulty, 'a person') AS opponent,
         avg(outcome = 'won') AS win_rate, count(*) AS games
  FROM attempts t
  WHERE mode IS NOT NULL AND {filters}
  GROUP BY level, side, difficulty)
SELECT name || ', ' || side || ' against ' || opponent AS matchup,
       round(100 * win_rate, 1) AS win_percent, games
FROM matchups ORDER BY matchup
