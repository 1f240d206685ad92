//! Encodes a frame as an indexed PNG, optionally with an embedded replay.

use std::io;

use oxcade_core::{HEIGHT, Problem, Screen};
use oxcade_runtime::MAX_FILE_SIZE;

use super::png_chunks::{SIGNATURE, take_chunk, write_chunk};
use super::{Enlargement, ROW_LENGTH};

/// The keyword of the `iTXt` chunk that holds the replay, with its terminator.
const KEYWORD: &[u8] = b"oxcade replay\0";
/// The `iTXt` fields after the keyword: compressed, with zlib, and with no language tag or translated keyword.
const COMPRESSED_TEXT_FIELDS: &[u8] = &[1, 0, 0, 0];
const TEXT_COMPRESSION_LEVEL: u8 = 1;
/// The `IHDR` fields after the size: 8 bits per pixel, indexed colour, and the default methods with no interlacing.
const INDEXED_FORMAT_FIELDS: &[u8] = &[8, 3, 0, 0, 0];
/// Paeth gives a third to two thirds of the file size of the Up filter, and costs a few microseconds more.
const PAETH_FILTER_TYPE: u8 = 4;

/// Encodes `screen` as a PNG with `enlargement`, embedding `replay` in a text chunk.
pub fn encode_png(screen: &Screen, enlargement: impl Into<Enlargement>, replay: Option<&str>) -> Vec<u8> {
    let enlargement @ Enlargement { scale, .. } = enlargement.into();
    let width = ROW_LENGTH * scale;
    let [width_field, height_field] = [width, HEIGHT as usize * scale].map(|length| (length as u32).to_be_bytes());
    let mut file = SIGNATURE.to_vec();
    write_chunk(&mut file, b"IHDR", &[&width_field, &height_field, INDEXED_FORMAT_FIELDS].concat());
    write_chunk(&mut file, b"PLTE", enlargement.build_rgb_table(screen.palette()).as_flattened());
    if let Some(replay) = replay {
        let text = miniz_oxide::deflate::compress_to_vec_zlib(replay.as_bytes(), TEXT_COMPRESSION_LEVEL);
        write_chunk(&mut file, b"iTXt", &[KEYWORD, COMPRESSED_TEXT_FIELDS, &text].concat());
    }
    let image_data = compress_rows(&enlargement.apply_to(screen.indices(), 0, ROW_LENGTH), width);
    write_chunk(&mut file, b"IDAT", &image_data.expect("writing to a Vec is infallible"));
    write_chunk(&mut file, b"IEND", &[]);
    file
}

/// Filters and compresses `pixels`, in rows of `width`.
fn compress_rows(pixels: &[u8], width: usize) -> io::Result<Vec<u8>> {
    let mut compressor = fdeflate::Compressor::new(Vec::new())?;
    let mut filtered_row = vec![PAETH_FILTER_TYPE; 1 + width];
    // Each starts with a zero, which is the left neighbour of the first pixel.
    let mut previous_row = vec![0; 1 + width];
    let mut row = previous_row.clone();
    for row_pixels in pixels.chunks_exact(width) {
        row[1..].copy_from_slice(row_pixels);
        apply_paeth_filter(&previous_row, &row, &mut filtered_row[1..]);
        compressor.write_data(&filtered_row)?;
        std::mem::swap(&mut previous_row, &mut row);
    }
    compressor.finish()
}

/// Writes the difference of each pixel of `row[1..]` from its prediction to `output`.
fn apply_paeth_filter(previous_row: &[u8], row: &[u8], output: &mut [u8]) {
    // Most rows of a scaled frame repeat, and every pixel of those is predicted exactly.
    if row == previous_row {
        output.fill(0);
        return;
    }
    // Zipped slices have no bounds checks, so the loop is vectorized.
    let neighbours = row.iter().zip(&previous_row[1..]).zip(previous_row);
    for ((difference, pixel), ((&left, &above), &corner)) in output.iter_mut().zip(&row[1..]).zip(neighbours) {
        *difference = pixel.wrapping_sub(predict_paeth(left, above, corner));
    }
}

/// Returns the neighbour that is nearest to `left + above - corner`, in 8-bit arithmetic.
fn predict_paeth(left: u8, above: u8, corner: u8) -> u8 {
    let left_distance = above.abs_diff(corner);
    let above_distance = left.abs_diff(corner);
    // Unless `corner` is between the other two, its distance is the sum of theirs, so it is never the nearest.
    let is_corner_between = (left < corner) == (corner < above);
    let corner_distance = if is_corner_between { left_distance.abs_diff(above_distance) } else { u8::MAX };
    let above_or_corner = if above_distance <= corner_distance { above } else { corner };
    if left_distance <= above_distance.min(corner_distance) { left } else { above_or_corner }
}

/// Extracts the replay from a screenshot. The image data is not decoded, so its dimensions do not matter.
pub fn extract_png_replay(bytes: &[u8]) -> Result<String, Problem> {
    let describe_error = |reason: &str| {
        Problem::new(format!("this PNG cannot be read: {reason}")).hint("use the screenshot as oxcade saved it")
    };
    let mut chunks = bytes.strip_prefix(SIGNATURE).ok_or_else(|| describe_error("its signature is invalid"))?;
    // An image editor may move the text chunk after the image data.
    loop {
        let (chunk_type, data) = take_chunk(&mut chunks).ok_or_else(|| describe_error("it is truncated"))?;
        match (chunk_type, data.strip_prefix(KEYWORD)) {
            (b"iTXt", Some(fields)) => {
                return decode_text_fields(fields).ok_or_else(|| describe_error("its replay is damaged or too large"));
            }
            (b"IEND", _) => {
                return Err(Problem::new("this PNG has no replay in it")
                    .hint("use a screenshot of a cart, as F2 saves it; one that hides an answer has none, and editors may strip it"));
            }
            _ => {}
        }
    }
}

/// Returns the text of an `iTXt` chunk, from the `fields` that follow its keyword.
fn decode_text_fields(fields: &[u8]) -> Option<String> {
    let (&[compression_flag, _method], rest) = fields.split_first_chunk()?;
    // The language tag and the translated keyword come first.
    let text = rest.splitn(3, |&byte| byte == 0).nth(2)?;
    let text = match compression_flag {
        0 => text.to_vec(),
        _ => fdeflate::decompress_to_vec_bounded(text, MAX_FILE_SIZE).ok()?,
    };
    String::from_utf8(text).ok()
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use png::text_metadata::ITXtChunk;

    use super::*;

    const REPLAY: &str = "cart snake\n# Käse\nwait 60\n";

    #[test]
    fn paeth_predictor_matches_the_specification() {
        let values = || (0..=u8::MAX).filter(|value| *value < 40 || value % 15 == 0);
        for (left, above) in values().flat_map(|left| values().map(move |above| (left, above))) {
            for corner in values() {
                let estimate = i32::from(left) + i32::from(above) - i32::from(corner);
                let expected = [left, above, corner].into_iter().min_by_key(|&value| estimate.abs_diff(value.into()));
                assert_eq!(Some(predict_paeth(left, above, corner)), expected);
            }
        }
    }

    #[test]
    fn png_crate_decodes_the_pixels_palette_and_replay() {
        let mut screen = Screen::new();
        for (index, color) in (0..).zip(oxcade_core::Color::all()) {
            screen.circle(index * 9, index * 5, 40, color);
        }
        for enlargement in [1.into(), 3.into(), Enlargement::new(3, oxcade_core::runtime_api::Filter::Crt)] {
            let file = encode_png(&screen, enlargement, Some(REPLAY));
            let mut reader = png::Decoder::new(Cursor::new(&file)).read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut pixels).unwrap();
            assert!(pixels == *enlargement.apply_to(screen.indices(), 0, ROW_LENGTH));
            assert_eq!(
                reader.info().palette.as_deref().unwrap(),
                enlargement.build_rgb_table(screen.palette()).as_flattened()
            );
            assert_eq!(reader.info().utf8_text[0].get_text().unwrap(), REPLAY);
            assert_eq!(extract_png_replay(&file).unwrap(), REPLAY);
        }
    }

    #[test]
    fn replay_is_found_after_the_image_data_and_other_text() {
        for is_compressed in [false, true] {
            let mut file = Vec::new();
            let mut writer = png::Encoder::new(&mut file, 1, 1).write_header().unwrap();
            writer.write_text_chunk(&ITXtChunk::new("oxcade replay notes", "other text")).unwrap();
            writer.write_image_data(&[0]).unwrap();
            let mut chunk = ITXtChunk::new("oxcade replay", REPLAY);
            chunk.compressed = is_compressed;
            chunk.language_tag = "en".into();
            writer.write_text_chunk(&chunk).unwrap();
            writer.finish().unwrap();
            assert_eq!(extract_png_replay(&file).unwrap(), REPLAY);
        }
    }

    #[test]
    fn missing_truncated_damaged_and_oversized_replays_are_errors() {
        let assert_error = |file: &[u8], expected: &str| {
            let message = extract_png_replay(file).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        };
        let screen = Screen::new();
        assert_error(&encode_png(&screen, 1, None), "no replay");
        assert_error(&encode_png(&screen, 1, Some(&" ".repeat(MAX_FILE_SIZE + 1))), "too large");
        let mut file = encode_png(&screen, 1, Some(REPLAY));
        let text_offset = file.windows(KEYWORD.len()).position(|bytes| bytes == KEYWORD).unwrap() + KEYWORD.len() + 12;
        for length in 0..text_offset {
            assert_error(&file[..length], "cannot be read");
        }
        file[text_offset] ^= 1;
        assert_error(&file, "damaged");
    }
}
