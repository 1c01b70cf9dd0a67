//! A bar chart that is also a list of its figures, so that it reads aloud as well as it looks.

use leptos::prelude::*;

pub struct Bar {
    pub label: String,
    pub value: f64,
    /// The value in words.
    pub figure: String,
    pub stands_out: bool,
}

pub fn bars(bars: Vec<Bar>) -> AnyView {
    let longest = bars.iter().map(|bar| bar.value.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let row = |bar: Bar| {
        let width = format!("{}%", (100.0 * bar.value.abs() / longest).round() as u32);
        view! {
            <li class:stands-out=bar.stands_out>
                <span>{bar.label}</span>
                <span class="track"><i style:width=width></i></span>
                <span class="muted">{bar.figure}</span>
            </li>
        }
    };
    view! { <ul class="bars">{bars.into_iter().map(row).collect_view()}</ul> }.into_any()
}
