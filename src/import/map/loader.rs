//! Reads the images that a map references, within the map's budget.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::budget::{Budget, Resource};
use crate::{FileReader, Image, Result, read_image};

/// The state that the import of one map file shares.
pub(super) struct Loader<'a> {
    pub(super) files: &'a mut FileReader,
    pub(super) map_file: &'a Path,
    pub(super) budget: Budget,
    /// Applies the declaration's transparency options to a tile.
    pub(super) apply_transparency: &'a dyn Fn(&mut Image),
    images: HashMap<PathBuf, Rc<Image>>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(
        files: &'a mut FileReader,
        map_file: &'a Path,
        apply_transparency: &'a dyn Fn(&mut Image),
    ) -> Self {
        Self { files, map_file, budget: Budget::new(map_file), apply_transparency, images: HashMap::new() }
    }

    /// Returns the image at `path`, which is decoded only once.
    pub(super) fn load_image(&mut self, path: &Path) -> Result<Rc<Image>> {
        if let Some(image) = self.images.get(path) {
            return Ok(image.clone());
        }
        let image = Rc::new(read_image(self.files, path)?);
        self.budget.reserve(Resource::SourcePixels, (image.width * image.height) as u64)?;
        self.images.insert(path.into(), image.clone());
        Ok(image)
    }

    /// Returns an image filled with `color`. Its area is the colour's weight when a palette is gathered.
    pub(super) fn create_background(&mut self, [red, green, blue, _]: [u8; 4]) -> Result<Image> {
        const SIDE_LENGTH: usize = 64;
        self.budget.reserve(Resource::TilePixels, (SIDE_LENGTH * SIDE_LENGTH) as u64)?;
        let pixels = vec![[red, green, blue, u8::MAX]; SIDE_LENGTH * SIDE_LENGTH];
        let mut image = Image::new(self.map_file, SIDE_LENGTH, SIDE_LENGTH, pixels);
        image.requires_exact_colors = false;
        Ok(image)
    }
}
