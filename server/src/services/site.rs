//! The site's name.

use tokio::sync::RwLock;
use turnstone_shared::api::SiteSettings;

use super::access::Admin;
use crate::platform::error::Result;
use crate::platform::names;
use crate::store::{Store, Writer};

pub struct Site {
    write: Writer,
    /// Every page asks for it, so it is kept in memory. `None` until an admin gives one.
    name: RwLock<Option<String>>,
}

impl Site {
    pub async fn load(store: &Store) -> Result<Self> {
        Ok(Self { write: store.write.clone(), name: store.read.site_name().await?.into() })
    }

    /// An admin's text, to be escaped wherever it is shown.
    pub async fn name(&self) -> String {
        self.name.read().await.as_deref().unwrap_or(SiteSettings::DEFAULT_NAME).to_owned()
    }

    /// A blank name brings back the default.
    pub async fn rename(&self, admin: &Admin, typed: &str) -> Result<()> {
        let name = (!typed.trim().is_empty()).then(|| names::tidy(typed)).transpose()?;
        // Held over the write, so that of two admins the same one wins here and on the disk.
        let mut kept = self.name.write().await;
        self.write.set_site_name(name.as_deref()).await?;
        tracing::info!(admin = admin.player().id.as_str(), name, "named the site");
        *kept = name;
        Ok(())
    }
}
