//! Opening a session: checking its options and filling its seats.

use turnstone_shared::api::{Purpose, Session, SessionId, SessionOptions};
use turnstone_shared::core::game::Seat;
use turnstone_shared::core::limits;
use turnstone_shared::engine::contest::{ContestSettings, Mode};

use super::{Live, Sessions, daily, online};
use crate::platform::error::{Error, Result};
use crate::platform::random;
use crate::services::access::{self, VisibleLevel};
use crate::services::levels::Playable;
use crate::store::{Occupant, PlayerRecord, SeatRecord, SessionKey, SessionSetup};

/// What a session's options come to.
struct Arrangement {
    mode: Option<Mode>,
    turn_seconds: Option<u32>,
    seats: Vec<(Seat, Occupant)>,
}

impl Sessions {
    pub async fn open(
        &self,
        player: &PlayerRecord,
        level: &VisibleLevel,
        options: SessionOptions,
    ) -> Result<Session> {
        let playable = self.levels.playable(level).await?;
        if let Some(daily) = playable.daily.as_ref().filter(|_| level.is_running_daily()) {
            let options = daily::options(daily, &options)?;
            return self.open_running_daily(player, playable, options).await;
        }
        if playable.purpose == Purpose::Review {
            let _tries = self.hold_tries_of(player).await;
            return self.open_try(player, playable, options).await;
        }
        let id = self.create(player, playable, options, None).await?;
        self.get(&id, player.key).await
    }

    /// Stores a new session, and returns its id.
    pub(super) async fn create(
        &self,
        player: &PlayerRecord,
        level: Playable,
        options: SessionOptions,
        rematch_of: Option<SessionKey>,
    ) -> Result<SessionId> {
        self.create_as(random::id(), player, level, options, rematch_of).await
    }

    /// `id` must be free.
    pub(super) async fn create_as(
        &self,
        id: SessionId,
        player: &PlayerRecord,
        Playable { revision, purpose, daily }: Playable,
        options: SessionOptions,
        rematch_of: Option<SessionKey>,
    ) -> Result<SessionId> {
        let options = match &daily {
            Some(daily) => daily::options(daily, &options)?,
            None => options,
        };
        options.seed.as_deref().map_or(Ok(()), check_seed)?;
        let Arrangement { mode, turn_seconds, seats } = match revision.level.contest() {
            Some(contest) => arrange_contest(player, &options, contest)?,
            None => arrange_puzzle(player, &options)?,
        };
        online::check_options(&options, mode, purpose)?;
        let _place =
            if options.listed { Some(self.place_in_lobby(player.key).await?) } else { None };
        let now = self.clock.now();
        let setup = SessionSetup {
            id: id.clone(),
            revision: revision.record.key,
            rules_version: revision.level.game().rules_version,
            purpose,
            seed_chosen: options.seed.is_some(),
            day_ends_at: daily.as_ref().map(|daily| daily.day.end()),
            seed: options.seed.or(daily.map(|daily| daily.seed)).unwrap_or_else(random::seed),
            mode,
            turn_seconds,
            pace: options.pace,
            invitation: (mode == Some(Mode::Online)).then(random::secret),
            listed_until: options.listed.then(|| access::challenge_lapses_at(options.pace, now)),
            rematch_of,
            created_at: now,
        };
        let take = |(seat, occupant)| SeatRecord { seat, occupant, taken_at: now };
        // Held from before it is stored, so that nobody can load it and move in between.
        let slot = self.cache.hold(id.as_str()).await;
        let record = self.store.write.add_session(setup, seats.into_iter().map(take).collect());
        let live = Live::start(record.await?, revision);
        self.announce(&live);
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
    require(
        *options == only_a_seed,
        "A puzzle has no `mode`, `difficulty`, `side`, `timed`, `pace` or `listed`.",
    )?;
    let seats = vec![(Seat::FIRST, Occupant::Player(player.clone()))];
    Ok(Arrangement { mode: None, turn_seconds: None, seats })
}

fn arrange_contest(
    player: &PlayerRecord,
    options: &SessionOptions,
    contest: ContestSettings,
) -> Result<Arrangement> {
    let mode = choose(options.mode, contest.info.modes, "This game does not have that `mode`.")?;
    let side = choose(options.side, contest.info.sides, "This game does not offer that `side`.")?;
    let turn_seconds = contest.turn_seconds(options.timed);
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
    // A pace of days would mean nothing if the level's clock passed the turn after seconds.
    let turn_seconds = turn_seconds.filter(|_| options.pace.is_none());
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
