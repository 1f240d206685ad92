//! Merges the stacked, offset, scaled and translucent tiles of a layer into one tile per cell.

use std::collections::{BTreeMap, HashMap};

use super::tile_sets::TileSets;
use crate::map::budget::Resource;
use crate::map::model::{IntPair, Tile};
use crate::map::properties::{Properties, PropertyData};
use crate::map::resample::{DitherMask, get_image_size};
use crate::map::runs::{MIRROR_X, MIRROR_Y, Span, encode_cell};
use crate::map::tile_list::reserve_tile;
use crate::{Image, Result};

/// One tile, as a layer displays it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    pub(super) tile_index: usize,
    /// The top left pixel, relative to the layer, or in a [`CellContent`] to the cell.
    pub(super) corner: IntPair,
    /// The displayed width and height, which are positive.
    pub(super) size: IntPair,
    /// [`MIRROR_X`] and [`MIRROR_Y`].
    pub(super) flags: u32,
    pub(super) alpha: u8,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct CellContent {
    /// The `uid` of the layer's definition and the cell's IntGrid value, if that is not 0.
    pub(super) grid_value: Option<(i32, i32)>,
    /// The tiles that overlap the cell, from back to front.
    pub(super) placements: Vec<Placement>,
}

/// The non-empty cells of a layer, by row and column.
pub(super) type CellContents = BTreeMap<IntPair, CellContent>;

/// The merged tiles of one tile list.
#[derive(Default)]
pub(super) struct Compositor {
    /// Tile indices, by cell size and content.
    tile_indices: HashMap<(i32, CellContent), usize>,
}

impl Compositor {
    /// Returns a span for each of `cells`, which are `grid_size` pixels wide and high.
    pub(super) fn merge_cells(
        &mut self,
        cells: CellContents,
        grid_size: i32,
        is_visible: bool,
        sets: &mut TileSets,
    ) -> Result<Vec<Span>> {
        let mut spans: Vec<Span> = Vec::new();
        for ((y, x), content) in cells {
            // The colours of the source tiles are checked, so that an error names a pixel of the source file.
            for placement in content.placements.iter().filter(|_| is_visible) {
                sets.list.mark_visible(placement.tile_index, true);
            }
            let cell = self.merge_cell(content, grid_size, sets)?;
            match spans.last_mut() {
                Some(last) if (last.y, last.x + last.length, last.cell) == (y, x, cell) => last.length += 1,
                _ => spans.push(Span { y, x, length: 1, cell }),
            }
        }
        Ok(spans)
    }

    /// Returns the encoded cell for `content`. A single unchanged tile keeps its index.
    fn merge_cell(&mut self, content: CellContent, grid_size: i32, sets: &mut TileSets) -> Result<u32> {
        let cell_size = (grid_size, grid_size);
        if let [Placement { tile_index, corner: (0, 0), size, flags, alpha: u8::MAX }] = content.placements[..]
            && content.grid_value.is_none()
            && [size, get_image_size(&sets.list.tiles[tile_index].image)] == [cell_size; 2]
        {
            return Ok(encode_cell(tile_index, flags));
        }
        let key = (grid_size, content);
        if let Some(&tile_index) = self.tile_indices.get(&key) {
            return Ok(encode_cell(tile_index, 0));
        }
        let content = &key.1;
        reserve_tile(cell_size, sets.loader)?;
        let mut tile = Tile::from_image(Image::blank(sets.loader.map_file, grid_size as usize, grid_size as usize));
        for placement in &content.placements {
            sets.loader.budget.reserve(Resource::SourcePixels, tile.image.pixels.len() as u64)?;
            draw_placement(&mut tile.image, &sets.list.tiles[placement.tile_index].image, placement);
        }
        if let Some(grid_value) = content.grid_value {
            tile.properties = read_grid_value(grid_value, sets)?;
        }
        // A tile's tags apply to the cells whose centres it covers, and the front tile's data takes precedence.
        let covers_center = |start: i32, length: i32| (start..start + length).contains(&(grid_size / 2));
        for Placement { tile_index, corner, size, .. } in content.placements.iter().rev() {
            if covers_center(corner.0, size.0) && covers_center(corner.1, size.1) {
                tile.properties.inherit(&sets.list.tiles[*tile_index].properties);
            }
        }
        sets.loader.budget.reserve_properties(&tile.properties, 0)?;
        let tile_index = sets.list.add_tile(tile);
        self.tile_indices.insert(key, tile_index);
        Ok(encode_cell(tile_index, 0))
    }
}

/// Returns the properties of an IntGrid `value`: its name as the class, `value`, and its group's name as a flag.
fn read_grid_value((layer_uid, value): (i32, i32), sets: &TileSets) -> Result<Properties> {
    let mut properties = Properties::default();
    properties.insert_default("value", PropertyData::Int(value));
    if let Some(definition) = sets.definitions.grid_values.get(&(layer_uid, value)) {
        properties.class = definition.get_text("identifier")?.into();
        let group = sets.definitions.grid_groups.get(&(layer_uid, definition.get_integer("groupUid", 0)?));
        let group_name = group.map_or(Ok(""), |group| group.get_text("identifier"))?;
        if !group_name.is_empty() {
            properties.insert_default(group_name, PropertyData::Bool(true));
        }
    }
    Ok(properties)
}

/// Draws the part of `source` that `placement` puts inside `cell`.
fn draw_placement(cell: &mut Image, source: &Image, placement: &Placement) {
    let Placement { corner, size, flags, alpha, .. } = *placement;
    // Yields each covered coordinate of the cell, with the source coordinate that it samples.
    let map_axis = |start: i32, length: i32, cell_length: usize, source_length: usize, is_mirrored: bool| {
        (start.max(0)..(start + length).min(cell_length as i32)).map(move |coordinate| {
            let offset = (2 * (coordinate - start) + 1) as usize * source_length / (2 * length as usize);
            (coordinate as usize, if is_mirrored { source_length - 1 - offset } else { offset })
        })
    };
    let mask = (alpha < u8::MAX).then(|| DitherMask::new(alpha));
    let columns: Vec<_> = map_axis(corner.0, size.0, cell.width, source.width, flags & MIRROR_X != 0).collect();
    for (y, source_y) in map_axis(corner.1, size.1, cell.height, source.height, flags & MIRROR_Y != 0) {
        for &(x, source_x) in &columns {
            let pixel = source.pixels[source_y * source.width + source_x];
            if pixel[3] > 0 && mask.as_ref().is_none_or(|mask| mask.contains(x, y)) {
                cell.pixels[y * cell.width + x] = pixel;
            }
        }
    }
}
