//! The browser client, as the build script bundled it. The crate is internal and has no stable API.

use turnstone_server::http::Client;

pub static CLIENT: Client = include!(concat!(env!("OUT_DIR"), "/client.rs"));
