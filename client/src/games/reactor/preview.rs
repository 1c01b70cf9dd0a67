//! What the pulse of a prop would change, drawn over the board as it is now.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::games::reactor::{Carrier, Prop, Quantity, balance};

use super::changes::{Changes, PipeChange};
use super::hazards::middle;
use super::needs;
use super::omens::Signs;
use super::pieces::{self, emblem_of, group};
use super::speech::decimal;
use super::underground::Focus;
use crate::kit::{CELL, Orientation, path, place};

const FRAME: &str = "M-43-43h86v86h-86z";

/// A halo under each stretch of line whose intensity would rise or fall.
pub fn halos(changes: Changes, focus: Focus) -> AnyView {
    let Some(below) = &changes.view.underground else { return ().into_any() };
    let mut rising = String::new();
    let mut falling = String::new();
    for carrier in Carrier::ALL {
        let pipes = changes.pipes(carrier);
        let shift = focus.shift(&below.networks, carrier);
        for PipeChange { pipe, rises } in &pipes {
            let data = if *rises { &mut rising } else { &mut falling };
            let (x, y) = middle(pipe.cell());
            for (dx, dy) in [(0, 0), (1, 0), (0, 1)] {
                let next =
                    pipes.binary_search_by_key(&pipe.cell().offset((dx, dy)), |it| it.pipe.cell());
                if next.is_ok_and(|next| pipes[next].rises == *rises) {
                    _ = write!(data, "M{} {}l{} {}", x + shift, y + shift, dx * CELL, dy * CELL);
                }
            }
        }
    }
    group("preview-halos", vec![path("rising", rising), path("falling", falling)])
}

/// Arrows for hazards, frames for consumers, ruptures and the reactor's fate.
pub fn signs(
    changes: Changes,
    mut signs: Signs,
    orientation: Orientation,
    with_numbers: bool,
) -> AnyView {
    let mut shapes = Vec::from(Quantity::ALL.map(|it| arrows(changes, it, orientation)));
    for carrier in Carrier::ALL {
        for (begin, class) in [(true, "service begins"), (false, "service ends")] {
            for cell in changes.consumers(carrier, begin) {
                shapes.push(place(orientation.cell(cell), class, vec![path("", FRAME)]));
            }
        }
    }
    let bursts = changes.preview.bursts.iter();
    shapes.extend(bursts.map(|&leak| pieces::leak(pieces::shown(leak, orientation))));
    if with_numbers {
        add_intensities(changes, &mut signs);
    }
    for cell in changes.reactors(true) {
        signs.over(cell, "omen good", "→ READY");
    }
    for (cell, heat) in needs::heats(changes.board, &changes.view.props, &changes.preview.surface) {
        if heat >= needs::MELTDOWN_TENTHS {
            signs.over(cell, "omen", "→ MELTDOWN");
        }
    }
    shapes.push(signs.into_view());
    group("preview", shapes)
}

/// Each quantity has a corner of the cell to itself.
fn arrows(changes: Changes, quantity: Quantity, orientation: Orientation) -> AnyView {
    let (dx, dy) = [(-28, -26), (-28, 26), (28, 26), (28, -26)][quantity as usize];
    let mut data = String::new();
    for change in changes.bands().iter().filter(|change| change.quantity == quantity) {
        let (x, y) = middle(orientation.cell(change.cell));
        let shape = if change.rises {
            "m0-17l16 18h-9v14h-14v-14h-9z"
        } else {
            "m0 17l16-18h-9v-14h-14v14h-9z"
        };
        _ = write!(data, "M{} {}{shape}", x + dx, y + dy);
    }
    group(emblem_of(quantity.remedy()).0, vec![path("arrow", data)])
}

/// The new intensity wherever it decides something: at a consumer, a reactor or a worn pipe.
fn add_intensities(changes: Changes, signs: &mut Signs) {
    for carrier in Carrier::ALL {
        for PipeChange { pipe, rises } in changes.pipes(carrier) {
            let prop = changes.view.prop_at(changes.board, pipe.cell());
            let is_worn = f32::from(pipe.integrity()) < 10.0 * balance::MAX_INTEGRITY;
            if is_worn || matches!(prop, Some(Prop::Consumer { .. } | Prop::Reactor { .. })) {
                let class = if rises { "omen good" } else { "omen less" };
                signs.under(pipe.cell(), class, &format!("→ {}", decimal(pipe.intensity())));
            }
        }
    }
}
