//! Converts the fields of an entity or level to properties.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::tile_sets::TileSets;
use crate::Result;
use crate::map::budget::Resource;
use crate::map::document::{Node, parse_color};
use crate::map::model::{IntPair, round_pair};
use crate::map::properties::{Properties, PropertyData};

/// Assigns a positive object id to each entity's `iid`. It is a hash, so that edits to other entities do not change it.
#[derive(Default)]
pub(super) struct EntityIds {
    ids: HashMap<String, i32>,
    used_ids: HashSet<i32>,
}

impl EntityIds {
    /// Returns the id of `iid`. Versions before 1.0 have no `iid`s, so each empty one gets a new id.
    pub(super) fn assign_id(&mut self, iid: &str) -> i32 {
        if let Some(&id) = self.ids.get(iid).filter(|_| !iid.is_empty()) {
            return id;
        }
        // FNV-1a. Saved games hold these ids, so the function must not change.
        let hash = iid.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        let mut id = if iid.is_empty() { self.used_ids.len() as i32 } else { (hash >> 1) as i32 };
        while id == 0 || !self.used_ids.insert(id) {
            id = id % i32::MAX + 1;
        }
        self.ids.insert(iid.into(), id);
        id
    }
}

/// The grid that point fields refer to.
#[derive(Clone, Copy)]
pub(super) struct PointGrid {
    pub(super) origin: IntPair,
    pub(super) cell_length: f64,
}

/// Adds the fields of `owner` to `properties`. A null value is omitted.
pub(super) fn read_fields(
    owner: Node,
    grid: PointGrid,
    properties: &mut Properties,
    sets: &mut TileSets,
    entity_ids: &mut EntityIds,
) -> Result<()> {
    for field in owner.get_list("fieldInstances")? {
        let name = field.get_text("__identifier")?;
        let type_name = field.get_text("__type")?;
        let Some(value) = field.get("__value") else { continue };
        let item_type = type_name.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
        let items = if item_type.is_some() { field.get_list("__value")? } else { vec![value] };
        for (index, item) in items.into_iter().enumerate() {
            sets.loader.budget.reserve(Resource::DataBytes, name.len() as u64)?;
            let data = match (item_type.unwrap_or(type_name), item.value) {
                (_, Value::Null) => continue,
                (_, Value::Bool(flag)) => PropertyData::Bool(*flag),
                ("Int" | "Integer", Value::Number(_)) => PropertyData::Int(item.to_float().unwrap_or_default() as i32),
                (_, Value::Number(_)) => PropertyData::from_float(item.to_float().unwrap_or_default()),
                ("Color", Value::String(text)) if let Some(color) = parse_color(text) => {
                    PropertyData::from_color(color)
                }
                (_, Value::String(text)) => PropertyData::Text(text.clone()),
                ("Point", Value::Object(_)) => {
                    let (column, row) = item.get_floats("cx", "cy", 0.0)?;
                    let get_center = |index: f64| ((index + 0.5) * grid.cell_length).floor();
                    let (x, y) = round_pair((get_center(column), get_center(row)));
                    PropertyData::Point(grid.origin.0 + x, grid.origin.1 + y)
                }
                ("EntityRef", Value::Object(_)) => PropertyData::Int(entity_ids.assign_id(item.get_text("entityIid")?)),
                ("Tile", Value::Object(_)) => {
                    let Some(tile_index) = sets.load_rect(item)? else { continue };
                    sets.list.tiles[tile_index].image.requires_exact_colors = true;
                    PropertyData::Int(tile_index as i32)
                }
                _ => return Err(field.create_error(format!("the field {name:?} has an unreadable {type_name} value"))),
            };
            properties.values.insert(if item_type.is_some() { format!("{name}.{index}") } else { name.into() }, data);
        }
    }
    Ok(())
}
