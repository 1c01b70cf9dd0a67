//! Whether a win ends a chapter or the campaign, and the ending that its result then has.

use leptos::prelude::*;
use turnstone_client_logic::journey::{Milestone, milestone};
use turnstone_shared::api::{GameSummary, LevelId, LevelProgress, Purpose, Session, stars};
use turnstone_shared::engine::contest::Mode;
use wasm_bindgen_futures::spawn_local;

use super::Play;
use crate::kit::session::LiveSession;
use crate::kit::sound::{self, Cue, Tone, Wave};
use crate::net::api;
use crate::pages::arc;
use crate::ui::live;

/// These follow the chime of the win.
const CHAPTER: Cue = &[note(784, 180, 800), note(1047, 180, 950), note(1319, 700, 1100)];
const FINALE: Cue = &[
    note(698, 240, 800),
    note(880, 240, 1000),
    note(784, 240, 1200),
    note(988, 240, 1400),
    note(523, 1400, 1650),
    note(1047, 1400, 1650),
    note(1319, 1400, 1750),
];

const fn note(hertz: u16, millis: u16, delay_millis: u16) -> Tone {
    Tone::new(Wave::Triangle, hertz, hertz, millis, 14).after(delay_millis)
}

/// What the player had won when the page opened. `None` until it is known, if it ever is.
pub(super) type EarlierWins = RwSignal<Option<Vec<LevelProgress>>>;

pub(super) fn earlier_wins(
    session: LiveSession,
    summary: RwSignal<Option<GameSummary>>,
) -> EarlierWins {
    let wins = RwSignal::new(None);
    Effect::new(move || {
        let game = summary.read();
        if game.as_ref().is_some_and(|game| advances(&session.loaded.read_untracked(), game)) {
            spawn_local(async move { _ = wins.try_set(api::progress().all().await.ok()) });
        }
    });
    wins
}

/// Whether a win here is a step of the campaign. In hot-seat a player beats themselves.
fn advances(session: &Session, game: &GameSummary) -> bool {
    session.purpose == Purpose::Play
        && session.contest.as_ref().is_none_or(|contest| contest.mode != Mode::HotSeat)
        && game.campaign().contains(&session.level)
}

pub(super) fn of_win(play: Play) -> AnyView {
    let turns = play.session.state.get_untracked().turns;
    let reached = Memo::new(move |_| {
        let session = play.session.loaded.read_untracked();
        let game = play.summary.read();
        let game = game.as_ref().filter(|game| advances(&session, game))?;
        let earlier = play.earlier_wins.read();
        milestone(&game.chapters, &session.level, &|level| stars_in(earlier.as_deref(), level) > 0)
    });
    Effect::new(move || match reached.get() {
        Some(Milestone::Chapter(_)) => sound::play(CHAPTER),
        Some(Milestone::Finale) => sound::play(FINALE),
        None => {}
    });
    live(move || {
        let session = play.session.loaded.read_untracked();
        let earlier = play.earlier_wins.read();
        let stars_on = |level: &LevelId| {
            let now = if *level == session.level { stars(turns, session.par) } else { 0 };
            now.max(stars_in(earlier.as_deref(), level))
        };
        let stars_on = earlier.is_some().then_some(&stars_on as &dyn Fn(&LevelId) -> u8);
        arc::ending(play.summary.read().as_ref()?, reached.get()?, stars_on)
    })
}

fn stars_in(progress: Option<&[LevelProgress]>, level: &LevelId) -> u8 {
    progress.into_iter().flatten().find(|it| it.level == *level).map_or(0, |it| it.stars)
}
