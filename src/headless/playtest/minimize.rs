//! Minimizes the explorer's trajectories, which can have thousands of actions.

use oxcade_core::runtime_api::Cartridge;
use oxcade_core::{Screen, State};
use oxcade_runtime::CartRun;
use oxcade_runtime::catch_panic::catch_panic;

use super::explore::{InputAction, StopReason, Trajectory};
use super::fault::FaultKind;
use super::fixed_options::FixedOptions;
use super::memory::{MemoryLimit, RunCache};
use super::shrink::{self, Shrinkable};

/// The number of actions between the snapshots from which trials resume.
const SNAPSHOT_INTERVAL: usize = 16;
/// An action is assumed to have no effect if the state is the same without it after this many actions.
const LOOKAHEAD_ACTIONS: usize = 10;
/// The number of ineffective actions that are removed before the whole trajectory is verified.
const REMOVAL_BATCH_SIZE: usize = 16;

impl Shrinkable for InputAction {
    fn from_wait(ticks: u32) -> Self {
        InputAction::Wait(ticks)
    }

    fn as_wait(&self) -> Option<u32> {
        if let InputAction::Wait(ticks) = *self { Some(ticks) } else { None }
    }

    fn ticks(&self) -> u32 {
        InputAction::ticks(*self)
    }
}

/// Decides whether a candidate is acceptable, given its final run or the kind of fault that stopped it.
type AcceptPredicate<'a> = &'a dyn Fn(Result<&CartRun, FaultKind>, &mut Screen) -> bool;

/// Runs candidate action sequences, resuming from a snapshot of the prefix shared with the previous candidate.
struct TrialRunner<'a> {
    accepts: AcceptPredicate<'a>,
    previous_actions: Vec<InputAction>,
    first_run: CartRun,
    fixed_options: FixedOptions,
    /// Runs after a prefix of `previous_actions`, by the length of that prefix.
    snapshots: RunCache,
    screen: Screen,
    ticks_left: u64,
}

impl<'a> TrialRunner<'a> {
    fn new(minimizer: Minimizer, trajectory: &Trajectory, accepts: AcceptPredicate<'a>) -> Option<Self> {
        let (first_run, _) = catch_panic(|| CartRun::new(minimizer.cartridge, &trajectory.boot)).ok()?.ok()?;
        Some(Self {
            accepts,
            previous_actions: Vec::new(),
            first_run,
            fixed_options: trajectory.fixed_options.clone(),
            snapshots: RunCache::new(minimizer.memory_limit),
            screen: Screen::new(),
            ticks_left: minimizer.tick_budget,
        })
    }

    /// Runs `actions` and applies the predicate. Returns false once the tick budget is exhausted.
    fn is_accepted(&mut self, actions: &[InputAction]) -> bool {
        if self.ticks_left == 0 {
            return false;
        }
        let common_length =
            actions.iter().zip(&self.previous_actions).take_while(|(left, right)| left == right).count();
        let prefix_length = common_length - common_length % SNAPSHOT_INTERVAL;
        self.snapshots.retain_keys(|length| length <= prefix_length);
        actions.clone_into(&mut self.previous_actions);
        // The prefix is free even if it must be replayed, so that the result does not depend on what is cached.
        let (prefix, suffix) = actions.split_at(prefix_length);
        self.ticks_left = self.ticks_left.saturating_sub(u64::from(shrink::count_ticks(suffix)) + 100);
        let result = catch_panic(|| {
            let mut run = self.restore_run(prefix)?;
            apply_actions(&mut run, suffix, &self.fixed_options)?;
            Ok((self.accepts)(Ok(&run), &mut self.screen))
        });
        match result {
            Ok(Ok(is_accepted)) => is_accepted,
            Ok(Err(StopReason::InputRejected)) => false,
            Ok(Err(StopReason::InvariantViolated)) => (self.accepts)(Err(FaultKind::Invariant), &mut self.screen),
            Err(_) => (self.accepts)(Err(FaultKind::Panic), &mut self.screen),
        }
    }

    /// Returns the run after `prefix`, whose length is a multiple of [`SNAPSHOT_INTERVAL`].
    fn restore_run(&mut self, prefix: &[InputAction]) -> Result<CartRun, StopReason> {
        let mut lengths = (1..=prefix.len()).rev().step_by(SNAPSHOT_INTERVAL);
        let cached = lengths.find_map(|length| Some((length, self.snapshots.clone_run(length)?)));
        let (mut length, mut run) = cached.unwrap_or_else(|| (0, self.first_run.clone()));
        for chunk in prefix[length..].chunks(SNAPSHOT_INTERVAL) {
            apply_actions(&mut run, chunk, &self.fixed_options)?;
            length += SNAPSHOT_INTERVAL;
            self.snapshots.insert_run(length, &run);
        }
        Ok(run)
    }

    /// Applies `actions` to `run`, and returns false if one of them panics or stops early.
    fn try_apply(&self, run: &mut CartRun, actions: &[InputAction]) -> bool {
        catch_panic(|| apply_actions(run, actions, &self.fixed_options)) == Ok(Ok(()))
    }

    /// Returns the state after applying `actions` to a clone of `run`, or `None` if they do not complete.
    fn simulate_state(&self, run: &CartRun, actions: &[InputAction]) -> Option<State> {
        let mut run = run.clone();
        if !self.try_apply(&mut run, actions) {
            return None;
        }
        catch_panic(|| run.state()).ok()
    }

    /// Replaces ineffective actions with waits, in batches. Most actions are ineffective, so one trial each is too
    /// slow.
    fn remove_ineffective_actions(&mut self, actions: &mut Vec<InputAction>) {
        let mut run = self.first_run.clone();
        let mut start = 0;
        while start < actions.len() {
            let mut candidate = actions.clone();
            let mut probe = run.clone();
            let mut end = start;
            let mut removed_count = 0;
            while end < actions.len() && removed_count < REMOVAL_BATCH_SIZE {
                if candidate[end].as_wait().is_none() {
                    let lookahead = end..actions.len().min(end + LOOKAHEAD_ACTIONS);
                    let state_with_action = self.simulate_state(&probe, &candidate[lookahead.clone()]);
                    candidate[end] = InputAction::Wait(actions[end].ticks());
                    if state_with_action.is_some()
                        && self.simulate_state(&probe, &candidate[lookahead]) == state_with_action
                    {
                        removed_count += 1;
                    } else {
                        candidate[end] = actions[end];
                    }
                }
                self.try_apply(&mut probe, &candidate[end..=end]);
                end += 1;
            }
            if self.is_accepted(&candidate) {
                *actions = candidate;
            }
            self.try_apply(&mut run, &actions[start..end]);
            start = end;
        }
    }
}

fn apply_actions(run: &mut CartRun, actions: &[InputAction], fixed_options: &FixedOptions) -> Result<(), StopReason> {
    actions.iter().try_for_each(|action| action.apply_to(run, fixed_options))
}

fn merge_waits(actions: &mut Vec<InputAction>) {
    actions.retain(|action| *action != InputAction::Wait(0));
    actions.dedup_by(|later, earlier| match (later, earlier) {
        (InputAction::Wait(extra_ticks), InputAction::Wait(ticks)) => {
            *ticks += *extra_ticks;
            true
        }
        _ => false,
    });
}

/// The cart whose trajectories are minimized, and the limits for each.
#[derive(Clone, Copy)]
pub(super) struct Minimizer {
    pub(super) cartridge: Cartridge,
    /// The approximate number of ticks that the trials for one trajectory may simulate.
    pub(super) tick_budget: u64,
    pub(super) memory_limit: MemoryLimit,
}

impl Minimizer {
    /// Returns `trajectory` without the random options and the actions that `accepts` does not need.
    pub(super) fn minimize(self, trajectory: &Trajectory, accepts: AcceptPredicate) -> Trajectory {
        let mut best = trajectory.clone();
        for option_index in (0..best.random_option_count).rev() {
            let mut reduced = Trajectory { random_option_count: best.random_option_count - 1, ..best.clone() };
            reduced.boot.options.remove(option_index);
            if TrialRunner::new(self, &reduced, accepts).is_some_and(|mut trials| trials.is_accepted(&best.actions)) {
                best = reduced;
            }
        }
        if let Some(mut trials) = TrialRunner::new(self, &best, accepts) {
            trials.remove_ineffective_actions(&mut best.actions);
            merge_waits(&mut best.actions);
            shrink::shrink_lines(&mut best.actions, &mut |actions| trials.is_accepted(actions));
        }
        merge_waits(&mut best.actions);
        best
    }
}
