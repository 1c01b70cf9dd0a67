//! The panel: a line of commentary, or at a tap the layers, checklist, forecasts and inspector.

use leptos::prelude::*;
use turnstone_shared::games::reactor::{
    Band, Board, Cause, Condition, Forecast, ForecastKind, View, balance,
};

use super::commentary::commentary;
use super::input::Input;
use super::inspector::{CellReport, inspect};
use super::needs::{self, MELTDOWN_TENTHS, Need};
use super::omens::{self, Gravity};
use super::speech::{self, capital, decimal};
use super::underground::Focus;
use crate::ui::{Icon, choice, group, live};

const UNMET: Icon = Icon::drawn("M12 5a7 7 0 1 0 .01 0");
const METER: Icon = Icon::drawn("M4.5 18a9 9 0 1 1 15 0M12 14l4-6");

pub fn panel(input: Input) -> AnyView {
    let content = live(move || {
        if input.shows_numbers() {
            numbers(input)
        } else {
            section("commentary", "Commentary", live(move || commentary(input)))
        }
    });
    view! {
        <div class="readouts" class:captioned=move || !input.shows_numbers()>
            <button
                type="button"
                class="button quiet numbers-switch"
                aria-expanded=move || input.shows_numbers().to_string()
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| input.switch_numbers()
            >
                {METER.view()}
                "Numbers"
            </button>
            {content}
        </div>
    }
    .into_any()
}

fn numbers(input: Input) -> AnyView {
    let game = input.game;
    let sees_below = Memo::new(move |_| game.frame().view.underground.is_some());
    let layers = move || {
        choice("Layer", &Focus::CHOICES, move || input.focus(), move |it| input.set_focus(it))
    };
    let briefing = game.board().briefing.iter().map(|line| text("line", line.clone())).collect();
    let checklist = live(move || checklist(&game.board(), &game.frame().view));
    let parts = vec![
        section("needs", "The reactor needs", checklist),
        live(move || sees_below.get().then(layers).into_any()),
        section("inspector", "Inspector", live(move || inspector(input))),
        section("forecasts", "Forecast", live(move || forecasts(input))),
        section("briefing", "Briefing", group("lines", briefing)),
    ];
    parts.into_any()
}

fn section(class: &'static str, title: &'static str, content: AnyView) -> AnyView {
    view! { <section class=class aria-label=title><h2>{title}</h2>{content}</section> }.into_any()
}

pub fn text(class: &'static str, words: String) -> AnyView {
    view! { <span class=class>{words}</span> }.into_any()
}

/// With several reactors, it goes by the best fed and the hottest.
fn checklist(board: &Board, view: &View) -> AnyView {
    let mut rows = Vec::new();
    for Need { carrier, running, required } in Need::all(board, &view.props) {
        let name = format!("{} consumers", capital(carrier.name()));
        rows.push((running >= required, name, format!("{running}/{required}")));
    }
    rows.push((needs::is_any_fed(&view.props), "Its own supply".to_owned(), String::new()));
    let heats = needs::heats(board, &view.props, &view.surface);
    let heat = heats.into_iter().map(|(_, heat)| heat).max().unwrap_or(0);
    let limit = format!("Heat under {}", decimal(MELTDOWN_TENTHS));
    rows.push((heat < MELTDOWN_TENTHS, limit, decimal(heat)));

    let need = |(is_met, name, value): (bool, String, String)| {
        let (class, icon, state) =
            if is_met { ("need met", Icon::CHECK, "Met:") } else { ("need", UNMET, "Not met:") };
        group(
            class,
            vec![
                icon.view(),
                text("unseen", state.to_owned()),
                text("name", name),
                text("value", value),
            ],
        )
    };
    group("rows", rows.into_iter().map(need).collect())
}

fn forecasts(input: Input) -> AnyView {
    let view = &input.game.frame().view;
    if let Some(loss) = view.loss {
        return text("muted", speech::loss(loss.cause).to_owned());
    }
    if view.condition == Condition::Won {
        return text("muted", "The reactor is online.".to_owned());
    }
    let all = omens::ranked(&input.game.board(), view);
    if all.is_empty() {
        return text(
            "muted",
            format!("No change in the next {} pulses.", balance::FORECAST_HORIZON),
        );
    }
    group("rows", all.into_iter().map(|it| forecast_button(input, it)).collect())
}

fn forecast_button(input: Input, forecast: Forecast) -> AnyView {
    let class = match Gravity::of(forecast.kind) {
        Gravity::Loss => "forecast bad",
        Gravity::Ready => "forecast good",
        Gravity::Warning => "forecast warn",
        Gravity::Spread => "forecast",
    };
    let point = move || forecast.cell.into_iter().for_each(|cell| input.point_at(cell));
    let is_ready = input.game.frame().view.condition == Condition::Ready;
    let is_meltdown = forecast.kind == ForecastKind::Loss { cause: Cause::Meltdown };
    let rider = if is_ready && is_meltdown { ", unless activated" } else { "" };
    view! {
        <button
            type="button"
            class=class
            on:mousedown=|event| event.prevent_default()
            on:mouseenter=move |_| point()
            on:click=move |_| point()
        >
            {format!("{}{rider}", speech::forecast(forecast))}
        </button>
    }
    .into_any()
}

fn inspector(input: Input) -> AnyView {
    let game = input.game;
    let frame = input.game.frame();
    let CellReport { title, gauges, warnings, preview, notes } =
        inspect(&game.board(), &input.floor(), &frame.view, input.inspected(), true);
    let gauge = |(name, value, band): (&str, String, Band)| {
        let class = ["gauge", "gauge warn", "gauge bad"][band as usize];
        let band = speech::band(band).to_owned();
        group(class, vec![text("name", capital(name)), text("value", value), text("band", band)])
    };
    let mut rows = vec![text("subject", title)];
    rows.extend(warnings.into_iter().map(|warning| text("note deadly", warning)));
    rows.extend(preview.map(|(name, changes)| {
        let lead = text("lead", format!("After {name}: "));
        group("note changes", vec![lead, text("", changes.join(" "))])
    }));
    rows.push(group("gauges", gauges.into_iter().map(gauge).collect()));
    rows.extend(notes.into_iter().map(|note| text("note", note)));
    group("rows", rows)
}
