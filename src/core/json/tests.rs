use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::Deserialize;

use super::*;
use crate::Rng;

#[track_caller]
fn assert_round_trip<T: Serialize + DeserializeOwned + Debug>(value: T) -> String {
    let text = encode(&value).unwrap();
    assert!(is_json_line(&text), "{text}");
    assert_eq!(format!("{:?}", decode::<T>(&text).unwrap()), format!("{value:?}"));
    text
}

#[derive(Debug, Serialize, Deserialize)]
enum Shape {
    Empty,
    Circle(u8),
    Line(i8, i8),
    Label { text: String, size: Option<char> },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Grid { cells: BTreeMap<(i32, i32), f32>, marks: BTreeMap<u8, Option<Option<u8>>> },
}

#[test]
fn plain_values_are_encoded_as_by_serde_json() {
    let label = Shape::Label { text: "a\n\"é\\ [{".into(), size: Some('x') };
    let value = ([Shape::Empty, Shape::Circle(2), Shape::Line(-1, 1), label], 0.1_f32, u128::MAX, i128::MIN, ());
    assert_eq!(serde_json::to_string(&value).unwrap(), assert_round_trip(value));
}

#[test]
fn values_outside_plain_json_round_trip() {
    assert_round_trip([f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.0]);
    assert_round_trip([None, Some(None), Some(Some(None)), Some(Some(Some(())))]);
    assert_eq!(assert_round_trip(BTreeMap::from([((1, 2), true)])), r#"{"$map":[[[1,2],true]]}"#);
    for key in ["$map", "$$some", "$", ""] {
        assert_round_trip(BTreeMap::from([(key.to_owned(), 1)]));
    }
    assert_round_trip(Tagged::Grid { cells: [((0, -1), f32::NAN)].into(), marks: [(1, Some(None))].into() });
}

#[test]
fn floats_round_trip_exactly() {
    let mut rng = Rng::new(1);
    for _ in 0..5000 {
        assert_round_trip((f64::from_bits(rng.bits()), f32::from_bits(rng.bits() as u32)));
    }
}

#[test]
fn encoder_and_parser_share_the_depth_limit() {
    let nest = |depth| (0..depth).fold(serde_json::Value::Null, |inner, _| serde_json::Value::Array(vec![inner]));
    assert_round_trip(nest(MAX_DEPTH));
    assert!(encode(&nest(MAX_DEPTH + 1)).is_err());
    assert!(decode::<serde_json::Value>(&"[".repeat(100_000)).unwrap_err().contains("nested"));
}

#[test]
fn errors_name_the_path_and_malformed_text_is_rejected() {
    let error = decode::<Shape>(r#"{"Label":{"text":5}}"#).unwrap_err();
    assert_eq!(error, "invalid type: integer `5`, expected a string, in 'Label.text'");
    assert_eq!(decode::<i32>("1.5").unwrap_err(), "invalid type: floating point `1.5`, expected i32");
    for text in ["", "[1,]", "[1 2]", "{1:2}", "\"a", "\"\\x\"", "1 1", "-", r#"{"$map":[1]}"#, r#"{"$float":"x"}"#] {
        assert!(decode::<serde_json::Value>(text).is_err(), "{text}");
    }
}
