//! A bar chart that is also a list of its figures, so that it reads aloud as well as it looks.

use leptos::prelude::*;
use turnstone_client_logic::bar_scale::{BarScale, Span};

pub struct Bar {
    pub label: String,
    pub value: f64,
    /// The value in words.
    pub figure: String,
    pub stands_out: bool,
}

pub fn bars(bars: Vec<Bar>) -> AnyView {
    let scale = BarScale::fitting(&bars.iter().map(|bar| bar.value).collect::<Vec<_>>());
    let row = |bar: Bar| {
        let Span { start, length } = scale.span(bar.value);
        view! {
            <li class:stands-out=bar.stands_out class:below-zero={bar.value < 0.0}>
                <span>{bar.label}</span>
                <span class="track"><i style:margin-left=format!("{start}%") style:width=format!("{length}%")></i></span>
                <span class="muted">{bar.figure}</span>
            </li>
        }
    };
    view! { <ul class="bars">{bars.into_iter().map(row).collect_view()}</ul> }.into_any()
}
