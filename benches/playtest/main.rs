//! Benchmarks the playtester: `cargo bench --bench playtest -- [goals] [bugs] [goldens] [seek] [memory] [far]`.
//!
//! With no arguments it runs the first four. `memory` measures the peak of the process, so run it alone. `far` searches Snake for ten minutes.

mod drawing_lines;
#[allow(dead_code)]
#[path = "../../examples/hop.rs"]
mod hop;
mod injected_bugs;
mod memory;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use injected_bugs::{BUGS, ENABLED_BUGS, FaultyCart, TRIGGERED_BUGS};
use oxcade_carts::hangman::Hangman;
use oxcade_carts::snake::Snake;
use oxcade_console::script::ScriptPlayer;
use oxcade_core::Rng;
use oxcade_core::runtime_api::Cartridge;
use oxcade_headless::playtest::{ProgressEvent, SearchConfig, SearchOutcome, run_random_episodes};
use oxcade_runtime::script::ScriptHeader;

const MINUTE: Duration = Duration::from_secs(60);
const CARTS: [Cartridge; 3] = [Cartridge::of::<Snake>(), Cartridge::of::<hop::Hop>(), Cartridge::of::<Hangman>()];
const FAULTY_CARTS: [Cartridge; 3] = [
    Cartridge::of::<FaultyCart<Snake>>(),
    Cartridge::of::<FaultyCart<hop::Hop>>(),
    Cartridge::of::<FaultyCart<Hangman>>(),
];

fn main() -> Result<()> {
    let mut arguments: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if arguments.is_empty() {
        arguments = ["goals", "bugs", "goldens", "seek"].map(String::from).into();
    }
    for argument in arguments {
        match argument.as_str() {
            "goals" => measure_goals()?,
            "bugs" => measure_bug_detection()?,
            "goldens" => measure_golden_coverage()?,
            "seek" => measure_seek()?,
            "memory" => memory::measure_memory()?,
            "far" => measure_goal(&create_linear_snake_header(0), &["level>=30"], 10 * MINUTE)?,
            _ => bail!("there is no benchmark called {argument}"),
        }
    }
    Ok(())
}

fn create_header(cart: &str, seed: u64) -> ScriptHeader {
    ScriptHeader { cart: Some(cart.into()), seed: Some(seed), ..ScriptHeader::default() }
}

/// In revision 1, a level is reachable only through the preceding levels. Later revisions unlock every world.
fn create_linear_snake_header(seed: u64) -> ScriptHeader {
    let mut header = create_header("snake", seed);
    header.boot.revision = Some(1);
    header
}

fn create_timed_search(time: Duration) -> SearchConfig {
    SearchConfig { timeout: Some(time), ..SearchConfig::new(u64::MAX) }
}

/// Runs `search`, and returns its result with a summary of the time and ticks used, including minimization.
fn run_search(search: &SearchConfig, carts: &[Cartridge], header: &ScriptHeader) -> Result<(SearchOutcome, String)> {
    let start = Instant::now();
    let ticks = AtomicU64::new(0);
    let count_ticks = |event: ProgressEvent| {
        if let ProgressEvent::Ticks(tick_count) = event {
            ticks.fetch_add(tick_count, Ordering::Relaxed);
        }
    };
    let result = search.run(carts, header, &count_ticks)?;
    Ok((
        result,
        format!("{:.1} s, {:.1} million ticks", start.elapsed().as_secs_f64(), ticks.into_inner() as f64 / 1e6),
    ))
}

fn measure_goal(header: &ScriptHeader, conditions: &[&str], time: Duration) -> Result<()> {
    let until = conditions.iter().map(|condition| condition.parse()).collect::<Result<_, _>>();
    let search = SearchConfig { until: until.map_err(anyhow::Error::msg)?, ..create_timed_search(time) };
    let (result, cost) = run_search(&search, &CARTS, header)?;
    let outcome = match result {
        SearchOutcome::Reached(solution, _) => {
            format!("{} lines, shortened from {}", solution.line_count, solution.original_line_count)
        }
        SearchOutcome::Exhausted { closest, .. } => {
            format!("NOT REACHED; the closest was {:?}", search.until[0].path.resolve(&closest))
        }
        SearchOutcome::Failed(failure) => bail!("{}", failure.script),
    };
    let cart = header.cart.as_deref().unwrap_or_default();
    let revision = header.boot.revision.map(|revision| format!(" revision {revision}")).unwrap_or_default();
    println!("{cart}{revision} {}, seed {}: {cost}; {outcome}", conditions.join(" and "), header.seed.unwrap_or(0));
    Ok(())
}

fn measure_goals() -> Result<()> {
    for seed in 0..3 {
        measure_goal(&create_header("hangman", seed), &["phase=won"], MINUTE)?;
        measure_goal(&create_header("hop", seed), &["won=true"], MINUTE)?;
        measure_goal(&create_header("snake", seed), &["level>=10", "level<=12"], MINUTE)?;
        measure_goal(&create_linear_snake_header(seed), &["level>=10"], MINUTE)?;
    }
    Ok(())
}

fn measure_bug_detection() -> Result<()> {
    let mut found_count = 0;
    for (index, bug) in BUGS.iter().enumerate() {
        ENABLED_BUGS.store(1 << index, Ordering::Relaxed);
        let (result, cost) = run_search(&create_timed_search(MINUTE), &FAULTY_CARTS, &create_header(bug.cart, 0))?;
        let is_found = matches!(result, SearchOutcome::Failed(failure) if failure.fault.message.ends_with(bug.name));
        found_count += u32::from(is_found);
        println!("exploring {}, {}: {} after {cost}", bug.cart, bug.name, if is_found { "found" } else { "MISSED" });
    }
    // Random input does not depend on the enabled bug, so one run per cart covers all of that cart's bugs.
    ENABLED_BUGS.store(0, Ordering::Relaxed);
    TRIGGERED_BUGS.store(0, Ordering::Relaxed);
    for cart in FAULTY_CARTS.map(|cart| cart.info.id) {
        const TICKS: u64 = 500_000;
        let start = Instant::now();
        let mut rounds = 0;
        while start.elapsed() < MINUTE {
            run_random_episodes(&FAULTY_CARTS, &create_header(cart, rounds * TICKS), TICKS, &|_| {})?;
            rounds += 1;
        }
        let is_triggered = |&(index, _): &(usize, _)| TRIGGERED_BUGS.load(Ordering::Relaxed) >> index & 1 == 1;
        let triggered = BUGS.iter().enumerate().filter(is_triggered).filter(|(_, bug)| bug.cart == cart);
        println!(
            "at random in {cart}, {} ticks: {:?}",
            rounds * TICKS,
            triggered.map(|(_, bug)| bug.name).collect::<Vec<_>>()
        );
    }
    println!(
        "of {} bugs, exploring found {found_count} and random input {}",
        BUGS.len(),
        TRIGGERED_BUGS.load(Ordering::Relaxed).count_ones()
    );
    Ok(())
}

fn measure_golden_coverage() -> Result<()> {
    for (cart, source) in [("hop", "examples/hop.rs"), ("hangman", "carts/src/hangman"), ("snake", "carts/src/snake")] {
        let (result, cost) = run_search(
            &SearchConfig { collects_goldens: true, ..SearchConfig::new(SearchConfig::DEFAULT_GOLDEN_TICKS) },
            &CARTS,
            &create_header(cart, 0),
        )?;
        let SearchOutcome::Exhausted { goldens, .. } = result else { bail!("{result:?}") };
        let reached: BTreeSet<_> = goldens.iter().flat_map(|golden| &golden.lines).collect();
        let is_reached = |(file, line): &(String, u32)| {
            reached.iter().any(|location| location.0.ends_with(file) && location.1 == *line)
        };
        let (hit, missed): (Vec<_>, Vec<_>) =
            drawing_lines::find_drawing_lines(source)?.into_iter().partition(is_reached);
        let count = goldens.len();
        let total_count = hit.len() + missed.len();
        println!(
            "{cart}: {count} goldens reach {} of {total_count} drawing lines, {}%; {cost}",
            hit.len(),
            hit.len() * 100 / total_count
        );
        for (file, line) in &missed {
            println!("  missed {file}:{line}");
        }
    }
    Ok(())
}

fn measure_seek() -> Result<()> {
    const HOUR_TICKS: i32 = 60 * 60 * 60;
    let script = "cart snake\n".to_owned() + &"tap a\nwait 119\n".repeat(HOUR_TICKS as usize / 120);
    let mut player = ScriptPlayer::new(&CARTS, ScriptHeader::default());
    let mut rng = Rng::new(0);
    let mut slowest = Duration::ZERO;
    player.play(&script, &mut |_, _| Ok(()))?;
    for _ in 0..500 {
        let start = Instant::now();
        player.play_line(&format!("seek {}", rng.below(HOUR_TICKS)), &mut |_, _| Ok(()))?;
        player.console()?.capture_snapshot();
        slowest = slowest.max(start.elapsed());
    }
    println!("the slowest of 500 seeks in an hour of Snake, with its picture: {slowest:.1?}");
    Ok(())
}
