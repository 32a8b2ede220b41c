//! Random choices that a seed fixes for good.
//!
//! ChaCha20's stream is a standard. The seeding and the ranges are written here because libraries
//! change theirs between releases.

use std::num::NonZeroU64;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

/// A stream of random numbers that is the same on every machine and in every release.
pub struct Rng(ChaCha20Rng);

impl Rng {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha20Rng::from_seed(key))
    }

    /// Each number from 0 to `bound - 1` is equally likely.
    pub fn below(&mut self, bound: NonZeroU64) -> u64 {
        // A draw from the incomplete last round of remainders would favour the small ones.
        let fair_draws = u64::MAX - u64::MAX % bound;
        loop {
            let draw = self.0.next_u64();
            if draw < fair_draws {
                return draw % bound;
            }
        }
    }

    /// Draws a number from `low` to `high`, both included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(self.below(NonZeroU64::MIN.saturating_add(high.abs_diff(low))))
    }

    /// A place in a list of `length` items; 0, without a draw, if it is empty.
    pub fn index(&mut self, length: usize) -> usize {
        NonZeroU64::new(length as u64).map_or(0, |bound| self.below(bound) as usize)
    }

    /// `None`, without a draw, if there are no items.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(NonZeroU64::new(items.len() as u64)?) as usize)
    }
}

/// The seed with this number in the series that `secret` fixes. One of them gives away no other.
pub fn derive(secret: &[u8], number: u64) -> u64 {
    let mut bytes = [0; 8];
    let mut hasher = blake3::Hasher::new();
    hasher.update(&number.to_le_bytes()).update(secret).finalize_xof().fill(&mut bytes);
    u64::from_le_bytes(bytes)
}

/// A seed that any language's `int` holds.
pub fn for_program(seed: u64) -> u32 {
    (seed >> 33) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draws<const N: usize>(seed: u64, bound: u64) -> [u64; N] {
        let mut rng = Rng::new(seed);
        [(); N].map(|()| rng.below(NonZeroU64::new(bound).unwrap()))
    }

    #[test]
    fn seed_0_is_the_first_keystream_of_rfc_8439() {
        let stream = draws::<2>(0, u64::MAX).map(u64::to_le_bytes).concat();
        assert_eq!(stream, b"\x76\xb8\xe0\xad\xa0\xf1\x3d\x90\x40\x5d\x6a\xe5\x53\x86\xbd\x28");
    }

    /// The values are remainders of the keystream of `openssl enc -chacha20`.
    #[test]
    fn a_seed_always_gives_the_same_numbers() {
        assert_eq!(draws(0, 10), [0, 8, 7, 0, 2, 1, 0, 3]);
        assert_eq!(draws(106, 1000), [473, 398, 265, 649, 341, 547, 4, 613]);
        assert_eq!(draws(u64::MAX, 6), [1, 0, 1, 5, 3, 0, 3, 2]);
    }

    /// The value is the start of the BLAKE3 hash of the bytes 1, 0, 0, 0, 0, 0, 0, 0 and "secret".
    #[test]
    fn a_secret_always_gives_the_same_seeds() {
        assert_eq!(derive(b"secret", 1).to_le_bytes(), *b"\x78\x62\x70\xde\xb2\x3b\x24\x23");
    }

    #[test]
    fn an_unfair_draw_is_thrown_away() {
        // The stream's first word, 0x903d..., is above the bound.
        assert_eq!(draws(0, (1 << 63) + 1), [0x28bd_8653_e56a_5d40, 0x1aed_8da0_b819_d2bd]);
    }

    #[test]
    fn picking_from_nothing_uses_no_draw() {
        let mut rng = Rng::new(0);
        assert_eq!(rng.pick::<u8>(&[]), None);
        assert_eq!([(); 3].map(|()| *rng.pick(b"0123456789").unwrap()), *b"087");
    }
}
