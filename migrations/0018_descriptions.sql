-- What an author says of a level. It is no part of the file, so changing it makes no revision.
-- It is apart from `authored_levels`, whose pictures a search would otherwise have to read past.
CREATE TABLE level_descriptions (
    level       TEXT PRIMARY KEY REFERENCES authored_levels,
    tags        TEXT NOT NULL, -- a JSON array
    search_text TEXT NOT NULL, -- the description and the tags, folded
    description TEXT NOT NULL
) STRICT;

ALTER TABLE collections ADD COLUMN tags TEXT NOT NULL DEFAULT '[]';
ALTER TABLE collections ADD COLUMN search_text TEXT NOT NULL DEFAULT ''; -- with the name too
ALTER TABLE collections ADD COLUMN description TEXT NOT NULL DEFAULT '';

-- Has the server fill in `search_text` as it starts.
UPDATE site SET folding = 0;
