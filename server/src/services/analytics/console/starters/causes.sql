SELECT game || ': ' || cause AS cause, count(*) AS losses FROM attempts
WHERE outcome = 'lost' AND {filters}
GROUP BY 1 ORDER BY losses DESC
