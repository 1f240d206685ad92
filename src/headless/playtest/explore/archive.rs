//! The archive of states from which the explorer starts rollouts.

use std::collections::HashMap;
use std::rc::Rc;

use oxcade_core::Rng;
use oxcade_core::runtime_api::Cartridge;
use oxcade_runtime::CartRun;

use super::features::Feature;
use super::goal::GoalDistance;
use super::trajectory::{PathNode, Trajectory};
use crate::playtest::memory::{MemoryLimit, RunCache};

/// When the archive has more cells than this, about half of them are evicted.
const MAX_CELL_COUNT: usize = 8000;
/// A path to an existing cell replaces it if it is at least this many ticks shorter.
const MIN_TICK_IMPROVEMENT: u32 = 20;

/// A state whose keys were not all in the archive, with the path that reaches it.
pub(super) struct ArchiveCell {
    /// The duration of `path`.
    pub(super) ticks: u32,
    pub(super) path: Rc<PathNode>,
    pub(super) features: Vec<Feature>,
    pub(super) goal_distance: GoalDistance,
    /// The number of rollouts that have started from it.
    pub(super) visit_count: u32,
    /// Whether its novelty score was positive when it was added.
    pub(super) is_novel: bool,
    /// Whether it had a new value of a stable feature or a new draw call line, or was the best result of a plan.
    pub(super) is_milestone: bool,
}

/// The result of looking up a state's keys in the archive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ArchiveLookup {
    /// At least one key is absent.
    New,
    /// All keys map to the cell at this index, and the state was reached in fewer ticks.
    Faster(usize),
    /// All keys are present.
    Known,
}

/// The cells, indexed by the keys of their states.
pub(super) struct Archive {
    pub(super) cells: Vec<ArchiveCell>,
    cell_index_by_key: HashMap<u64, usize>,
    /// The runs of as many cells as fit in memory, by the id of their path.
    runs: RunCache,
}

impl Archive {
    pub(super) fn new(memory_limit: MemoryLimit) -> Self {
        Self { cells: Vec::new(), cell_index_by_key: HashMap::new(), runs: RunCache::new(memory_limit) }
    }

    /// Returns the run that `path` reaches from `start`. If it is not cached, it is replayed from the nearest that is.
    ///
    /// Returns `None` if the replay fails, which only a nondeterministic cart can cause.
    pub(super) fn restore_run(&mut self, cartridge: Cartridge, start: &Trajectory, path: &PathNode) -> Option<CartRun> {
        let mut uncached_nodes = Vec::new();
        let cached_run = path.iter_ancestors().find_map(|node| {
            let run = self.runs.clone_run(node.id);
            uncached_nodes.extend(run.is_none().then_some(node));
            run
        });
        let mut run = cached_run.or_else(|| Some(CartRun::new(cartridge, &start.boot).ok()?.0))?;
        for action in uncached_nodes.iter().rev().flat_map(|node| &node.actions) {
            action.apply_to(&mut run, &start.fixed_options).ok()?;
        }
        if !uncached_nodes.is_empty() {
            self.runs.insert_run(path.id, &run);
        }
        Some(run)
    }

    /// Looks up a state that has `keys` and was reached in `ticks` ticks.
    pub(super) fn look_up(&self, keys: &[u64], ticks: u32) -> ArchiveLookup {
        let cell_indices: Option<Vec<usize>> =
            keys.iter().map(|key| self.cell_index_by_key.get(key).copied()).collect();
        match cell_indices.as_deref() {
            Some([first, rest @ ..]) => {
                let is_faster = ticks + MIN_TICK_IMPROVEMENT <= self.cells[*first].ticks;
                if is_faster && rest.iter().all(|cell_index| cell_index == first) {
                    ArchiveLookup::Faster(*first)
                } else {
                    ArchiveLookup::Known
                }
            }
            _ => ArchiveLookup::New,
        }
    }

    /// Stores `cell` and its `run`, replacing the slower cell if `lookup` is [`ArchiveLookup::Faster`], and returns its
    /// index.
    pub(super) fn insert_cell(
        &mut self,
        cell: ArchiveCell,
        run: &CartRun,
        keys: &[u64],
        lookup: ArchiveLookup,
    ) -> usize {
        self.runs.insert_run(cell.path.id, run);
        if let ArchiveLookup::Faster(cell_index) = lookup {
            let slower = &mut self.cells[cell_index];
            self.runs.remove_run(slower.path.id);
            *slower = ArchiveCell {
                visit_count: slower.visit_count / 2,
                is_novel: slower.is_novel || cell.is_novel,
                is_milestone: slower.is_milestone || cell.is_milestone,
                ..cell
            };
            return cell_index;
        }
        for &key in keys {
            self.cell_index_by_key.entry(key).or_insert(self.cells.len());
        }
        self.cells.push(cell);
        self.cells.len() - 1
    }

    /// Evicts cells at random if there are more than [`MAX_CELL_COUNT`]. An evicted state can be discovered again.
    ///
    /// The newest cells and the start states are always kept, and novel cells are kept with a high probability.
    pub(super) fn evict_if_full(&mut self, rng: &mut Rng) {
        let count = self.cells.len();
        if count <= MAX_CELL_COUNT {
            return;
        }
        let min_distance = self.cells.iter().map(|cell| cell.goal_distance.total()).fold(f64::MAX, f64::min);
        let mut new_indices = Vec::with_capacity(count);
        let mut kept_cells = Vec::new();
        for (cell_index, cell) in self.cells.drain(..).enumerate() {
            let keep_percent = if cell.is_milestone {
                97
            } else if cell.is_novel {
                85
            } else if cell.goal_distance.total() == min_distance {
                40
            } else {
                20
            };
            let is_recent = cell_index + MAX_CELL_COUNT / 5 >= count;
            if is_recent || cell.ticks == 0 || rng.chance(keep_percent) {
                new_indices.push(Some(kept_cells.len()));
                kept_cells.push(cell);
            } else {
                new_indices.push(None);
                self.runs.remove_run(cell.path.id);
            }
        }
        self.cells = kept_cells;
        self.cell_index_by_key.retain(|_, cell_index| {
            let Some(new_index) = new_indices[*cell_index] else { return false };
            *cell_index = new_index;
            true
        });
    }
}
