//! Generates the constant expressions for an LDtk world, and for a checked layer name.

use oxcade_import::map::{Level, Map, World};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Lit, Result};

use crate::asset::Asset;
use crate::emit::Emitter;
use crate::syntax::{AssetSource, Declaration};

impl Emitter<'_> {
    pub(crate) fn emit_world(&self, world: &World) -> Result<TokenStream> {
        let create_prefix = |tile_list_index: usize| format!("LIST_{tile_list_index}");
        let mut statics = Vec::new();
        for (index, tiles) in world.tile_lists.iter().enumerate() {
            let maps = world.levels.iter().filter(|level| level.tile_list_index == index).map(|level| &level.map);
            statics.push(self.for_scene(index).emit_tile_statics(&create_prefix(index), tiles, maps)?);
        }
        let mut levels = Vec::new();
        for Level { name, world, iid, position, depth, neighbours, tile_list_index, map } in &world.levels {
            let emitter = self.for_scene(*tile_list_index);
            let area = self.emit_rect(*position, map.size);
            let palette = emitter.emit_palette();
            let map = emitter.emit_map(&create_prefix(*tile_list_index), map)?;
            levels.push(quote! {
                oxcade::Level {
                    name: #name,
                    world: #world,
                    area: #area,
                    depth: #depth,
                    neighbours: &[#(&LEVELS[#neighbours]),*],
                    palette: #palette,
                    iid: #iid,
                    map: #map,
                }
            });
        }
        let level_count = levels.len();
        Ok(quote! {{
            #(#statics)*
            static LEVELS: [oxcade::Level; #level_count] = [#(#levels),*];
            oxcade::World { levels: &LEVELS }
        }})
    }

    /// Checks the name in `MAP.layer("name")` against the tile layers of `MAP`, which is one of `items`.
    pub(crate) fn emit_layer_name(&self, items: &[Declaration], assets: &[Result<Asset>]) -> Result<TokenStream> {
        let usage_error =
            || self.item.create_error("write it as `MAP.layer(\"name\")`, for a TiledMap or World in this block");
        let AssetSource::Declaration(map_name) = &self.item.source else { return Err(usage_error()) };
        let maps: Vec<&Map> = match items.iter().zip(assets).find(|(other, _)| other.name == *map_name) {
            Some((_, Ok(Asset::Map(tiled_map)))) => vec![&tiled_map.map],
            Some((_, Ok(Asset::World(world)))) => world.levels.iter().map(|level| &level.map).collect(),
            Some((_, Err(error))) => return Err(error.clone()),
            _ => return Err(usage_error()),
        };
        let Some(Lit::Str(literal)) = self.item.find_arguments("layer").last() else { return Err(usage_error()) };
        let name = literal.value();
        let has_name = |path: &str| path == name || path.rsplit('/').next() == Some(&name);
        let Some(map) = maps.iter().find(|map| !map.layers.iter().any(|layer| has_name(&layer.path))) else {
            return Ok(quote! { oxcade::Layer(#name) });
        };
        let paths: Vec<String> = map.layers.iter().map(|layer| format!("{:?}", layer.path)).collect();
        let hint = match paths.as_slice() {
            _ if map.objects.iter().any(|object| object.layer == name) => {
                "that layer's contents are in `.objects`".into()
            }
            [] => "it has none".into(),
            _ => format!("its tile layers are {}", paths.join(", ")),
        };
        Err(Error::new(literal.span(), format!("{map_name} has no tile layer {name:?}\n  {hint}")))
    }
}
