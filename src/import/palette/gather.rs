//! Counts the colours that a set of images uses, and selects those that a palette should hold.

use std::collections::BTreeMap;

use super::distance::{compute_distance, compute_merge_error, find_nearest_index};
use super::quantize::create_missing_color_error;
use crate::image::pack_rgb;
use crate::{Error, Image, Rgb};

/// The art that one palette serves.
#[derive(Debug, Default)]
pub struct PaletteArt<'a> {
    /// The colours that the palette holds even if no image uses them.
    pub explicit_colors: Vec<Rgb>,
    /// The images whose opaque colours the palette must hold, unless it `allows_merging`.
    pub images: Vec<&'a Image>,
    /// The images whose colours only fill the slots that the others leave.
    pub approximate_images: Vec<&'a Image>,
    /// Whether `images` may have more colours than fit.
    pub allows_merging: bool,
}

/// How the art uses one colour.
#[derive(Clone, Copy)]
struct ColorUse<'a> {
    /// The importance of the colour. It grows with the largest share that the colour has of any one image, so the main
    /// colour of a small sprite outweighs each shade of a large background.
    weight: i64,
    /// The index of the first image that has the colour, that image, and the index of the pixel.
    first_use: (usize, &'a Image, usize),
}

type ColorUses<'a> = BTreeMap<Rgb, ColorUse<'a>>;

/// The colours of a [`PaletteArt`].
#[derive(Default)]
pub(super) struct Histogram<'a> {
    /// The colours that need an exact match.
    required: ColorUses<'a>,
    /// The colours of partly transparent pixels and of approximate images.
    optional: ColorUses<'a>,
    /// The colours of images without `requires_exact_colors`, such as the tiles that a map does not show.
    undisplayed: ColorUses<'a>,
}

impl<'a> Histogram<'a> {
    pub(super) fn new(art: &PaletteArt<'a>) -> Self {
        /// A smaller image counts as this many pixels, so that the colour of a speck has no large share.
        const MIN_PIXEL_COUNT: i64 = 64;
        let mut histogram = Self::default();
        for (image_index, &image) in art.images.iter().chain(&art.approximate_images).enumerate() {
            let counts = count_pixels(image);
            let total_count = counts.values().map(|&(count, _)| count).sum::<i64>().max(MIN_PIXEL_COUNT);
            for ((color, is_opaque), (count, pixel_index)) in counts {
                let uses = match image.requires_exact_colors {
                    true if is_opaque && image_index < art.images.len() => &mut histogram.required,
                    true => &mut histogram.optional,
                    false => &mut histogram.undisplayed,
                };
                let weight = ((count << 24) / total_count).isqrt().max(1);
                add_use(uses, color, ColorUse { weight, first_use: (image_index, image, pixel_index) });
            }
        }
        histogram
    }

    /// Replaces each colour with the nearest of `allowed_colors`. Returns an error for a required colour that changes.
    pub(super) fn restrict_colors(&mut self, allowed_colors: &[Rgb]) -> Option<Error> {
        let first_missing = self.list_required(allowed_colors).first().copied();
        for uses in [&mut self.required, &mut self.optional, &mut self.undisplayed] {
            for (color, color_use) in std::mem::take(uses) {
                add_use(uses, allowed_colors[find_nearest_index(allowed_colors, color)], color_use);
            }
        }
        first_missing.map(|(image, pixel_index)| create_missing_color_error(allowed_colors, image, pixel_index))
    }

    /// Returns the first pixel of each required colour that is not in `excluded_colors`, in the order of the art.
    pub(super) fn list_required(&self, excluded_colors: &[Rgb]) -> Vec<(&'a Image, usize)> {
        let uses = self.required.iter().filter(|(color, _)| !excluded_colors.contains(color));
        let mut first_uses: Vec<_> = uses.map(|(_, color_use)| color_use.first_use).collect();
        first_uses.sort_by_key(|&(image_index, _, pixel_index)| (image_index, pixel_index));
        first_uses.into_iter().map(|(_, image, pixel_index)| (image, pixel_index)).collect()
    }

    /// Returns the required colours.
    pub(super) fn required_colors(&self) -> impl Iterator<Item = Rgb> {
        self.required.keys().copied()
    }

    /// Returns the distinct colours of the images that are displayed.
    pub(super) fn displayed_colors(&self) -> impl Iterator<Item = Rgb> {
        self.required_colors().chain(self.optional.keys().copied().filter(|color| !self.required.contains_key(color)))
    }

    /// Adds required colours to `selected` until it has `limit`.
    pub(super) fn select_required(&self, selected: &mut Vec<Rgb>, limit: usize) {
        select_colors(selected, &self.required, limit);
    }

    /// Adds the other colours to `selected` until it has `limit`.
    pub(super) fn select_optional(&self, selected: &mut Vec<Rgb>, limit: usize) {
        select_colors(selected, &self.optional, limit);
        select_colors(selected, &self.undisplayed, limit);
    }
}

/// Returns the pixel count and the first pixel index of each pair of a colour and whether it is opaque.
fn count_pixels(image: &Image) -> BTreeMap<(Rgb, bool), (i64, usize)> {
    let mut counts = BTreeMap::new();
    let mut pixel_index = 0;
    for run in image.pixels.chunk_by(|left, right| u32::from_ne_bytes(*left) == u32::from_ne_bytes(*right)) {
        if run[0][3] > 0 {
            counts.entry((pack_rgb(run[0]), run[0][3] == u8::MAX)).or_insert((0, pixel_index)).0 += run.len() as i64;
        }
        pixel_index += run.len();
    }
    counts
}

fn add_use<'a>(uses: &mut ColorUses<'a>, color: Rgb, color_use: ColorUse<'a>) {
    let entry = uses.entry(color).or_insert(color_use);
    entry.weight = entry.weight.max(color_use.weight);
}

/// A colour that could be selected.
struct Candidate {
    color: Rgb,
    weight: i64,
    /// The distance to the nearest selected colour, which is the one that quantization would replace it with.
    distance: i64,
    /// The error of that replacement.
    error: i64,
}

/// Fills `selected` greedily with the colour in `uses` whose replacement would have the greatest weighted error.
fn select_colors(selected: &mut Vec<Rgb>, uses: &ColorUses, limit: usize) {
    let create_candidate = |(&color, &ColorUse { weight, .. }): (&Rgb, &ColorUse)| Candidate {
        color,
        weight,
        distance: i64::MAX,
        error: 1,
    };
    let mut candidates: Vec<Candidate> = uses.iter().map(create_candidate).collect();
    let mut compared_count = 0;
    while selected.len() < limit {
        for &selected_color in &selected[compared_count..] {
            for candidate in &mut candidates {
                let distance = compute_distance(candidate.color, selected_color);
                if distance < candidate.distance {
                    candidate.distance = distance;
                    candidate.error = compute_merge_error(candidate.color, selected_color);
                }
            }
        }
        compared_count = selected.len();
        match candidates.iter().max_by_key(|candidate| candidate.weight * candidate.error) {
            Some(&Candidate { color, error: 1.., .. }) => selected.push(color),
            _ => return,
        }
    }
}
