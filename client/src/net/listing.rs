//! The API's lists, which come a page at a time.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use turnstone_client_logic::offline::Call;
use turnstone_client_logic::query::Query;
use turnstone_shared::api::Page;
use turnstone_shared::core::json::Json;

use super::Failure;
use super::http::Request;

/// A list of `T` that has yet to be fetched.
pub struct Listing<T> {
    pages: Pages,
    item: PhantomData<fn() -> T>,
}

impl<T: DeserializeOwned> Listing<T> {
    pub(super) fn new(path: &str, query: Query) -> Self {
        Self { pages: Pages { path: path.to_owned(), query, call: None }, item: PhantomData }
    }

    /// See [`Request::known_as`]. Only for a list of which one page is ever read.
    pub(super) fn known_as(mut self, call: impl Into<Option<Call>>) -> Self {
        self.pages.call = call.into();
        self
    }

    pub async fn first_page(self) -> Result<Vec<T>, Failure> {
        Self::read(&self.pages.fetch(None).await?.items)
    }

    pub async fn all(self) -> Result<Vec<T>, Failure> {
        Self::read(&self.pages.all().await?)
    }

    pub fn into_pages(self) -> Pages {
        self.pages
    }

    fn read(items: &[Json]) -> Result<Vec<T>, Failure> {
        items.iter().map(|item| Ok(serde_json::from_str(item.get())?)).collect()
    }
}

/// A [`Listing`] with its items left as JSON, so that paging is compiled once.
#[derive(Clone)]
pub struct Pages {
    path: String,
    query: Query,
    call: Option<Call>,
}

impl Pages {
    pub async fn fetch(&self, cursor: Option<&str>) -> Result<Page<Json>, Failure> {
        let query = self.query.clone().with_optional("cursor", cursor);
        Request::get(&format!("{}{query}", self.path)).known_as(self.call.clone()).fetch().await
    }

    async fn all(&self) -> Result<Vec<Json>, Failure> {
        let Page { mut items, mut next } = self.fetch(None).await?;
        while let Some(cursor) = next {
            let page = self.fetch(Some(&cursor)).await?;
            items.extend(page.items);
            next = page.next;
        }
        Ok(items)
    }
}
