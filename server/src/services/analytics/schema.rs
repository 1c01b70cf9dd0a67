//! The analysts' tables. The SQL, the schema browser and the exports all come from this list.

use turnstone_shared::api::{ColumnInfo, LevelId, Purpose, Rating, TableInfo};
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::engine::contest::{BotSkill, Cause, Mode};
use turnstone_shared::engine::replay::Actor;

use super::attempts::AttemptOutcome;
use super::changes;
use super::table::{Column, Field, Row, Table, table};

/// Raise it whenever a table or the meaning of a row changes: the database is then rebuilt.
pub const VERSION: i32 = 7;

const SESSION: &str = "The session's number. Its replay is /replays/~NUMBER";
const LEVEL: &str = "The level's id";
const REVISION: &str = "The level's revision, from 1";
const GAME: &str = "The game's id";
const MODE: &str = "bot, hotSeat or online. Null in a puzzle";
const DAY: &str = "The UTC day on which it started, as 2026-01-31";
const STARTED: &str = "Milliseconds since 1970";
const ATTEMPT: &str = "The attempt within its session, from 1";
const NUMBER: &str = "The action's place in its session's log, from 1";
const IS_BOT: &str = "1 if it was simulated, with no person playing";

pub static TABLES: [Table; 6] = [
    LevelRow::TABLE,
    SessionRow::TABLE,
    AttemptRow::TABLE,
    ActionRow::TABLE,
    EventRow::TABLE,
    PackLevelRow::TABLE,
];

table! {
    name: "levels",
    about: "A row for each revision of a level that has been played.",
    key: "level, revision",
    LevelRow {
        level: LevelId = LEVEL,
        revision: u32 = REVISION,
        game: String = GAME,
        name: String = "Its title",
        par: Option<u32> = "The turns of its proof. Null in a contest",
        estimate: Option<Rating> = "The solver's estimate of its difficulty, from 1 to 5. Null without a proof",
        rating: Option<i32> = "For a puzzle of training, its Glicko-2 rating from people's tries",
        careless_win_rate: Option<f64> = "From 0 to 1, for the better of the estimate's two careless players",
    }
}

table! {
    name: "pack_levels",
    about: "A row for each level of a campaign or of a listed pack.",
    key: "pack, place",
    PackLevelRow {
        pack: String = "The pack's id, or for a campaign its game's",
        pack_name: String = "The pack's title",
        place: u32 = "The level's place in it, from 1",
        level: LevelId = LEVEL,
        name: String = "The level's title",
    }
}

table! {
    name: "sessions",
    about: "A row for each session. A contest appears once it has ended.",
    key: "session",
    SessionRow {
        session: i64 = SESSION,
        level: LevelId = LEVEL,
        revision: u32 = REVISION,
        game: String = GAME,
        purpose: Purpose = "play, playtest or daily",
        mode: Option<Mode> = MODE,
        is_bot: bool = IS_BOT,
        day: String = DAY,
        started_at: i64 = STARTED,
        last_at: i64 = "The time of its latest action",
        actions: u32 = "The length of its log",
    }
}

table! {
    name: "attempts",
    about: "A row for each try at a puzzle, and for each person's side of a contest.",
    key: "session, attempt, seat",
    AttemptRow {
        session: i64 = SESSION,
        attempt: u32 = ATTEMPT,
        seat: Seat = "0, or 1 for the side that moves second",
        level: LevelId = LEVEL,
        revision: u32 = REVISION,
        game: String = GAME,
        player: Option<String> = "A pseudonym, or sim-SEED-NUMBER. Null for any other bot, and for a deleted player",
        is_bot: bool = IS_BOT,
        skill: Option<BotSkill> = "How well the bot played: easy, medium or hard. Null for a person",
        side: Option<String> = "The seat's name. Null in a puzzle",
        mode: Option<Mode> = MODE,
        difficulty: Option<BotSkill> = "That of the opposing bot, if there was one",
        hints: u32 = "The steps of hints taken during it",
        day: String = DAY,
        started_at: i64 = STARTED,
        active_ms: i64 = "Its length, counting at most a minute for any one action",
        outcome: AttemptOutcome = "won, lost, draw, restarted, or abandoned if it has not ended",
        cause: Option<Cause> = "Why it was lost, or why a contest ended",
        turns: u32 = "The turns of the line that it ended on",
        first_action: u32 = "The number of its first action",
        last_action: u32 = "The number of the action that led to its last position",
        x: Option<i32> = "Where it was lost, or else where its last move was",
        y: Option<i32> = "As x",
        line: Option<String> = "For a win, a hash that is the same for the same winning moves",
    }
}

table! {
    name: "actions",
    about: "A row for each entry of a log, undos and bots' moves included.",
    key: "session, number",
    ActionRow {
        session: i64 = SESSION,
        number: u32 = NUMBER,
        attempt: u32 = ATTEMPT,
        seat: Seat = "The seat that acted",
        actor: Actor = "player, bot, clock or referee",
        at: i64 = "Milliseconds since 1970",
        think_ms: i64 = "The time since the action before, at most a minute",
        r#type: String = "The action's type, such as move, turn or undo",
        action: String = "The action, as JSON",
        status: Status = "After it, for seat 0: playing, won, lost or draw",
        turns: u32 = "The turns of the line after it",
        x: Option<i32> = "Where the player acted, if anywhere",
        y: Option<i32> = "As x",
        position: String = "The position that it was played from. Equal wherever the future is the same",
    }
}

table! {
    name: "events",
    about: "A row for each thing that an action made happen, whoever saw it.",
    key: "session, number, position",
    EventRow {
        session: i64 = SESSION,
        number: u32 = NUMBER,
        position: u32 = "Its place among that action's events, from 1",
        attempt: u32 = ATTEMPT,
        kind: String = "As the game's page lists them",
        x: Option<i32> = "Its cell, if it has one",
        y: Option<i32> = "As x",
        cause: Option<Cause> = "For a loss, why",
        event: String = "All of it, as JSON. Read a field as event ->> 'guard'",
    }
}

/// Each ends with the columns that the console's starters read in its order, since looking a
/// million rows up in the table takes longer than a query may. SQLite takes either of the first two
/// for a query by level, so both have the same.
const INDEXES: &str = "
    CREATE INDEX attempts_by_level ON attempts (level, is_bot, day, started_at, session, attempt,
        revision, game, outcome, cause, mode, side, difficulty, hints, turns, active_ms);
    CREATE INDEX attempts_by_revision ON attempts (level, revision, is_bot, day, started_at,
        session, attempt, game, outcome, cause, mode, side, difficulty, hints, turns, active_ms);
    CREATE INDEX attempts_by_player ON attempts (level, player, is_bot, day, outcome)
        WHERE player IS NOT NULL;
    CREATE INDEX attempts_by_visit ON attempts (player, day, is_bot, game, started_at, level, outcome)
        WHERE player IS NOT NULL;";

/// What makes reports cost the same however much is stored. `daily` counts attempts as they come
/// and go, so totals never scan them. `entrants` and `reach` do the same for players.
const TOTALS: &str = "
    CREATE TABLE follower (salt_hash TEXT NOT NULL, entry INTEGER NOT NULL, change INTEGER NOT NULL);
    CREATE TABLE backlog (place INTEGER PRIMARY KEY, session INTEGER UNIQUE, goal INTEGER);
    CREATE TABLE unreadable (session INTEGER PRIMARY KEY, reason TEXT);
    CREATE TABLE untried (level TEXT, revision INTEGER, par INTEGER, UNIQUE (level, revision));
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
        level TEXT, player TEXT, is_bot INTEGER, attempts INTEGER, wins INTEGER,
        PRIMARY KEY (level, player)
    ) WITHOUT ROWID;
    CREATE TRIGGER entered AFTER INSERT ON attempts WHEN new.player IS NOT NULL BEGIN
        INSERT OR IGNORE INTO reach VALUES (new.level, new.is_bot, 0, 0);
        INSERT OR IGNORE INTO entrants VALUES (new.level, new.player, new.is_bot, 0, 0);
        UPDATE entrants SET attempts = attempts + 1, wins = wins + (new.outcome = 'won')
        WHERE (level, player) = (new.level, new.player);
    END;
    CREATE TRIGGER withdrawn AFTER DELETE ON attempts WHEN old.player IS NOT NULL BEGIN
        UPDATE entrants SET attempts = attempts - 1, wins = wins - (old.outcome = 'won')
        WHERE (level, player) = (old.level, old.player);
        DELETE FROM entrants WHERE (level, player, attempts) = (old.level, old.player, 0);
    END;
    CREATE TABLE reach (
        level TEXT, is_bot INTEGER, players INTEGER, winners INTEGER, PRIMARY KEY (level, is_bot)
    ) WITHOUT ROWID;
    CREATE TRIGGER reached AFTER UPDATE ON entrants BEGIN
        UPDATE reach SET players = players + (new.attempts > 0) - (old.attempts > 0),
                         winners = winners + (new.wins > 0) - (old.wins > 0)
        WHERE (level, is_bot) = (new.level, new.is_bot);
    END;";

pub fn find(name: &str) -> Option<&'static Table> {
    TABLES.iter().find(|table| table.name == name)
}

pub fn definition() -> String {
    let create = |table: &Table| {
        let columns =
            table.columns.iter().map(|Column { name, kind, .. }| format!("{name} {kind}, "));
        format!(
            "CREATE TABLE {} ({}PRIMARY KEY ({})) STRICT, WITHOUT ROWID;",
            table.name,
            columns.collect::<String>(),
            table.key
        )
    };
    let rest = [INDEXES.to_owned(), TOTALS.to_owned(), changes::definition()];
    TABLES.iter().map(create).chain(rest).collect()
}

pub fn describe() -> Vec<TableInfo> {
    let column = |&Column { name, kind, about }| ColumnInfo {
        name: name.to_owned(),
        kind: kind.to_string(),
        about: about.to_owned(),
    };
    let table = |table: &Table| TableInfo {
        name: table.name.to_owned(),
        about: table.about.to_owned(),
        columns: table.columns.iter().map(column).collect(),
    };
    TABLES.iter().map(table).collect()
}
