//! The attributes of a layer instance, combined with those of its definition.

use super::definitions::Definitions;
use crate::Result;
use crate::map::document::Node;
use crate::map::model::{IntPair, round_clamped, round_pair, to_percent};

pub(super) struct LayerAttributes<'a> {
    pub(super) name: &'a str,
    pub(super) uid: i32,
    /// The width and height of a cell, in pixels.
    pub(super) grid_size: i32,
    /// The factor by which parallax scaling enlarges the layer.
    pub(super) scale: f64,
    /// The offset in the level, after scaling.
    pub(super) offset: IntPair,
    /// The position of a tile in a cell of another size, from 0 to 1.
    pub(super) tile_pivot: (f64, f64),
    pub(super) parallax: IntPair,
    pub(super) parallax_origin: IntPair,
    pub(super) opacity: f64,
    pub(super) visible: bool,
}

impl<'a> LayerAttributes<'a> {
    pub(super) fn read(layer: Node<'a>, level_size: IntPair, definitions: &Definitions) -> Result<Self> {
        let uid = layer.get_integer("layerDefUid", 0)?;
        let definition = definitions.find_definition(uid)?;
        // LDtk's factor is the part of the camera's movement that the layer does not follow.
        let factors = definition.get_floats("parallaxFactorX", "parallaxFactorY", 0.0)?;
        let is_scaled = definition.get_flag("parallaxScaling", true)?;
        let scale = if is_scaled { (1.0 - factors.0).clamp(0.01, 2.0) } else { 1.0 };
        let offset = layer.get_floats("__pxTotalOffsetX", "__pxTotalOffsetY", 0.0)?;
        Ok(Self {
            name: layer.get_text("__identifier")?,
            uid,
            grid_size: layer.get_integer("__gridSize", 0)?,
            scale,
            offset: round_pair((offset.0 * scale, offset.1 * scale)),
            tile_pivot: definition.get_floats("tilePivotX", "tilePivotY", 0.0)?,
            parallax: to_percent((1.0 - factors.0, 1.0 - factors.1)),
            parallax_origin: if is_scaled { (0, 0) } else { (level_size.0 / 2, level_size.1 / 2) },
            opacity: layer.get_float("__opacity", 1.0)?.clamp(0.0, 1.0),
            visible: layer.get_flag("visible", true)?,
        })
    }

    /// Returns the top left corner and the size of a rectangle after scaling. Adjacent rectangles remain adjacent.
    pub(super) fn scale_rect(&self, corner: (f64, f64), size: (f64, f64)) -> (IntPair, IntPair) {
        let scale_length = |length: f64| round_clamped((length * self.scale + 0.5).floor());
        let (left, top) = (scale_length(corner.0), scale_length(corner.1));
        ((left, top), (scale_length(corner.0 + size.0) - left, scale_length(corner.1 + size.1) - top))
    }
}
