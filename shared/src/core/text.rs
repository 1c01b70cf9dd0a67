//! The one place where the bytes of a file become text.

use std::borrow::Cow;

pub use encoding_rs::Encoding;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::problem::Problem;

/// Reads UTF-8 or UTF-16, and gives it [plain line feeds and no byte-order mark](normalise).
///
/// # Errors
/// If the bytes are neither. Older code pages cannot be told apart, so they are not guessed.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    decode_with(bytes, |encoding, bytes| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Cow::into_owned)
    })
}

/// Gives `None` for bytes that are not of the encoding.
pub type Decoder = fn(&'static Encoding, &[u8]) -> Option<String>;

/// As [`decode`], for the client, which passes the browser's decoder. Any decoder of `encoding_rs`
/// links the tables of them all, some 100 KB of download.
///
/// # Errors
/// As [`decode`].
pub fn decode_with(bytes: &[u8], decoder: Decoder) -> Result<String, Problem> {
    let encoding = encoding_of(bytes);
    match decoder(encoding, bytes) {
        // UTF-32 and many binary files are well-formed UTF-16, but full of nulls.
        Some(text) if encoding == UTF_8 || !text.contains('\0') => Ok(normalise(&text)),
        None if encoding == UTF_8 => {
            let message = "This line is not UTF-8 text. Save the file as UTF-8.";
            Err(Problem::new(message).on_line(first_invalid_line(bytes)))
        }
        _ => Err(Problem::new("The file is neither UTF-8 nor UTF-16 text. Save it as UTF-8.")),
    }
}

/// Whether [`decode`] would read a file that begins with these bytes as UTF-16. Two are enough.
pub fn is_utf16(head: &[u8]) -> bool {
    encoding_of(head) != UTF_8
}

/// The text without a byte-order mark, and with a line feed for each line ending of any kind.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        // Level files in UTF-16 without a mark must still open. Their first character is Latin.
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        (None, _) => UTF_8,
    }
}

fn first_invalid_line(bytes: &[u8]) -> u32 {
    let valid = &bytes[..Encoding::utf8_valid_up_to(bytes)];
    valid.iter().fold(1, |line, &byte| line + u32::from(byte == b'\n'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_reads_the_same_with_or_without_its_mark() {
        for text in ["a\r\nЗал\r🂡\n", "\u{feff}a\r\nЗал\r🂡\n"] {
            assert!(!is_utf16(text.as_bytes()));
            assert_eq!(decode(text.as_bytes()).unwrap(), "a\nЗал\n🂡\n");
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
                assert!(is_utf16(&bytes[..2]));
                assert_eq!(decode(&bytes).unwrap(), "a\nЗал\n🂡\n");
            }
        }
    }

    #[test]
    fn bad_utf8_is_refused_with_its_line() {
        let problem = decode(b"\xef\xbb\xbfone\nCaf\xe9\n").unwrap_err();
        assert!(problem.to_string().starts_with("line 2: This line is not UTF-8"), "{problem}");
    }

    #[test]
    fn bad_utf16_is_refused() {
        let odd_length = b"\xff\xfe{".as_slice();
        let lone_surrogate = b"\xff\xfe\x00\xd8a\x00";
        let utf32 = b"\xff\xfe\x00\x00a\x00\x00\x00";
        for bytes in [odd_length, lone_surrogate, utf32] {
            assert!(decode(bytes).unwrap_err().message.contains("neither UTF-8 nor UTF-16"));
        }
    }
}
