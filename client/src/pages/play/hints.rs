//! Hints, one step for each press: whether a win is left, where to look, and the move.

use leptos::prelude::*;
use turnstone_shared::api::{Hint, HintRequest, HintStep, Outlook};
use turnstone_shared::core::game::Status;
use wasm_bindgen_futures::spawn_local;

use super::Play;
use crate::net::api;
use crate::ui::{Icon, count, icon_button};

#[derive(Clone, Copy)]
pub(super) struct Hints {
    play: Play,
    latest: RwSignal<Option<ShownHint>>,
    /// The level's idea holds for every position, so it stays until it is closed.
    idea: RwSignal<Option<String>>,
    is_fetching: RwSignal<bool>,
}

#[derive(Clone, PartialEq)]
struct ShownHint {
    request: HintRequest,
    outlook: Outlook,
    undo: Option<usize>,
}

impl Hints {
    pub fn new(play: Play) -> Self {
        Self {
            play,
            latest: RwSignal::new(None),
            idea: RwSignal::new(None),
            is_fetching: RwSignal::new(false),
        }
    }

    /// The latest hint, if it is about the position on show.
    fn current(self) -> Option<ShownHint> {
        self.latest.get().filter(|shown| shown.request.seq == self.play.session.state.get().seq)
    }

    fn next_step(self) -> Option<HintStep> {
        let state = self.play.session.state.get();
        if !self.play.is_puzzle()
            || state.status == Status::Won
            || !state.is_confirmed
            || self.is_fetching.get()
        {
            return None;
        }
        match self.current().map(|shown| (shown.outlook, shown.request.step)) {
            None => Some(HintStep::Outlook),
            Some((Outlook::Winnable, HintStep::Outlook)) => Some(HintStep::Place),
            Some((Outlook::Winnable, HintStep::Place)) => Some(HintStep::Move),
            Some(_) => None,
        }
    }

    pub fn ask(self) {
        if untrack(|| self.next_step()).is_some() {
            self.play.stakes.warn(self.play.stakes.cost_of_hint(), move || self.fetch());
        }
    }

    fn fetch(self) {
        let Some(step) = untrack(|| self.next_step()) else { return };
        let session = self.play.session;
        let id = session.id();
        let request = HintRequest { seq: session.state.get_untracked().seq, step };
        self.is_fetching.set(true);
        spawn_local(async move {
            let answer = api::hint(&id, request).await;
            if session.is_open() {
                self.is_fetching.set(false);
                match answer {
                    Ok(hint) => self.show(request, hint),
                    Err(failure) if failure.is_conflict() => session.resync(),
                    Err(failure) => session.report(failure),
                }
            }
        });
    }

    fn show(self, request: HintRequest, hint: Hint) {
        self.play.session.failure.set(None);
        if hint.gives_anything_away() {
            self.play.stakes.note_hint();
        }
        let Hint { outlook, idea, undo, cells, actions } = hint;
        self.latest.set(Some(ShownHint { request, outlook, undo }));
        let Some(shown) = untrack(|| self.current()) else { return };
        let stage = self.play.session.stage;
        let controller = self.play.controller();
        let places: Vec<_> = cells.iter().take(4).map(|&cell| controller.describe(cell)).collect();
        let idea = idea.filter(|_| request.step == HintStep::Outlook);
        let said = idea.clone().unwrap_or_else(|| places.join(" "));
        stage.announce(format!("{} {said}", shown.sentence()));
        if idea.is_some() {
            self.idea.set(idea);
        }
        if let Some(&first) = cells.first() {
            stage.reveal(first);
        }
        stage.hinted_cells.set(cells);
        stage.hinted_actions.set(actions);
    }

    pub fn button(self) -> AnyView {
        let button = icon_button(
            Icon::HINT,
            "Hint",
            "",
            Signal::derive(move || self.next_step().is_some()),
            move || self.ask(),
        );
        view! { <span class:busy=self.is_fetching>{button}</span> }.into_any()
    }

    pub fn notice(self) -> impl IntoView {
        move || self.current().map(|shown| self.describe(shown))
    }

    /// In a row of its own, since a sentence would hide much of a small board.
    pub fn idea(self) -> impl IntoView {
        move || {
            let idea = self.idea.get()?;
            let close = icon_button(Icon::CLOSE, "Hide the idea", "quiet", true, move || {
                self.idea.set(None)
            });
            Some(view! { <div class="idea">{Icon::HINT.view()}<p>{idea}</p>{close}</div> })
        }
    }

    fn describe(self, shown: ShownHint) -> AnyView {
        let (class, icon) = match shown.outlook {
            Outlook::Winnable => ("notice good", Icon::CHECK),
            Outlook::Lost => ("notice bad", Icon::CLOSE),
            Outlook::Unknown => ("notice", Icon::HELP),
        };
        let steps_taken = shown.request.step as usize + 1;
        let steps = (shown.outlook == Outlook::Winnable).then(|| {
            (0..3).map(|step| view! { <i class:taken={step < steps_taken}></i> }).collect_view()
        });
        view! {
            <div class=class>
                {Icon::HINT.view()}
                {icon.view()}
                <span class:unseen=self.play.game.is_wordless()>{shown.sentence()}</span>
                {steps}
                {shown.undo.map(|undos| self.undo_button(undos))}
            </div>
        }
        .into_any()
    }

    fn undo_button(self, undos: usize) -> AnyView {
        let go_back = move |_| self.play.session.rewind(undos);
        let label = format!("Undo {}, to the last position that can be won", count(undos, "step"));
        view! {
            <button class="button primary" aria-label=label.clone() title=label on:click=go_back>
                {Icon::UNDO.view()}
                {format!("×{undos}")}
            </button>
        }
        .into_any()
    }
}

impl ShownHint {
    fn sentence(&self) -> &'static str {
        match (self.outlook, self.request.step) {
            (Outlook::Winnable, HintStep::Outlook) => "This can still be won.",
            (Outlook::Winnable, HintStep::Place) => "Look here.",
            (Outlook::Winnable, HintStep::Move) => "Try this move.",
            (Outlook::Lost, _) => "No win is left from here.",
            (Outlook::Unknown, _) => "The solver cannot tell from here.",
        }
    }
}
