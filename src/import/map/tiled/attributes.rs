//! The attributes that a layer inherits from its groups.

use super::properties::read_properties;
use crate::Result;
use crate::map::budget::{Budget, Resource};
use crate::map::document::Node;
use crate::map::model::IntPair;
use crate::map::properties::Properties;
use crate::map::resample::{multiply_colors, to_alpha};
use crate::map::tile_list::NO_TINT;

/// The attributes of a layer, combined with those of its enclosing groups.
pub(super) struct LayerAttributes {
    pub(super) name: String,
    pub(super) path: String,
    pub(super) properties: Properties,
    pub(super) offset: (f64, f64),
    pub(super) parallax: (f64, f64),
    pub(super) parallax_origin: IntPair,
    /// The opacity from 0 to 1, including the alpha of the tint colour.
    pub(super) opacity: f64,
    pub(super) visible: bool,
    /// The tint colour, with an alpha of 255.
    pub(super) tint: [u8; 4],
}

impl LayerAttributes {
    /// Returns the attributes that a layer outside any group inherits.
    pub(super) fn new(parallax_origin: IntPair) -> Self {
        Self {
            name: String::new(),
            path: String::new(),
            properties: Properties::default(),
            offset: (0.0, 0.0),
            parallax: (1.0, 1.0),
            parallax_origin,
            opacity: 1.0,
            visible: true,
            tint: NO_TINT,
        }
    }

    /// Returns the attributes of `layer`, which is a child of this group.
    pub(super) fn read_child(&self, layer: Node, budget: &mut Budget) -> Result<Self> {
        let name = layer.get_text("name")?;
        let path = if self.path.is_empty() { name.into() } else { format!("{}/{name}", self.path) };
        let mut properties = read_properties(layer, budget)?;
        properties.insert_prefixed("group", &self.properties);
        budget.reserve(Resource::Objects, 1)?;
        budget.reserve_properties(&properties, path.len())?;
        let visible = self.visible && layer.get_flag("visible", true)?;
        let blend_mode = layer.get_text("mode")?;
        if visible && !matches!(blend_mode, "" | "normal") {
            let message = format!("the layer {path:?} has the blend mode {blend_mode:?}, which a palette cannot show");
            return Err(layer.create_error(message).hint("set its Blend Mode to Normal, or hide it"));
        }
        let offset = layer.get_floats("offsetx", "offsety", 0.0)?;
        let parallax = layer.get_floats("parallaxx", "parallaxy", 1.0)?;
        let [red, green, blue, alpha] = layer.get_color("tintcolor")?.unwrap_or(NO_TINT);
        Ok(Self {
            name: name.into(),
            path,
            properties,
            offset: (self.offset.0 + offset.0, self.offset.1 + offset.1),
            parallax: (self.parallax.0 * parallax.0, self.parallax.1 * parallax.1),
            parallax_origin: self.parallax_origin,
            opacity: self.opacity * layer.get_float("opacity", 1.0)?.clamp(0.0, 1.0) * f64::from(alpha) / 255.0,
            visible,
            tint: multiply_colors(self.tint, [red, green, blue, u8::MAX]),
        })
    }

    /// Returns the tint of an object of this layer whose own opacity is `opacity`.
    pub(super) fn compute_object_tint(&self, opacity: f64) -> [u8; 4] {
        [self.tint[0], self.tint[1], self.tint[2], to_alpha(self.opacity * opacity)]
    }
}
