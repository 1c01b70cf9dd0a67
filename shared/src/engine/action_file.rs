//! Files of actions, one on each line, in the same lenient JSON as [level files](super::level_file).

use std::io::{self, BufRead};

use crate::core::command::Refusal;
use crate::core::json::Json;
use crate::core::limits;
use crate::engine::level_file::Source;

/// The action on one line, as plain JSON. `None` if the line is empty, a comment or a code fence.
///
/// # Errors
/// `malformed_action`, if it holds anything else.
pub fn read_line(line: &[u8]) -> Result<Option<Json>, Refusal> {
    let line = str::from_utf8(line).map_err(|_| Refusal::malformed("the line is not UTF-8"))?;
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.starts_with("```") {
        return Ok(None);
    }
    if line.starts_with('[') {
        return Err(Refusal::malformed("write one action on each line, with no `[ ]` around them"));
    }
    Source::new(line)
        .and_then(|source| source.plain_json())
        .map_err(|problem| Refusal { message: problem.message, ..Refusal::malformed("") })
}

/// Splits a stream at LF, CRLF or CR. It never reads past the end of a line before giving it out,
/// so that a program can play move by move through a pipe.
pub struct Lines<R> {
    bytes: io::Bytes<R>,
    is_after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { bytes: input.bytes(), is_after_cr: false }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Vec::new();
        for byte in &mut self.bytes {
            let is_after_cr = std::mem::replace(&mut self.is_after_cr, matches!(byte, Ok(b'\r')));
            match byte {
                Err(error) => return Some(Err(error)),
                Ok(b'\n') if is_after_cr => {}
                Ok(b'\n' | b'\r') => return Some(Ok(line)),
                Ok(_) if line.len() == limits::REQUEST_BYTES => {
                    return Some(Err(io::Error::other("a line may be at most 64 KiB")));
                }
                Ok(byte) => line.push(byte),
            }
        }
        (!line.is_empty()).then_some(Ok(line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Result<Option<String>, String> {
        let action = read_line(line.as_bytes()).map_err(|refusal| refusal.message)?;
        Ok(action.map(|action| action.get().to_owned()))
    }

    #[test]
    fn every_line_ending_ends_one_line() {
        let lines: Vec<_> = Lines::new(&b"a\nb\r\nc\r\rd\n\ne"[..]).map(Result::unwrap).collect();
        assert_eq!(lines, ["a", "b", "c", "", "d", "", "e"].map(str::as_bytes));
    }

    #[test]
    fn a_line_may_be_written_as_a_level_may() {
        let plain = r#"{"type":"turn","place":[{"x":3,"y":4}]}"#;
        for line in [
            plain,
            "\u{feff}{'type': 'turn', 'place': [{'x': 3, 'y': 4}]}",
            r#"{type: "turn", place: [{x: 3, y: 4,},],} // the decoy"#,
        ] {
            assert_eq!(read(line), Ok(Some(plain.to_owned())), "{line}");
        }
    }

    #[test]
    fn some_lines_hold_no_action() {
        for line in ["", " \t", "// the opening", "```jsonl"] {
            assert_eq!(read(line), Ok(None), "{line}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        assert!(read("[").unwrap_err().contains("one action on each line"));
        assert!(read(r#"{"type": "turn""#).unwrap_err().starts_with("This is not valid JSON"));
    }
}
