//! What things are called, on screen and aloud.

use turnstone_shared::games::reactor::{
    Action, Band, Carrier, Cause, Condition, Event, Forecast, ForecastKind, Prop, Reactor, Remedy,
    Service, View,
};

use super::pieces::shares;
use crate::kit::Frame;
use crate::ui::count;

pub fn decimal(tenths: u8) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}

pub fn capital(words: &str) -> String {
    let mut words = words.to_owned();
    words.get_mut(..1).map(str::make_ascii_uppercase);
    words
}

pub fn band(band: Band) -> &'static str {
    match band {
        Band::Safe => "safe",
        Band::Caution => "caution",
        Band::Critical => "critical",
    }
}

/// What a quantity does as it enters a band from below.
pub fn rising_to(band: Band) -> &'static str {
    if band == Band::Critical { "gets critical" } else { "builds up" }
}

/// A part of a junction's flow, from a percentage.
pub fn share(percent: u8) -> &'static str {
    match percent {
        0..=25 => "¼",
        26..=33 => "⅓",
        34..=50 => "½",
        _ => "¾",
    }
}

fn split(shares: &[u8]) -> String {
    match (shares.iter().position(|&it| it == 100), shares) {
        (Some(outlet), _) => format!("all to outlet {}", outlet + 1),
        (None, &[first, second]) if first != second => {
            format!("split {} and {}", share(first), share(second))
        }
        _ => "split evenly".to_owned(),
    }
}

pub fn condition(condition: Condition) -> &'static str {
    match condition {
        Condition::Stable => "Stable",
        Condition::Caution => "Caution",
        Condition::Critical => "Critical",
        Condition::Ready => "REACTOR READY",
        Condition::Lost => "Lost",
        Condition::Won => "Online",
    }
}

pub fn intensity(carrier: Carrier) -> &'static str {
    if carrier == Carrier::Electricity { "voltage" } else { "pressure" }
}

pub fn remedy(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Fuel => "Fuel neutralizer",
        Remedy::Coolant => "Water neutralizer",
        Remedy::Electricity => "Electricity neutralizer",
        Remedy::Heat => "Heat shield",
    }
}

pub fn loss(cause: Cause) -> &'static str {
    match cause {
        Cause::Meltdown => "The reactor overheated and melted down.",
        Cause::Fuel => "The robot was lost in critical fuel.",
        Cause::Electricity => "The robot was lost to a critical charge.",
        Cause::LiveWater => "The robot was standing in live water.",
        Cause::Heat => "The robot was lost to critical heat.",
    }
}

pub fn danger(cause: Cause) -> &'static str {
    match cause {
        Cause::Fuel => "fuel",
        Cause::Electricity => "electricity",
        Cause::LiveWater => "live water",
        Cause::Heat | Cause::Meltdown => "heat",
    }
}

pub fn prop(prop: Prop) -> String {
    match prop {
        Prop::Source { carrier, enabled } => {
            format!("{} source, {}", capital(carrier.name()), if enabled { "on" } else { "off" })
        }
        Prop::Consumer { enabled: false, .. } => "Consumer, off".to_owned(),
        Prop::Consumer { service, .. } => {
            let states = Carrier::ALL.into_iter().filter_map(|carrier| match service[carrier] {
                Service::Unknown => None,
                Service::Starved => Some(format!("short of {carrier}")),
                Service::Supplied => Some(format!("supplied with {carrier}")),
                Service::Producing => Some(format!("running on {carrier}")),
            });
            let states = states.collect::<Vec<_>>().join(", ");
            format!("Consumer, {}", if states.is_empty() { "on no line" } else { &states })
        }
        Prop::Junction { ways, mode } => format!("Junction, {}", split(&shares(ways, mode))),
        Prop::Door { open } => format!("Door, {}", if open { "open" } else { "closed" }),
        Prop::Terminal => "All-seeing-eye terminal".to_owned(),
        Prop::Supply { depleted: true, .. } => "Supply, empty".to_owned(),
        Prop::Supply { remedy: kind, .. } => format!("{} supply", remedy(kind)),
        Prop::Sprinkler { .. } => "Sprinkler valve".to_owned(),
        Prop::Reactor { ready: true, .. } => "Reactor, ready".to_owned(),
        Prop::Reactor { fed: false, .. } => "Reactor, not supplied".to_owned(),
        Prop::Reactor { .. } => "Reactor, offline".to_owned(),
    }
}

/// As in `Meltdown in 3 pulses`.
pub fn forecast(Forecast { pulse, kind, cell }: Forecast) -> String {
    let what = match kind {
        ForecastKind::Loss { cause: Cause::Meltdown } => "Meltdown".to_owned(),
        ForecastKind::Loss { cause } => format!("Robot lost to {} here", danger(cause)),
        ForecastKind::Ready => "Reactor ready".to_owned(),
        ForecastKind::Starved { carrier } => return format!("A consumer is short of {carrier}"),
        ForecastKind::Hazard { quantity, band } => {
            format!("{} {}", capital(quantity.name()), rising_to(band))
        }
        ForecastKind::LiveWater => "Water goes live".to_owned(),
        ForecastKind::PressureDrop { .. } => return "Sprinkling would cut off coolant".to_owned(),
        ForecastKind::Leak => "A worn line bursts".to_owned(),
    };
    let place = if cell.is_none() { " somewhere" } else { "" };
    format!("{what}{place} in {}", count(pulse, "pulse"))
}

pub fn narrate(frame: &Frame<Reactor>) -> String {
    let view = &frame.view;
    let told = frame.events.iter().filter_map(|event| match *event {
        Event::Used { prop: used, .. } => Some(format!("{}.", prop(used))),
        Event::Repaired { .. } => Some("Leak repaired.".to_owned()),
        Event::Neutralized { carrier, .. } => {
            Some(format!("Cleared the {}.", carrier.spill().name()))
        }
        Event::Shielded { .. } => Some("Shield raised.".to_owned()),
        Event::Burst { x, y, carrier } => Some(format!("A new {carrier} leak at {x}, {y}.")),
        Event::Lost(lost) => Some(loss(lost.cause).to_owned()),
        _ => None,
    });
    let mut sentences: Vec<_> = told.collect();
    if view.pulses == frame.before.pulses {
        sentences.push(format!("Robot at {}, {}.", view.robot.cell.x, view.robot.cell.y));
    } else {
        sentences.push(format!("Pulse {}: {}.", view.pulses, condition(view.condition)));
        let is_loss = |it: &&Forecast| matches!(it.kind, ForecastKind::Loss { .. });
        let meltdown = view.forecasts.iter().find(is_loss);
        sentences.extend(meltdown.map(|&it| format!("{}.", forecast(it))));
    }
    sentences.extend(warning(view));
    sentences.join(" ")
}

/// A frame does not say which prop is underfoot, so a ready reactor is allowed for in words.
fn warning(view: &View) -> Option<String> {
    let work = view.risks.iter().find(|risk| {
        risk.cell == view.robot.cell && !matches!(risk.action, Action::Neutralize { .. })
    });
    let action = work.map_or(Action::Interact {}, |risk| risk.action);
    let cause = view.loss_from(&view.robot, action).filter(|&cause| cause != Cause::Meltdown)?;
    let but = if view.condition == Condition::Ready { " that does not win" } else { "" };
    Some(format!("Deadly here after a pulse{but}: {}.", danger(cause)))
}
