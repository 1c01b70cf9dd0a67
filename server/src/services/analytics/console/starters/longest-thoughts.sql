-- Of the latest 1,000 sessions.
WITH t AS (
  SELECT session, level FROM sessions
  WHERE {filters}
  ORDER BY session DESC LIMIT 1000)
SELECT session, number, {name},
       think_ms, action, position
FROM t CROSS JOIN actions USING (session)
ORDER BY think_ms DESC LIMIT 50
