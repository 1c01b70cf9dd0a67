//! Files that are picked, dropped or pasted.

use turnstone_shared::core::text::Encoding;
use web_sys::{DataTransfer, File, HtmlInputElement, TextDecoder, TextDecoderOptions};

pub fn picked(input: &HtmlInputElement) -> Option<File> {
    input.files()?.item(0)
}

/// The first file of a drop or a paste.
pub fn transferred(transfer: Option<DataTransfer>) -> Option<File> {
    transfer?.files()?.item(0)
}

/// The browser's own [`Decoder`](turnstone_shared::core::text::Decoder).
pub fn decode(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    let options = TextDecoderOptions::new();
    options.set_fatal(true);
    let decoder = TextDecoder::new_with_label_and_options(encoding.name(), &options).ok()?;
    decoder.decode_with_u8_array(bytes).ok()
}
