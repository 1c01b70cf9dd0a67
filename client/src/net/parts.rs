//! Parts of the client that are downloaded when they are first needed.
//!
//! The build moves into a part whatever only that part can reach. So a plain call from outside
//! brings the code back into the first download.

use super::Failure;
use super::http::Request;

/// A future of a value, which is worked out once the part called `$name` has arrived.
macro_rules! from_part {
    ($name:ident, $type:ty, $value:expr) => {{
        #[cfg(feature = "split")]
        #[wasm_split_helpers::wasm_split($name, fallible)]
        fn value() -> Result<$type, wasm_split_helpers::SplitLoaderError> {
            Ok($value)
        }

        #[cfg(not(feature = "split"))]
        async fn value() -> Result<$type, std::convert::Infallible> {
            Ok($value)
        }

        async { $crate::net::parts::or_failure(value().await.ok()).await }
    }};
}

pub(crate) use from_part;

/// An upgraded server no longer has this build's parts, and any reply of its reloads the page.
pub async fn or_failure<T>(loaded: Option<T>) -> Result<T, Failure> {
    if loaded.is_none() {
        Request::get("/whoami").send().await?;
    }
    loaded.ok_or(Failure::Unreachable)
}
