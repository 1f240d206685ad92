//! Tests of the computed layout and of the rendered pixels.

use oxcade_core::prelude::*;

use super::support::{TestDriver, create_boot_config, get_key_area, parse_word};
use crate::hangman::alphabet::Alphabet;
use crate::hangman::grid::KeyGrid;
use crate::hangman::layout::{self, ALPHABET, BOARD, BlankLayout, CLUE, MESSAGE, PICTURE};
use crate::spelling::MAX_WORD_LENGTH;

fn get_blank_areas(length: usize) -> Vec<Rect> {
    let blanks = BlankLayout::new(&parse_word(&"w".repeat(length)), BOARD);
    (0..length).map(|index| blanks.get_blank_area(index)).collect()
}

fn find_pixels(screen: &Screen, area: Rect, color: Color) -> Vec<Point> {
    area.points().filter(|point| screen.get_pixel(point.x, point.y) == Some(color)).collect()
}

/// Returns the WCAG 2 contrast ratio of two palette colors.
fn compute_contrast_ratio(one: Color, other: Color) -> f64 {
    let luminance = |color| {
        let linear = Palette::DEFAULT.rgb(color).map(|value| match f64::from(value) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    };
    f64::max(luminance(one) / luminance(other), luminance(other) / luminance(one))
}

/// Returns the colors in `area` in descending order of pixel count.
fn list_colors_by_frequency(screen: &Screen, area: Rect) -> Vec<Color> {
    let mut counts: Vec<_> = Color::all().map(|color| (find_pixels(screen, area, color).len(), color)).collect();
    counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    counts.into_iter().filter(|&(count, _)| count > 0).map(|(_, color)| color).collect()
}

#[test]
fn picture_grid_and_board_partition_screen() {
    assert_eq!([PICTURE, ALPHABET], [Rect::new(0, 0, 160, 90), Rect::new(160, 0, 160, 90)]);
    assert_eq!(BOARD, Rect::new(0, 90, 320, 90));
}

#[test]
fn latin_grid_is_five_by_five_with_z_below_x() {
    let first = get_key_area(b'A');
    for (row, letters) in (0..).zip(["ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXY", "   Z"]) {
        for (column, letter) in (0..).zip(letters.bytes()).filter(|&(_, letter)| letter != b' ') {
            let key = get_key_area(letter);
            assert_eq!(key, first.moved(column * first.w, row * first.h));
            assert_eq!(
                (key.intersection(ALPHABET), KeyGrid::new(&Alphabet::latin()).get_key_at(key.center())),
                (key, Some(usize::from(letter - b'A')))
            );
        }
    }
}

#[test]
fn key_statuses_meet_wcag_contrast_and_differ_in_shape() {
    let mut driver = TestDriver::start_with_list("planet");
    let initial_screen = driver.render();
    driver.guess_letters("po");
    driver.run_ticks(60);
    let screen = driver.render();
    for (letter, channel, marked) in [(b'O', 0, true), (b'P', 1, true), (b'W', 2, false)] {
        let key = get_key_area(letter).inset(2);
        let colors = list_colors_by_frequency(&screen, key);
        let rgb = Palette::DEFAULT.rgb(colors[1]);
        assert_eq!(rgb.iter().max(), Some(&rgb[channel]));
        assert!(
            colors[1..].iter().all(|&text_color| compute_contrast_ratio(text_color, colors[0]) >= 4.5),
            "{colors:?}"
        );
        let background = |screen| find_pixels(screen, key, list_colors_by_frequency(screen, key)[0]);
        assert_eq!(background(&screen) != background(&initial_screen), marked);
    }
}

#[test]
fn board_and_card_text_meets_wcag_contrast() {
    let layout::InputRow { label, field, .. } = layout::InputRow::new(&Alphabet::latin(), false);
    let beside_hearts = [0, WIDTH - 130].map(|x| Rect { x, w: 130, ..layout::STATUS_BAR.split_top(2).1 });
    // The left end is excluded because the rewind hint's key has its own background color.
    let areas =
        [MESSAGE.inset(2).split_left(36).1, Rect { y: MESSAGE.bottom(), h: CLUE.bottom() - MESSAGE.bottom(), ..CLUE }];
    let card_rows = Rect::new(ALPHABET.x + 8, 26, ALPHABET.w - 16, 40);
    for guesses in ["", "p", "z", "zz", "planet", "pbcdfgh"] {
        let mut driver = TestDriver::start_with_list("planet,It goes round a star");
        driver.tap(&[Button::X]);
        driver.guess_letters(guesses);
        driver.run_ticks(70);
        let screen = driver.render();
        let playing = driver.run.cart().typing();
        let extra = if playing { [label, field.inset(2)] } else { [card_rows; 2] };
        for area in [areas, beside_hearts, extra].concat() {
            let colors = list_colors_by_frequency(&screen, area);
            assert!(
                colors[1..].iter().all(|&text_color| compute_contrast_ratio(text_color, colors[0]) >= 4.5),
                "{guesses} {area:?} {colors:?}"
            );
        }
    }
}

#[test]
fn blank_is_30_percent_wider_than_widest_letter() {
    assert_eq!(get_blank_areas(5)[0].w * 10, Font::Large.widest_letter() * 13);
    assert_eq!(get_blank_areas(30)[0].w, (f64::from(Font::Small.widest_letter()) * 1.3).ceil() as i32);
}

#[test]
fn blanks_are_centered_and_evenly_spaced() {
    for length in 1..=35 {
        let row = get_blank_areas(length);
        let left = row[0].x;
        let right = WIDTH - row[length - 1].right();
        assert!(row.iter().all(|blank| (blank.y - BOARD.y).abs_diff(HEIGHT - blank.bottom()) <= 1));
        assert!(left.abs_diff(right) <= 1, "{length}");
        for pair in row.windows(2) {
            let gap = pair[1].x - pair[0].right();
            // The pitch is rounded down, and the remainder is split between the margins.
            assert!(gap == row[1].x - row[0].right() && gap.abs_diff(left) <= length as u32 / 2 + 1, "{length}");
        }
    }
}

#[test]
fn blanks_do_not_overlap_each_other_or_adjacent_areas() {
    let available_area = Rect::new(2, MESSAGE.bottom(), WIDTH - 4, CLUE.y - 1 - MESSAGE.bottom());
    let mut rng = Rng::new(2);
    for length in (1..=MAX_WORD_LENGTH).cycle().take(600) {
        let text: String = (0..length).map(|index| if index > 0 && rng.chance(10) { '-' } else { 'W' }).collect();
        let blanks = BlankLayout::new(&parse_word(&text), BOARD);
        let slot = |index| {
            let blank = blanks.get_blank_area(index);
            let top = blanks.get_letter_position(index, 'W').y;
            Rect { y: top, h: blank.bottom() - top, ..blank }
        };
        for index in 0..length {
            assert_eq!(slot(index).intersection(available_area), slot(index), "{text}");
            assert!((0..index).all(|other| !slot(other).inset(-1).overlaps(slot(index))), "{text}");
        }
    }
}

#[test]
fn letters_are_centered_on_blanks_and_loss_reveals_all() {
    let mut driver = TestDriver::start_with_list("swift");
    driver.guess_letters("wiabcdeg");
    driver.run_ticks(60);
    let screen = driver.render();
    let text_colors = [Color::CORAL, Color::WHITE, Color::WHITE, Color::CORAL, Color::CORAL];
    for (blank, text_color) in get_blank_areas(5).into_iter().zip(text_colors) {
        let letter =
            find_pixels(&screen, Rect { y: MESSAGE.bottom(), h: blank.y - MESSAGE.bottom(), ..blank }, text_color);
        let columns = || letter.iter().map(|point| point.x);
        assert!((columns().min().unwrap() - blank.x).abs_diff(blank.right() - 1 - columns().max().unwrap()) <= 1);
        assert_eq!(find_pixels(&screen, blank.inset(-1), Color::MIST).len() as i32, blank.w * blank.h);
    }
}

#[test]
fn miss_changes_picture_and_hit_does_not() {
    for picture in ["gallows", "gentle"] {
        let render_picture = |guesses: &str| {
            let mut driver = TestDriver::start_game(create_boot_config(&[("picture", picture)], Some("planet")));
            driver.guess_letters(guesses);
            driver.run_ticks(200 - driver.run.ticks() as i32);
            let screen = driver.render();
            PICTURE.points().map(|point| screen.get_pixel(point.x, point.y)).collect::<Vec<_>>()
        };
        for misses in 0..6 {
            let before = render_picture(&"bcdfgh"[..misses]);
            let next = render_picture(&"bcdfgh"[..=misses]);
            assert!(before.iter().zip(&next).filter(|(old, new)| old != new).count() > 40, "{picture} {misses}");
            assert!(before == render_picture(&format!("{}p", &"bcdfgh"[..misses])), "{picture} {misses}");
        }
    }
}
