//! Loads a project's tile sets, and the regions of them that entities and fields display.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::definitions::Definitions;
use crate::Result;
use crate::map::budget::Resource;
use crate::map::document::Node;
use crate::map::loader::Loader;
use crate::map::model::{IntPair, round_clamped};
use crate::map::properties::PropertyData;
use crate::map::resample::get_image_size;
use crate::map::tile_list::TileList;

/// The layout of a tile set, and the position of its tiles in the tile list.
#[derive(Clone, Copy)]
pub(super) struct TileSet {
    pub(super) tile_size: i32,
    padding: i32,
    stride: i32,
    size: IntPair,
    first_tile: usize,
}

impl TileSet {
    /// Returns the index of the tile whose top left pixel in the tile set's image is `source`.
    pub(super) fn find_tile(&self, source: IntPair) -> Option<usize> {
        let [column, row] = [source.0, source.1].map(|coordinate| (coordinate - self.padding).div_euclid(self.stride));
        let is_inside = (0..self.size.0).contains(&column) && (0..self.size.1).contains(&row);
        is_inside.then(|| self.first_tile + (row * self.size.0 + column) as usize)
    }
}

/// One tile list, and what has been loaded into it.
pub(super) struct TileSets<'a, 'b> {
    pub(super) definitions: &'a Definitions<'a>,
    pub(super) loader: &'a mut Loader<'b>,
    pub(super) list: TileList,
    sets: HashMap<i32, Option<TileSet>>,
    /// Tile indices, by the path of an image and a region of it.
    regions: HashMap<(PathBuf, Option<[i32; 4]>), usize>,
}

impl<'a, 'b> TileSets<'a, 'b> {
    /// Starts a tile list with the layers' default tile sets, so that their tiles have predictable indices.
    pub(super) fn new(definitions: &'a Definitions<'a>, loader: &'a mut Loader<'b>) -> Result<Self> {
        let mut sets =
            Self { definitions, loader, list: TileList::default(), sets: HashMap::new(), regions: HashMap::new() };
        for &uid in &definitions.layer_tile_sets {
            sets.load_set(uid)?;
        }
        Ok(sets)
    }

    /// Returns the tile set `uid`, which is loaded once. `None` if it has no image file.
    pub(super) fn load_set(&mut self, uid: i32) -> Result<Option<TileSet>> {
        if let Some(&set) = self.sets.get(&uid) {
            return Ok(set);
        }
        let definition = self.definitions.find_definition(uid)?;
        let set = definition.get_path("relPath")?.map(|path| self.add_set(definition, &path)).transpose()?;
        self.sets.insert(uid, set);
        Ok(set)
    }

    /// Returns the index of a tile with the region that `rect` names. `None` if its tile set has no image file.
    pub(super) fn load_rect(&mut self, rect: Node) -> Result<Option<usize>> {
        let definition = self.definitions.find_definition(rect.get_integer("tilesetUid", 0)?)?;
        let region = match rect.get("srcRect") {
            // The form before LDtk 1.0.
            Some(_) => rect.get_array("srcRect")?.map(round_clamped),
            None => {
                let (corner, size) = (rect.get_integers("x", "y")?, rect.get_integers("w", "h")?);
                [corner.0, corner.1, size.0, size.1]
            }
        };
        definition.get_path("relPath")?.map(|path| self.load_region(path, Some(region))).transpose()
    }

    /// Returns the index of a tile with the `[x, y, width, height]` `region` of the image at `path`, or all of it.
    pub(super) fn load_region(&mut self, path: PathBuf, region: Option<[i32; 4]>) -> Result<usize> {
        let key = (path, region);
        if let Some(&tile_index) = self.regions.get(&key) {
            return Ok(tile_index);
        }
        let image = self.loader.load_image(&key.0)?;
        let (corner, size) =
            region.map_or(((0, 0), get_image_size(&image)), |[x, y, width, height]| ((x, y), (width, height)));
        let tile_index = self.list.add_region(&image, corner, size, None, self.loader)?;
        self.regions.insert(key, tile_index);
        Ok(tile_index)
    }

    fn add_set(&mut self, definition: Node, path: &Path) -> Result<TileSet> {
        let image = self.loader.load_image(path)?;
        let tile_size = definition.get_integer("tileGridSize", 0)?;
        self.loader.budget.check_grid((0, 0), (0, 0), (tile_size, tile_size))?;
        let padding = definition.get_integer("padding", 0)?.max(0);
        let stride = tile_size + definition.get_integer("spacing", 0)?.max(0);
        // LDtk counts a partial tile at the right or bottom edge.
        let count_tiles = |length: usize| ((length as i32 - 2 * padding).max(0) + stride - 1) / stride;
        let size = (count_tiles(image.width), count_tiles(image.height));
        let set = TileSet { tile_size, padding, stride, size, first_tile: self.list.tiles.len() };
        for id in 0..size.0 * size.1 {
            let corner = (padding + id % size.0 * stride, padding + id / size.0 * stride);
            self.list.add_region(&image, corner, (tile_size, tile_size), None, self.loader)?;
        }
        for tag in definition.get_list("enumTags")? {
            for id in tag.get_list("tileIds")?.into_iter().filter_map(Node::to_float) {
                self.set_tile_property(set, id, tag.get_text("enumValueId")?, PropertyData::Bool(true))?;
            }
        }
        for entry in definition.get_list("customData")? {
            let data = PropertyData::Text(entry.get_text("data")?.into());
            self.set_tile_property(set, entry.get_float("tileId", -1.0)?, "data", data)?;
        }
        Ok(set)
    }

    /// Sets a property of tile `id` of `set`, which is the last one loaded. LDtk keeps the ids of cropped tiles.
    fn set_tile_property(&mut self, set: TileSet, id: f64, name: &str, value: PropertyData) -> Result<()> {
        self.loader.budget.reserve(Resource::DataBytes, (name.len() + value.estimate_size()) as u64)?;
        if let Some(tile) = self.list.tiles[set.first_tile..].get_mut(id as usize).filter(|_| id >= 0.0) {
            tile.properties.insert_default(name, value);
        }
        Ok(())
    }
}
