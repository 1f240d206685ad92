use std::path::Path;

use super::*;
use crate::{FileReader, Image, Rgb};

const HERO_COLORS: [Rgb; 4] = [0x201828, 0xe04040, 0xf0c8a0, 0xf8f8f0];

/// Creates an image of one row, with `run_length` pixels of each of `colors`.
fn create_image(name: &str, colors: impl IntoIterator<Item = Rgb>, run_length: usize) -> Image {
    let runs = colors.into_iter().map(|color| vec![(color << 8 | 0xff).to_be_bytes(); run_length]);
    let pixels: Vec<_> = runs.flatten().collect();
    Image::new(Path::new(name), pixels.len(), 1, pixels)
}

fn create_ramp(name: &str, first: Rgb, step: Rgb, count: u32) -> Image {
    create_image(name, (0..count).map(|index| first + index * step), 1)
}

fn create_art(image: &Image) -> PaletteArt<'_> {
    PaletteArt { images: vec![image], ..PaletteArt::default() }
}

/// Returns the colour that each pixel of `image` has when it is quantized to `palette` and shown with `displayed`.
fn display_image(image: &Image, palette: Palette, displayed: Palette) -> Vec<Rgb> {
    let values = displayed.to_rgb_values();
    palette.quantize_image(image, true).unwrap().into_iter().map(|index| values[usize::from(index)]).collect()
}

fn parse_palette(bytes: &[u8]) -> crate::Result<Vec<Rgb>> {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("colors"), bytes).unwrap();
    read_palette_file(&mut FileReader::new(directory.path()), Path::new("colors"))
}

#[test]
fn shared_colors_have_the_same_index_in_every_scene() {
    let hero = create_image("hero.png", HERO_COLORS, 1);
    let images = [create_ramp("forest.png", 0x203010, 0x010601, 28), create_ramp("sea.png", 0x103040, 0x010306, 28)];
    let plan = plan_palettes(ColorSource::Art, &create_art(&hero), &[&create_art(&images[0]), &create_art(&images[1])]);
    assert!(plan.error.is_none());
    for (scene, image) in plan.scenes.iter().zip(&images) {
        assert_eq!(display_image(&hero, plan.shared, *scene), HERO_COLORS);
        assert!(scene.quantize_image(image, false).is_ok());
        // `Palette::color` in a cart returns the first match.
        let find_index = |palette: Palette, color| palette.to_rgb_values().iter().position(|&value| value == color);
        assert!(HERO_COLORS.iter().all(|&color| find_index(plan.shared, color) == find_index(*scene, color)));
    }
}

#[test]
fn darkest_and_lightest_colors_of_all_scenes_become_ink_and_white() {
    let hero = create_image("hero.png", [0xe04040], 1);
    let images = [create_image("cave.png", [0x080810, 0x303040], 1), create_image("snow.png", [0xc0d0e0, 0xf8f8ff], 1)];
    let plan = plan_palettes(ColorSource::Art, &create_art(&hero), &[&create_art(&images[0]), &create_art(&images[1])]);
    for palette in plan.scenes.iter().chain([&plan.shared]) {
        assert_eq!([0, 7, 10].map(|slot| palette.0[slot]), [0x080810, 0xf8f8ff, 0xe04040]);
    }
}

#[test]
fn overflow_in_a_scene_names_the_scene_the_pixel_and_the_shared_count() {
    let (hero, sea) = (create_image("hero.png", HERO_COLORS, 1), create_ramp("sea.png", 0x103040, 0x010306, 30));
    let plan = plan_palettes(ColorSource::Art, &create_art(&hero), &[&create_art(&hero), &create_art(&sea)]);
    let (scene_index, error) = plan.error.unwrap();
    assert_eq!(scene_index, Some(1));
    assert_eq!(error.message, "pixel (28, 0) is #2c84e8, which is colour 33 of 34, of which 4 are shared");
}

#[test]
fn approximate_shared_art_leaves_room_for_the_colors_of_a_scene() {
    let (photo, sea) = (create_ramp("photo.png", 0, 0x020101, 100), create_ramp("sea.png", 0x103040, 0x010306, 16));
    let art = PaletteArt { approximate_images: vec![&photo], ..PaletteArt::default() };
    let plan = plan_palettes(ColorSource::Art, &art, &[&create_art(&sea)]);
    assert!(plan.error.is_none() && plan.scenes[0].quantize_image(&sea, false).is_ok());
    assert_eq!(plan.shared.list_colors().len(), 16);
}

#[test]
fn large_palette_file_serves_art_that_uses_at_most_32_of_its_colors() {
    let file_colors: Vec<Rgb> = (0..64).map(|index| index * 0x040302).collect();
    let plan_image = |image: &Image| plan_palettes(ColorSource::File(&file_colors), &create_art(image), &[]);
    for color_count in [3, 32] {
        let image = create_ramp("art.png", 0x040302, 0x040302, color_count);
        let PalettePlan { shared, error, .. } = plan_image(&image);
        assert!(error.is_none() && shared.quantize_image(&image, false).is_ok());
        assert!(shared.0.iter().all(|color| file_colors.contains(color)));
    }
    let get_message = |image: Image| plan_image(&image).error.unwrap().1.message;
    assert!(get_message(create_ramp("art.png", 0, 0x040302, 33)).contains("colour 33 of the art's 33"));
    assert_eq!(
        get_message(create_image("art.png", [0, 0xff], 1)),
        "pixel (1, 0) is #0000ff, which is not in the palette"
    );
}

#[test]
fn small_sprite_keeps_its_hue_beside_a_large_background_of_many_colors() {
    const PINKS: [Rgb; 2] = [0xf0b4b4, 0xd88c98];
    let mix = |from: u32, to: u32, step: u32| (from * (11 - step) + to * step) / 11;
    let ramps = [[214, 190, 150], [120, 190, 90], [130, 190, 240], [200, 200, 205], [190, 130, 70], [240, 220, 110]];
    let shades = ramps.iter().flat_map(|ramp| {
        (0..12).map(move |step| ramp.iter().fold(0, |color, &channel| color << 8 | mix(channel / 4, channel, step)))
    });
    let (farm, pig) = (create_image("farm.png", shades, 800), create_image("pig.png", PINKS, 12));
    let combined =
        Image::new(Path::new("both.png"), farm.width + pig.width, 1, [&farm.pixels[..], &pig.pixels].concat());
    for images in [vec![&farm, &pig], vec![&combined]] {
        let art = PaletteArt { images, allows_merging: true, ..PaletteArt::default() };
        let palette = plan_palettes(ColorSource::Art, &art, &[]).shared;
        let colors = display_image(&pig, palette, palette);
        assert!(colors.iter().all(|color| PINKS.contains(color)), "{colors:06x?}");
    }
}

#[test]
fn merge_report_lists_the_largest_changes_first_and_counts_the_rest() {
    let image = create_image("pig.png", (1..=10).chain([0xf0b4b4]), 1);
    let mut report = MergeReport::default();
    Palette::from_matched_colors(&[0, 0xd6be96]).quantize_and_report(&image, true, &mut report).unwrap();
    let description = report.describe();
    let lines: Vec<&str> = description.lines().map(str::trim).collect();
    assert_eq!((report.color_count(), lines.len(), lines[9]), (11, 10, "and 3 with a smaller change"));
    assert_eq!(lines[1], "pig.png: pixel (10, 0) changes from #f0b4b4 to #d6be96");
    assert_eq!(lines[2], "pig.png: pixel (9, 0) changes from #00000a to #000000");
}

#[test]
fn partly_transparent_pixel_is_merged_without_an_error_and_is_reported() {
    let image = Image::new(Path::new("smoke.png"), 1, 1, vec![[0x20, 0x20, 0x20, 0xc0]]);
    let mut report = MergeReport::default();
    Palette::from_matched_colors(&[0]).quantize_and_report(&image, false, &mut report).unwrap();
    assert!(report.describe().ends_with("(0, 0), which is partly transparent, changes from #202020 to #000000"));
}

#[test]
fn jasc_and_paint_net_palettes_are_read_in_any_encoding() {
    for text in [
        "JASC-PAL\n0100\n2\n26 28 44\n255 205 117\n",
        // Aseprite adds a fourth column if any colour is not opaque.
        "jasc-pal\n0100\n3\n0 0 0 0\n26 28 44\n255 205 117 128\n\x1a",
        ";paint.net Palette File\n;Palette Name: Two\n;Colors: 2\nFF1a1c2c\nFFffcd75\n",
        "; paint.net Palette File\n; Colors are written as 8-digit hexadecimal numbers\nFF1A1C2C\n80FFCD75\n00FFFFFF",
    ] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants =
            [text.into(), text.replace('\n', " \r\n"), text.replace('\n', "\r"), format!("\u{feff}\n{text}")];
        for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(parse_palette(&bytes), Ok(vec![0x1a1c2c, 0xffcd75]), "{text}");
            assert!(is_text_palette(&bytes), "{text}");
        }
    }
    assert!(!is_text_palette(b"deadbeef\ncat\n"));
}

#[test]
fn invalid_palette_file_is_refused_with_the_cause() {
    let get_error = |bytes: &[u8]| parse_palette(bytes).unwrap_err().to_string();
    assert!(get_error(b"JASC-PAL\n0100\n1\n26 28 256\n").contains("colors:4: \"26 28 256\" is not a colour"));
    assert!(get_error(b"#1a1c2cff\n").contains("is not a colour"));
    assert!(get_error(b"RIFF\0\0\0\0PAL data").contains("binary RIFF"));
    let many_colors: String = (0..513).map(|color| format!("{color:06x}\n")).collect();
    assert!(get_error(many_colors.as_bytes()).contains("513 colours, and the limit is 512"));
}
