//! The server's stand-in for offline play. It is in this module because the rules are, but a page
//! calls it directly, on its own thread.

use turnstone_client_logic::offline;
use turnstone_shared::core::json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct StandIn(offline::StandIn);

#[wasm_bindgen]
impl StandIn {
    /// Takes the reply to `GET /offline/levels`.
    #[wasm_bindgen(constructor)]
    pub fn new(levels: &str) -> Result<Self, JsError> {
        Ok(Self(offline::StandIn::new(serde_json::from_str(levels)?)))
    }

    /// Takes an [`offline::Question`] as JSON, and gives any [`offline::Answer`] as JSON.
    pub fn answer(&mut self, question: &str) -> Result<Option<String>, JsError> {
        let answer = self.0.answer(serde_json::from_str(question)?);
        Ok(answer.map(|answer| json(&answer).get().to_owned()))
    }
}
