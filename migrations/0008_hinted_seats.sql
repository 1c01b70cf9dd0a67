-- The session's revision, once a hint has been taken in it. Every session that is opened asks
-- whether its player is hinted, and this answers without going through all their other games.
ALTER TABLE seats ADD COLUMN hinted_on INTEGER;

CREATE INDEX hinted_seats ON seats (player, hinted_on) WHERE hinted_on IS NOT NULL;

CREATE TRIGGER a_hint_marks_its_seat AFTER INSERT ON hints
BEGIN
    UPDATE seats SET hinted_on = (SELECT revision FROM sessions WHERE key = new.session)
    WHERE session = new.session;
END;

UPDATE seats SET hinted_on = (SELECT revision FROM sessions WHERE key = session)
WHERE session IN (SELECT session FROM hints);
