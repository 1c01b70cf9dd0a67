-- A collection is what pages call a pack. It is in the community's list while its owner has listed
-- it and no admin has hidden it. Those from before this were for their link alone, and stay so.
ALTER TABLE collections ADD COLUMN listed_at INTEGER;
ALTER TABLE collections ADD COLUMN hidden_at INTEGER;
ALTER TABLE collections ADD COLUMN featured INTEGER; -- its place on the home page
ALTER TABLE collections ADD COLUMN playtest_code TEXT;
ALTER TABLE collections ADD COLUMN group_code TEXT;

CREATE INDEX listed_collections ON collections (listed_at) WHERE listed_at IS NOT NULL;
CREATE UNIQUE INDEX collections_by_playtest ON collections (playtest_code)
WHERE playtest_code IS NOT NULL;
CREATE UNIQUE INDEX collections_by_group ON collections (group_code) WHERE group_code IS NOT NULL;

-- The levels' links that a pack's link has led to. Earlier ones are kept so as to be closed with it.
CREATE TABLE pack_playtests (
    collection TEXT NOT NULL REFERENCES collections ON DELETE CASCADE,
    playtest   TEXT NOT NULL REFERENCES playtests ON DELETE CASCADE,
    level      TEXT NOT NULL REFERENCES levels,
    is_latest  INTEGER NOT NULL,
    PRIMARY KEY (collection, playtest)
) STRICT, WITHOUT ROWID;

CREATE INDEX pack_playtests_by_link ON pack_playtests (playtest);

CREATE TABLE group_members (
    id         TEXT NOT NULL UNIQUE,
    collection TEXT NOT NULL REFERENCES collections ON DELETE CASCADE,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name       TEXT NOT NULL,    -- the one that they gave
    joined_at  INTEGER NOT NULL,
    -- Of the games from before this key of the log, the owner sees only those on these levels.
    log_end    INTEGER NOT NULL,
    levels     TEXT NOT NULL,    -- a JSON array
    UNIQUE (collection, player)
) STRICT;

CREATE INDEX group_members_by_player ON group_members (player);
