//! From a draft to a level and back.

use super::draft::{Draft, MIN_SIDE, MOST_UNITS};
use super::level::Level;
use super::team::{PerTeam, Team};
use super::terrain::{Terrain, Tile};
use crate::core::cell::Cell;
use crate::core::limits::BOARD_SIDE;
use crate::core::problem::{Findings, Problem};
use crate::engine::level_file::expand_row;

impl Level {
    /// Any draft as it stands, for drawing. Only one that passed [`check`] may be played.
    pub fn sketch(draft: &Draft) -> Self {
        let unless_off = |setting: u32| (setting > 0).then_some(setting);
        Self {
            width: draft.width,
            height: draft.height,
            sides: PerTeam { blue: draft.blue.clone(), red: draft.red.clone() },
            sight: draft.sight,
            keep_out: unless_off(draft.keep_out),
            points_to_win: draft.points_to_win,
            move_limit: draft.move_limit,
            respawn_delay: draft.respawn_delay,
            flag_return: unless_off(draft.flag_return),
            turn_seconds: unless_off(draft.turn_seconds),
            simultaneous: draft.simultaneous,
            terrain: Terrain::sketch(&draft.tiles),
        }
    }
}

pub fn check(draft: &Draft, findings: &mut Findings) -> Option<Level> {
    let level = Level::sketch(draft);
    // Everything else is judged by the zones, so it has no meaning until they are sound.
    check_zones(&level, findings)?;
    check_tiles(draft, findings);
    for team in Team::BOTH {
        check_flag(&level, team, findings);
        check_starts(&level, team, findings);
    }
    if findings.has_errors() {
        return None;
    }
    check_ways(&level, findings);
    warn_of_poor_play(&level, findings);
    Some(level)
}

pub fn normalise(level: &Level) -> Draft {
    Draft {
        width: level.width,
        height: level.height,
        blue: level.sides.blue.clone(),
        red: level.sides.red.clone(),
        sight: level.sight,
        keep_out: level.keep_out.unwrap_or(0),
        points_to_win: level.points_to_win,
        move_limit: level.move_limit,
        respawn_delay: level.respawn_delay,
        flag_return: level.flag_return.unwrap_or(0),
        turn_seconds: level.turn_seconds.unwrap_or(0),
        simultaneous: level.simultaneous,
        tiles: level.terrain.rows().to_vec(),
    }
}

fn path(team: Team, key: &str) -> String {
    format!("/{}/{key}", team.name().to_lowercase())
}

fn check_zones(level: &Level, findings: &mut Findings) -> Option<()> {
    let before = findings.errors.len();
    for (key, side) in [("width", level.width), ("height", level.height)] {
        if !(MIN_SIDE..=BOARD_SIDE).contains(&side) {
            let message = format!("The {key} is {side}, but must be {MIN_SIDE} to {BOARD_SIDE}.");
            findings.error(Problem::at(format!("/{key}"), message));
        }
    }
    for team in Team::BOTH.into_iter().filter(|&team| level.sides[team].depth < 1) {
        findings.error(Problem::at(path(team, "depth"), format!("{team}'s zone has no rows.")));
    }
    let blue = level.sides.blue.depth;
    let red = level.sides.red.depth;
    let height = level.height;
    if blue.saturating_add(red) > height {
        let message = format!("Zones of {blue} and {red} rows overlap on a board of {height}.");
        findings.error(Problem::at(path(Team::Red, "depth"), message));
    }
    (findings.errors.len() == before).then_some(())
}

fn check_tiles(draft: &Draft, findings: &mut Findings) {
    let Draft { width, height, ref tiles, .. } = *draft;
    if !tiles.is_empty() && tiles.len() != height as usize {
        let message = format!("`tiles` has {} rows, but the board has {height}.", tiles.len());
        findings.error(Problem::at("/tiles", message));
    }
    for (y, row) in (0..).zip(tiles) {
        let here = |message| Problem::at(format!("/tiles/{y}"), message);
        let marks = match expand_row(row) {
            Ok(marks) => marks,
            Err(fault) => {
                findings.error(here(fault.to_string()));
                continue;
            }
        };
        if marks.len() != width as usize {
            let length = marks.len();
            findings.error(here(format!("The row has {length} cells, but the board has {width}.")));
        }
        if let Some((x, mark)) = (0..).zip(marks).find(|&(_, mark)| Tile::from_mark(mark).is_none())
        {
            let message = format!(
                "{mark:?} is no tile. Use `.` for open ground, `#` for a hedge, `~` for a pond or \
                 `*` for tall grass."
            );
            findings.error(here(message).in_cell(Cell::new(x, y)));
        }
    }
}

/// Terrain must leave every unit a way to the other flag, which is then also a way back.
fn check_ways(level: &Level, findings: &mut Findings) {
    for (unit, start) in level.starts().filter(|_| !level.terrain.is_empty()) {
        let team = unit.team();
        if level.way_to(team, start, level.flag_home(team.other())).is_none() {
            let message = format!("A start of {team} has no way to {}'s flag.", team.other());
            let at = path(team, &format!("starts/{}", unit.rank()));
            findings.error(Problem::at(at, message).in_cell(start));
        }
    }
}

/// Says why a cell is no place for a team's flag or start, if it is not.
fn misplacement(level: &Level, team: Team, cell: Cell) -> Option<String> {
    let rows = level.zone(team);
    if !level.contains(cell) {
        Some(format!("is off the {} by {} board", level.width, level.height))
    } else if !rows.contains(&cell.y) {
        Some(format!("is outside its own zone, rows {} to {}", rows.start, rows.end - 1))
    } else {
        let tile = level.terrain.at(cell);
        tile.blocks_movement().then(|| format!("is in {}", tile.name()))
    }
}

fn check_flag(level: &Level, team: Team, findings: &mut Findings) {
    let flag = level.flag_home(team);
    let shuts = |x, y| level.keeps_out(team, Cell::new(x, y));
    let fault = if let Some(fault) = misplacement(level, team, flag) {
        format!("{team}'s flag {fault}.")
    } else if shuts(flag.x, level.border(team) + team.forward()) {
        format!("{team}'s keep-out square leaves its zone. Move the flag back or lower `keepOut`.")
    } else if shuts(0, flag.y) && shuts(level.width - 1, flag.y) {
        format!("{team}'s keep-out square spans the board. Widen the board or lower `keepOut`.")
    } else {
        return;
    };
    findings.error(Problem::at(path(team, "flag"), fault).in_cell(flag));
}

fn check_starts(level: &Level, team: Team, findings: &mut Findings) {
    let starts = &level.sides[team].starts;
    if !(1..=MOST_UNITS).contains(&starts.len()) {
        let message = format!("{team} has {} starts, but needs 1 to {MOST_UNITS}.", starts.len());
        return findings.error(Problem::at(path(team, "starts"), message));
    }
    for (index, &start) in starts.iter().enumerate() {
        let here = |message| Problem::at(path(team, &format!("starts/{index}")), message);
        if let Some(fault) = misplacement(level, team, start) {
            findings.error(here(format!("A start of {team} {fault}.")).in_cell(start));
        } else if level.keeps_out(team, start) {
            let message = format!("A start of {team} is inside its own keep-out square.");
            findings.error(here(message).in_cell(start));
        } else if start.y == level.border(team) {
            let message = format!(
                "A start of {team} is on its border row. A unit tagged nearby is back at once, so \
                 the tagging may never end."
            );
            findings.warn(here(message).in_cell(start));
        }
    }
    // Even with every other unit in the base, a tagged one must find an empty cell.
    let room = level.base(team).count();
    let units = level.starts().count();
    if room < units {
        let message = format!("{team}'s zone has {room} cells to respawn on, but needs {units}.");
        findings.error(Problem::at(path(team, "depth"), message));
    }
}

fn warn_of_poor_play(level: &Level, findings: &mut Findings) {
    if level.keep_out.is_none() {
        let message = "Without a keep-out square, units beside their flag can guard it for ever.";
        findings.warn(Problem::at("/keepOut", message));
    }
    for team in Team::BOTH {
        let turns = (level.move_limit + u32::from(team == Team::Blue || level.simultaneous)) / 2;
        let needed = fewest_turns_to_score(level, team);
        if turns < needed {
            let message = format!(
                "{team} needs at least {needed} turns to score, but the move limit leaves it {turns}."
            );
            findings.warn(Problem::at("/moveLimit", message));
        }
    }
}

/// A lower bound: the rows to the other flag and back.
fn fewest_turns_to_score(level: &Level, team: Team) -> u32 {
    let flag = level.flag_home(team.other());
    let out = level.sides[team].starts.iter().map(|start| start.y.abs_diff(flag.y)).min();
    out.unwrap_or(0) + flag.y.abs_diff(level.border(team))
}
