//! The serializer, which appends JSON to a string.

use std::fmt::Write;

use serde::ser::{self, Serialize};

use super::Error;

pub(super) struct Encoder<'a>(pub(super) &'a mut String);

fn write_string(output: &mut String, text: &str) -> Result<(), Error> {
    if text.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\') {
        output.push_str(&serde_json::to_string(text)?);
    } else {
        output.extend(["\"", text, "\""]);
    }
    Ok(())
}

/// Writes `"name":`, with a leading `$` doubled.
fn write_key(output: &mut String, name: &str) -> Result<(), Error> {
    let start = output.len();
    write_string(output, name)?;
    if name.starts_with('$') {
        output.insert(start + 1, '$');
    }
    output.push(':');
    Ok(())
}

impl<'a> Encoder<'a> {
    fn write_text(self, text: impl std::fmt::Display) -> Result<(), Error> {
        write!(self.0, "{text}").map_err(ser::Error::custom)
    }

    fn open_container(self, opening: char, closing: &'static str) -> Container<'a> {
        self.0.push(opening);
        Container { output: self.0, closing, is_empty: true }
    }

    fn open_variant(self, variant: &str) -> Result<Self, Error> {
        self.0.push('{');
        write_key(self.0, variant)?;
        Ok(self)
    }
}

macro_rules! serialize_with_display {
    ($($method:ident($type:ty)),*) => {$(
        fn $method(self, value: $type) -> Result<(), Error> {
            self.write_text(value)
        }
    )*};
}

impl<'a> ser::Serializer for Encoder<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Container<'a>;
    type SerializeTuple = Container<'a>;
    type SerializeTupleStruct = Container<'a>;
    type SerializeTupleVariant = Container<'a>;
    type SerializeMap = MapEntries<'a>;
    type SerializeStruct = Container<'a>;
    type SerializeStructVariant = Container<'a>;

    serialize_with_display! {
        serialize_bool(bool), serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64),
        serialize_i128(i128), serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64),
        serialize_u128(u128)
    }

    fn serialize_f32(self, value: f32) -> Result<(), Error> {
        if value.is_finite() {
            self.write_text(serde_json::to_string(&value)?)
        } else {
            self.serialize_f64(value.into())
        }
    }

    fn serialize_f64(self, value: f64) -> Result<(), Error> {
        match value {
            f64::INFINITY => self.write_text(r#"{"$float":"inf"}"#),
            f64::NEG_INFINITY => self.write_text(r#"{"$float":"-inf"}"#),
            _ if value.is_nan() => self.write_text(r#"{"$float":"NaN"}"#),
            _ => self.write_text(serde_json::to_string(&value)?),
        }
    }

    fn serialize_char(self, value: char) -> Result<(), Error> {
        write_string(self.0, value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, value: &str) -> Result<(), Error> {
        write_string(self.0, value)
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<(), Error> {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        const OPENING: &str = r#"{"$some":"#;
        let start = self.0.len();
        value.serialize(Encoder(self.0))?;
        if &self.0[start..] == "null" || self.0[start..].starts_with(OPENING) {
            self.0.insert_str(start, OPENING);
            self.0.push('}');
        }
        Ok(())
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.write_text("null")
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<(), Error> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<(), Error> {
        write_string(self.0, variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        let encoder = self.open_variant(variant)?;
        value.serialize(Encoder(encoder.0))?;
        encoder.write_text("}")
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Container<'a>, Error> {
        Ok(self.open_container('[', "]"))
    }

    fn serialize_tuple(self, _: usize) -> Result<Container<'a>, Error> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Container<'a>, Error> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Container<'a>, Error> {
        Ok(self.open_variant(variant)?.open_container('[', "]}"))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<MapEntries<'a>, Error> {
        Ok(MapEntries { output: self.0, keys: Vec::new(), values: Vec::new() })
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Container<'a>, Error> {
        Ok(self.open_container('{', "}"))
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Container<'a>, Error> {
        Ok(self.open_variant(variant)?.open_container('{', "}}"))
    }
}

/// An open array or object.
pub(super) struct Container<'a> {
    output: &'a mut String,
    closing: &'static str,
    is_empty: bool,
}

impl Container<'_> {
    fn begin_item(&mut self, name: Option<&str>) -> Result<Encoder<'_>, Error> {
        if !std::mem::take(&mut self.is_empty) {
            self.output.push(',');
        }
        if let Some(name) = name {
            write_key(self.output, name)?;
        }
        Ok(Encoder(self.output))
    }
}

macro_rules! implement_container {
    ($($trait:ident::$method:ident($($name:ident)?)),*) => {$(
        impl ser::$trait for Container<'_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Result<(), Error> {
                value.serialize(self.begin_item(None$(.or(Some($name)))?)?)
            }

            fn end(self) -> Result<(), Error> {
                self.output.push_str(self.closing);
                Ok(())
            }
        }
    )*};
}

implement_container! {
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(name),
    SerializeStructVariant::serialize_field(name)
}

/// The encoded entries of a map. They are buffered, because the map's encoding depends on all of its keys.
pub(super) struct MapEntries<'a> {
    output: &'a mut String,
    keys: Vec<String>,
    values: Vec<String>,
}

impl ser::SerializeMap for MapEntries<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        key.serialize(Encoder(self.keys.push_mut(String::new())))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        value.serialize(Encoder(self.values.push_mut(String::new())))
    }

    fn end(self) -> Result<(), Error> {
        let is_object = self.keys.iter().all(|key| key.starts_with('"'));
        self.output.push_str(if is_object { "{" } else { r#"{"$map":["# });
        for (index, (key, value)) in self.keys.iter().zip(&self.values).enumerate() {
            let separator = if index == 0 { "" } else { "," };
            if is_object {
                let quote = if key.starts_with("\"$") { "\"$" } else { "\"" };
                self.output.extend([separator, quote, &key[1..], ":", value]);
            } else {
                self.output.extend([separator, "[", key, ",", value, "]"]);
            }
        }
        self.output.push_str(if is_object { "}" } else { "]}" });
        Ok(())
    }
}
