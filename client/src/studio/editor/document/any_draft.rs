//! A draft with its game's types erased, so that the editor is compiled once.

use std::sync::Arc;

use leptos::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use turnstone_client_logic::editing::{
    self, Changes, Clip, ClipError, Motion, Transform, clearing,
};
use turnstone_shared::api::review::Reading;
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::GameInfo;
use turnstone_shared::core::json::Json;
use turnstone_shared::core::problem::Findings;
use turnstone_shared::engine::level_file::{self, Header};
use turnstone_shared::games::charges::Charges;
use turnstone_shared::games::ctf::Ctf;
use turnstone_shared::games::grid::Grid;
use turnstone_shared::games::mines::Mines;
use turnstone_shared::games::reactor::Reactor;

use crate::kit::replay::{NewReplayBoard, ReplayBoard};
use crate::kit::tools::{Stroke, Tools};
use crate::kit::{Area, svg_art};

/// The games that have tools.
static REGISTRY: &[fn() -> Arc<dyn AnyDraft>] = &[
    Typed::<Charges>::blank,
    Typed::<Grid>::blank,
    Typed::<Reactor>::blank,
    Typed::<Mines>::blank,
    Typed::<Ctf>::blank,
];

/// A new level of a game.
pub fn blank(game: &str) -> Option<Arc<dyn AnyDraft>> {
    REGISTRY.iter().map(|blank| blank()).find(|draft| draft.game().info.id == game)
}

/// What is the same for every draft of a game.
pub struct GameTools {
    pub info: GameInfo,
    pub tools: Vec<ToolInfo>,
    pub layers: &'static [&'static str],
    pub shortest_side: Option<i32>,
    pub is_simulation: bool,
    pub board_transform: fn(Transform) -> Transform,
    pub is_text_row: fn(&str) -> bool,
    pub replay_board: NewReplayBoard,
}

#[derive(Clone, Copy)]
pub struct ToolInfo {
    pub name: &'static str,
    pub help: &'static str,
    pub layer: usize,
    pub stroke: Stroke,
}

#[derive(Clone, PartialEq)]
pub enum Edit {
    Apply { tool: usize, cells: Vec<Cell> },
    Erase { layer: usize, cells: Vec<Cell> },
    Shift { layer: usize, area: Area, by: (i32, i32) },
    Resize(Area),
    // The rest act on every layer.
    Clear(Area),
    Move(Motion),
    Paste(Arc<Clip>, Motion),
    Transform(Transform),
}

/// A draft never changes: an edit makes another. See [`Tools`] and [`editing`] for the
/// functions of the same names.
pub trait AnyDraft: Send + Sync {
    fn game(&self) -> GameTools;
    fn name(&self) -> &str;
    /// The level file, compact.
    fn write(&self) -> Json;
    /// The same with its blank rows written out.
    fn write_with_blank_rows(&self) -> Json;
    /// Another draft of this game, from a level file that fits its schema.
    fn read(&self, file: &Value) -> Option<Arc<dyn AnyDraft>>;
    /// The same, as the tools would rewrite it, if that would drop what an error is about. A row
    /// that is too long for the board is one such thing.
    fn read_if_lossy(&self, file: &Value) -> Option<Arc<dyn AnyDraft>>;
    fn edited(&self, edit: &Edit) -> Arc<dyn AnyDraft>;
    fn extent(&self) -> Area;
    fn draw(&self, layer: usize) -> AnyView;
    fn ground(&self, cell: Cell) -> String;
    fn attached(&self, cell: Cell) -> Vec<(String, String)>;
    fn opening(&self, actions: &[Value]) -> (String, Vec<Cell>);
    fn copy(&self, area: Area) -> Clip;
    fn accepts(&self, clip: &Clip) -> Result<(), ClipError>;
    fn left_out(&self, clip: &Clip, motion: Motion) -> Vec<&'static str>;
    fn asymmetry(&self, transform: Transform) -> Option<&'static str>;
    /// Between any two levels of this game.
    fn changes(&self, before: &Reading, after: &Reading) -> Option<Changes>;
}

struct Typed<G: Tools> {
    header: Header,
    draft: G::Draft,
}

impl<G: Tools> Typed<G> {
    fn blank() -> Arc<dyn AnyDraft> {
        Arc::new(Self { header: Header::default(), draft: G::blank() })
    }
}

impl<G: Tools> AnyDraft for Typed<G> {
    fn game(&self) -> GameTools {
        let tools = G::TOOLS.iter().map(|tool| ToolInfo {
            name: tool.name,
            help: tool.help,
            layer: tool.layer,
            stroke: tool.stroke,
        });
        GameTools {
            info: G::INFO,
            tools: tools.collect(),
            layers: G::LAYERS,
            shortest_side: G::SHORTEST_SIDE,
            is_simulation: G::IS_SIMULATION,
            board_transform: G::board_transform,
            is_text_row: G::is_text_row,
            replay_board: ReplayBoard::new::<G>,
        }
    }

    fn name(&self) -> &str {
        &self.header.name
    }

    fn write(&self) -> Json {
        level_file::write::<G>(&self.header, &self.draft)
    }

    fn write_with_blank_rows(&self) -> Json {
        let mut draft = self.draft.clone();
        G::add_blank_rows(&mut draft);
        level_file::write::<G>(&self.header, &draft)
    }

    fn read(&self, file: &Value) -> Option<Arc<dyn AnyDraft>> {
        let header = Header::deserialize(file).ok()?;
        let mut draft = G::Draft::deserialize(file).ok()?;
        G::tidy(&mut draft);
        Some(Arc::new(Self { header, draft }))
    }

    fn read_if_lossy(&self, file: &Value) -> Option<Arc<dyn AnyDraft>> {
        let header = Header::deserialize(file).ok()?;
        let mut draft = G::Draft::deserialize(file).ok()?;
        let as_written = errors::<G>(&draft);
        if as_written.is_empty() {
            return None;
        }
        G::tidy(&mut draft);
        // Moving nothing still writes out each layer as any tool would.
        editing::relocate_every_layer::<G>(&mut draft, &Some);
        let rewritten = errors::<G>(&draft);
        if as_written.iter().all(|error| rewritten.contains(error)) {
            return None;
        }
        Some(Arc::new(Self { header, draft }))
    }

    fn edited(&self, edit: &Edit) -> Arc<dyn AnyDraft> {
        let mut draft = self.draft.clone();
        match *edit {
            Edit::Apply { tool, ref cells } => (G::TOOLS[tool].apply)(&mut draft, cells),
            Edit::Erase { layer, ref cells } => G::relocate(&mut draft, layer, &clearing(cells)),
            Edit::Shift { layer, area, by } => {
                let motion = Motion::in_place(area, Transform::NONE).shifted(by);
                G::relocate(&mut draft, layer, &motion.covering());
            }
            Edit::Resize(area) => G::resize(&mut draft, area),
            Edit::Clear(area) => editing::clear::<G>(&mut draft, area),
            Edit::Move(motion) => editing::move_area::<G>(&mut draft, motion),
            Edit::Paste(ref clip, motion) => clip.paste::<G>(&mut draft, motion),
            Edit::Transform(transform) => editing::transform_level::<G>(&mut draft, transform),
        }
        Arc::new(Self { header: self.header.clone(), draft })
    }

    fn extent(&self) -> Area {
        G::extent(&self.draft)
    }

    fn draw(&self, layer: usize) -> AnyView {
        svg_art(G::INFO.id, G::draw(&self.draft, layer).into_any())
    }

    fn ground(&self, cell: Cell) -> String {
        G::ground(&self.draft, cell)
    }

    fn attached(&self, cell: Cell) -> Vec<(String, String)> {
        G::attached(&self.draft, cell)
    }

    fn opening(&self, actions: &[Value]) -> (String, Vec<Cell>) {
        let actions: Vec<_> = actions.iter().flat_map(G::Action::deserialize).collect();
        G::opening(&self.draft, &actions)
    }

    fn copy(&self, area: Area) -> Clip {
        Clip::copy::<G>(&self.draft, area)
    }

    fn accepts(&self, clip: &Clip) -> Result<(), ClipError> {
        clip.contents::<G>().map(drop)
    }

    fn left_out(&self, clip: &Clip, motion: Motion) -> Vec<&'static str> {
        clip.left_out::<G>(&self.draft, motion)
    }

    fn asymmetry(&self, transform: Transform) -> Option<&'static str> {
        G::asymmetry(&self.draft, transform)
    }

    fn changes(&self, before: &Reading, after: &Reading) -> Option<Changes> {
        editing::changes::<G>(before, after)
    }
}

fn errors<G: Tools>(draft: &G::Draft) -> Vec<String> {
    let mut findings = Findings::default();
    G::check(draft, &mut findings);
    findings.errors.into_iter().map(|error| error.message).collect()
}
