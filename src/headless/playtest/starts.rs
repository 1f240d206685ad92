//! The boot configurations from which a playtest starts.

use oxcade_core::runtime_api::BootConfig;
use oxcade_core::{Info, Opt, Rng};
use oxcade_runtime::Day;
use oxcade_runtime::script::ScriptHeader;

use super::explore::Trajectory;
use super::fixed_options::FixedOptions;

/// The number of random option sets in [`create_varied_starts`].
const OPTION_SET_COUNT: u64 = 24;
/// The days since 1970 from which the seed selects a daily game: the year 2027.
const DAILY_DAYS: std::ops::RangeInclusive<i32> = 20_819..=21_183;

/// Returns the configuration in `flags` with `seed`. It names its revision, so that its script outlasts a rules change.
pub(super) fn create_boot(info: &Info, flags: &ScriptHeader, seed: u64) -> BootConfig {
    BootConfig { seed, revision: flags.boot.revision.or(Some(info.revision)), ..flags.boot.clone() }
}

/// Prepends a random value for each option of `info` that `boot` does not set, and returns how many it added.
pub(super) fn add_random_options(boot: &mut BootConfig, info: &Info, rng: &mut Rng) -> usize {
    let fixed_options = FixedOptions::new(info, &boot.options);
    let randomize =
        |option: &Opt| (option.key.to_owned(), option.display_value(rng.range(option.min..=option.max)).to_string());
    let random_options: Vec<_> =
        info.options.iter().map(randomize).filter(|(key, _)| !fixed_options.contains(key)).collect();
    let count = random_options.len();
    boot.options.splice(..0, random_options);
    count
}

/// Returns the start that `flags` describes, with `seed_offset` added to its seed. A daily game has its day's seed.
pub(super) fn create_start(info: &Info, flags: &ScriptHeader, seed_offset: u64) -> Trajectory {
    let seed = flags.seed.unwrap_or(0).wrapping_add(seed_offset);
    let seed = flags.boot.day.map_or(seed, |day| Day::from_epoch_days(day).seed());
    Trajectory {
        boot: Box::new(create_boot(info, flags, seed)),
        random_option_count: 0,
        fixed_options: FixedOptions::new(info, &flags.boot.options),
        actions: Vec::new(),
    }
}

/// Returns starts with random options, and a daily game if the cart has one and that overrides nothing in `flags`.
pub(super) fn create_varied_starts(info: &Info, flags: &ScriptHeader, rng: &mut Rng) -> Vec<Trajectory> {
    let create_random_start = |seed_offset| {
        let mut start = create_start(info, flags, seed_offset);
        start.random_option_count = add_random_options(&mut start.boot, info, rng);
        start
    };
    let mut starts: Vec<_> = (1..=OPTION_SET_COUNT).map(create_random_start).collect();
    if info.has_scores && flags.boot.day.is_none() && flags.boot.options.is_empty() && flags.boot.file.is_none() {
        let mut daily_flags = flags.clone();
        daily_flags.boot.day = Some(rng.range(DAILY_DAYS));
        starts.push(create_start(info, &daily_flags, 0));
    }
    starts
}
