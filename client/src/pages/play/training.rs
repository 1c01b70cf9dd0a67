//! What training adds above the board: the rule until the first try is decided, and then the
//! rating's change, the move that lost the win, and the ways on.

use leptos::prelude::*;
use turnstone_client_logic::address::{self, ReplayPosition};
use turnstone_shared::api::{ForkRequest, Miss, Mistake, Outlook, TrainingTry};
use turnstone_shared::core::command::ShellAction;
use turnstone_shared::core::game::Status;

use super::Play;
use crate::games;
use crate::kit::{path, place};
use crate::net::api;
use crate::pages::training::{RULE, another_puzzle, mechanic_name};
use crate::ui::{Icon, Latest, Task, dialog, group, link, live, paragraph, text_button};

const REVIEW: &str = "You have met this one before, so it is unrated. Win it without undo or a \
                      hint, and it will not come back.";
const RING: &str = "M0-44a44 44 0 1 0 .1 0z";

/// Nothing, unless the level is a puzzle of training.
pub(super) fn panel(play: Play) -> AnyView {
    let loaded = play.session.loaded;
    if !loaded.read_untracked().level.is_training() {
        return ().into_any();
    }
    load_once_decided(play);
    let tried = Memo::new(move |_| loaded.read().training.clone());
    let content = live(move || {
        let tried = tried.get();
        untrack(|| match &tried {
            Some(tried @ TrainingTry { won: Some(won), .. }) => decided(play, tried, *won),
            Some(TrainingTry { rating, .. }) => {
                let resign =
                    move || play.stakes.warn(play.stakes.cost_of_resigning(), move || resign(play));
                let rule = if rating.is_some() { RULE } else { REVIEW };
                vec![paragraph("words", rule), text_button("", "Resign", resign)]
            }
            None => vec![paragraph("words", "This is a retry, and is not rated."), next(play)],
        })
    });
    view! { <section class="try" aria-label="Training">{content}</section> }.into_any()
}

/// The server decides the try, so its word is fetched once it has the move that ended it.
fn load_once_decided(play: Play) {
    let session = play.session;
    let confirmed = Memo::new(move |_| {
        let state = session.state.get();
        state.is_confirmed.then_some((state.seq, state.status))
    });
    Effect::new(move || {
        let Some((_, status)) = confirmed.get() else { return };
        let is_awaited =
            session.loaded.read_untracked().training.as_ref().is_some_and(|it| it.won.is_none());
        if is_awaited && (status != Status::Playing || !play.stakes.is_in_training_try()) {
            session.resync();
        }
    });
}

fn resign(play: Play) {
    play.session.stage.animation.skip();
    play.session.ask(ShellAction::Resign);
}

/// A win has a card of its own, which leads on.
fn next(play: Play) -> AnyView {
    let is_won = Memo::new(move |_| play.session.state.get().status == Status::Won);
    let to = move || another_puzzle(play.game.id, false);
    live(move || (!is_won.get()).then(|| link("button", Some(Icon::NEXT), "Next puzzle", to())))
}

fn decided(play: Play, tried: &TrainingTry, won: bool) -> Vec<AnyView> {
    let word = if won { "Solved" } else { "Missed" };
    let rating = tried.rating.and_then(|it| Some((it.rating, it.change?)));
    let headline = match rating {
        Some((before, change)) => format!("{word}. Rating {} ({change:+})", before + change),
        None => format!("{word}, unrated"),
    };
    let mut words = vec![paragraph(if won { "solved" } else { "missed" }, &headline)];
    let mut buttons = Vec::new();
    if won {
        let mechanics: Vec<_> = tried.mechanics.iter().map(|name| mechanic_name(name)).collect();
        let about = format!("Puzzle rated {} · {}", tried.puzzle_rating, mechanics.join(", "));
        words.push(paragraph("muted", &about));
    } else {
        let (finding, offers) = miss(play);
        words.push(finding);
        buttons.push(offers);
    }
    buttons.push(next(play));
    let words = view! { <div class="words" role="status">{words}</div> }.into_any();
    vec![words, group("row", buttons)]
}

/// What the solver found in words, and the buttons that follow from it.
fn miss(play: Play) -> (AnyView, AnyView) {
    let found = RwSignal::new(None::<Miss>);
    let fetching = Latest::default();
    let id = play.session.id();
    let request = move || {
        let id = id.clone();
        async move { api::miss(&id).await }
    };
    fetching.load(request, move |miss| found.set(Some(miss)));
    let forking = Task::default();
    let finding = live(move || {
        let sentence = found.read().as_ref().map(|miss| sentence(play, miss));
        paragraph("muted", sentence.as_deref().unwrap_or("Looking for where the win was lost."))
    });
    let offers = live(move || found.get().map(|miss| untrack(|| offers(play, miss, forking))));
    ((finding, fetching.error_message(), forking.error_message()).into_any(), offers)
}

fn sentence(play: Play, miss: &Miss) -> String {
    match (&miss.mistake, miss.outlook) {
        (Some(_), _) => format!("The win was lost at {}.", fatal_move(play, miss)),
        (None, Outlook::Winnable) => "It could still be won when your try ended.".to_owned(),
        (None, _) => "The solver cannot tell where the win was lost.".to_owned(),
    }
}

fn fatal_move(play: Play, miss: &Miss) -> String {
    format!("{} {}", games::turn_word(play.game.id).to_ascii_lowercase(), miss.sound_moves + 1)
}

fn offers(play: Play, miss: Miss, forking: Task) -> Vec<AnyView> {
    let at = miss.sound_moves;
    let retry = move || {
        let id = play.session.id().into();
        forking.run(async move {
            let fork = api::fork(&id, ForkRequest { at, side: None, spoil: false }).await?;
            play.destination.try_set(Some(address::session(&fork.id)));
            Ok(())
        });
    };
    let retry = move || text_button("primary", "Retry from there", retry);
    let name = fatal_move(play, &miss);
    let Some(mistake) = miss.mistake else { return vec![retry()] };
    let is_shown = RwSignal::new(false);
    let show = text_button("", "Show", move || is_shown.set(true));
    let shown = dialog("Where the win was lost", is_shown, move || {
        let position = ReplayPosition { at, vantage: None, mark: Some(at + 1) };
        let replay = address::replay_at(&play.session.id(), position);
        let buttons = vec![retry(), link("button", None, "Watch the replay", replay)];
        group("stack", vec![before_and_after(play, &mistake, &name), group("row", buttons)])
    });
    vec![show, retry(), shown]
}

fn before_and_after(play: Play, mistake: &Mistake, name: &str) -> AnyView {
    let board = play.session.loaded.read_untracked().board.clone();
    let figure = |view, class, caption: String| {
        let ring = mistake.cell.map(|cell| place(cell, "blunder", vec![path("", RING)]));
        let picture = games::picture_under(play.game.id, &board, view, ring.into_any());
        group("", vec![picture, paragraph(class, &caption)])
    };
    let figures = vec![
        figure(&mistake.before, "solved", format!("Before {name}, it could be won")),
        figure(&mistake.after, "missed", "After it, no win was left".to_owned()),
    ];
    group("before-and-after", figures)
}
