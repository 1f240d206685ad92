//! Reads a font's pair kerning, from its `GPOS` table or else its `kern` table.

use std::collections::{BTreeMap, BTreeSet};

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

use super::scaler::Scaler;
use crate::font::model::Glyph;

/// Returns the nonzero adjustment in pixels of each pair of `glyphs`.
pub(super) fn compute_kerning(
    face: &Face,
    scaler: &Scaler,
    glyph_ids: &BTreeMap<char, GlyphId>,
    glyphs: &BTreeMap<char, Glyph>,
) -> BTreeMap<(char, char), i8> {
    // The number of pairs is quadratic, so only alphabets and their punctuation are kerned.
    let is_kerned = |character: char| matches!(character, '!'..='ӿ' | 'Ḁ'..='…');
    let kerned: Vec<(char, GlyphId, Profile)> = (glyphs.iter().filter(|&(&character, _)| is_kerned(character)))
        .map(|(&character, glyph)| (character, glyph_ids[&character], Profile::new(glyph)))
        .collect();
    let lookups = list_pair_lookups(face);
    let mut kerning = BTreeMap::new();
    for (left, left_id, left_profile) in &kerned {
        let covers_left = |subtable: &&PairAdjustment| subtable.coverage().contains(*left_id);
        let left_lookups: Vec<Vec<_>> =
            lookups.iter().map(|lookup| lookup.iter().filter(covers_left).collect()).collect();
        for (right, right_id, right_profile) in &kerned {
            let find_in_lookup = |lookup: &Vec<&PairAdjustment>| {
                lookup.iter().find_map(|subtable| find_adjustment(subtable, *left_id, *right_id))
            };
            let units = match lookups.is_empty() {
                true => find_legacy_adjustment(face, *left_id, *right_id).map_or(0.0, f64::from),
                false => left_lookups.iter().filter_map(find_in_lookup).map(f64::from).sum(),
            };
            let mut pixels = scaler.to_pixels(units);
            if pixels < 0 && !scaler.is_exact() {
                // Rounding must not make the two glyphs touch.
                pixels = pixels.max(1 - left_profile.measure_gap(right_profile)).min(0);
            }
            if pixels != 0 {
                kerning.insert((*left, *right), pixels.clamp(i8::MIN.into(), i8::MAX.into()) as i8);
            }
        }
    }
    kerning
}

/// Returns the pair subtables of each lookup of the `kern` feature.
fn list_pair_lookups<'a>(face: &Face<'a>) -> Vec<Vec<PairAdjustment<'a>>> {
    let Some(table) = face.tables().gpos else { return Vec::new() };
    let features = table.features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
    let indices: BTreeSet<u16> = features.flat_map(|feature| feature.lookup_indices).collect();
    let to_pair_subtable = |subtable| if let PositioningSubtable::Pair(pair) = subtable { Some(pair) } else { None };
    let lookups = indices.into_iter().filter_map(|index| table.lookups.get(index));
    lookups.map(|lookup| lookup.subtables.into_iter().filter_map(to_pair_subtable).collect()).collect()
}

fn find_adjustment(subtable: &PairAdjustment, left: GlyphId, right: GlyphId) -> Option<i16> {
    let (left_record, _) = match subtable {
        PairAdjustment::Format1 { coverage, sets } => sets.get(coverage.get(left)?)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => matrix.get((classes.0.get(left), classes.1.get(right)))?,
    };
    Some(left_record.x_advance)
}

fn find_legacy_adjustment(face: &Face, left: GlyphId, right: GlyphId) -> Option<i16> {
    let mut subtables =
        face.tables().kern?.subtables.into_iter().filter(|table| table.horizontal && !table.has_cross_stream);
    subtables.find_map(|subtable| subtable.glyphs_kerning(left, right))
}

/// The blank columns on each side of a glyph.
struct Profile {
    /// The left and the right bearing of each row that has pixels, by its distance from the baseline.
    bearings: BTreeMap<i32, (i32, i32)>,
}

impl Profile {
    fn new(Glyph { image, offset, advance }: &Glyph) -> Self {
        let measure_row = |(y, row): (i32, &[[u8; 4]])| {
            let is_set = |pixel: &[u8; 4]| pixel[3] > 0;
            let (first, last) = (row.iter().position(is_set)? as i32, row.iter().rposition(is_set)? as i32);
            Some((y, (offset.0 + first, advance - offset.0 - last - 1)))
        };
        Self { bearings: (offset.1..).zip(image.pixels.chunks(image.width)).filter_map(measure_row).collect() }
    }

    /// Returns the smallest number of blank columns between a row of this glyph and an adjacent row of `next`.
    fn measure_gap(&self, next: &Self) -> i32 {
        let gaps = self
            .bearings
            .iter()
            .flat_map(|(y, (_, right))| next.bearings.range(y - 1..=y + 1).map(move |(_, (left, _))| right + left));
        gaps.min().unwrap_or(i32::MAX)
    }
}
