//! Two revisions of a level, side by side.

use leptos::prelude::*;
use turnstone_shared::api::{
    ComparedMeasure, ComparedRevision, ComparisonVerdict, Interval, Measure, RevisionComparison,
};

use super::{Scope, figure, filters};
use crate::games;
use crate::net::api;
use crate::ui::{Latest, count, group, live, menu, paragraph};

const KEYS: [&str; 2] = ["first", "second"];

/// Begins with the last two of the revisions that have been played. `None` if there is only one.
pub(super) fn comparison(revisions: &[u32], scope: &Scope) -> Option<AnyView> {
    let usual: [u32; 2] = *revisions.last_chunk()?;
    let noted =
        |side: usize| filters::value(KEYS[side]).parse().ok().filter(|it| revisions.contains(it));
    let pair = RwSignal::new([0, 1].map(|side| noted(side).unwrap_or(usual[side])));
    let found = RwSignal::new(None::<RevisionComparison>);
    let loading = Latest::default();
    let scope = StoredValue::new(scope.clone());
    let is_one = move || pair.with(|[first, second]| first == second);
    Effect::new(move || {
        let pair = pair.get();
        let request = move || {
            let Scope { level, filters } = scope.get_value();
            async move { api::compare_revisions(&level, pair, &filters).await }
        };
        if !is_one() {
            loading.load(request, move |answer| found.set(Some(answer)));
        }
    });

    let named: Vec<_> =
        revisions.iter().map(|it| (it.to_string(), format!("Revision {it}"))).collect();
    let options: Vec<_> = named.iter().map(|(value, name)| (&**value, &**name)).collect();
    let picker = |side: usize, label| {
        let remember = filters::setter(KEYS[side]);
        let choose = move |number: String| {
            pair.write()[side] = number.parse().unwrap_or(usual[side]);
            remember(number);
        };
        menu(label, &options, &pair.get_untracked()[side].to_string(), Box::new(choose))
    };
    let content = vec![
        group("pair", vec![picker(0, "First to compare"), picker(1, "Second to compare")]),
        loading.error_message(),
        live(move || match is_one() {
            true => Some(paragraph("muted", "Choose two different revisions.")),
            false => found.read().as_ref().map(findings),
        }),
    ];
    let method = "Each player counts once. The bars are 95% intervals.";
    Some(figure("Compare revisions", method, group("stack revisions", content)))
}

fn findings(found: &RevisionComparison) -> AnyView {
    let RevisionComparison { game, first, second, players_of_both, verdict, measures } = found;
    let [before, after] = [first.revision, second.revision];
    let headline = match verdict {
        ComparisonVerdict::Higher => {
            format!("Players win revision {after} more often than revision {before}.")
        }
        ComparisonVerdict::Lower => {
            format!("Players win revision {after} less often than revision {before}.")
        }
        ComparisonVerdict::Alike => "Players win both about as often.".to_owned(),
        ComparisonVerdict::TooFewToTell => "Too few players to tell.".to_owned(),
    };
    let mut parts = vec![
        paragraph("verdict-line", &headline),
        group("pair", vec![revision(game, first), revision(game, second)]),
    ];
    parts.extend(measures.iter().map(measure));
    parts.extend((*players_of_both > 0).then(|| {
        let both = count(*players_of_both, "player");
        paragraph(
            "caveat",
            &format!("{both} met both revisions, and may have learnt from the earlier."),
        )
    }));
    parts.into_any()
}

fn revision(game: &str, revision: &ComparedRevision) -> AnyView {
    let mut facts = vec![count(revision.players, "player"), count(revision.attempts, "attempt")];
    facts.extend(revision.par.map(|par| format!("par {par}")));
    facts.extend(revision.difficulty.map(|rating| format!("estimate {rating}")));
    let title = paragraph("name", &format!("Revision {}: {}", revision.revision, revision.name));
    group(
        "",
        vec![
            games::picture(game, &revision.picture),
            title,
            paragraph("caveat", &facts.join(" · ")),
        ],
    )
}

fn measure(compared: &ComparedMeasure) -> AnyView {
    let title = match compared.measure {
        Measure::WinRate => "Share of their attempts won",
        Measure::WonFirstTry => "Won at the first try",
        Measure::WonAtAll => "Won at all",
    };
    let verdict = match compared.verdict {
        ComparisonVerdict::Higher => "The second is higher",
        ComparisonVerdict::Lower => "The second is lower",
        ComparisonVerdict::Alike => "About the same",
        ComparisonVerdict::TooFewToTell => "Too few to tell",
    };
    let difference = compared.difference.map(|it| {
        let [value, low, high] = points(it);
        format!(": {value:+} points ({low:+} to {high:+})")
    });
    let parts = vec![
        paragraph("name", title),
        group("pair", vec![share(compared.first), share(compared.second)]),
        paragraph("caveat", &format!("{verdict}{}", difference.unwrap_or_default())),
    ];
    group("measure", parts)
}

fn share(share: Option<Interval>) -> AnyView {
    let Some([value, low, high]) = share.map(points) else {
        return paragraph("muted", "No players");
    };
    view! {
        <div>
            <div class="interval">
                <i style:left=format!("{low}%") style:right=format!("{}%", 100 - high)></i>
                <b style:left=format!("{value}%")></b>
            </div>
            {format!("{value}% ")}<small class="muted">{format!("({low} to {high})")}</small>
        </div>
    }
    .into_any()
}

fn points(Interval { value, low, high }: Interval) -> [i32; 3] {
    [value, low, high].map(|share| (share * 100.0).round() as i32)
}
