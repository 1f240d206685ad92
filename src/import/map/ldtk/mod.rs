//! Reads LDtk projects, including levels in separate files.

mod attributes;
mod compositor;
mod definitions;
mod entities;
mod fields;
mod layers;
mod layout;
mod tile_sets;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::budget::Resource;
use super::document::{Document, Node};
use super::loader::Loader;
use super::model::{Level, World};
use crate::error::format_name_list;
use crate::{Error, FileReader, Image, Result};
use compositor::Compositor;
use definitions::Definitions;
use fields::EntityIds;
use layers::LevelReader;
use tile_sets::TileSets;

/// Which levels of a project are read, and how they share tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelSelection<'a> {
    /// All levels, with one tile list.
    SharedTiles,
    /// All levels, each with its own tile list.
    SeparateTiles,
    /// Only the level with this name or `world/name` path, or else the first level. It has no neighbours.
    One(Option<&'a str>),
}

impl World {
    /// Reads the project at `path`, and the level files and images that the levels in `selection` reference.
    ///
    /// `apply_transparency` is called for each tile that comes from an image file.
    pub fn read(
        files: &mut FileReader,
        path: &Path,
        selection: LevelSelection,
        apply_transparency: &dyn Fn(&mut Image),
    ) -> Result<Self> {
        let document = Document::parse_json(path, files.read_text(path)?)?;
        let root = document.root();
        check_version(root)?;
        let mut loader = Loader::new(files, path, apply_transparency);
        let definitions = Definitions::read(root)?;
        let mut levels = layout::read_layout(root, &mut loader.budget)?;
        if let LevelSelection::One(name) = selection {
            let mut selected = levels.swap_remove(find_level(&levels, name, path)?);
            selected.1.neighbours.clear();
            levels = vec![selected];
        }
        let mut world = Self { tile_lists: Vec::new(), levels: Vec::new() };
        let mut entity_ids = EntityIds::default();
        let mut level_paths = HashSet::new();
        let group_size = if selection == LevelSelection::SharedTiles { levels.len().max(1) } else { 1 };
        for group in levels.chunks_mut(group_size) {
            let mut reader = LevelReader {
                sets: TileSets::new(&definitions, &mut loader)?,
                compositor: Compositor::default(),
                entity_ids: &mut entity_ids,
            };
            for (node, level) in group.iter_mut() {
                let external_document = read_level_file(*node, reader.sets.loader, &mut level_paths)?;
                level.map = reader.read_level(*node, external_document.as_ref().map_or(*node, Document::root))?;
                level.tile_list_index = world.tile_lists.len();
            }
            let list = reader.sets.list;
            let cell_sizes = group.iter().flat_map(|(_, level)| &level.map.layers).map(|layer| layer.cell_size);
            world.tile_lists.push(list.into_tiles(cell_sizes, &loader)?);
        }
        world.levels = levels.into_iter().map(|(_, level)| level).collect();
        Ok(world)
    }
}

fn check_version(root: Node) -> Result<()> {
    if root.get("defs").is_none() {
        let error = root.create_error("it is not an LDtk project");
        return Err(error.hint("use the .ldtk file, or declare a map from Tiled as a `TiledMap`"));
    }
    let version = root.get_text("jsonVersion")?;
    let numbers: Vec<u32> = version.split('.').map_while(|number| number.parse().ok()).collect();
    if numbers.as_slice() < [0, 8].as_slice() {
        let error = root.create_error(format!("it is from LDtk {version:?}, and the earliest readable version is 0.8"));
        return Err(error.hint("save it from a newer LDtk"));
    }
    Ok(())
}

fn find_level(levels: &[(Node, Level)], name: Option<&str>, path: &Path) -> Result<usize> {
    let is_named = |level: &Level, name: &str| level.name == name || format!("{}/{}", level.world, level.name) == name;
    levels.iter().position(|(_, level)| name.is_none_or(|name| is_named(level, name))).ok_or_else(|| {
        let names = format_name_list(levels.iter().map(|(_, level)| level.name.as_str()));
        Error::new(path, format!("it has no level {:?}", name.unwrap_or_default()))
            .hint(format!("its levels are {names}"))
    })
}

/// Reads the separate file of `level`, if it has one. `level_paths` holds the paths of those already read.
fn read_level_file(level: Node, loader: &mut Loader, level_paths: &mut HashSet<PathBuf>) -> Result<Option<Document>> {
    loader.budget.reserve(Resource::Objects, 1)?;
    let Some(path) = level.get_path("externalRelPath")?.filter(|_| level.get("layerInstances").is_none()) else {
        return Ok(None);
    };
    if !level_paths.insert(path.clone()) {
        return Err(level.create_error(format!("two levels have the file {}", path.display())));
    }
    let document = Document::parse_json(&path, loader.files.read_text(&path)?)?;
    if document.root().get("layerInstances").is_none() {
        return Err(Error::new(&path, "it is not an LDtk level").hint("save the project from LDtk again"));
    }
    Ok(Some(document))
}
