//! The briefing, the layers, the checklist, the forecasts and the inspector.

use leptos::prelude::*;
use turnstone_shared::games::reactor::systems::consumers;
use turnstone_shared::games::reactor::{
    Band, Board, Carrier, Cause, Condition, Forecast, ForecastKind, Prop, Quantity, Service, View,
    balance,
};

use super::input::Input;
use super::inspector::{CellReport, inspect};
use super::speech::{self, capital, decimal};
use super::underground::Focus;
use crate::ui::{Icon, choice, group, live};

const UNMET: Icon = Icon::drawn("M12 5a7 7 0 1 0 .01 0");

pub fn panel(input: Input) -> AnyView {
    let game = input.game;
    let sees_below = Memo::new(move |_| game.frame().view.underground.is_some());
    let layers = move || {
        choice("Layer", &Focus::CHOICES, move || input.focus(), move |it| input.set_focus(it))
    };
    let briefing = game.board().briefing.iter().map(|line| text("line", line.clone())).collect();
    view! {
        <div
            class="readouts"
            class:opening=move || game.frame().view.pulses == 0
            class:inspecting=move || game.cursor().is_some()
        >
            {section("briefing", "Briefing", group("lines", briefing))}
            {live(move || sees_below.get().then(layers).into_any())}
            {section("needs", "The reactor needs", live(move || checklist(&game.board(), &game.frame().view)))}
            {section("forecasts", "Forecast", live(move || forecasts(input)))}
            {section("inspector", "Inspector", live(move || inspector(input)))}
        </div>
    }
    .into_any()
}

fn section(class: &'static str, title: &'static str, content: AnyView) -> AnyView {
    view! { <section class=class aria-label=title><h2>{title}</h2>{content}</section> }.into_any()
}

pub fn text(class: &'static str, words: String) -> AnyView {
    view! { <span class=class>{words}</span> }.into_any()
}

/// With several reactors, it goes by the best fed and the hottest.
fn checklist(board: &Board, view: &View) -> AnyView {
    let mut needs = Vec::new();
    for carrier in Carrier::ALL.into_iter().filter(|&carrier| board.required[carrier] > 0) {
        let count = |service| consumers::count(&view.props, carrier, service);
        let fed = count(Service::Producing) + count(Service::Supplied);
        let required = board.required[carrier];
        let name = format!("{} consumers", capital(carrier.name()));
        needs.push((fed >= required, name, format!("{fed}/{required}")));
    }
    let is_fed = view.props.iter().any(|prop| matches!(prop, Prop::Reactor { fed: true, .. }));
    needs.push((is_fed, "Its own feed".to_owned(), if is_fed { "" } else { "starved" }.to_owned()));
    let sites = board.sites.iter().zip(&view.props);
    let reactors = sites.filter(|(_, prop)| matches!(prop, Prop::Reactor { .. }));
    let heat = reactors.map(|(site, _)| view.patch_at(site.cell).tenths(Quantity::Heat)).max();
    let heat = heat.unwrap_or(0);
    let limit = (balance::MELTDOWN_HEAT * 10.0) as u8;
    needs.push((heat < limit, format!("Heat under {}", decimal(limit)), decimal(heat)));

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
    group("rows", needs.into_iter().map(need).collect())
}

/// Losses first, and the spread of hazards last.
fn forecasts(input: Input) -> AnyView {
    let view = &input.game.frame().view;
    if let Some(loss) = view.loss {
        return text("muted", speech::loss(loss.cause).to_owned());
    }
    if view.condition == Condition::Won {
        return text("muted", "The reactor is online.".to_owned());
    }
    let own_loss = view.deadly_to(&input.game.board(), &view.robot).map(|cause| Forecast {
        pulse: 1,
        kind: ForecastKind::Loss { cause },
        cell: Some(view.robot.cell),
    });
    let all: Vec<_> = own_loss.into_iter().chain(view.forecasts.iter().copied()).collect();
    if all.is_empty() {
        return text(
            "muted",
            format!("No change in the next {} pulses.", balance::FORECAST_HORIZON),
        );
    }
    let ranked = ["forecast bad", "forecast good", "forecast warn", "forecast"].map(|class| {
        all.iter()
            .filter(move |it| severity_class(it.kind) == class)
            .map(move |&it| forecast(input, class, it))
    });
    group("rows", ranked.into_iter().flatten().collect())
}

fn severity_class(kind: ForecastKind) -> &'static str {
    match kind {
        ForecastKind::Loss { .. } => "forecast bad",
        ForecastKind::Ready => "forecast good",
        ForecastKind::Hazard { .. } => "forecast",
        _ => "forecast warn",
    }
}

fn forecast(
    input: Input,
    class: &'static str,
    Forecast { pulse, kind, cell }: Forecast,
) -> AnyView {
    let point = move || cell.into_iter().for_each(|cell| input.point_at(cell));
    let is_ready = input.game.frame().view.condition == Condition::Ready;
    let rider = match kind {
        ForecastKind::Loss { cause: Cause::Meltdown } if is_ready => ", unless activated",
        _ if cell.is_none() => ", somewhere",
        _ => "",
    };
    view! {
        <button
            type="button"
            class=class
            on:mousedown=|event| event.prevent_default()
            on:mouseenter=move |_| point()
            on:click=move |_| point()
        >
            <b>{format!("Pulse +{pulse}")}</b>
            {format!(" {}{rider}", speech::forecast_text(kind))}
        </button>
    }
    .into_any()
}

fn inspector(input: Input) -> AnyView {
    let game = input.game;
    let frame = input.game.frame();
    let CellReport { title, gauges, warnings, preview, notes } =
        inspect(&game.board(), &input.floor(), &frame.view, input.inspected());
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
