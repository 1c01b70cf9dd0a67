//! The limits on what users may send, each listed in `docs/limits.md`.

pub const LEVEL_FILE_BYTES: usize = 1 << 20;
pub const JSON_DEPTH: usize = 64;
/// Cells along either side of a board.
pub const BOARD_SIDE: i32 = 64;
/// Guards or enemies in one level.
pub const ENEMIES: usize = 256;
/// Nodes in one Silent Grid level.
pub const NODES: usize = 4096;
pub const NAME_CHARS: usize = 80;
pub const SESSION_ACTIONS: usize = 100_000;
/// A game that was played offline, with the actions that lead up to that.
pub const OFFLINE_ACTIONS: usize = 5_000;
pub const OFFLINE_GAME_BYTES: usize = 2 << 20;
pub const SEED_CHARS: usize = 80;
/// The time for a move that an online game may be given: up to three days.
pub const PACE_SECONDS: std::ops::RangeInclusive<u32> = 30..=3 * 24 * 60 * 60;
/// The JSON body of a request, and so also one action.
pub const REQUEST_BYTES: usize = 64 << 10;
pub const REPLAY_FILE_BYTES: usize = 64 << 20;
pub const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=256;
/// A note to an author, or that of a report.
pub const NOTE_CHARS: usize = 500;
/// One player's notes on one level.
pub const NOTES_PER_LEVEL: u32 = 50;
pub const NOTES_PER_PLAYER: u32 = 2000;
/// These three hold for a level and for a collection.
pub const DESCRIPTION_CHARS: usize = 1000;
pub const TAGS: usize = 8;
pub const TAG_CHARS: usize = 24;
pub const LEVELS_PER_PLAYER: u32 = 1000;
pub const COLLECTIONS_PER_PLAYER: u32 = 100;
pub const COLLECTION_LEVELS: u16 = 200;
pub const FEATURED_PACKS: u16 = 12;
pub const GROUP_MEMBERS: u32 = 200;
pub const GROUPS_PER_PLAYER: u32 = 100;
/// A pack file, and also the normal forms of its levels together, which are stored in one commit.
pub const PACK_FILE_BYTES: usize = 4 << 20;
/// A replay file that is sent to the server to be watched.
pub const REPLAY_UPLOAD_BYTES: usize = 4 << 20;
/// An analyst's query.
pub const SQL_BYTES: usize = 8 << 10;
/// The values that come with a query.
pub const QUERY_PARAMETERS: usize = 20;
/// The name of a parameter or of a chart's column, or a parameter's text.
pub const QUERY_WORD_CHARS: usize = 200;
pub const DASHBOARD_QUERIES: usize = 12;
