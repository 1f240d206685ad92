//! Chooses the cells in which fruit spawns.

use oxcade_core::prelude::*;

use super::grid::CellSet;

/// How many cells a seeded spawner samples from the whole board before it samples only free cells.
const MAX_PLACEMENT_ATTEMPTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FruitSpawner {
    /// Chooses a free cell with the game's shared generator.
    SharedRng,
    /// Derives each fruit's cell from this seed and the fruit's index, so two games with the same seed choose the same
    /// cell unless it is occupied in one of them.
    Seeded(u64),
}

impl FruitSpawner {
    /// Chooses a cell of `free_cells`, a subset of `fruit_cells`, for the fruit with `fruit_index`.
    pub fn choose_cell(
        self,
        fruit_index: i32,
        fruit_cells: CellSet,
        free_cells: CellSet,
        rng: &mut Rng,
    ) -> Option<Point> {
        let FruitSpawner::Seeded(seed) = self else { return free_cells.pick_random(rng) };
        let mut fruit_rng = derive_rng(seed, fruit_index);
        let preferred = (0..MAX_PLACEMENT_ATTEMPTS)
            .find_map(|_| fruit_cells.pick_random(&mut fruit_rng).filter(|&cell| free_cells.contains(cell)));
        preferred.or_else(|| free_cells.pick_random(&mut fruit_rng))
    }
}

/// Creates an independent generator for each `stream_index` of `seed`.
pub fn derive_rng(seed: u64, stream_index: i32) -> Rng {
    Rng::new(Rng::new(seed).bits() ^ stream_index as u64)
}
