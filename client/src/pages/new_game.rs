//! Choosing how to play a contest.

use leptos::prelude::*;
use turnstone_client_logic::{address, pace};
use turnstone_shared::api::{
    ContestOffer, LevelRef, LevelSummary, NewSession, SessionId, SessionOptions,
};
use turnstone_shared::core::game::Seat;
use turnstone_shared::engine::contest::{BotSkill, Mode};

use super::{id_in_address, query_in_address, redirect};
use crate::browser::storage;
use crate::games;
use crate::net::{Failure, api};
use crate::ui::{Icon, Task, choice, group, icon_link, live, menu, page, paragraph, when_loaded};

pub(super) const BOTS: [(BotSkill, &str); 3] =
    [(BotSkill::Easy, "Easy"), (BotSkill::Medium, "Medium"), (BotSkill::Hard, "Hard")];

/// The pace that a challenge starts from, in seconds.
const LOBBY_PACE: u32 = 60;

type Choices = RwSignal<SessionOptions>;

pub fn new_game() -> AnyView {
    let id = id_in_address();
    when_loaded(
        move || load(id.get().into()),
        |(level, offer)| match offer {
            Some(offer) => show(level, offer),
            None => redirect(address::play(&level.id)),
        },
    )
}

async fn load(id: LevelRef) -> Result<(LevelSummary, Option<ContestOffer>), Failure> {
    let level = api::level(&id).await?;
    let game = api::game(&level.game).await?;
    Ok((level, game.and_then(|game| game.contest)))
}

fn show(level: &LevelSummary, offer: &ContestOffer) -> AnyView {
    let remembered_as = StoredValue::new(format!("turnstone.options.{}", level.game));
    let remembered = storage::read(&remembered_as.read_value()).unwrap_or_default();
    let seed = offer.sample_seed.as_ref().and(query_in_address().get("seed").map(str::to_owned));
    let mut options = SessionOptions { seed, ..remembered };
    let is_for_lobby = query_in_address().get("for") == Some("lobby");
    if is_for_lobby && offer.modes.contains(&Mode::Online) {
        options.mode = Some(Mode::Online);
        options.listed = true;
        options.pace.get_or_insert(LOBBY_PACE);
    }
    let is_public = matches!(level.id, LevelRef::Level(_)) && level.revision > 0;
    options.listed &= is_public;
    let choices: Choices = RwSignal::new(options);
    let id = level.id.clone();
    let task = Task::default();
    let opened = RwSignal::new(None);
    let start = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let request =
            NewSession { level: id.clone(), options: applicable(choices.get_untracked()) };
        storage::write(
            &remembered_as.read_value(),
            &SessionOptions { seed: None, ..choices.get_untracked() },
        );
        task.run(async move {
            opened.try_set(Some(address::session(&open(&request).await?)));
            Ok(())
        });
    };
    let (back_label, back) = match level.credit {
        _ if is_for_lobby => ("Lobby", address::lobby()),
        Some(_) => ("Level", address::level(&level.id)),
        None => ("Levels", address::campaign(&level.game)),
    };
    let content = view! {
        <header class="heading">
            {icon_link(Icon::BACK, back_label, back)}
            <h1>{level.name.clone()}</h1>
        </header>
        <div class="card new-game">
            {games::picture(&level.game, &level.picture)}
            <form on:submit=start>
                {fields(offer, choices, is_public)}
                {task.error_message()}
                {move || opened.get().map(redirect)}
                <button class="button primary main" aria-disabled=move || task.is_running().then_some("true")>{Icon::PLAY.view()}"Start"</button>
            </form>
        </div>
    };
    page(Some(&level.name), content.into_any())
}

async fn open(request: &NewSession) -> Result<SessionId, Failure> {
    api::ensure_player().await?;
    Ok(api::create_session(request).await?.id)
}

/// Leaves out what was chosen for another mode, and the unseen spaces around a pasted seed.
fn applicable(options: SessionOptions) -> SessionOptions {
    let mode = options.mode.unwrap_or_default();
    let seed = options.seed.as_deref().map(str::trim).filter(|seed| !seed.is_empty());
    SessionOptions {
        seed: seed.map(str::to_owned),
        difficulty: options.difficulty.filter(|_| mode == Mode::Bot),
        side: options.side.filter(|_| mode != Mode::HotSeat),
        pace: options.pace.filter(|_| mode == Mode::Online),
        listed: options.listed && mode == Mode::Online,
        ..options
    }
}

fn fields(offer: &ContestOffer, choices: Choices, is_public: bool) -> AnyView {
    let mode = move || choices.read().mode.unwrap_or_default();
    let modes: Vec<_> = offer.modes.iter().map(|&mode| (mode, mode_name(mode))).collect();
    let opponent = (modes.len() > 1)
        .then(|| choice("Opponent", &modes, mode, move |mode| choices.write().mode = Some(mode)));

    let bot = choice(
        "Difficulty",
        &BOTS,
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
        <div hidden=move || mode() != Mode::Bot>{bot}</div>
        <div hidden=move || mode() == Mode::HotSeat>{side}</div>
        <div hidden=move || mode() != Mode::Online>{online_fields(choices, is_public)}</div>
        {clock}
        {offer.sample_seed.clone().map(|sample| seed_field(sample, choices))}
    }
    .into_any()
}

/// Only a public level can be offered in the lobby.
fn online_fields(choices: Choices, is_public: bool) -> AnyView {
    let offer = is_public.then(|| {
        choice(
            "Invite",
            &[(false, "By link"), (true, "Anyone")],
            move || choices.read().listed,
            move |listed| choices.write().listed = listed,
        )
    });
    let paces = pace::PACES.map(|seconds| (seconds.to_string(), pace::describe(seconds)));
    let mut options = vec![("", "Standard")];
    options.extend(paces.iter().map(|(seconds, name)| (seconds.as_str(), name.as_str())));
    let chosen = choices.read_untracked().pace.map(|it| it.to_string()).unwrap_or_default();
    let choose = move |seconds: String| choices.write().pace = seconds.parse().ok();
    let pace = vec![paragraph("", "Pace"), menu("Pace", &options, &chosen, Box::new(choose))];
    let meaning = live(move || {
        let meaning = match choices.read().pace {
            Some(_) => "If a player takes longer, the other can claim the win.",
            None => "The level's own clock if it has one, and this site's time limit for a move.",
        };
        paragraph("caveat", meaning)
    });
    let mut parts = Vec::from_iter(offer);
    parts.extend([group("field", pace), meaning]);
    group("stack", parts)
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
                on:input=move |event| choices.write().seed = Some(event_target_value(&event))
            />
        </label>
        <button type="button" class="button quiet suggestion" on:click=move |_| choices.write().seed = Some(offered.clone())>
            "Use "{sample}
        </button>
    }
    .into_any()
}
