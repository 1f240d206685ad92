//! Selects goldens from the screen corpus by greedy set cover over phases and source lines with draw calls.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use oxcade_console::capture::encode_png;
use oxcade_core::runtime_api::{BootConfig, Cartridge};
use oxcade_core::{Problem, Screen};
use oxcade_runtime::CartRun;
use oxcade_runtime::catch_panic::catch_panic;

use super::explore::{InputAction, ScreenSignature, SourceLine, Trajectory, select_covering_screens, trace_lines};
use super::memory::MemoryLimit;
use super::minimize::Minimizer;
use super::script_check::play_script;
use super::shrink;
use crate::state_log::record_state_log;

const MINIMIZE_TICK_BUDGET: u64 = 150_000;
const SCRIPT_COMMENT: &str = "# Found by playtest --goldens.\n";

/// A generated golden test: a script and the image of its last frame.
#[derive(Clone, Debug)]
pub struct Golden {
    /// The cart id, the phase and, if needed for uniqueness, a source file's stem: `snake-lost-panels`.
    pub name: String,
    /// The script, including its header.
    pub script: String,
    /// The last frame, encoded as a PNG.
    pub png: Vec<u8>,
    /// The text of its `.state` file.
    pub state_log: String,
    /// The source lines that draw the last frame.
    pub lines: BTreeSet<SourceLine>,
}

/// Selects from `screens` a set that covers their lines and phases, and minimizes the trajectory of each.
pub(super) fn select_goldens(
    carts: &[Cartridge],
    cartridge: Cartridge,
    screens: Vec<&(ScreenSignature, Trajectory)>,
    memory_limit: MemoryLimit,
) -> Result<Vec<Golden>, Problem> {
    let mut screens: Vec<_> = screens.into_iter().map(|(signature, trajectory)| (signature, trajectory)).collect();
    screens.sort_by_cached_key(|(_, trajectory)| shrink::count_ticks(&trajectory.actions));
    let minimizer = Minimizer { cartridge, tick_budget: MINIMIZE_TICK_BUDGET, memory_limit };
    let mut goldens = Vec::<Golden>::new();
    let mut phases = BTreeSet::new();
    let mut covered = BTreeSet::new();
    let mut practice_candidates = Vec::new();
    for (signature, trajectory) in select_covering_screens(screens) {
        let new_lines: BTreeSet<SourceLine> = signature.lines.difference(&covered).copied().collect();
        let minimized = minimizer.minimize(trajectory, &|end, screen| {
            let actual =
                end.map(|run| ScreenSignature::new(&run.state(), trace_lines(screen, |screen| run.draw(screen))));
            actual.is_ok_and(|actual| actual.name == signature.name && actual.lines.is_superset(&signature.lines))
        });
        let detail = if phases.insert(signature.name.clone()) { "" } else { find_dominant_file(&new_lines) };
        let parts = [
            cartridge.info.id,
            &signature.name,
            if detail == signature.name || detail == cartridge.info.id { "" } else { detail },
        ];
        let stem = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
        let mut names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
        let name = names.find(|name| goldens.iter().all(|golden| golden.name != *name)).unwrap_or(stem);
        let script = format!("{SCRIPT_COMMENT}{}", minimized.to_episode(cartridge).to_script());
        covered.extend(new_lines);
        practice_candidates.push((format!("{name}-practice"), minimized));
        goldens.push(Golden::render(carts, name, script, signature.lines.clone(), memory_limit)?);
    }
    for (name, trajectory) in practice_candidates {
        if let Ok(Some((practice, lines))) = catch_panic(|| replay_as_practice(cartridge, &trajectory))
            && !lines.is_subset(&covered)
        {
            covered.extend(&lines);
            let script = format!("{SCRIPT_COMMENT}{}", practice.to_episode(cartridge).to_script());
            goldens.push(Golden::render(carts, name, script, lines, memory_limit)?);
        }
    }
    let cover_lines = collect_cover_lines(cartridge);
    // A program with one cart has no picker.
    if carts.len() > 1 && !goldens.is_empty() && !cover_lines.is_subset(&covered) {
        let cart_index = carts.iter().take_while(|cart| cart.info.id != cartridge.info.id).count();
        let script = format!("{SCRIPT_COMMENT}{}", "tap right\n".repeat(cart_index));
        goldens.push(Golden::render(carts, format!("{}-cover", cartridge.info.id), script, cover_lines, memory_limit)?);
    }
    Ok(goldens)
}

impl Golden {
    fn render(
        carts: &[Cartridge],
        name: String,
        script: String,
        lines: BTreeSet<SourceLine>,
        memory_limit: MemoryLimit,
    ) -> Result<Self, Problem> {
        let mut player = play_script(carts, &script, memory_limit)?;
        let png = encode_png(player.console()?.draw(), 1, None);
        let state_log = record_state_log(&mut player, &script)?;
        Ok(Self { name, script, png, state_log, lines })
    }
}

/// Returns `trajectory` with each game marked as practice, as a rewind does, and the lines that draw its last frame.
fn replay_as_practice(cartridge: Cartridge, trajectory: &Trajectory) -> Option<(Trajectory, BTreeSet<SourceLine>)> {
    let (mut run, _) = CartRun::new(cartridge, &trajectory.boot).ok()?;
    let mut actions = Vec::new();
    for &action in &trajectory.actions {
        let mark = (run.is_game_in_progress() && !run.is_practice()).then_some(InputAction::MarkPractice);
        for action in mark.into_iter().chain([action]) {
            action.apply_to(&mut run, &trajectory.fixed_options).ok()?;
            actions.push(action);
        }
    }
    let lines = trace_lines(&mut Screen::new(), |screen| run.draw(screen));
    Some((Trajectory { actions, ..trajectory.clone() }, lines))
}

/// Returns the source lines that draw the picker's preview of `cartridge`, or none if it panics.
fn collect_cover_lines(cartridge: Cartridge) -> BTreeSet<SourceLine> {
    let trace_cover = || {
        let (run, _) = CartRun::new(cartridge, &BootConfig::default()).ok()?;
        Some(trace_lines(&mut Screen::new(), |screen| run.draw_cover(screen)))
    };
    catch_panic(trace_cover).ok().flatten().unwrap_or_default()
}

/// Returns the stem of the file with the most entries in `lines`, or `""` if that is `main`, `mod` or `lib`.
fn find_dominant_file(lines: &BTreeSet<SourceLine>) -> &'static str {
    let mut counts = BTreeMap::new();
    for (file, _) in lines {
        *counts.entry(*file).or_insert(0) += 1;
    }
    let file =
        counts.into_iter().max_by_key(|&(_, count)| count).and_then(|(file, _)| Path::new(file).file_stem()?.to_str());
    file.filter(|file| !["main", "mod", "lib"].contains(file)).unwrap_or_default()
}
