//! Deserializers for fields that borrow static data, or that have a limited range.

use std::any::Any;

use arrayvec::ArrayVec;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::assets::intern;

/// `&'static str`, under a name that stops serde's derive from borrowing it from the input.
pub(crate) type StaticStr = &'static str;
/// `&'static [u8]`, for the same purpose.
pub(crate) type StaticBytes = &'static [u8];

pub(crate) fn intern_str<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StaticStr, D::Error> {
    intern(String::deserialize(deserializer)?, Ok).map(String::as_str)
}

pub(crate) fn intern_slice<'de, D: Deserializer<'de>, T: Any + Serialize + Deserialize<'de>>(
    deserializer: D,
) -> Result<&'static [T], D::Error> {
    intern(Vec::deserialize(deserializer)?, Ok).map(Vec::as_slice)
}

/// Deserializes an integer, and clamps it to `MIN..=MAX`.
pub(crate) fn clamp_integer<'de, D: Deserializer<'de>, T: TryFrom<i64>, const MIN: i64, const MAX: i64>(
    deserializer: D,
) -> Result<T, D::Error> {
    let value = i64::deserialize(deserializer)?.clamp(MIN, MAX);
    T::try_from(value).map_err(|_| D::Error::custom(format_args!("{value} is out of range")))
}

/// Deserializes a tick count, and clamps it to the non-negative range of `i32`.
pub(crate) fn clamp_ticks<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    clamp_integer::<_, _, 0, { i32::MAX as i64 }>(deserializer)
}

/// The `with` module for an `ArrayVec`. Items beyond its capacity are dropped.
pub(crate) mod array_vec {
    use super::*;

    pub(crate) fn serialize<S: serde::Serializer, T: Serialize>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        items.serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>, const CAPACITY: usize>(
        deserializer: D,
    ) -> Result<ArrayVec<T, CAPACITY>, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().take(CAPACITY).collect())
    }
}
