//! A map from the Tiled editor, as `assets!` leaves it.

use super::{Cell, Properties, TileMap};
use crate::{Animation, Point, Pose, Rect, Sheet, Sprite};

/// The layers, tiles and objects of a `.tmx` file. Coordinates are the pixels that Tiled shows.
///
/// The tiles of its first tile set keep their numbers, and those of each later set follow on.
#[derive(Debug)]
pub struct TiledMap {
    /// Every tile's picture.
    pub sheet: &'static Sheet,
    /// The map's own class and properties.
    pub properties: Properties,
    /// The pixels that it covers. An infinite map ends where its tiles do.
    pub bounds: Rect,
    /// The objects of all its layers, in order. An image layer is an object with a picture.
    pub objects: &'static [MapObject],
    #[doc(hidden)]
    pub tile_data: &'static [TileData],
    #[doc(hidden)]
    pub layer_data: &'static [LayerData],
}

/// A point, shape or picture that was placed on a [`TiledMap`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapObject {
    /// The number by which other objects' properties refer to it.
    pub id: i32,
    /// Its name, which may be empty.
    pub name: &'static str,
    /// The name of its layer.
    pub layer: &'static str,
    /// Where it is, before any rotation. A point has no width or height.
    pub area: Rect,
    /// Degrees clockwise.
    pub rotation: i32,
    /// Whether it and its layer are shown in Tiled.
    pub visible: bool,
    /// The corners of a polygon or a line, on the map.
    pub points: &'static [Point],
    /// Its picture's number in [`TiledMap::sheet`].
    pub tile: Option<i32>,
    /// How that picture is flipped.
    pub pose: Pose,
    /// Its class and properties, with those of its tile and template. A text object's words are `text`.
    pub properties: Properties,
}

/// What is known of a tile besides its picture.
#[derive(Debug)]
pub struct TileData {
    /// Its class and properties.
    pub properties: Properties,
    /// How far from its place it is drawn.
    pub offset: Point,
    /// Its animation, as tiles and milliseconds.
    pub frames: &'static [(i32, i32)],
}

/// A layer of tiles.
#[derive(Debug)]
pub struct LayerData {
    /// Its name, after those of its groups and a `/` for each.
    pub path: &'static str,
    /// Its class and properties.
    pub properties: Properties,
    /// The top left pixel of its first cell.
    pub corner: Point,
    /// Its columns and rows.
    pub size: Point,
    /// Percent, on each axis.
    pub parallax: Point,
    /// Percent.
    pub opacity: i32,
    /// Whether it is shown in Tiled.
    pub visible: bool,
    /// Runs of like cells, row by row. A run is a length of two bytes and a cell of four, low bytes first. A cell is 0,
    /// or eight times one more than its tile, plus 1 if mirrored across, 2 if mirrored down and 4 if transposed first.
    pub runs: &'static [u8],
}

impl TileData {
    /// A tile of which nothing is said.
    pub const DEFAULT: TileData = TileData { properties: Properties::NONE, offset: Point::ZERO, frames: &[] };

    pub(super) fn sprite_at(&self, sheet: &'static Sheet, tile: i32, ticks: i32) -> &'static Sprite {
        &sheet[if self.frames.is_empty() { tile } else { Animation::new(sheet, self.frames).frame(ticks) }]
    }
}

impl LayerData {
    pub(super) const DEFAULT: LayerData = LayerData {
        path: "",
        properties: Properties::NONE,
        corner: Point::ZERO,
        size: Point::ZERO,
        parallax: Point::new(100, 100),
        opacity: 100,
        visible: true,
        runs: &[],
    };

    fn name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

impl TiledMap {
    /// The layer of tiles called `name` or `group/name`, to keep in a field.
    ///
    /// # Panics
    /// If there is none. The message lists the layers.
    #[track_caller]
    pub fn layer(&self, name: &str) -> TileMap {
        let find_layer = |predicate: &dyn Fn(&LayerData) -> bool| self.layer_data.iter().find(|layer| predicate(layer));
        let Some(layer) = find_layer(&|layer| layer.path == name).or_else(|| find_layer(&|layer| layer.name() == name)) else {
            let paths: Vec<_> = self.layer_data.iter().map(|layer| layer.path).collect();
            panic!("the map has no tile layer '{name}': it has {}", paths.join(", "));
        };
        self.decode_layer(layer)
    }

    /// The layers of tiles that are shown in Tiled, from the back to the front.
    pub fn layers(&self) -> Vec<TileMap> {
        self.layer_data.iter().filter(|layer| layer.visible).map(|layer| self.decode_layer(layer)).collect()
    }

    /// The objects with `name` as their name, or that [`are`](Properties::is) `name`.
    pub fn find<'a>(&self, name: &'a str) -> impl Iterator<Item = &'static MapObject> + use<'a> {
        self.objects.iter().filter(move |object| object.name == name || object.properties.is(name))
    }

    /// The first of those.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn object(&self, name: &str) -> &'static MapObject {
        let Some(object) = self.find(name).next() else {
            panic!("the map has no object of the name or class '{name}'")
        };
        object
    }

    /// The picture of `tile` at `ticks`, which changes if the tile is animated.
    pub fn sprite(&self, tile: i32, ticks: i32) -> &'static Sprite {
        self.tile_data.get(tile as usize).unwrap_or(&TileData::DEFAULT).sprite_at(self.sheet, tile, ticks)
    }

    fn decode_layer(&self, layer: &'static LayerData) -> TileMap {
        let runs = || {
            layer.runs.as_chunks().0.iter().map(|&[low, high, ref cell @ ..]: &[u8; 6]| {
                let cell = u32::from_le_bytes(*cell);
                let tile = (cell / 8).checked_sub(1).map(|tile| tile as i32);
                (usize::from(u16::from_le_bytes([low, high])), tile, Pose::from_orientation(cell as usize))
            })
        };
        let mut cells = runs().flat_map(|(length, tile, pose)| {
            std::iter::repeat_n(Cell::from_tile_index(tile, pose, "", self.sheet), length)
        });
        let base = TileMap::from_cells(self.sheet, "", layer.size, |_| cells.next().unwrap_or(Cell::EMPTY));
        let mut map = TileMap { layer, tile_data: self.tile_data, ..base };
        for (tile, pose) in runs().filter_map(|(_, tile, pose)| Some((tile?, pose))) {
            map.has_flipped_tiles |= pose != Pose::UPRIGHT;
            map.update_overhang(tile, pose);
        }
        map
    }
}

impl TileMap {
    /// The name of the Tiled layer that it came from.
    pub fn name(&self) -> &'static str {
        self.layer.name()
    }

    /// That layer's class and properties.
    pub fn layer_properties(&self) -> Properties {
        self.layer.properties
    }

    /// How fast that layer scrolls on each axis, in percent of the camera's speed.
    pub fn parallax(&self) -> Point {
        self.layer.parallax
    }
}
