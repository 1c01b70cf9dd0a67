//! The few plain sentences under the board.

use leptos::prelude::*;
use turnstone_shared::games::reactor::{Band, Board, Condition, ForecastKind, View};

use super::input::Input;
use super::inspector::{CellReport, inspect};
use super::panel::text;
use super::{needs, omens, speech};
use crate::ui::group;

/// Tells of the inspected cell, or of the whole plant if there is nothing on that.
pub fn commentary(input: Input) -> AnyView {
    let board = input.game.board();
    let frame = input.game.frame();
    let view = &frame.view;
    let cell = input.inspected();
    let has_prop = view.prop_at(&board, cell).is_some();
    let CellReport { title, gauges, warnings, preview, notes } =
        inspect(&board, &input.floor(), view, cell, false);

    let mut parts: Vec<_> = warnings.into_iter().map(|it| text("deadly", it)).collect();
    if let Some((name, changes)) = preview {
        // A warning has named the action already.
        if parts.is_empty() {
            parts.push(text("lead", format!("{name}:")));
        }
        parts.push(text("", changes.join(" ")));
    }
    parts.extend(notes.into_iter().map(|note| text("", note)));
    for (name, _, band) in gauges.into_iter().filter(|gauge| gauge.2 != Band::Safe) {
        let amount = if band == Band::Critical { "Critical" } else { "Some" };
        parts.push(text("", format!("{amount} {name} here.")));
    }

    let is_over = matches!(view.condition, Condition::Won | Condition::Lost);
    // The briefing is not displaced by whatever the robot happens to start on.
    let is_untouched = view.pulses == 0 && input.game.cursor().is_none() && frame.events.is_empty();
    if is_over || is_untouched || parts.is_empty() && !has_prop {
        return group("prose", overview(&board, view));
    }
    if has_prop {
        parts.insert(0, text("subject", format!("{title}.")));
    }
    group("prose", parts)
}

fn overview(board: &Board, view: &View) -> Vec<AnyView> {
    let said = |words: &str| text("", words.to_owned());
    if let Some(loss) = view.loss {
        return vec![said(speech::loss(loss.cause))];
    }
    if view.condition == Condition::Won {
        return vec![said("The reactor is online.")];
    }
    if view.pulses == 0 && !board.briefing.is_empty() {
        return board.briefing.iter().map(|line| said(line)).collect();
    }
    let is_news =
        |kind| !matches!(kind, ForecastKind::Starved { .. } | ForecastKind::PressureDrop { .. });
    let gravest = omens::ranked(board, view).into_iter().find(|it| is_news(it.kind));
    let gravest = gravest.map(|it| text("subject", format!("{}.", speech::forecast(it))));
    [said(&needs::missing(board, view))].into_iter().chain(gravest).collect()
}
