//! Tests of the declarations of maps, worlds and layer names. `tests/all/maps.rs` tests the output for valid files.

use crate::tests::ArtFixture;

const MAP: &str = r#"const P: Palette = gather(); static M: TiledMap = import("level.tmx");"#;
const WORLD: &str = r#"const P: Palette = gather(); static W: World = import("world.ldtk");"#;

/// Returns the expansion of `items` without the paths of its files.
fn expand_values(art: &ArtFixture, items: &str) -> String {
    let code = art.expand(items);
    assert!(!code.contains("compile_error"), "{code}");
    code.split("include_bytes").next().unwrap().into()
}

#[test]
fn json_map_with_its_tile_set_and_template_equals_the_xml_map() {
    let art = ArtFixture::new();
    assert_eq!(expand_values(&art, &MAP.replace(".tmx", ".tmj")), expand_values(&art, MAP));
}

#[test]
fn byte_order_mark_line_endings_and_backslashes_do_not_change_a_world() {
    let art = ArtFixture::new()
        .with_replacement("world.ldtk", "{ \"jsonVersion", "\u{feff}{ \"jsonVersion")
        .with_replacement("world.ldtk", "\n", "\r\n")
        .with_replacement("world.ldtk", "cellar.ldtkl", r"rooms\\..\\cellar.ldtkl");
    assert_eq!(expand_values(&art, WORLD), expand_values(&ArtFixture::new(), WORLD));
}

#[test]
fn expansion_tracks_every_file_that_a_world_references() {
    let code = ArtFixture::new().expand(WORLD);
    assert_eq!(code.matches("include_bytes").count(), 4);
    assert!(["world.ldtk", "cellar.ldtkl", "tiles.png", "tree.png"].iter().all(|file| code.contains(file)));
}

#[test]
fn mistyped_layer_name_is_a_compile_error() {
    let art = ArtFixture::new();
    for (map, layer, expected_text) in [
        (MAP, r#"M.layer("grund")"#, "its tile layers are 'ground', 'front/plants', 'notes'"),
        (MAP, r#"M.layer("things")"#, "are in `.objects`"),
        (WORLD, r#"W.layer("walls")"#, "W has no tile layer 'walls'"),
        (WORLD, r#"P.layer("Walls")"#, "for a TiledMap or World in this block"),
        (WORLD, r#"import("Walls")"#, "write it as `MAP.layer("),
    ] {
        art.assert_compile_error(&format!("{map} const L: Layer = {layer};"), &[expected_text]);
    }
    assert!(
        expand_values(&art, &format!(r#"{MAP} const L: Layer = M.layer("plants");"#)).contains("Layer (\"plants\")")
    );
}

#[test]
fn file_of_the_other_editor_names_the_expected_type() {
    let art = ArtFixture::new();
    art.assert_compile_error(r#"static M: TiledMap = import("world.ldtk");"#, &["declare it as a `World`"]);
    art.assert_compile_error(r#"static W: World = import("level.tmj");"#, &["as a `TiledMap`"]);
}

#[test]
fn missing_color_in_a_merged_tile_names_the_pixel_of_the_tile_set() {
    let items = r#"const P: Palette = import("six.gpl"); static W: World = import("world.ldtk");"#;
    let art = ArtFixture::new().with_replacement("six.gpl", " 64  96 224", "0 0 0");
    art.assert_compile_error(items, &["tiles.png: pixel (2, 0) is #4060e0"]);
}

#[test]
fn unsupported_or_malformed_world_reports_the_cause() {
    for (file, from, to, expected_text) in [
        ("world.ldtk", "1.5.3", "0.7.2", "the earliest readable version is 0.8"),
        ("world.ldtk", "cellar.ldtkl", "lost.ldtkl", "lost.ldtkl: cannot read it"),
        ("world.ldtk", "cellar.ldtkl", "level.tmj", "level.tmj: it is not an LDtk level"),
        ("world.ldtk", r#""pxWid": 8"#, r#""pxWid": "wide""#, "`pxWid` is 'wide', and must be a number"),
        ("world.ldtk", "Stretch", "Spiral", "`tileRenderMode` is 'Spiral'"),
        ("cellar.ldtkl", "0, 0, 7, 7", "0, 7, 7", "the layer 'Walls' of 2x2 has 3 IntGrid values"),
        ("cellar.ldtkl", r#""src": [0, 2]"#, r#""src": [0, 8]"#, "outside its tile set"),
        ("cellar.ldtkl", r#""__tilesetDefUid": 2"#, r#""__tilesetDefUid": 3"#, "embedded icons cannot be imported"),
    ] {
        ArtFixture::new().with_replacement(file, from, to).assert_compile_error(WORLD, &[expected_text]);
    }
}
