//! Seeded randomness. Ranges and shuffles are derived here, because the ones in `rand`
//! may change between its releases, and a stored seed must not.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// The name of one sequence of random numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    /// An unrelated stream for each `number`.
    pub fn branch(self, number: u64) -> Self {
        Self(scramble(self.0 ^ scramble(!number)))
    }

    pub fn random(self) -> Random {
        Random(Pcg64Mcg::new(u128::from(self.0) << 64 | u128::from(scramble(self.0))))
    }
}

/// The SplitMix64 finaliser, so that neighbouring seeds share nothing.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

#[derive(Clone)]
pub struct Random(Pcg64Mcg);

impl Random {
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.0.next_u64() >> 11) as f64) < probability * (1u64 << 53) as f64
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
