//! What must hold for any input. Each check panics at a fault, and otherwise says whether the input
//! was accepted. `tests/fuzzed.rs` includes this file too.

use serde_json::Value;
use turnstone_shared::api::pack_file::Pack;
use turnstone_shared::api::{Film, Shot, Vantage};
use turnstone_shared::core::game::{Seat, Setup};
use turnstone_shared::engine::erased::{AnyLevel, AnyRun};
use turnstone_shared::engine::level_file::{Loaded, Source, indent};
use turnstone_shared::engine::replay::Replay;
use turnstone_shared::engine::search::unwatched;
use turnstone_shared::games;

/// A level file is refused with a reason, or else can be stored, read back and started.
pub fn level(file: &[u8]) -> bool {
    let Ok(source) = Source::decode(file) else { return false };
    let Ok(game) = games::named_by(&source) else { return false };
    game.salvage(&source);
    let Loaded { header, level, .. } = match game.load(&source) {
        Ok(loaded) => loaded,
        Err(problems) => {
            assert!(!problems.is_empty(), "refused without a reason");
            return false;
        }
    };
    let stored = level.normalised(&header);
    let read_back = games::load_level(stored.get().as_bytes()).expect("its normal form is refused");
    assert_eq!(read_back.level.normalised(&read_back.header).get(), stored.get());
    let download = indent(level.with_blank_rows(&header).get());
    let downloaded = games::load_level(download.as_bytes()).expect("its download is refused");
    assert_eq!(downloaded.level.normalised(&downloaded.header).get(), stored.get());
    assert_eq!(read_back.level.board().get(), level.board().get());
    let [first, second] = [&level, &read_back.level].map(|level| level.start(&Setup::default()));
    assert_eq!(position(&*level, &*first), position(&*level, &*second));
    level.solver();
    true
}

/// A pack file is refused with a reason, or else is written in a form that reads back the same.
pub fn pack(file: &[u8]) -> bool {
    let rewrite = |file: &[u8]| {
        Pack::read(file)?.try_map(|carried| carried.check(&mut unwatched)).map(|pack| pack.write())
    };
    match rewrite(file) {
        Ok(written) => {
            assert_eq!(rewrite(written.as_bytes()).expect("what it wrote is refused"), written);
            true
        }
        Err(problems) => {
            assert!(!problems.is_empty(), "refused without a reason");
            false
        }
    }
}

/// A replay file is refused, or else can be shown.
pub fn replay(file: &[u8]) -> bool {
    let show = |replay: Replay| {
        let Loaded { header, level, .. } = games::load_replay_level(&replay)?;
        replay.play_through(&*level, |_, run| _ = Shot::of(run, Vantage::Full))?;
        Ok(Film::without_shots(&replay, &*level, header.name))
    };
    Replay::read(file).and_then(show).is_ok()
}

/// The input is a level file, a zero byte, and an action on each line. A refused action changes
/// nothing, and an accepted one has the same effect when it is replayed from the log.
pub fn actions(input: &[u8]) -> bool {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    let (Some(file), Some(lines)) = (parts.next(), parts.next()) else { return false };
    let Ok(Loaded { level, .. }) = games::load_level(file) else { return false };
    let mut run = level.start(&Setup::default());
    let mut replayed = level.start(&Setup::default());
    let mut are_all_accepted = true;
    for line in lines.split(|&byte| byte == b'\n') {
        let Ok(action) = serde_json::from_slice::<Value>(line) else { continue };
        let seat = run.to_move().unwrap_or(Seat::FIRST);
        match run.apply(seat, &action) {
            Ok(logged) => {
                let canonical = level.canonical(&action).expect("a retry cannot be read");
                assert_eq!(canonical.get(), logged.get());
                let logged = serde_json::from_str(logged.get()).expect("the log cannot be read");
                replayed.replay(seat, &logged).expect("the log is refused");
            }
            Err(_) => are_all_accepted = false,
        }
        assert_eq!(run.digest(), replayed.digest());
    }
    assert_eq!(position(&*level, &*run), position(&*level, &*replayed));
    are_all_accepted
}

/// All that the seats are shown, with the digest.
fn position(level: &dyn AnyLevel, run: &dyn AnyRun) -> String {
    let legal_moves = |seat| run.as_contest().map(|contest| contest.legal_moves(seat));
    let shown = |&seat| (run.view(seat), run.events(seat), legal_moves(seat));
    let seats: Vec<_> = level.game().kind.seats().iter().map(shown).collect();
    format!("{} {seats:?}", run.digest())
}
