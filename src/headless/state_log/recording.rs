//! Records the state log of a script by replaying its input.

use std::ops::ControlFlow;

use oxcade_console::Console;
use oxcade_console::script::ScriptPlayer;
use oxcade_core::{Problem, State};
use oxcade_runtime::MAX_FILE_SIZE;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::encoding::{ABSENT_TOKEN, encode_change, encode_hash};
use super::format::{Series, SeriesKey, StateLog};

/// The number of ticks after which a replay frees its rewind snapshots, so that a large cart takes little memory.
const SNAPSHOT_DISCARD_INTERVAL: u32 = 120;

/// The values of one tick. They are those that a replay's checksum covers, and the notes.
#[derive(Default, PartialEq)]
pub(super) struct Sample {
    pub(super) state: State,
    result: Option<Value>,
    rng: Option<Value>,
}

impl Sample {
    fn capture(console: &mut Console) -> Self {
        let state = console.state();
        let Some(instance) = console.timeline().map(|timeline| timeline.run().instance()) else {
            return Self { state, ..Self::default() };
        };
        let game_count = instance.game_counts().ended;
        let result = (game_count > 0).then(|| json!({ "games": game_count, "score": instance.last_score() }));
        Self { state, result, rng: Some(instance.peek_random_bits().into()) }
    }

    fn list_keys(&self) -> impl Iterator<Item = SeriesKey<&'static str>> {
        let named_keys = self.state.entries().iter().map(|&(name, _)| {
            if self.state.checked_names().contains(&name) { SeriesKey::Checked(name) } else { SeriesKey::Note(name) }
        });
        named_keys
            .chain(self.result.as_ref().map(|_| SeriesKey::Result))
            .chain(self.rng.as_ref().map(|_| SeriesKey::Rng))
    }

    pub(super) fn get_value(&self, key: &SeriesKey) -> Option<&Value> {
        let get_named_value = |name: &str, is_checked: bool| {
            let entry = self.state.entries().iter().find(|entry| entry.0 == name)?;
            (self.state.checked_names().contains(&entry.0) == is_checked).then_some(&entry.1)
        };
        match key {
            SeriesKey::Checked(name) => get_named_value(name, true),
            SeriesKey::Result => self.result.as_ref(),
            SeriesKey::Rng => self.rng.as_ref(),
            SeriesKey::Note(name) => get_named_value(name, false),
        }
    }
}

/// Replays the input of `player`, and calls `visit` with each tick, the previous tick's sample and its own.
pub(super) fn visit_samples(
    player: &mut ScriptPlayer,
    mut visit: impl FnMut(u32, &Sample, &Sample) -> ControlFlow<()>,
) -> Result<(), Problem> {
    let mut previous = Sample::default();
    let mut result = Ok(());
    player.replay(&mut |console| {
        if console.ticks().is_multiple_of(SNAPSHOT_DISCARD_INTERVAL) {
            console.discard_snapshots();
        }
        let sample = Sample::capture(console);
        if let Some(message) = console.take_panic() {
            result = Err(Problem::new(format!("at tick {} the cart {message}", console.ticks())));
            return ControlFlow::Break(());
        }
        let flow = visit(console.ticks(), &previous, &sample);
        previous = sample;
        flow
    })?;
    result
}

/// Hashes `script` without its comment lines, blank lines and indentation.
pub(super) fn hash_script(script: &str) -> u32 {
    let lines = script.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    xxh3_64(lines.collect::<Vec<_>>().join("\n").as_bytes()) as u32
}

/// Records the series of the run that `player` has played.
pub(super) fn record_series(player: &mut ScriptPlayer) -> Result<Vec<Series>, Problem> {
    let mut all_series = Vec::<Series>::new();
    let mut byte_count = 0;
    visit_samples(player, |tick, previous, sample| {
        if sample == previous {
            return ControlFlow::Continue(());
        }
        for key in sample.list_keys() {
            if all_series.iter().all(|series| series.key.map_name(String::as_str) != key) {
                all_series.push(Series { key: key.map_name(|&name| name.into()), changes: Vec::new() });
            }
        }
        for Series { key, changes } in &mut all_series {
            let token = match (previous.get_value(key), sample.get_value(key)) {
                (old_value, value) if old_value == value => continue,
                (_, None) => ABSENT_TOKEN.into(),
                (_, Some(value)) if *key == SeriesKey::Rng => encode_hash(&value.to_string()),
                (old_value, Some(value)) => encode_change(old_value, value, tick, changes),
            };
            byte_count += token.len() + 1;
            changes.push((tick, token));
        }
        if byte_count > MAX_FILE_SIZE { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    check_log_size(byte_count)?;
    all_series.sort_by_key(|series| series.key.map_name(|_| ()));
    Ok(all_series)
}

fn check_log_size(byte_count: usize) -> Result<(), Problem> {
    if byte_count <= MAX_FILE_SIZE {
        return Ok(());
    }
    Err(Problem::new(format!("the state values of this run take more than {} MB", MAX_FILE_SIZE >> 20))
        .hint("shorten the run, or remove values that change on every tick from Cart::state"))
}

/// Returns the text of the `.state` file for `script`, whose input `player` has played.
pub(crate) fn record_state_log(player: &mut ScriptPlayer, script: &str) -> Result<String, Problem> {
    let text = StateLog { script_hash: Some(hash_script(script)), series: record_series(player)? }.to_string();
    check_log_size(text.len()).map(|()| text)
}
