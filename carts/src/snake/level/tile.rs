//! Maps the characters of a level file to tiles.

use crate::snake::features::Key;
use crate::snake::grid::Heading;

pub const BASIC_TILES_HINT: &str = "use '#' for a wall, '.' for floor, and one of ^ v < > for the snake's head";
pub const FEATURE_TILES_HINT: &str = "1 to 4 are portals, ~ an open edge, a b c keys, A B C gates, o a wasp, - | + its track, \
                          and * the first apple";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall,
    Head(Heading),
    /// One end of the portal pair with this index.
    Portal(usize),
    OpenEdge,
    Key(Key),
    Gate(Key),
    Wasp,
    Track {
        horizontal: bool,
        vertical: bool,
    },
    Apple,
}

impl Tile {
    pub fn from_char(letter: char) -> Option<Tile> {
        let key = Key::ALL.into_iter().find(|key| key.letter().eq_ignore_ascii_case(&letter));
        Some(match letter {
            '.' => Tile::Floor,
            '#' => Tile::Wall,
            '>' => Tile::Head(Heading::Right),
            'v' | 'V' => Tile::Head(Heading::Down),
            '<' => Tile::Head(Heading::Left),
            '^' => Tile::Head(Heading::Up),
            '1'..='4' => Tile::Portal(letter as usize - '1' as usize),
            '~' => Tile::OpenEdge,
            'o' | 'O' => Tile::Wasp,
            '-' | '|' | '+' => Tile::Track { horizontal: letter != '|', vertical: letter != '-' },
            '*' => Tile::Apple,
            'a'..='z' => Tile::Key(key?),
            _ => Tile::Gate(key?),
        })
    }
}
