//! Reading the page's address, and going to another.

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_navigate, use_params_map};
use turnstone_client_logic::address::Address;
use turnstone_client_logic::query::Query;

/// The `:id` in the page's address, or nothing if it has none. It stays text here, since a memo of
/// each kind of id would add to the download.
pub fn id_in_address() -> Memo<String> {
    let params = use_params_map();
    Memo::new(move |_| params.read().get("id").unwrap_or_default())
}

/// The query in the address bar just now. It is not reactive, so a page can rewrite its own
/// address without loading again.
pub fn query_in_address() -> Query {
    Query::parse(&location().search().unwrap_or_default())
}

/// Goes to another page in place of this one, so that Back does not return here.
pub fn redirect(address: Address) -> AnyView {
    let navigate = use_navigate();
    Effect::new(move || {
        navigate(address.as_str(), NavigateOptions { replace: true, ..NavigateOptions::default() })
    });
    ().into_any()
}

/// A signal that leaves the page when it is set. Unlike the router, it is at hand after an `await`.
pub fn destination() -> RwSignal<Option<Address>> {
    let destination = RwSignal::new(None::<Address>);
    let navigate = use_navigate();
    Effect::new(move || {
        if let Some(address) = destination.get() {
            navigate(address.as_str(), NavigateOptions::default());
        }
    });
    destination
}
