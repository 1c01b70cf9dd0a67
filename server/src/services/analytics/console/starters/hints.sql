SELECT {name},
       round(100.0 * avg(hints > 0), 1) AS hinted_percent, count(*) AS attempts, level
FROM attempts t
WHERE mode IS NULL AND {filters}
GROUP BY level ORDER BY hinted_percent DESC
