//! The limits on what one map file may expand to. Compression and references let a small file ask for any amount.

use std::path::{Path, PathBuf};

use super::model::{IntPair, MAX_COORDINATE, Object};
use super::properties::Properties;
use crate::{Error, Result};

/// The maximum number of cells in a layer.
const MAX_CELL_COUNT: i64 = 4096 * 4096;

/// A quantity that is totalled over a map file and all the files that it references.
#[derive(Clone, Copy)]
pub(super) enum Resource {
    /// Cells in layer data, including empty ones.
    DecodedCells,
    /// Horizontal runs of one tile.
    Runs,
    /// Cells that the decoded layers occupy at run time.
    StoredCells,
    /// Pixels that are decoded or composited.
    SourcePixels,
    /// Pixels of tiles.
    TilePixels,
    Tiles,
    /// Objects, layers and levels.
    Objects,
    /// The approximate size of names, properties, vertices and animation frames.
    DataBytes,
}

impl Resource {
    /// Returns the limit, its unit and the remedy for exceeding it.
    fn get_limit(self) -> (u64, &'static str, &'static str) {
        const LAYER_HINT: &str = "use fewer or smaller layers, or split the map";
        const IMAGE_HINT: &str = "use fewer or smaller images, or split the map";
        match self {
            Self::DecodedCells => (1 << 26, "cells in all layers", LAYER_HINT),
            Self::Runs => (1 << 24, "runs of tiles in all layers", LAYER_HINT),
            Self::StoredCells => (1 << 25, "cells between the first and last tile of each row", LAYER_HINT),
            Self::SourcePixels => (1 << 26, "pixels of source images", IMAGE_HINT),
            Self::TilePixels => (1 << 26, "pixels of tiles", IMAGE_HINT),
            Self::Tiles => (1 << 17, "tiles", "use smaller tile sets, or split the map"),
            Self::Objects => (1 << 15, "objects and layers", "split the map"),
            Self::DataBytes => (1 << 25, "bytes of names and properties", "split the map"),
        }
    }
}

/// The amount of each [`Resource`] that a map file has used.
pub(super) struct Budget {
    file: PathBuf,
    totals: [u64; Resource::DataBytes as usize + 1],
}

impl Budget {
    pub(super) fn new(file: &Path) -> Self {
        Self { file: file.into(), totals: Default::default() }
    }

    /// Adds `amount` to the total of `resource`. Call it before allocating.
    pub(super) fn reserve(&mut self, resource: Resource, amount: u64) -> Result<()> {
        let total = &mut self.totals[resource as usize];
        *total = total.saturating_add(amount);
        let (limit, unit, hint) = resource.get_limit();
        if *total > limit {
            return Err(Error::new(&self.file, format!("the map exceeds the limit of {limit} {unit}")).hint(hint));
        }
        Ok(())
    }

    /// Reserves `properties`, and `extra_bytes` that belong to their owner.
    pub(super) fn reserve_properties(&mut self, properties: &Properties, extra_bytes: usize) -> Result<()> {
        self.reserve(Resource::DataBytes, (properties.estimate_size() + extra_bytes) as u64)
    }

    pub(super) fn reserve_object(&mut self, object: &Object) -> Result<()> {
        self.reserve(Resource::Objects, 1)?;
        self.reserve_properties(&object.properties, object.name.len() + object.layer.len() + 64 * object.points.len())
    }

    /// Checks a grid of `size` cells whose first cell is `first_cell`, and returns its cell count.
    pub(super) fn check_grid(&self, first_cell: IntPair, size: IntPair, cell_size: IntPair) -> Result<u64> {
        let create_error = |message: String| Err(Error::new(&self.file, message));
        if ![cell_size.0, cell_size.1].iter().all(|side| (1..=4096).contains(side)) {
            return create_error(format!("a cell is {}x{}, and each side must be 1 to 4096", cell_size.0, cell_size.1));
        }
        let is_in_range = |first: i32, count: i32, length: i32| {
            let distance = i64::from(first).abs().max((i64::from(first) + i64::from(count)).abs());
            count >= 0 && distance * i64::from(length) < MAX_COORDINATE.into()
        };
        let cell_count = i64::from(size.0) * i64::from(size.1);
        if cell_count > MAX_CELL_COUNT
            || !is_in_range(first_cell.0, size.0, cell_size.0)
            || !is_in_range(first_cell.1, size.1, cell_size.1)
        {
            let message = format!("a layer is {}x{} at cell {first_cell:?}, which is out of range", size.0, size.1);
            let hint = format!("a layer may have {MAX_CELL_COUNT} cells: look for a stray tile far from the rest");
            return Err(Error::new(&self.file, message).hint(hint));
        }
        Ok(cell_count as u64)
    }
}
