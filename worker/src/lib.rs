//! The editor's web worker: [`turnstone_shared::review`], with a clock and a way to answer.
//!
//! It cannot hear a message while it works, so the page cancels a job by ending the worker.

use turnstone_shared::erased::json;
use turnstone_shared::review;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(report: &str);

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Takes a [`review::Job`] as JSON, and posts each [`review::Report`] as JSON.
#[wasm_bindgen]
pub fn work(job: &str) -> Result<(), JsError> {
    let job = serde_json::from_str(job)?;
    review::carry_out(&job, &|| now() as u64, &mut |report| post_message(json(&report).get()));
    Ok(())
}
