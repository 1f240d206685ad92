//! Queries that track one state value over all ticks of a run.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use oxcade_console::script::ScriptPlayer;
use oxcade_core::{Problem, State};
use oxcade_runtime::script::format_suggestion;
use serde_json::{Value, json};

use crate::{Condition, ValuePath};

/// Returns the first tick at or after `start_tick` whose state satisfies `predicate`.
///
/// It is an error if `path` resolves on no tick that was visited.
fn find_first_tick(
    player: &mut ScriptPlayer,
    path: &ValuePath,
    start_tick: u32,
    mut predicate: impl FnMut(u32, &State) -> bool,
) -> Result<Option<u32>, Problem> {
    let mut found = None;
    let mut path_exists = false;
    let mut names = BTreeSet::new();
    player.replay(&mut |console| {
        if console.ticks() < start_tick && path_exists {
            return ControlFlow::Continue(());
        }
        let tick = console.ticks();
        let state = console.state();
        path_exists = path_exists || path.resolve(&state).is_some();
        if !path_exists {
            names.extend(state.entries().iter().map(|entry| entry.0));
        }
        found = (tick >= start_tick && predicate(tick, &state)).then_some(tick);
        if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    if path_exists {
        return Ok(found);
    }
    let path = path.to_string();
    let names = Vec::from_iter(names);
    let hint =
        if names.is_empty() { "add values in Cart::state".into() } else { format_suggestion(&path, "names", &names) };
    Err(Problem::new(format!("this run has no value called {}", Problem::quote(&path))).hint(hint))
}

/// Answers `ask until CONDITION` with the first tick that satisfies `condition`.
pub(super) fn find_condition_tick(player: &mut ScriptPlayer, condition: &Condition) -> Result<Value, Problem> {
    Ok(json!({ "tick": find_first_tick(player, &condition.path, 0, |_, state| condition.is_satisfied_by(state))? }))
}

/// Answers `ask change NAME` with the next tick on which the value at `path` differs from its current value.
pub(super) fn find_next_change(player: &mut ScriptPlayer, path: &ValuePath) -> Result<Value, Problem> {
    let console = player.console()?;
    let tick = console.ticks();
    let current_value = path.resolve(&console.state());
    Ok(json!({ "tick": find_first_tick(player, path, tick + 1, |_, state| path.resolve(state) != current_value)? }))
}

/// Answers `ask chart NAME` with a point for each change. A boolean maps to 0 or 1, and an array to its length.
pub(super) fn collect_chart_points(player: &mut ScriptPlayer, path: &ValuePath) -> Result<Value, Problem> {
    let mut points: Vec<(u32, Value)> = Vec::new();
    find_first_tick(player, path, 0, |tick, state| {
        let number = match path.resolve(state) {
            Some(number @ Value::Number(_)) => number,
            Some(Value::Bool(flag)) => u8::from(flag).into(),
            Some(Value::Array(items)) => items.len().into(),
            _ => Value::Null,
        };
        if points.last().is_none_or(|last| last.1 != number) {
            points.push((tick, number));
        }
        false
    })?;
    Ok(json!({ "points": points }))
}
