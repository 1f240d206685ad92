//! Collects the tiles of a map, and derives tinted and resized tiles from them.

use std::collections::{BTreeSet, HashMap};

use super::budget::Resource;
use super::loader::Loader;
use super::model::{IntPair, Tile, round_pair};
use super::properties::Properties;
use super::resample::{Resize, apply_tint, get_image_size};
use crate::image::pack_rgb;
use crate::{Error, Image, Result};

/// The tint that changes nothing.
pub(super) const NO_TINT: [u8; 4] = [u8::MAX; 4];

/// The changes that make a derived tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Effect {
    pub(super) resize: Option<Resize>,
    /// The RGBA multiplier. Its alpha becomes a dither.
    pub(super) tint: [u8; 4],
}

#[derive(Default)]
pub(super) struct TileList {
    pub(super) tiles: Vec<Tile>,
    /// The index of each derived tile, by its source's index and its effect.
    derived_indices: HashMap<(usize, Effect), usize>,
}

impl Tile {
    pub(super) fn from_image(mut image: Image) -> Self {
        image.requires_exact_colors = false;
        let properties = Properties::default();
        Self { image, is_visible: false, properties, offset: (0, 0), frames: Vec::new(), shapes: Vec::new() }
    }

    /// Returns a copy of this tile with `effect` applied to its image and offset.
    pub(super) fn apply_effect(&self, effect: Effect, loader: &mut Loader) -> Result<Self> {
        let source_size = get_image_size(&self.image);
        reserve_tile(effect.resize.map_or(source_size, |resize| resize.size), loader)?;
        loader.budget.reserve_properties(&self.properties, 64 * self.frames.len())?;
        self.shapes.iter().try_for_each(|shape| loader.budget.reserve_object(shape))?;
        let mut image = effect.resize.map_or_else(|| self.image.clone(), |resize| resize.resample_image(&self.image));
        if effect.tint != NO_TINT {
            apply_tint(&mut image, effect.tint);
        }
        let scale = effect.resize.map_or((1.0, 1.0), |resize| resize.compute_scale(source_size));
        Ok(Self {
            properties: self.properties.clone(),
            offset: round_pair((f64::from(self.offset.0) * scale.0, f64::from(self.offset.1) * scale.1)),
            frames: self.frames.clone(),
            shapes: self.shapes.clone(),
            ..Self::from_image(image)
        })
    }
}

/// Reserves one tile of `size` pixels.
pub(super) fn reserve_tile(size: IntPair, loader: &mut Loader) -> Result<()> {
    const MAX_SIDE_LENGTH: i32 = 16_384;
    if size.0.max(size.1) > MAX_SIDE_LENGTH {
        let message = format!("a tile, image layer or tile object is {}x{}", size.0, size.1);
        return Err(Error::new(loader.map_file, message).hint(format!("each side may be {MAX_SIDE_LENGTH} pixels")));
    }
    loader.budget.reserve(Resource::Tiles, 1)?;
    loader.budget.reserve(Resource::TilePixels, size.0 as u64 * size.1 as u64)
}

impl TileList {
    /// Adds `tile`, and returns its index.
    pub(super) fn add_tile(&mut self, tile: Tile) -> usize {
        self.tiles.push(tile);
        self.tiles.len() - 1
    }

    /// Adds the region of `source` at `corner` as a tile, with `key` as its transparent colour. Returns its index.
    pub(super) fn add_region(
        &mut self,
        source: &Image,
        corner: IntPair,
        size: IntPair,
        key: Option<[u8; 4]>,
        loader: &mut Loader,
    ) -> Result<usize> {
        let size = (size.0.max(1), size.1.max(1));
        reserve_tile(size, loader)?;
        let mut image =
            source.crop(corner.0.max(0) as usize, corner.1.max(0) as usize, size.0 as usize, size.1 as usize);
        if let Some(key) = key {
            image.apply_color_key(pack_rgb(key));
        }
        (loader.apply_transparency)(&mut image);
        Ok(self.add_tile(Tile::from_image(image)))
    }

    /// Returns the index of the tile at `index` with `effect` applied to it and to its animation frames.
    pub(super) fn derive_tile(&mut self, index: usize, mut effect: Effect, loader: &mut Loader) -> Result<usize> {
        let source_size = get_image_size(&self.tiles[index].image);
        effect.resize = effect.resize.filter(|Resize { size, .. }| *size != source_size && size.0 > 0 && size.1 > 0);
        if effect.resize.is_none() && effect.tint == NO_TINT {
            return Ok(index);
        }
        if let Some(&derived_index) = self.derived_indices.get(&(index, effect)) {
            return Ok(derived_index);
        }
        let mut tile = self.tiles[index].apply_effect(effect, loader)?;
        for (frame_index, _) in &mut tile.frames {
            let frame = self.tiles[*frame_index as usize].apply_effect(effect, loader)?;
            *frame_index = self.add_tile(Tile { frames: Vec::new(), ..frame }) as i32;
        }
        let derived_index = self.add_tile(tile);
        self.derived_indices.insert((index, effect), derived_index);
        Ok(derived_index)
    }

    /// Derives the tile that a visible object or image layer displays, and returns its index.
    ///
    /// The colours of the source tile must be in the palette, so that an error names a pixel of the source file. Tinted
    /// colours map to the nearest ones.
    pub(super) fn derive_visible_tile(&mut self, index: usize, effect: Effect, loader: &mut Loader) -> Result<usize> {
        if effect.tint[..3] == NO_TINT[..3] {
            self.mark_visible(index, true);
        }
        let derived_index = self.derive_tile(index, effect, loader)?;
        self.mark_visible(derived_index, false);
        Ok(derived_index)
    }

    /// Marks the tile at `index` and its animation frames as displayed.
    pub(super) fn mark_visible(&mut self, index: usize, requires_exact_colors: bool) {
        let frame_indices: Vec<usize> = self.tiles[index].frames.iter().map(|frame| frame.0 as usize).collect();
        for index in frame_indices.into_iter().chain([index]) {
            self.tiles[index].is_visible = true;
            self.tiles[index].image.requires_exact_colors |= requires_exact_colors;
        }
    }

    /// Returns the tiles, of which there is at least one. `cell_sizes` are those of the layers that use them.
    pub(super) fn into_tiles(
        mut self,
        cell_sizes: impl Iterator<Item = IntPair>,
        loader: &Loader,
    ) -> Result<Vec<Tile>> {
        /// At run time, each cell size has a layout of the whole list in which every tile occupies one cell.
        const MAX_LAYOUT_PIXEL_COUNT: u64 = 1 << 27;
        if self.tiles.is_empty() {
            self.add_tile(Tile::from_image(Image::blank(loader.map_file, 1, 1)));
        }
        let cell_sizes: BTreeSet<IntPair> = cell_sizes.collect();
        let pad_to_block = |length: i32| (length as u64).next_multiple_of(8);
        let cell_area: u64 = cell_sizes.iter().map(|size| pad_to_block(size.0) * pad_to_block(size.1)).sum();
        if cell_area * self.tiles.len() as u64 > MAX_LAYOUT_PIXEL_COUNT {
            let tile_count = self.tiles.len();
            let message =
                format!("{tile_count} tiles in cells of {cell_area} pixels exceed {MAX_LAYOUT_PIXEL_COUNT} pixels");
            return Err(Error::new(loader.map_file, message).hint("use smaller cells or fewer tiles"));
        }
        Ok(self.tiles)
    }
}
