//! Lists what each requested frame draws, and refuses unsupported features and excessive work before any is done.

use std::collections::BTreeSet;

use super::blend::{BlendMode, Blender};
use super::document::{Cel, CelEncoding, Document, Layer, LayerKind, TileFormat, TileSet, create_corruption_error};
use crate::error::format_name_list;
use crate::image::MAX_PIXEL_COUNT;
use crate::{Error, Result};

/// The maximum number of pixels that one import decompresses and blends.
const MAX_WORK: usize = 8 * MAX_PIXEL_COUNT;
/// The work that visiting one layer counts as, in pixels.
const LAYER_WORK: usize = 64;
/// The maximum nesting depth of groups that are flattened by themselves.
const MAX_GROUP_DEPTH: usize = 64;

/// One step in the rendering of a frame.
pub(super) enum DrawItem<'a> {
    Image { cel: &'a Cel, blender: Blender, is_background: bool },
    TileMap { cel: &'a Cel, blender: Blender, format: TileFormat, tile_set_id: usize },
    Group { items: Vec<DrawItem<'a>>, blender: Blender },
}

pub(super) struct DrawListBuilder<'a> {
    document: &'a Document,
    /// Whether each layer is drawn.
    visibility: Vec<bool>,
    /// The indices of the layers that each group blends. The last element is for the frame itself.
    children: Vec<Vec<usize>>,
    work: usize,
    used_tile_sets: BTreeSet<usize>,
    tile_pixel_count: usize,
}

impl<'a> DrawListBuilder<'a> {
    /// Creates a builder for the layers and groups in `layer_names`, or for the visible layers if it is empty.
    pub(super) fn new(document: &'a Document, layer_names: &[String]) -> Result<Self> {
        let layers = &document.layers;
        let mut children = vec![Vec::new(); layers.len() + 1];
        for (index, layer) in layers.iter().enumerate() {
            children[layer.parent.filter(|_| document.composes_groups).unwrap_or(layers.len())].push(index);
        }
        let visibility = resolve_visibility(document, layer_names)?;
        Ok(Self { document, visibility, children, work: 0, used_tile_sets: BTreeSet::new(), tile_pixel_count: 0 })
    }

    /// Returns the items of the frame at `frame_index`, from back to front.
    pub(super) fn build_list(&mut self, frame_index: usize) -> Result<Vec<DrawItem<'a>>> {
        self.add_work(LAYER_WORK * self.document.layers.len())?;
        self.build_group(frame_index, self.document.layers.len(), 1)
    }

    fn build_group(&mut self, frame_index: usize, group_index: usize, depth: usize) -> Result<Vec<DrawItem<'a>>> {
        let Document { layers, frames, width, height, composes_groups, .. } = self.document;
        let cels = &frames[frame_index].cels;
        let mut order: Vec<(isize, usize)> = (0..).zip(self.children[group_index].iter().copied()).collect();
        order.sort_by_key(|&(position, index)| {
            let z_index = cels.get(&index).map_or(0, |cel| cel.z_index);
            (!layers[index].is_background, position + z_index, z_index)
        });
        order.retain(|&(_, index)| self.visibility[index]);
        let mut items = Vec::new();
        for (_, index) in order {
            let layer = &layers[index];
            match (layer.kind, cels.get(&index)) {
                (LayerKind::Unknown(kind), _) => {
                    return Err(self.refuse(layer, &format!("has the unknown type {kind}")));
                }
                (LayerKind::Group, _) if *composes_groups => {
                    // Each level of nesting holds an image while its children are drawn.
                    if depth > MAX_GROUP_DEPTH || (depth + 1) * width * height > MAX_PIXEL_COUNT {
                        return Err(self.refuse(layer, "is nested too deeply for an image of this size"));
                    }
                    let children = self.build_group(frame_index, index, depth + 1)?;
                    if !children.is_empty() {
                        self.add_work(width * height)?;
                        items.push(DrawItem::Group { items: children, blender: self.create_blender(layer, u8::MAX)? });
                    }
                }
                (LayerKind::Group, _) | (_, None) => {}
                (_, Some(cel)) => items.push(self.build_cel(layer, cel)?),
            }
        }
        Ok(items)
    }

    fn build_cel(&mut self, layer: &Layer, cel: &'a Cel) -> Result<DrawItem<'a>> {
        let blender = self.create_blender(layer, cel.opacity)?;
        self.add_work(cel.content.size.0 * cel.content.size.1)?;
        match (cel.content.encoding, layer.kind) {
            (CelEncoding::Unknown(kind), _) => {
                Err(self.refuse(layer, &format!("has a cel of the unknown type {kind}")))
            }
            _ if layer.is_reference && cel.content.is_scaled => Err(self.refuse(layer, "is a scaled reference layer")),
            (CelEncoding::Tiles(format), LayerKind::TileMap { tile_set_id }) => {
                self.add_tile_set(layer, tile_set_id)?;
                self.add_work(self.document.width * self.document.height)?;
                Ok(DrawItem::TileMap { cel, blender, format, tile_set_id })
            }
            (CelEncoding::Tiles(_), _) => Err(create_corruption_error(&self.document.path)),
            _ => Ok(DrawItem::Image { cel, blender, is_background: layer.is_background }),
        }
    }

    fn add_tile_set(&mut self, layer: &Layer, id: usize) -> Result<()> {
        let TileSet { name, tile_size, tile_count, data, .. } =
            self.document.tile_sets.get(&id).ok_or_else(|| create_corruption_error(&self.document.path))?;
        if data.is_none() {
            return Err(self.refuse(layer, &format!("uses the tile set {name:?}, which is in an external file")));
        }
        if self.used_tile_sets.insert(id) {
            self.tile_pixel_count += (tile_size.0 * tile_size.1).saturating_mul(*tile_count).min(MAX_PIXEL_COUNT + 1);
        }
        if self.tile_pixel_count > MAX_PIXEL_COUNT {
            return Err(self.refuse(layer, &format!("needs over {} million pixels of tiles", MAX_PIXEL_COUNT >> 20)));
        }
        Ok(())
    }

    fn create_blender(&self, layer: &Layer, cel_opacity: u8) -> Result<Blender> {
        let mode = BlendMode::from_number(layer.blend_mode)
            .ok_or_else(|| self.refuse(layer, &format!("has the unknown blend mode {}", layer.blend_mode)))?;
        Ok(Blender::new(mode, layer.opacity, cel_opacity))
    }

    fn add_work(&mut self, pixel_count: usize) -> Result<()> {
        self.work += pixel_count;
        if self.work > MAX_WORK {
            let message = format!("the cels of the chosen frames have over {} million pixels", MAX_WORK >> 20);
            return Err(Error::new(&self.document.path, message).hint("choose fewer frames or layers, or flatten it"));
        }
        Ok(())
    }

    fn refuse(&self, layer: &Layer, problem: &str) -> Error {
        Error::new(&self.document.path, format!("the layer {:?} {problem}", layer.name))
            .hint("leave that layer out, or export a PNG sheet")
    }
}

/// Returns a flag per layer, set for the layers in `names`, their ancestors and their visible descendants. If `names`
/// is empty, it is set for the layers that Aseprite exports.
fn resolve_visibility(document: &Document, names: &[String]) -> Result<Vec<bool>> {
    let layers = &document.layers;
    if let Some(name) = names.iter().find(|&name| layers.iter().all(|layer| layer.name != *name)) {
        let hint = format!("it has {}", format_name_list(layers.iter().map(|layer| layer.name.as_str())));
        return Err(Error::new(&document.path, format!("it has no layer {name:?}")).hint(hint));
    }
    let mut visibility: Vec<bool> = Vec::new();
    for layer in layers {
        let is_parent_visible = layer.parent.map_or(names.is_empty(), |parent| visibility[parent]);
        visibility.push(names.contains(&layer.name) || is_parent_visible && layer.is_visible && !layer.is_reference);
    }
    for (index, layer) in layers.iter().enumerate().rev() {
        if let Some(parent) = layer.parent {
            visibility[parent] |= visibility[index];
        }
    }
    Ok(visibility)
}
