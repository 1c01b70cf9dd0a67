//! Codes that open an account, or make an admin, once.

use std::time::Duration;

use crate::platform::clock::millis;
use crate::platform::error::Result;
use crate::platform::random;
use crate::platform::token_hash::TokenHash;
use crate::store::Store;

/// How long an admin link or a password reset works. A recovery code does not expire.
pub const LINK_LIFE: i64 = millis(Duration::from_hours(24));

/// 100 bits, in groups that are easy to copy onto paper.
pub fn draw() -> String {
    let letters: String = random::secret();
    let groups: Vec<_> = (0..4).map(|group| &letters[group * 5..][..5]).collect();
    groups.join("-")
}

/// Forgives case, spacing and the letters that look like digits, which no code holds.
pub fn hash(typed: &str) -> TokenHash {
    let letters = typed.chars().filter(char::is_ascii_alphanumeric);
    let letters = letters.map(|letter| match letter.to_ascii_lowercase() {
        'o' => '0',
        'i' | 'l' => '1',
        letter => letter,
    });
    TokenHash::of(&letters.collect::<String>())
}

/// The address of a page that makes one admin. It replaces any earlier one.
pub async fn admin_link(store: &Store, site: &str, now: i64) -> Result<String> {
    let code = draw();
    store.write.set_admin_link(hash(&code), now + LINK_LIFE).await?;
    Ok(format!("{site}/account/admin/{code}"))
}
