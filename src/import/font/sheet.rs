//! Imports a font from a glyph sheet: an image with one character per grid cell.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::model::{Font, Glyph};
use crate::image::pack_rgb;
use crate::{Error, Grid, Image, Result};

/// The layout and spacing options of a glyph sheet.
#[derive(Debug)]
pub struct SheetLayout {
    /// The cell grid.
    pub grid: Grid,
    /// The character in each cell. By default, consecutive code points from U+0020, or from 0 if cell 32 is blank.
    pub letters: Option<String>,
    /// Whether each glyph advances by the cell width instead of its own width.
    pub monospaced: bool,
    /// The spacing between glyphs, in pixels.
    pub gap: Option<i32>,
}

/// Converts `sheet` to a font. If it has no transparent pixel, its most frequent colour is the background.
///
/// The font is coloured if its glyphs use more than one colour.
pub fn read_sheet(mut sheet: Image, layout: &SheetLayout) -> Result<Font> {
    if sheet.pixels.iter().all(|pixel| pixel[3] > 0) {
        let mut counts = BTreeMap::new();
        for &pixel in &sheet.pixels {
            *counts.entry(pack_rgb(pixel)).or_insert(0) += 1;
        }
        sheet.apply_color_key(counts.into_iter().max_by_key(|entry| entry.1).unwrap_or_default().0);
    }
    let path = sheet.file.clone();
    let cells = layout.grid.split_frames(vec![sheet])?;
    let colors = cells.iter().flat_map(|cell| &cell.pixels).filter(|pixel| pixel[3] > 0).map(|&pixel| pack_rgb(pixel));
    let colored = colors.collect::<BTreeSet<_>>().len() > 1;
    let mut glyphs = BTreeMap::new();
    for (character, cell) in assign_characters(&path, &cells, layout)?.into_iter().zip(&cells) {
        let glyph = match cell.find_opaque_bounds() {
            None if character != ' ' || !layout.monospaced => continue,
            Some([left, _, width, _]) if !layout.monospaced => {
                Glyph::new(cell, (-(left as i32), 0), width as i32 + layout.gap.unwrap_or(1))
            }
            _ => Glyph::new(cell, (0, 0), cell.width as i32 + layout.gap.unwrap_or(0)),
        };
        glyphs.entry(character).or_insert(glyph);
    }
    Font::new(&path, glyphs, layout.grid.height as i32 + 1, colored)
}

fn assign_characters(path: &Path, cells: &[Image], layout: &SheetLayout) -> Result<Vec<char>> {
    let is_blank = |cell: usize| cells.get(cell).is_some_and(|cell| cell.find_opaque_bounds().is_none());
    let Some(letters) = &layout.letters else {
        let first = if cells.len() >= 128 && is_blank(32) {
            '\0'
        } else if is_blank(0) {
            ' '
        } else {
            return Err(Error::new(path, "the first cell is not a space, so the character order is unknown")
                .hint("list the characters in row-major order, as in `.letters(\"ABC...\")`"));
        };
        return Ok((first..).take(cells.len()).collect());
    };
    let letters: Vec<char> = letters.chars().filter(|&character| character != '\n').collect();
    if letters.len() > cells.len() {
        let message = format!("{} characters are listed, but there are {} cells", letters.len(), cells.len());
        return Err(Error::new(path, message).hint("check `.cells(w, h)` and `.letters(..)`"));
    }
    Ok(letters)
}
