//! How each game looks on a poster: a plainer copy of its board in the client, in the light theme.

mod charges;
mod ctf;
mod grid;
mod mines;
mod reactor;

use turnstone_shared::api::Picture;
use turnstone_shared::core::game::Game;
use turnstone_shared::core::json::parse;
use turnstone_shared::games::charges::Charges;
use turnstone_shared::games::ctf::Ctf;
use turnstone_shared::games::grid::Grid;
use turnstone_shared::games::mines::Mines;
use turnstone_shared::games::reactor::Reactor;

use super::drawing::{Area, Colour, Drawing};

pub static ALL: [Art; 5] = [
    Art::of::<Charges>(),
    Art::of::<Grid>(),
    Art::of::<Reactor>(),
    Art::of::<Mines>(),
    Art::of::<Ctf>(),
];

pub fn find(game: &str) -> Option<&'static Art> {
    ALL.iter().find(|art| art.game == game)
}

trait Illustrated: Game {
    /// What its first mascot stands on in the site's own poster.
    const TINT: Colour;

    /// The view is always of an opening, so what only happens later needs no drawing.
    fn scene(board: &Self::Board, view: &Self::View) -> Scene;

    /// Two pieces that stand for the game, each filling a cell around the origin.
    fn mascots() -> [Drawing; 2];
}

pub struct Scene {
    pub area: Area,
    pub board: Drawing,
    pub backdrop: Backdrop,
}

/// The colours of the landscape behind a board.
#[derive(Clone, Copy)]
pub struct Backdrop {
    pub sky: Colour,
    /// At the horizon.
    pub haze: Colour,
    /// What the hills tend to as they come nearer.
    pub shade: Colour,
    pub is_night: bool,
}

impl Backdrop {
    const fn by_day([sky, haze, shade]: [Colour; 3]) -> Self {
        Self { sky, haze, shade, is_night: false }
    }
}

/// An [`Illustrated`] game with its types erased.
pub struct Art {
    game: &'static str,
    pub tint: Colour,
    pub scene: fn(&Picture) -> serde_json::Result<Scene>,
    pub mascots: fn() -> [Drawing; 2],
}

impl Art {
    const fn of<G: Illustrated>() -> Self {
        Self {
            game: G::INFO.id,
            tint: G::TINT,
            scene: |picture| Ok(G::scene(&parse(&picture.board)?, &parse(&picture.view)?)),
            mascots: G::mascots,
        }
    }
}

#[cfg(test)]
mod tests {
    use turnstone_shared::games;

    use crate::services::catalog::{picture, shipped};

    #[test]
    fn every_shipped_level_of_every_game_has_a_scene_of_sound_paths() {
        assert!(games::all().all(|game| super::find(game.info().id).is_some()));
        for shipped in shipped::campaigns().unwrap().iter().flat_map(|it| &it.levels) {
            let art = super::find(shipped.level.game().id).unwrap();
            let scene = (art.scene)(&picture(&*shipped.level)).unwrap();
            assert!(scene.board.0.len() > 10);
            for (_, shape) in &scene.board.0 {
                assert_eq!(zeno::validate_svg(&shape.path), Ok(()), "{}", shape.path);
            }
        }
    }
}
