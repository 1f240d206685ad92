//! User-defined button layouts for gamepads that have no standard mapping.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::PAD_CONTROLS;

/// Maps each control name in [`PAD_CONTROLS`] to the raw input that the player assigned to it.
pub type PadLayout = BTreeMap<String, String>;

/// The layout of each configured gamepad, keyed by model name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PadLayouts(BTreeMap<String, PadLayout>);

impl PadLayouts {
    /// Returns whether `model` has a layout.
    pub fn contains(&self, model: &str) -> bool {
        self.0.contains_key(model)
    }

    /// Returns the index in [`PAD_CONTROLS`] of the control that `raw_input` is assigned to on `model`.
    pub fn control_index(&self, model: &str, raw_input: &str) -> Option<usize> {
        let layout = self.0.get(model)?;
        PAD_CONTROLS.iter().position(|&control| layout.get(control).is_some_and(|assigned| assigned == raw_input))
    }

    /// Stores `layout` for `model`, replacing any previous one.
    pub fn insert(&mut self, model: &str, layout: PadLayout) {
        self.0.insert(model.into(), layout);
    }
}
