//! What the pulse of a prop would change, drawn over the board as it is now.

use std::fmt::Write;

use leptos::prelude::*;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::games::reactor::{Carrier, Prop, Quantity, balance};

use super::changes::{Changes, PipeChange};
use super::hazards::middle;
use super::pieces::{self, emblem_of, group, tag};
use super::speech::decimal;
use super::underground::Focus;
use crate::kit::{CELL, path, place};

const FRAME: &str = "M-43-43h86v86h-86z";

/// A halo under each stretch of line whose intensity would rise or fall.
pub fn halos(changes: Changes, focus: Focus) -> AnyView {
    let mut rising = String::new();
    let mut falling = String::new();
    for carrier in Carrier::ALL {
        let pipes = changes.pipes(carrier);
        let shift = focus.shift(carrier);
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

/// Arrows for hazards, frames for consumers, ruptures, new intensities and the reactor's fate.
pub fn signs(changes: Changes) -> AnyView {
    let mut shapes: Vec<_> = Quantity::ALL.into_iter().map(|it| arrows(changes, it)).collect();
    for carrier in Carrier::ALL {
        for (begin, class) in [(true, "service begins"), (false, "service ends")] {
            let consumers = changes.consumers(carrier, begin).into_iter();
            shapes.extend(consumers.map(|cell| place(cell, class, vec![path("", FRAME)])));
        }
    }
    shapes.extend(changes.preview.bursts.iter().map(|&leak| pieces::leak(leak)));
    shapes.extend(intensities(changes));
    let mut omen = |cell: Cell, class, words: &str| {
        shapes.push(place(cell, class, tag((0, -68), words)));
    };
    changes.reactors(true).into_iter().for_each(|cell| omen(cell, "omen good", "→ READY"));
    let sites = changes.board.sites.iter().zip(&changes.view.props);
    for (site, _) in sites.filter(|(_, prop)| matches!(prop, Prop::Reactor { .. })) {
        let after = changes.preview.surface.iter().find(|patch| patch.cell() == site.cell);
        if after.is_some_and(|patch| patch.hazards().heat >= balance::MELTDOWN_HEAT) {
            omen(site.cell, "omen", "→ MELTDOWN");
        }
    }
    group("preview", shapes)
}

/// Each quantity has a corner of the cell to itself.
fn arrows(changes: Changes, quantity: Quantity) -> AnyView {
    let (dx, dy) = [(-28, -26), (-28, 26), (28, 26), (28, -26)][quantity as usize];
    let mut data = String::new();
    for change in changes.bands().iter().filter(|change| change.quantity == quantity) {
        let (x, y) = middle(change.cell);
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
fn intensities(changes: Changes) -> Vec<AnyView> {
    let mut shapes = Vec::new();
    let mut labelled = Vec::new();
    for carrier in Carrier::ALL {
        for PipeChange { pipe, rises } in changes.pipes(carrier) {
            let cell = pipe.cell();
            let prop = changes.view.prop_at(changes.board, cell);
            let is_worn = f32::from(pipe.integrity()) < 10.0 * balance::MAX_INTEGRITY;
            if is_worn || matches!(prop, Some(Prop::Consumer { .. } | Prop::Reactor { .. })) {
                let above = labelled.iter().filter(|&&it| it == cell).count() as i32;
                let words = format!("→ {}", decimal(pipe.intensity()));
                let class = if rises { "omen good" } else { "omen less" };
                shapes.push(place(cell, class, tag((0, 50 + 34 * above), &words)));
                labelled.push(cell);
            }
        }
    }
    shapes
}
