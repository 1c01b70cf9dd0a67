//! Collections of levels.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{Collection, CollectionEdit, CollectionId, OwnCollection};

use crate::net::http::Request;
use crate::net::{Failure, Listing};

pub fn own_collections() -> Listing<OwnCollection> {
    Listing::new("/collections", Query::new())
}

pub async fn collection(id: &CollectionId) -> Result<Collection, Failure> {
    Request::get(&format!("/collections/{}", segment(id))).fetch().await
}

pub async fn create_collection(edit: &CollectionEdit) -> Result<OwnCollection, Failure> {
    Request::post("/collections").json(edit).fetch().await
}

pub async fn edit_collection(
    id: &CollectionId,
    edit: &CollectionEdit,
) -> Result<OwnCollection, Failure> {
    Request::put(&format!("/collections/{}", segment(id))).json(edit).fetch().await
}

pub async fn delete_collection(id: &CollectionId) -> Result<(), Failure> {
    Request::delete(&format!("/collections/{}", segment(id))).send().await
}
