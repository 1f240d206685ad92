//! The one-line JSON encoding of documents and snapshots.
//!
//! It is the encoding of `serde_json`, with tagged objects for the values that plain JSON cannot restore:
//!
//! | Value | Encoding |
//! |---|---|
//! | NaN or an infinity | `{"$float":"NaN"}`, `"inf"` or `"-inf"` |
//! | A map with a key that is not a string | `{"$map":[[key,value]]}` |
//! | `Some(x)` where `x` is `null`, as in `Some(None)` | `{"$some":null}` |
//!
//! A key that starts with `$` gets a second `$`. Floats are parsed exactly.

mod decode;
mod encode;
mod parse;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde::de::DeserializeOwned;
pub use serde_json::Error;

use crate::Problem;

/// The maximum nesting depth of arrays and objects.
const MAX_DEPTH: usize = 100;

/// Encodes `value`. Fails if its `Serialize` implementation does, or if it is nested deeper than [`MAX_DEPTH`].
pub(crate) fn encode<T: Serialize + ?Sized>(value: &T) -> Result<String, Error> {
    let mut text = String::new();
    value.serialize(encode::Encoder(&mut text))?;
    if measure_depth(&text) > MAX_DEPTH {
        return Err(parse::create_depth_error());
    }
    Ok(text)
}

/// Decodes `text`. The message of an error ends with the path of the value that caused it.
pub(crate) fn decode<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    T::deserialize(&parse::parse_text(text).map_err(|error| error.to_string())?).map_err(|error| error.to_string())
}

/// Returns `text` with `replacement` in place of the value at `path`, whose segments are separated by periods.
pub(crate) fn replace_value(text: &str, path: &str, replacement: &str) -> Result<String, Problem> {
    let error = || Problem::new(format!("the snapshot has no value called {}", Problem::quote(path)));
    let range = parse::locate_value(text, path).ok_or_else(|| error().hint("'ask snapshot' prints its values"))?;
    Ok([&text[..range.start], replacement, &text[range.end..]].concat())
}

/// Returns whether `text` is one JSON value on one line, as a replay requires of a document.
pub fn is_json_line(text: &str) -> bool {
    !text.contains(['\n', '\r']) && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// Returns the greatest nesting depth in the JSON `text`.
fn measure_depth(text: &str) -> usize {
    let mut depth = 0;
    let mut max_depth = 0;
    let mut is_in_string = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => _ = bytes.next(),
            b'[' | b'{' if !is_in_string => {
                depth += 1;
                max_depth = max_depth.max(depth);
            }
            b']' | b'}' if !is_in_string => depth -= 1,
            _ => {}
        }
    }
    max_depth
}
