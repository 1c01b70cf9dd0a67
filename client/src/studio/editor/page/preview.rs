//! Watching a line of play on the game's own board.

use std::sync::Arc;

use leptos::ev;
use leptos::prelude::*;
use serde_json::Value;
use turnstone_shared::api::review::{MoveList, Preview};
use turnstone_shared::core::cell::Cell;
use turnstone_shared::core::game::{Seat, Status};
use turnstone_shared::core::simulation::Advance;

use crate::games;
use crate::kit::replay::{ButtonStyle, Recording, ReplayPlayer};
use crate::kit::{Controller, Press};
use crate::studio::editor::Editor;
use crate::studio::editor::document::UndoMode;
use crate::ui::{Icon, icon_button, text_button};

const PAUSE_MILLIS: u32 = 550;
const BUTTONS: ButtonStyle =
    ButtonStyle { back_label: "Move before", forward_label: "Move after", play_class: "" };

#[derive(Clone)]
pub struct OpenPreview {
    preview: Arc<Preview>,
    /// The actions that it shows.
    script: Vec<Value>,
    subject: Subject,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Solution,
    CarelessWin,
    /// Time passing with nobody at the controls, a step or a pulse at a time.
    Idling,
}

impl Editor {
    pub fn watch(self, solution: &MoveList) {
        self.open_preview(solution.concat(), Subject::Solution);
    }

    pub fn watch_careless_win(self, line: &MoveList) {
        self.open_preview(line.concat(), Subject::CarelessWin);
    }

    fn advance(self, by: Advance) {
        let mut script = self.preview.get_untracked().map(|it| it.script).unwrap_or_default();
        script.extend(serde_json::to_value(by));
        self.open_preview(script, Subject::Idling);
    }

    fn open_preview(self, script: Vec<Value>, subject: Subject) {
        self.review.preview(script.clone(), move |preview| {
            let preview = Arc::new(preview);
            self.preview.set(Some(OpenPreview { preview, script: script.clone(), subject }));
        });
    }

    /// Makes the end of a preview the level's start.
    fn start_from(self, exported: &Value) {
        let mut file = exported.clone();
        for key in ["id", "name"] {
            file[key] = self.document.file.read_untracked()[key].clone();
        }
        if let Some(draft) = self.document.draft_now().read(&file) {
            self.change(draft, UndoMode::Separate);
        }
        self.preview.set(None);
    }
}

struct NoInput;

impl Controller for NoInput {
    fn press(&self, _: Press) {}

    fn describe(&self, cell: Cell) -> String {
        cell.to_string()
    }
}

/// `None` if the preview cannot be read.
pub fn page(editor: Editor, OpenPreview { preview, subject, .. }: &OpenPreview) -> Option<AnyView> {
    let (game, board) = editor.game.with_value(|game| (game.info.id, game.replay_board));
    let last = preview.shots.len().checked_sub(1)? as u32;
    let recording = Recording {
        board: &preview.board,
        seat: Seat::FIRST,
        shots: (0..).zip(preview.shots.iter().cloned()).collect(),
        kept: vec![true; last as usize],
        pause_millis: PAUSE_MILLIS,
    };
    // Idling opens one short of the end, so that its latest step is seen to happen.
    let start = if *subject == Subject::Idling { last.saturating_sub(1) } else { 0 };
    let (player, mut scene) = ReplayPlayer::open(board, recording, start)?;
    scene.controller = Arc::new(NoInput);
    let (title, buttons) = match subject {
        Subject::Solution | Subject::CarelessWin => {
            player.play_or_pause();
            let title = if *subject == Subject::Solution { "Solution" } else { "A careless win" };
            (title, player.buttons(BUTTONS))
        }
        Subject::Idling => {
            player.go_to(Some(last));
            ("Left alone", idling_buttons(editor, preview))
        }
    };

    let close = move || editor.preview.set(None);
    let escape = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Escape" {
            close();
        }
    });
    on_cleanup(move || escape.remove());

    let preview = Arc::clone(preview);
    let header = vec![
        icon_button(Icon::BACK, "Back to the editor", "quiet", true, close),
        player.title(title, Box::new(move |position| caption(game, &preview, position as usize))),
    ];
    let footer = view! {
        <footer class="toolbar"><div class="tools">{buttons}{text_button("primary", "Edit", close)}</div></footer>
    };
    Some(player.page(&format!("solution-preview {game}"), header, scene, footer.into_any()))
}

fn caption(game: &str, preview: &Preview, position: usize) -> String {
    let result = match preview.shots[position].status {
        Status::Playing => "",
        Status::Won => ": won",
        Status::Lost => ": lost",
        Status::Draw => ": drawn",
    };
    format!("{} {}{result}", games::turn_word(game), preview.turns[position])
}

fn idling_buttons(editor: Editor, preview: &Preview) -> Vec<AnyView> {
    if preview.shots.last().is_none_or(|shot| shot.status != Status::Playing) {
        return Vec::new();
    }
    let start_here = |file: Value| text_button("", "Start here", move || editor.start_from(&file));
    let mut buttons = advance_buttons(editor);
    buttons.extend(preview.exported.clone().map(start_here));
    buttons
}

pub fn advance_buttons(editor: Editor) -> Vec<AnyView> {
    let button = |(label, by)| text_button("repeats", label, move || editor.advance(by));
    [("Step", Advance::Step), ("Pulse", Advance::Pulse)].map(button).into()
}
