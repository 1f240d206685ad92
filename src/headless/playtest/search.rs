//! Runs one explorer per worker thread, and converts their results to minimized scripts.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use oxcade_console::find_cart;
use oxcade_console::script::ScriptPlayer;
use oxcade_core::runtime_api::Cartridge;
use oxcade_core::{Problem, Rng, State};
use oxcade_runtime::script::ScriptHeader;

use super::explore::{Explorer, ScreenSignature, SearchResult, Trajectory};
use super::fault::{Failure, Fault, FaultKind};
use super::goldens::{self, Golden};
use super::memory::MemoryLimit;
use super::minimize::Minimizer;
use super::progress::{ProgressCallback, ProgressEvent};
use super::random::shrink_failure;
use super::script_check::{RENDER_INTERVAL, check_script_without_delay, play_script};
use super::starts::{create_start, create_varied_starts};
use crate::Condition;

/// The number of workers. It is fixed, so that the result does not depend on the core count.
const WORKER_COUNT: u64 = 2;
/// A worker stops after this many ticks if a condition's path has not resolved, as the name is probably misspelled.
const UNKNOWN_NAME_TICK_LIMIT: u64 = 1_000_000;
const MINIMIZE_TICK_BUDGET: u64 = 4_000_000;

/// The configuration of a search. Every search stops at the first fault.
#[derive(Clone, Debug, Default)]
pub struct SearchConfig {
    /// The maximum number of ticks, over all workers.
    pub max_ticks: u64,
    /// The maximum wall-clock duration.
    pub timeout: Option<Duration>,
    /// The goal: the search stops when all conditions hold on one tick. With a goal, options are not randomized.
    pub until: Vec<Condition>,
    /// Whether to generate goldens from the screens that were rendered.
    pub collects_goldens: bool,
    /// The limit for cached clones of the cart. It affects the speed, and never the result.
    pub memory_limit: MemoryLimit,
}

/// A minimized script that satisfies the goal conditions.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The script, including its header.
    pub script: String,
    /// The number of input lines before minimization.
    pub original_line_count: usize,
    /// The number of input lines in `script`.
    pub line_count: usize,
    /// The duration of the script in ticks.
    pub ticks: u32,
}

/// The outcome of a search.
#[derive(Clone, Debug)]
pub enum SearchOutcome {
    /// A fault was detected.
    Failed(Failure),
    /// The goal was reached. The goldens are empty unless they were requested.
    Reached(Solution, Vec<Golden>),
    /// The tick limit or the timeout was reached.
    Exhausted {
        /// The state with the smallest goal distance.
        closest: State,
        /// The generated goldens, if they were requested.
        goldens: Vec<Golden>,
    },
}

/// The output of one worker thread.
struct WorkerResult {
    /// The result that stopped the worker, with its rank. The result with the lowest rank is reported.
    result: Option<(u64, SearchResult, Trajectory)>,
    closest: (f64, State),
    latest_novel_trajectory: Trajectory,
    screens: Vec<(ScreenSignature, Trajectory)>,
}

impl SearchConfig {
    /// The default tick limit of `playtest --goldens`.
    pub const DEFAULT_GOLDEN_TICKS: u64 = 8_000_000;

    /// Creates a search for faults only, limited to `max_ticks` ticks.
    pub fn new(max_ticks: u64) -> Self {
        Self { max_ticks, ..Self::default() }
    }

    /// Searches the cart that `flags` names. Unless the timeout expires, the result depends only on the seed.
    pub fn run(
        &self,
        carts: &[Cartridge],
        flags: &ScriptHeader,
        progress: ProgressCallback,
    ) -> Result<SearchOutcome, Problem> {
        ScriptPlayer::new(carts, flags.clone()).console()?;
        let missing_cart =
            || Problem::new("this needs a cart").hint(format!("name one, such as '{}'", carts[0].info.id));
        let cartridge = carts[find_cart(carts, flags.cart.as_ref().ok_or_else(missing_cart)?)?];
        let first_result_rank = &AtomicU64::new(u64::MAX);
        let workers: Vec<WorkerResult> = std::thread::scope(|scope| {
            let spawn_worker = |worker_index| {
                scope.spawn(move || self.run_worker(cartridge, flags, worker_index, first_result_rank, progress))
            };
            let threads: Vec<_> = (0..WORKER_COUNT).map(spawn_worker).collect();
            threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        progress(ProgressEvent::Minimizing);
        let minimizer = Minimizer { cartridge, tick_budget: MINIMIZE_TICK_BUDGET, memory_limit: self.memory_limit };
        let goldens = |workers: &[WorkerResult]| {
            goldens::select_goldens(
                carts,
                cartridge,
                workers.iter().flat_map(|worker| &worker.screens).collect(),
                self.memory_limit,
            )
        };
        let results = workers
            .iter()
            .enumerate()
            .filter_map(|(worker_index, worker)| Some((worker.result.as_ref()?, worker_index)));
        Ok(match results.min_by_key(|(result, _)| result.0) {
            Some(((_, SearchResult::Fault(kind), trajectory), _)) => {
                SearchOutcome::Failed(minimize_failure(carts, minimizer, trajectory, *kind))
            }
            // The other worker's progress depends on thread scheduling, so its screens are excluded.
            Some(((_, SearchResult::Goal, trajectory), worker_index)) => {
                match self.build_solution(carts, minimizer, trajectory) {
                    Some(solution) => SearchOutcome::Reached(solution, goldens(&workers[worker_index..=worker_index])?),
                    None => SearchOutcome::Failed(build_divergence_failure(cartridge, trajectory)),
                }
            }
            None => {
                for episode in workers.iter().map(|worker| worker.latest_novel_trajectory.to_episode(cartridge)) {
                    if let Some(fault) = check_script_without_delay(carts, &episode.to_script(), RENDER_INTERVAL) {
                        return Ok(SearchOutcome::Failed(shrink_failure(carts, flags, episode, fault)));
                    }
                }
                let closest =
                    workers.iter().map(|worker| &worker.closest).min_by(|left, right| left.0.total_cmp(&right.0));
                SearchOutcome::Exhausted {
                    closest: closest.map(|closest| closest.1.clone()).unwrap_or_default(),
                    goldens: goldens(&workers)?,
                }
            }
        })
    }

    /// Runs one explorer. Results are ranked by ticks played, so it continues until it cannot beat `first_result_rank`.
    fn run_worker(
        &self,
        cartridge: Cartridge,
        flags: &ScriptHeader,
        worker_index: u64,
        first_result_rank: &AtomicU64,
        progress: ProgressCallback,
    ) -> WorkerResult {
        let seed = flags.seed.unwrap_or(0);
        let started = Instant::now();
        let tick_limit = self.max_ticks.div_ceil(WORKER_COUNT);
        let mut rng = Rng::new(seed.wrapping_mul(WORKER_COUNT).wrapping_add(worker_index));
        let mut explorer = Explorer::new(cartridge, rng.bits(), &self.until, self.collects_goldens, self.memory_limit);
        let mut starts = vec![create_start(cartridge.info, flags, 0)];
        // In a search for faults, worker 0 goes deep with the default options, as most players do.
        if self.until.is_empty() && (worker_index > 0 || self.collects_goldens) {
            starts.extend(create_varied_starts(cartridge.info, flags, &mut rng));
        }
        let mut found = starts.into_iter().try_for_each(|start| explorer.add_start(start));
        let mut reported_distance = f64::INFINITY;
        let rank = |explorer: &Explorer| explorer.ticks_played * WORKER_COUNT + worker_index;
        let has_unknown_name = |explorer: &Explorer| {
            explorer.ticks_played > UNKNOWN_NAME_TICK_LIMIT
                && self.until.iter().any(|condition| condition.path.resolve(&explorer.closest.1).is_none())
        };
        while found.is_ok()
            && explorer.ticks_played < tick_limit
            && rank(&explorer) < first_result_rank.load(Ordering::Relaxed)
            && self.timeout.is_none_or(|timeout| started.elapsed() < timeout)
            && !has_unknown_name(&explorer)
        {
            let before = explorer.ticks_played;
            found = explorer.run_plan(tick_limit);
            if explorer.closest.0 < reported_distance {
                reported_distance = explorer.closest.0;
                progress(ProgressEvent::Closest { distance: reported_distance, state: &explorer.closest.1 });
            }
            progress(ProgressEvent::Ticks(explorer.ticks_played - before));
        }
        let result = found.err().map(|(result, trajectory)| (rank(&explorer), result, trajectory));
        if let Some((result_rank, ..)) = &result {
            first_result_rank.fetch_min(*result_rank, Ordering::Relaxed);
        }
        WorkerResult {
            result,
            latest_novel_trajectory: explorer.build_latest_novel_trajectory(),
            screens: explorer.list_screens().collect(),
            closest: explorer.closest,
        }
    }

    /// Minimizes `trajectory`. Returns `None` if the resulting script does not satisfy the goal on a full console.
    fn build_solution(&self, carts: &[Cartridge], minimizer: Minimizer, trajectory: &Trajectory) -> Option<Solution> {
        let meets_goal = |state: State| self.until.iter().all(|condition| condition.is_satisfied_by(&state));
        let minimized = minimizer.minimize(trajectory, &|end, _| end.is_ok_and(|run| meets_goal(run.state())));
        let goal: Vec<_> = self.until.iter().map(Condition::to_string).collect();
        let script = format!(
            "# Reaches {}.\n{}",
            goal.join(" and ").replace(char::is_control, " "),
            minimized.to_episode(minimizer.cartridge).to_script()
        );
        let mut console = play_script(carts, &script, self.memory_limit).ok()?.into_console()?;
        let original_line_count = trajectory.actions.len();
        let line_count = minimized.actions.len();
        let ticks = console.ticks();
        meets_goal(console.state()).then_some(Solution { script, original_line_count, line_count, ticks })
    }
}

fn minimize_failure(carts: &[Cartridge], minimizer: Minimizer, trajectory: &Trajectory, kind: FaultKind) -> Failure {
    let cartridge = minimizer.cartridge;
    let minimized = minimizer.minimize(trajectory, &|end, screen| match end {
        // A panic in `draw` or `state` calls this predicate again with `Err(FaultKind::Panic)`.
        Ok(run) => {
            run.draw(screen);
            run.state();
            false
        }
        Err(found) => found == kind,
    });
    let episode = minimized.to_episode(cartridge);
    match check_script_without_delay(carts, &episode.to_script(), RENDER_INTERVAL) {
        Some(fault) => Failure::new(fault, &episode, trajectory.actions.len()),
        None => build_divergence_failure(cartridge, trajectory),
    }
}

/// Reports that `trajectory` gives a different result from a new boot than it gave from archived clones.
fn build_divergence_failure(cartridge: Cartridge, trajectory: &Trajectory) -> Failure {
    let message = "this input gives a different result from a new boot than from a snapshot".into();
    Failure::new(
        Fault { kind: FaultKind::CloneDivergence, message },
        &trajectory.to_episode(cartridge),
        trajectory.actions.len(),
    )
}
