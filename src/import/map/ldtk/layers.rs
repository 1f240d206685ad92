//! Converts a level's layers and fields to a map.

use super::attributes::LayerAttributes;
use super::compositor::{CellContents, Compositor, Placement};
use super::entities::{read_background_image, read_entity_layer};
use super::fields::{EntityIds, PointGrid, read_fields};
use super::tile_sets::TileSets;
use crate::Result;
use crate::map::budget::Resource;
use crate::map::document::Node;
use crate::map::model::{IntPair, Layer, Map, round_clamped, round_pair};
use crate::map::resample::to_alpha;
use crate::map::runs::{MIRROR_X, MIRROR_Y, encode_runs};

/// The number of runs that take as much memory as one entry of [`CellContents`].
const CELL_ENTRY_COST: u64 = 4;

/// Reads the levels that share one tile list.
pub(super) struct LevelReader<'a, 'b> {
    pub(super) sets: TileSets<'a, 'b>,
    pub(super) compositor: Compositor,
    pub(super) entity_ids: &'a mut EntityIds,
}

impl LevelReader<'_, '_> {
    /// Reads the project's entry `level`. `content` is the root of its separate file, or else `level` itself.
    pub(super) fn read_level(&mut self, level: Node, content: Node) -> Result<Map> {
        let default_grid_size = self.sets.definitions.default_grid_size;
        let mut map = Map {
            size: level.get_integers("pxWid", "pxHei")?,
            background: level
                .get_color("__bgColor")?
                .map(|color| self.sets.loader.create_background(color))
                .transpose()?,
            ..Map::default()
        };
        let grid = PointGrid { origin: (0, 0), cell_length: default_grid_size.into() };
        read_fields(content, grid, &mut map.properties, &mut self.sets, self.entity_ids)?;
        self.sets.loader.budget.reserve_properties(&map.properties, 0)?;
        read_background_image(level, &mut self.sets, &mut map)?;
        // The file lists the front layer first.
        for layer in content.get_list("layerInstances")?.into_iter().rev() {
            self.sets.loader.budget.reserve(Resource::Objects, 1)?;
            let attributes = LayerAttributes::read(layer, map.size, self.sets.definitions)?;
            if layer.get_keyword("__type", ["Entities", "IntGrid", "Tiles", "AutoLayer"])? == "Entities" {
                read_entity_layer(layer, &attributes, &mut self.sets, self.entity_ids, &mut map)?;
            } else {
                let tile_layer = self.read_tile_layer(layer, &attributes, map.size)?;
                map.add_layer(tile_layer);
            }
        }
        map.cell_size = map.layers.first().map_or((default_grid_size, default_grid_size), |layer| layer.cell_size);
        map.finish_draw_list();
        Ok(map)
    }

    fn read_tile_layer(&mut self, layer: Node, attributes: &LayerAttributes, level_size: IntPair) -> Result<Layer> {
        let LayerAttributes { grid_size, offset, scale, .. } = *attributes;
        let cell_size = (grid_size, grid_size);
        let declared_size = layer.get_integers("__cWid", "__cHei")?;
        self.sets.loader.budget.check_grid((0, 0), declared_size, cell_size)?;
        let scale_count = |count: i32| (f64::from(count) * scale).ceil() as i32;
        let size = (scale_count(declared_size.0), scale_count(declared_size.1));
        let mut cells = CellContents::new();
        self.add_grid_values(layer, attributes, declared_size, size, &mut cells)?;

        // A tile may extend past the layer's grid. It is kept in the cells that overlap the level.
        let level_size = round_pair((f64::from(level_size.0) * scale, f64::from(level_size.1) * scale));
        let list_cells = |start: i32, length: i32, offset: i32, level_length: i32, cell_count: i32| {
            let first_allowed = (-offset).div_euclid(grid_size).min(0);
            let last_allowed = (level_length - offset - 1).div_euclid(grid_size).max(cell_count - 1);
            start.div_euclid(grid_size).max(first_allowed)
                ..(start + length - 1).div_euclid(grid_size).min(last_allowed) + 1
        };
        for placement in self.read_placements(layer, attributes)? {
            let Placement { corner, size: tile_size, .. } = placement;
            let columns = list_cells(corner.0, tile_size.0, offset.0, level_size.0, size.0);
            for y in list_cells(corner.1, tile_size.1, offset.1, level_size.1, size.1) {
                self.sets.loader.budget.reserve(Resource::Runs, CELL_ENTRY_COST * columns.len() as u64)?;
                for x in columns.clone() {
                    let corner = (corner.0 - x * grid_size, corner.1 - y * grid_size);
                    cells.entry((y, x)).or_default().placements.push(Placement { corner, ..placement });
                }
            }
        }
        let first_cell = cells.keys().fold((0, 0), |first, &(y, x)| (x.min(first.0), y.min(first.1)));
        let end = cells.keys().fold(size, |end, &(y, x)| (end.0.max(x + 1), end.1.max(y + 1)));
        let size = (end.0 - first_cell.0, end.1 - first_cell.1);
        self.sets.loader.budget.check_grid(first_cell, size, cell_size)?;
        let spans = self.compositor.merge_cells(cells, grid_size, attributes.visible, &mut self.sets)?;
        Ok(Layer {
            path: attributes.name.into(),
            origin: (offset.0 + first_cell.0 * grid_size, offset.1 + first_cell.1 * grid_size),
            cell_size,
            size,
            parallax: attributes.parallax,
            parallax_origin: attributes.parallax_origin,
            opacity: round_clamped(attributes.opacity * 100.0),
            visible: attributes.visible,
            runs: encode_runs(spans, first_cell, size, &mut self.sets.loader.budget)?,
            ..Layer::default()
        })
    }

    /// Adds the IntGrid values of `layer` to `cells`. Scaling changes its `declared_size` to `size`.
    fn add_grid_values(
        &mut self,
        layer: Node,
        attributes: &LayerAttributes,
        declared_size: IntPair,
        size: IntPair,
        cells: &mut CellContents,
    ) -> Result<()> {
        let values = layer.get_list("intGridCsv")?;
        if values.is_empty() {
            return Ok(());
        }
        let create_error = |problem: &str| {
            let message =
                format!("the layer {:?} of {}x{} has {problem}", attributes.name, declared_size.0, declared_size.1);
            layer.create_error(message).hint("save the project from LDtk again")
        };
        if values.len() != (declared_size.0 * declared_size.1) as usize {
            return Err(create_error(&format!("{} IntGrid values", values.len())));
        }
        let unscale_index =
            |index: i32, count: i32| (((f64::from(index) + 0.5) / attributes.scale) as i32).min(count - 1);
        for (y, x) in (0..size.1).flat_map(|y| (0..size.0).map(move |x| (y, x))) {
            let index = unscale_index(y, declared_size.1) * declared_size.0 + unscale_index(x, declared_size.0);
            let value = values[index as usize].to_float().ok_or_else(|| create_error("a value that is no number"))?;
            if value != 0.0 {
                self.sets.loader.budget.reserve(Resource::Runs, CELL_ENTRY_COST)?;
                cells.entry((y, x)).or_default().grid_value = Some((attributes.uid, value as i32));
            }
        }
        Ok(())
    }

    /// Returns the hand-placed and auto-layer tiles of `layer`, from back to front.
    fn read_placements(&mut self, layer: Node, attributes: &LayerAttributes) -> Result<Vec<Placement>> {
        let tiles = [layer.get_list("autoLayerTiles")?, layer.get_list("gridTiles")?].concat();
        if tiles.is_empty() {
            return Ok(Vec::new());
        }
        let name = attributes.name;
        let set = layer.get("__tilesetDefUid").map(|_| self.sets.load_set(layer.get_integer("__tilesetDefUid", 0)?));
        let set = set.transpose()?.flatten().ok_or_else(|| {
            let message = format!("the tile set of the layer {name:?} has no image file");
            layer.create_error(message).hint("give it a PNG or Aseprite file: LDtk's embedded icons cannot be imported")
        })?;
        let margin = f64::from(attributes.grid_size - set.tile_size);
        let mut placements = Vec::new();
        for tile in tiles {
            let ([x, y], [source_x, source_y]) = (tile.get_array("px")?, tile.get_array("src")?);
            let tile_index = set.find_tile(round_pair((source_x, source_y))).ok_or_else(|| {
                let message =
                    format!("the layer {name:?} has a tile from ({source_x}, {source_y}), outside its tile set");
                layer.create_error(message).hint("check whether the tile set's image was cropped")
            })?;
            let flags = tile.get_integer("f", 0)? as u32 & (MIRROR_X | MIRROR_Y);
            // A flip mirrors the tile's position in its cell too.
            let get_inset = |pivot: f64, flag: u32| margin * if flags & flag != 0 { 1.0 - pivot } else { pivot };
            let corner =
                (x + get_inset(attributes.tile_pivot.0, MIRROR_X), y + get_inset(attributes.tile_pivot.1, MIRROR_Y));
            let (corner, size) = attributes.scale_rect(corner, (set.tile_size.into(), set.tile_size.into()));
            if size.0 > 0 && size.1 > 0 {
                placements.push(Placement {
                    tile_index,
                    corner,
                    size,
                    flags,
                    alpha: to_alpha(tile.get_float("a", 1.0)?),
                });
            }
        }
        Ok(placements)
    }
}
