//! The editor's web worker: [`turnstone_shared::api::review`], with a clock and a way to answer.
//!
//! It cannot hear a message while it works, so the page cancels a job by ending the worker.

mod stand_in;

use turnstone_shared::api::review;
use turnstone_shared::core::json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(reply: &str);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Takes a [`review::Job`] as JSON, and posts each [`review::Reply`] as JSON.
#[wasm_bindgen]
pub fn work(job: &str) -> Result<(), JsError> {
    let job = serde_json::from_str(job)?;
    review::run(&job, &|| now() as u64, &mut |reply| post_message(json(&reply).get()));
    Ok(())
}
