//! All that is stored of a token, or of a code that opens an account.

use sha2::{Digest, Sha256};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TokenHash(pub [u8; 32]);

impl TokenHash {
    /// Tokens and codes are long and random, so a fast unsalted hash protects them.
    pub fn of(token: &str) -> Self {
        Self(Sha256::digest(token).into())
    }
}
