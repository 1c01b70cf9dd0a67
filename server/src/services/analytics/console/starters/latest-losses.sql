WITH latest AS (
  SELECT session, attempt, seat FROM attempts
  WHERE outcome = 'lost' AND {filters}
  ORDER BY started_at DESC LIMIT 50)
SELECT session, last_action AS number,
       {name},
       cause, turns, x, y
FROM latest CROSS JOIN attempts t USING (session, attempt, seat) ORDER BY started_at DESC
