WITH t AS (
  SELECT * FROM attempts
  WHERE outcome = 'lost' AND {filters}
  ORDER BY started_at DESC LIMIT 50)
SELECT session, last_action AS number,
       {name},
       cause, turns, x, y
FROM t ORDER BY started_at DESC
