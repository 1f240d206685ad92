//! Tests of the macro's compile errors and its cache. `tests/all/assets.rs` tests the output for valid files.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::expand_block;

/// A temporary copy of `tests/art`.
pub(crate) struct ArtFixture(TempDir);

impl ArtFixture {
    pub(crate) fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        for file in fs::read_dir("../../tests/art").unwrap().flatten() {
            fs::copy(file.path(), directory.path().join(file.file_name())).unwrap();
        }
        Self(directory)
    }

    pub(crate) fn with_file(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    pub(crate) fn with_replacement(self, name: &str, from: &str, to: &str) -> Self {
        let text = fs::read_to_string(self.0.path().join(name)).unwrap();
        assert!(text.contains(from));
        self.with_file(name, text.replace(from, to))
    }

    /// The directory does not exist unless a test creates it, so that other tests import every time.
    fn get_cache_directory(&self) -> PathBuf {
        self.0.path().join("cache")
    }

    pub(crate) fn with_cache(self) -> Self {
        fs::create_dir(self.get_cache_directory()).unwrap();
        self
    }

    /// Returns the path of the file `name` in each cache entry that has one.
    pub(crate) fn find_cache_files(&self, name: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.get_cache_directory()).unwrap().flatten();
        entries.map(|entry| entry.path().join(name)).filter(|path| path.exists()).collect()
    }

    pub(crate) fn expand(&self, items: &str) -> String {
        let tokens =
            expand_block(format!("oxcade {items}").parse().unwrap(), self.0.path(), &self.get_cache_directory());
        tokens.unwrap_or_else(syn::Error::into_compile_error).to_string().replace("\\\"", "'").replace("\\'", "'")
    }

    #[track_caller]
    pub(crate) fn assert_compile_error(&self, items: &str, expected_text: &[&str]) {
        let code = self.expand(items);
        assert_eq!(code.matches("compile_error").count(), 1, "{code}");
        for fragment in expected_text {
            assert!(code.contains(fragment), "{fragment:?} is not in {code}");
        }
    }
}

const SIX_COLOR_PALETTE: &str = r#"const P: Palette = import("six.gpl");"#;
const MAP_DECLARATIONS: &str = r#"const P: Palette = gather(); static M: TiledMap = import("level.tmx");"#;

#[test]
fn missing_color_error_names_the_pixel_and_both_fixes() {
    let expected_text = ["soft.png: pixel (0, 1) is #dc463c", ".with(0xdc463c)", "#e04040, with `.nearest()`"];
    ArtFixture::new().assert_compile_error(
        &format!(r#"{SIX_COLOR_PALETTE} static S: Sprite = import("soft.png");"#),
        &expected_text,
    );
    ArtFixture::new().assert_compile_error(
        r#"static S: Sprite = import("soft.png");"#,
        &["console's palette", "gather()", ".nearest()"],
    );
}

#[test]
fn each_suggested_fix_for_a_missing_color_compiles() {
    for items in [
        r#"const P: Palette = import("six.gpl").with(0xdc463c); static S: Sprite = import("soft.png");"#,
        r#"const P: Palette = import("six.gpl").nearest(); static S: Sprite = import("soft.png");"#,
        r#"static S: Sprite = import("soft.png"); const P: Palette = gather();"#,
    ] {
        assert!(!ArtFixture::new().expand(items).contains("compile_error"), "{items}");
    }
}

#[test]
fn merged_colors_cause_a_warning_until_their_count_is_accepted() {
    let art = ArtFixture::new().with_cache();
    let expand_with = |palette_options: &str, options: &str| {
        let sprite = format!(r#"static S: Sprite = import("soft.png").nearest(){options};"#);
        art.expand(&format!(r#"const P: Palette = import("six.gpl"){palette_options}; {sprite}"#))
    };
    // The second expansion is loaded from the cache.
    for code in [expand_with("", ""), expand_with("", ""), expand_with(".allow_merged(1)", ".allow_merged(0)")] {
        assert!(code.contains("soft.png: pixel (0, 1) changes from #dc463c to #e04040"), "{code}");
        assert!(code.contains("add `.allow_merged(1)`") && !code.contains("compile_error"), "{code}");
    }
    for code in [expand_with("", ".allow_merged(1)"), expand_with(".allow_merged(1)", "")] {
        assert!(!code.contains("deprecated") && !code.contains("compile_error"), "{code}");
    }
}

#[test]
fn image_is_limited_by_its_area_and_a_sprite_by_its_sides() {
    // The frame count, the width and the height are at byte 6.
    let create_art = |width: u16, height: u16| {
        let mut bytes = fs::read("../../tests/art/hero.aseprite").unwrap();
        bytes[6..12].copy_from_slice([1, width, height].map(u16::to_le_bytes).as_flattened());
        ArtFixture::new().with_file("long.aseprite", bytes)
    };
    let declare = |item: &str, options: &str| {
        format!(r#"{SIX_COLOR_PALETTE} static S: {item} = import("long.aseprite"){options};"#)
    };
    assert!(!create_art(5000, 2).expand(&declare("Sheet", ".cells(50, 2)")).contains("compile_error"));
    create_art(5000, 2).assert_compile_error(&declare("Sprite", ""), &["sides are at most 4096 pixels"]);
    create_art(5000, 5000).assert_compile_error(&declare("Sheet", ".cells(50, 2)"), &["the area of 4096x4096"]);
    create_art(5000, 60).assert_compile_error(&declare("Sheet", ".cells(1, 1)"), &["it has 300000 cells"]);
}

#[test]
fn scene_overflow_error_names_the_scene() {
    let added: String = (0..31).map(|index| format!(".with({index})")).collect();
    let scene = r#"const WOOD: Palette = P.scene(); static S: Sprite = import("tree.png").palette(WOOD);"#;
    let items = format!("const P: Palette = gather(){added}; {scene}");
    ArtFixture::new()
        .assert_compile_error(&items, &["in the palette of WOOD: tree.png: pixel (0, 2)", "31 are shared"]);
    assert!(ArtFixture::new().expand(&items.replace("scene()", "scene().nearest()")).contains("allow_merged(1)"));
}

#[test]
fn error_reports_pixel_coordinates_in_the_source_file() {
    let art = ArtFixture::new().with_replacement("six.gpl", " 64  96 224", "0 0 0");
    art.assert_compile_error(
        &format!("{SIX_COLOR_PALETTE} static M: TiledMap = import(\"level.tmx\");"),
        &["tiles.png: pixel (2, 0) is #4060e0"],
    );
    art.assert_compile_error(
        &format!("{SIX_COLOR_PALETTE} static S: Sheet = import(\"hero.aseprite\");"),
        &["pixel (0, 1) of frame 2"],
    );
}

#[test]
fn palette_overflow_error_reports_the_color_count() {
    let hex = |count: u32| (0..count).map(|index| format!("{:06x}\n", index * 0x010203)).collect::<String>();
    ArtFixture::new()
        .with_file("a.hex", hex(33))
        .assert_compile_error(r#"const P: Palette = import("a.hex").in_file_order();"#, &["the total is 33 colours"]);
    let added: String = (0..31).map(|index| format!(".with({index})")).collect();
    let items = format!(r#"const P: Palette = gather(){added}; static S: Sprite = import("tree.png");"#);
    ArtFixture::new().assert_compile_error(&items, &["tree.png: pixel (0, 2) is #802020", "gather().nearest()"]);
    assert!(!ArtFixture::new().expand(&items.replace("gather()", "gather().nearest()")).contains("compile_error"));
}

#[test]
fn palette_is_independent_of_file_format_and_encoding() {
    let hex = "#F0F0F0\r\n; reds\r\ne04040\r\n\r\n0x40c040, 4060e0\r\n802020  // wine\r\n101010";
    let utf16: Vec<u8> = format!("\u{feff}{hex}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let art = ArtFixture::new().with_file("a.hex", hex).with_file("b.hex", utf16);
    let colors =
        |source: &str| art.expand(&format!("const P: Palette = {source};")).split('}').next().unwrap().to_owned();
    let others = [r#"import("a.hex")"#, r#"import("b.hex")"#, r#"import("hero.aseprite").with(0x802020)"#];
    for source in others.into_iter().chain([r#"import("tiles.png").with(0x802020)"#]) {
        assert_eq!(colors(source), colors(r#"import("six.gpl")"#), "{source}");
    }
    art.with_file("c.hex", "101010\nfff\n")
        .assert_compile_error(r#"const P: Palette = import("c.hex");"#, &["c.hex:2: 'fff' is not a colour"]);
}

#[test]
fn invalid_declaration_error_lists_valid_alternatives() {
    let art = ArtFixture::new();
    for (item, expected_text) in [
        (r#"static S: Sprite = import("lost.png");"#, "lost.png: cannot read it"),
        (r#"static S: Sprite = import("six.gpl");"#, "neither a PNG nor an Aseprite file"),
        (r#"static S: Sprit = import("tree.png");"#, "the type must be Palette, Sprite"),
        (r#"const S: Sprite = import("tree.png");"#, "declare a Sprite as a `static`"),
        (r#"static S: Sprite = import("tree.png").margin(1);"#, "it accepts `.nearest()`"),
        (r#"static S: Sheet = import("tree.png");"#, "as in `.cells(16, 16)`"),
        (r#"static S: Sheet = import("tree.png").cells(2);"#, "write it as `.cells(w, h)`"),
        (r#"static S: Sheet = import("tree.png").cells(2, 3);"#, "2x4 does not divide into 2x3 cells"),
        (r#"static S: Sprite = import("hero.aseprite").frame(3);"#, "a number from 0 to 2"),
        (r#"static S: Sprite = import("hero.aseprite").layer("cap");"#, "it has 'body', 'extras', 'hat'"),
        (r#"static S: Animation = import("hero.aseprite").tag("run");"#, "it has 'walk', 'back'"),
        (r#"static S: Animation = OTHER.tag("run");"#, "`.tag` requires a Sheet"),
        (r#"static S: Font = import("letters.png").cells(3, 3);"#, "the character order is unknown"),
        (r#"static S: Font = import("tiny.bdf").size(8);"#, "`.size` is not an option"),
        (r#"static S: Font = import("pixel.ttf").size(2);"#, "a number from 4 to 128"),
        (r#"static S: Font = import("six.gpl").size(8);"#, "a font is a TTF, OTF or BDF file"),
        (r#"static S: Sprite = import("tree.png").palette(DAWN);"#, "`const DAWN: Palette = PALETTE.scene();`"),
        (r#"const DAWN: Palette = OTHER.scene();"#, "requires this block's palette"),
        (r#"const DAWN: Palette = gather();"#, "declare a scene's as `P.scene()`"),
        (r#"static S: Sound = import("tree.png");"#, "it is an image or a font, and not audio"),
        (r#"static S: Sound = "tree.png";"#, "expected `import("),
    ] {
        art.assert_compile_error(&format!("{SIX_COLOR_PALETTE} {item}"), &[expected_text]);
    }
}

#[test]
fn unsupported_or_malformed_map_reports_the_cause() {
    for (file, from, to, expected_text) in [
        ("level.tmx", "orthogonal", "isometric", "only square grids"),
        ("level.tmx", "0,2,0,0", "0,2,0", "level.tmx:13: a layer of 4x2 has 7 cells"),
        ("level.tmx", "0,2,0,0", "0,9,0,0", "cell (1, 1) of the layer 'ground' is tile 5"),
        ("level.tmx", r#"name="ground""#, r#"name="ground" mode="add""#, "'ground' has the blend mode 'add'"),
        ("level.tmx", r#"width="4" height="2" tile"#, r#"width="99999" height="99999" tile"#, "a layer may have"),
        ("level.tmx", "</map>", "", "not well-formed XML"),
        ("level.tmx", "<?xml", "{", "not well-formed JSON"),
        ("tiles.tsx", "tiles.png", "lost.png", "lost.png: cannot read it"),
    ] {
        ArtFixture::new().with_replacement(file, from, to).assert_compile_error(MAP_DECLARATIONS, &[expected_text]);
    }
}

#[test]
fn tile_set_without_size_attributes_yields_the_same_map() {
    let data = |art: ArtFixture| art.expand(MAP_DECLARATIONS).split("include_bytes").next().unwrap().to_owned();
    let older = ArtFixture::new().with_replacement("tiles.tsx", r#" tilecount="3" columns="3""#, "");
    assert_eq!(data(older.with_replacement("tiles.tsx", r#" width="6" height="2""#, "")), data(ArtFixture::new()));
}

#[test]
fn expansion_tracks_every_file_that_a_map_references() {
    let code = ArtFixture::new().expand(MAP_DECLARATIONS);
    assert_eq!(code.matches("include_bytes").count(), 4);
    assert!(["level.tmx", "tiles.tsx", "tiles.png", "tree.png"].iter().all(|file| code.contains(file)));
}

#[test]
fn corrupted_files_never_panic_the_macro() {
    let mut art = ArtFixture::new();
    let mut seed = 1u32;
    let mut random_below = |limit: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as usize % limit
    };
    for (kind, file) in [
        ("Sheet", "hero.aseprite"),
        ("Sprite", "keyed.png"),
        ("TiledMap", "level.tmx"),
        ("TiledMap", "infinite.tmx"),
        ("TiledMap", "level.tmj"),
        ("World", "world.ldtk"),
        ("Font", "tiny.bdf"),
        ("Font", "pixel.ttf"),
        ("Sound", "stereo.wav"),
    ] {
        let original = fs::read(art.0.path().join(file)).unwrap();
        let mut rejected_count = 0;
        for _ in 0..60 {
            let mut bytes = original.clone();
            let index = random_below(original.len());
            match random_below(3) {
                0 => bytes.truncate(index),
                _ => bytes[index] = b"0 9-\x00\x01\x07"[random_below(7)],
            }
            art = art.with_file(file, bytes);
            let code = art.expand(&format!(r#"const P: Palette = gather(); static A: {kind} = import("{file}");"#));
            rejected_count += usize::from(code.contains("compile_error"));
        }
        assert!(rejected_count >= 10, "{file} was rejected {rejected_count} times");
    }
}

#[test]
fn cached_expansion_equals_the_imported_one() {
    let art = ArtFixture::new();
    let imported = art.expand(MAP_DECLARATIONS);
    let art = art.with_cache();
    assert_eq!([art.expand(MAP_DECLARATIONS), art.expand(MAP_DECLARATIONS)], [imported.as_str(); 2]);
}

#[test]
fn only_the_group_of_a_changed_file_is_imported_again() {
    let items = format!(r#"{SIX_COLOR_PALETTE} static BEEP: Sound = import("stereo.wav");"#);
    let art = ArtFixture::new().with_cache();
    art.expand(&items);
    for path in art.find_cache_files("value-0") {
        fs::write(path, "FROM_CACHE").unwrap();
    }
    assert_eq!(art.expand(&items).matches("FROM_CACHE").count(), 2);

    // The edit changes neither the size nor the modification time.
    let path = art.0.path().join("six.gpl");
    let modification_time = path.metadata().unwrap().modified().unwrap();
    let art = art.with_replacement("six.gpl", " 64  96 224", " 64  96 225");
    fs::File::options().write(true).open(path).unwrap().set_modified(modification_time).unwrap();
    let code = art.expand(&items);
    assert_eq!(code.matches("FROM_CACHE").count(), 1);
    assert!(code.contains(&0x4060e1.to_string()), "{code}");
}

#[test]
fn changed_option_or_error_is_never_served_from_the_cache() {
    let art = ArtFixture::new().with_cache();
    assert!(!art.expand(r#"static S: Sprite = import("soft.png").nearest();"#).contains("compile_error"));
    for _ in 0..2 {
        art.assert_compile_error(r#"static S: Sprite = import("soft.png");"#, &["console's palette"]);
    }
    assert_eq!(art.find_cache_files("value-0").len(), 1);
}

#[test]
fn large_data_is_included_from_a_file_that_follows_its_source() {
    let create_wav = |sample: u8| {
        let header =
            b"RIFF\x24\x80\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\0\x80\0\0";
        [&header[..], &[sample; 0x8000]].concat()
    };
    let mut art = ArtFixture::new().with_cache();
    for sample in [1, 2] {
        art = art.with_file("long.wav", create_wav(sample));
        assert!(art.expand(r#"static S: Sample = import("long.wav");"#).contains("blob-0"));
        assert_eq!(fs::read(&art.find_cache_files("blob-0")[0]).unwrap(), [sample; 0x8000]);
    }
}
