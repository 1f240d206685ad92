//! A seeded random walk over two whole `Session`s that share their storage and a network.
//!
//! The walk fails on any panic, including a cart panic that the console catches, on a screen with no way back to
//! play, and on a stored result that disagrees with the screen. A failure prints its seed and its latest actions.
//!
//! `OXCADE_WALK_SEEDS=0..500 cargo test --test all random_walk` runs another range of seeds. Coverage is asserted only
//! for a range at least as long as the default, so that one failing seed can be run by itself.

mod actions;
mod coverage;
mod file_pool;
mod gameplay;
mod host;
mod invariants;
mod navigation;
mod pause_rows;
mod selection;
mod world;

use std::ops::Range;
use std::thread;

use actions::run_random_action;
use coverage::Coverage;
use world::{WALK_CARTS, World};

const DEFAULT_SEEDS: Range<u64> = 0..12;
const ACTIONS_PER_SEED: u32 = 400;

fn run_walk(seed: u64) -> Coverage {
    let mut world = World::new(seed, WALK_CARTS);
    for _ in 0..ACTIONS_PER_SEED {
        run_random_action(&mut world);
    }
    navigation::start_daily_game(&mut world);
    world.check_best_replays();
    std::mem::take(&mut world.coverage)
}

fn read_seed_range() -> Range<u64> {
    let Ok(text) = std::env::var("OXCADE_WALK_SEEDS") else { return DEFAULT_SEEDS };
    let range = text.split_once("..").and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
    range.filter(|range| !range.is_empty()).expect("OXCADE_WALK_SEEDS must be a non-empty range such as 0..500")
}

#[test]
fn random_walk_reaches_every_page_and_feature_without_panics_dead_ends_or_wrong_results() {
    let seeds = read_seed_range();
    let mut coverage = Coverage::default();
    let mut failed_seeds = Vec::new();
    let thread_count = thread::available_parallelism().map_or(1, usize::from);
    for batch in Vec::from_iter(seeds.clone()).chunks(thread_count) {
        // A new thread resets the platform's id counter, so that a walk does not depend on the walks before it.
        let walks: Vec<_> = batch.iter().map(|&seed| (seed, thread::spawn(move || run_walk(seed)))).collect();
        for (seed, walk) in walks {
            match walk.join() {
                Ok(walk_coverage) => coverage.merge(walk_coverage),
                Err(_) => failed_seeds.push(seed),
            }
        }
    }
    assert_eq!(failed_seeds, [0; 0], "the walks with these seeds failed");
    println!("{coverage:?}");
    if seeds.count() >= DEFAULT_SEEDS.count() {
        coverage.assert_complete();
    }
}
