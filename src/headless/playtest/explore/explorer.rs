//! The search loop: selects archived states, runs rollouts from them, and archives the new states.

use std::collections::BinaryHeap;
use std::rc::Rc;

use oxcade_core::runtime_api::Cartridge;
use oxcade_core::{Rng, State};
use oxcade_runtime::CartRun;
use oxcade_runtime::catch_panic::catch_panic;
use oxcade_runtime::timeline::MAX_TICK_COUNT;

use super::archive::{Archive, ArchiveCell, ArchiveLookup};
use super::features::{Feature, FeatureExtractor, find_feature};
use super::frame_novelty::FrameNovelty;
use super::goal::GoalDistance;
use super::input_policy::InputPolicy;
use super::plan::{Fitness, SearchPlan};
use super::screen_corpus::{ScreenCorpus, ScreenSignature};
use super::strategy::StrategySelector;
use super::trajectory::{InputAction, PathNode, StopReason, Trajectory};
use crate::Condition;
use crate::playtest::fault::FaultKind;
use crate::playtest::memory::MemoryLimit;

/// The approximate number of ticks for which one search plan is used.
const TICKS_PER_PLAN: u64 = 6000;
/// The maximum number of gestures in one rollout.
const MAX_ROLLOUT_GESTURES: u32 = 200;
/// A state whose features stay the same for this many ticks is probably a banner, a countdown or a dialogue.
const MIN_FREEZE_TICKS: u32 = 24;
/// The number of ticks for which a rollout may try to leave such a state.
const FREEZE_TIMEOUT_TICKS: u32 = 600;

/// An event that terminates a search: the goal conditions hold, or the cart has a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::playtest) enum SearchResult {
    Goal,
    Fault(FaultKind),
}

/// A rollout: random input applied to a clone of one archived state.
struct Rollout {
    run: CartRun,
    /// The path to the most recently archived state. `actions` holds the input since then.
    path: Rc<PathNode>,
    actions: Vec<InputAction>,
    features: Vec<Feature>,
    /// The indices of the cells that this rollout added to the archive.
    added_cells: Vec<usize>,
    novelty: f32,
    /// The tick of the run on which `features` last changed.
    last_change_tick: u32,
    /// Whether gestures that change no feature are not counted as idle, for up to [`FREEZE_TIMEOUT_TICKS`].
    outlasts_freeze: bool,
    /// The plan and the start cell's fitness. A state with a lower fitness is archived only if it is novel.
    baseline: Option<(SearchPlan, Fitness)>,
}

/// One single-threaded search, with its own archive and random number generator.
pub(in crate::playtest) struct Explorer<'a> {
    cartridge: Cartridge,
    until: &'a [Condition],
    starts: Vec<Trajectory>,
    rng: Rng,
    extractor: FeatureExtractor,
    frame_novelty: FrameNovelty,
    archive: Archive,
    selector: StrategySelector,
    screen_corpus: Option<ScreenCorpus>,
    /// The smallest goal distance so far, and the state that had it.
    pub(in crate::playtest) closest: (f64, State),
    /// The path to the most recent state with a novelty score of at least 1.
    latest_novel_path: Rc<PathNode>,
    /// The total number of ticks simulated.
    pub(in crate::playtest) ticks_played: u64,
}

impl<'a> Explorer<'a> {
    pub(in crate::playtest) fn new(
        cartridge: Cartridge,
        seed: u64,
        until: &'a [Condition],
        collects_screens: bool,
        memory_limit: MemoryLimit,
    ) -> Self {
        Self {
            cartridge,
            until,
            starts: Vec::new(),
            rng: Rng::new(seed),
            extractor: FeatureExtractor::default(),
            frame_novelty: FrameNovelty::default(),
            archive: Archive::new(memory_limit),
            selector: StrategySelector::default(),
            screen_corpus: collects_screens.then(ScreenCorpus::default),
            closest: (f64::INFINITY, State::default()),
            latest_novel_path: PathNode::new_root(0),
            ticks_played: 0,
        }
    }

    /// Boots the cart with the configuration in `start`, and adds the initial state to the archive.
    pub(in crate::playtest) fn add_start(&mut self, start: Trajectory) -> Result<(), (SearchResult, Trajectory)> {
        let booted = catch_panic(|| CartRun::new(self.cartridge, &start.boot));
        let path = PathNode::new_root(self.starts.len());
        self.starts.push(start);
        match booted {
            Ok(Ok((run, _))) => {
                let mut rollout = Rollout::new(run, path, Vec::new());
                self.run_catching_panic(&mut rollout, |explorer, rollout| {
                    explorer.evaluate_state(rollout, true)?;
                    Ok(())
                })
            }
            // The cart may reject the user's file under these random options. That start is skipped.
            Ok(Err(_)) => Ok(()),
            Err(_) => Err((SearchResult::Fault(FaultKind::Panic), self.build_trajectory(&path))),
        }
    }

    /// Selects a plan and runs its rollouts for [`TICKS_PER_PLAN`] ticks, or until `ticks_played` reaches `tick_limit`.
    pub(in crate::playtest) fn run_plan(&mut self, tick_limit: u64) -> Result<(), (SearchResult, Trajectory)> {
        self.archive.evict_if_full(&mut self.rng);
        let Some(mut plan) = self.selector.select_plan(&self.extractor, &self.archive.cells, &mut self.rng) else {
            self.ticks_played = tick_limit;
            return Ok(());
        };
        let end_tick = tick_limit.min(self.ticks_played + TICKS_PER_PLAN);
        let mut best_fitness = plan.find_best_fitness(&self.archive.cells);
        let min_visit_count = self.archive.cells.iter().map(|cell| cell.visit_count).min().unwrap_or(0);
        let max_visit_count = min_visit_count + plan.max_attempts;
        let create_entry = |explorer: &mut Self, plan: SearchPlan, cell_index: usize| {
            let priority = plan.compute_priority(&explorer.archive.cells[cell_index], max_visit_count)?;
            Some((priority, explorer.rng.bits() as u32, cell_index))
        };
        let mut queue: BinaryHeap<_> =
            (0..self.archive.cells.len()).filter_map(|cell_index| create_entry(self, plan, cell_index)).collect();
        let mut improvement_count = 0;
        let mut novelty = 0.0;
        while self.ticks_played < end_tick
            && let Some((_, _, start_cell_index)) = queue.pop()
        {
            let rollout = self.explore_cell(start_cell_index, plan)?;
            novelty += rollout.novelty;
            for &cell_index in &rollout.added_cells {
                let cell = &mut self.archive.cells[cell_index];
                let fitness = Some(plan.compute_fitness(cell.goal_distance, &cell.features));
                // A state that lacks the scope's feature, as another game mode may, is no progress in that scope.
                let is_comparable =
                    plan.scope.is_none_or(|scope| find_feature(&cell.features, scope.feature_index).is_some());
                if fitness > best_fitness && is_comparable {
                    best_fitness = fitness;
                    improvement_count += 1;
                    cell.is_milestone = true;
                    plan.move_scope(&cell.features);
                }
            }
            let changed_cells = rollout.added_cells.into_iter().chain([start_cell_index]);
            queue.extend(changed_cells.filter_map(|cell_index| create_entry(self, plan, cell_index)));
        }
        self.selector.record_plan_result(&self.extractor, plan, novelty, improvement_count, &mut self.rng);
        Ok(())
    }

    /// Runs one rollout of `plan` from the cell at `cell_index`, and returns it.
    fn explore_cell(&mut self, cell_index: usize, plan: SearchPlan) -> Result<Rollout, (SearchResult, Trajectory)> {
        let cell = &mut self.archive.cells[cell_index];
        cell.visit_count += 1;
        let outlasts_freeze = self.rng.chance(if cell.is_milestone { 50 } else { 5 });
        let path = cell.path.clone();
        let features = cell.features.clone();
        let baseline = Some((plan, plan.compute_fitness(cell.goal_distance, &features)));
        let restored = catch_panic(|| self.archive.restore_run(self.cartridge, &self.starts[path.start_index], &path));
        let Ok(Some(run)) = restored else {
            return Err((SearchResult::Fault(FaultKind::CloneDivergence), self.build_trajectory(&path)));
        };
        let mut rollout = Rollout { baseline, outlasts_freeze, ..Rollout::new(run, path, features.clone()) };
        let alternative_policy = self.rng.pick(&InputPolicy::ALL).copied().filter(|_| self.rng.chance(25));
        let start_tick = self.ticks_played;
        self.run_catching_panic(&mut rollout, |explorer, rollout| {
            explorer.run_rollout(rollout, alternative_policy.unwrap_or(plan.tactic.policy))
        })?;
        self.selector.scope_usage.record_rollout(&self.extractor, &features, self.ticks_played - start_tick);
        Ok(rollout)
    }

    /// Runs `operation`, converting a panic to a fault, and attaches the trajectory of `rollout` to any search result.
    fn run_catching_panic(
        &mut self,
        rollout: &mut Rollout,
        operation: impl FnOnce(&mut Self, &mut Rollout) -> Result<(), SearchResult>,
    ) -> Result<(), (SearchResult, Trajectory)> {
        let outcome = catch_panic(|| operation(self, rollout)).unwrap_or(Err(SearchResult::Fault(FaultKind::Panic)));
        outcome.map_err(|result| (result, self.build_trajectory(&rollout.path.new_child(&rollout.actions))))
    }

    /// Applies gestures from `policy` until several in a row add no cell to the archive.
    ///
    /// That limit is random. A rollout keeps `outlasts_freeze` only if it starts in a frozen state.
    fn run_rollout(&mut self, rollout: &mut Rollout, policy: InputPolicy) -> Result<(), SearchResult> {
        let start_tick = rollout.run.ticks();
        let max_idle_gestures = 2 << self.rng.bits().trailing_zeros().min(5);
        let mut idle_gestures = 0;
        for _ in 0..MAX_ROLLOUT_GESTURES {
            let first_action = rollout.actions.len();
            policy.generate_gesture(&rollout.run, &mut self.rng, &mut rollout.actions);
            for action in &rollout.actions[first_action..] {
                self.ticks_played += u64::from(action.ticks());
                match action.apply_to(&mut rollout.run, &self.starts[rollout.path.start_index].fixed_options) {
                    Ok(()) => {}
                    Err(StopReason::InvariantViolated) => return Err(SearchResult::Fault(FaultKind::Invariant)),
                    Err(StopReason::InputRejected) => return Ok(()),
                }
            }
            let always_render = self.rng.below(16) == 0;
            let is_archived = self.evaluate_state(rollout, always_render)?;
            let frozen_ticks = rollout.run.ticks() - rollout.last_change_tick;
            rollout.outlasts_freeze &= frozen_ticks > 0 || rollout.run.ticks() - start_tick > MIN_FREEZE_TICKS;
            let is_waiting = rollout.outlasts_freeze && (1..FREEZE_TIMEOUT_TICKS).contains(&frozen_ticks);
            idle_gestures = if is_archived { 0 } else { idle_gestures + u32::from(!is_waiting) };
            if idle_gestures >= max_idle_gestures || rollout.run.ticks() > MAX_TICK_COUNT / 2 {
                break;
            }
        }
        Ok(())
    }

    /// Archives the current state of `rollout` if it is new, and returns whether it did.
    ///
    /// Rendering is expensive. Unless `always_render` is set, it renders only when the state's novelty score is at
    /// least 1, with probability 30% when the state has no volatile features, or when goldens need a rare screen.
    fn evaluate_state(&mut self, rollout: &mut Rollout, always_render: bool) -> Result<bool, SearchResult> {
        let state = rollout.run.state();
        let ticks = rollout.run.ticks();
        let goal_distance = GoalDistance::new(self.until, &state);
        if goal_distance.total() == 0.0 && !self.until.is_empty() {
            return Err(SearchResult::Goal);
        }
        let features = self.extractor.extract_features(&state, rollout.run.cart().players());
        // A long wait would make every number appear stable.
        let is_waiting = rollout.outlasts_freeze && features == rollout.features;
        let is_title = rollout.run.cart().is_title();
        let mut novelty =
            if is_waiting { 0.0 } else { self.extractor.update_stats(&rollout.features, &features, is_title) };
        let (stage, mut keys) = self.extractor.compute_cell_keys(rollout.path.start_index, &features);
        let has_no_keys = keys.is_empty();
        if has_no_keys {
            keys.push(stage);
        }
        let mut lookup = self.archive.look_up(&keys, ticks);
        let is_rare_screen = self.screen_corpus.is_some()
            && self.frame_novelty.is_sample_due(self.extractor.compute_screen_key(&features), &mut self.rng);
        if always_render || is_rare_screen || novelty >= 1.0 || has_no_keys && self.rng.chance(30) {
            let sample = self.frame_novelty.sample_frame(&rollout.run, stage);
            novelty = novelty.max(f32::from(sample.has_new_line));
            if lookup == ArchiveLookup::Known && sample.has_new_block && (has_no_keys || self.rng.chance(10)) {
                lookup = ArchiveLookup::New;
            }
            if let Some(screen_corpus) = &mut self.screen_corpus {
                screen_corpus.insert_screen(
                    ScreenSignature::new(&state, sample.lines),
                    sample.has_new_line,
                    ticks,
                    || rollout.path.new_child(&rollout.actions),
                );
            }
        }
        if goal_distance.total() < self.closest.0 {
            self.closest = (goal_distance.total(), state);
            novelty += 1.0;
        } else if goal_distance.total() == self.closest.0 && state.entries().len() > self.closest.1.entries().len() {
            // If the goal's name is mistyped, the report lists these names, and a game has more than its title.
            self.closest.1 = state;
        }
        if novelty > 0.0 {
            self.selector.record_novel_step(&rollout.features, &features, goal_distance, novelty);
        }
        let is_below_baseline =
            rollout.baseline.is_some_and(|(plan, baseline)| plan.compute_fitness(goal_distance, &features) < baseline);
        if features != rollout.features {
            rollout.last_change_tick = ticks;
        }
        rollout.features = features;
        rollout.novelty += novelty;
        if (lookup == ArchiveLookup::Known || is_below_baseline) && novelty == 0.0 {
            return Ok(false);
        }
        rollout.path = rollout.path.new_child(&std::mem::take(&mut rollout.actions));
        if novelty >= 1.0 {
            self.latest_novel_path = rollout.path.clone();
        }
        let cell = ArchiveCell {
            ticks,
            path: rollout.path.clone(),
            features: rollout.features.clone(),
            goal_distance,
            visit_count: 0,
            is_novel: novelty > 0.0,
            is_milestone: novelty >= 1.0,
        };
        rollout.added_cells.push(self.archive.insert_cell(cell, &rollout.run, &keys, lookup));
        Ok(true)
    }

    fn build_trajectory(&self, path: &PathNode) -> Trajectory {
        Trajectory { actions: path.collect_actions(), ..self.starts[path.start_index].clone() }
    }

    /// Returns the trajectory to the most recent novel state, which is usually late in the game.
    pub(in crate::playtest) fn build_latest_novel_trajectory(&self) -> Trajectory {
        self.build_trajectory(&self.latest_novel_path)
    }

    /// Returns screens that cover the corpus, each with the trajectory that reaches it.
    pub(in crate::playtest) fn list_screens(&self) -> impl Iterator<Item = (ScreenSignature, Trajectory)> {
        self.screen_corpus
            .iter()
            .flat_map(ScreenCorpus::select_screens)
            .map(|(signature, path)| (signature.clone(), self.build_trajectory(path)))
    }
}

impl Rollout {
    fn new(run: CartRun, path: Rc<PathNode>, features: Vec<Feature>) -> Self {
        let last_change_tick = run.ticks();
        Self {
            run,
            path,
            last_change_tick,
            outlasts_freeze: false,
            actions: Vec::new(),
            features,
            added_cells: Vec::new(),
            novelty: 0.0,
            baseline: None,
        }
    }
}
