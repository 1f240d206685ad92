//! Encodes one change of a value as a short token.
//!
//! | Token | Meaning |
//! |---|---|
//! | `[4,5]` | The new value, as JSON |
//! | `~{"/57":3}` | The elements that changed, by JSON pointer |
//! | `#1a2b3c` | A hash of a value that is too large for the other forms |
//! | `-` | The state no longer has the value |
//!
//! Logs are compared by their tokens, because parsing does not restore every float exactly. So a change to this
//! encoding, or to its limits, makes every stored log fail.

use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

pub(super) const ABSENT_TOKEN: &str = "-";
/// The maximum length of a token, in bytes, for a value that changes often.
const MAX_FREQUENT_LENGTH: usize = 40;
const MAX_INFREQUENT_LENGTH: usize = 1024;
/// A change is infrequent if it is one of the first of its series, or follows this many ticks without one.
const MIN_INFREQUENT_INTERVAL: u32 = 60;
const INITIAL_CHANGE_COUNT: usize = 4;

/// Encodes the change from `previous` to `value` on `tick`. `earlier_changes` are those of the same series.
pub(super) fn encode_change(
    previous: Option<&Value>,
    value: &Value,
    tick: u32,
    earlier_changes: &[(u32, String)],
) -> String {
    let json = value.to_string();
    if json.len() <= MAX_FREQUENT_LENGTH {
        return json;
    }
    let is_infrequent = earlier_changes.len() < INITIAL_CHANGE_COUNT
        || earlier_changes.last().is_some_and(|last| tick - last.0 >= MIN_INFREQUENT_INTERVAL);
    let max_length = if is_infrequent { MAX_INFREQUENT_LENGTH } else { MAX_FREQUENT_LENGTH };
    let patch = previous.map(|previous| {
        let mut replacements = Map::new();
        collect_replacements(previous, value, "", &mut replacements);
        format!("~{}", Value::Object(replacements))
    });
    let shortest = patch.as_ref().filter(|patch| patch.len() < json.len()).unwrap_or(&json);
    if shortest.len() <= max_length { shortest.clone() } else { encode_hash(&json) }
}

pub(super) fn encode_hash(json: &str) -> String {
    format!("#{:06x}", xxh3_64(json.as_bytes()) & 0xff_ffff)
}

/// Adds the elements of `value` that differ from `previous` to `replacements`. `pointer` is the location of both.
fn collect_replacements(previous: &Value, value: &Value, pointer: &str, replacements: &mut Map<String, Value>) {
    match (previous, value) {
        (Value::Array(old_items), Value::Array(items)) if old_items.len() == items.len() => {
            for (index, (old_item, item)) in old_items.iter().zip(items).enumerate() {
                if old_item != item {
                    collect_replacements(old_item, item, &format!("{pointer}/{index}"), replacements);
                }
            }
        }
        (Value::Object(old_fields), Value::Object(fields)) if old_fields.keys().eq(fields.keys()) => {
            for (old_field, (key, field)) in old_fields.values().zip(fields) {
                if old_field != field {
                    let escaped_key = key.replace('~', "~0").replace('/', "~1");
                    collect_replacements(old_field, field, &format!("{pointer}/{escaped_key}"), replacements);
                }
            }
        }
        _ => {
            replacements.insert(pointer.into(), value.clone());
        }
    }
}

/// Returns the value that `token` changes `previous` to, or `None` if the token does not store it.
pub(super) fn decode_change(previous: Option<&Value>, token: &str) -> Option<Value> {
    let Some(patch) = token.strip_prefix('~') else { return serde_json::from_str(token).ok() };
    let mut value = previous?.clone();
    for (pointer, replacement) in serde_json::from_str::<Map<String, Value>>(patch).ok()? {
        *value.pointer_mut(&pointer)? = replacement;
    }
    Some(value)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn patch_escapes_keys_and_restores_the_value() {
        let [previous, value] = [1, 2].map(|number| json!({ "a/~b": [0, number], "cells": vec![0; 30] }));
        let token = encode_change(Some(&previous), &value, 1, &[]);
        assert_eq!(token, r#"~{"/a~1~0b/1":2}"#);
        assert_eq!(decode_change(Some(&previous), &token), Some(value));
    }

    #[test]
    fn long_value_is_stored_only_if_it_changes_infrequently() {
        let value = json!("x".repeat(100));
        let earlier_changes: Vec<_> = (0..4).map(|tick| (tick, String::new())).collect();
        assert_eq!(encode_change(None, &value, 63, &earlier_changes), value.to_string());
        let token = encode_change(None, &value, 62, &earlier_changes);
        assert_eq!((token.len(), decode_change(None, &token)), (7, None));
    }
}
