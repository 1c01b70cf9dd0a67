-- Of the latest 1,000 sessions, with the openings left out.
WITH t AS (
  SELECT session, level FROM sessions
  WHERE level = ifnull(:level, level) AND {filters}
  ORDER BY session DESC LIMIT 1000)
SELECT {name},
       position, count(DISTINCT session) AS sessions, count(DISTINCT action) AS different_actions
FROM t CROSS JOIN actions a USING (session)
WHERE position <> (SELECT position FROM actions WHERE session = a.session AND number = 1)
GROUP BY position ORDER BY sessions DESC LIMIT 50
