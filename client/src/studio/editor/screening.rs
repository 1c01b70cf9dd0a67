//! Watching a line of play on the game's own board.

use std::sync::Arc;
use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::cell::Cell;
use turnstone_shared::game::{Advance, Seat, Status};
use turnstone_shared::mirror::parse;
use turnstone_shared::review::{Film, Line, Shot};

use super::Editor;
use super::document::Pace;
use crate::kit::{Controller, Frame, GameUi, Press, Scene, Surface, Table, stage};
use crate::settings;
use crate::ui::{Icon, icon_button, live, text_button};

const PAUSE: Icon = Icon::drawn("M8 5v14M16 5v14");
const FORWARD: Icon = Icon::drawn("M9 5l7 7-7 7");
/// Between one move coming to rest and the next.
const REST_MILLIS: u32 = 550;

#[derive(Clone)]
pub struct Screening {
    film: Arc<Film>,
    script: Vec<Value>,
    subject: Subject,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Solution,
    /// Time passing with nobody at the controls, a step or a pulse at a time.
    Idling,
}

/// A game's board, with a film threaded through it.
pub struct Projector {
    surface: Surface,
    scene: Scene,
    /// Shows a shot, coming from the one before if asked to.
    show: Arc<dyn Fn(usize, bool) + Send + Sync>,
}

pub fn projector<G: GameUi>(film: &Film) -> Option<Projector> {
    let read = |shot: &Shot| {
        let events: Vec<G::Event> = shot.events.iter().flat_map(parse).collect();
        Some((shot.status, Arc::<G::View>::new(parse(&shot.view).ok()?), events))
    };
    let shots: Vec<_> = film.shots.iter().map(read).collect::<Option<_>>()?;
    let frame = move |index: usize, moves: bool| {
        let (status, view, events) = shots[index].clone();
        let before = Arc::clone(&shots[index - usize::from(moves)].1);
        Frame { status, view, before, events: if moves { events } else { Vec::new() } }
    };
    let board = Arc::new(parse(&film.board).ok()?);
    let surface = Surface::new(G::area(&board), Seat::FIRST);
    let table = Table::<G>::new(board, frame(0, false), surface);
    let show = Arc::new(move |index, moves| table.show(frame(index, moves)));
    Some(Projector { surface, scene: G::scene(table), show })
}

impl Editor {
    pub(super) fn watch(self, line: &Line) {
        self.screen(line.concat(), Subject::Solution);
    }

    pub(super) fn advance(self, by: Advance) {
        let mut script = self.screening.get_untracked().map(|it| it.script).unwrap_or_default();
        script.extend(serde_json::to_value(by));
        self.screen(script, Subject::Idling);
    }

    fn screen(self, script: Vec<Value>, subject: Subject) {
        self.review.film(script.clone(), move |film| {
            self.screening.set(Some(Screening { film, script: script.clone(), subject }));
        });
    }

    fn start_from(self, sequel: &Value) {
        let mut file = sequel.clone();
        for key in ["id", "name"] {
            file[key] = self.document.file.read_untracked()[key].clone();
        }
        if let Some(sheet) = self.document.sheet_now().read(&file) {
            self.change(sheet, Pace::Step);
        }
        self.screening.set(None);
    }
}

struct Onlooker;

impl Controller for Onlooker {
    fn press(&self, _: Press) {}

    fn describe(&self, cell: Cell) -> String {
        cell.to_string()
    }
}

pub fn screening(editor: Editor, Screening { film, subject, .. }: Screening) -> Option<AnyView> {
    let Projector { surface, scene, show } = editor.document.sheet_now().projector(&film)?;
    let last = film.shots.len() - 1;
    let at = RwSignal::new(if subject == Subject::Idling { last } else { 0 });
    Effect::new(move |before: Option<usize>| {
        let now = at.get();
        untrack(|| show(now, now > 0 && before.is_none_or(|before| before + 1 == now)));
        now
    });
    let close = move || editor.screening.set(None);
    let escape = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Escape" {
            close();
        }
    });
    on_cleanup(move || escape.remove());

    let (title, controls) = match subject {
        Subject::Solution => ("Solution", transport(surface, at, last)),
        Subject::Idling => ("Left alone", clockwork(editor, &film)),
    };
    let caption = move || {
        let Shot { turns, status, .. } = film.shots[at.get()];
        let ending = match status {
            Status::Playing => "",
            Status::Won => ": won",
            Status::Lost => ": lost",
            Status::Draw => ": drawn",
        };
        format!("Turn {turns}{ending}")
    };
    let page = view! {
        <main class=format!("play screening {}", editor.game.read_value().info.id)>
            <header class="play-header">
                {icon_button(Icon::BACK, "Back to the editor", "quiet", true, close)}
                <div class="title"><h1>{title}</h1><p class="turns">{caption}</p></div>
            </header>
            <div class="status">{scene.status}</div>
            <div class="arena">{stage(surface, Arc::new(Onlooker), scene.board)}</div>
            {scene.panel.map(|panel| view! { <aside class="panel" aria-label="Details" tabindex="0">{panel}</aside> })}
            <footer class="toolbar"><div class="tools">{controls}{text_button("primary", "Edit", close)}</div></footer>
            <p class="unseen" role="status">{surface.announcement}</p>
        </main>
    };
    Some(page.into_any())
}

/// Back, play or pause, and forward. It starts out playing.
fn transport(surface: Surface, at: RwSignal<usize>, last: usize) -> Vec<AnyView> {
    let plays = RwSignal::new(true);
    let is_running = Memo::new(move |_| plays.get() && at.get() < last);
    Effect::new(move || {
        if is_running.get() && surface.beat().is_none() {
            let (next, rest) = (at.get() + 1, settings::current().speed.stretch(REST_MILLIS));
            let go_on = move || _ = at.try_set(next);
            let timer = set_timeout_with_handle(go_on, Duration::from_millis(rest.into())).ok();
            on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
        }
    });
    let step = move |icon, label, to: fn(usize) -> usize| {
        let is_possible = Signal::derive(move || to(at.get()) <= last);
        icon_button(icon, label, "", is_possible, move || {
            plays.set(false);
            at.update(|at| *at = to(*at));
        })
    };
    let play = move || {
        if at.get_untracked() == last {
            at.set(0);
        }
        plays.set(true);
    };
    vec![
        step(Icon::BACK, "Move before", |at| at.wrapping_sub(1)),
        live(move || match is_running.get() {
            true => icon_button(PAUSE, "Pause", "", true, move || plays.set(false)),
            false => icon_button(Icon::PLAY, "Play", "", true, play),
        }),
        step(FORWARD, "Move after", |at| at + 1),
    ]
}

fn clockwork(editor: Editor, film: &Film) -> Vec<AnyView> {
    if film.shots.last().is_none_or(|shot| shot.status != Status::Playing) {
        return Vec::new();
    }
    let mut buttons = advance_buttons(editor);
    let adopt = |sequel: Value| text_button("", "Start here", move || editor.start_from(&sequel));
    buttons.extend(film.sequel.clone().map(adopt));
    buttons
}

pub fn advance_buttons(editor: Editor) -> Vec<AnyView> {
    let offer = |(label, by)| text_button("", label, move || editor.advance(by));
    [("Step", Advance::Step), ("Pulse", Advance::Pulse)].map(offer).into()
}
