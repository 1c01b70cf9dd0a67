-- A level that a pack file has brought or changed. A later import finds it by `origin`.
CREATE TABLE imported_levels (
    level          TEXT PRIMARY KEY REFERENCES authored_levels,
    origin         TEXT NOT NULL,    -- its id in the file; its own, if it was made on this site
    origin_pack    TEXT,             -- the pack's id, if `origin` is unique only within that pack
    claimed_author TEXT,             -- the file's word, which names no player
    revision       INTEGER NOT NULL  -- the number of the one that was last imported
) STRICT;

CREATE INDEX imported_levels_by_origin ON imported_levels (origin);

-- As above. Both are null for a collection that was made on this site.
ALTER TABLE collections ADD COLUMN origin TEXT;
ALTER TABLE collections ADD COLUMN claimed_author TEXT;
