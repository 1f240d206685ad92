//! Conditions on a cart's state values, such as `level>=3` or `phase=won`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use oxcade_core::State;
use serde_json::Value;

/// A dot-separated path to a state value or one of its elements: `score`, `at.x`, `snake.0.y`, `snake.length`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValuePath(String);

impl ValuePath {
    /// Parses `text`, normalizing index syntax such as `snake[0]` to `snake.0`.
    pub fn new(text: &str) -> Self {
        Self(text.trim().replace('[', ".").replace(']', ""))
    }

    /// Returns the value at this path in `state`, if there is one.
    pub fn resolve(&self, state: &State) -> Option<Value> {
        state.entries().iter().find_map(|(name, value)| match self.0.strip_prefix(name)? {
            "" => Some(value.clone()),
            segments => resolve_segments(value, segments.strip_prefix('.')?),
        })
    }
}

fn resolve_segments(value: &Value, segments: &str) -> Option<Value> {
    let (segment, rest) = segments.split_once('.').unwrap_or((segments, ""));
    let inner = match (value, segment) {
        (Value::Array(items), "length") => &items.len().into(),
        (Value::String(text), "length") => &text.chars().count().into(),
        (Value::Array(items), "x") => items.first()?,
        (Value::Array(items), "y") => items.get(1)?,
        (Value::Array(items), _) => items.get(segment.parse::<usize>().ok()?)?,
        _ => value.get(segment)?,
    };
    if rest.is_empty() { Some(inner.clone()) } else { resolve_segments(inner, rest) }
}

impl fmt::Display for ValuePath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Each operator, with the orderings of actual to expected that satisfy it. Longer operators are matched first.
const OPERATORS: [(&str, &[Ordering]); 7] = {
    use Ordering::*;
    [
        (">=", &[Greater, Equal]),
        ("<=", &[Less, Equal]),
        ("!=", &[Less, Greater]),
        ("==", &[Equal]),
        ("=", &[Equal]),
        (">", &[Greater]),
        ("<", &[Less]),
    ]
};

/// A comparison of one state value with a constant. String comparison is case-insensitive.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// The path of the value to compare.
    pub path: ValuePath,
    operator: &'static str,
    accepted_orderings: &'static [Ordering],
    /// The expected value as written. `expected` holds it parsed, if it is valid JSON.
    expected_text: String,
    expected: Option<Value>,
}

impl FromStr for Condition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SYNTAX_HINT: &str = "write a name, one of = != < <= > >=, and a value, as in 'level>=3' or 'phase=won'; \
                            a shell needs the quotes";
        let (name, rest) = text.split_at(text.find(['<', '>', '=', '!']).ok_or(SYNTAX_HINT)?);
        let (operator, accepted_orderings) =
            OPERATORS.into_iter().find(|(operator, _)| rest.starts_with(operator)).ok_or(SYNTAX_HINT)?;
        let value = rest[operator.len()..].trim();
        if name.trim().is_empty() || value.is_empty() || value.starts_with(['<', '>', '=']) {
            return Err(SYNTAX_HINT);
        }
        let expected = serde_json::from_str::<Value>(value).ok();
        if operator.starts_with(['<', '>']) && !expected.as_ref().is_some_and(Value::is_number) {
            return Err("<, <=, > and >= require a number; compare other values with = or !=");
        }
        Ok(Self { path: ValuePath::new(name), operator, accepted_orderings, expected_text: value.into(), expected })
    }
}

impl Condition {
    /// Whether `state` satisfies the condition. It is false for every operator if the path does not resolve.
    pub fn is_satisfied_by(&self, state: &State) -> bool {
        self.compute_distance(state).0 == 0.0
    }

    /// Returns the distance of `state` from the condition, and whether its number is less or greater than expected.
    ///
    /// The distance is 0 if the condition holds, `f32::MAX` if the path does not resolve, and otherwise at least 1. The
    /// ordering is `Equal` for a value that is not a number.
    pub(crate) fn compute_distance(&self, state: &State) -> (f64, Ordering) {
        const UNRESOLVED: (f64, Ordering) = (f32::MAX as f64, Ordering::Equal);
        let Some(value) = self.path.resolve(state) else { return UNRESOLVED };
        if let Some((actual, expected)) = value.as_f64().zip(self.expected.as_ref().and_then(Value::as_f64)) {
            let ordering = actual.total_cmp(&expected);
            let is_satisfied = self.accepted_orderings.contains(&ordering);
            return (if is_satisfied { 0.0 } else { 1.0 + (actual - expected).abs() }, ordering);
        }
        let is_equal = match &value {
            _ if self.operator.starts_with(['<', '>']) => return UNRESOLVED,
            Value::String(text) => text.to_lowercase() == self.expected_text.trim_matches(['"', '\'']).to_lowercase(),
            _ => self.expected.as_ref() == Some(&value),
        };
        (f64::from(is_equal != self.accepted_orderings.contains(&Ordering::Equal)), Ordering::Equal)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}{}", self.path, self.operator, self.expected_text)
    }
}

#[cfg(test)]
mod tests {
    use oxcade_core::Point;

    use super::*;

    #[test]
    fn conditions_compare_numbers_strings_and_nested_values() {
        let mut state = State::default();
        state.add("level", 3);
        state.add("phase", "won");
        state.add("snake", [Point::new(4, 5)]);
        state.add("bonus", None::<i32>);
        let is_satisfied = |text: &str| text.parse::<Condition>().unwrap().is_satisfied_by(&state);
        let satisfied =
            ["level>=3", " level < 3.5 ", "level==3", "phase=WON", "phase=\"won\"", "phase!=lost", "bonus=null"];
        for text in satisfied.into_iter().chain(["snake[0].y=5", "snake.0=[4, 5]", "snake.length=1"]) {
            assert!(is_satisfied(text), "{text}");
        }
        for text in ["level>3", "level!=3", "level=three", "phase>1", "bonus<1", "lev=3", "lives!=1", "snake.1.x=4"] {
            assert!(!is_satisfied(text), "{text}");
        }
    }

    #[test]
    fn malformed_conditions_are_rejected() {
        for text in ["", "level", "=3", "level=", "level=>3", "level!3", "phase>won"] {
            assert!(text.parse::<Condition>().is_err(), "{text}");
        }
    }
}
