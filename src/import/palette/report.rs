//! Records the colours that quantization replaces, and describes them for a warning.

use std::collections::BTreeSet;

use super::distance::compute_merge_error;
use crate::image::pack_rgb;
use crate::{Image, Rgb};

/// The maximum number of colours that a description lists.
const MAX_LISTED_COUNT: usize = 8;

/// The colours of some images that were merged into other colours.
#[derive(Debug, Default)]
pub struct MergeReport {
    /// Each pair of an original colour and its replacement.
    merges: BTreeSet<(Rgb, Rgb)>,
    /// The error and the description of the largest changes, in descending order of error.
    largest_changes: Vec<(i64, String)>,
}

impl MergeReport {
    pub(super) fn add_merge(&mut self, image: &Image, pixel_index: usize, replacement: Rgb) {
        let pixel = image.pixels[pixel_index];
        let color = pack_rgb(pixel);
        let error = compute_merge_error(color, replacement);
        let rank = self.largest_changes.partition_point(|change| change.0 >= error);
        if self.merges.insert((color, replacement)) && rank < MAX_LISTED_COUNT {
            let (file, location) = (image.file.display(), image.describe_pixel(pixel_index));
            let alpha_note = if pixel[3] < u8::MAX { ", which is partly transparent," } else { "" };
            let description = format!("{file}: {location}{alpha_note} changes from #{color:06x} to #{replacement:06x}");
            self.largest_changes.insert(rank, (error, description));
            self.largest_changes.truncate(MAX_LISTED_COUNT);
        }
    }

    /// Returns the number of merged colours.
    pub fn color_count(&self) -> usize {
        self.merges.len()
    }

    /// Returns a heading, and a line for each of the colours that changed most, in descending order of that change.
    pub fn describe(&self) -> String {
        let mut text = match self.color_count() {
            1 => "1 colour is not in the palette, and is merged into the nearest".into(),
            count => format!("{count} colours are not in the palette, and are merged into the nearest"),
        };
        for (_, description) in &self.largest_changes {
            text += &format!("\n  {description}");
        }
        if self.color_count() > MAX_LISTED_COUNT {
            text += &format!("\n  and {} with a smaller change", self.color_count() - MAX_LISTED_COUNT);
        }
        text
    }
}
