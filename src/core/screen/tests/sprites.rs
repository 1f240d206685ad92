//! Tests of sprite decoding from text art and PNG files, including error messages.

use crate::prelude::*;
use png::{BitDepth, ColorType};

use super::assert_renders;

const RED: [u8; 3] = Palette::DEFAULT.rgb(Color::RED);
const GOLD: [u8; 3] = Palette::DEFAULT.rgb(Color::GOLD);

/// Encodes a PNG with one `row`. In an indexed PNG, index 0 is transparent, 1 is red and 2 is gold.
fn encode_png(width: u32, color: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette([[1, 2, 3], RED, GOLD].concat());
        encoder.set_trns(vec![0]);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

#[track_caller]
fn assert_error_contains(result: Result<Sprite, Problem>, fragments: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(fragments.iter().all(|fragment| message.contains(fragment)), "{message}");
}

#[test]
fn art_parser_ignores_whitespace_and_line_endings() {
    for art in ["a.\n.e", "\r\n\ta . \r\n\r\n . E\r\n", "a.\r.e\r"] {
        assert_renders("a. .e", |screen| screen.sprite(&Sprite::from_art(art).unwrap(), 0, 0));
    }
}

#[test]
fn invalid_art_error_reports_position() {
    assert_error_contains(Sprite::from_art("..\n.w"), &["pixel (1, 1) is 'w'", "0-9 or a-v"]);
    assert_error_contains(Sprite::from_art("...\n.."), &["row 1 is 2 pixels wide, but row 0 is 3"]);
    assert_error_contains(Sprite::from_art(" \n"), &["0x0", "1 to 4096"]);
    assert_error_contains(Sprite::from_art(&".".repeat(4097)), &["4097x1"]);
}

#[test]
fn all_png_color_types_decode_identically() {
    let rgba = [&RED[..], &[255], &[9, 9, 9, 0], &GOLD, &[255]].concat();
    let rgba16: Vec<u8> = rgba.iter().flat_map(|&byte| [byte; 2]).collect();
    for bytes in [
        encode_png(3, ColorType::Rgba, BitDepth::Eight, &rgba),
        encode_png(3, ColorType::Rgba, BitDepth::Sixteen, &rgba16),
        encode_png(3, ColorType::Indexed, BitDepth::Eight, &[1, 0, 2]),
        encode_png(3, ColorType::Indexed, BitDepth::Two, &[0b0100_1000]),
    ] {
        assert_renders("a.e", |screen| screen.sprite(&Sprite::png(bytes.leak()), 0, 0));
    }
    let opaque = encode_png(2, ColorType::Rgb, BitDepth::Eight, &[RED, GOLD].concat());
    assert_renders("ae", |screen| screen.sprite(&Sprite::png(opaque.leak()), 0, 0));
}

#[test]
fn png_decodes_with_custom_palette() {
    static GREYS: Palette = Palette::DEFAULT.with(Color::NIGHT, 0x000000).with(Color::DUSK, 0xffffff);
    let bytes: &[u8] = encode_png(2, ColorType::Grayscale, BitDepth::One, &[0b0100_0000]).leak();
    assert_renders("12", |screen| screen.sprite(&Sprite::png_in(bytes, &GREYS), 0, 0));
    assert_renders("2", |screen| screen.sprite(&Sheet::png_in(1, 1, bytes, &GREYS)[1], 0, 0));
}

#[test]
fn png_sheet_may_be_longer_than_a_sprite() {
    let bytes = encode_png(5000, ColorType::Indexed, BitDepth::Eight, &[[1; 4999].as_slice(), &[2]].concat()).leak();
    assert_renders("ae", |screen| screen.sprite(&Sheet::png(2, 1, bytes)[2499], 0, 0));
    assert_error_contains(Sprite::from_png(bytes, &Palette::DEFAULT), &["invalid image size 5000x1"]);
}

#[test]
fn png_with_corrupt_palette_is_rejected() {
    for length in [4, 5, 767] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(vec![0; length]);
        encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
        assert_error_contains(Sprite::from_png(&bytes, &Palette::DEFAULT), &["not a readable PNG"]);
    }
}

#[test]
fn invalid_png_error_reports_pixel() {
    let decode = |bytes: &[u8]| Sprite::from_png(bytes, &Palette::DEFAULT);
    let off_palette = encode_png(2, ColorType::Rgb, BitDepth::Eight, &[RED, [0xff, 0xc8, 0x3e]].concat());
    assert_error_contains(decode(&off_palette), &["pixel (1, 0) is #ffc83e", "GOLD, #ffc83d"]);
    assert_error_contains(
        decode(&encode_png(1, ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 128])),
        &["(0, 0) is partly transparent"],
    );
    assert_error_contains(decode(&encode_png(4097, ColorType::Indexed, BitDepth::Eight, &[0; 4097])), &["4097x1"]);
    assert_error_contains(decode(b"GIF89a"), &["not a readable PNG"]);
    for length in 0..off_palette.len() {
        assert!(decode(&off_palette[..length]).is_err());
    }
}

#[test]
#[should_panic(expected = "sprites.rs:")]
fn invalid_static_sprite_panics_with_declaration_location() {
    static INVALID: Sprite = Sprite::art("?");
    INVALID.size();
}

#[test]
#[should_panic(expected = "3x1 does not divide into 2x1 cells")]
fn sheet_size_must_be_multiple_of_cell_size() {
    Sheet::art(2, 1, "777").count();
}

#[test]
fn sheet_index_is_row_major_and_wraps() {
    static SHEET: Sheet = Sheet::art(1, 1, "123\n456");
    assert_renders("1346125", |screen| {
        for (index, x) in [0, 2, 3, -1, 6, i32::MAX, i32::MIN].into_iter().zip(0..) {
            screen.sprite(&SHEET[index], x, 0);
        }
    });
}
