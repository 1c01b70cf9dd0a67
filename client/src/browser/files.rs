//! Files that are picked, dropped or pasted.

use web_sys::{DataTransfer, File, HtmlInputElement};

pub fn picked(input: &HtmlInputElement) -> Option<File> {
    input.files()?.item(0)
}

/// The first file of a drop or a paste.
pub fn transferred(transfer: Option<DataTransfer>) -> Option<File> {
    transfer?.files()?.item(0)
}
