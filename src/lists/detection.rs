//! The format settings detected for one file, and the user's overrides of them.

use oxcade_core::{ImportOverrides, ImportSetting, Problem};

/// Resolves each format setting of one import, and collects the settings and warnings to show to the user.
pub struct FormatDetection<'a> {
    overrides: &'a ImportOverrides,
    pub settings: Vec<ImportSetting>,
    pub warnings: Vec<Problem>,
}

/// The detected value of one format setting.
pub struct DetectedChoice {
    /// The index in the setting's choices.
    pub index: usize,
    /// A warning for the user if the detection is uncertain.
    pub warning: Option<Problem>,
}

impl DetectedChoice {
    pub fn certain(index: usize) -> Self {
        Self { index, warning: None }
    }

    pub fn uncertain(index: usize, warning: Problem) -> Self {
        Self { index, warning: Some(warning) }
    }
}

impl<'a> FormatDetection<'a> {
    pub fn new(overrides: &'a ImportOverrides) -> Self {
        Self { overrides, settings: Vec::new(), warnings: Vec::new() }
    }

    /// Returns the index in `choices` of the user's override for `label`, or `detected.index` if there is no valid one.
    /// A setting with several choices is added to `settings`.
    pub fn resolve_choice(&mut self, label: &str, choices: Vec<String>, detected: DetectedChoice) -> usize {
        let key = label.to_lowercase();
        let override_index = self.overrides.get(&key).copied().filter(|&index| index < choices.len());
        if override_index.is_none() {
            self.warnings.extend(detected.warning);
        }
        let selected_index = override_index.unwrap_or(detected.index);
        if choices.len() > 1 {
            self.settings.push(ImportSetting { key, label: label.into(), choices, selected_index });
        }
        selected_index
    }
}
