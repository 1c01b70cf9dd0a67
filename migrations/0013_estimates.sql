-- The method by which `difficulty` was worked out. The server rates anew, in the background, each
-- revision that has a proof and is behind its own.
ALTER TABLE revisions ADD COLUMN estimate_version INTEGER NOT NULL DEFAULT 1;
