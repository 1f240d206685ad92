//! Flattens a map's layer groups, and encodes its tile layers.

use std::collections::BTreeMap;

use super::attributes::LayerAttributes;
use super::cells::decode_cells;
use super::objects::{read_image_layer, read_object_layer};
use super::tile_sets::{TileSets, get_flags, is_empty_cell};
use crate::Result;
use crate::map::budget::Resource;
use crate::map::document::Node;
use crate::map::model::{IntPair, Layer, Map, round_clamped, round_pair, to_percent};
use crate::map::runs::{Span, encode_cell, encode_runs};
use crate::map::tile_list::{Effect, NO_TINT};

/// Adds the layers of the map `root` to `map`, and sets its bounds.
pub(super) fn read_layers(root: Node, sets: &mut TileSets, map: &mut Map) -> Result<()> {
    let declared_size = root.get_integers("width", "height")?;
    let is_infinite = root.get_flag("infinite", false)?;
    if !is_infinite {
        sets.loader.budget.check_grid((0, 0), declared_size, map.cell_size)?;
    }
    let render_order = root.get_keyword("renderorder", ["right-down", "left-down", "right-up", "left-up"])?;
    let mut reader = LayerReader { sets, map, layer_spans: Vec::new() };
    reader.read_group(root, &LayerAttributes::new(root.get_integers("parallaxoriginx", "parallaxoriginy")?))?;
    let layer_spans = reader.layer_spans;

    let (first_cell, size) =
        compute_chunk_extent(&layer_spans).filter(|_| is_infinite).unwrap_or(((0, 0), declared_size));
    sets.loader.budget.check_grid(first_cell, size, map.cell_size)?;
    map.origin = (first_cell.0 * map.cell_size.0, first_cell.1 * map.cell_size.1);
    map.size = (size.0 * map.cell_size.0, size.1 * map.cell_size.1);
    for (layer, spans) in map.layers.iter_mut().zip(layer_spans) {
        layer.origin = (map.origin.0 + layer.origin.0, map.origin.1 + layer.origin.1);
        layer.size = size;
        layer.reversed_axes = [render_order.starts_with("left"), render_order.ends_with("up")];
        layer.runs = encode_runs(spans, first_cell, size, &mut sets.loader.budget)?;
    }
    map.finish_draw_list();
    Ok(())
}

/// Returns the first cell and the size of the bounding box of all non-empty 16x16 chunks, as Tiled computes it.
fn compute_chunk_extent(layer_spans: &[Vec<Span>]) -> Option<(IntPair, IntPair)> {
    const CHUNK_SIZE: i32 = 16;
    let spans = || layer_spans.iter().flatten();
    let align_down = |coordinate: i32| coordinate.div_euclid(CHUNK_SIZE) * CHUNK_SIZE;
    let left = align_down(spans().map(|span| span.x).min()?);
    let top = align_down(spans().map(|span| span.y).min()?);
    let right = align_down(spans().map(|span| span.x + span.length - 1).max()?) + CHUNK_SIZE;
    let bottom = align_down(spans().map(|span| span.y).max()?) + CHUNK_SIZE;
    Some(((left, top), (right - left, bottom - top)))
}

struct LayerReader<'a, 'b> {
    sets: &'a mut TileSets<'b>,
    map: &'a mut Map,
    /// The tiles of each of the map's layers. They are encoded when the map's extent is known.
    layer_spans: Vec<Vec<Span>>,
}

impl LayerReader<'_, '_> {
    fn read_group(&mut self, group: Node, group_attributes: &LayerAttributes) -> Result<()> {
        for layer in group.get_list("layers")? {
            let attributes = group_attributes.read_child(layer, &mut self.sets.loader.budget)?;
            match layer.get_keyword("type", ["tilelayer", "objectgroup", "imagelayer", "group"])? {
                "tilelayer" => self.read_tile_layer(layer, attributes)?,
                "objectgroup" => read_object_layer(layer, &attributes, self.sets, self.map)?,
                "imagelayer" => read_image_layer(layer, &attributes, self.sets, self.map)?,
                _ => self.read_group(layer, &attributes)?,
            }
        }
        Ok(())
    }

    fn read_tile_layer(&mut self, layer: Node, attributes: LayerAttributes) -> Result<()> {
        let mut spans = Vec::new();
        // The encoded cell for each global id. Macros run unoptimized, where resolving an id is slow.
        let mut encoded_cells = BTreeMap::new();
        for chunk in layer.get_list("chunks")?.into_iter().chain(layer.get("data").map(|_| layer)) {
            let (first_cell, size) = (chunk.get_integers("x", "y")?, chunk.get_integers("width", "height")?);
            let cell_count = self.sets.loader.budget.check_grid(first_cell, size, self.map.cell_size)?;
            self.sets.loader.budget.reserve(Resource::DecodedCells, cell_count)?;
            let ids = decode_cells(layer, chunk, size)?;
            for (y, row) in (first_cell.1..).zip(ids.chunks(size.0.max(1) as usize)) {
                let mut x = first_cell.0;
                for run in row.chunk_by(|first, second| first == second) {
                    let length = run.len() as i32;
                    if !is_empty_cell(run[0]) {
                        let cell = match encoded_cells.get(&run[0]) {
                            Some(&cell) => cell,
                            None => self.convert_cell(run[0], (x, y), &attributes)?,
                        };
                        encoded_cells.insert(run[0], cell);
                        self.sets.loader.budget.reserve(Resource::Runs, 1)?;
                        spans.push(Span { y, x, length, cell });
                    }
                    x += length;
                }
            }
        }
        self.layer_spans.push(spans);
        self.map.add_layer(Layer {
            origin: round_pair(attributes.offset),
            cell_size: self.map.cell_size,
            parallax: to_percent(attributes.parallax),
            parallax_origin: attributes.parallax_origin,
            opacity: round_clamped(attributes.opacity * 100.0),
            visible: attributes.visible,
            path: attributes.path,
            properties: attributes.properties,
            ..Layer::default()
        });
        Ok(())
    }

    /// Returns the encoded cell for `global_id`, which is at `position` in a layer with `attributes`.
    fn convert_cell(&mut self, global_id: u32, position: IntPair, attributes: &LayerAttributes) -> Result<u32> {
        let describe_cell = || format!("cell {position:?} of the layer {:?}", attributes.path);
        let (_, tile_index) = self.sets.resolve_id(global_id, None, &describe_cell)?;
        // The tint of a hidden layer only marks it in the editor, so its tiles keep their indices.
        let effect = Effect { resize: None, tint: if attributes.visible { attributes.tint } else { NO_TINT } };
        let tile_index = self.sets.list.derive_tile(tile_index, effect, &mut self.sets.loader)?;
        if attributes.visible {
            self.sets.list.mark_visible(tile_index, true);
        }
        Ok(encode_cell(tile_index, get_flags(global_id)))
    }
}
