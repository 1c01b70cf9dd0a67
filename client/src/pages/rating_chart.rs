//! A rating over time, as a line.

use leptos::prelude::*;
use turnstone_shared::api::DatedRating;

use crate::ui::{date, group, paragraph};

const ROUNDING: i32 = 50;

/// The points are evenly spaced, since people play in bursts. `None` until there are two.
pub fn rating_chart(ratings: &[DatedRating]) -> Option<AnyView> {
    let [first, .., last] = ratings else { return None };
    let values = || ratings.iter().map(|it| it.rating);
    let (lowest, highest) = (values().min()?, values().max()?);
    let floor = lowest.div_euclid(ROUNDING) * ROUNDING;
    let ceiling = (highest.div_euclid(ROUNDING) + 1) * ROUNDING;
    let point = |(x, rating)| format!("{x},{} ", ceiling - rating);
    let points: String = values().enumerate().map(point).collect();
    let (since, until) = (date(first.at), date(last.at));
    let label = format!(
        "From {} on {since} to {} on {until}, between {lowest} and {highest}",
        first.rating, last.rating
    );
    let axis =
        |class, ends: [String; 2]| group(class, ends.iter().map(|it| paragraph("", it)).collect());
    let chart = view! {
        <div class="rating-chart" role="img" aria-label=label>
            {axis("ratings", [ceiling.to_string(), floor.to_string()])}
            <svg viewBox=format!("0 0 {} {}", ratings.len() - 1, ceiling - floor) preserveAspectRatio="none">
                <polyline points=points />
            </svg>
            {axis("dates", [since, until])}
        </div>
    };
    Some(chart.into_any())
}
