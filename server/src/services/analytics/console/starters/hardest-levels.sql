SELECT {name},
       round(100.0 * avg(outcome = 'won'), 1) AS win_percent, count(*) AS attempts, level
FROM attempts t
WHERE {filters}
GROUP BY level ORDER BY win_percent
