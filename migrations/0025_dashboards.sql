ALTER TABLE saved_queries ADD COLUMN chart TEXT; -- JSON, or null for a table alone

CREATE TABLE dashboards (
    id         TEXT PRIMARY KEY,
    owner      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name       TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE INDEX dashboards_by_owner ON dashboards (owner);

CREATE TABLE dashboard_queries (
    dashboard TEXT NOT NULL REFERENCES dashboards ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    query     TEXT NOT NULL REFERENCES saved_queries ON DELETE CASCADE,
    PRIMARY KEY (dashboard, position)
) STRICT, WITHOUT ROWID;

CREATE INDEX dashboard_queries_by_query ON dashboard_queries (query);
