//! Converts Tiled's object layers and image layers to objects and draw items.

use super::attributes::LayerAttributes;
use super::shapes::{ObjectSource, read_shape};
use super::tile_sets::{TileSets, get_flags, is_empty_cell};
use crate::Result;
use crate::map::document::Node;
use crate::map::model::{DrawItem, IntPair, Map, Object, round_pair, to_percent};
use crate::map::resample::{Resize, get_image_size};
use crate::map::runs::{MIRROR_X, MIRROR_Y, TRANSPOSE};
use crate::map::tile_list::Effect;

pub(super) fn read_object_layer(
    layer: Node,
    attributes: &LayerAttributes,
    sets: &mut TileSets,
    map: &mut Map,
) -> Result<()> {
    let mut draw_items = Vec::new();
    for instance in layer.get_list("objects")? {
        let template_path = instance.get_path("template")?;
        let document = template_path.map(|path| sets.documents.load_document(sets.loader.files, &path)).transpose()?;
        let root = document.as_ref().map(|document| document.root());
        let template =
            root.map(|root| root.get("object").ok_or_else(|| root.create_error("it is not a Tiled template")));
        let source = ObjectSource { instance, template: template.transpose()? };
        let mut object = read_shape(source, attributes, &mut sets.loader.budget)?;
        let template_set = root.filter(|_| instance.get("gid").is_none()).and_then(|root| root.get("tileset"));
        let position = object.origin;
        attach_tile(&mut object, source, template_set, attributes, sets)?;
        if object.visible && object.tile_index.is_some() {
            let item = DrawItem {
                object_index: map.objects.len(),
                corner: compute_rotated_corner(&object, position),
                parallax_origin: attributes.parallax_origin,
                ..DrawItem::default()
            };
            draw_items.push((instance.get_float("y", 0.0)?, item));
        }
        sets.loader.budget.reserve_object(&object)?;
        map.objects.push(object);
    }
    if layer.get_keyword("draworder", ["topdown", "index"])? == "topdown" {
        draw_items.sort_by(|first, second| first.0.total_cmp(&second.0));
    }
    map.draw_list.extend(draw_items.into_iter().map(|(_, item)| item));
    Ok(())
}

/// Gives `object` its tile, if it has one, and moves its origin from the tile set's anchor to its top left corner.
fn attach_tile(
    object: &mut Object,
    source: ObjectSource,
    template_set: Option<Node>,
    attributes: &LayerAttributes,
    sets: &mut TileSets,
) -> Result<()> {
    let global_id = source.find_owner("gid").get_float("gid", 0.0)? as u32;
    if is_empty_cell(global_id) {
        return Ok(());
    }
    let (set_index, tile_index) = sets.resolve_id(global_id, template_set, &|| format!("object {}", object.id))?;
    let mut tile_index = sets.find_unscaled_tile(tile_index);
    let (anchor, fit) = (sets.sets[set_index].anchor, sets.sets[set_index].fit);
    if object.size == (0, 0) {
        object.size = get_image_size(&sets.list.tiles[tile_index].image);
    }
    if object.visible {
        let tint = attributes.compute_object_tint(source.find_owner("opacity").get_float("opacity", 1.0)?);
        let effect = Effect { resize: Some(Resize { size: object.size, fit, pivot: (50, 50) }), tint };
        tile_index = sets.list.derive_visible_tile(tile_index, effect, &mut sets.loader)?;
    }
    let tile = &sets.list.tiles[tile_index];
    object.origin.0 += tile.offset.0 - object.size.0 * anchor.0 / 2;
    object.origin.1 += tile.offset.1 - object.size.1 * anchor.1 / 2;
    object.properties.inherit(&tile.properties);
    object.tile_index = Some(tile_index as i32);
    object.is_transposed = get_flags(global_id) & TRANSPOSE != 0;
    if object.is_transposed {
        // The bottom left corner stays in place.
        object.origin.1 += object.size.1 - object.size.0;
        object.size = (object.size.1, object.size.0);
    }
    object.flips = (get_flags(global_id) & MIRROR_X != 0, get_flags(global_id) & MIRROR_Y != 0);
    Ok(())
}

/// Returns the [`DrawItem::corner`] of `object`, which rotates around `pivot`.
fn compute_rotated_corner(object: &Object, pivot: IntPair) -> IntPair {
    let (half_width, half_height) = (f64::from(object.size.0) / 2.0, f64::from(object.size.1) / 2.0);
    let (x, y) =
        (f64::from(object.origin.0 - pivot.0) + half_width, f64::from(object.origin.1 - pivot.1) + half_height);
    let (sine, cosine) = f64::from(object.rotation).to_radians().sin_cos();
    let center = (f64::from(pivot.0) + x * cosine - y * sine, f64::from(pivot.1) + x * sine + y * cosine);
    let is_transposed = object.rotation.rem_euclid(180) == 90;
    let (half_width, half_height) = if is_transposed { (half_height, half_width) } else { (half_width, half_height) };
    round_pair((center.0 - half_width, center.1 - half_height))
}

/// Adds the image of `layer` to `map` as a tile object, unless the layer is hidden or has no image.
pub(super) fn read_image_layer(
    layer: Node,
    attributes: &LayerAttributes,
    sets: &mut TileSets,
    map: &mut Map,
) -> Result<()> {
    // A hidden image layer is often a reference sketch in an unsupported format, so it is not imported.
    if !attributes.visible {
        return Ok(());
    }
    let Some(tile_index) = sets.add_image(layer, (0, 0), (0, 0))? else { return Ok(()) };
    let effect = Effect { resize: None, tint: attributes.compute_object_tint(1.0) };
    let tile_index = sets.list.derive_visible_tile(tile_index, effect, &mut sets.loader)?;
    // Before Tiled 0.15, `x` and `y` are the offset.
    let (x, y) = layer.get_floats("x", "y", 0.0)?;
    let origin = round_pair((attributes.offset.0 + x, attributes.offset.1 + y));
    map.draw_list.push(DrawItem {
        object_index: map.objects.len(),
        is_image: true,
        corner: origin,
        repeats: [layer.get_flag("repeatx", false)?, layer.get_flag("repeaty", false)?],
        parallax_origin: attributes.parallax_origin,
        ..DrawItem::default()
    });
    map.objects.push(Object {
        name: attributes.name.clone(),
        layer: attributes.name.clone(),
        origin,
        size: get_image_size(&sets.list.tiles[tile_index].image),
        parallax: to_percent(attributes.parallax),
        visible: true,
        tile_index: Some(tile_index as i32),
        properties: attributes.properties.clone(),
        ..Object::default()
    });
    Ok(())
}
