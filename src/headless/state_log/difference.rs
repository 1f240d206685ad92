//! Describes how two JSON values differ, in one short line.

use serde_json::Value;

/// The maximum number of characters of a value in a message.
const MAX_SHOWN_LENGTH: usize = 60;

/// Formats `value` as JSON, shortened to [`MAX_SHOWN_LENGTH`] characters, or as `absent`.
pub(super) fn format_value(value: Option<&Value>) -> String {
    format_excerpt(value, 0)
}

/// Like [`format_value`], but omits the first `skipped_count` characters.
fn format_excerpt(value: Option<&Value>, skipped_count: usize) -> String {
    let json = value.map_or_else(|| "absent".into(), Value::to_string);
    let mut characters = json.chars().skip(skipped_count);
    let excerpt: String = characters.by_ref().take(MAX_SHOWN_LENGTH).collect();
    let prefix = if skipped_count > 0 { "..." } else { "" };
    let suffix = if characters.next().is_some() { "..." } else { "" };
    format!("{prefix}{excerpt}{suffix}")
}

/// The part of a value that differs, formatted for a message.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct ValueDifference {
    /// The path from the whole value to that part, such as `.3.x`. It is empty for the whole value.
    pub(super) path: String,
    pub(super) actual: String,
    pub(super) expected: String,
}

impl ValueDifference {
    /// Narrows values that are too long to show to their first differing element, or to an excerpt.
    pub(super) fn new(actual: Option<&Value>, expected: Option<&Value>) -> Self {
        let [actual_json, expected_json] =
            [actual, expected].map(|value| value.map(Value::to_string).unwrap_or_default());
        let is_long = [&actual_json, &expected_json].iter().any(|json| json.chars().count() > MAX_SHOWN_LENGTH);
        if is_long && let Some((segment, actual, expected)) = find_differing_element(actual, expected) {
            let inner = Self::new(actual, expected);
            return Self { path: format!(".{segment}{}", inner.path), ..inner };
        }
        let common_count =
            actual_json.chars().zip(expected_json.chars()).take_while(|(left, right)| left == right).count();
        let skipped_count = if is_long { common_count.saturating_sub(MAX_SHOWN_LENGTH / 2) } else { 0 };
        let [actual, expected] = [actual, expected].map(|value| format_excerpt(value, skipped_count));
        Self { path: String::new(), actual, expected }
    }
}

/// Returns the first index or key at which two arrays or two objects differ, with their elements there.
fn find_differing_element<'a>(
    actual: Option<&'a Value>,
    expected: Option<&'a Value>,
) -> Option<(String, Option<&'a Value>, Option<&'a Value>)> {
    match (actual?, expected?) {
        (Value::Array(actual), Value::Array(expected)) => {
            let index =
                (0..actual.len().max(expected.len())).find(|&index| actual.get(index) != expected.get(index))?;
            Some((index.to_string(), actual.get(index), expected.get(index)))
        }
        (Value::Object(actual), Value::Object(expected)) => {
            let key = actual.keys().chain(expected.keys()).find(|&key| actual.get(key) != expected.get(key))?;
            Some((key.escape_debug().to_string(), actual.get(key), expected.get(key)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn describe_difference(actual: &Value, expected: &Value) -> [String; 3] {
        let difference = ValueDifference::new(Some(actual), Some(expected));
        [difference.path, difference.actual, difference.expected]
    }

    #[test]
    fn only_long_values_are_narrowed_to_an_element() {
        assert_eq!(describe_difference(&json!([1, 2]), &json!([1, 3])), ["", "[1,2]", "[1,3]"]);
        let [actual, expected] = [40, 41].map(|length| json!({ "cells": vec![7; length] }));
        assert_eq!(describe_difference(&actual, &expected), [".cells.40", "absent", "7"]);
    }

    #[test]
    fn excerpt_of_a_long_string_includes_the_first_difference() {
        let [actual, expected] = ["x", "y"].map(|middle| json!(format!("{0}{middle}{0}", "é".repeat(100))));
        let [_, actual, expected] = describe_difference(&actual, &expected);
        assert!(actual.starts_with("...é") && actual.contains('x') && expected.contains('y'), "{actual} {expected}");
    }
}
