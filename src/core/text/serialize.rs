//! The serialized form of a custom font.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{GlyphMetrics, Typeface};
use crate::Sheet;
use crate::snapshot::assets::{Reference, find_asset, intern, serialize_asset};

#[derive(Serialize, Deserialize)]
struct TypefaceData {
    sheet: &'static Sheet,
    glyphs: Vec<GlyphMetrics>,
    missing: GlyphMetrics,
    height: i32,
    line_height: i32,
    gap: i32,
    colored: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    kerning: Vec<(u16, u16, i8)>,
}

impl Serialize for Typeface {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { sheet, glyphs, missing, height, line_height, gap, colored, kerning, has_fallback: _ } = *self;
        let copy = || TypefaceData {
            sheet,
            glyphs: glyphs.into(),
            missing,
            height,
            line_height,
            gap,
            colored,
            kerning: kerning.into(),
        };
        serialize_asset(serializer, || Reference::new(self, copy))
    }
}

impl<'de> Deserialize<'de> for &'static Typeface {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let build = |TypefaceData { sheet, glyphs, missing, height, line_height, gap, colored, kerning }| {
            Ok(Typeface {
                sheet,
                glyphs: glyphs.leak(),
                missing,
                height,
                line_height,
                gap,
                colored,
                kerning: kerning.leak(),
                has_fallback: false,
            })
        };
        match Reference::deserialize(deserializer)? {
            Reference::Asset(name) => find_asset(&name),
            Reference::Copy(data) => intern(data, build),
        }
    }
}
