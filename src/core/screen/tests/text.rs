//! Tests of glyph rendering, text layout and wrapping.

use std::collections::BTreeSet;

use crate::prelude::*;

use super::assert_renders;
use super::reference::{ReferenceImage, WidePoint, widen_point};
use super::trial::run_trials;

const DEFAULT_STYLE: Style = Style::small(Color::WHITE);
/// A row count that exceeds the height of any glyph above the cap line.
const TOP_MARGIN: i32 = 6;

fn make_style(font: Font, color: Color) -> Style {
    if font == Font::Small { Style::small(color) } else { Style::large(color) }
}

/// Renders `letter` alone in `font` and returns its pixels.
fn render_glyph(font: Font, letter: char) -> ReferenceImage {
    let mut screen = Screen::new();
    screen.text(letter, 0, TOP_MARGIN, make_style(font, Color::WHITE));
    let get_pixel = |x: usize, y: usize| screen.get_pixel(x as i32, y as i32).filter(|&color| color == Color::WHITE);
    ReferenceImage::from_fn(font.width(letter) as usize, 24, get_pixel)
}

#[test]
fn every_glyph_matches_font_source() {
    let fonts =
        [(Font::Small, include_str!("../../text/small.txt")), (Font::Large, include_str!("../../text/large.txt"))];
    for (font, source) in fonts {
        let lines: Vec<&str> = source.lines().collect();
        for strip in lines.split(|line| line.is_empty()) {
            for (index, name) in strip[0].split_whitespace().enumerate() {
                let rows: Vec<&str> = strip[1..].iter().map(|row| row.split(' ').nth(index).unwrap()).collect();
                assert_renders(&rows.join("\n"), |screen| screen.text(name, 0, 1, make_style(font, Color::WHITE)));
            }
        }
    }
}

#[test]
fn accents_and_missing_glyph_match_expected_pixels() {
    let art = "
        ..#...........
        .#............
        ..............
        ####.....#####
        #........#...#
        #.....##.#...#
        ###..#...#...#
        #....#...#...#
        #....#...#...#
        ####..##.#####
        .......#......
        ......#.......";
    assert_renders(art, |screen| screen.text("Éç語", 0, 3, DEFAULT_STYLE));
}

#[test]
fn text_matches_per_glyph_reference() {
    let letters: Vec<char> = "iIl.,gjWM@09    \nÅÉïçÿ→♥Ⓐ語".chars().collect();
    let glyphs =
        [Font::Small, Font::Large].map(|font| letters.iter().map(|&item| render_glyph(font, item)).collect::<Vec<_>>());
    run_trials(160, |trial| {
        let font = *trial.rng.pick(&[Font::Small, Font::Large]).unwrap();
        let color = trial.random_color();
        let shadow = trial.random_color();
        let text: String = (0..trial.rng.below(70)).map(|_| trial.rng.pick(&letters).unwrap()).collect();
        let corner = trial.random_point();
        let scale = if trial.rng.chance(50) { 1 } else { trial.random_number(0, 6) };
        let alignment = trial.rng.below(3);
        let shadowed = trial.rng.chance(50);
        let mut style = make_style(font, color).scale(scale);
        style = [style, style.centered(), style.right()][alignment as usize];
        style = if shadowed { style.shadow(shadow) } else { style };
        style = if trial.rng.chance(30) { style.wrap(trial.random_length()) } else { style };

        let (scale, (x, y)) = (i128::from(scale.clamp(1, 320)), widen_point(corner));
        let mut lines: Vec<(i128, Vec<(i128, &ReferenceImage)>)> = Vec::new();
        for (line, row) in style.lines(&text).zip(0..) {
            let mut left = x - i128::from(font.width(line)) * scale * i128::from(alignment) / 2;
            let placed_glyphs = line.chars().map(|letter| {
                let art =
                    &glyphs[usize::from(font == Font::Large)][letters.iter().position(|&item| item == letter).unwrap()];
                let next = left + (art.0[0].len() as i128 + 1) * scale;
                (std::mem::replace(&mut left, next), art)
            });
            lines.push((y + i128::from(row * font.line_height() - TOP_MARGIN) * scale, placed_glyphs.collect()));
        }
        let is_text_pixel = |pixel: WidePoint| {
            lines.iter().filter(|(top, _)| (*top..top + 24 * scale).contains(&pixel.1)).any(|(top, placed_glyphs)| {
                let before = &placed_glyphs[..placed_glyphs.partition_point(|(left, _)| *left <= pixel.0)];
                before.last().is_some_and(|(left, art)| art.get_pixel((*left, *top), scale, pixel).is_some())
            })
        };
        let shadow_color = |(x, y): WidePoint| (shadowed && is_text_pixel((x - scale, y - scale))).then_some(shadow);
        trial.assert_image(
            (&text, corner, style),
            |screen| screen.text(&text, corner.x, corner.y, style),
            |pixel| is_text_pixel(pixel).then_some(color).or_else(|| shadow_color(pixel)),
        );
    });
}

#[test]
fn composed_and_decomposed_text_render_identically() {
    let (composed, decomposed) =
        ("Žofie ľúbi Ώ ΐ йод", "Z\u{30c}ofie l\u{30c}u\u{301}bi Ω\u{301} ι\u{308}\u{301} и\u{306}о\u{301}д");
    for font in [Font::Small, Font::Large] {
        for width in (0..140).step_by(7) {
            let style = make_style(font, Color::WHITE).centered().wrap(width);
            let [first, second] = [composed, decomposed].map(|text| {
                let mut screen = Screen::new();
                screen.text(text, 160, 5, style);
                (SCREEN.points().map(|at| screen.get_pixel(at.x, at.y)).collect::<Vec<_>>(), style.measure(text))
            });
            assert!(first == second, "{font:?} in {width}");
        }
    }
}

#[test]
fn outline_surrounds_glyph_and_is_included_in_shadow() {
    let art = "
        aaa.
        a#a9
        aaa9
        .999";
    let style = DEFAULT_STYLE.outline(Color::RED).shadow(Color::CRIMSON);
    assert_renders(art, |screen| screen.text('.', 1, -5, style));
    assert_renders(".", |screen| screen.text("far", i32::MIN, i32::MAX, style.scale(i32::MAX)));
}

#[test]
fn measure_returns_bounding_box_of_capitals() {
    let mut screen = Screen::new();
    let style = Style::large(Color::WHITE).scale(3);
    screen.text("HE\nHEM", 0, 0, style);
    let painted = || SCREEN.points().filter(|point| screen.get_pixel(point.x, point.y) == Some(Color::WHITE));
    let max_point =
        Point::new(painted().map(|item| item.x).max().unwrap(), painted().map(|item| item.y).max().unwrap());
    assert_eq!(style.measure("HE\nHEM"), max_point + Point::new(1, 1));
}

fn wrap_lines(text: &str, widest_line: &str) -> Vec<String> {
    DEFAULT_STYLE.wrap(Font::Small.width(widest_line)).lines(text).map(String::from).collect()
}

#[test]
fn line_of_exact_width_does_not_wrap() {
    assert_eq!(wrap_lines("one two three", "one two"), ["one two", "three"]);
}

#[test]
fn overlong_word_is_split() {
    assert_eq!(wrap_lines("a ooooooo", "ooo"), ["a", "ooo", "ooo", "o"]);
    assert!(DEFAULT_STYLE.wrap(i32::MIN).lines("né").eq(["n", "é"]));
}

#[test]
fn wrap_keeps_blank_lines_and_strips_carriage_returns() {
    assert_eq!(wrap_lines("one\r\n\r\ntwo", "one two"), ["one", "", "two"]);
}

#[test]
fn wrap_respects_width_and_drops_only_spaces() {
    let mut counts = BTreeSet::new();
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let text: String = (0..rng.below(120)).map(|_| *rng.pick(&['i', 'o', 'W', 'é', ' ']).unwrap()).collect();
        let width = rng.range(0..=200);
        let scale = rng.range(1..=3);
        let lines: Vec<&str> = DEFAULT_STYLE.scale(scale).wrap(width).lines(&text).collect();
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        for line in &lines {
            assert!(Font::Small.width(line) * scale <= width || line.chars().count() <= 1, "{line:?} in {width}");
        }
        counts.insert(lines.len());
    }
    assert!(counts.len() > 20, "expected more than 20 distinct line counts, got {}", counts.len());
}
