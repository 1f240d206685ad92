//! Tests of layer encodings, world layouts, fitting and the memory limits, on generated files.

use std::io::Write;
use std::path::Path;

use base64::prelude::*;
use serde_json::{Value, json};

use super::resample::{Fit, Resize};
use super::{IntPair, LevelSelection, PropertyData, TiledMap, World};
use crate::{FileReader, Image, Result};

const TILE_SET: &str =
    r#"<tileset firstgid="1" name="set" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;

/// Calls `read` on a file that contains `text`, in a directory that also has `tiles.png`.
fn read_file<T>(text: &str, read: impl FnOnce(&mut FileReader, &Path) -> Result<T>) -> Result<T> {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("map"), text).unwrap();
    std::fs::copy("../../tests/art/tiles.png", directory.path().join("tiles.png")).unwrap();
    read(&mut FileReader::new(directory.path()), Path::new("map"))
}

fn read_tiled_text(text: &str) -> Result<TiledMap> {
    read_file(text, |files, path| TiledMap::read(files, path, &|_| {}))
}

fn read_tiled(attributes: &str, content: &str) -> Result<TiledMap> {
    let start_tag = format!(r#"<map orientation="orthogonal" tilewidth="2" tileheight="2" {attributes}>"#);
    read_tiled_text(&format!("{start_tag}{TILE_SET}{content}</map>"))
}

fn read_world(project: &Value) -> Result<World> {
    read_file(&project.to_string(), |files, path| World::read(files, path, LevelSelection::SharedTiles, &|_| {}))
}

/// Returns a project with one level, whose layer has `definition` and two tiles in its first row.
fn create_project(mut definition: Value) -> Value {
    definition["uid"] = 2.into();
    let tiles = json!([{ "px": [0, 0], "src": [0, 0] }, { "px": [2, 0], "src": [2, 0] }]);
    json!({
        "jsonVersion": "1.5.3",
        "defs": { "tilesets": [{ "uid": 1, "relPath": "tiles.png", "tileGridSize": 2 }], "layers": [definition] },
        "levels": [{ "pxWid": 4, "pxHei": 2, "layerInstances": [{
            "__type": "Tiles", "layerDefUid": 2, "__tilesetDefUid": 1, "__gridSize": 2, "__cWid": 2, "__cHei": 1,
            "gridTiles": tiles,
        }] }],
    })
}

#[track_caller]
fn assert_error<T>(result: Result<T>, expected_text: &str) {
    let message = result.map(|_| ()).unwrap_err().to_string();
    assert!(message.contains(expected_text), "{message}");
}

fn format_layer(size: IntPair, compression: &str, bytes: &[u8]) -> String {
    let data =
        format!(r#"<data encoding="base64" compression="{compression}">{}</data>"#, BASE64_STANDARD.encode(bytes));
    format!(r#"<layer width="{}" height="{}">{data}</layer>"#, size.0, size.1)
}

/// Returns a layer of an infinite map with one tile at each of `cells`.
fn format_chunks(cells: impl IntoIterator<Item = IntPair>) -> String {
    let format_chunk = |(x, y)| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>"#);
    format!(r#"<layer><data encoding="csv">{}</data></layer>"#, cells.into_iter().map(format_chunk).collect::<String>())
}

#[test]
fn all_layer_encodings_give_the_same_cells() {
    let bytes = [1, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0x80];
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&bytes).unwrap();
    gzip.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Uncompressed);
    for layer in [
        format_layer((3, 1), "", &bytes),
        format_layer((3, 1), "zlib", &zlib.finish().unwrap()),
        format_layer((3, 1), "gzip", &gzip.finish().unwrap()),
        format_layer((3, 1), "zstd", &zstd),
        r#"<layer width="3" height="1"><data encoding="csv">1,0,2147483651</data></layer>"#.into(),
        r#"<layer width="3" height="1"><data><tile gid="1"/><tile/><tile gid="2147483651"/></data></layer>"#.into(),
    ] {
        let runs = &read_tiled(r#"width="3" height="1""#, &layer).unwrap().map.layers[0].runs;
        assert_eq!(runs, &[1, 0, 8, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 25, 0, 0, 0], "{layer}");
    }
}

#[test]
fn invalid_layer_data_is_refused() {
    assert_error(read_tiled("", &format_layer((1, 1), "", &[0; 400])), "a layer of 1x1 has too many cells");
    assert_error(read_tiled("", &format_layer((1, 1), "zlib", &[1; 9])), "is corrupt");
    assert_error(read_tiled("", &format_layer((1, 1), "lzma", &[1; 9])), "`compression` is \"lzma\"");
    assert_error(read_tiled("", "<imagelayer><image><data>AA==</data></image></imagelayer>"), "an image is embedded");
}

#[test]
fn json_class_members_and_properties_from_before_tiled_1_2_are_read() {
    let map = json!({
        "orientation": "orthogonal", "tilewidth": 2, "tileheight": 2,
        "properties": [{ "name": "light", "type": "class", "value": { "color": "#ff102030", "fade": { "ticks": 4 } } }],
        "tilesets": [{
            "firstgid": 1, "image": "tiles.png", "tilewidth": 2, "tileheight": 2,
            "tiles": { "1": { "type": "water" } }, "tileproperties": { "1": { "deep": true } },
        }],
    });
    let TiledMap { tiles, map } = read_tiled_text(&map.to_string()).unwrap();
    assert_eq!(map.properties.values["light.color"], PropertyData::Int(0x102030));
    assert_eq!(map.properties.values["light.fade.ticks"], PropertyData::Int(4));
    assert_eq!(
        (&*tiles[1].properties.class, &tiles[1].properties.values["deep"]),
        ("water", &PropertyData::Bool(true))
    );
}

#[test]
fn many_layers_with_distant_chunks_are_encoded_by_their_tiles() {
    let layers = format_chunks([(-2048, -2048), (2047, 2047)]).repeat(200);
    let map = read_tiled(r#"infinite="1""#, &layers).unwrap().map;
    assert_eq!((map.layers.len(), map.layers[199].size), (200, (4096, 4096)));
    assert_eq!(map.layers[199].runs.len(), 6 * (2 + (4096 * 4096 - 2_usize).div_ceil(65_535)));
}

#[test]
fn small_files_that_expand_past_a_limit_are_refused() {
    let wide_rows = format_chunks((0..2048).flat_map(|y| [(0, 2 * y), (4095, 2 * y)]));
    assert_error(read_tiled(r#"infinite="1""#, &wide_rows.repeat(4)), "cells between the first and last tile");
    assert_error(read_tiled(r#"infinite="1""#, &format_chunks([(0, 0), (9000, 9000)])), "a stray tile");
    assert_error(read_tiled("", &format_layer((4096, 4096), "", &[0]).repeat(5)), "cells in all layers");
    assert_error(read_tiled("", r#"<tileset firstgid="4"><tile id="200000000"/></tileset>"#), "131072 tiles");
    let huge_object = r#"<objectgroup><object gid="1" width="16000" height="16000"/></objectgroup>"#;
    assert_error(read_tiled("", huge_object), "pixels of tiles");
    let long_paths = format!(r#"<group name="{}">{}</group>"#, "x".repeat(100_000), "<layer/>".repeat(400));
    assert_error(read_tiled("", &long_paths), "bytes of names and properties");
    assert_error(read_tiled("", &("<group>".repeat(5000) + &"</group>".repeat(5000))), "nested more than 64 deep");
    assert_error(read_tiled_text(r#"<!DOCTYPE map [<!ENTITY a "b">]><map/>"#), "declares an XML entity");

    let mut project = create_project(json!({}));
    project["levels"][0]["layerInstances"][0]["__cHei"] = 100_000_000.into();
    assert_error(read_world(&project), "a layer may have 16777216 cells");
}

#[test]
fn linear_layouts_make_adjacent_neighbours_within_each_world() {
    let create_world = |name: &str, layout: &str| {
        let levels =
            [10, 20, 30].map(|length| json!({ "worldX": -1, "worldY": -1, "pxWid": length, "pxHei": 2 * length }));
        json!({ "identifier": name, "worldLayout": layout, "levels": levels })
    };
    let worlds = [create_world("Land", "LinearHorizontal"), create_world("Mine", "LinearVertical")];
    let levels = read_world(&json!({ "jsonVersion": "1.5.3", "defs": {}, "worlds": worlds })).unwrap().levels;
    assert!(levels.iter().map(|level| level.position).eq([(0, 0), (10, 0), (30, 0), (0, 0), (0, 20), (0, 60)]));
    let expected_neighbours: [&[usize]; 6] = [&[1], &[0, 2], &[1], &[4], &[3, 5], &[4]];
    assert!(levels.iter().map(|level| level.neighbours.as_slice()).eq(expected_neighbours));
    assert_eq!([&levels[2].world, &levels[3].world], ["Land", "Mine"]);
}

#[test]
fn parallax_scaling_shrinks_a_layer() {
    let world = read_world(&create_project(json!({ "parallaxFactorX": 0.5, "parallaxScaling": true }))).unwrap();
    let layer = &world.levels[0].map.layers[0];
    assert_eq!((layer.size, layer.parallax, layer.parallax_origin), ((1, 1), (50, 100), (0, 0)));
    let tiles = &world.tile_lists[0];
    let expected_pixels = [tiles[0].image.get_pixel(1, 1), tiles[1].image.get_pixel(1, 1), [0; 4], [0; 4]];
    assert_eq!(tiles[3].image.pixels, expected_pixels);
}

#[test]
fn tile_outside_the_grid_of_an_offset_layer_is_kept_inside_the_level() {
    let mut project = create_project(json!({}));
    let layer = &mut project["levels"][0]["layerInstances"][0];
    layer["__pxTotalOffsetX"] = 2.into();
    layer["gridTiles"][0]["px"] = json!([-3, 0]);
    let layer = &read_world(&project).unwrap().levels[0].map.layers[0];
    assert_eq!((layer.origin, layer.size), ((0, 0), (3, 1)));
}

#[test]
fn each_fit_maps_the_expected_source_columns() {
    let image = Image::new(Path::new(""), 4, 1, b"abcd".map(|letter| [letter; 4]).into());
    let resample_row = |size: IntPair, fit: Fit| -> String {
        let pixels = Resize { size, fit, pivot: (100, 0) }.resample_image(&image).pixels;
        pixels[..size.0 as usize].iter().map(|pixel| char::from(pixel[0].max(b'.'))).collect()
    };
    assert_eq!(resample_row((8, 1), Fit::Stretch), "aabbccdd");
    assert_eq!(resample_row((6, 1), Fit::Contain), "..abcd");
    assert_eq!(resample_row((4, 2), Fit::Cover), "ccdd");
    assert_eq!(resample_row((3, 2), Fit::Crop), "bcd");
    assert_eq!(resample_row((6, 1), Fit::Repeat), "cdabcd");
    assert_eq!(resample_row((7, 1), Fit::NineSlice([0, 1, 0, 1])), "abcbcbd");
}
