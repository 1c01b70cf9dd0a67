//! A playable level, and its conversion from and to a draft.

use std::fmt::Display;

use super::board::{Board, DisabledRules, Tile};
use super::draft::{self, Bombs, Config, Draft, Guard, Hints};
use super::furniture::Linked;
use super::layout::Layout;
use super::numeric_grid;
use super::pieces::Pieces;
use super::view::{GuardView, View};
use crate::core::problem::{Findings, Problem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(super) board: Board,
    pub(super) start: View,
    /// That of the guards who were given none of their own.
    pub(super) hearing_radius: u32,
    pub(super) undo_enabled: bool,
}

impl Level {
    pub(super) fn check(draft: &Draft, findings: &mut Findings) -> Option<Self> {
        numeric_grid::check(draft, findings);
        check_fixed_settings(draft, findings);
        let Layout { bounds, tiles, pieces } = Layout::read(draft, findings);
        let Pieces { guards, targets, crates, doors, plates } = pieces;
        let Draft { bombs, config, .. } = draft;
        let hearing_radius = either(
            ("config.hearingRadius", config.hearing_radius),
            ("defaultHearingRadius", config.aliases.default_hearing_radius),
            findings,
        )
        .unwrap_or(draft::DEFAULT_HEARING_RADIUS);
        let board = Board {
            bounds,
            tiles,
            timers_allowed: either(
                ("bombs.timersAllowed", bombs.timers_allowed),
                ("timersAllowed", config.aliases.timers_allowed),
                findings,
            )
            .unwrap_or(false),
            max_active: either(
                ("bombs.maxActive", bombs.max_active),
                ("maxActiveBombs", config.aliases.max_active_bombs),
                findings,
            )
            .unwrap_or(draft::DEFAULT_MAX_ACTIVE),
            max_per_turn: either(
                ("bombs.maxPerTurn", bombs.max_per_turn),
                ("maxBombsPerTurn", config.aliases.max_bombs_per_turn),
                findings,
            )
            .unwrap_or(draft::DEFAULT_MAX_PER_TURN),
            budget: bombs.budget,
            blast_range: config.blast_range,
            memory_ttl: config.memory_ttl,
            visual_overlays: draft.hints.visual_overlays,
            chain_reactions: config.chain_reactions,
            doors,
            plates,
            target_sites: targets.clone(),
            setting: draft.setting,
            disabled: DisabledRules::default(),
        };
        if findings.has_errors() {
            return None;
        }
        let guards = (0..).zip(guards).map(|(id, guard)| GuardView {
            id,
            x: guard.x,
            y: guard.y,
            hearing_radius: guard.hearing_radius.unwrap_or(hearing_radius),
            memory: None,
            kind: guard.kind,
        });
        let mut start = View { guards: guards.collect(), targets, crates, ..View::default() };
        start.open_doors = board.doors_held_open(&start, &[]);
        warn_of_sealed_targets(&board, &start, findings);
        warn_of_idle_extras(&board, findings);
        Some(Self { board, start, hearing_radius, undo_enabled: config.undo_enabled })
    }

    pub(super) fn to_draft(&self) -> Draft {
        let Self { board, start, .. } = self;
        let guards = start.guards.iter().map(|guard| Guard {
            x: guard.x,
            y: guard.y,
            hearing_radius: Some(guard.hearing_radius).filter(|&own| own != self.hearing_radius),
            kind: guard.kind,
        });
        Draft {
            bounds: Some(board.bounds),
            tiles: board.tiles.clone(),
            guards: guards.collect(),
            targets: start.targets.clone(),
            crates: start.crates.clone(),
            doors: board.doors.clone(),
            plates: board.plates.clone(),
            setting: board.setting,
            bombs: Bombs {
                timers_allowed: Some(board.timers_allowed),
                max_active: Some(board.max_active),
                max_per_turn: Some(board.max_per_turn),
                budget: board.budget,
            },
            config: Config {
                blast_range: board.blast_range,
                hearing_radius: Some(self.hearing_radius),
                memory_ttl: board.memory_ttl,
                chain_reactions: board.chain_reactions,
                undo_enabled: self.undo_enabled,
                ..Config::default()
            },
            hints: Hints { visual_overlays: board.visual_overlays },
            ..Draft::default()
        }
    }
}

/// A setting that has a second name in `config`.
fn either<T: Copy + PartialEq + Display>(
    (name, value): (&str, Option<T>),
    (alias, aliased): (&str, Option<T>),
    findings: &mut Findings,
) -> Option<T> {
    if let Some((value, aliased)) = value.zip(aliased).filter(|(one, other)| one != other) {
        let message = format!(
            "`config.{alias}` is {aliased} but `{name}` is {value}. They are one setting: keep one."
        );
        findings.error(Problem::at(format!("/config/{alias}"), message));
    }
    value.or(aliased)
}

/// The settings that a file may state but not change.
fn check_fixed_settings(draft: &Draft, findings: &mut Findings) {
    let faults = [
        (
            !draft.win.destroy_all_targets,
            "/win/destroyAllTargets",
            "`win.destroyAllTargets` must be true: there is no other way to win.",
        ),
        (
            !draft.fail.no_guard_deaths,
            "/fail/noGuardDeaths",
            "`fail.noGuardDeaths` must be true: a guard's death always loses.",
        ),
    ];
    for (_, path, message) in faults.into_iter().filter(|&(is_fault, ..)| is_fault) {
        findings.error(Problem::at(path, message));
    }
}

fn warn_of_sealed_targets(board: &Board, start: &View, findings: &mut Findings) {
    for &target in &start.targets {
        // Blasts are symmetric: the tiles that this one would hit are those it can be hit from.
        let firing_spots = &board.blast_among(target, &[])[1..];
        if firing_spots.iter().all(|&cell| board.tile(cell) != Tile::Floor) {
            let message = "No blast can reach this target, so the level cannot be won.";
            findings.warn(Problem::new(message).in_cell(target));
        }
    }
}

fn warn_of_idle_extras(board: &Board, findings: &mut Findings) {
    let mut warn_of_lone = |these: &[Linked], partners: &[Linked], partner: &str| {
        for lone in these.iter().filter(|it| partners.iter().all(|other| other.link != it.link)) {
            let message = format!("No {partner} has link {}, so this never acts.", lone.link);
            findings.warn(Problem::new(message).in_cell(lone.cell()));
        }
    };
    warn_of_lone(&board.doors, &board.plates, "plate");
    warn_of_lone(&board.plates, &board.doors, "door");
    if board.chain_reactions && !board.timers_allowed {
        let message = "Without timers no bomb waits, so there can be no chain reaction.";
        findings.warn(Problem::at("/config/chainReactions", message));
    }
}
