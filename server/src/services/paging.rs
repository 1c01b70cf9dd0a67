//! A page of rows as a page of the API.

use turnstone_shared::api::Page;

use crate::store::Paged;

pub fn page<R, T>(Paged { rows, next }: Paged<R>, item: impl FnMut(R) -> T) -> Page<T> {
    Page { items: rows.into_iter().map(item).collect(), next }
}
