//! The level format: a text grid with one character for each cell.

mod parser;
mod tile;

use oxcade_core::Label;
use oxcade_core::prelude::*;
use parser::BoardParser;

use super::board::Board;
use super::grid::CellSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// The first non-empty comment, truncated to fit a `Label`.
    pub name: Label,
    pub board: Board,
}

impl Level {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let mut parser = BoardParser::default();
        let mut name = Label::default();
        for (line, row) in (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim)) {
            match row.strip_prefix(';') {
                Some(comment) if name.is_empty() => name = parse_level_name(comment),
                None if !row.is_empty() => parser.add_row(row, line).map_err(|problem| problem.at_line(line))?,
                _ => {}
            }
        }
        Ok(Self { name, board: parser.into_board()? })
    }

    /// Returns six hex digits that depend only on the tiles, not on comments, whitespace or line endings.
    pub fn checksum(&self) -> String {
        let Board { size, walls, starts, features, .. } = &self.board;
        let snake = starts.iter().flat_map(|start| [start.head, start.get_cell_ahead(-1)]);
        let cells = [*size].into_iter().chain(snake).chain(walls.iter());
        let tracks = features.swarm.tracks;
        let layers = [
            features.open_edges,
            tracks.horizontal,
            tracks.vertical,
            tracks.spawn_cells,
            CellSet::from_iter(features.first_apple),
        ];
        let layers = layers.into_iter().chain(features.locks.iter().flat_map(|lock| [lock.keys, lock.gates]));
        let layers = layers.chain(features.portals.iter().map(|ends| ends.iter().flatten().copied().collect()));
        // Offset each feature layer by 256 columns, so that the same cell hashes differently in different layers.
        let feature_cells = (1..)
            .zip(layers)
            .flat_map(|(layer_number, layer)| layer.iter().map(move |cell| cell + Point::new(layer_number << 8, 0)));
        let cells = cells.chain(feature_cells);
        // `Rng` output is stable across releases, so it serves as the hash's mixing function.
        let hash = cells.fold(0, |hash, cell| Rng::new(hash ^ (cell.x << 8 | cell.y) as u64).bits());
        format!("{:06x}", hash >> 40)
    }
}

/// Strips the leading `;` from `comment`, and collapses its whitespace.
fn parse_level_name(comment: &str) -> Label {
    Label::new(comment.trim_start_matches([';', ' ', '\t']).split_whitespace().collect::<Vec<_>>().join(" "))
}
