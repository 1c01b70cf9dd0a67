-- Revisions that play alike share their records. `inherits` is set when a revision becomes the one
-- that players get, and `scored_as` is the revision that `best_wins` and `best_win_counts` name.
ALTER TABLE revisions ADD COLUMN inherits INTEGER REFERENCES revisions;
ALTER TABLE revisions ADD COLUMN scored_as INTEGER AS (coalesce(inherits, key));

CREATE INDEX revisions_by_records ON revisions (scored_as);
CREATE INDEX revisions_by_inheritance ON revisions (inherits) WHERE inherits IS NOT NULL;

-- It outlasts unpublishing, so that admins can still see what was reported.
ALTER TABLE authored_levels ADD COLUMN last_published INTEGER REFERENCES revisions;

UPDATE authored_levels SET last_published = coalesce(published, (
    SELECT max(r.key) FROM revisions r JOIN sessions ON revision = r.key
    WHERE r.level = authored_levels.level AND purpose = 'play'))
WHERE deleted_at IS NULL;

CREATE INDEX authored_levels_by_last_revision ON authored_levels (last_published);

-- A player's name as it is searched for and signed in with. SQL cannot fold it, so the server fills
-- it in, along with `authored_levels.folded_name`, whenever `site.folding` is behind its own.
ALTER TABLE players ADD COLUMN search_name TEXT NOT NULL DEFAULT '';
ALTER TABLE site ADD COLUMN folding INTEGER NOT NULL DEFAULT 0;

CREATE INDEX players_by_name ON players (search_name);
