//! Hints, one step for each press: whether a win is left, where to look, and the move.

use leptos::prelude::*;
use turnstone_shared::api::{Hint, HintRequest, HintStep, Outlook};
use turnstone_shared::game::Status;
use wasm_bindgen_futures::spawn_local;

use super::Play;
use crate::net::routes;
use crate::ui::{Icon, count, dialog, icon_button, paragraph, text_button};

#[derive(Clone, Copy)]
pub(super) struct Hints {
    play: Play,
    latest: RwSignal<Option<Given>>,
    is_asking: RwSignal<bool>,
    /// Whether the player is being told what a hint costs in a daily.
    is_warning: RwSignal<bool>,
    /// Whether the player has had a hint on this level, which marks their win.
    pub taken: RwSignal<bool>,
}

#[derive(Clone, Copy, PartialEq)]
struct Given {
    request: HintRequest,
    outlook: Outlook,
    undo: Option<usize>,
}

impl Hints {
    pub fn new(play: Play) -> Self {
        let taken = RwSignal::new(play.link.session.read_untracked().hinted);
        let (is_asking, is_warning) = (RwSignal::new(false), RwSignal::new(false));
        Self { play, latest: RwSignal::new(None), is_asking, is_warning, taken }
    }

    /// The latest hint, if it is about the position on show.
    fn current(self) -> Option<Given> {
        self.latest.get().filter(|given| given.request.seq == self.play.link.standing.get().seq)
    }

    fn next_step(self) -> Option<HintStep> {
        let standing = self.play.link.standing.get();
        if !self.play.is_puzzle()
            || standing.status == Status::Won
            || !standing.is_confirmed
            || self.is_asking.get()
        {
            return None;
        }
        match self.current().map(|given| (given.outlook, given.request.step)) {
            None => Some(HintStep::Outlook),
            Some((Outlook::Winnable, HintStep::Outlook)) => Some(HintStep::Place),
            Some((Outlook::Winnable, HintStep::Place)) => Some(HintStep::Move),
            Some(_) => None,
        }
    }

    pub fn ask(self) {
        match self.play.is_daily() && !self.taken.get_untracked() {
            true => self.is_warning.set(untrack(|| self.next_step()).is_some()),
            false => self.fetch(),
        }
    }

    fn warning(self) -> AnyView {
        let accept = move || {
            self.is_warning.set(false);
            self.fetch();
        };
        let cost = "A first try that has had a hint stays off the daily's leaderboard.";
        vec![paragraph("", cost), text_button("primary", "Take the hint", accept)].into_any()
    }

    fn fetch(self) {
        let Some(step) = untrack(|| self.next_step()) else { return };
        let link = self.play.link;
        let (id, request) =
            (link.id(), HintRequest { seq: link.standing.get_untracked().seq, step });
        self.is_asking.set(true);
        spawn_local(async move {
            let answer = routes::hint(&id, request).await;
            if link.is_open() {
                self.is_asking.set(false);
                match answer {
                    Ok(hint) => self.show(request, hint),
                    Err(failure) if failure.status() == Some(409) => link.resync(),
                    Err(failure) => link.surface.refuse(failure.message()),
                }
            }
        });
    }

    fn show(self, request: HintRequest, Hint { outlook, undo, cells, actions }: Hint) {
        self.taken.update(|taken| *taken |= outlook != Outlook::Unknown);
        self.latest.set(Some(Given { request, outlook, undo }));
        let Some(given) = untrack(|| self.current()) else { return };
        let (surface, controller) = (self.play.link.surface, self.play.controller());
        let places: Vec<_> = cells.iter().take(4).map(|&cell| controller.describe(cell)).collect();
        surface.announce(format!("{} {}", given.sentence(), places.join(" ")));
        if let Some(&first) = cells.first() {
            surface.reveal(first);
        }
        surface.hinted_cells.set(cells);
        surface.hinted_actions.set(actions);
    }

    pub fn button(self) -> AnyView {
        let button = icon_button(
            Icon::HINT,
            "Hint",
            "",
            Signal::derive(move || self.next_step().is_some()),
            move || self.ask(),
        );
        let warning = self
            .play
            .is_daily()
            .then(|| dialog("Take a hint?", self.is_warning, move || self.warning()));
        view! { <span class:busy=self.is_asking>{button}{warning}</span> }.into_any()
    }

    pub fn notice(self) -> impl IntoView {
        move || self.current().map(|given| self.describe(given))
    }

    fn describe(self, given: Given) -> AnyView {
        let (class, icon) = match given.outlook {
            Outlook::Winnable => ("notice good", Icon::CHECK),
            Outlook::Lost => ("notice bad", Icon::CLOSE),
            Outlook::Unknown => ("notice", Icon::HELP),
        };
        let steps_taken = given.request.step as usize + 1;
        let steps = (given.outlook == Outlook::Winnable).then(|| {
            (0..3).map(|step| view! { <i class:taken={step < steps_taken}></i> }).collect_view()
        });
        view! {
            <div class=class>
                {Icon::HINT.view()}
                {icon.view()}
                <span class:unseen=self.play.game.is_wordless()>{given.sentence()}</span>
                {steps}
                {given.undo.map(|undos| self.way_back(undos))}
            </div>
        }
        .into_any()
    }

    fn way_back(self, undos: usize) -> AnyView {
        let go_back = move |_| self.play.link.rewind(undos);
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

impl Given {
    fn sentence(self) -> &'static str {
        match (self.outlook, self.request.step) {
            (Outlook::Winnable, HintStep::Outlook) => "This can still be won.",
            (Outlook::Winnable, HintStep::Place) => "Look here.",
            (Outlook::Winnable, HintStep::Move) => "Try this move.",
            (Outlook::Lost, _) => "No win is left from here.",
            (Outlook::Unknown, _) => "The solver cannot tell from here.",
        }
    }
}
