//! Paging through a list whose order can change, so that no row makes a lasting cursor.

use turnstone_shared::api::Page;

#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub offset: u32,
    pub limit: u16,
}

impl Window {
    /// How many rows to ask for: one too many, which shows whether there is another page.
    pub(super) fn rows(self) -> u32 {
        u32::from(self.limit) + 1
    }

    pub(super) fn page<T>(self, mut items: Vec<T>) -> Page<T> {
        let has_more = items.len() > self.limit.into();
        items.truncate(self.limit.into());
        let next = has_more.then(|| self.offset.saturating_add(self.limit.into()).to_string());
        Page { items, next }
    }
}
