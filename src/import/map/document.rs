//! A parsed map file as a JSON tree, with accessors whose errors name the file and the field.

use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use super::model::{IntPair, round_clamped, round_pair};
use crate::error::format_name_list;
use crate::{Error, Result};

/// The field in which a tree that was converted from XML stores each element's byte offset. It is no valid XML name.
pub(super) const OFFSET_KEY: &str = "#offset";

pub(super) struct Document {
    pub(super) path: PathBuf,
    pub(super) text: String,
    pub(super) root: Value,
}

impl Document {
    pub(super) fn parse_json(path: &Path, text: String) -> Result<Self> {
        let root = serde_json::from_str(&text).map_err(|error| {
            Error::new(path, format!("it is not well-formed JSON: {error}")).hint("save it from its editor again")
        })?;
        Ok(Self { path: path.into(), text, root })
    }

    pub(super) fn root(&self) -> Node<'_> {
        Node { document: self, value: &self.root }
    }
}

/// One value of a [`Document`]. A field that is `null` counts as absent. Numbers and booleans may be strings, as in XML.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) document: &'a Document,
    pub(super) value: &'a Value,
}

impl<'a> Node<'a> {
    pub(super) fn get(self, key: &str) -> Option<Self> {
        self.value.get(key).filter(|value| !value.is_null()).map(|value| Self { value, ..self })
    }

    /// Returns the items of this value, if it is an array.
    pub(super) fn items(self) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        self.value.as_array().into_iter().flatten().map(move |value| Self { value, ..self })
    }

    /// Returns the fields of this value, if it is an object.
    pub(super) fn fields(self) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        self.value.as_object().into_iter().flatten().map(move |(key, value)| (key.as_str(), Self { value, ..self }))
    }

    /// Returns the items of the array `key`, or none if it is absent.
    pub(super) fn get_list(self, key: &str) -> Result<Vec<Self>> {
        self.convert_field(key, "a list", |node| node.value.is_array().then(|| node.items().collect()))
            .map(Option::unwrap_or_default)
    }

    /// Returns the string `key`, or an empty string if it is absent.
    pub(super) fn get_text(self, key: &str) -> Result<&'a str> {
        self.convert_field(key, "a string", |node| node.value.as_str()).map(Option::unwrap_or_default)
    }

    pub(super) fn to_float(self) -> Option<f64> {
        let number = self.value.as_f64().or_else(|| self.value.as_str()?.trim().parse().ok());
        number.filter(|number| number.is_finite())
    }

    pub(super) fn get_float(self, key: &str, default: f64) -> Result<f64> {
        Ok(self.convert_field(key, "a number", Self::to_float)?.unwrap_or(default))
    }

    /// Returns the number `key`, rounded and clamped by [`round_clamped`].
    pub(super) fn get_integer(self, key: &str, default: i32) -> Result<i32> {
        self.get_float(key, default.into()).map(round_clamped)
    }

    /// Returns the numbers `x_key` and `y_key`, each of which is `default` if it is absent.
    pub(super) fn get_floats(self, x_key: &str, y_key: &str, default: f64) -> Result<(f64, f64)> {
        Ok((self.get_float(x_key, default)?, self.get_float(y_key, default)?))
    }

    /// Returns the numbers `x_key` and `y_key` as integers, each of which is 0 if it is absent.
    pub(super) fn get_integers(self, x_key: &str, y_key: &str) -> Result<IntPair> {
        self.get_floats(x_key, y_key, 0.0).map(round_pair)
    }

    /// Returns the array `key`, which must have `N` numbers. They are 0 if it is absent.
    pub(super) fn get_array<const N: usize>(self, key: &str) -> Result<[f64; N]> {
        let convert = |node: Self| node.items().map(Self::to_float).collect::<Option<Vec<_>>>()?.try_into().ok();
        Ok(self.convert_field(key, "a list of coordinates", convert)?.unwrap_or([0.0; N]))
    }

    pub(super) fn get_flag(self, key: &str, default: bool) -> Result<bool> {
        let convert = |node: Self| {
            let parse_text = || node.value.as_str()?.parse().ok();
            node.value.as_bool().or_else(parse_text).or_else(|| Some(node.to_float()? != 0.0))
        };
        Ok(self.convert_field(key, "true or false", convert)?.unwrap_or(default))
    }

    /// Returns the colour `key` as RGBA, or `None` if it is absent or empty.
    pub(super) fn get_color(self, key: &str) -> Result<Option<[u8; 4]>> {
        if self.get_text(key)?.is_empty() {
            return Ok(None);
        }
        self.convert_field(key, "a colour such as #ff00ff", |node| parse_color(node.value.as_str()?))
    }

    /// Returns the value that `choices` pairs with the string `key`, or the first value if `key` is absent or empty.
    pub(super) fn get_choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let text = self.get_text(key)?;
        let choice = choices.iter().find(|(name, _)| *name == text || text.is_empty());
        choice.map(|(_, value)| *value).ok_or_else(|| {
            self.create_field_error(key, &format!("one of {}", format_name_list(choices.iter().map(|(name, _)| *name))))
        })
    }

    /// Returns the string `key`, which must be one of `names`, or the first of them if `key` is absent or empty.
    pub(super) fn get_keyword<const N: usize>(self, key: &str, names: [&'static str; N]) -> Result<&'static str> {
        self.get_choice(key, &names.map(|name| (name, name)))
    }

    /// Returns the path `key`, resolved against this document's directory, or `None` if it is absent or empty.
    pub(super) fn get_path(self, key: &str) -> Result<Option<PathBuf>> {
        let relative_path = self.get_text(key)?.replace('\\', "/");
        let mut path = PathBuf::new();
        // Each file gets one spelling, so that it is loaded once.
        for component in self.document.path.with_file_name("").join(&relative_path).components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
                _ => path.push(component),
            }
        }
        Ok((!relative_path.is_empty()).then_some(path))
    }

    /// Creates an error in this value's file, with its line if the file is XML.
    pub(super) fn create_error(self, message: impl Into<String>) -> Error {
        let error = Error::new(&self.document.path, message);
        match self.get(OFFSET_KEY).and_then(|offset| self.document.text.get(..offset.value.as_u64()? as usize)) {
            Some(preceding_text) => error.at_line(preceding_text.matches('\n').count() + 1),
            None => error,
        }
    }

    fn convert_field<T>(self, key: &str, expected: &str, convert: impl Fn(Self) -> Option<T>) -> Result<Option<T>> {
        self.get(key).map(|node| convert(node).ok_or_else(|| self.create_field_error(key, expected))).transpose()
    }

    fn create_field_error(self, key: &str, expected: &str) -> Error {
        let actual: String = self.value[key].to_string().chars().take(40).collect();
        self.create_error(format!("`{key}` is {actual}, and must be {expected}"))
    }
}

/// Parses `RRGGBB` or `AARRGGBB`, with an optional `#`, as RGBA.
pub(super) fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, u8::MAX]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
