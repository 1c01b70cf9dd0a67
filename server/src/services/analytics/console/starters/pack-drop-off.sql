-- :pack is a listed pack's id or title. Without it, this is the campaign of :game, or of Charges.
WITH pack AS (
  SELECT place, name, level FROM pack_levels
  WHERE pack = (SELECT pack FROM pack_levels
                WHERE coalesce(:pack, :game, 'charges') IN (pack, pack_name))),
stages AS (
  SELECT level, count(*) AS players, sum(won) AS winners
  FROM (SELECT level, max(outcome = 'won') AS won FROM attempts
        WHERE level IN (SELECT level FROM pack) AND player IS NOT NULL AND is_bot = ifnull(:bots, 0)
          AND day BETWEEN ifnull(:from, day) AND ifnull(:to, day)
        GROUP BY level, player)
  GROUP BY level)
SELECT place, name, ifnull(players, 0) AS players, ifnull(winners, 0) AS winners,
       lag(ifnull(players, 0)) OVER (ORDER BY place) - ifnull(players, 0) AS dropped, level
FROM pack LEFT JOIN stages USING (level) ORDER BY place
