//! Reading a long list a page at a time.

/// A page by its place, for a list whose order can change, so that no row makes a lasting cursor.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub offset: u32,
    pub limit: u16,
}

pub struct Paged<T> {
    pub rows: Vec<T>,
    /// The cursor of the next page, if there is one.
    pub next: Option<String>,
}

impl Window {
    /// How many rows to ask for: one too many, which shows whether there is another page.
    pub(super) fn rows(self) -> u32 {
        u32::from(self.limit) + 1
    }

    pub(super) fn page<T>(self, mut rows: Vec<T>) -> Paged<T> {
        let has_more = rows.len() > self.limit.into();
        rows.truncate(self.limit.into());
        let next = has_more.then(|| self.offset.saturating_add(self.limit.into()).to_string());
        Paged { rows, next }
    }
}
