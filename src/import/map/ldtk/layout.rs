//! Reads the names, positions and neighbours of a project's levels.

use std::collections::HashMap;

use crate::Result;
use crate::map::budget::{Budget, Resource};
use crate::map::document::Node;
use crate::map::model::{Level, MAX_COORDINATE, Map};

/// Returns each level of each world of the project `root`, with an empty map, and its node.
pub(super) fn read_layout<'a>(root: Node<'a>, budget: &mut Budget) -> Result<Vec<(Node<'a>, Level)>> {
    let mut levels: Vec<(Node, Level)> = Vec::new();
    // Without the multi-worlds option, the root has the fields of the only world.
    for world in [root].into_iter().chain(root.get_list("worlds")?) {
        let first_index = levels.len();
        let world_name = world.get_text("identifier")?;
        for node in world.get_list("levels")? {
            budget.reserve(Resource::DataBytes, world_name.len() as u64)?;
            let level = Level {
                name: node.get_text("identifier")?.into(),
                world: world_name.into(),
                iid: get_level_key(node, "iid", "uid")?,
                position: node.get_integers("worldX", "worldY")?,
                depth: node.get_integer("worldDepth", 0)?,
                neighbours: Vec::new(),
                tile_list_index: 0,
                map: Map::default(),
            };
            levels.push((node, level));
        }
        let world_levels = &mut levels[first_index..];
        match world.get_keyword("worldLayout", ["Free", "GridVania", "LinearHorizontal", "LinearVertical"])? {
            "Free" | "GridVania" => link_neighbours(world_levels, first_index)?,
            layout => arrange_in_line(world_levels, first_index, layout == "LinearHorizontal")?,
        }
    }
    Ok(levels)
}

/// Returns the string `iid_key` of `node`, or the number `uid_key`, which versions before 1.0 have instead.
fn get_level_key(node: Node, iid_key: &str, uid_key: &str) -> Result<String> {
    Ok(match node.get_text(iid_key)? {
        "" => node.get_integer(uid_key, 0)?.to_string(),
        iid => iid.into(),
    })
}

/// Resolves the neighbours that the file lists. The first of `levels` has the index `first_index` in the project.
fn link_neighbours(levels: &mut [(Node, Level)], first_index: usize) -> Result<()> {
    let indices: HashMap<String, usize> =
        levels.iter().map(|(_, level)| level.iid.clone()).zip(first_index..).collect();
    for (node, level) in levels {
        for neighbour in node.get_list("__neighbours")? {
            level.neighbours.extend(indices.get(&get_level_key(neighbour, "levelIid", "levelUid")?));
        }
        level.neighbours.sort_unstable();
        level.neighbours.dedup();
    }
    Ok(())
}

/// Makes consecutive `levels` adjacent neighbours. The file has no positions or neighbours for a linear layout.
fn arrange_in_line(levels: &mut [(Node, Level)], first_index: usize, is_horizontal: bool) -> Result<()> {
    let indices = first_index..first_index + levels.len();
    let mut distance = 0;
    for (index, (node, level)) in indices.clone().zip(levels) {
        level.position = if is_horizontal { (distance, 0) } else { (0, distance) };
        level.neighbours =
            [index.wrapping_sub(1), index + 1].into_iter().filter(|index| indices.contains(index)).collect();
        let length = node.get_integer(if is_horizontal { "pxWid" } else { "pxHei" }, 0)?;
        distance = (distance + length).clamp(0, MAX_COORDINATE);
    }
    Ok(())
}
