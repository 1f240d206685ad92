//! A project's definitions of layers, entities and tile sets.

use std::collections::{HashMap, HashSet};

use crate::Result;
use crate::map::document::Node;

/// The definitions of a project. Their `uid`s are unique across all kinds.
pub(super) struct Definitions<'a> {
    nodes: HashMap<i32, Node<'a>>,
    /// The default tile sets of the layers, in the order of their definitions.
    pub(super) layer_tile_sets: Vec<i32>,
    /// The IntGrid values and their groups, by the `uid` of the layer and the value or the group's `uid`.
    pub(super) grid_values: HashMap<(i32, i32), Node<'a>>,
    pub(super) grid_groups: HashMap<(i32, i32), Node<'a>>,
    /// The grid size of a level's own point fields, in pixels.
    pub(super) default_grid_size: i32,
    root: Node<'a>,
}

impl<'a> Definitions<'a> {
    pub(super) fn read(root: Node<'a>) -> Result<Self> {
        let get_list = |kind: &str| root.get("defs").map_or(Ok(Vec::new()), |definitions| definitions.get_list(kind));
        let mut definitions = Self {
            nodes: HashMap::new(),
            layer_tile_sets: Vec::new(),
            grid_values: HashMap::new(),
            grid_groups: HashMap::new(),
            default_grid_size: root.get_integer("defaultGridSize", 16)?.clamp(1, 4096),
            root,
        };
        let mut default_sets = HashSet::new();
        for layer in get_list("layers")? {
            let uid = layer.get_integer("uid", 0)?;
            definitions.nodes.insert(uid, layer);
            default_sets.insert(layer.get_integer("tilesetDefUid", layer.get_integer("autoTilesetDefUid", -1)?)?);
            for (default_value, value) in (1..).zip(layer.get_list("intGridValues")?) {
                definitions.grid_values.insert((uid, value.get_integer("value", default_value)?), value);
            }
            for group in layer.get_list("intGridValuesGroups")? {
                definitions.grid_groups.insert((uid, group.get_integer("uid", 0)?), group);
            }
        }
        for entity in get_list("entities")? {
            definitions.nodes.insert(entity.get_integer("uid", 0)?, entity);
        }
        for tile_set in get_list("tilesets")? {
            let uid = tile_set.get_integer("uid", 0)?;
            definitions.nodes.insert(uid, tile_set);
            if default_sets.contains(&uid) {
                definitions.layer_tile_sets.push(uid);
            }
        }
        Ok(definitions)
    }

    pub(super) fn find_definition(&self, uid: i32) -> Result<Node<'a>> {
        self.nodes.get(&uid).copied().ok_or_else(|| {
            let error = self.root.create_error(format!("the definition with the uid {uid} is missing"));
            error.hint("save the project from LDtk again")
        })
    }
}
