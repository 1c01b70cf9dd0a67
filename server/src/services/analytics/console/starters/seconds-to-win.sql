SELECT {name},
       round(median(active_ms) / 1000, 1) AS median_seconds,
       round(percentile(active_ms, 90) / 1000, 1) AS slowest_tenth, count(*) AS wins, level
FROM attempts t
WHERE outcome = 'won' AND {filters}
GROUP BY level ORDER BY median_seconds DESC
