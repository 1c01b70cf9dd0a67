//! What every game must do, checked on its shipped levels with seeded random play.
//!
//! A game joins with a line below. Its playthrough is then recorded, and recorded again after a
//! deliberate change of rules, by `TURNSTONE_RECORD=1 cargo test -p turnstone-shared conformance`.

mod laws;
mod player;
mod playthrough;
mod secrets;
mod shipped;

pub(crate) use self::secrets::Secretive;
pub(crate) use self::shipped::Shipped;
use crate::games;

join!(charges, games::charges::Charges, player::puzzle_moves);
join!(grid, games::grid::Grid, player::puzzle_moves);
join!(reactor, games::reactor::Reactor, player::puzzle_moves);
join!(mines, games::mines::Mines, player::contest_moves, secrets::no_secret_leaks);
join!(ctf, games::ctf::Ctf, player::contest_moves, secrets::no_secret_leaks);

/// Makes a module of tests for one game. `$moves` lists some of the moves from a position, and
/// any laws after it are checked as well as those for all games.
macro_rules! join {
    ($id:ident, $game:ty, $moves:path $(, $module:ident::$law:ident)*) => {
        mod $id {
            use super::*;

            join!(@each $game, $moves:
                laws::a_refusal_changes_nothing,
                laws::a_replay_gives_the_same_digests,
                laws::undo_redo_and_restart_retrace_the_line,
                laws::normalising_is_a_fixed_point_and_plays_the_same,
                laws::wire_types_survive_json,
                laws::a_prediction_agrees_with_the_rules,
                laws::proofs_win,
                playthrough::the_recorded_playthrough_still_holds
                $(, $module::$law)*
            );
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
    for game in games::all() {
        let id = game.info().id;
        let has_joined = playthrough::is_recording() || playthrough::path(id).exists();
        assert!(has_joined, "`{id}` has no playthrough: see shared/src/conformance/mod.rs");
    }
}
