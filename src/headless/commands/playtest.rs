//! The `playtest` command: runs the playtester, and saves its results as scripts.

mod progress;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use oxcade_core::runtime_api::Cartridge;
use oxcade_core::{Problem, State};
use oxcade_runtime::script::{ScriptHeader, format_suggestion};
use progress::{format_goal_values, run_with_progress};

use super::BootArgs;
use crate::Condition;
use crate::disk;
use crate::output::print_result;
use crate::playtest::{self, Failure, Fault, Golden, SearchConfig, SearchOutcome};

const DEFAULT_TICKS: u64 = 1_000_000;
const DEFAULT_UNTIL_TICKS: u64 = 40_000_000;

/// The arguments of `playtest`. With no cart, it tests the console's menus and every cart through them.
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("search").multiple(true))]
pub struct PlaytestArgs {
    #[command(flatten)]
    boot: BootArgs,
    /// The maximum number of ticks [default: 1,000,000; with --goldens 8,000,000; with --until 40,000,000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    ticks: Option<u64>,
    /// Search for a state such as 'level>=3' or 'phase=won', and save a script that reaches it. If repeated, all must
    /// hold
    #[arg(long, value_name = "CONDITION", group = "search")]
    until: Vec<Condition>,
    /// Write golden scripts and images that cover the discovered screens to DIR
    #[arg(long, value_name = "DIR", group = "search")]
    goldens: Option<PathBuf>,
    /// Explore for N seconds instead of a number of ticks
    #[arg(long, value_name = "N", group = "search", conflicts_with = "ticks")]
    seconds: Option<u32>,
    /// The output directory for the script that fails or that satisfies --until
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Run the playtest checks on one script, for example to confirm that a fault is fixed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ticks", "search"])]
    script: Option<PathBuf>,
}

pub(crate) fn run_playtest(carts: &[Cartridge], args: &PlaytestArgs) -> Result<(), Problem> {
    let mut flags = args.boot.to_header(carts)?;
    if let Some(path) = &args.script {
        let fault = playtest::check_script(carts, &flags, &disk::read_script(path)?);
        return match fault.map_err(|problem| problem.in_file(path.display()))? {
            Some(fault) => Err(describe_fault(fault, None).in_file(path.display())),
            None => print_result("ok  no fault"),
        };
    }
    if let [only_cart] = carts {
        flags.cart.get_or_insert(only_cart.info.id.into());
    }
    match (&args.until[..], &args.goldens) {
        ([], None) if args.seconds.is_none() => args.find_faults(carts, &flags),
        ([], _) if flags.cart.is_none() => {
            for cart in carts {
                let cart_flags = ScriptHeader { cart: Some(cart.info.id.into()), ..flags.clone() };
                args.run_search(carts, &cart_flags, SearchConfig::DEFAULT_GOLDEN_TICKS)?;
            }
            Ok(())
        }
        ([], _) => args.run_search(carts, &flags, SearchConfig::DEFAULT_GOLDEN_TICKS),
        _ => args.run_search(carts, &flags, DEFAULT_UNTIL_TICKS),
    }
}

fn get_target_name(flags: &ScriptHeader) -> String {
    flags.cart.as_deref().unwrap_or("console").to_lowercase()
}

fn describe_fault(fault: Fault, advice: Option<String>) -> Problem {
    let hints = fault.kind.list_likely_causes().map(String::from).into_iter().chain(advice);
    Problem { hint: hints.reduce(|first, second| format!("{first}\n  {second}")), ..Problem::new(fault.message) }
}

impl PlaytestArgs {
    fn find_faults(&self, carts: &[Cartridge], flags: &ScriptHeader) -> Result<(), Problem> {
        let ticks = self.ticks.unwrap_or(DEFAULT_TICKS);
        match run_with_progress(ticks, &[], |progress| playtest::run_playtest(carts, flags, ticks, progress))? {
            (Some(failure), _) => self.report_failure(flags, failure),
            (None, _) => print_result(format_args!("ok  {}: {ticks} ticks, no fault", get_target_name(flags))),
        }
    }

    fn report_failure(&self, flags: &ScriptHeader, failure: Failure) -> Result<(), Problem> {
        const MAX_PRINTED_LINES: usize = 60;
        failure.script.lines().take(MAX_PRINTED_LINES).try_for_each(print_result)?;
        if failure.script.lines().count() > MAX_PRINTED_LINES {
            print_result("# Truncated. The file has the full script.")?;
        }
        let path = disk::write_new_file(
            &self.out.join(format!("{}-failure.txt", get_target_name(flags))),
            failure.script.as_bytes(),
        )?;
        let before = failure.original_line_count;
        let after = failure.line_count;
        let path = path.display();
        let advice =
            format!("lines of input: {after}, shrunk from {before}; reproduce it with: playtest --script {path}");
        Err(describe_fault(failure.fault, Some(advice)))
    }

    fn run_search(&self, carts: &[Cartridge], flags: &ScriptHeader, default_ticks: u64) -> Result<(), Problem> {
        let search = SearchConfig {
            max_ticks: self.ticks.unwrap_or(if self.seconds.is_some() { u64::MAX } else { default_ticks }),
            timeout: self.seconds.map(|seconds| Duration::from_secs(seconds.into())),
            until: self.until.clone(),
            collects_goldens: self.goldens.is_some(),
            ..SearchConfig::default()
        };
        let (outcome, ticks_played) =
            run_with_progress(search.max_ticks, &self.until, |progress| search.run(carts, flags, progress))?;
        let name = get_target_name(flags);
        let goal = self.until.iter().map(Condition::to_string).collect::<Vec<_>>().join(" and ");
        match outcome {
            SearchOutcome::Failed(failure) => self.report_failure(flags, failure),
            SearchOutcome::Reached(solution, goldens) => {
                let path =
                    disk::write_new_file(&self.out.join(format!("{name}-until.txt")), solution.script.as_bytes())?;
                self.save_goldens(&name, &goldens)?;
                let ticks = solution.ticks;
                let before = solution.original_line_count;
                let after = solution.line_count;
                print_result(format_args!(
                    "ok  {name}: {goal} at tick {ticks}, in {after} lines of input, shortened from {before}"
                ))?;
                print_result(path.display())
            }
            SearchOutcome::Exhausted { closest: closest_state, goldens } => {
                self.save_goldens(&name, &goldens)?;
                if self.until.is_empty() {
                    return print_result(format_args!("ok  {name}: {ticks_played} ticks, no fault"));
                }
                Err(Problem::new(format!("{name} did not reach {goal} in {ticks_played} ticks"))
                    .hint(self.describe_closest_state(&closest_state)))
            }
        }
    }

    /// Formats the hint for a failed `--until` search: the values that the conditions name in `closest_state`.
    fn describe_closest_state(&self, closest_state: &State) -> String {
        let names: Vec<&str> = closest_state.entries().iter().map(|entry| entry.0).collect();
        match format_goal_values(&self.until, closest_state) {
            _ if names.is_empty() => "the cart has no state values; add them in Cart::state".into(),
            Ok(values) => format!("the nearest was {values}; try more --ticks, or another --seed"),
            Err(path) => {
                format!(
                    "no state had a value called {}; {}",
                    Problem::quote(&path),
                    format_suggestion(&path, "names", &names)
                )
            }
        }
    }

    fn save_goldens(&self, name: &str, goldens: &[Golden]) -> Result<(), Problem> {
        let Some(directory) = &self.goldens else { return Ok(()) };
        for golden in goldens {
            print_result(save_golden(directory, golden)?.display())?;
        }
        let lines = goldens.iter().flat_map(|golden| &golden.lines).collect::<BTreeSet<_>>().len();
        print_result(format_args!("ok  {name}: {} goldens, which use {lines} lines of drawing", goldens.len()))
    }
}

/// Saves `golden` in `directory`, unless an identical script is there, and returns the script's path.
///
/// It never overwrites a file, because that would bless an unreviewed change.
fn save_golden(directory: &Path, golden: &Golden) -> Result<PathBuf, Problem> {
    let mut existing_paths = directory.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let has_same_script = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "txt")
            && disk::read_script(path).is_ok_and(|script| script.lines().eq(golden.script.lines()))
    };
    match existing_paths.find(has_same_script) {
        Some(path) => Ok(path),
        None => crate::harness::add_golden(directory, &golden.name, &golden.script, &golden.png, &golden.state_log),
    }
}
