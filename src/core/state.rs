//! The named values that a cart exposes to tests, bots, replay checksums and the debug overlay.

use serde::Serialize;
use serde::ser::SerializeMap;

/// A cart's named values, in insertion order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    entries: Vec<(&'static str, serde_json::Value)>,
    checked_names: Vec<&'static str>,
}

impl State {
    /// Adds any serializable `value` under `name`, and includes it in replay checksums.
    pub fn add(&mut self, name: &'static str, value: impl Serialize) {
        self.checked_names.push(name);
        self.note(name, value);
    }

    /// Adds a `value` that the rules do not depend on, such as message text. Replay checksums exclude it.
    pub fn note(&mut self, name: &'static str, value: impl Serialize) {
        self.entries.push((name, serde_json::to_value(value).unwrap_or_else(|error| error.to_string().into())));
    }

    /// Returns the names that replay checksums include.
    #[doc(hidden)]
    pub fn checked_names(&self) -> &[&'static str] {
        &self.checked_names
    }

    /// Returns all `(name, value)` pairs in insertion order.
    #[doc(hidden)]
    pub fn entries(&self) -> &[(&'static str, serde_json::Value)] {
        &self.entries
    }
}

/// Returns the value stored under `name`, or `null` if there is none.
impl std::ops::Index<&str> for State {
    type Output = serde_json::Value;
    fn index(&self, name: &str) -> &serde_json::Value {
        self.entries.iter().find(|entry| entry.0 == name).map_or(&serde_json::Value::Null, |entry| &entry.1)
    }
}

impl Serialize for State {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.entries.len()))?;
        for (name, value) in &self.entries {
            map.serialize_entry(name, value)?;
        }
        map.end()
    }
}
