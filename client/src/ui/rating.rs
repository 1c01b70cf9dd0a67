//! A level's difficulty, as the solver estimates it.

use leptos::prelude::*;
use turnstone_shared::api::Rating;

/// Five rising bars, with as many filled as the rating's grade.
pub fn rating_bars(rating: Rating) -> AnyView {
    let label = format!("Difficulty {rating} of 5");
    let bar = |number| view! { <span class:filled={number <= rating.grade()}></span> };
    view! {
        <span class="rating" role="img" aria-label=label.clone() title=label>
            {(1..=5).map(bar).collect_view()}
        </span>
    }
    .into_any()
}

/// The bars, with the rating in words and whatever else is to be said of it.
pub fn rating_line(rating: Rating, more: &str) -> AnyView {
    let words = format!("{}, {rating} of 5", rating.word());
    view! { <p class="rated">{rating_bars(rating)}<strong>{words}</strong>{more.to_owned()}</p> }
        .into_any()
}
