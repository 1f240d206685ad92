//! Describes a replay's failed checksum when no state log can say which value differs.

use std::ops::ControlFlow;

use oxcade_console::script::ScriptPlayer;
use oxcade_core::{Problem, State};
use oxcade_runtime::script::{ScriptParser, ScriptStep};

use super::difference::format_value;
use super::recording::visit_samples;

const MAX_LISTED_VALUE_COUNT: usize = 16;

/// Fails if a checksum of `script`, which `player` has played, did not match. The hint lists the values at its tick.
pub(crate) fn check_checksums(player: &mut ScriptPlayer, script: &str) -> Result<(), Problem> {
    let (Err(problem), Some(&mismatch)) = (player.check_mismatches(), player.mismatches().first()) else {
        return Ok(());
    };
    let mut state = State::default();
    visit_samples(player, |tick, _, sample| {
        if tick < mismatch.tick {
            return ControlFlow::Continue(());
        }
        state = sample.state.clone();
        ControlFlow::Break(())
    })?;
    let mut lines = Vec::from_iter(problem.hint.clone());
    let mut covered_values = Vec::new();
    for name in find_covered_names(script, mismatch.line) {
        let value = state.entries().iter().find(|entry| entry.0 == name).map(|entry| &entry.1);
        let name = name.escape_debug();
        match value {
            Some(_) => covered_values.push(format!("  `{name}` is {}", format_value(value))),
            None => lines.push(format!("the checksum covers `{name}`, which the state does not have now")),
        }
    }
    lines.push("the checksum is one hash of the random number generator, the results and the state values".into());
    if !covered_values.is_empty() {
        lines.push(format!("now, at tick {}:", mismatch.tick));
        let omitted_count = covered_values.len().saturating_sub(MAX_LISTED_VALUE_COUNT);
        lines.extend(covered_values.into_iter().take(MAX_LISTED_VALUE_COUNT));
        lines.extend((omitted_count > 0).then(|| format!("  and {omitted_count} more")));
    }
    lines
        .push("to find the value and the exact tick, have the build that recorded it write its expected state:".into());
    lines.push("  dump --script NAME.replay --out NAME.state".into());
    Err(problem.hint(lines.join("\n  ")))
}

/// Returns the names in the last `covers` line among the first `line_count` lines of `script`.
fn find_covered_names(script: &str, line_count: usize) -> Vec<String> {
    let mut parser = ScriptParser::default();
    let mut steps = Vec::new();
    let mut names = Vec::new();
    for line in script.lines().take(line_count) {
        if parser.parse_line(line, &mut steps).is_ok()
            && let Some(ScriptStep::Covers(covered_names)) = steps.pop()
        {
            names = covered_names;
        }
    }
    names
}
