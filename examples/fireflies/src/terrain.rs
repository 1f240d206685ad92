//! The island's tile layers and collision.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::art::{GROUND, ISLAND, PLANTS};

#[derive(Clone, Serialize, Deserialize)]
pub struct Terrain {
    /// The ground layer, followed by the plant layer.
    pub layers: Vec<TileMap>,
    colliders: Vec<Rect>,
}

impl Terrain {
    pub fn new() -> Self {
        let make_collider = |object: &MapObject| {
            let width = object.properties.number("trunk").unwrap_or(8);
            Rect::new(0, 0, width, 5).centered_on(get_base_position(object) - Point::new(0, 3))
        };
        Self {
            layers: vec![ISLAND.layer(GROUND), ISLAND.layer(PLANTS)],
            colliders: ISLAND.find("scenery").chain(ISLAND.find("lantern")).map(make_collider).collect(),
        }
    }

    pub fn is_blocked(&self, area: Rect) -> bool {
        self.layers.iter().any(|layer| layer.touching_tile(area, "solid").is_some())
            || self.colliders.iter().any(|collider| collider.overlaps(area))
    }
}

/// Returns the bottom centre of `object`.
pub fn get_base_position(object: &MapObject) -> Point {
    Point::new(object.area.center().x, object.area.bottom())
}
