//! The seeded generator behind every layout and every bot's random choice.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng as _};
use sha2::{Digest as _, Sha256};

/// xoshiro256\*\*, with a range reduction of our own so that no update of a dependency changes a
/// game. Its output is frozen: stored games replay through it.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256StarStar);

impl Random {
    /// The state is the SHA-256 of the text, read as four little-endian words.
    pub fn from_seed(seed: &str) -> Self {
        Self(Xoshiro256StarStar::from_seed(Sha256::digest(seed).into()))
    }

    /// A number from 0 up to but not including `bound`, each as likely as any other.
    ///
    /// # Panics
    /// If `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        // Draws in the last, incomplete round of remainders would favour small numbers.
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < fair {
                return (draw % bound) as usize;
            }
        }
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    /// Fisher and Yates's shuffle, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values come from a separate implementation of the published algorithm.
    #[test]
    fn the_sequence_of_a_seed_is_frozen() {
        let mut random = Random::from_seed("MoonlitSeed-001");
        assert_eq!(
            [(); 5].map(|()| random.below(1_000_000)),
            [929_491, 103_619, 276_096, 816_570, 375_719]
        );
        let mut items = [0, 1, 2, 3, 4, 5];
        random.shuffle(&mut items);
        assert_eq!(items, [1, 0, 3, 5, 2, 4]);
    }

    #[test]
    fn nothing_is_picked_from_nothing() {
        assert_eq!(Random::from_seed("").pick::<u8>(&[]), None);
    }
}
