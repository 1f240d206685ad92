//! `pixel.ttf` has 6 pixels per em of 1,000 units, and a `kern` table. `outline.otf` has CFF curves and `GPOS` kerning.

use super::*;

fn import_font(name: &str, options: OpenTypeOptions) -> Result<Font> {
    read_opentype(&mut FileReader::new("../../tests/art"), Path::new(name), &options)
}

fn import_at_size(name: &str, size: i32) -> Font {
    import_font(name, OpenTypeOptions { size: Some(size), ..Default::default() }).unwrap()
}

fn list_rows(font: &Font, character: char) -> Vec<String> {
    let image = &font.glyphs[&character].image;
    let to_text = |row: &[[u8; 4]]| row.iter().map(|pixel| if pixel[3] > 0 { '#' } else { '.' }).collect();
    image.pixels.chunks(image.width).map(to_text).collect()
}

#[test]
fn pixel_font_is_exact_at_its_native_size_and_at_multiples() {
    let font = import_font("pixel.ttf", OpenTypeOptions::default()).unwrap();
    assert_eq!(list_rows(&font, 'j'), [".#", "..", ".#", "#."]);
    assert_eq!((font.height, font.line_height, font.glyphs[&'j'].advance), (3, 5, 3));
    let doubled = import_at_size("pixel.ttf", 12);
    assert_eq!(list_rows(&doubled, 'T'), ["######", "######", "..##..", "..##..", "..##..", "..##.."]);
    assert!(font.warnings.is_empty() && doubled.warnings.is_empty());
}

#[test]
fn pixel_font_at_another_size_warns_with_its_native_size() {
    let warnings = import_at_size("pixel.ttf", 8).warnings;
    assert_eq!(warnings, ["it is a pixel font of size 6, so its pixels are uneven at size 8"]);
}

#[test]
fn outline_font_requires_a_size() {
    let error = import_font("outline.otf", OpenTypeOptions::default()).unwrap_err();
    assert!(error.to_string().contains("`.size(12)`"), "{error}");
}

#[test]
fn outline_font_has_even_stems_open_counters_and_unbroken_strokes_at_every_size() {
    for size in 7..=32 {
        let font = import_at_size("outline.otf", size);
        let count_strokes = |row: &String| row.split('.').filter(|stroke| !stroke.is_empty()).count();
        let rows = list_rows(&font, 'H');
        assert!(rows.iter().all(|row| row.chars().eq(row.chars().rev())), "{size}: {rows:?}");
        assert!([&rows[0], &rows[rows.len() - 1]].map(count_strokes) == [2, 2], "{size}: {rows:?}");
        assert!(rows.iter().any(|row| !row.contains('.')), "{size}: {rows:?}");
        let rows = list_rows(&font, 'o');
        assert_eq!((count_strokes(&rows[rows.len() / 2]), rows.len()), (2, list_rows(&font, 'x').len()), "{size}");
        let rows = list_rows(&font, '/');
        assert!(rows.len() == font.height as usize && rows.iter().all(|row| row.contains('#')), "{size}: {rows:?}");
        for glyph in "HTox".chars().map(|character| &font.glyphs[&character]) {
            assert!(glyph.offset.0 >= 0 && glyph.offset.0 + (glyph.image.width as i32) < glyph.advance, "{size}");
        }
    }
}

#[test]
fn kerning_is_rounded_to_pixels_and_never_joins_two_glyphs() {
    assert!(import_at_size("pixel.ttf", 6).kerning.into_iter().eq([(('T', '.'), -1)]));
    // The font moves a second H by -1.5 pixels, which would close the gap between the stems.
    assert!(import_at_size("outline.otf", 10).kerning.into_iter().eq([(('T', 'o'), -1), (('T', 'x'), -1)]));
    assert_eq!(import_at_size("outline.otf", 40).kerning[&('H', 'H')], -4);
}

#[test]
fn only_latin_or_listed_characters_are_imported() {
    let import_letters = |letters: Option<&str>, extra_letters: &str| {
        let options =
            OpenTypeOptions { size: None, letters: letters.map(String::from), extra_letters: extra_letters.into() };
        let font = import_font("pixel.ttf", options).unwrap();
        (font.glyphs.keys().filter(|character| !character.is_whitespace()).collect::<String>(), font.warnings)
    };
    // The font's question mark is blank. The other case and the ellipsis are derived.
    assert_eq!(import_letters(None, ""), (".HJThjt…".into(), Vec::new()));
    assert_eq!(import_letters(None, "Ж\n").0, ".HJThjtЖж…");
    assert_eq!(
        import_letters(Some("HZ"), ""),
        ("Hh".into(), vec!["it lacks 1 of the listed characters: \"Z\"".into()])
    );
}
