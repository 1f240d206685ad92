//! Previews a Tiled map or an LDtk level by drawing it with the calls that a cart uses.

use std::collections::BTreeMap;
use std::path::Path;

use oxcade_core::imported::{self, LayerData, Pixels, TileData};
use oxcade_core::{Color, MapObject, Point, Pose, Problem, Properties, Rect, Sheet};
use oxcade_import::map::{DrawItem, IntPair, Layer, LevelSelection, Map, Object, Tile, TiledMap, World};
use oxcade_import::{AlphaMode, FileReader, Image, Palette};
use oxcade_runtime::decode_text;

use super::import_error::to_problem;
use super::indexed_image::IndexedImage;

/// The editor that saved a map file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MapFormat {
    Tiled,
    Ldtk,
}

impl MapFormat {
    /// Detects the format from the lower-case `extension`, or for `json`, from the keys in `bytes`.
    pub(super) fn detect(extension: &str, bytes: &[u8]) -> Option<Self> {
        let has_key = |key: &str| decode_text(bytes).is_ok_and(|text| text.contains(&format!("\"{key}\"")));
        match extension {
            "tmx" | "tmj" | "tsx" | "tsj" => Some(Self::Tiled),
            "ldtk" | "ldtkl" => Some(Self::Ldtk),
            "json" if has_key("jsonVersion") => Some(Self::Ldtk),
            "json" if has_key("tilewidth") => Some(Self::Tiled),
            _ => None,
        }
    }

    /// Reads the map at `path`. For LDtk, that is the level `level_name`, or else the first one.
    pub(super) fn read_map(
        self,
        files: &mut FileReader,
        path: &Path,
        level_name: Option<&str>,
    ) -> Result<TiledMap, Problem> {
        let apply_transparency = |image: &mut Image| image.apply_alpha_mode(AlphaMode::default());
        if self == Self::Tiled {
            return TiledMap::read(files, path, &apply_transparency).map_err(to_problem);
        }
        let mut world =
            World::read(files, path, LevelSelection::One(level_name), &apply_transparency).map_err(to_problem)?;
        Ok(TiledMap { tiles: world.tile_lists.swap_remove(0), map: world.levels.swap_remove(0).map })
    }
}

/// Draws the visible layers, images and tile objects of a map, without parallax or the background colour.
pub(super) fn render_map(
    TiledMap { tiles, map }: TiledMap,
    format: MapFormat,
    palette: Palette,
) -> Result<IndexedImage, Problem> {
    let map = convert_map(map, tiles, &palette)?;
    let layers = map.layers();
    let images = map.draw_list.iter().filter(|item| item.is_image && item.repeats == [false; 2]);
    let image_areas = images.map(|item| map.objects[item.object_index].area);
    // LDtk clips a level to its bounds, and Tiled extends a map to its offset layers.
    let area = match format {
        MapFormat::Ldtk => map.bounds,
        MapFormat::Tiled => layers.iter().map(|layer| layer.bounds()).chain(image_areas).fold(map.bounds, union_rects),
    };
    IndexedImage::render(area, palette, |screen| screen.map_layers_with(&map, &layers, |_| true))
}

/// Builds the map that `assets!` would generate. Its data is leaked to get `'static`; the process exits soon after.
fn convert_map(map: Map, tiles: Vec<Tile>, palette: &Palette) -> Result<oxcade_core::TiledMap, Problem> {
    let convert_image =
        |image: &Image| Ok(Pixels { width: image.width, indices: palette.quantize_image(image, true)?.leak() });
    let pixels = tiles.iter().map(|tile| convert_image(&tile.image)).collect::<Result<Vec<_>, _>>();
    let pixels: &'static [Pixels] = pixels.map_err(to_problem)?.leak();
    let mut sheets = BTreeMap::<IntPair, &'static Sheet>::new();
    let mut get_sheet = |size: IntPair| {
        *sheets.entry(size).or_insert_with(|| Box::leak(Box::new(Sheet::imported(size.0, size.1, pixels))))
    };
    Ok(oxcade_core::TiledMap {
        sheet: get_sheet(map.cell_size),
        properties: Properties::NONE,
        bounds: Rect::new(map.origin.0, map.origin.1, map.size.0, map.size.1),
        background: Color::INK,
        objects: Vec::from_iter(map.objects.iter().map(convert_object)).leak(),
        tile_data: Vec::from_iter(tiles.into_iter().map(convert_tile)).leak(),
        layer_data: Vec::from_iter(
            map.layers.into_iter().map(|layer| convert_layer(get_sheet(layer.cell_size), layer)),
        )
        .leak(),
        draw_list: Vec::from_iter(map.draw_list.into_iter().map(convert_draw_item)).leak(),
    })
}

fn convert_tile(tile: Tile) -> TileData {
    TileData { offset: to_point(tile.offset), frames: tile.frames.leak(), ..TileData::DEFAULT }
}

fn convert_layer(sheet: &'static Sheet, layer: Layer) -> LayerData {
    LayerData {
        corner: to_point(layer.origin),
        size: to_point(layer.size),
        reversed_axes: layer.reversed_axes,
        sheet: Some(sheet),
        opacity: layer.opacity,
        visible: layer.visible,
        runs: layer.runs.leak(),
        ..LayerData::DEFAULT
    }
}

fn convert_object(object: &Object) -> MapObject {
    let pose = if object.is_transposed { Pose::UPRIGHT.turn(1).flip_x(true) } else { Pose::UPRIGHT };
    MapObject {
        id: object.id,
        name: "",
        layer: "",
        area: Rect::new(object.origin.0, object.origin.1, object.size.0, object.size.1),
        rotation: object.rotation,
        parallax: LayerData::DEFAULT.parallax,
        visible: object.visible,
        points: &[],
        tile: object.tile_index,
        pose: pose.flip_x(object.flips.0).flip_y(object.flips.1),
        properties: Properties::NONE,
    }
}

fn convert_draw_item(item: DrawItem) -> imported::DrawItem {
    let DrawItem { object_index, layer_index, is_in_front, is_image, corner, repeats, parallax_origin } = item;
    let [corner, parallax_origin] = [corner, parallax_origin].map(to_point);
    imported::DrawItem { object_index, layer_index, is_in_front, is_image, corner, repeats, parallax_origin }
}

fn union_rects(first: Rect, second: Rect) -> Rect {
    let (x, y) = (first.x.min(second.x), first.y.min(second.y));
    Rect::new(x, y, first.right().max(second.right()) - x, first.bottom().max(second.bottom()) - y)
}

pub(super) fn to_point((x, y): IntPair) -> Point {
    Point::new(x, y)
}
