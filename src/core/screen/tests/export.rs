//! Tests of framebuffer readback: RGBA conversion, hashing, reset and the default cover.

use crate::prelude::*;
use crate::runtime_api::ScreenRuntimeExt;

use super::trial::NOISE;

#[test]
fn write_rgba_writes_only_complete_pixels() {
    let mut screen = NOISE.clone();
    screen.fade(Color::RED, 30);
    let rgba = |&index: &u8| screen.palette().rgb(Color::new(index)).into_iter().chain([u8::MAX]);
    let full_frame: Vec<u8> = screen.indices().iter().flat_map(rgba).collect();
    for length in (0..140).chain([full_frame.len() - 1, full_frame.len(), full_frame.len() + 99]) {
        let mut out = vec![1; length];
        let mut expected = full_frame[..full_frame.len().min(length / 4 * 4)].to_vec();
        expected.resize(length, 1);
        screen.write_rgba(&mut out);
        assert!(out == expected, "{length} bytes");
    }
}

#[test]
fn hash_is_stable() {
    assert_eq!(NOISE.hash(), 0x1995_bf56_ee46_6126);
}

#[test]
fn hash_covers_last_pixel_and_palette() {
    let mut modified = Screen::new();
    let mut faded = Screen::new();
    modified.pixel(WIDTH - 1, HEIGHT - 1, Color::NIGHT);
    faded.fade(Color::WHITE, 1);
    assert!(modified.hash() != Screen::new().hash() && faded.hash() != Screen::new().hash());
}

#[test]
fn reset_restores_pixels_and_palette() {
    let mut screen = NOISE.clone();
    screen.fade(Color::RED, 50);
    screen.reset(&crate::Prefs::default());
    assert_eq!(screen.hash(), Screen::new().hash());
}

#[test]
fn default_cover_is_screen_center_at_half_scale() {
    #[derive(Clone)]
    struct NoiseCart;
    impl Cart for NoiseCart {
        const INFO: Info = Info::new("static", "Static");
        fn new(_: &mut Context) -> Self {
            Self
        }
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, screen: &mut Screen) {
            screen.copy(&NOISE, SCREEN, 0, 0);
        }
    }
    let mut screen = Screen::new();
    NoiseCart.draw_cover(&mut screen);
    assert!(COVER.points().all(|Point { x, y }| screen.get_pixel(x, y) == NOISE.get_pixel(16 + 2 * x, 2 + 2 * y)));
}
