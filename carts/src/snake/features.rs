//! Board features other than walls: portals, open edges, keys, gates, wasps and a fixed first apple.

use oxcade_core::prelude::*;

use super::grid::CellSet;
use super::wasps::WaspSwarm;

pub const MAX_PORTAL_PAIRS: usize = 4;

/// A key colour. A snake holds at most one key, and can pass only the gates of that colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Gold,
    Blue,
    Pink,
}

impl Key {
    pub const ALL: [Key; 3] = [Key::Gold, Key::Blue, Key::Pink];

    /// Returns the key's character in a level file. The upper-case letter is its gate.
    pub const fn letter(self) -> char {
        ['a', 'b', 'c'][self as usize]
    }

    /// Maps `None` to 0 and each key to `1..=Key::ALL.len()`.
    pub fn to_index(key: Option<Key>) -> usize {
        key.map_or(0, |key| key as usize + 1)
    }

    pub const fn name(self) -> &'static str {
        ["gold", "blue", "pink"][self as usize]
    }
}

/// The key cells and gate cells of one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyGateSet {
    pub keys: CellSet,
    pub gates: CellSet,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BoardFeatures {
    /// The two cells of each portal pair. A snake never occupies one: it moves to the cell beyond the other end.
    pub portals: [Option<[Point; 2]>; MAX_PORTAL_PAIRS],
    /// Border cells that wrap around to the opposite border cell, which is also in this set.
    pub open_edges: CellSet,
    pub locks: [KeyGateSet; Key::ALL.len()],
    pub swarm: WaspSwarm,
    pub first_apple: Option<Point>,
}

impl BoardFeatures {
    /// Returns the other end of the portal at `cell`, or `None` if `cell` is not a portal.
    pub fn get_portal_exit(&self, cell: Point) -> Option<Point> {
        let find_exit = |&[one, other]: &[Point; 2]| (cell == one).then_some(other).or((cell == other).then_some(one));
        self.portals.iter().flatten().find_map(find_exit)
    }

    pub fn get_key_at(&self, cell: Point) -> Option<Key> {
        Key::ALL.into_iter().find(|&key| self.locks[key as usize].keys.contains(cell))
    }

    /// Returns the key that opens the gate at `cell`, or `None` if `cell` is not a gate.
    pub fn get_gate_at(&self, cell: Point) -> Option<Key> {
        Key::ALL.into_iter().find(|&key| self.locks[key as usize].gates.contains(cell))
    }

    /// Returns the cells that contain a portal, a key or a gate.
    pub fn cells(&self) -> CellSet {
        let portals = self.portals.into_iter().flatten().flatten().collect();
        self.locks.iter().fold(portals, |cells, lock| cells | lock.keys | lock.gates)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
