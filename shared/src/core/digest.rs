//! Fingerprints of states, by which a replay proves that it reached the same position.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest as _, Sha256};

use crate::core::cell::Cell;

/// The first 128 bits of the SHA-256 of a state's encoding. Displays as lowercase hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub [u8; 16]);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let is_whole = text.len() == 32 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        let value = u128::from_str_radix(&text, 16).ok().filter(|_| is_whole);
        let digest = value.map(|value| Self(value.to_be_bytes()));
        digest.ok_or_else(|| de::Error::custom("a digest is 32 hexadecimal digits"))
    }
}

/// An explicit little-endian encoding, so that no digest depends on a type's layout, a
/// serialiser or the target's word size.
#[derive(Debug)]
pub struct Encoder {
    bytes: Vec<u8>,
}

impl Default for Encoder {
    /// Has room for the state of a small level, which is encoded on every turn.
    fn default() -> Self {
        Self { bytes: Vec::with_capacity(256) }
    }
}

impl Encoder {
    pub fn u8(&mut self, value: u8) {
        self.bytes.push(value);
    }

    pub fn u32(&mut self, value: u32) {
        self.bytes.extend(value.to_le_bytes());
    }

    pub fn flag(&mut self, value: bool) {
        self.u8(value.into());
    }

    /// A length or an index, as 32 bits on every target.
    pub fn count(&mut self, value: usize) {
        self.u32(u32::try_from(value).unwrap_or(u32::MAX));
    }

    pub fn cell(&mut self, cell: Cell) {
        self.bytes.extend(cell.x.to_le_bytes());
        self.bytes.extend(cell.y.to_le_bytes());
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn digest(&self) -> Digest {
        let mut head = [0; 16];
        head.copy_from_slice(&Sha256::digest(&self.bytes)[..16]);
        Digest(head)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_is_the_head_of_sha_256() {
        let mut encoder = Encoder::default();
        b"abc".iter().for_each(|&byte| encoder.u8(byte));
        assert_eq!(encoder.digest().to_string(), "ba7816bf8f01cfea414140de5dae2223");
    }
}
