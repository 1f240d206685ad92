//! The CRT filter and its setting.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};
use oxcade::prelude::*;
use oxcade_console::SessionConfig;
use oxcade_console::capture::{Enlargement, GifWriter, encode_png};
use oxcade_core::runtime_api::{Filter, FrameScaler, Viewport};
use oxcade_lists::CARTS;
use oxcade_runtime::save_data::{DisplayOverrides, JournalEntry, Scope, SettingsPatch};

use crate::support::{Storage, TestPlayer, create_config};

fn render_crt_png(screen: &Screen, scale: u8) -> RgbaImage {
    image::load_from_memory(&encode_png(screen, Enlargement::new(scale, Filter::Crt), None)).unwrap().into_rgba8()
}

#[test]
fn presenter_png_and_gif_give_the_same_pixels() {
    let mut rng = Rng::new(0);
    for scale in [1, 2, 4] {
        let mut screen = Screen::new();
        let mut scaler = FrameScaler::default();
        let size = (320 * u32::from(scale), 180 * u32::from(scale));
        let mut buffer = vec![[0; 4]; (size.0 * size.1) as usize];
        let mut gif = GifWriter::new(Vec::new(), Enlargement::new(scale, Filter::Crt)).unwrap();
        // Each frame changes one region, and the filter alternates in between.
        for frame in 0..4 {
            for color in Color::all() {
                screen.fill_circle(50 * frame + rng.below(60), 30 * frame + rng.below(40), 5, color);
            }
            let filter = if frame == 1 { Filter::Sharp } else { Filter::Crt };
            scaler.scale_frame(&mut buffer, Viewport::new(size), filter, &screen, false, FrameScaler::encode_rgba);
            gif.add_frame(&screen, frame as u32 * 6).unwrap();
        }
        let expected = render_crt_png(&screen, scale);
        assert!(buffer.as_flattened() == *expected.as_raw(), "scale {scale}");
        let frames = GifDecoder::new(Cursor::new(gif.finish(24).unwrap())).unwrap().into_frames();
        assert!(frames.last().unwrap().unwrap().into_buffer() == expected, "scale {scale}");
    }
}

#[test]
fn crt_filter_has_scanlines_and_keeps_the_average_color() {
    let mut palette = Palette::DEFAULT;
    palette.0[0] = 0x80_80_80;
    let colors = Filter::Crt.build_shade_table(&palette);
    for scale in 2..=24 {
        let indices = Filter::Crt.scale_indices(&[0; 3], 0, 3, scale);
        let compute_mean = |indices: &[u8], shift: u32| {
            indices.iter().map(|&index| colors[usize::from(index)] >> shift & 0xff).sum::<u32>() / indices.len() as u32
        };
        let [red, green, blue] = [16, 8, 0].map(|shift| compute_mean(&indices, shift));
        assert!(red == green && green == blue && (0x68..=0x88).contains(&red), "scale {scale}: {red} {green} {blue}");
        let lines: Vec<u32> = indices.chunks(3 * scale).map(|line| compute_mean(line, 0)).collect();
        assert!(lines[scale - 1] * 4 < lines[(scale - 1) / 2] * 3, "scale {scale}: {lines:?}");
    }
}

#[test]
fn filter_setting_is_stored_and_the_flag_is_not() {
    let display = DisplayOverrides { fullscreen: None, filter: Some(Filter::Crt) };
    let mut player = TestPlayer::start(SessionConfig { display, ..create_config(CARTS, "") }, Storage::new(""));
    let patch = SettingsPatch { filter: Some(Filter::Sharp), ..SettingsPatch::default() };
    player.append_external_entry(Scope::default(), JournalEntry::Settings(patch));
    player.poll_journal();
    assert_eq!(player.session().get_filter(), Filter::Crt);
    assert_eq!(player.load_stored_data().settings().filter, Filter::Sharp);

    let mut player = TestPlayer::with_carts(CARTS, "");
    assert_eq!(player.session().get_filter(), Filter::Sharp);
    player.tap_keys("Escape ArrowUp ArrowUp Enter ArrowDown ArrowDown ArrowDown ArrowRight");
    assert_eq!(player.get_screen_name(), "settings");
    assert!(player.get_journal().contains(r#""filter":"crt""#));
    assert_eq!(TestPlayer::from_storage_of(&mut player, CARTS, "").session().get_filter(), Filter::Crt);
}
