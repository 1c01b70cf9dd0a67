//! Changes that leave JSON well formed. Few of libFuzzer's own do, so few would get past the parser.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// The edges of the limits, and of the types that hold numbers.
const EDGES: &str = "-1 0 0.5 1e-9 63 64 65 255 256 4096 65535 100000 2147483647 -2147483648 \
    4294967295 9223372036854775807 1e308";

/// Changes the first `size` bytes of `data`, and returns how many there then are.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    match replace_a_value(&data[..size], seed) {
        Some(changed) if changed.len() <= most => {
            data[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

/// `None` leaves the change to libFuzzer.
fn replace_a_value(text: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut dice = DefaultHasher::new();
    let mut roll = |sides: usize| {
        seed.hash(&mut dice);
        (dice.finish() as usize).checked_rem(sides)
    };
    let numbers = numbers(text);
    let objects = objects(text);
    let (old, new) = match roll(6)? {
        0 => {
            let edges: Vec<_> = EDGES.split(' ').collect();
            (&numbers[roll(numbers.len())?], edges[roll(edges.len())?].as_bytes().to_vec())
        }
        1 => (&numbers[roll(numbers.len())?], roll(16)?.to_string().into_bytes()),
        2 => (&objects[roll(objects.len())?], text[objects[roll(objects.len())?].clone()].to_vec()),
        _ => return None,
    };
    Some([&text[..old.start], &new, &text[old.end..]].concat())
}

fn numbers(text: &[u8]) -> Vec<Range<usize>> {
    let is_numeric = |byte: &u8| matches!(byte, b'0'..=b'9' | b'-');
    let mut found = Vec::new();
    let mut start = 0;
    for run in text.chunk_by(|a, b| is_numeric(a) == is_numeric(b)) {
        found.extend(is_numeric(&run[0]).then_some(start..start + run.len()));
        start += run.len();
    }
    found
}

fn objects(text: &[u8]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut open = Vec::new();
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'{' => open.push(at),
            b'}' => found.extend(open.pop().map(|start| start..at + 1)),
            _ => {}
        }
    }
    found
}
