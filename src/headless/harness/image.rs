//! The true-colour images that the harness compares, and their decoders.

use std::io::Cursor;
use std::path::Path;

use oxcade_core::{HEIGHT, Screen, WIDTH};
use png::Transformations;

pub(super) const FRAME_SIZE: (u32, u32) = (WIDTH as u32, HEIGHT as u32);
/// The size in bytes above which a PNG is not decoded. A comparison image has about 3 MB.
const MAX_DECODED_SIZE: usize = 64 << 20;

/// An image of RGBA8 pixels, indexed by `(x, y)`.
pub(super) type RgbaImage = imgref::ImgVec<[u8; 4]>;

/// Creates an image of `width` by `height` pixels from the colour at each `x`, `y`.
pub(super) fn generate_image((width, height): (u32, u32), get_color: impl Fn(u32, u32) -> [u8; 4]) -> RgbaImage {
    let pixels = (0..width * height).map(|index| get_color(index % width, index / width));
    RgbaImage::new(pixels.collect(), width as usize, height as usize)
}

pub(super) fn create_blank_frame() -> RgbaImage {
    RgbaImage::new(vec![[0; 4]; (WIDTH * HEIGHT) as usize], WIDTH as usize, HEIGHT as usize)
}

pub(super) fn capture_frame(screen: &Screen) -> RgbaImage {
    let mut image = create_blank_frame();
    screen.write_rgba(image.buf_mut().as_flattened_mut());
    image
}

pub(super) fn get_image_size(image: &RgbaImage) -> (u32, u32) {
    (image.width() as u32, image.height() as u32)
}

/// Reads the PNG at `path`. Returns `None` if it is missing or invalid.
pub(super) fn read_png(path: &Path) -> Option<RgbaImage> {
    decode_png(&std::fs::read(path).ok()?)
}

/// Decodes a PNG of any colour type. Returns `None` if `bytes` is invalid.
pub(super) fn decode_png(bytes: &[u8]) -> Option<RgbaImage> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().ok()?;
    let mut samples = vec![0; reader.output_buffer_size().filter(|&size| size <= MAX_DECODED_SIZE)?];
    let info = reader.next_frame(&mut samples).ok()?;
    let pixels = match info.color_type {
        png::ColorType::Rgba => samples.as_chunks().0.to_vec(),
        _ => samples.as_chunks().0.iter().map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect(),
    };
    Some(RgbaImage::new(pixels, info.width as usize, info.height as usize))
}

/// Yields each composited frame of the GIF in `bytes` with its duration in centiseconds, up to the first error.
pub(super) fn decode_gif(bytes: Vec<u8>) -> Option<impl Iterator<Item = (RgbaImage, u16)>> {
    let mut decoder = gif::Decoder::new(Cursor::new(bytes)).ok()?;
    if (decoder.width().into(), decoder.height().into()) != FRAME_SIZE {
        return None;
    }
    let mut canvas = gif_dispose::Screen::new_decoder(&decoder);
    Some(std::iter::from_fn(move || {
        let frame = decoder.read_next_frame().ok()??;
        canvas.blit_frame(frame).ok()?;
        let pixels = canvas.pixels_rgba().pixels().map(<[u8; 4]>::from).collect();
        Some((RgbaImage::new(pixels, WIDTH as usize, HEIGHT as usize), frame.delay))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grayscale_png_decodes_to_opaque_rgba() {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(png::ColorType::Grayscale);
        encoder.write_header().unwrap().write_image_data(&[7, 200]).unwrap();
        assert_eq!(decode_png(&bytes).unwrap().buf(), &[[7, 7, 7, 255], [200, 200, 200, 255]]);
        assert!(decode_png(&bytes[..40]).is_none());
    }
}
