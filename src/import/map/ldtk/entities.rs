//! Converts an entity layer, and a level's background image, to objects and draw items.

use super::attributes::LayerAttributes;
use super::fields::{EntityIds, PointGrid, read_fields};
use super::tile_sets::TileSets;
use crate::Result;
use crate::map::document::Node;
use crate::map::model::{DrawItem, Map, Object, round_clamped, round_pair, to_percent};
use crate::map::properties::{Properties, PropertyData};
use crate::map::resample::{Fit, Resize, get_image_size, to_alpha};
use crate::map::tile_list::{Effect, NO_TINT};

pub(super) fn read_entity_layer(
    layer: Node,
    attributes: &LayerAttributes,
    sets: &mut TileSets,
    entity_ids: &mut EntityIds,
    map: &mut Map,
) -> Result<()> {
    let grid = PointGrid { origin: attributes.offset, cell_length: f64::from(attributes.grid_size) * attributes.scale };
    for entity in layer.get_list("entityInstances")? {
        let name = entity.get_text("__identifier")?;
        let ([x, y], [pivot_x, pivot_y]) = (entity.get_array("px")?, entity.get_array("__pivot")?);
        let size = entity.get_floats("width", "height", 0.0)?;
        let (corner, size) = attributes.scale_rect((x - size.0 * pivot_x, y - size.1 * pivot_y), size);
        let mut object = Object {
            id: entity_ids.assign_id(entity.get_text("iid")?),
            name: name.into(),
            layer: attributes.name.into(),
            origin: (attributes.offset.0 + corner.0, attributes.offset.1 + corner.1),
            size,
            parallax: attributes.parallax,
            visible: attributes.visible,
            properties: Properties::with_class(name),
            ..Object::default()
        };
        read_fields(entity, grid, &mut object.properties, sets, entity_ids)?;
        for tag in entity.get_list("__tags")?.iter().filter_map(|tag| tag.value.as_str()) {
            object.properties.insert_default(tag, PropertyData::Bool(true));
        }
        if let Some(mut tile_index) = entity.get("__tile").map(|rect| sets.load_rect(rect)).transpose()?.flatten() {
            if object.visible {
                let definition = sets.definitions.find_definition(entity.get_integer("defUid", 0)?)?;
                let alpha = to_alpha(attributes.opacity * definition.get_float("tileOpacity", 1.0)?);
                let effect = Effect {
                    resize: read_fit(definition)?.map(|fit| {
                        let pivot = if fit == Fit::Repeat { (0, 0) } else { to_percent((pivot_x, pivot_y)) };
                        Resize { size, fit, pivot }
                    }),
                    tint: [u8::MAX, u8::MAX, u8::MAX, alpha],
                };
                tile_index = sets.list.derive_visible_tile(tile_index, effect, sets.loader)?;
                let tile_size = get_image_size(&sets.list.tiles[tile_index].image);
                let margin =
                    round_pair((f64::from(size.0 - tile_size.0) * pivot_x, f64::from(size.1 - tile_size.1) * pivot_y));
                map.draw_list.push(DrawItem {
                    object_index: map.objects.len(),
                    corner: (object.origin.0 + margin.0, object.origin.1 + margin.1),
                    parallax_origin: attributes.parallax_origin,
                    ..DrawItem::default()
                });
            }
            object.tile_index = Some(tile_index as i32);
        }
        sets.loader.budget.reserve_object(&object)?;
        map.objects.push(object);
    }
    Ok(())
}

/// Returns how the tile of the entity `definition` fills its area, or `None` if the tile keeps its own size.
fn read_fit(definition: Node) -> Result<Option<Fit>> {
    const MODES: [(&str, Option<Fit>); 8] = [
        ("FitInside", Some(Fit::Contain)),
        ("Stretch", Some(Fit::Stretch)),
        ("Cover", Some(Fit::Cover)),
        ("Repeat", Some(Fit::Repeat)),
        ("FullSizeCropped", Some(Fit::Crop)),
        // The name of `FullSizeCropped` in LDtk 0.8.
        ("Crop", Some(Fit::Crop)),
        ("FullSizeUncropped", None),
        ("NineSlice", Some(Fit::NineSlice([0; 4]))),
    ];
    Ok(match definition.get_choice("tileRenderMode", &MODES)? {
        Some(Fit::NineSlice(_)) => {
            Some(Fit::NineSlice(definition.get_array("nineSliceBorders")?.map(|border| round_clamped(border).max(0))))
        }
        fit => fit,
    })
}

/// Adds the background image of `level`, if it has one, as an image object that covers `map`.
pub(super) fn read_background_image(level: Node, sets: &mut TileSets, map: &mut Map) -> Result<()> {
    const NAME: &str = "background";
    const MODES: [(&str, Fit); 5] = [
        ("Cover", Fit::Cover),
        ("Unscaled", Fit::Crop),
        ("Contain", Fit::Contain),
        ("CoverDirty", Fit::Stretch),
        ("Repeat", Fit::Repeat),
    ];
    let Some(path) = level.get_path("bgRelPath")? else { return Ok(()) };
    let fit = level.get_choice("bgPos", &MODES)?;
    let resize = Resize { size: map.size, fit, pivot: to_percent(level.get_floats("bgPivotX", "bgPivotY", 0.5)?) };
    let tile_index = sets.load_region(path, None)?;
    let tile_index =
        sets.list.derive_visible_tile(tile_index, Effect { resize: Some(resize), tint: NO_TINT }, sets.loader)?;
    map.draw_list.push(DrawItem { object_index: map.objects.len(), is_image: true, ..DrawItem::default() });
    map.objects.push(Object {
        name: NAME.into(),
        layer: NAME.into(),
        size: map.size,
        parallax: (100, 100),
        visible: true,
        tile_index: Some(tile_index as i32),
        ..Object::default()
    });
    Ok(())
}
