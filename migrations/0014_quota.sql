-- The logs that a player has copied by forking, which count against their quota.
ALTER TABLE players ADD COLUMN forked_bytes INTEGER NOT NULL DEFAULT 0;

-- 1 for a revision that was frozen only so that its author could test it. It is collected if they
-- make no move in it. What earlier releases stored is never collected.
ALTER TABLE revisions ADD COLUMN is_provisional INTEGER NOT NULL DEFAULT 0;

CREATE INDEX provisional_revisions ON revisions (key) WHERE is_provisional;
