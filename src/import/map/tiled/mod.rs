//! Reads Tiled's maps, tile sets and templates. An XML file is first converted to the tree of its JSON form.

mod attributes;
mod cells;
mod documents;
mod layers;
mod objects;
mod properties;
mod shapes;
mod tile_sets;
mod xml;

use std::path::Path;

use super::loader::Loader;
use super::model::{Map, TiledMap};
use crate::{Error, FileReader, Image, Result};
use tile_sets::TileSets;

impl TiledMap {
    /// Reads the map at `path`, and the tile sets, templates and images that it references.
    ///
    /// `apply_transparency` is called for each tile that comes from an image file.
    pub fn read(files: &mut FileReader, path: &Path, apply_transparency: &dyn Fn(&mut Image)) -> Result<Self> {
        let document = documents::read_document(files, path)?;
        let root = document.root();
        if root.get("jsonVersion").is_some() {
            return Err(Error::new(path, "it is an LDtk project").hint("declare it as a `World`"));
        }
        match root.get_text("orientation")? {
            "orthogonal" => {}
            "" => return Err(Error::new(path, "it is not a Tiled map").hint("use a .tmx or .tmj file")),
            orientation => {
                let message = format!("the map is {orientation}, and only square grids can be drawn");
                return Err(Error::new(path, message).hint("set its Orientation to Orthogonal"));
            }
        }
        let mut loader = Loader::new(files, path, apply_transparency);
        let cell_size = root.get_integers("tilewidth", "tileheight")?;
        loader.budget.check_grid((0, 0), (0, 0), cell_size)?;
        let background = root.get_color("backgroundcolor")?.filter(|color| color[3] > 0);
        let mut map = Map {
            cell_size,
            background: background.map(|color| loader.create_background(color)).transpose()?,
            properties: properties::read_properties(root, &mut loader.budget)?,
            ..Map::default()
        };
        let mut sets = TileSets::new(loader, cell_size);
        sets.load_map_sets(root, &mut map.properties)?;
        layers::read_layers(root, &mut sets, &mut map)?;
        Ok(Self { tiles: sets.list.into_tiles([cell_size].into_iter(), &sets.loader)?, map })
    }
}
