//! The analysts' tables. The SQL, the schema browser and the exports all come from this list.

use turnstone_shared::api::{ColumnInfo, TableInfo};

use self::Kind::{Integer, Text};

/// Raise it whenever a table or the meaning of a row changes: the database is then rebuilt.
pub const VERSION: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    Text,
}

impl Kind {
    fn sql(self) -> &'static str {
        match self {
            Integer => "INTEGER",
            Text => "TEXT",
        }
    }
}

pub type Column = (&'static str, Kind, &'static str);

pub struct Table {
    pub name: &'static str,
    about: &'static str,
    key: &'static str,
    pub columns: &'static [Column],
}

const SESSION: Column =
    ("session", Integer, "The session's number. Its replay is /replays/~NUMBER");
const LEVEL: Column = ("level", Text, "The level's id");
const REVISION: Column = ("revision", Integer, "The level's revision, from 1");
const GAME: Column = ("game", Text, "The game's id");
const MODE: Column = ("mode", Text, "bot, hotSeat or online. Null in a puzzle");
const DAY: Column = ("day", Text, "The UTC day on which it started, as 2026-01-31");
const STARTED: Column = ("started_at", Integer, "Milliseconds since 1970");
const ATTEMPT: Column = ("attempt", Integer, "The attempt within its session, from 1");
const NUMBER: Column = ("number", Integer, "The action's place in its session's log, from 1");
const IS_BOT: Column = ("is_bot", Integer, "1 if it was simulated, with no person playing");

pub static TABLES: [Table; 5] = [
    Table {
        name: "levels",
        about: "A row for each revision of a level that has been played.",
        key: "level, revision",
        columns: &[
            LEVEL,
            REVISION,
            GAME,
            ("name", Text, "Its title"),
            ("par", Integer, "The turns of its proof. Null in a contest"),
        ],
    },
    Table {
        name: "sessions",
        about: "A row for each session. A contest appears once it has ended.",
        key: "session",
        columns: &[
            SESSION,
            LEVEL,
            REVISION,
            GAME,
            ("purpose", Text, "play, playtest or daily"),
            MODE,
            IS_BOT,
            DAY,
            STARTED,
            ("last_at", Integer, "The time of its latest action"),
            ("actions", Integer, "The length of its log"),
        ],
    },
    Table {
        name: "attempts",
        about: "A row for each try at a puzzle, and for each person's side of a contest.",
        key: "session, attempt, seat",
        columns: &[
            SESSION,
            ATTEMPT,
            ("seat", Integer, "0, or 1 for the side that moves second"),
            LEVEL,
            REVISION,
            GAME,
            ("player", Text, "A pseudonym. Null for a bot, and for a player who was deleted"),
            IS_BOT,
            ("skill", Text, "How well the bot played: easy, medium or hard. Null for a person"),
            ("side", Text, "The seat's name. Null in a puzzle"),
            MODE,
            ("difficulty", Text, "That of the opposing bot, if there was one"),
            ("hints", Integer, "The steps of hints taken during it"),
            DAY,
            STARTED,
            ("active_ms", Integer, "Its length, counting at most a minute for any one action"),
            ("outcome", Text, "won, lost, draw, restarted, or abandoned if it has not ended"),
            ("cause", Text, "Why it was lost, or why a contest ended"),
            ("turns", Integer, "The turns of the line that it ended on"),
            ("first_action", Integer, "The number of its first action"),
            ("last_action", Integer, "The number of the action that led to its last position"),
            ("x", Integer, "Where it was lost, or else where its last move was"),
            ("y", Integer, "As x"),
            ("line", Text, "For a win, a hash that is the same for the same winning moves"),
        ],
    },
    Table {
        name: "actions",
        about: "A row for each entry of a log, undos and bots' moves included.",
        key: "session, number",
        columns: &[
            SESSION,
            NUMBER,
            ATTEMPT,
            ("seat", Integer, "The seat that acted"),
            ("actor", Text, "player, bot, clock or referee"),
            ("at", Integer, "Milliseconds since 1970"),
            ("think_ms", Integer, "The time since the action before, at most a minute"),
            ("type", Text, "The action's type, such as move, turn or undo"),
            ("action", Text, "The action, as JSON"),
            ("status", Text, "After it, for seat 0: playing, won, lost or draw"),
            ("turns", Integer, "The turns of the line after it"),
            ("x", Integer, "Where the player acted, if anywhere"),
            ("y", Integer, "As x"),
        ],
    },
    Table {
        name: "events",
        about: "A row for each thing that an action made happen, whoever saw it.",
        key: "session, number, position",
        columns: &[
            SESSION,
            NUMBER,
            ("position", Integer, "Its place among that action's events, from 1"),
            ATTEMPT,
            ("kind", Text, "As the game's page lists them"),
            ("x", Integer, "Its cell, if it has one"),
            ("y", Integer, "As x"),
            ("cause", Text, "For a loss, why"),
        ],
    },
];

/// What makes reports cost the same however much is stored. `daily` counts attempts as they come
/// and go, so totals never scan them. `entrants` and `reach` do the same for people.
const SCAFFOLDING: &str = "
    CREATE TABLE follower (salt_hash TEXT NOT NULL, entry INTEGER NOT NULL, change INTEGER NOT NULL);
    CREATE INDEX attempts_by_level ON attempts (level, is_bot, day, started_at);
    CREATE INDEX attempts_by_revision ON attempts (level, revision, is_bot, day, started_at);
    CREATE INDEX attempts_by_player ON attempts (level, player) WHERE player IS NOT NULL;
    CREATE TABLE daily (
        level TEXT, revision INTEGER, is_bot INTEGER, day TEXT, side TEXT, against TEXT,
        outcome TEXT, attempts INTEGER,
        PRIMARY KEY (level, revision, is_bot, day, side, against, outcome)
    ) WITHOUT ROWID;
    CREATE TRIGGER counted AFTER INSERT ON attempts BEGIN
        INSERT INTO daily VALUES (new.level, new.revision, new.is_bot, new.day, coalesce(new.side, ''),
                                  coalesce(new.difficulty, new.mode, ''), new.outcome, 1)
        ON CONFLICT DO UPDATE SET attempts = attempts + 1;
    END;
    CREATE TRIGGER uncounted AFTER DELETE ON attempts BEGIN
        UPDATE daily SET attempts = attempts - 1
        WHERE (level, revision, is_bot, day, side, against, outcome)
            = (old.level, old.revision, old.is_bot, old.day, coalesce(old.side, ''),
               coalesce(old.difficulty, old.mode, ''), old.outcome);
    END;
    CREATE TABLE entrants (
        level TEXT, player TEXT, attempts INTEGER, wins INTEGER, PRIMARY KEY (level, player)
    ) WITHOUT ROWID;
    CREATE TRIGGER entered AFTER INSERT ON attempts WHEN new.player IS NOT NULL BEGIN
        INSERT OR IGNORE INTO reach VALUES (new.level, 0, 0);
        INSERT OR IGNORE INTO entrants VALUES (new.level, new.player, 0, 0);
        UPDATE entrants SET attempts = attempts + 1, wins = wins + (new.outcome = 'won')
        WHERE (level, player) = (new.level, new.player);
    END;
    CREATE TRIGGER withdrawn AFTER DELETE ON attempts WHEN old.player IS NOT NULL BEGIN
        UPDATE entrants SET attempts = attempts - 1, wins = wins - (old.outcome = 'won')
        WHERE (level, player) = (old.level, old.player);
        DELETE FROM entrants WHERE (level, player, attempts) = (old.level, old.player, 0);
    END;
    CREATE TABLE reach (level TEXT PRIMARY KEY, players INTEGER, winners INTEGER) WITHOUT ROWID;
    CREATE TRIGGER reached AFTER UPDATE ON entrants BEGIN
        UPDATE reach SET players = players + (new.attempts > 0) - (old.attempts > 0),
                         winners = winners + (new.wins > 0) - (old.wins > 0)
        WHERE level = new.level;
    END;";

pub fn table(name: &str) -> Option<&'static Table> {
    TABLES.iter().find(|table| table.name == name)
}

pub fn definition() -> String {
    let create = |table: &Table| {
        let columns =
            table.columns.iter().map(|(name, kind, _)| format!("{name} {}, ", kind.sql()));
        format!(
            "CREATE TABLE {} ({}PRIMARY KEY ({})) STRICT, WITHOUT ROWID;",
            table.name,
            columns.collect::<String>(),
            table.key
        )
    };
    TABLES.iter().map(create).chain([SCAFFOLDING.to_owned()]).collect()
}

pub fn describe() -> Vec<TableInfo> {
    let column = |&(name, kind, about): &Column| ColumnInfo {
        name: name.to_owned(),
        kind: kind.sql().to_owned(),
        about: about.to_owned(),
    };
    let table = |table: &Table| TableInfo {
        name: table.name.to_owned(),
        about: table.about.to_owned(),
        columns: table.columns.iter().map(column).collect(),
    };
    TABLES.iter().map(table).collect()
}
