-- Set on the test games of a draft that was deleted. The log is never shortened, so their moves
-- stay, but their revision is blanked and nothing opens them again.
ALTER TABLE sessions ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;

-- Analytics reads a revision's par with its sessions, so one of them must be read again.
CREATE TRIGGER par_changes AFTER UPDATE OF par ON revisions WHEN new.par IS NOT old.par
BEGIN
    INSERT INTO session_changes (session)
    SELECT key FROM sessions WHERE revision = new.key AND purpose NOT IN ('test', 'fork') LIMIT 1;
END;
