//! The data types of a decoded map.

use super::properties::Properties;
use crate::Image;

/// An `(x, y)` or `(width, height)` pair.
pub type IntPair = (i32, i32);

/// A decoded Tiled map, including its tile sets and templates.
#[derive(Debug)]
pub struct TiledMap {
    /// The tiles of all tile sets, followed by images and derived tiles. It is never empty.
    pub tiles: Vec<Tile>,
    /// The layers and objects.
    pub map: Map,
}

/// A decoded LDtk project.
#[derive(Debug)]
pub struct World {
    /// One tile list that all levels share, or one for each level.
    pub tile_lists: Vec<Vec<Tile>>,
    /// The levels of all worlds, in file order.
    pub levels: Vec<Level>,
}

/// One level of a [`World`].
#[derive(Debug)]
pub struct Level {
    /// The level's identifier.
    pub name: String,
    /// The identifier of its world, or an empty string if the project has only the implicit one.
    pub world: String,
    /// The instance id, which LDtk never changes.
    pub iid: String,
    /// The pixel coordinates of its top left corner in its world.
    pub position: IntPair,
    /// The depth in its world.
    pub depth: i32,
    /// The indices of its neighbours in [`World::levels`].
    pub neighbours: Vec<usize>,
    /// The index of its tiles in [`World::tile_lists`].
    pub tile_list_index: usize,
    /// The layers, entities and fields.
    pub map: Map,
}

/// The contents of a Tiled map or an LDtk level. They refer to tiles by their index in a tile list.
#[derive(Debug, Default)]
pub struct Map {
    /// The size of a cell of the map's sheet, in pixels.
    pub cell_size: IntPair,
    /// The coordinates of the top left pixel.
    pub origin: IntPair,
    /// The width and height, in pixels.
    pub size: IntPair,
    /// An image filled with the background colour.
    pub background: Option<Image>,
    /// The map's class and custom properties.
    pub properties: Properties,
    /// The tile layers from back to front, with groups flattened.
    pub layers: Vec<Layer>,
    /// The objects of all layers.
    pub objects: Vec<Object>,
    /// The visible image layers and tile objects, from back to front.
    pub draw_list: Vec<DrawItem>,
}

/// One tile.
#[derive(Clone, Debug)]
pub struct Tile {
    /// The tile's image.
    pub image: Image,
    /// Whether a visible layer or object displays it.
    pub is_visible: bool,
    /// The tile's class and custom properties.
    pub properties: Properties,
    /// The drawing offset from its cell, in pixels.
    pub offset: IntPair,
    /// The animation frames, as pairs of tile index and duration in milliseconds.
    pub frames: Vec<IntPair>,
    /// The collision shapes.
    pub shapes: Vec<Object>,
}

/// A tile layer.
#[derive(Debug, Default)]
pub struct Layer {
    /// The names of its groups and its own name, joined by `/`.
    pub path: String,
    /// The layer's class and custom properties.
    pub properties: Properties,
    /// The pixel coordinates of the top left corner of its first cell.
    pub origin: IntPair,
    /// The size of a cell, in pixels.
    pub cell_size: IntPair,
    /// The number of columns and rows.
    pub size: IntPair,
    /// The parallax factors, in percent.
    pub parallax: IntPair,
    /// The view centre at which parallax causes no offset.
    pub parallax_origin: IntPair,
    /// Whether columns are drawn from right to left, and whether rows are drawn from bottom to top.
    pub reversed_axes: [bool; 2],
    /// The opacity, in percent.
    pub opacity: i32,
    /// Whether the layer and all its groups are visible.
    pub visible: bool,
    /// The cells, in the run-length encoding that `oxcade-core` decodes.
    pub runs: Vec<u8>,
}

/// A map object: a point, a shape, a tile or an image.
#[derive(Clone, Debug, Default)]
pub struct Object {
    /// The id by which properties refer to it. It is 0 for an image.
    pub id: i32,
    /// The object's name.
    pub name: String,
    /// The name of its layer.
    pub layer: String,
    /// The pixel coordinates of its top left corner.
    pub origin: IntPair,
    /// The width and height, in pixels.
    pub size: IntPair,
    /// The rotation, in degrees clockwise.
    pub rotation: i32,
    /// The parallax factors of its layer, in percent.
    pub parallax: IntPair,
    /// Whether the object and its layer are visible.
    pub visible: bool,
    /// The vertices of a polygon or polyline.
    pub points: Vec<IntPair>,
    /// For a tile object, the index of its tile.
    pub tile_index: Option<i32>,
    /// Whether the tile's rows and columns are swapped, before it is flipped.
    pub is_transposed: bool,
    /// Whether the tile is flipped horizontally and vertically.
    pub flips: (bool, bool),
    /// The class and custom properties, with defaults from its tile.
    pub properties: Properties,
}

/// How a visible image layer or tile object is drawn.
#[derive(Debug, Default)]
pub struct DrawItem {
    /// The index in [`Map::objects`].
    pub object_index: usize,
    /// The index of the tile layer that it is drawn with. `None` if the map has no visible one.
    pub layer_index: Option<usize>,
    /// Whether it is drawn after that layer, instead of before it.
    pub is_in_front: bool,
    /// Whether it is an image layer.
    pub is_image: bool,
    /// The sprite's top left pixel: after a rotation by a multiple of 90 degrees, and before any other.
    pub corner: IntPair,
    /// Whether it repeats along x and along y.
    pub repeats: [bool; 2],
    /// The view centre at which parallax causes no offset.
    pub parallax_origin: IntPair,
}

impl Tile {
    /// Returns whether it has properties, an offset, an animation or shapes.
    pub fn has_metadata(&self) -> bool {
        self.properties != Properties::default() || self.offset != (0, 0) || self.frames.len() + self.shapes.len() > 0
    }
}

impl TiledMap {
    /// Returns the images that are quantized to the palette.
    pub fn images(&self) -> Vec<&Image> {
        self.tiles.iter().map(|tile| &tile.image).chain(&self.map.background).collect()
    }
}

impl World {
    /// Returns the images that are quantized to the palette of the tile list at `tile_list_index`.
    pub fn list_images(&self, tile_list_index: usize) -> Vec<&Image> {
        let levels = self.levels.iter().filter(|level| level.tile_list_index == tile_list_index);
        let tile_images = self.tile_lists[tile_list_index].iter().map(|tile| &tile.image);
        tile_images.chain(levels.flat_map(|level| &level.map.background)).collect()
    }
}

impl Map {
    /// Adds `layer` in front of all earlier layers and draw items.
    pub(super) fn add_layer(&mut self, layer: Layer) {
        if layer.visible {
            self.attach_draw_items(self.layers.len(), false);
        }
        self.layers.push(layer);
    }

    /// Attaches the draw items that follow the last visible layer to that layer.
    pub(super) fn finish_draw_list(&mut self) {
        if let Some(layer_index) = self.layers.iter().rposition(|layer| layer.visible) {
            self.attach_draw_items(layer_index, true);
        }
    }

    fn attach_draw_items(&mut self, layer_index: usize, is_in_front: bool) {
        for item in self.draw_list.iter_mut().rev().take_while(|item| item.layer_index.is_none()) {
            item.layer_index = Some(layer_index);
            item.is_in_front = is_in_front;
        }
    }
}

/// The maximum magnitude of a coordinate or length, so that a sum of several cannot overflow.
pub(super) const MAX_COORDINATE: i32 = 1 << 28;

/// Rounds `length` to an integer, and clamps it to [`MAX_COORDINATE`].
pub(super) fn round_clamped(length: f64) -> i32 {
    (length.round() as i32).clamp(-MAX_COORDINATE, MAX_COORDINATE)
}

pub(super) fn round_pair((x, y): (f64, f64)) -> IntPair {
    (round_clamped(x), round_clamped(y))
}

pub(super) fn to_percent((x, y): (f64, f64)) -> IntPair {
    round_pair((x * 100.0, y * 100.0))
}
