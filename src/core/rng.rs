//! Deterministic pseudorandom numbers.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng, TryRng};

/// A seeded generator. Replays depend on its output sequence, which is stable across platforms and releases.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// Creates a generator from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Returns 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Samples `0..count` by widening multiplication. `rand`'s range sampling may change between its releases.
    fn sample_below(&mut self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u64
    }

    /// Returns a random integer in `0..count`, or 0 if `count` is not positive.
    pub fn below(&mut self, count: i32) -> i32 {
        self.sample_below(count.max(0) as u64) as i32
    }

    /// Returns a random integer in `range`, or its start if `range` is empty.
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = (i64::from(*range.start()), i64::from(*range.end()));
        (low + self.sample_below((high - low + 1).max(0) as u64) as i64) as i32
    }

    /// Returns true with a probability of `percent` / 100.
    pub fn chance(&mut self, percent: i32) -> bool {
        self.below(100) < percent
    }

    /// Returns a random element of `items`, or `None` if it is empty.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.sample_below(items.len() as u64) as usize)
    }

    /// Shuffles `items` in place.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.sample_below(last as u64 + 1) as usize);
        }
    }
}

/// This gives it `rand::Rng` and `rand::RngExt`. How `rand` turns bits into values may change between its releases.
impl TryRng for Rng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_sequence_is_stable() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.bits(), rng.bits()], [5_987_356_902_031_041_503, 7_051_070_477_665_621_255]);
        let mut rng = Rng::new(7);
        let mut cards = [1, 2, 3, 4, 5];
        rng.shuffle(&mut cards);
        assert_eq!((cards, rng.below(1000), rng.range(-50..=50)), ([2, 4, 3, 5, 1], 963, -3));
    }

    #[test]
    fn range_is_inclusive_and_bounded() {
        let mut rng = Rng::new(1);
        let seen: std::collections::BTreeSet<i32> = (0..200).map(|_| rng.range(-2..=2)).collect();
        assert!(seen.into_iter().eq(-2..=2));
        assert_eq!((rng.below(-5), rng.pick::<u8>(&[])), (0, None));
    }
}
