//! A level loaded from a user's file, and detection of the level format.

use oxcade_core::prelude::*;

use super::level::Level;

pub const FILE_KIND: FileKind = FileKind {
    name: "Levels",
    built_in: "Built-in levels",
    format: "Draw the board in text: # is a wall, . is floor, and one of ^ v < > is the snake's head. \
             Two 1s are a portal, a is the key to A, and o is a wasp on a track of - | +.",
    example: "; Two pillars\n..........\n..#....#..\n....>.....\n..........\n",
};

#[derive(Debug)]
pub struct LevelFile {
    pub level: Level,
    /// The normalized file: the name and the tile rows. Other comments are never displayed, so they are dropped.
    pub text: String,
}

/// Iterates over the trimmed lines of `text` that are neither empty nor comments.
fn iter_tile_rows(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'))
}

impl LevelFile {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let level = Level::parse(text)?;
        let text = iter_tile_rows(text).fold(format!("; {}\n", level.name), |text, row| text + row + "\n");
        Ok(Self { level, text })
    }

    /// Whether `text` looks like a tile grid rather than a word list. It need not parse.
    pub fn is_level_text(text: &str) -> bool {
        const MAX_SAMPLED_ROWS: usize = 40;
        // A tile row is at least half `#` and `.`, or has too few distinct characters to be a word.
        let is_tile_row = |row: &&str| {
            let tiles: Vec<char> = row.chars().take(MAX_SAMPLED_ROWS * 2).collect();
            let length = tiles.len();
            let basic_tile_count = tiles.iter().filter(|tile| "#.".contains(**tile)).count();
            let distinct_count = (0..length).filter(|&index| !tiles[..index].contains(&tiles[index])).count();
            length >= 4
                && (basic_tile_count * 2 >= length
                    || distinct_count == 1
                    || distinct_count * 3 < length && distinct_count <= 3)
        };
        let rows: Vec<&str> = iter_tile_rows(text).take(MAX_SAMPLED_ROWS).collect();
        rows.len() >= 2 && rows.iter().copied().filter(is_tile_row).count() * 2 > rows.len()
    }
}
