//! Decodes a PNG or Aseprite file into an image.

use std::io::Cursor;
use std::path::Path;

use crate::aseprite::Aseprite;
use crate::error::catch_decoder_panic;
use crate::{Error, FileFormat, FileReader, Image, Result};

/// Reads the PNG at `path`, or the first frame of an Aseprite file.
pub fn read_image(files: &mut FileReader, path: &Path) -> Result<Image> {
    let bytes = files.read_bytes(path)?;
    match FileFormat::detect(&bytes) {
        Some(FileFormat::Png) => Ok(read_png(path, &bytes)?.0),
        Some(FileFormat::Aseprite) => Aseprite::parse(path, bytes)?.render_frame(0, &[]),
        _ => Err(Error::new(path, "it is neither a PNG nor an Aseprite file").hint("export it as a PNG")),
    }
}

/// Decodes a PNG, and returns it with its colour table, which is empty unless the PNG is indexed.
pub(crate) fn read_png(path: &Path, bytes: &[u8]) -> Result<(Image, Vec<[u8; 4]>)> {
    let decode_error = |error| Error::new(path, format!("it is not a readable PNG: {error}")).hint("export it again");
    catch_decoder_panic(path, || {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().map_err(decode_error)?;
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        Image::check_size(path, width, height)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let channels = reader.next_frame(&mut samples).map_err(decode_error)?.color_type.samples();
        let pixel = |sample: &[u8]| {
            if channels == 4 {
                [sample[0], sample[1], sample[2], sample[3]]
            } else {
                [sample[0], sample[0], sample[0], sample[1]]
            }
        };
        let image = Image::new(path, width, height, samples.chunks_exact(channels).map(pixel).collect());
        let color_table = reader.info().palette.as_deref();
        let alphas = reader.info().trns.as_deref();
        let alphas = alphas.unwrap_or_default().iter().copied().chain(std::iter::repeat(u8::MAX));
        let color_table = color_table.unwrap_or_default().as_chunks().0.iter().zip(alphas);
        Ok((image, color_table.map(|(&[red, green, blue], alpha)| [red, green, blue, alpha]).collect()))
    })
}
