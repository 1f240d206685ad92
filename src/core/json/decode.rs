//! The deserializer, which reads a parsed tree.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Error as _, Expected, IntoDeserializer, Unexpected, Visitor};

use super::parse::Node;

/// A decoding error, with the path of the value that caused it.
#[derive(Debug)]
pub(super) struct DecodeError {
    message: String,
    /// Field names, each preceded by a period.
    path: String,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.path.strip_prefix('.') {
            Some(path) => write!(formatter, "{}, in {}", self.message, crate::Problem::quote(path)),
            None => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for DecodeError {}

impl de::Error for DecodeError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        /// A message can quote a string of any length.
        const MAX_CHARS: usize = 200;
        Self { message: message.to_string().chars().take(MAX_CHARS).collect(), path: String::new() }
    }

    // The default messages would link the standard library's float formatting, which `serde_json` does not use.
    fn invalid_type(unexpected: Unexpected, expected: &dyn Expected) -> Self {
        Self::custom(serde_json::Error::invalid_type(unexpected, expected))
    }

    fn invalid_value(unexpected: Unexpected, expected: &dyn Expected) -> Self {
        Self::custom(serde_json::Error::invalid_value(unexpected, expected))
    }
}

fn parse_number<T: std::str::FromStr>(text: &str) -> Result<T, DecodeError> {
    text.parse().map_err(|_| DecodeError::custom(format_args!("{} is not a number", crate::Problem::quote(text))))
}

fn visit_integer<'de, V: Visitor<'de>>(text: &str, visitor: V) -> Result<V::Value, DecodeError> {
    if let Ok(number) = text.parse() {
        visitor.visit_u64(number)
    } else if let Ok(number) = text.parse() {
        visitor.visit_i64(number)
    } else if let Ok(number) = text.parse() {
        visitor.visit_u128(number)
    } else if let Ok(number) = text.parse() {
        visitor.visit_i128(number)
    } else {
        Err(DecodeError::invalid_type(Unexpected::Other(&format!("floating point `{text}`")), &visitor))
    }
}

/// Visits `node` for a type that is not a float. Float parsing would add 14 KiB to the site of a cart that saves none.
fn visit_non_float<'de, V: Visitor<'de>>(node: &'de Node<'de>, visitor: V) -> Result<V::Value, DecodeError> {
    match node {
        Node::Null => visitor.visit_unit(),
        Node::Bool(value) => visitor.visit_bool(*value),
        Node::Number(text) => visit_integer(text, visitor),
        Node::String(text) => visitor.visit_borrowed_str(text),
        Node::Some(node) => visitor.visit_some(&**node),
        Node::Array(items) => de::Deserializer::deserialize_any(SeqDeserializer::new(items.iter()), visitor),
        Node::Map(entries) => visitor.visit_map(MapReader { entries }),
    }
}

macro_rules! forward_to_visit_non_float {
    ($($method:ident($($parameter:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $parameter,)* visitor: V) -> Result<V::Value, DecodeError> {
            visit_non_float(self, visitor)
        }
    )*};
}

impl<'de> IntoDeserializer<'de, DecodeError> for &'de Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::Deserializer<'de> for &'de Node<'de> {
    type Error = DecodeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        match self {
            Node::Number(text) if text.parse::<u128>().is_err() && text.parse::<i128>().is_err() => {
                visitor.visit_f64(parse_number(text)?)
            }
            _ => visit_non_float(self, visitor),
        }
    }

    // Converting through `f64` would round twice.
    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        match self {
            Node::Number(text) => visitor.visit_f32(parse_number(text)?),
            _ => visit_non_float(self, visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        match self {
            Node::Null => visitor.visit_none(),
            Node::Some(node) => visitor.visit_some(&**node),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, DecodeError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DecodeError> {
        match self {
            Node::String(variant) => visitor.visit_enum((&**variant).into_deserializer()),
            Node::Map(entries) if entries.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(MapReader { entries }))
            }
            _ => visit_non_float(self, visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! { f64 }

    forward_to_visit_non_float! {
        deserialize_bool() deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128() deserialize_char()
        deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf() deserialize_identifier()
        deserialize_unit() deserialize_unit_struct(&'static str) deserialize_seq() deserialize_tuple(usize)
        deserialize_tuple_struct(&'static str, usize) deserialize_map()
        deserialize_struct(&'static str, &'static [&'static str])
    }
}

/// The entries of a map whose values have not been read.
struct MapReader<'de> {
    entries: &'de [(Node<'de>, Node<'de>)],
}

impl<'de> de::MapAccess<'de> for MapReader<'de> {
    type Error = DecodeError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, DecodeError> {
        self.entries.first().map(|(key, _)| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, DecodeError> {
        let (key, value) = self.entries.split_off_first().ok_or_else(|| DecodeError::custom("a value has no key"))?;
        seed.deserialize(value).map_err(|error| prepend_key(error, key))
    }
}

fn prepend_key(mut error: DecodeError, key: &Node) -> DecodeError {
    if let Node::String(name) | Node::Number(name) = key {
        error.path = format!(".{name}{}", error.path);
    }
    error
}
