//! Perceptual colour distance.

use crate::Rgb;

/// The value of a palette slot that holds no colour.
pub(super) const VACANT: Rgb = Rgb::MAX;

/// Returns the index of the first of `colors` with the smallest distance to `target`. Vacant slots are skipped.
pub(super) fn find_nearest_index(colors: &[Rgb], target: Rgb) -> usize {
    let indices = (0..colors.len()).filter(|&index| colors[index] != VACANT);
    indices.min_by_key(|&index| compute_distance(colors[index], target)).unwrap_or(0)
}

/// Returns the darkest and the lightest of `colors`.
pub(super) fn find_extremes(colors: &[Rgb]) -> Option<[Rgb; 2]> {
    let sort_key = |color: &Rgb| (compute_luma(*color), *color);
    Some([colors.iter().copied().min_by_key(sort_key)?, colors.iter().copied().max_by_key(sort_key)?])
}

pub(super) fn split_channels(color: Rgb) -> [i64; 3] {
    [color >> 16, color >> 8, color].map(|channel| (channel & 0xff).into())
}

fn compute_luma(color: Rgb) -> i64 {
    let [red, green, blue] = split_channels(color);
    3 * red + 6 * green + blue
}

/// Returns the squared perceptual distance between two colours, from their luma and red and blue chroma differences.
pub(super) fn compute_distance(first: Rgb, second: Rgb) -> i64 {
    let luma_delta = compute_luma(first) - compute_luma(second);
    let chroma_delta =
        |channel: usize| 10 * (split_channels(first)[channel] - split_channels(second)[channel]) - luma_delta;
    3 * luma_delta.pow(2) + 2 * chroma_delta(0).pow(2) + chroma_delta(2).pow(2)
}

/// Returns the squared error of showing `replacement` in place of `color`. It is positive if they differ.
///
/// A change of hue counts most: pink that turns khaki is another colour, and pink that turns darker is still pink. It
/// uses only integers, so that every platform selects the same colours.
pub(super) fn compute_merge_error(color: Rgb, replacement: Rgb) -> i64 {
    const HUE_WEIGHT: i64 = 16;
    let square_length = |(x, y): (i64, i64)| x * x + y * y;
    // The chroma vector has a red-green and a yellow-blue axis. Its length is the saturation, and its angle the hue.
    let [first, second] = [color, replacement]
        .map(split_channels)
        .map(|[red, green, blue]| (10 * (red - green), 3 * (red + green - 2 * blue)));
    let chroma_error = square_length((first.0 - second.0, first.1 - second.1));
    let saturation_error = (square_length(first).isqrt() - square_length(second).isqrt()).pow(2);
    let luma_error = (compute_luma(color) - compute_luma(replacement)).pow(2);
    2 * luma_error + chroma_error + HUE_WEIGHT * (chroma_error - saturation_error).max(0)
}
