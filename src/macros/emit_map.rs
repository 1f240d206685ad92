//! Generates the constant expression for a Tiled map or an LDtk level, and the statics of its tiles.

use std::collections::BTreeSet;

use oxcade_import::map::{DrawItem, IntPair, Layer, Map, Object, Properties, PropertyData, Tile, TiledMap};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Result;

use crate::blob::emit_bytes;
use crate::emit::Emitter;

impl Emitter<'_> {
    pub(crate) fn emit_tiled_map(&self, TiledMap { tiles, map }: &TiledMap) -> Result<TokenStream> {
        const PREFIX: &str = "MAP";
        let statics = self.emit_tile_statics(PREFIX, tiles, [map].into_iter())?;
        let map = self.emit_map(PREFIX, map)?;
        Ok(quote! {{ #statics #map }})
    }

    /// Declares the pixels and metadata of `tiles`, and a sheet for each cell size of `maps`, with names from `prefix`.
    pub(crate) fn emit_tile_statics<'a>(
        &self,
        prefix: &str,
        tiles: &[Tile],
        maps: impl Iterator<Item = &'a Map>,
    ) -> Result<TokenStream> {
        let (pixels_name, data_name) = (format_ident!("{prefix}_PIXELS"), format_ident!("{prefix}_DATA"));
        let pixels = tiles.iter().map(|tile| self.emit_pixels_of_any_size(&tile.image)).collect::<Result<Vec<_>>>()?;
        let data_count = tiles.iter().rposition(Tile::has_metadata).map_or(0, |index| index + 1);
        let data = tiles[..data_count].iter().map(|tile| self.emit_tile(tile));
        let cell_sizes = maps.flat_map(|map| map.layers.iter().map(|layer| layer.cell_size).chain([map.cell_size]));
        let sheets = BTreeSet::from_iter(cell_sizes).into_iter().map(|(width, height)| {
            let name = format_sheet_name(prefix, (width, height));
            quote! { static #name: oxcade::Sheet = oxcade::Sheet::imported(#width, #height, #pixels_name); }
        });
        Ok(quote! {
            static #pixels_name: &[oxcade::imported::Pixels] = &[#(#pixels),*];
            static #data_name: &[oxcade::imported::TileData] = &[#(#data),*];
            #(#sheets)*
        })
    }

    /// Generates `map`, whose tiles [`Self::emit_tile_statics`] declares with the same `prefix`.
    pub(crate) fn emit_map(&self, prefix: &str, map: &Map) -> Result<TokenStream> {
        let (sheet_name, data_name) = (format_sheet_name(prefix, map.cell_size), format_ident!("{prefix}_DATA"));
        let properties = self.emit_properties(&map.properties);
        let bounds = self.emit_rect(map.origin, map.size);
        let background = map.background.as_ref().map(|image| self.palette.quantize_image(image, true));
        let background = background.transpose().map_err(|error| self.item.create_error(error))?;
        let background = background.map_or(0, |indices| indices[0]);
        let objects = map.objects.iter().map(|object| self.emit_object(object));
        let draw_list = map.draw_list.iter().map(|item| self.emit_draw_item(item));
        let layers = map.layers.iter().map(|layer| {
            let sheet_name = (layer.cell_size != map.cell_size).then(|| format_sheet_name(prefix, layer.cell_size));
            self.emit_layer(layer, &emit_option(sheet_name.map(|name| quote! { &#name })))
        });
        Ok(quote! {
            oxcade::TiledMap {
                sheet: &#sheet_name,
                properties: #properties,
                bounds: #bounds,
                background: oxcade::Color::new(#background),
                objects: &[#(#objects),*],
                tile_data: #data_name,
                layer_data: &[#(#layers),*],
                draw_list: &[#(#draw_list),*],
            }
        })
    }

    fn emit_tile(&self, tile: &Tile) -> TokenStream {
        if !tile.has_metadata() {
            return quote! { oxcade::imported::TileData::DEFAULT };
        }
        let properties = self.emit_properties(&tile.properties);
        let offset = self.emit_point(tile.offset);
        let frames = tile.frames.iter().map(|(tile, milliseconds)| quote! { (#tile, #milliseconds) });
        let shapes = tile.shapes.iter().map(|shape| self.emit_object(shape));
        quote! {
            oxcade::imported::TileData {
                properties: #properties,
                offset: #offset,
                frames: &[#(#frames),*],
                shapes: &[#(#shapes),*],
            }
        }
    }

    fn emit_layer(&self, layer: &Layer, sheet: &TokenStream) -> TokenStream {
        let Layer { path, opacity, visible, reversed_axes, .. } = layer;
        let [corner, size, parallax, parallax_origin] =
            [layer.origin, layer.size, layer.parallax, layer.parallax_origin].map(|pair| self.emit_point(pair));
        let properties = self.emit_properties(&layer.properties);
        let runs = emit_bytes(&layer.runs, self.cache_entry);
        quote! {
            oxcade::imported::LayerData {
                path: #path,
                properties: #properties,
                corner: #corner,
                size: #size,
                parallax: #parallax,
                parallax_origin: #parallax_origin,
                reversed_axes: [#(#reversed_axes),*],
                sheet: #sheet,
                opacity: #opacity,
                visible: #visible,
                runs: #runs,
            }
        }
    }

    fn emit_draw_item(&self, item: &DrawItem) -> TokenStream {
        let DrawItem { object_index, is_in_front, is_image, repeats, .. } = item;
        let layer_index = emit_option(item.layer_index);
        let [corner, parallax_origin] = [item.corner, item.parallax_origin].map(|pair| self.emit_point(pair));
        quote! {
            oxcade::imported::DrawItem {
                object_index: #object_index,
                layer_index: #layer_index,
                is_in_front: #is_in_front,
                is_image: #is_image,
                corner: #corner,
                repeats: [#(#repeats),*],
                parallax_origin: #parallax_origin,
            }
        }
    }

    fn emit_object(&self, object: &Object) -> TokenStream {
        let Object { id, name, layer, rotation, visible, .. } = object;
        let pose = emit_pose(object);
        let area = self.emit_rect(object.origin, object.size);
        let properties = self.emit_properties(&object.properties);
        let points = object.points.iter().map(|&point| self.emit_point(point));
        let parallax = self.emit_point(object.parallax);
        let tile = emit_option(object.tile_index);
        quote! {
            oxcade::MapObject {
                id: #id,
                name: #name,
                layer: #layer,
                area: #area,
                rotation: #rotation,
                parallax: #parallax,
                visible: #visible,
                points: &[#(#points),*],
                tile: #tile,
                pose: #pose,
                properties: #properties,
            }
        }
    }

    fn emit_properties(&self, properties: &Properties) -> TokenStream {
        let class = &properties.class;
        let (names, values): (Vec<_>, Vec<_>) = properties.list_values().into_iter().unzip();
        let values = values.into_iter().map(|value| match value {
            PropertyData::Bool(flag) => quote! { Bool(#flag) },
            PropertyData::Int(number) => quote! { Int(#number) },
            PropertyData::Float(number) => {
                // Emitted as bits, because a literal such as 3.14 would trigger `clippy::approx_constant` in the cart.
                let bits = number.to_bits();
                quote! { Float(f32::from_bits(#bits)) }
            }
            PropertyData::Text(text) => quote! { Text(#text) },
            PropertyData::Point(x, y) => quote! { Point(oxcade::Point { x: #x, y: #y }) },
        });
        quote! { oxcade::Properties { class: #class, values: &[#((#names, oxcade::imported::Value::#values)),*] } }
    }

    pub(crate) fn emit_rect(&self, (x, y): IntPair, (w, h): IntPair) -> TokenStream {
        quote! { oxcade::Rect { x: #x, y: #y, w: #w, h: #h } }
    }
}

/// Generates only the calls that change the pose, because each takes the compiler's time and memory.
fn emit_pose(object: &Object) -> TokenStream {
    let transpose = object.is_transposed.then(|| quote! { .turn(1).flip_x(true) });
    let flip_x = object.flips.0.then(|| quote! { .flip_x(true) });
    let flip_y = object.flips.1.then(|| quote! { .flip_y(true) });
    quote! { oxcade::Pose::UPRIGHT #transpose #flip_x #flip_y }
}

fn format_sheet_name(prefix: &str, (width, height): IntPair) -> Ident {
    format_ident!("{prefix}_SHEET_{width}_{height}")
}

fn emit_option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote! { ::core::option::Option::Some(#value) },
        None => quote! { ::core::option::Option::None },
    }
}
