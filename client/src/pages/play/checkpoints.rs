//! Naming the present position of a puzzle, and going back to one that was named.

use leptos::prelude::*;
use turnstone_shared::api::{Checkpoint, CheckpointId, NewCheckpoint};
use turnstone_shared::core::game::Status;

use super::Play;
use crate::games;
use crate::kit::sound;
use crate::net::{Failure, api};
use crate::ui::{
    Icon, InputKind, Latest, Task, dialog, fixed_list, form, group, icon_button, live, paragraph,
    text_button, text_field,
};

const TITLE: &str = "Checkpoints";

/// Nothing, in a level that allows no undo.
pub(super) fn checkpoints_button(play: Play) -> Option<AnyView> {
    play.session.loaded.read_untracked().history.as_ref().filter(|it| it.allows_undo)?;
    let open = play.shows_checkpoints;
    let button = icon_button(Icon::BOOKMARK, TITLE, "quiet", true, move || open.set(true));
    Some((button, dialog(TITLE, open, move || untrack(|| sheet(play)))).into_any())
}

#[derive(Clone, Copy)]
struct Sheet {
    play: Play,
    checkpoints: RwSignal<Option<Vec<Checkpoint>>>,
    loading: Latest,
    task: Task,
}

fn sheet(play: Play) -> AnyView {
    let sheet = Sheet {
        play,
        checkpoints: RwSignal::new(None),
        loading: Latest::default(),
        task: Task::default(),
    };
    sheet.load();
    let list = live(move || {
        Some(match sheet.checkpoints.get()? {
            none if none.is_empty() => paragraph(
                "muted",
                "Name this position, try an idea, and come back to it from here.",
            ),
            all => fixed_list("rows checkpoints", all.into_iter().map(|it| sheet.row(it))),
        })
    });
    let errors = (sheet.loading.error_message(), sheet.task.error_message()).into_any();
    let is_playing = play.session.state.get_untracked().status == Status::Playing;
    let is_loaded = Memo::new(move |_| sheet.checkpoints.read().is_some());
    let naming = live(move || (is_playing && is_loaded.get()).then(|| untrack(|| sheet.naming())));
    group("stack", vec![list, errors, naming])
}

impl Sheet {
    fn load(self) {
        let id = self.play.session.id();
        self.loading
            .load(move || api::checkpoints(&id).all(), move |all| self.checkpoints.set(Some(all)));
    }

    fn naming(self) -> AnyView {
        let Play { session, shows_checkpoints, .. } = self.play;
        let name = RwSignal::new(self.unused_name());
        let save = move || {
            let (id, name) = (session.id(), name.get_untracked());
            async move {
                let seq = session.confirmed_seq().await?;
                api::set_checkpoint(&id, &NewCheckpoint { seq, name }).await?;
                if session.is_open() {
                    session.stage.announce("Checkpoint saved.".to_owned());
                    shows_checkpoints.set(false);
                }
                Ok(())
            }
        };
        form(vec![text_field("Name", InputKind::Text, name)], "Save this position", "primary", save)
    }

    /// A name that is in use would move its checkpoint.
    fn unused_name(self) -> String {
        let Play { game, session, .. } = self.play;
        let plain = format!("{} {}", games::turn_word(game.id), session.state.get().turns);
        let numbered = (2..).map(|number| format!("{plain} ({number})"));
        let all = self.checkpoints.get().unwrap_or_default();
        let mut names = [plain.clone()].into_iter().chain(numbered);
        names.find(|name| all.iter().all(|it| it.name != *name)).unwrap_or_default()
    }

    fn row(self, Checkpoint { id, name, turns }: Checkpoint) -> AnyView {
        let label = vec![
            paragraph("strong", &name),
            paragraph("byline", &format!("After {}", games::count_turns(self.play.game.id, turns))),
        ];
        let id = StoredValue::new(id);
        let (name, stakes) = (StoredValue::new(name), self.play.stakes);
        let go_back = move || self.task.run(go_back(self.play, id.get_value(), name.get_value()));
        let forget = move || self.task.run(self.forget(id.get_value()));
        let parts = vec![
            group("grow", label),
            text_button("", "Go back", move || stakes.warn(stakes.cost_of_going_back(), go_back)),
            icon_button(Icon::CLOSE, "Forget", "quiet", true, forget),
        ];
        parts.into_any()
    }

    async fn forget(self, id: CheckpointId) -> Result<(), Failure> {
        match api::delete_checkpoint(&id).await {
            Err(failure) if !failure.is_not_found() => return Err(failure),
            _ => self
                .checkpoints
                .try_update(|all| all.as_mut().map(|all| all.retain(|it| it.id != id))),
        };
        Ok(())
    }
}

async fn go_back(play: Play, id: CheckpointId, name: String) -> Result<(), Failure> {
    let session = play.session;
    session.confirmed_seq().await?;
    let returned = api::return_to_checkpoint(&id).await?;
    if session.is_open() {
        session.stage.animation.skip();
        play.take_all_back();
        sound::play(sound::BACK);
        session.adopt(returned);
        session.stage.announce(format!("Back at {name}."));
        play.shows_checkpoints.set(false);
    }
    Ok(())
}
