//! What every game must do, checked on its shipped levels with seeded random play.
//!
//! A game joins with a line below. Its playthrough is then recorded, and recorded again after a
//! deliberate change of rules, by `TURNSTONE_RECORD=1 cargo test -p turnstone-shared conformance`.

mod laws;
mod player;
mod playthrough;
mod prediction;
mod secrets;
mod shipped;
mod simultaneous;

use self::prediction::Predicts;
pub(crate) use self::secrets::HasSecrets;
pub(crate) use self::shipped::Shipped;
use crate::core::game::{Game, GameInfo, GameKind};
use crate::games;

join! {
    charges: Puzzle(games::charges::Charges), predicts Everything;
    grid: Puzzle(games::grid::Grid), predicts Everything;
    reactor: Puzzle(games::reactor::Reactor), predicts SomeOfEach;
    mines: Contest(games::mines::Mines), predicts OnlyRefusals;
    ctf: Contest(games::ctf::Ctf), predicts Nothing;
}

/// Makes a module of tests for each game, and lists them all in `JOINED`.
///
/// The game's kind chooses its laws. So a contest does not compile here without [`HasSecrets`], and
/// no line can leave the secrets test out.
macro_rules! join {
    ($($id:ident: $kind:ident($game:ty), predicts $predicts:ident;)*) => {
        const JOINED: &[GameInfo] = &[$(<$game>::INFO),*];

        $(mod $id {
            use super::*;

            const _: () =
                assert!(matches!(<$game>::INFO.kind, GameKind::$kind), "it joins as the wrong kind");

            join!(@$kind $game, Predicts::$predicts);
        })*
    };
    (@Puzzle $game:ty, $predicts:expr) => {
        join!(@any $game, player::puzzle_moves, $predicts);
    };
    (@Contest $game:ty, $predicts:expr) => {
        join!(@any $game, player::contest_moves, $predicts);

        #[test]
        fn no_secret_leaks() {
            secrets::no_secret_leaks::<$game>();
        }

        #[test]
        fn simultaneous_moves_are_secret_and_in_no_order() {
            simultaneous::moves_are_secret_and_in_no_order::<$game>();
        }
    };
    (@any $game:ty, $moves:path, $predicts:expr) => {
        join!(@each $game, $moves:
            laws::a_refusal_changes_nothing,
            laws::a_replay_gives_the_same_digests,
            laws::undo_redo_and_restart_retrace_the_line,
            laws::normalising_is_a_fixed_point_and_plays_the_same,
            laws::wire_types_survive_json,
            laws::proofs_win,
            playthrough::the_recorded_playthrough_still_holds
        );

        #[test]
        fn a_prediction_agrees_with_the_rules() {
            prediction::agrees_with_the_rules::<$game>($moves, $predicts);
        }
    };
    (@each $game:ty, $moves:path: $($module:ident::$law:ident),*) => {$(
        #[test]
        fn $law() {
            $module::$law::<$game>($moves);
        }
    )*};
}
use join;

#[test]
fn every_registered_game_has_joined() {
    for game in games::all().map(|game| game.info()) {
        assert!(JOINED.contains(&game), "`{}` needs a line in conformance/mod.rs", game.id);
    }
}
