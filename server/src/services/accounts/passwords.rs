//! Hashing and checking passwords, off the async threads.

use anyhow::anyhow;
use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use turnstone_shared::core::limits;
use unicode_normalization::UnicodeNormalization;

use crate::platform::error::{Error, Result};
use crate::platform::scheduler::{Priority, Scheduler};

pub struct Passwords(pub Scheduler);

impl Passwords {
    /// The PHC string of a new password, which records its salt and cost.
    pub async fn hash(&self, password: &str) -> Result<String> {
        if !limits::PASSWORD_CHARS.contains(&password.chars().count()) {
            return Err(Error::InvalidText("A password has 8 to 256 characters."));
        }
        let password = normalised(password);
        self.0.run(Priority::Interactive, move |_| hash(&password)).await
    }

    /// Takes as long without a hash as with one, so that the time does not show who has an account.
    pub async fn verify(&self, password: &str, stored: Option<String>) -> Result<bool> {
        let password = normalised(password);
        let verify = move |_: &mut _| match stored {
            Some(stored) => {
                Ok(Argon2::default().verify_password(password.as_bytes(), &*stored).is_ok())
            }
            None => hash(&password).map(|_| false),
        };
        self.0.run(Priority::Interactive, verify).await
    }
}

fn hash(password: &str) -> Result<String> {
    let hash = Argon2::default().hash_password(password.as_bytes());
    Ok(hash.map_err(|error| anyhow!("hashing a password: {error}"))?.to_string())
}

/// Keyboards differ in how they send an accent.
fn normalised(password: &str) -> String {
    password.nfkc().collect()
}
