//! Selects the palette of a preview, and previews a palette file.

use std::path::Path;

use oxcade_core::{Color, Problem};
use oxcade_headless::output::{print_diagnostic, print_result};
use oxcade_import::palette::{ColorSource, MergeReport, PaletteArt, plan_palettes, read_palette_file};
use oxcade_import::{AlphaMode, FileReader, Image, Palette};

use super::import_error::to_problem;
use super::indexed_image::IndexedImage;

/// Makes each pixel of `images` opaque or transparent. Returns the palette that `.nearest()` gives them, from
/// `palette_file` or else from `gather()`, and the colours that it merges.
pub(super) fn fit_palette(
    files: &mut FileReader,
    palette_file: Option<&Path>,
    mut images: Vec<&mut Image>,
) -> Result<(Palette, MergeReport), Problem> {
    for image in &mut images {
        image.apply_alpha_mode(AlphaMode::default());
    }
    let images = images.into_iter().map(|image| &*image).collect();
    let art = PaletteArt { images, allows_merging: true, ..PaletteArt::default() };
    let file_colors = palette_file.map(|path| read_palette_file(files, path)).transpose().map_err(to_problem)?;
    let palette = plan_palettes(file_colors.as_deref().map_or(ColorSource::Art, ColorSource::File), &art, &[]).shared;
    let mut report = MergeReport::default();
    for image in art.images {
        palette.quantize_and_report(image, true, &mut report).map_err(to_problem)?;
    }
    Ok((palette, report))
}

/// Prints the index, constant name and RGB value of each slot of the palette file at `path`, and renders them as a grid.
pub(super) fn render_swatches(files: &mut FileReader, path: &Path) -> Result<IndexedImage, Problem> {
    const SWATCH_SIZE: usize = 16;
    const COLUMN_COUNT: usize = 8;
    let colors = read_palette_file(files, path).map_err(to_problem)?;
    if colors.len() > Color::COUNT {
        let (file, count) = (path.display(), colors.len());
        print_diagnostic(format_args!(
            "note: {file}: of its {count} colours, those that the art uses replace some of these"
        ));
    }
    let palette = plan_palettes(ColorSource::File(&colors), &PaletteArt::default(), &[]).shared;
    for (color, rgb) in Color::all().zip(palette.0) {
        print_result(format_args!("{:2}  {:8} #{rgb:06x}", color.index(), color.name()))?;
    }
    let width = COLUMN_COUNT * SWATCH_SIZE;
    let pixel_count = Color::COUNT * SWATCH_SIZE * SWATCH_SIZE;
    let indices = (0..pixel_count)
        .map(|pixel_index| (pixel_index / width / SWATCH_SIZE * COLUMN_COUNT + pixel_index % width / SWATCH_SIZE) as u8)
        .collect();
    Ok(IndexedImage { width, indices, palette })
}
