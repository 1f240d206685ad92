//! The class and custom properties of an imported map, layer, tile or object.

use super::serialize::deserialize_values;
use crate::Point;
use crate::snapshot::fields::{StaticStr, intern_str};

/// A class name and named values. The members of a class-typed property are flattened to `property.member`, and
/// the items of a list to `property.0`, `property.1` and so on.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Properties {
    /// The Tiled class, or the name of an LDtk entity or IntGrid value. It may be empty.
    #[serde(deserialize_with = "intern_str")]
    pub class: StaticStr,
    #[doc(hidden)]
    #[serde(deserialize_with = "deserialize_values")]
    pub values: &'static [(&'static str, Value)],
}

/// The value of one property.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An `int`, a colour as `0xRRGGBB`, or the id of an object.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `string` or a file path.
    Text(#[serde(deserialize_with = "intern_str")] StaticStr),
    /// A position in pixels.
    Point(Point),
}

impl Value {
    fn to_number(self) -> Option<i32> {
        match self {
            Self::Int(number) => Some(number),
            Self::Text(text) if let Ok(number) = text.trim().parse() => Some(number),
            _ => self.to_float().map(|number| number.round() as i32),
        }
    }

    fn to_float(self) -> Option<f32> {
        match self {
            Self::Bool(_) | Self::Point(_) => None,
            Self::Int(number) => Some(number as f32),
            Self::Float(number) => Some(number),
            Self::Text(text) => text.trim().parse().ok(),
        }
    }

    fn to_text(self) -> Option<&'static str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn to_point(self) -> Option<Point> {
        if let Self::Point(point) = self { Some(point) } else { None }
    }
}

impl Properties {
    /// No class and no values.
    pub const NONE: Properties = Properties { class: "", values: &[] };

    /// Returns whether the property `name` is `true`, non-zero or the text `true`, or if absent, equals the class.
    pub fn is(&self, name: &str) -> bool {
        match self.get_value(name) {
            Some(Value::Bool(on)) => on,
            Some(Value::Text(text)) => text.eq_ignore_ascii_case("true"),
            Some(_) => self.float(name) != Some(0.0),
            None => self.class == name && !name.is_empty(),
        }
    }

    /// Returns property `name` rounded to an integer. Numeric text is parsed, as Tiled's default type is `string`.
    pub fn number(&self, name: &str) -> Option<i32> {
        self.get_value(name)?.to_number()
    }

    /// Returns property `name` as a float. Numeric text is parsed.
    pub fn float(&self, name: &str) -> Option<f32> {
        self.get_value(name)?.to_float()
    }

    /// Returns property `name` if it is a string or an enum value.
    pub fn text(&self, name: &str) -> Option<&'static str> {
        self.get_value(name)?.to_text()
    }

    /// Returns property `name` if it is an LDtk point: the centre of that cell, in pixels.
    pub fn point(&self, name: &str) -> Option<Point> {
        self.get_value(name)?.to_point()
    }

    /// Returns the items of the list `name`, each converted as by [`Properties::number`].
    pub fn numbers<'a>(&self, name: &'a str) -> impl Iterator<Item = i32> + use<'a> {
        self.list_items(name).filter_map(Value::to_number)
    }

    /// Returns the items of the list `name`, each converted as by [`Properties::float`].
    pub fn floats<'a>(&self, name: &'a str) -> impl Iterator<Item = f32> + use<'a> {
        self.list_items(name).filter_map(Value::to_float)
    }

    /// Returns the strings or enum values in the list `name`.
    pub fn texts<'a>(&self, name: &'a str) -> impl Iterator<Item = &'static str> + use<'a> {
        self.list_items(name).filter_map(Value::to_text)
    }

    /// Returns the points in the list `name`.
    pub fn points<'a>(&self, name: &'a str) -> impl Iterator<Item = Point> + use<'a> {
        self.list_items(name).filter_map(Value::to_point)
    }

    /// Returns the values named `name.INDEX`. The importer stores them in order of `INDEX`.
    fn list_items<'a>(&self, name: &'a str) -> impl Iterator<Item = Value> + use<'a> {
        self.values.iter().filter_map(move |&(key, value)| {
            let index = key.strip_prefix(name)?.strip_prefix('.')?;
            index.bytes().all(|byte| byte.is_ascii_digit()).then_some(value)
        })
    }

    fn get_value(&self, name: &str) -> Option<Value> {
        self.values.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }
}
