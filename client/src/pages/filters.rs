//! A page's filters, which live in its address so that a filtered page can be linked to.
//!
//! The router's own map of the query decodes each value twice, so the text is read instead.

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_navigate, use_url};
use turnstone_client_logic::query::Query;

/// The part of the query that has these keys.
pub fn watch(keys: &'static [&'static str]) -> Memo<Query> {
    let url = use_url();
    Memo::new(move |_| Query::parse(url.read().search()).only(keys))
}

/// Empty if the key is not there.
pub fn value(key: &str) -> String {
    Query::parse(use_url().read_untracked().search()).get(key).unwrap_or_default().to_owned()
}

/// Sets one key. An empty value removes it.
pub fn setter(key: &'static str) -> Box<dyn Fn(String)> {
    let rewrite = rewriter();
    Box::new(move |value| rewrite(&|query| query.set(key, &value)))
}

pub type Rewriter = Box<dyn Fn(&dyn Fn(Query) -> Query)>;

/// Changes the query, without a new entry in the browser's history.
pub fn rewriter() -> Rewriter {
    let url = use_url();
    let navigate = use_navigate();
    Box::new(move |change| {
        let url = url.get_untracked();
        let address = format!("{}{}", url.path(), change(Query::parse(url.search())));
        navigate(&address, NavigateOptions { replace: true, scroll: false, ..Default::default() });
    })
}
