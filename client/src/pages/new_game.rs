//! Choosing how to play a contest.

use leptos::prelude::*;
use leptos::task::spawn_local;
use turnstone_shared::api::{ContestOffer, LevelSummary, NewSession, SessionOptions};
use turnstone_shared::contest::{Difficulty, Mode};
use turnstone_shared::game::Seat;

use super::{id_in_address, redirect};
use crate::net::{Failure, routes};
use crate::ui::{Icon, choice, icon_link, page, when_loaded};
use crate::{games, storage};

type Choices = RwSignal<SessionOptions>;

pub fn new_game() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get()),
        |(level, offer)| match offer {
            Some(offer) => show(level, offer),
            None => redirect(format!("/play/{}", level.id)),
        },
    )
}

async fn load(id: String) -> Result<(LevelSummary, Option<ContestOffer>), Failure> {
    let level = routes::level(&id).await?;
    let game = routes::games().await?.into_iter().find(|game| game.id == level.game);
    Ok((level, game.and_then(|game| game.contest)))
}

fn show(level: &LevelSummary, offer: &ContestOffer) -> AnyView {
    let remembered_as = StoredValue::new(format!("turnstone.options.{}", level.game));
    let choices: Choices =
        RwSignal::new(storage::read(&remembered_as.read_value()).unwrap_or_default());
    let (id, opened) = (level.id.clone(), RwSignal::new(None::<Result<String, String>>));
    let start = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let request =
            NewSession { level: id.clone(), options: applicable(choices.get_untracked()) };
        storage::write(
            &remembered_as.read_value(),
            &SessionOptions { seed: None, ..choices.get_untracked() },
        );
        spawn_local(async move {
            opened.try_set(Some(
                open(&request).await.map_err(|failure| failure.message().to_owned()),
            ));
        });
    };
    let outcome = move || match opened.get()? {
        Ok(session) => Some(redirect(format!("/sessions/{session}"))),
        Err(reason) => Some(view! { <p class="complaint" role="alert">{reason}</p> }.into_any()),
    };
    let (place, address) = match level.credit {
        Some(_) => ("Level", format!("/levels/{}", level.id)),
        None => ("Levels", format!("/games/{}", level.game)),
    };
    let content = view! {
        <header class="heading">
            {icon_link(Icon::BACK, place, address)}
            <h1>{level.name.clone()}</h1>
        </header>
        <div class="card new-game">
            {games::picture(&level.game, &level.picture.board, &level.picture.view)}
            <form on:submit=start>
                {fields(offer, choices)}
                {outcome}
                <button class="button primary main">{Icon::PLAY.view()}"Start"</button>
            </form>
        </div>
    };
    page(Some(&level.name), content.into_any())
}

async fn open(request: &NewSession) -> Result<String, Failure> {
    routes::ensure_player().await?;
    Ok(routes::create_session(request).await?.id)
}

/// Leaves out what was chosen for another mode.
fn applicable(options: SessionOptions) -> SessionOptions {
    let mode = options.mode.unwrap_or_default();
    SessionOptions {
        difficulty: options.difficulty.filter(|_| mode == Mode::Bot),
        side: options.side.filter(|_| mode != Mode::HotSeat),
        ..options
    }
}

fn fields(offer: &ContestOffer, choices: Choices) -> AnyView {
    let mode = move || choices.read().mode.unwrap_or_default();
    let modes: Vec<_> = offer.modes.iter().map(|&mode| (mode, mode_name(mode))).collect();
    let opponent = (modes.len() > 1)
        .then(|| choice("Opponent", &modes, mode, move |mode| choices.write().mode = Some(mode)));

    let difficulty = choice(
        "Difficulty",
        &[(Difficulty::Easy, "Easy"), (Difficulty::Medium, "Medium"), (Difficulty::Hard, "Hard")],
        move || choices.read().difficulty.unwrap_or_default(),
        move |difficulty| choices.write().difficulty = Some(difficulty),
    );

    let name_of = |seat: Seat| offer.seat_names.get(usize::from(seat.0)).map_or("", String::as_str);
    let sides: Vec<_> = offer.sides.iter().map(|&seat| (seat, name_of(seat))).collect();
    let side = (sides.len() > 1).then(|| {
        choice(
            "Your side",
            &sides,
            move || choices.read().side.unwrap_or(Seat::FIRST),
            move |side| choices.write().side = Some(side),
        )
    });

    let clock = offer.optional_clock.map(|seconds| {
        let options = [(false, "Off"), (true, &*format!("{seconds} s a turn"))];
        choice(
            "Clock",
            &options,
            move || choices.read().timed,
            move |timed| choices.write().timed = timed,
        )
    });
    view! {
        {opponent}
        <div hidden=move || mode() != Mode::Bot>{difficulty}</div>
        <div hidden=move || mode() == Mode::HotSeat>{side}</div>
        {clock}
        {offer.sample_seed.clone().map(|sample| seed_field(sample, choices))}
    }
    .into_any()
}

fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Bot => "Bot",
        Mode::HotSeat => "Hot-seat",
        Mode::Online => "Online",
    }
}

fn seed_field(sample: String, choices: Choices) -> AnyView {
    let offered = sample.clone();
    view! {
        <label class="field">
            <span>"Seed"</span>
            <input
                class="input"
                placeholder="Drawn at random"
                maxlength="80"
                prop:value=move || choices.read().seed.clone().unwrap_or_default()
                on:input=move |event| choices.write().seed = Some(event_target_value(&event)).filter(|seed| !seed.is_empty())
            />
        </label>
        <button type="button" class="button quiet suggestion" on:click=move |_| choices.write().seed = Some(offered.clone())>
            "Use "{sample}
        </button>
    }
    .into_any()
}
