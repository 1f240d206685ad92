//! Loads a map's tile sets into one list of tiles, and resolves global tile ids.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::attributes::LayerAttributes;
use super::documents::DocumentCache;
use super::properties::{read_properties, read_typed_properties, read_untyped_properties};
use super::shapes::{ObjectSource, read_shape};
use crate::map::budget::Resource;
use crate::map::document::Node;
use crate::map::loader::Loader;
use crate::map::model::{IntPair, Tile};
use crate::map::properties::Properties;
use crate::map::resample::{Fit, Resize, get_image_size};
use crate::map::runs::{MIRROR_X, MIRROR_Y, TRANSPOSE};
use crate::map::tile_list::{Effect, NO_TINT, TileList, reserve_tile};
use crate::{Error, Grid, Image, Result};

/// The bits of a global tile id that are not flags.
const ID_MASK: u32 = 0x0fff_ffff;

/// The [`TileSet::anchor`] for each object alignment.
const ANCHORS: [(&str, IntPair); 10] = [
    ("unspecified", (0, 2)),
    ("topleft", (0, 0)),
    ("top", (1, 0)),
    ("topright", (2, 0)),
    ("left", (0, 1)),
    ("center", (1, 1)),
    ("right", (2, 1)),
    ("bottomleft", (0, 2)),
    ("bottom", (1, 2)),
    ("bottomright", (2, 2)),
];

pub(super) struct TileSet {
    name: String,
    /// The range of its tiles in the tile list.
    first_tile: usize,
    tile_count: usize,
    /// The point of a tile object that is at its position, in units of half its width and height.
    pub(super) anchor: IntPair,
    /// How a tile is scaled to another size.
    pub(super) fit: Fit,
}

/// The tile sets loaded so far, and their concatenated tiles.
pub(super) struct TileSets<'a> {
    pub(super) loader: Loader<'a>,
    pub(super) documents: DocumentCache,
    pub(super) list: TileList,
    pub(super) sets: Vec<TileSet>,
    cell_size: IntPair,
    /// Indices into `sets`, by the first global id that the map gives each, and by the path of an external one.
    indices_by_first_id: BTreeMap<u32, usize>,
    indices_by_path: HashMap<PathBuf, usize>,
    /// The tiles that were scaled to the map's grid, in their original size, by tile index.
    unscaled_tiles: HashMap<usize, Tile>,
    /// The index of each of those that an object has added to the list, by the same key.
    unscaled_indices: HashMap<usize, usize>,
}

/// Returns the flags of an encoded cell for the flip bits of `global_id`.
pub(super) fn get_flags(global_id: u32) -> u32 {
    [(31, MIRROR_X), (30, MIRROR_Y), (29, TRANSPOSE)].iter().map(|(bit, flag)| (global_id >> bit & 1) * flag).sum()
}

/// Returns whether `global_id` is that of an empty cell.
pub(super) fn is_empty_cell(global_id: u32) -> bool {
    global_id & ID_MASK == 0
}

impl<'a> TileSets<'a> {
    pub(super) fn new(loader: Loader<'a>, cell_size: IntPair) -> Self {
        Self {
            loader,
            documents: DocumentCache::default(),
            list: TileList::default(),
            sets: Vec::new(),
            cell_size,
            indices_by_first_id: BTreeMap::new(),
            indices_by_path: HashMap::new(),
            unscaled_tiles: HashMap::new(),
            unscaled_indices: HashMap::new(),
        }
    }

    /// Loads the tile sets of `map`, and adds the properties of each to `map_properties` as `set.property`.
    pub(super) fn load_map_sets(&mut self, map: Node, map_properties: &mut Properties) -> Result<()> {
        for reference in map.get_list("tilesets")? {
            let set_index = self.load_set(reference, map_properties)?;
            self.indices_by_first_id.insert(reference.get_integer("firstgid", 1)? as u32, set_index);
        }
        Ok(())
    }

    /// Returns the set index and tile index of `global_id`. `describe_user` names the cell or object for an error.
    ///
    /// `template_set` is the tile set reference of the template that `global_id` is from, if any.
    pub(super) fn resolve_id(
        &mut self,
        global_id: u32,
        template_set: Option<Node>,
        describe_user: &dyn Fn() -> String,
    ) -> Result<(usize, usize)> {
        let id = global_id & ID_MASK;
        let entry = match template_set {
            Some(reference) => Some((
                reference.get_integer("firstgid", 1)? as u32,
                self.load_set(reference, &mut Properties::default())?,
            )),
            None => self.indices_by_first_id.range(..=id).next_back().map(|(&first_id, &index)| (first_id, index)),
        };
        let message = match entry.filter(|&(first_id, _)| first_id <= id) {
            Some((first_id, set_index)) => {
                let (set, local_id) = (&self.sets[set_index], (id - first_id) as usize);
                if local_id < set.tile_count {
                    return Ok((set_index, set.first_tile + local_id));
                }
                format!("{} is tile {local_id}, which {:?} lacks", describe_user(), set.name)
            }
            None => format!("{} has the id {id}, which is in no tile set", describe_user()),
        };
        Err(Error::new(self.loader.map_file, message).hint("check whether the tile set's image was cropped"))
    }

    /// Returns the index of the tile at `tile_index` in its original size, which is what a tile object displays.
    pub(super) fn find_unscaled_tile(&mut self, tile_index: usize) -> usize {
        let unscaled_index = self.add_unscaled_tile(tile_index);
        for position in 0..self.list.tiles[unscaled_index].frames.len() {
            let frame_index = self.list.tiles[unscaled_index].frames[position].0 as usize;
            self.list.tiles[unscaled_index].frames[position].0 = self.add_unscaled_tile(frame_index) as i32;
        }
        unscaled_index
    }

    fn add_unscaled_tile(&mut self, tile_index: usize) -> usize {
        if let Some(tile) = self.unscaled_tiles.remove(&tile_index) {
            self.unscaled_indices.insert(tile_index, self.list.add_tile(tile));
        }
        self.unscaled_indices.get(&tile_index).copied().unwrap_or(tile_index)
    }

    /// Adds the image of the image layer or tile `owner`, and returns its tile index. `None` if it has no image.
    ///
    /// `corner` and `size` select a region. A length of 0 is that of the image.
    pub(super) fn add_image(&mut self, owner: Node, corner: IntPair, size: IntPair) -> Result<Option<usize>> {
        let Some(path) = get_image_path(owner)? else { return Ok(None) };
        let image = self.loader.load_image(&path)?;
        let image_size = get_image_size(&image);
        let clamp_length = |length: i32, limit: i32| if length > 0 { length.min(limit) } else { limit };
        let size = (clamp_length(size.0, image_size.0), clamp_length(size.1, image_size.1));
        self.list.add_region(&image, corner, size, owner.get_color("transparentcolor")?, &mut self.loader).map(Some)
    }

    /// Loads the tile set that `reference` embeds or names, unless its file is loaded, and returns its index.
    fn load_set(&mut self, reference: Node, map_properties: &mut Properties) -> Result<usize> {
        let Some(path) = reference.get_path("source")? else { return self.add_set(reference, map_properties) };
        if let Some(&set_index) = self.indices_by_path.get(&path) {
            return Ok(set_index);
        }
        let document = self.documents.load_document(self.loader.files, &path)?;
        if document.root().get("tilewidth").is_none() || document.root().get("orientation").is_some() {
            return Err(document.root().create_error("it is not a Tiled tile set"));
        }
        let set_index = self.add_set(document.root(), map_properties)?;
        self.indices_by_path.insert(path, set_index);
        Ok(set_index)
    }

    fn add_set(&mut self, set: Node, map_properties: &mut Properties) -> Result<usize> {
        let name = set.get_text("name")?;
        let properties = read_properties(set, &mut self.loader.budget)?;
        self.loader.budget.reserve_properties(&properties, name.len() * (properties.values.len() + 1))?;
        map_properties.insert_prefixed(name, &properties);

        let first_tile = self.list.tiles.len();
        let tile_nodes = list_tiles(set, "tiles")?;
        match get_image_path(set)? {
            Some(path) => self.add_sheet_tiles(set, &path)?,
            None => self.add_collection_tiles(&tile_nodes)?,
        }
        let tile_count = self.list.tiles.len() - first_tile;
        let offset = set.get("tileoffset").map_or(Ok((0, 0)), |offset| offset.get_integers("x", "y"))?;
        for tile in &mut self.list.tiles[first_tile..] {
            tile.offset = (offset.0.clamp(-4096, 4096), offset.1.clamp(-4096, 4096));
        }
        for (&id, &node) in tile_nodes.range(..tile_count) {
            self.read_tile_data(node, first_tile + id, first_tile)?;
        }
        for (&id, &values) in list_tiles(set, "tileproperties")?.range(..tile_count) {
            let properties = read_untyped_properties(values, &mut self.loader.budget)?;
            self.loader.budget.reserve_properties(&properties, 0)?;
            self.list.tiles[first_tile + id].properties.inherit(&properties);
        }
        let fit = set.get_choice("fillmode", &[("stretch", Fit::Stretch), ("preserve-aspect-fit", Fit::Contain)])?;
        if set.get_keyword("tilerendersize", ["tile", "grid"])? == "grid" {
            self.scale_tiles_to_grid(first_tile, fit)?;
        }
        let anchor = set.get_choice("objectalignment", &ANCHORS)?;
        self.sets.push(TileSet { name: name.into(), first_tile, tile_count, anchor, fit });
        Ok(self.sets.len() - 1)
    }

    fn add_sheet_tiles(&mut self, set: Node, path: &Path) -> Result<()> {
        let sheet = self.loader.load_image(path)?;
        let key = set.get_color("transparentcolor")?;
        let size = set.get_integers("tilewidth", "tileheight")?;
        let (margin, spacing) = set.get_integers("margin", "spacing")?;
        let [width, height, margin, spacing] = [size.0, size.1, margin, spacing].map(|length| length.max(0) as usize);
        let (column_count, row_count) = Grid { width, height, margin, spacing }.count_cells(&sheet);
        for index in 0..column_count * row_count {
            let left = margin + index % column_count * (width + spacing);
            let top = margin + index / column_count * (height + spacing);
            self.list.add_region(&sheet, (left as i32, top as i32), size, key, &mut self.loader)?;
        }
        Ok(())
    }

    fn add_collection_tiles(&mut self, tile_nodes: &BTreeMap<usize, Node>) -> Result<()> {
        // An image collection has gaps in its ids where tiles were deleted.
        for id in 0..tile_nodes.keys().next_back().map_or(0, |last_id| last_id + 1) {
            if let Some(&node) = tile_nodes.get(&id) {
                let size = node.get_integers("width", "height")?;
                if self.add_image(node, node.get_integers("x", "y")?, size)?.is_some() {
                    continue;
                }
            }
            reserve_tile((1, 1), &mut self.loader)?;
            self.list.add_tile(Tile::from_image(Image::blank(self.loader.map_file, 1, 1)));
        }
        Ok(())
    }

    /// Reads the properties, animation and collision shapes in `node`, for the last set, which starts at `first_tile`.
    fn read_tile_data(&mut self, node: Node, tile_index: usize, first_tile: usize) -> Result<()> {
        let tile_count = (self.list.tiles.len() - first_tile) as i32;
        let (tile, budget) = (&mut self.list.tiles[tile_index], &mut self.loader.budget);
        tile.properties = read_typed_properties(node, budget)?;
        budget.reserve_properties(&tile.properties, 0)?;
        for frame in node.get_list("animation")? {
            let (id, duration) = frame.get_integers("tileid", "duration")?;
            budget.reserve(Resource::DataBytes, 64)?;
            if (0..tile_count).contains(&id) {
                tile.frames.push((first_tile as i32 + id, duration.max(1)));
            }
        }
        for instance in node.get("objectgroup").map_or(Ok(Vec::new()), |group| group.get_list("objects"))? {
            let shape = read_shape(ObjectSource { instance, template: None }, &LayerAttributes::new((0, 0)), budget)?;
            budget.reserve_object(&shape)?;
            tile.shapes.push(shape);
        }
        Ok(())
    }

    /// Scales the tiles from `first_tile` to the map's cell size, in place so that they keep their indices.
    fn scale_tiles_to_grid(&mut self, first_tile: usize, fit: Fit) -> Result<()> {
        let effect = Effect { resize: Some(Resize { size: self.cell_size, fit, pivot: (50, 50) }), tint: NO_TINT };
        for (tile_index, tile) in self.list.tiles.iter_mut().enumerate().skip(first_tile) {
            if get_image_size(&tile.image) != self.cell_size {
                let scaled_tile = tile.apply_effect(effect, &mut self.loader)?;
                self.unscaled_tiles.insert(tile_index, std::mem::replace(tile, scaled_tile));
            }
        }
        Ok(())
    }
}

/// Returns the entries of `key` by tile id. Before Tiled 1.2, JSON has an object with the ids as keys.
fn list_tiles<'a>(set: Node<'a>, key: &str) -> Result<BTreeMap<usize, Node<'a>>> {
    let Some(tiles) = set.get(key) else { return Ok(BTreeMap::new()) };
    let keyed_tiles = tiles.fields().filter_map(|(id, tile)| Some(Ok((id.parse::<u16>().ok()?.into(), tile))));
    tiles.items().map(|tile| Ok((tile.get_integer("id", 0)?.max(0) as usize, tile))).chain(keyed_tiles).collect()
}

/// Returns the path of the image of `owner`. Tiled writes a directory's path for an image layer without one.
fn get_image_path(owner: Node) -> Result<Option<PathBuf>> {
    if owner.get_flag("embeddedimage", false)? {
        return Err(owner.create_error("an image is embedded in the file").hint("save the image as a PNG file"));
    }
    Ok(owner.get_path("image")?.filter(|path| path.extension().is_some()))
}
