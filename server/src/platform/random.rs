//! Ids, secrets and names drawn from the operating system's randomness.

use turnstone_shared::api::{ID_ALPHABET, ID_CHARS};

const MANNERS: [&str; 32] = [
    "Amber", "Bold", "Brisk", "Calm", "Canny", "Clever", "Dapper", "Deft", "Dusky", "Eager",
    "Fleet", "Gentle", "Golden", "Hardy", "Jaunty", "Keen", "Lively", "Lucky", "Merry", "Misty",
    "Nimble", "Patient", "Plucky", "Quiet", "Russet", "Sandy", "Silver", "Spry", "Steady", "Sunny",
    "Swift", "Wily",
];

const BIRDS: [&str; 16] = [
    "Avocet",
    "Curlew",
    "Dunlin",
    "Egret",
    "Fulmar",
    "Gannet",
    "Godwit",
    "Heron",
    "Lapwing",
    "Petrel",
    "Plover",
    "Puffin",
    "Redshank",
    "Sandpiper",
    "Tern",
    "Whimbrel",
];

pub fn id<T: From<String>>() -> T {
    text::<ID_CHARS>().into()
}

/// 160 bits, for what grants access.
pub fn secret<T: From<String>>() -> T {
    text::<32>().into()
}

/// For a game whose player chose none.
pub fn seed() -> String {
    id()
}

pub fn guest_name() -> String {
    let [manner, bird] = bytes().map(usize::from);
    format!("{} {}", MANNERS[manner % MANNERS.len()], BIRDS[bird % BIRDS.len()])
}

fn text<const LENGTH: usize>() -> String {
    let letter = |byte| char::from(ID_ALPHABET[usize::from(byte) % ID_ALPHABET.len()]);
    bytes::<LENGTH>().into_iter().map(letter).collect()
}

fn bytes<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).expect("the operating system provides randomness");
    bytes
}
