//! Noise that is a function of a counter, so that a seek reproduces it.

/// Maps `counter` to a pseudo-random value from -1 to 1.
pub(super) fn hash_to_unit_range(counter: u32) -> f32 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let product = counter.wrapping_add(1).wrapping_mul(GOLDEN_RATIO);
    (product ^ product >> 15).wrapping_mul(GOLDEN_RATIO) as i32 as f32 / i32::MAX as f32
}
