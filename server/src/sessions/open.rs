//! Opening a session: checking its options and filling its seats.

use turnstone_shared::api::{NewSession, Session, SessionOptions};
use turnstone_shared::contest::{Mode, Terms};
use turnstone_shared::game::Seat;
use turnstone_shared::limits;

use super::{Live, Sessions, daily};
use crate::error::{Error, Result};
use crate::library::Playable;
use crate::random;
use crate::store::{Occupant, PlayerRecord, SeatRecord, SessionKey, SessionTerms};

/// What a session's options come to.
struct Arrangement {
    mode: Option<Mode>,
    turn_seconds: Option<u32>,
    seats: Vec<(Seat, Occupant)>,
}

impl Sessions {
    pub async fn open(&self, player: &PlayerRecord, request: NewSession) -> Result<Session> {
        let level = self.library.playable(&request.level, player.key).await?;
        if let Some(daily) = level.daily.as_ref().filter(|daily| self.library.is_running(daily)) {
            let options = daily::options(daily, &request.options)?;
            return self.open_running_daily(player, level, options).await;
        }
        let id = self.create(player, level, request.options, None).await?;
        self.get(&id, player.key).await
    }

    /// Stores a new session, and returns its id.
    pub(super) async fn create(
        &self,
        player: &PlayerRecord,
        Playable { revision, purpose, daily }: Playable,
        options: SessionOptions,
        rematch_of: Option<SessionKey>,
    ) -> Result<String> {
        let options = match &daily {
            Some(daily) => daily::options(daily, &options)?,
            None => options,
        };
        options.seed.as_deref().map_or(Ok(()), check_seed)?;
        let Arrangement { mode, turn_seconds, seats } = match revision.level.contest() {
            Some(terms) => arrange_contest(player, &options, terms)?,
            None => arrange_puzzle(player, &options)?,
        };
        let (id, now) = (random::id(), self.clock.now());
        let terms = SessionTerms {
            id: id.clone(),
            revision: revision.record.key,
            rules_version: revision.level.game().rules_version,
            purpose,
            seed_chosen: options.seed.is_some(),
            secret_until: daily.as_ref().map(|daily| daily.day.end()),
            seed: options.seed.or(daily.map(|daily| daily.seed)).unwrap_or_else(random::id),
            mode,
            turn_seconds,
            invitation: (mode == Some(Mode::Online)).then(random::secret),
            rematch_of,
            created_at: now,
        };
        let take = |(seat, occupant)| SeatRecord { seat, occupant, taken_at: now };
        // Held from before it is stored, so that nobody can load it and move in between.
        let slot = self.cache.hold(&id).await;
        let record = self.store.write.add_session(terms, seats.into_iter().map(take).collect());
        let live = Live::replay(record.await?, revision, &[])?;
        if let Err(vacancy) = slot {
            vacancy.fill(live);
        }
        Ok(id)
    }
}

fn check_seed(seed: &str) -> Result<()> {
    let fits = (1..=limits::SEED_CHARS).contains(&seed.chars().count());
    require(fits && !seed.contains(char::is_control), "A seed is one line of 1 to 80 characters.")
}

fn arrange_puzzle(player: &PlayerRecord, options: &SessionOptions) -> Result<Arrangement> {
    let only_a_seed = SessionOptions { seed: options.seed.clone(), ..SessionOptions::default() };
    require(*options == only_a_seed, "A puzzle has no `mode`, `difficulty`, `side` or `timed`.")?;
    let seats = vec![(Seat::FIRST, Occupant::Player(player.clone()))];
    Ok(Arrangement { mode: None, turn_seconds: None, seats })
}

fn arrange_contest(
    player: &PlayerRecord,
    options: &SessionOptions,
    terms: Terms,
) -> Result<Arrangement> {
    let mode = choose(options.mode, terms.info.modes, "This game does not have that `mode`.")?;
    let side = choose(options.side, terms.info.sides, "This game does not offer that `side`.")?;
    let turn_seconds = terms.turn_seconds(options.timed);
    require(turn_seconds.is_some() || !options.timed, "This level cannot be played `timed`.")?;
    require(mode == Mode::Bot || options.difficulty.is_none(), "Only a bot has a `difficulty`.")?;

    let person = || Occupant::Player(player.clone());
    let opponent = match mode {
        Mode::Bot => Some(Occupant::Bot(options.difficulty.unwrap_or_default())),
        Mode::HotSeat => Some(person()),
        Mode::Online => None,
    };
    let mut seats = vec![(side, person())];
    seats.extend(opponent.map(|opponent| (side.opponent(), opponent)));
    Ok(Arrangement { mode: Some(mode), turn_seconds, seats })
}

/// What was asked for if it is offered, or the first on offer if nothing was.
fn choose<T: Copy + PartialEq>(asked: Option<T>, offered: &[T], or: &'static str) -> Result<T> {
    let mut offered = offered.iter().copied();
    offered.find(|&offer| asked.is_none_or(|asked| asked == offer)).ok_or(Error::InvalidOptions(or))
}

fn require(condition: bool, or: &'static str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::InvalidOptions(or)) }
}
