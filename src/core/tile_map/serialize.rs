//! The serialized forms of tile maps and Tiled data.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::rows::measure_rows;
use super::world::{LevelKey, list_levels};
use super::{Cell, DrawItem, LayerData, MapObject, Properties, TileData, TileMap, TiledMap, Value};
use crate::snapshot::assets::{Reference, find_asset, intern, list_assets, reserve_memory, serialize_asset};
use crate::snapshot::fields::{intern_slice, intern_str};
use crate::{Color, Point, Pose, Problem, Sheet};

/// A cell's character, tile index and orientation. Unlike [`Cell`], it does not depend on the size of the sheet.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct CellData(char, Option<i32>, u8);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum MapData {
    /// A layer of a listed Tiled map or world, with the cells that differ from it.
    Layer {
        map: String,
        /// The level, if `map` names a world.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        level: Option<LevelKey>,
        path: String,
        /// The number of earlier layers with the same path.
        #[serde(default)]
        occurrence: usize,
        changes: Vec<(Point, CellData)>,
    },
    Cells {
        sheet: &'static Sheet,
        legend: String,
        #[serde(deserialize_with = "deserialize_size")]
        size: Point,
        /// Each run's length and cell, in row-major order.
        runs: Vec<(u64, CellData)>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tiled: Option<TiledData>,
    },
}

/// The metadata of a layer whose Tiled map is not listed.
#[derive(Serialize, Deserialize)]
struct TiledData {
    layer: LayerData,
    #[serde(deserialize_with = "intern_slice")]
    tiles: &'static [TileData],
}

impl TileMap {
    fn get_cell_data(&self, position: Point) -> CellData {
        CellData(self.get(position), self.tile(position), self.pose(position).orientation() as u8)
    }

    /// Converts `data` to a cell of this map, and updates the drawing flags for it.
    fn register_cell(&mut self, CellData(character, tile, orientation): CellData) -> Cell {
        let pose = Pose::from_orientation(orientation.into());
        let cell = Cell { character, ..Cell::from_tile_index(tile, pose, "", self.sheet) };
        if let Some(tile) = tile.filter(|_| cell.sprite != Cell::NO_SPRITE) {
            self.has_flipped_tiles |= pose != Pose::UPRIGHT;
            self.update_overhang(tile, pose);
        }
        cell
    }

    fn describe_listed_layer(&self) -> Option<MapData> {
        let maps = list_assets::<TiledMap>().map(|(name, map)| (name, None, map));
        let levels = list_levels().map(|(name, level)| (name, Some(level), &level.map));
        let (name, level, map, index) = maps
            .chain(levels)
            .find_map(|(name, level, map)| Some((name, level, map, map.layer_data.element_offset(self.layer)?)))?;
        let original = map.decode_layer(self.layer);
        let changed = (0..self.size.y)
            .filter(|&y| self.rows[y as usize] != original.rows[y as usize])
            .flat_map(|y| (0..self.size.x).map(move |x| Point::new(x, y)))
            .filter(|&cell| self.get_cell(cell) != original.get_cell(cell));
        Some(MapData::Layer {
            map: name.into(),
            level: level.map(LevelKey::new),
            path: self.layer.path.into(),
            occurrence: map.layer_data[..index].iter().filter(|layer| layer.path == self.layer.path).count(),
            changes: changed.map(|position| (position, self.get_cell_data(position))).collect(),
        })
    }

    fn describe_cells(&self) -> MapData {
        let mut runs: Vec<(u64, CellData)> = Vec::new();
        let mut previous_cell = None;
        for position in self.get_cell_bounds().points() {
            let cell = self.get_cell(position);
            match runs.last_mut().filter(|_| previous_cell == Some(cell)) {
                Some((length, _)) => *length += 1,
                None => runs.push((1, self.get_cell_data(position))),
            }
            previous_cell = Some(cell);
        }
        let is_tiled = !self.tile_data.is_empty() || !self.layer.path.is_empty();
        let tiled = is_tiled
            .then_some(TiledData { layer: LayerData { runs: &[], sheet: None, ..*self.layer }, tiles: self.tile_data });
        MapData::Cells { sheet: self.sheet, legend: self.legend.to_string(), size: self.size, runs, tiled }
    }
}

impl MapData {
    fn into_map<E: Error>(self) -> Result<TileMap, E> {
        match self {
            Self::Layer { map: name, level, path, occurrence, changes } => {
                let tiled_map = match level {
                    Some(level) => &level.find_level::<E>(&name)?.map,
                    None => find_asset::<TiledMap, E>(&name)?,
                };
                let layer = tiled_map.layer_data.iter().filter(|layer| layer.path == path).nth(occurrence);
                let error = || E::custom(format_args!("the map {name} has no layer {}", Problem::quote(&path)));
                let layer = layer.ok_or_else(error)?;
                let mut map = tiled_map.decode_layer(layer);
                reserve_memory(measure_rows(&map.rows) as u64)?;
                // Each change can make one row take its full width.
                reserve_cells(Point::new(layer.size.x, changes.len().min(layer.size.y as usize) as i32))?;
                for (position, data) in changes {
                    let cell = map.register_cell(data);
                    map.set_cell(position, cell);
                }
                Ok(map)
            }
            Self::Cells { sheet, legend, size, runs, tiled } => {
                if runs.iter().try_fold(0, |sum, run| run.0.checked_add(sum)) != Some(size.x as u64 * size.y as u64) {
                    return Err(E::custom(format_args!("the runs do not fill a map of {}x{}", size.x, size.y)));
                }
                let mut map = TileMap::from_cells(sheet, &legend, Point::ZERO, |_| Cell::EMPTY);
                if let Some(TiledData { layer, tiles }) = tiled {
                    map.layer = intern(layer, Ok::<_, E>)?;
                    map.tile_data = tiles;
                }
                let mut cells = runs
                    .into_iter()
                    .flat_map(|(length, data)| std::iter::repeat_n(map.register_cell(data), length as usize));
                let rows = TileMap::from_cells(sheet, "", size, |_| cells.next().unwrap_or(Cell::EMPTY)).rows;
                Ok(TileMap { size, rows, ..map })
            }
        }
    }
}

fn reserve_cells<E: Error>(size: Point) -> Result<(), E> {
    if size.x < 0 || size.y < 0 {
        return Err(E::custom(format_args!("invalid map size {}x{}", size.x, size.y)));
    }
    // Each row also needs a pointer, even if it is empty.
    reserve_memory(((size.x as u64 + 3) * size.y as u64).saturating_mul(size_of::<Cell>() as u64))
}

pub(super) fn deserialize_size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Point, D::Error> {
    let size = Point::deserialize(deserializer)?;
    reserve_cells(size).map(|()| size)
}

pub(super) fn deserialize_frames<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<&'static [(i32, i32)], D::Error> {
    let frames = Vec::deserialize(deserializer)?;
    if frames.is_empty() { Ok(&[]) } else { crate::sprite::intern_frames(frames) }
}

pub(super) fn deserialize_values<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<&'static [(&'static str, Value)], D::Error> {
    #[derive(Deserialize)]
    struct Entry(#[serde(deserialize_with = "intern_str")] crate::snapshot::fields::StaticStr, Value);

    let entries = Vec::deserialize(deserializer)?.into_iter().map(|Entry(name, value)| (name, value));
    intern(entries.collect(), Ok).map(Vec::as_slice)
}

impl Serialize for TileMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_asset(serializer, || self.describe_listed_layer().unwrap_or_else(|| self.describe_cells()))
    }
}

impl<'de> Deserialize<'de> for TileMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        MapData::deserialize(deserializer)?.into_map()
    }
}

#[derive(Serialize, Deserialize)]
struct TiledMapData {
    sheet: &'static Sheet,
    properties: Properties,
    bounds: crate::Rect,
    #[serde(deserialize_with = "intern_slice")]
    objects: &'static [MapObject],
    #[serde(deserialize_with = "intern_slice")]
    tile_data: &'static [TileData],
    #[serde(deserialize_with = "intern_slice")]
    layer_data: &'static [LayerData],
    #[serde(default)]
    background: Color,
    #[serde(default, deserialize_with = "intern_slice")]
    draw_list: &'static [DrawItem],
}

impl Serialize for TiledMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { sheet, properties, bounds, objects, tile_data, layer_data, background, draw_list } = *self;
        let copy = || TiledMapData { sheet, properties, bounds, objects, tile_data, layer_data, background, draw_list };
        serialize_asset(serializer, || Reference::new(self, copy))
    }
}

impl<'de> Deserialize<'de> for &'static TiledMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let build =
            |TiledMapData { sheet, properties, bounds, objects, tile_data, layer_data, background, draw_list }| {
                Ok(TiledMap { sheet, properties, bounds, objects, tile_data, layer_data, background, draw_list })
            };
        match Reference::deserialize(deserializer)? {
            Reference::Asset(name) => find_asset(&name),
            Reference::Copy(data) => intern(data, build),
        }
    }
}

impl<'de> Deserialize<'de> for &'static MapObject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        intern(MapObject::deserialize(deserializer)?, Ok)
    }
}
