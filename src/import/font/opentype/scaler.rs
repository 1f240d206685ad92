//! Renders the glyphs of a font at one size.

use std::path::Path;

use ttf_parser::{Face, GlyphId, RasterImageFormat};

use super::find_outline;
use super::grid_fit::{Anchor, AxisFitter, list_stems};
use super::outline::{Outline, X_AXIS, Y_AXIS};
use super::raster::rasterize_outline;
use crate::font::model::{FOREGROUND, Glyph};
use crate::{Error, Image, Result};

/// The maximum distance of a glyph's points from its origin, in ems.
const MAX_GLYPH_EXTENT: f64 = 8.0;
/// The maximum width of a stem, in ems.
const MAX_STEM_WIDTH: f64 = 0.24;
/// The minimum height above the baseline of a dot or an accent, in ems.
const MIN_MARK_HEIGHT: f64 = 0.4;
/// The maximum overshoot of a round letter, in ems.
const MAX_OVERSHOOT: f64 = 0.025;

pub(super) struct Scaler<'a> {
    path: &'a Path,
    face: &'a Face<'a>,
    /// The em size, in pixels.
    size: i32,
    /// The number of pixels per font unit.
    scale: f64,
    /// The metrics that grid fitting uses, or `None` if the font's own pixels are sampled.
    fit_metrics: Option<FitMetrics>,
}

struct FitMetrics {
    /// The descender line, the baseline, the x-height and the cap line, as far as the font has them.
    vertical_guides: Vec<Anchor>,
    /// The width of a typical stem on each axis, in pixels.
    standard_widths: [f64; 2],
    is_monospaced: bool,
}

impl<'a> Scaler<'a> {
    /// Creates a scaler for `size` pixels per em. `native_size` is that of a pixel font.
    pub(super) fn new(path: &'a Path, face: &'a Face<'a>, size: i32, native_size: Option<f64>) -> Self {
        let em = f64::from(size);
        let exact_size = native_size.and_then(|native_size| {
            let multiple = (em / native_size).round();
            [multiple * native_size.round(), (multiple * native_size).round()]
                .contains(&em)
                .then_some(multiple * native_size)
        });
        let scale = exact_size.unwrap_or(em) / f64::from(face.units_per_em());
        let fit_metrics = exact_size.is_none().then(|| FitMetrics::measure(face, scale, em));
        Self { path, face, size, scale, fit_metrics }
    }

    /// Whether the size is a multiple of a pixel font's native size.
    pub(super) fn is_exact(&self) -> bool {
        self.fit_metrics.is_none()
    }

    /// Converts `units` of the font to whole pixels.
    pub(super) fn to_pixels(&self, units: f64) -> i32 {
        (units * self.scale).round() as i32
    }

    /// Renders the glyph `id` of `character`. Its offset is relative to the baseline.
    pub(super) fn render_glyph(&self, character: char, id: GlyphId) -> Result<Glyph> {
        let advance = f64::from(self.face.glyph_hor_advance(id).unwrap_or(0)) * self.scale;
        if let Some(glyph) = self.read_bitmap(id, advance.round() as i32) {
            return Ok(glyph);
        }
        let Some(mut outline) = Outline::read(self.face, id).map(|outline| outline.scaled(self.scale)) else {
            return Ok(Glyph::new(&Image::blank(self.path, 1, 1), (0, 0), advance.round() as i32));
        };
        let max_extent = MAX_GLYPH_EXTENT * f64::from(self.size);
        if !outline.contours.iter().flatten().flatten().all(|coordinate| coordinate.abs() <= max_extent) {
            let message = format!("the glyph of {character:?} extends over {MAX_GLYPH_EXTENT} times the font's size");
            return Err(Error::new(self.path, message).hint("leave it out, with `.letters(text)`"));
        }
        let advance = match &self.fit_metrics {
            Some(metrics) => metrics.fit_outline(&mut outline, self.size.into(), advance, character.is_ascii_digit()),
            None => {
                // Some fonts shift every glyph by half a pixel, which must round the same way each time.
                for axis in [X_AXIS, Y_AXIS] {
                    let (min, _) = outline.find_range(axis);
                    outline.map_axis(axis, |coordinate| coordinate - min + (min - 0.1).round());
                }
                advance.round()
            }
        };
        Ok(rasterize_outline(self.path, &outline, advance as i32))
    }

    /// Returns the font's own one-bit image of the glyph `id`, if it has one for this size.
    fn read_bitmap(&self, id: GlyphId, advance: i32) -> Option<Glyph> {
        let bitmap = self.face.glyph_raster_image(id, self.size as u16)?;
        let (width, height) = (usize::from(bitmap.width), usize::from(bitmap.height));
        let bits_per_row = match bitmap.format {
            _ if i32::from(bitmap.pixels_per_em) != self.size => return None,
            RasterImageFormat::BitmapMono => width.next_multiple_of(8),
            RasterImageFormat::BitmapMonoPacked => width,
            _ => return None,
        };
        let mut image = Image::blank(self.path, width, height);
        for (index, pixel) in image.pixels.iter_mut().enumerate() {
            let bit_index = index / width * bits_per_row + index % width;
            if bitmap.data.get(bit_index / 8)? & 0x80 >> (bit_index % 8) != 0 {
                *pixel = FOREGROUND;
            }
        }
        Some(Glyph::new(&image, (bitmap.x.into(), -i32::from(bitmap.y) - height as i32), advance))
    }
}

impl FitMetrics {
    fn measure(face: &Face, scale: f64, em: f64) -> Self {
        let load_outline = |character: char| Some(find_outline(face, character)?.scaled(scale));
        let find_range = |character: char| Some(load_outline(character)?.find_range(Y_AXIS));
        // The x-height tends to round up, because lower case needs the room for its counters.
        let lines = [
            find_range('p').map(|(bottom, _)| (bottom, 0.0)),
            Some((0.0, 0.0)),
            find_range('x').map(|(_, top)| (top, 0.25)),
            find_range('H').map(|(_, top)| (top, 0.1)),
        ];
        let mut vertical_guides: Vec<Anchor> = Vec::new();
        for (source, bias) in lines.into_iter().flatten() {
            match vertical_guides.last() {
                Some(below) if source - below.source < 4.0 * MAX_OVERSHOOT * em => {
                    // In a font of capitals, the baseline and the cap line replace the lines of lower case.
                    *vertical_guides.last_mut().expect("the match found a guide") =
                        Anchor { source, target: (source + bias).round() };
                }
                below => {
                    let target = (source + bias).round().max(below.map_or(f64::MIN, |below| below.target + 1.0));
                    vertical_guides.push(Anchor { source, target });
                }
            }
        }
        let standard_widths = [X_AXIS, Y_AXIS].map(|axis| {
            let stems = load_outline('o').map(|outline| list_stems(&outline, axis, MAX_STEM_WIDTH * em));
            stems.and_then(|stems| Some(stems.first()?.width())).unwrap_or(0.0)
        });
        let [narrow, wide] = ['i', 'W'].map(|character| face.glyph_hor_advance(face.glyph_index(character)?));
        Self { vertical_guides, standard_widths, is_monospaced: narrow.is_some() && narrow == wide }
    }

    /// Fits `outline` to the grid, and returns its advance in whole pixels. Digits keep their common `advance`.
    fn fit_outline(&self, outline: &mut Outline, em: f64, advance: f64, is_digit: bool) -> f64 {
        let create_fitter = |axis: usize, guides| AxisFitter {
            axis,
            guides,
            guide_tolerance: MAX_OVERSHOOT * em,
            standard_width: self.standard_widths[axis],
            max_stem_width: MAX_STEM_WIDTH * em,
        };
        let (min, max) = outline.find_range(X_AXIS);
        let is_one_stem = max - min < 1.25 * self.standard_widths[X_AXIS];
        let mut width =
            if is_one_stem { create_fitter(X_AXIS, &[]).round_width(max - min) } else { (max - min).round().max(1.0) };
        // Half a pixel moves from the left bearing to the right one, so that letters are at least one pixel apart.
        let round_bearing = |bearing: f64, minimum: f64| match bearing > -0.04 * em {
            true => (bearing + minimum - 0.5).round().max(minimum),
            false => (bearing + minimum).round(),
        };
        let (mut left, right) = (round_bearing(min, 0.0), round_bearing(advance - max, 1.0));
        let mut fitted_advance = left + width + right;
        if self.is_monospaced || is_digit {
            fitted_advance = (advance + 0.1).round();
            if right > 0.0 && left >= 0.0 {
                width = width.min(fitted_advance - 1.0).max(1.0);
                left = left.min(fitted_advance - 1.0 - width);
            }
        }
        let sides = [Anchor { source: min, target: left }, Anchor { source: max, target: left + width }];
        create_fitter(X_AXIS, &sides).fit_outline(outline);
        let vertical_fitter = create_fitter(Y_AXIS, &self.vertical_guides);
        let mut mark = outline.split_off_mark(MIN_MARK_HEIGHT * em);
        vertical_fitter.fit_outline(outline);
        if !mark.contours.is_empty() {
            // A dot or an accent keeps a blank row below it, even if that raises it above the cap line.
            vertical_fitter.fit_outline(&mut mark);
            let shift = (outline.find_range(Y_AXIS).1 + 1.0 - mark.find_range(Y_AXIS).0).round().max(0.0);
            mark.map_axis(Y_AXIS, |y| y + shift);
            outline.contours.extend(mark.contours);
        }
        fitted_advance
    }
}
