//! Exporting and importing pack files.

use turnstone_client_logic::query::{Query, segment};
use turnstone_shared::api::{CollectionId, PackImport};

use crate::net::Failure;
use crate::net::http::Request;

/// The file's text, which is saved as it comes so that it keeps its layout.
pub async fn export_pack(id: &CollectionId, spoil: bool) -> Result<String, Failure> {
    let query = Query::new().with("spoil", &spoil);
    Request::get(&format!("/collections/{}/pack{query}", segment(id))).patient().text().await
}

pub async fn import_pack(file: &[u8], replace: bool) -> Result<PackImport, Failure> {
    let query = Query::new().with("replace", &replace);
    Request::post(&format!("/packs{query}")).file(file).patient().fetch().await
}
