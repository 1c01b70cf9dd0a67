//! The settings dialog.

use leptos::prelude::*;

use super::{Icon, dialog, icon_button, live_toggle};
use crate::browser::settings::{self, Settings, Speed, Theme};

pub fn preferences_button() -> AnyView {
    let open = RwSignal::new(false);
    let button = icon_button(Icon::SETTINGS, "Settings", "quiet", true, move || open.set(true));
    (button, dialog("Settings", open, preferences)).into_any()
}

fn preferences() -> AnyView {
    let themes = [(Theme::System, "Auto"), (Theme::Light, "Light"), (Theme::Dark, "Dark")];

    vec![
        choice(
            "Theme",
            &themes,
            || settings::watch().theme,
            |theme| settings::change(|settings| settings.theme = theme),
        ),
        speed_choice(),
        switch("Fast resolve", |settings| &mut settings.fast_resolve),
        switch("Sound", |settings| &mut settings.sound),
        switch("Ambience", |settings| &mut settings.ambience),
        switch("Sound ripples", |settings| &mut settings.ripples),
        switch("Vibration", |settings| &mut settings.vibration),
        super::offline::readiness(),
    ]
    .into_any()
}

pub fn speed_choice() -> AnyView {
    choice(
        "Speed",
        &[(Speed::Slow, "Slow"), (Speed::Normal, "Normal"), (Speed::Quick, "Quick")],
        || settings::watch().speed,
        |speed| settings::change(|settings| settings.speed = speed),
    )
}

/// A row of radio buttons, drawn as one segmented control.
pub fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: &[(T, &str)],
    chosen: impl Fn() -> T + Copy + Send + Sync + 'static,
    choose: impl Fn(T) + Copy + 'static,
) -> AnyView {
    let segments = options.iter().map(|&(value, name)| {
        segment(
            label,
            name,
            Signal::derive(move || chosen() == value),
            Box::new(move || choose(value)),
        )
    });
    field(label, segments.collect())
}

fn field(label: &'static str, segments: Vec<AnyView>) -> AnyView {
    view! {
        <div class="field" role="radiogroup" aria-label=label>
            <span>{label}</span>
            <span class="segments">{segments}</span>
        </div>
    }
    .into_any()
}

fn segment(
    group: &'static str,
    name: &str,
    chosen: Signal<bool>,
    choose: Box<dyn Fn()>,
) -> AnyView {
    view! {
        <label>
            <input type="radio" name=group prop:checked=move || chosen.get() on:change=move |_| choose() />
            {name.to_owned()}
        </label>
    }
    .into_any()
}

fn switch(label: &'static str, flag: fn(&mut Settings) -> &mut bool) -> AnyView {
    let change = move |is_on| settings::change(|settings| *flag(settings) = is_on);
    live_toggle(label, Signal::derive(move || *flag(&mut settings::watch())), Box::new(change))
}
