//! One level's page, for its author and for analysts.

use leptos::prelude::*;
use turnstone_client_logic::address;
use turnstone_client_logic::analytics::trail::Trail;
use turnstone_client_logic::analytics::words::in_words;
use turnstone_client_logic::query::Query;
use turnstone_shared::api::{Frequency, Heat, LevelId, LevelReport, Outcomes};
use turnstone_shared::core::game::GameKind;

use super::comparison::comparison;
use super::explorer::explorer;
use super::no_return::no_return;
use super::overlay::heat_map;
use super::{Scope, example_link, figure, filters, percent, win_rate};
use crate::games::{self, count_turns, turn_word};
use crate::net::{Failure, api};
use crate::pages::id_in_address;
use crate::ui::{
    Bar, Icon, bars, count, empty, group, heading, link, menu, message, page, rating_line,
    when_loaded,
};

pub fn insights() -> AnyView {
    let id = id_in_address();
    let query = filters::query();
    when_loaded(
        move || load(id.get().into(), query.get()),
        |(report, scope)| match report {
            Some(report) => show(report, scope),
            None => broken_draft(&scope.level),
        },
    )
}

/// There is no report where nobody has played and the draft has errors, since it has no board.
async fn load(level: LevelId, filters: Query) -> Result<(Option<LevelReport>, Scope), Failure> {
    let report = match api::level_report(&level, &filters).await {
        Err(failure) if failure.has_code("invalid_level") => None,
        report => Some(report?),
    };
    Ok((report, Scope { level, filters }))
}

fn broken_draft(level: &LevelId) -> AnyView {
    let editor =
        link("button primary", Some(Icon::PENCIL), "Open the editor", address::editor(level));
    let detail = "Nobody has played this level, and its draft has errors. Mend them and share a \
                  playtest link, and its figures will be here.";
    message(Icon::HELP, "No insights yet", detail, Some(editor))
}

fn show(report: &LevelReport, scope: &Scope) -> AnyView {
    let named: Vec<_> = report
        .revisions
        .iter()
        .map(|number| (number.to_string(), format!("Revision {number}")))
        .collect();
    let revisions: Vec<_> = [("", "Present revision")]
        .into_iter()
        .chain(named.iter().map(|(value, name)| (&**value, &**name)))
        .collect();
    let (summary, mut body) = match report.outcomes.attempts {
        0 => ("No attempts".to_owned(), vec![no_attempts(scope)]),
        attempts => (
            format!("{} won, of {}", win_rate(&report.outcomes), count(attempts, "attempt")),
            vec![explorer(scope), group("figures", figures(report, scope))],
        ),
    };
    body.extend(comparison(&report.revisions, scope));
    // A trail leads through the positions of one board.
    let rewrite = filters::rewriter();
    let choose =
        move |number: String| rewrite(&|query| query.set("revision", &number).set(Trail::KEY, ""));
    let estimate = report.difficulty.map(|rating| rating_line(rating, "by the solver"));
    let content = vec![
        heading(&report.name, &summary, estimate),
        filters::filters(menu(
            "Revision",
            &revisions,
            &filters::value("revision"),
            Box::new(choose),
        )),
        group("stack insights", body),
    ];
    page(Some(&format!("Insights: {}", report.name)), content.into_any())
}

fn no_attempts(Scope { level, filters }: &Scope) -> AnyView {
    let none = empty("There are no attempts to show. Share a playtest link, or widen the filters.");
    let none = if filters.is_empty() {
        none.then("Go to my levels", address::my_levels())
    } else {
        none.then("Clear the filters", address::insights(level, &Query::new()))
    };
    none.view()
}

fn figures(report: &LevelReport, scope: &Scope) -> Vec<AnyView> {
    let detail = &report.detail;
    let game = report.game.as_str();
    let turn = turn_word(game);
    let is_puzzle = games::find(&report.game).is_some_and(|game| game.kind == GameKind::Puzzle);
    let sampled = |number: u32, noun: &str| {
        if detail.sample < report.outcomes.attempts {
            format!("{} in the latest {} attempts", count(number, noun), detail.sample)
        } else {
            count(number, noun)
        }
    };
    let total = |frequencies: &[Frequency]| {
        frequencies.iter().map(|frequency| frequency.count).sum::<u32>()
    };
    let on_board = |heat: &[Heat]| heat_map(report, heat, None);
    let wins = sampled(total(&detail.turns_of_wins), "win");

    let mut tries = histogram(&detail.tries_to_win, |tries| (format!("Try {tries}"), false));
    tries.extend(
        (detail.players_without_win > 0).then(|| bar("Not yet", detail.players_without_win, true)),
    );
    let turns = histogram(&detail.turns_of_wins, |turns| {
        if Some(turns) == report.par {
            (format!("{} (par)", count_turns(game, turns)), true)
        } else {
            (count_turns(game, turns), false)
        }
    });
    let quits = bars(histogram(&detail.quit_turns, |number| (format!("{turn} {number}"), false)));
    let causes = detail.causes.iter().map(|it| {
        example_link(&format!("{} · {}", in_words(it.cause.as_str()), it.count), &it.example)
    });
    let solutions = detail.solutions.iter().map(|it| {
        example_link(
            &format!("{} · {}", count_turns(game, it.turns), count(it.count, "time")),
            &it.example,
        )
    });

    let mut figures = vec![
        figure("Outcomes", &count(report.outcomes.attempts, "attempt"), outcomes(&report.outcomes)),
        figure(
            "Tries to first win",
            &sampled(total(&detail.tries_to_win) + detail.players_without_win, "player"),
            bars(tries),
        ),
        figure(&format!("{turn}s to win"), &wins, bars(turns)),
        figure(
            "Moves",
            &sampled(detail.moves.iter().map(|heat| heat.count).sum(), "move"),
            on_board(&detail.moves),
        ),
        figure(
            "Losses",
            &sampled(detail.causes.iter().map(|cause| cause.count).sum(), "lost attempt"),
            vec![on_board(&detail.losses), group("examples", causes.collect())].into_any(),
        ),
        figure(
            "Quit points",
            &sampled(total(&detail.quit_turns), "abandoned attempt"),
            vec![on_board(&detail.quits), quits].into_any(),
        ),
        figure("Common solutions", &wins, group("examples", solutions.collect())),
    ];
    if is_puzzle {
        figures.push(no_return(report, scope));
    } else {
        figures.insert(
            1,
            figure(
                "Wins by side and opponent",
                &count(report.outcomes.attempts, "game"),
                matchups(report),
            ),
        );
    }
    figures
}

fn bar(label: &str, number: u32, stands_out: bool) -> Bar {
    Bar { label: label.to_owned(), value: number.into(), figure: number.to_string(), stands_out }
}

/// A long tail is gathered into the last bar.
fn histogram(frequencies: &[Frequency], label: impl Fn(u32) -> (String, bool)) -> Vec<Bar> {
    const MOST_BARS: usize = 12;
    let (head, tail) = frequencies.split_at(frequencies.len().min(MOST_BARS));
    let rest = tail.first().map(|first| {
        bar(
            &format!("{} or more", label(first.value).0),
            tail.iter().map(|it| it.count).sum(),
            false,
        )
    });
    let one = |frequency: &Frequency| {
        let (label, stands_out) = label(frequency.value);
        bar(&label, frequency.count, stands_out)
    };
    head.iter().map(one).chain(rest).collect()
}

fn outcomes(outcomes: &Outcomes) -> AnyView {
    let &Outcomes { attempts, won, lost, drawn, restarted, abandoned } = outcomes;
    let rows = [
        ("Won", won),
        ("Lost", lost),
        ("Drawn", drawn),
        ("Restarted", restarted),
        ("Abandoned", abandoned),
    ];
    let row = |(label, number)| Bar {
        figure: format!("{number} · {}", percent(number, attempts)),
        ..bar(label, number, label == "Won")
    };
    bars(rows.into_iter().filter(|row| row.1 > 0).map(row).collect())
}

fn matchups(report: &LevelReport) -> AnyView {
    let rows = report.matchups.iter().map(|it| Bar {
        label: format!("{} · {}", it.side, in_words(&it.against)),
        value: f64::from(it.outcomes.won) / f64::from(it.outcomes.attempts),
        figure: format!("{} of {}", win_rate(&it.outcomes), it.outcomes.attempts),
        stands_out: false,
    });
    bars(rows.collect())
}
