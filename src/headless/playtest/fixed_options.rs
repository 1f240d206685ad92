//! Detects input that changes an option which `--set` fixed.

use oxcade_core::Info;
use oxcade_runtime::CartRun;

/// The keys of the options that a playtest must not change in the cart's menus.
#[derive(Clone, Debug, Default)]
pub(super) struct FixedOptions(Vec<&'static str>);

impl FixedOptions {
    /// Fixes each option of `info` that `settings`, as pairs of key and value, names.
    pub(super) fn new(info: &Info, settings: &[(String, String)]) -> Self {
        let is_set = |key: &&str| settings.iter().any(|setting| setting.0.eq_ignore_ascii_case(key));
        Self(info.options.iter().map(|option| option.key).filter(is_set).collect())
    }

    pub(super) fn contains(&self, key: &str) -> bool {
        self.0.iter().any(|fixed_key| fixed_key.eq_ignore_ascii_case(key))
    }

    /// Returns the values that the next tick of `run` must keep.
    ///
    /// There are none during a game, where a change comes from the rules, such as a cleared level that selects the next.
    pub(super) fn read_values(&self, run: &CartRun) -> Vec<i32> {
        if run.is_game_in_progress() { Vec::new() } else { self.iter_values(run).collect() }
    }

    /// Whether an option of `run` differs from the `values` that [`Self::read_values`] returned before its last tick.
    pub(super) fn has_changed(&self, run: &CartRun, values: &[i32]) -> bool {
        values.iter().zip(self.iter_values(run)).any(|(&expected, actual)| expected != actual)
    }

    fn iter_values(&self, run: &CartRun) -> impl Iterator<Item = i32> {
        self.0.iter().map(|&key| run.instance().context().option(key))
    }
}
