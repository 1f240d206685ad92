//! Generates the constant expression for a graphics asset.

use std::cell::RefCell;

use oxcade_import::aseprite::Timeline;
use oxcade_import::font::{Font, Glyph};
use oxcade_import::palette::MergeReport;
use oxcade_import::{Image, Palette};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Result;

use crate::asset::{Asset, select_clip};
use crate::blob::emit_bytes;
use crate::cache::CacheEntry;
use crate::palette::PaletteBinding;
use crate::syntax::{AssetSource, Declaration};

/// Generates the code for one declaration, quantizing its images to `palette`.
pub(crate) struct Emitter<'a> {
    /// Where large data is stored, if there is a cache.
    pub(crate) cache_entry: Option<&'a CacheEntry>,
    pub(crate) palette: Palette,
    pub(crate) binding: &'a PaletteBinding,
    /// The colours that quantization has replaced so far.
    pub(crate) merge_report: &'a RefCell<MergeReport>,
    pub(crate) item: &'a Declaration,
}

impl Emitter<'_> {
    /// `items` and `assets` cover the whole block, and are used to resolve the declaration that another references.
    pub(crate) fn emit_asset(
        &self,
        asset: &Asset,
        items: &[Declaration],
        assets: &[Result<Asset>],
    ) -> Result<TokenStream> {
        Ok(match asset {
            Asset::Palette(_) => self.emit_palette(),
            Asset::Sprite(image, _) => {
                let pixels = self.emit_pixels(image)?;
                quote! { oxcade::Sprite::imported(#pixels) }
            }
            Asset::Sheet(cells, _) => self.emit_sheet(get_image_size(&cells[0]), cells)?,
            Asset::Animation(frames, file) => {
                let (width, height) = file.size();
                self.emit_animation(&self.emit_anonymous_sheet((width as i32, height as i32), frames)?, &file.timeline)?
            }
            Asset::Tag => self.emit_tag(items, assets)?,
            Asset::Map(map) => self.emit_tiled_map(map)?,
            Asset::World(world) => self.emit_world(world)?,
            Asset::LayerName => self.emit_layer_name(items, assets)?,
            Asset::Font(font) => self.emit_font(font)?,
        })
    }

    /// Returns the emitter for the scene at `scene_index` of [`Asset::list_scenes`], or an equal one if there are none.
    pub(crate) fn for_scene(&self, scene_index: usize) -> Self {
        Self { palette: self.binding.scene_palettes.get(scene_index).copied().unwrap_or(self.palette), ..*self }
    }

    pub(crate) fn emit_palette(&self) -> TokenStream {
        let colors = self.palette.to_rgb_values();
        quote! { oxcade::Palette([#(#colors),*]) }
    }

    /// Returns a warning if more colours were merged than the declaration allows.
    pub(crate) fn describe_merges(&self) -> Option<String> {
        let report = self.merge_report.borrow();
        let count = report.color_count();
        (count > self.binding.allowed_merge_count)
            .then(|| format!("{}\n  to accept this, add `.allow_merged({count})`", report.describe()))
    }

    fn emit_pixels(&self, image: &Image) -> Result<TokenStream> {
        image.check_sprite_size().map_err(|error| self.item.create_error(error))?;
        self.emit_pixels_of_any_size(image)
    }

    pub(crate) fn emit_pixels_of_any_size(&self, image: &Image) -> Result<TokenStream> {
        let report = &mut self.merge_report.borrow_mut();
        let indices = self
            .palette
            .quantize_and_report(image, self.binding.allows_nearest, report)
            .map_err(|error| self.item.create_error(error))?;
        let width = image.width;
        let indices = emit_bytes(&indices, self.cache_entry);
        Ok(quote! { oxcade::imported::Pixels { width: #width, indices: #indices } })
    }

    fn emit_sheet<'a>(
        &self,
        (width, height): (i32, i32),
        cells: impl IntoIterator<Item = &'a Image>,
    ) -> Result<TokenStream> {
        let cells = cells.into_iter().map(|cell| self.emit_pixels(cell)).collect::<Result<Vec<_>>>()?;
        Ok(quote! { oxcade::Sheet::imported(#width, #height, &[#(#cells),*]) })
    }

    /// Generates a reference to a `static` sheet that is scoped to the expression.
    pub(crate) fn emit_anonymous_sheet<'a>(
        &self,
        cell: (i32, i32),
        cells: impl IntoIterator<Item = &'a Image>,
    ) -> Result<TokenStream> {
        let sheet = self.emit_sheet(cell, cells)?;
        Ok(quote! {{ static SHEET: oxcade::Sheet = #sheet; &SHEET }})
    }

    fn emit_tag(&self, items: &[Declaration], assets: &[Result<Asset>]) -> Result<TokenStream> {
        let is_named =
            |other: &Declaration| matches!(&self.item.source, AssetSource::Declaration(name) if *name == other.name);
        match items.iter().zip(assets).find(|(other, _)| is_named(other)) {
            Some((sheet @ Declaration { name, .. }, Ok(Asset::Sheet(_, Some(file))))) if !sheet.has_option("cells") => {
                self.emit_animation(&quote! { &#name }, &file.timeline)
            }
            Some((_, Err(error))) => Err(error.clone()),
            _ => Err(self.item.create_error(
                "`.tag` requires a Sheet in this block that is imported from an Aseprite file without `.cells`",
            )),
        }
    }

    fn emit_animation(&self, sheet: &TokenStream, timeline: &Timeline) -> Result<TokenStream> {
        let clip = select_clip(self.item, timeline)?;
        let repeat_count = clip.repeat_count as i32;
        let sprites = clip.frames.iter().map(|&frame| frame as i32);
        let durations = clip.frames.iter().map(|&frame| timeline.durations[frame] as i32);
        Ok(quote! { oxcade::Animation::new(#sheet, &[#((#sprites, #durations)),*]).times(#repeat_count) })
    }

    fn emit_font(&self, font: &Font) -> Result<TokenStream> {
        let Font { height, line_height, gap, colored, .. } = font;
        let sheet = self.emit_anonymous_sheet((1, 1), font.images())?;
        let kerning = font.kerning_pairs().map(|(left, right, adjustment)| quote! { (#left, #right, #adjustment) });
        let emit_glyph = |code: char, Glyph { offset, advance, .. }: &Glyph| {
            let offset = self.emit_point(*offset);
            quote! { oxcade::imported::GlyphMetrics { code: #code, offset: #offset, advance: #advance } }
        };
        let glyphs = font.glyphs.iter().map(|(&code, glyph)| emit_glyph(code, glyph));
        let missing = emit_glyph('□', &font.missing);
        Ok(quote! {{
            static TYPEFACE: oxcade::imported::Typeface = oxcade::imported::Typeface {
                sheet: #sheet,
                glyphs: &[#(#glyphs),*],
                missing: #missing,
                height: #height,
                line_height: #line_height,
                gap: #gap,
                colored: #colored,
                kerning: &[#(#kerning),*],
                has_fallback: false,
            };
            oxcade::Font::Own(&TYPEFACE)
        }})
    }

    pub(crate) fn emit_point(&self, (x, y): (i32, i32)) -> TokenStream {
        quote! { oxcade::Point { x: #x, y: #y } }
    }
}

fn get_image_size(image: &Image) -> (i32, i32) {
    (image.width as i32, image.height as i32)
}
