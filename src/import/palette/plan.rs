//! Divides the 32 slots between the shared colours and the colours of each scene.

use std::collections::BTreeSet;

use super::distance::find_extremes;
use super::gather::{Histogram, PaletteArt};
use super::quantize::{COLOR_COUNT, Palette};
use crate::image::pack_rgb;
use crate::{Error, Rgb};

/// The shared art may take this many slots before a scene that allows merging takes any.
const MIN_SHARED_SLOT_COUNT: usize = 20;

/// The origin of the shared colours.
#[derive(Clone, Copy, Debug)]
pub enum ColorSource<'a> {
    /// The colours that the shared art uses.
    Art,
    /// The distinct colours of a palette file. If there are more than 32, only those that the shared art uses are
    /// shared, and each scene chooses from the others.
    File(&'a [Rgb]),
    /// Up to 32 distinct colours, which keep their order.
    OrderedFile(&'a [Rgb]),
}

/// The result of [`plan_palettes`].
#[derive(Debug)]
pub struct PalettePlan {
    /// The shared colours.
    pub shared: Palette,
    /// The palette of each scene, which has every shared colour in the same slot.
    pub scenes: Vec<Palette>,
    /// The first pixel whose colour is not allowed or does not fit, with the index of its scene if it is in one.
    pub error: Option<(Option<usize>, Error)>,
}

/// Selects the colours of `shared_art` and of each of `scenes`, and assigns their slots.
pub fn plan_palettes(source: ColorSource, shared_art: &PaletteArt, scenes: &[&PaletteArt]) -> PalettePlan {
    let (fixed_colors, allowed_colors) = match source {
        ColorSource::Art => (None, &[][..]),
        ColorSource::File(colors) if colors.len() > COLOR_COUNT => (None, colors),
        ColorSource::File(colors) | ColorSource::OrderedFile(colors) => (Some(colors), &[][..]),
    };
    let scenes: Vec<Demand> = scenes.iter().map(|art| Demand::new(art, allowed_colors)).collect();
    let (shared_colors, shared_error) = match fixed_colors {
        Some(colors) => (colors.to_vec(), None),
        None => {
            let demand = Demand::new(shared_art, allowed_colors);
            (select_shared_colors(&demand, &scenes, allowed_colors), demand.find_error(&[]))
        }
    };
    let mut shared = match source {
        ColorSource::OrderedFile(_) => Palette::from_ordered_colors(&shared_colors),
        _ => Palette::EMPTY.add_matched_colors(&shared_colors),
    };
    let arrange_scene = |scene: &Demand| {
        let mut colors = scene.select_required(&shared_colors, COLOR_COUNT);
        scene.histogram.select_optional(&mut colors, COLOR_COUNT);
        shared.add_matched_colors(&colors[shared_colors.len()..]).add_spare_colors(allowed_colors)
    };
    let scene_palettes = scenes.iter().map(arrange_scene).collect();
    if scenes.is_empty() {
        shared = shared.add_spare_colors(allowed_colors).repeat_colors();
    }
    let find_scene_error = |(index, scene): (usize, &Demand)| Some((Some(index), scene.find_error(&shared_colors)?));
    let error =
        shared_error.map(|error| (None, error)).or_else(|| scenes.iter().enumerate().find_map(find_scene_error));
    PalettePlan { shared, scenes: scene_palettes, error }
}

/// Selects the colours of `shared`, leaving slots for those of `scenes`.
fn select_shared_colors(shared: &Demand, scenes: &[Demand], allowed_colors: &[Rgb]) -> Vec<Rgb> {
    let mut colors = shared.select_required(&[], COLOR_COUNT);
    let desired_count = scenes.iter().map(|scene| scene.count_displayed(&colors)).max().unwrap_or(0);
    let reserved_count = scenes.iter().map(|scene| scene.count_mandatory(&colors)).max().unwrap_or(0);
    let limit = COLOR_COUNT.saturating_sub(desired_count.min(COLOR_COUNT - MIN_SHARED_SLOT_COUNT).max(reserved_count));
    if shared.art.allows_merging {
        colors = shared.select_required(&[], limit);
    }
    // The darkest and the lightest colour become `INK` and `WHITE`, which text and fades need in every scene.
    let scene_colors = scenes.iter().flat_map(|scene| scene.histogram.displayed_colors());
    let other_colors: Vec<Rgb> = scene_colors.chain(allowed_colors.iter().copied()).collect();
    for extreme in find_extremes(&[&colors[..], &other_colors].concat()).into_iter().flatten() {
        let extended = [&colors[..], &[extreme]].concat();
        let fits = |scene: &Demand| extended.len() + scene.count_mandatory(&extended) <= COLOR_COUNT;
        if !colors.contains(&extreme) && extended.len() <= COLOR_COUNT && scenes.iter().all(fits) {
            colors = extended;
        }
    }
    let reserved_count = scenes.iter().map(|scene| scene.count_mandatory(&colors)).max().unwrap_or(0);
    shared.histogram.select_optional(&mut colors, limit.min(COLOR_COUNT.saturating_sub(reserved_count)));
    colors
}

/// The colours that the shared art or one scene asks for.
struct Demand<'a> {
    art: &'a PaletteArt<'a>,
    histogram: Histogram<'a>,
    /// The error for the first pixel whose colour is not in the palette file.
    missing_color_error: Option<Error>,
}

impl<'a> Demand<'a> {
    /// Counts the colours of `art`, and maps each to the nearest of `allowed_colors` unless that is empty.
    fn new(art: &'a PaletteArt<'a>, allowed_colors: &[Rgb]) -> Self {
        let mut histogram = Histogram::new(art);
        let missing_color_error = match allowed_colors {
            [] => None,
            _ => histogram.restrict_colors(&[allowed_colors, &art.explicit_colors].concat()),
        };
        Self { art, histogram, missing_color_error }
    }

    /// Returns `shared_colors`, followed by the explicit colours that are not among them.
    fn add_explicit_colors(&self, shared_colors: &[Rgb]) -> Vec<Rgb> {
        let mut seen = BTreeSet::new();
        shared_colors.iter().chain(&self.art.explicit_colors).copied().filter(|&color| seen.insert(color)).collect()
    }

    /// Returns `shared_colors`, the explicit colours, and as many required colours as keep the total within `limit`.
    fn select_required(&self, shared_colors: &[Rgb], limit: usize) -> Vec<Rgb> {
        let mut colors = self.add_explicit_colors(shared_colors);
        colors.truncate(COLOR_COUNT);
        self.histogram.select_required(&mut colors, limit);
        colors
    }

    /// Returns the number of slots that it needs beside `shared_colors` to avoid an error.
    fn count_mandatory(&self, shared_colors: &[Rgb]) -> usize {
        self.count_new(shared_colors, self.histogram.required_colors().filter(|_| !self.art.allows_merging))
    }

    /// Returns the number of slots that it needs beside `shared_colors` to merge no colour.
    fn count_displayed(&self, shared_colors: &[Rgb]) -> usize {
        self.count_new(shared_colors, self.histogram.displayed_colors())
    }

    fn count_new(&self, shared_colors: &[Rgb], colors: impl Iterator<Item = Rgb>) -> usize {
        let present = self.add_explicit_colors(shared_colors);
        present.len() - shared_colors.len() + colors.filter(|color| !present.contains(color)).count()
    }

    fn find_error(&self, shared_colors: &[Rgb]) -> Option<Error> {
        if self.art.allows_merging {
            return None;
        }
        self.missing_color_error.clone().or_else(|| self.find_overflow(shared_colors))
    }

    /// Returns an error that names the first pixel whose colour does not fit beside `shared_colors`.
    fn find_overflow(&self, shared_colors: &[Rgb]) -> Option<Error> {
        let present = self.add_explicit_colors(shared_colors);
        let required = self.histogram.list_required(&present);
        let &(image, pixel_index) = required.get(COLOR_COUNT.saturating_sub(present.len()))?;
        let (pixel, color) = (image.describe_pixel(pixel_index), pack_rgb(image.pixels[pixel_index]));
        let total_count = present.len() + required.len();
        let (total, remedy) = match shared_colors.len() {
            0 => (format!("the art's {total_count}"), "give some art a palette of its own, with `PALETTE.scene()`"),
            shared_count => (format!("{total_count}, of which {shared_count} are shared"), "share less art"),
        };
        let message = format!("{pixel} is #{color:06x}, which is colour {} of {total}", COLOR_COUNT + 1);
        Some(Error::new(&image.file, message).hint(format!(
            "a palette holds {COLOR_COUNT}: use fewer, or {remedy},\n  \
             or let `.nearest()` on the palette choose the best of them, as in `gather().nearest()`"
        )))
    }
}
