//! Pixel-exact tests of small shapes against ASCII art.

use crate::prelude::*;

use super::assert_renders;

const WHITE: Color = Color::WHITE;

#[test]
fn line_is_independent_of_endpoint_order() {
    let art = "
        ##.....
        ..###..
        .....##";
    assert_renders(art, |screen| screen.line(0, 0, 6, 2, WHITE));
    assert_renders(art, |screen| screen.line(6, 2, 0, 0, WHITE));
    assert_renders("#", |screen| screen.line(0, 0, 0, 0, WHITE));
}

#[test]
fn rect_outline_is_inside_bounds() {
    let art = "
        .....
        .####
        .#..#
        .####";
    assert_renders(art, |screen| screen.rect(Rect::new(1, 1, 4, 3), WHITE));
}

#[test]
fn round_rect_outline_matches_fill_boundary() {
    let art = "
        .######.
        #aaaaaa#
        #aaaaaa#
        #aaaaaa#
        .######.";
    assert_renders(art, |screen| {
        screen.fill_round_rect(Rect::new(0, 0, 8, 5), 2, Color::RED);
        screen.round_rect(Rect::new(0, 0, 8, 5), 2, WHITE);
    });
}

#[test]
fn small_circles_match_expected_pixels() {
    let art = "
        .............###..
        .......###..#...#.
        ..###.#...##.....#
        #.#.#.#...##.....#
        ..###.#...##.....#
        .......###..#...#.
        .............###..";
    assert_renders(art, |screen| {
        for (x, radius) in [(0, 0), (3, 1), (8, 2), (14, 3)] {
            screen.circle(x, 3, radius, WHITE);
        }
    });
}

#[test]
fn ellipse_outline_matches_fill_boundary() {
    let art = "
        ..#######..
        ##aaaaaaa##
        #aaaaaaaaa#
        ##aaaaaaa##
        ..#######..";
    assert_renders(art, |screen| {
        screen.fill_ellipse(5, 2, 5, 2, Color::RED);
        screen.ellipse(5, 2, 5, 2, WHITE);
    });
}

#[test]
fn triangle_includes_vertices() {
    let art = "
        ...#...
        ..#a#..
        .#aaa#.
        #######";
    assert_renders(art, |screen| {
        screen.fill_triangle((0, 3), (3, 0), (6, 3), Color::RED);
        screen.triangle((0, 3), (3, 0), (6, 3), WHITE);
    });
    assert_renders("#####", |screen| screen.fill_triangle((2, 0), (4, 0), (0, 0), WHITE));
}

#[test]
fn empty_shapes_draw_nothing() {
    assert_renders(".", |screen| {
        screen.fill_rect(Rect::new(5, 5, -3, 3), WHITE);
        screen.rect(Rect::new(5, 5, 3, 0), WHITE);
        screen.fill_circle(5, 5, -1, WHITE);
        screen.ellipse(5, 5, 3, -1, WHITE);
        screen.sprite_with(&Sprite::art("7"), 5, 5, Pose::UPRIGHT.scale(0));
    });
}

#[test]
fn pose_rotates_flips_and_scales_sprite() {
    static HOOK: Sprite = Sprite::art("123\n4..");
    let art = "
        123.41.321.4...112233
        4....2...4.123.112233
        .....3.........44....
        ...............44....";
    let up = Pose::UPRIGHT;
    assert_renders(art, |screen| {
        for (x, pose) in [(0, up), (4, up.turn(1)), (7, up.flip_x(true)), (11, up.flip_y(true)), (15, up.scale(2))] {
            screen.sprite_with(&HOOK, x, 0, pose);
        }
    });
}

#[test]
fn dither_pattern_ignores_camera() {
    let art = "
        #.#.#.
        .#.#.#";
    assert_renders(art, |screen| {
        screen.with_camera(1, 0, |screen| {
            screen.with_dither(Dither::CHECKS, |screen| screen.fill_rect(Rect::new(1, 0, 6, 2), WHITE));
        });
    });
}

#[test]
fn each_dither_level_adds_one_pixel() {
    for level in 0..16 {
        let (lower, higher) = (Dither::level(level).0, Dither::level(level + 1).0);
        assert_eq!((lower.count_ones(), lower & higher), (level as u32, lower));
    }
    assert_eq!([i32::MIN, i32::MAX].map(Dither::level), [Dither(0), Dither(u16::MAX)]);
}

#[test]
fn scopes_restore_draw_state() {
    assert_renders("##", |screen| {
        screen.with_camera(9, 9, |_| ());
        screen.with_clip(Rect::default(), |_| ());
        screen.with_remap(&[(WHITE, Color::RED)], |_| ());
        screen.with_dither(Dither(0), |_| ());
        screen.line(0, 0, 1, 0, WHITE);
    });
}

#[test]
fn modified_tile_is_drawn_without_affecting_clones() {
    static TILES: Sheet = Sheet::art(2, 1, "12 3.");
    let before = TileMap::new(&TILES, "ab", "ab\rb\r\n");
    let mut after = before.clone();
    after.set(Point::new(1, 1), 'a');
    after.set(Point::new(2, 0), 'a');
    assert_renders("123. 3...", |screen| screen.map(&before, 0, 0));
    assert_renders("123. 3.12", |screen| screen.map(&after, 0, 0));
    assert_renders(".", |screen| screen.map(&TileMap::new(&TILES, "ab", ""), 0, 0));
}

#[test]
fn touching_returns_only_overlapped_cells() {
    static TILES: Sheet = Sheet::art(2, 2, "77\n77");
    let map = TileMap::new(&TILES, "#", "..\n.#");
    assert_eq!(map.touching(Rect::new(0, 0, 2, 9), "#"), None);
    assert_eq!(map.touching(Rect::new(1, 1, 2, 2), "#"), Some(Point::new(1, 1)));
    assert_eq!(map.touching(Rect::new(-9, -9, i32::MAX, i32::MAX), "#"), Some(Point::new(1, 1)));
    assert_eq!(map.touching(Rect::new(i32::MIN, i32::MAX, i32::MAX, i32::MAX), "#."), None);
}
