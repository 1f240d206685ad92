//! Every SIMD level draws the same pixels. The other drawing tests run only the best level.

use fearless_simd::Level;
use oxcade_raster::PIXEL_COUNT;

use crate::prelude::*;

/// Runs every SIMD drawing routine at `level` and returns the frame as RGBA.
fn render_test_scene(level: Level) -> Vec<u8> {
    static TILES: Sheet = Sheet::art(11, 2, "0123456789abcdefghij..\nv.utsrqponmlk.123..456");
    let mut screen = Screen { simd: level, ..Screen::new() };
    let mut rng = Rng::new(1);
    let map = TileMap::new(&TILES, "ab", "abba.abab\nb.abbaa.b");
    for _ in 0..60 {
        let [x, y, w, h] = [WIDTH, HEIGHT, 90, 30].map(|max| rng.range(-9..=max));
        let color = Color::new(rng.bits() as u8);
        let scale = rng.range(1..=3);
        let dither = rng.range(9..=24);
        screen.with_dither(Dither::level(dither), |screen| {
            screen.fill_rect(Rect::new(x, y, w, h), color);
            screen.darken(Rect::new(y, x, w, h));
            screen.fill_circle(x, y, h, color.darker());
            screen.ellipse(x, y, w, h, color);
            screen.fill_triangle((x, y), (x - w, y), (x, y - h), color);
            screen.text("Sphinx of black quartz", x, y, Style::small(color).scale(scale));
            screen.with_remap(&[(color, Color::RED)], |screen| screen.map(&map, x, y));
            screen.sprite_with(&TILES[x], x, y, Pose::UPRIGHT.scale(scale));
            screen.sprite_transformed(&TILES[y], y, x, Transform::new().rotate(w).zoom(f64::from(h) / 7.0));
            screen.textured_triangle(&TILES[w], [(x, y), (y, x), (w, h)], [(0, 0), (w, 3), (9, h)]);
            screen.map_in_perspective(&map, Perspective::new(w, 0, h).facing(x).horizon(y));
        });
    }
    let mut rgba = vec![0; PIXEL_COUNT * 4];
    screen.write_rgba(&mut rgba);
    rgba
}

#[test]
fn all_simd_levels_render_identically() {
    let best = Level::new();
    let older = [Some(Level::baseline()), best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    for level in older.into_iter().flatten() {
        assert!(render_test_scene(level) == render_test_scene(best), "{level:?}");
    }
}
