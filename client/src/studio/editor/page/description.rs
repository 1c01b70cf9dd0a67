//! The description and the tags in the Publish dialog. Like the title, they save themselves.

use leptos::prelude::*;
use turnstone_shared::api::{About, LevelId, OwnLevel};

use crate::net::{Failure, api};
use crate::ui::{AboutFields, Latest, live};

/// It outlasts the dialog, so that text which the server has refused is still there to be mended.
#[derive(Clone, Copy, Default)]
pub struct Description {
    fields: AboutFields,
    /// What the server has. `None` until that has been fetched.
    stored: RwSignal<Option<(LevelId, About)>>,
    loading: Latest,
    saving: Latest,
}

impl Description {
    /// A draft that was deleted elsewhere and saved anew is another level, and takes the text along.
    pub fn view(self, level: LevelId) -> AnyView {
        if self.stored.read_untracked().is_none() {
            self.load(level.clone());
        }
        let level = StoredValue::new(level);
        let is_loaded = Memo::new(move |_| self.stored.read().is_some());
        // They take their room from the start, so that no button moves as it is being pressed.
        let fields = live(move || {
            let fields = untrack(|| self.fields.view());
            view! { <fieldset class="stack" disabled={!is_loaded.get()}>{fields}</fieldset> }
        });
        let save = move |_| self.save_in_background(level.get_value());
        view! {
            <div class="stack" on:change=save>
                {fields}
                {self.loading.error_message()}
                {self.saving.error_message()}
            </div>
        }
        .into_any()
    }

    pub async fn save(self, level: &LevelId) -> Result<(), Failure> {
        match self.unsaved(level) {
            Some(about) => self.send(level.clone(), about).await,
            None => Ok(()),
        }
    }

    /// Even what the server has is sent, in case an earlier request is yet to change that.
    pub fn save_in_background(self, level: LevelId) {
        if self.stored.read_untracked().is_some() {
            let about = self.fields.typed();
            self.saving.store(move || self.send(level.clone(), about.clone()));
        }
    }

    pub fn unsaved(self, level: &LevelId) -> Option<About> {
        let stored = self.stored.try_get_untracked()??;
        let typed = self.fields.typed();
        (stored.0 != *level || stored.1 != typed).then_some(typed)
    }

    fn load(self, level: LevelId) {
        let request = move || {
            let level = level.clone();
            async move { Ok(api::draft(&level).await?.level) }
        };
        self.loading.load(request, move |OwnLevel { id, description, tags, .. }| {
            self.fields.fill(&description, &tags);
            self.stored.set(Some((id, About { description, tags })));
        });
    }

    async fn send(self, level: LevelId, about: About) -> Result<(), Failure> {
        api::set_about(&level, &about).await?;
        self.stored.try_set(Some((level, about)));
        Ok(())
    }
}
