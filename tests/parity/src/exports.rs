//! The wasm module's interface. Text crosses it a byte at a time, so no pointer does.

#![expect(unsafe_code, reason = "exporting a name counts as unsafe")]

use std::cell::RefCell;
use std::collections::VecDeque;

thread_local! {
    static BYTES: RefCell<VecDeque<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn push_byte(byte: u8) {
    BYTES.with_borrow_mut(|bytes| bytes.push_back(byte));
}

/// Replaces the scripts that were pushed with their transcript, and returns its length.
#[unsafe(no_mangle)]
extern "C" fn play_scripts() -> usize {
    BYTES.with_borrow_mut(|bytes| {
        let scripts = serde_json::from_slice::<Vec<_>>(bytes.make_contiguous());
        let transcript = scripts.map_err(Into::into).and_then(|it| crate::transcript(&it));
        *bytes = transcript.unwrap_or_else(|error| error.to_string()).into_bytes().into();
        bytes.len()
    })
}

#[unsafe(no_mangle)]
extern "C" fn pop_byte() -> u8 {
    BYTES.with_borrow_mut(|bytes| bytes.pop_front().unwrap_or(0))
}
