//! An indexed-colour image of any size, rendered with the console's drawing API and encoded as PNG.

use oxcade_core::imported::Pixels;
use oxcade_core::{Color, HEIGHT, Problem, Rect, Screen, Sheet, WIDTH};
use oxcade_import::{Image, Palette, TRANSPARENT_INDEX};

use super::import_error::to_problem;

/// The maximum area of a preview image, in pixels.
const MAX_PIXEL_COUNT: i64 = 8192 * 8192;

pub(super) struct IndexedImage {
    pub(super) width: usize,
    /// Palette indices in row-major order. A transparent pixel is [`TRANSPARENT_INDEX`].
    pub(super) indices: Vec<u8>,
    pub(super) palette: Palette,
}

impl IndexedImage {
    /// Renders `area` in screen-sized tiles, calling `draw` with the camera at each tile.
    pub(super) fn render(area: Rect, palette: Palette, draw: impl Fn(&mut Screen)) -> Result<Self, Problem> {
        if !(1..=MAX_PIXEL_COUNT).contains(&(i64::from(area.w) * i64::from(area.h))) {
            let hint = format!("a preview must have 1 to {MAX_PIXEL_COUNT} pixels");
            return Err(Problem::new(format!("the preview size {}x{} is out of range", area.w, area.h)).hint(hint));
        }
        let width = area.w as usize;
        let mut indices = vec![TRANSPARENT_INDEX; width * area.h as usize];
        let mut screens = [Screen::new(), Screen::new()];
        for top in (0..area.h).step_by(HEIGHT as usize) {
            for left in (0..area.w).step_by(WIDTH as usize) {
                // A screen has no alpha channel. A pixel is transparent if it differs between two background colours.
                for (screen, background) in screens.iter_mut().zip([Color::INK, Color::WHITE]) {
                    screen.clear(background);
                    screen.with_camera(area.x + left, area.y + top, &draw);
                }
                for point in Rect::new(0, 0, WIDTH.min(area.w - left), HEIGHT.min(area.h - top)).points() {
                    let [first, second] = screens.each_ref().map(|screen| screen.get_pixel(point.x, point.y));
                    let index = first.filter(|_| first == second).map_or(TRANSPARENT_INDEX, Color::index);
                    indices[(top + point.y) as usize * width + (left + point.x) as usize] = index;
                }
            }
        }
        Ok(Self { width, indices, palette })
    }

    pub(super) fn encode_png(&self) -> Result<Vec<u8>, Problem> {
        let rgba = |&index: &u8| self.palette.0.get(usize::from(index)).map_or(0, |rgb| rgb << 8 | 0xff).to_be_bytes();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, (self.indices.len() / self.width) as u32);
        encoder.set_color(png::ColorType::Rgba);
        let pixels: Vec<u8> = self.indices.iter().flat_map(rgba).collect();
        let result = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
        result.map_err(|error| Problem::new(format!("cannot encode the PNG: {error}")))?;
        Ok(bytes)
    }
}

/// Builds the `Sheet` that `assets!` would generate. It is leaked to get `'static`; the process exits soon after.
pub(super) fn build_sheet<'a>(
    (width, height): (i32, i32),
    images: impl Iterator<Item = &'a Image>,
    palette: &Palette,
) -> Result<&'static Sheet, Problem> {
    let pixels =
        |image: &Image| Ok(Pixels { width: image.width, indices: palette.quantize_image(image, true)?.leak() });
    let cells: Vec<Pixels> = images.map(pixels).collect::<Result<_, _>>().map_err(to_problem)?;
    Ok(Box::leak(Box::new(Sheet::imported(width, height, cells.leak()))))
}
