//! The worlds, which select a round's theme and music.

use super::board::Board;

/// `Lawn` is the theme of Classic and Versus. Each other world has six campaign levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum World {
    Garden,
    Dunes,
    Glacier,
    Caverns,
    Volcano,
    Stars,
    Castle,
    Hive,
    #[default]
    Lawn,
}

impl World {
    /// The campaign worlds, in level order.
    pub const ALL: [World; 8] =
        [Self::Garden, Self::Dunes, Self::Glacier, Self::Caverns, Self::Volcano, Self::Stars, Self::Castle, Self::Hive];

    /// Returns the world for a user's level: the one that introduces a feature of `board`, or else `Lawn`.
    pub fn from_board(board: &Board) -> World {
        match &board.features {
            features if !features.swarm.wasps.is_empty() => World::Hive,
            features if features.locks != [Default::default(); _] => World::Castle,
            features if features.portals != [None; _] || !features.open_edges.is_empty() => World::Stars,
            _ => World::Lawn,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            World::Garden => "The Garden",
            World::Dunes => "The Dunes",
            World::Glacier => "The Glacier",
            World::Caverns => "The Caverns",
            World::Volcano => "The Volcano",
            World::Stars => "The Stars",
            World::Castle => "The Castle",
            World::Hive => "The Hive",
            World::Lawn => "The Lawn",
        }
    }
}
