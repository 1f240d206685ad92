//! The classes and custom properties of both editors.

use std::collections::BTreeMap;

/// The class and custom properties of a map, layer, tile or object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    /// The class name. It may be empty.
    pub class: String,
    /// The values by name. Members of a class or list are flattened to `name.member` or `name.0`.
    pub values: BTreeMap<String, PropertyData>,
}

/// The value of one property.
#[derive(Clone, Debug, PartialEq)]
pub enum PropertyData {
    /// A `bool`.
    Bool(bool),
    /// An `int`, a colour as `0xRRGGBB`, an object id or a tile index.
    Int(i32),
    /// A finite `float`.
    Float(f32),
    /// A `string`, an enum value or a file path.
    Text(String),
    /// The x and y coordinates of a point, in pixels.
    Point(i32, i32),
}

impl PropertyData {
    /// The size that a value counts for without its text. The compiler's memory per value dominates it.
    const BASE_SIZE: usize = 128;

    pub(super) fn from_color([red, green, blue, _]: [u8; 4]) -> Self {
        Self::Int(i32::from_be_bytes([0, red, green, blue]))
    }

    /// Returns a `Float`, or a `Text` if `number` is not finite as an `f32`.
    pub(super) fn from_float(number: f64) -> Self {
        if (number as f32).is_finite() { Self::Float(number as f32) } else { Self::Text(number.to_string()) }
    }

    pub(super) fn estimate_size(&self) -> usize {
        Self::BASE_SIZE + if let Self::Text(text) = self { text.len() } else { 0 }
    }
}

impl Properties {
    pub(super) fn with_class(class: &str) -> Self {
        Self { class: class.into(), values: BTreeMap::new() }
    }

    /// Returns the values in an order in which the items of each list are sorted by index.
    pub fn list_values(&self) -> Vec<(&String, &PropertyData)> {
        let mut values: Vec<_> = self.values.iter().collect();
        values.sort_by_key(|(name, _)| name.len());
        values
    }

    /// Sets the property `name` to `value`, unless it is set.
    pub(super) fn insert_default(&mut self, name: &str, value: PropertyData) {
        self.values.entry(name.into()).or_insert(value);
    }

    /// Takes the class, if it is empty, and any missing values from `inherited`.
    pub(super) fn inherit(&mut self, inherited: &Self) {
        if self.class.is_empty() {
            self.class.clone_from(&inherited.class);
        }
        for (name, value) in &inherited.values {
            self.insert_default(name, value.clone());
        }
    }

    /// Adds the values of `other` as `prefix.name`, and its class as `prefix.class`.
    pub(super) fn insert_prefixed(&mut self, prefix: &str, other: &Self) {
        for (name, value) in &other.values {
            self.insert_default(&format!("{prefix}.{name}"), value.clone());
        }
        if !other.class.is_empty() {
            self.insert_default(&format!("{prefix}.class"), PropertyData::Text(other.class.clone()));
        }
    }

    pub(super) fn estimate_size(&self) -> usize {
        self.class.len() + self.values.iter().map(|(name, value)| name.len() + value.estimate_size()).sum::<usize>()
    }
}
