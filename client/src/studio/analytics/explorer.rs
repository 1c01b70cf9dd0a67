//! A position of a level, with what people played from it. The address keeps the way there.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_client_logic::analytics::trail::Trail;
use turnstone_client_logic::analytics::words::action_in_words;
use turnstone_shared::api::{Outlook, PlayedMove, PositionReport, ReachedPosition};
use turnstone_shared::core::game::Status;

use super::overlay::crowding;
use super::{Scope, figure, filters, percent};
use crate::games;
use crate::kit::translate;
use crate::net::api;
use crate::ui::{
    Icon, Latest, badge, count, fixed_list, group, icon_button, icon_link, live, paragraph,
    text_button,
};

/// On a large board a mark grows, up to so many cells across.
const LARGEST_MARK: f64 = 2.0;

#[derive(Clone, Copy)]
struct Explorer {
    scope: StoredValue<Scope>,
    trail: RwSignal<Trail>,
    report: RwSignal<Option<PositionReport>>,
    /// What the solver has said of the report's moves, in their order.
    outlooks: RwSignal<Vec<Option<Outlook>>>,
    is_moving: RwSignal<bool>,
    loading: Latest,
}

pub(super) fn explorer(scope: &Scope) -> AnyView {
    let explorer = Explorer {
        scope: StoredValue::new(scope.clone()),
        trail: RwSignal::new(Trail::read(&filters::value(Trail::KEY))),
        report: RwSignal::new(None),
        outlooks: RwSignal::default(),
        is_moving: RwSignal::new(true),
        loading: Latest::default(),
    };
    let Explorer { trail, report, loading, .. } = explorer;
    explorer.load(false);
    let remember = filters::setter(Trail::KEY);
    let follow = move |trail: &Trail, _: Option<&Trail>, _| {
        remember(trail.to_string());
        explorer.is_moving.set(true);
        explorer.load(false);
    };
    Effect::watch(move || trail.get(), follow, false);

    let has_moved = Signal::derive(move || !trail.read().is_at_start());
    let controls = vec![
        icon_button(Icon::BACK, "Back one move", "", has_moved, move || trail.write().go_back()),
        icon_button(Icon::RESTART, "Back to the start", "", has_moved, move || {
            trail.set(Trail::default())
        }),
        live(move || report.read().as_ref().map(summary)),
    ];
    let board = live(move || report.read().as_ref().map(|report| explorer.board(report)));
    let moves = live(move || report.read().as_ref().map(|report| explorer.moves(report)));
    let side = vec![group("row", controls), loading.error_message(), moves];
    let content = view! {
        <div class="explorer" aria-busy=move || explorer.is_moving.get().to_string()>
            {board}{group("stack", side)}
        </div>
    };
    figure(
        "Explorer",
        "What people played from each position. Pick a move to go on.",
        content.into_any(),
    )
}

impl Explorer {
    /// The counts come first, since the solver can take seconds.
    fn load(self, solve: bool) {
        let request = move || {
            let Scope { level, filters } = self.scope.get_value();
            let request = self.trail.read_untracked().request(solve);
            async move { api::explore_position(&level, request, &filters).await }
        };
        let receive = move |report: PositionReport| {
            let shown = self.report.get_untracked().filter(|_| solve);
            // A game that has been played meanwhile may have changed the order.
            let outlook = |listed: &PlayedMove| {
                report.moves.iter().find(|it| it.action.get() == listed.action.get())?.outlook
            };
            self.outlooks.set(shown.iter().flat_map(|it| &it.moves).map(outlook).collect());
            if !solve {
                let needs_solver = report.moves.iter().any(is_for_solver);
                self.report.set(Some(report));
                self.is_moving.set(false);
                if needs_solver {
                    self.load(true);
                }
            }
        };
        self.loading.load(request, receive);
    }

    /// A second click, before the next position has come, would be on a move of the last.
    fn go_on(self, played: &PlayedMove) -> impl Fn() + use<> {
        let example = played.example.clone();
        move || {
            if !self.is_moving.get_untracked() {
                self.is_moving.set(true);
                self.trail.write().go_on(&example);
            }
        }
    }

    /// The class and the words for what a move leads to.
    fn prospect(self, index: usize, status: Status) -> Option<(&'static str, &'static str)> {
        Some(match status {
            Status::Won => ("good", "Wins"),
            Status::Lost => ("bad", "Loses"),
            Status::Draw => ("", "Draws"),
            Status::Playing => match (*self.outlooks.read().get(index)?)? {
                Outlook::Winnable => ("good", "Still wins"),
                Outlook::Lost => ("bad", "No win left"),
                Outlook::Unknown => ("", "Solver cannot tell"),
            },
        })
    }

    fn board(self, PositionReport { reached, moves, .. }: &PositionReport) -> AnyView {
        let ReachedPosition { game, picture, .. } = reached;
        let scale =
            games::area(game, &picture.board).map_or(1.0, crowding).clamp(1.0, LARGEST_MARK);
        let mark = |(index, played): (usize, &PlayedMove)| {
            let transform =
                format!("{} scale({}%)", translate(played.cell?), (scale * 100.0) as u32);
            let status = played.status;
            let class =
                move || format!("move-mark {}", self.prospect(index, status).unwrap_or_default().0);
            let go_on = self.go_on(played);
            Some(view! {
                <g class=class style:transform=transform on:click=move |_| go_on()>
                    <circle r="26" /><text>{letter(index)}</text>
                </g>
            })
        };
        // Where moves share a cell, the commonest is on top.
        let marks = moves.iter().enumerate().rev().filter_map(mark).collect_view();
        games::picture_under(game, &picture.board, &picture.view, marks.into_any())
    }

    fn moves(self, report: &PositionReport) -> AnyView {
        let rows = report.moves.iter().enumerate().map(|(index, played)| self.row(index, played));
        let rest = [
            (report.other_moves, "rarer moves"),
            (report.retreats, "undid, restarted or resigned"),
        ];
        let rest = rest.into_iter().filter(|&(times, _)| times > 0);
        let rest = rest.map(|(times, what)| format!("{}: {what}.", count(times, "time")));
        let asks_solver = report.moves.iter().any(is_for_solver);
        let solver = live(move || {
            let is_unfinished = self.outlooks.read().contains(&None);
            match self.loading.is_pending() {
                _ if !asks_solver || self.is_moving.get() => None,
                true => Some(paragraph("caveat", "The solver is at work…")),
                false => is_unfinished.then(|| {
                    text_button("", "Ask the solver about the rest", move || self.load(true))
                }),
            }
        });
        let rest = paragraph("caveat", &rest.collect::<Vec<_>>().join(" "));
        vec![fixed_list("played-moves", rows), rest, solver].into_any()
    }

    fn row(self, index: usize, played: &PlayedMove) -> AnyView {
        let PlayedMove { action, side, count: times, wins, status, example, .. } = played;
        let side = side.as_ref().map(|side| format!("{side}: ")).unwrap_or_default();
        let status = *status;
        let prospect =
            live(move || self.prospect(index, status).map(|(class, words)| badge(class, words)));
        let go_on = self.go_on(played);
        let replay = address::replay_at(&example.replay, ReplayPosition::after(example.action));
        view! {
            <button class="opener" on:click=move |_| go_on()>
                <b>{letter(index)}</b>
                <span class="grow">
                    {side}{action_in_words(action)}
                    <small>{format!("{} · {} won", count(*times, "time"), percent(*wins, *times))}</small>
                </span>
                {prospect}
            </button>
            {icon_link(Icon::PLAY, "Open a replay", replay)}
        }
        .into_any()
    }
}

fn is_for_solver(played: &PlayedMove) -> bool {
    played.side.is_none() && played.status == Status::Playing
}

fn letter(index: usize) -> String {
    ('A'..='Z').nth(index).into_iter().collect()
}

fn summary(report: &PositionReport) -> AnyView {
    let latest = if report.has_older { "the latest " } else { "" };
    let sample = format!("{latest}{}", count(report.sample, "session"));
    let words = match report.sessions {
        _ if report.reached.status != Status::Playing => "The game ends here.".to_owned(),
        0 => format!("None of {sample} went on from here."),
        sessions => format!("{sessions} of {sample} played from here."),
    };
    view! { <p class="grow muted" role="status">{words}</p> }.into_any()
}
