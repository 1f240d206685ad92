//! Reads the geometry, name and properties of an object.

use super::attributes::LayerAttributes;
use super::properties::read_typed_properties;
use crate::Result;
use crate::map::budget::Budget;
use crate::map::document::Node;
use crate::map::model::{Object, round_pair, to_percent};
use crate::map::properties::PropertyData;

/// An object, and the object of its template.
#[derive(Clone, Copy)]
pub(super) struct ObjectSource<'a> {
    pub(super) instance: Node<'a>,
    pub(super) template: Option<Node<'a>>,
}

impl<'a> ObjectSource<'a> {
    /// Returns the instance if it has the field `key`, and otherwise the template.
    pub(super) fn find_owner(self, key: &str) -> Node<'a> {
        self.template.filter(|_| self.instance.get(key).is_none()).unwrap_or(self.instance)
    }
}

/// Reads everything but the tile of the object `source`, which is in a layer with `attributes`.
pub(super) fn read_shape(source: ObjectSource, attributes: &LayerAttributes, budget: &mut Budget) -> Result<Object> {
    let get_integer = |key: &str| source.find_owner(key).get_integer(key, 0);
    let (x, y) = source.instance.get_floats("x", "y", 0.0)?;
    let position = (attributes.offset.0 + x, attributes.offset.1 + y);
    let mut object = Object {
        id: source.instance.get_integer("id", 0)?,
        name: source.find_owner("name").get_text("name")?.into(),
        layer: attributes.name.clone(),
        origin: round_pair(position),
        size: (get_integer("width")?, get_integer("height")?),
        rotation: get_integer("rotation")?,
        parallax: to_percent(attributes.parallax),
        visible: attributes.visible && source.find_owner("visible").get_flag("visible", true)?,
        properties: read_typed_properties(source.instance, budget)?,
        ..Object::default()
    };
    if let Some(template) = source.template {
        object.properties.inherit(&read_typed_properties(template, budget)?);
    }
    object.properties.insert_prefixed("layer", &attributes.properties);
    let find_shape = |node: Node<'_>| {
        let has_shape = |name: &&str| node.get(name).is_some_and(|shape| shape.value.as_bool() != Some(false));
        ["point", "ellipse", "capsule", "polygon", "polyline", "text"].into_iter().find(has_shape)
    };
    match find_shape(source.instance).or_else(|| find_shape(source.template?)) {
        None => {}
        Some("point") => object.size = (0, 0),
        Some("text") => add_text(&mut object, source.find_owner("text"))?,
        Some(shape) => {
            object.properties.insert_default("shape", PropertyData::Text(shape.into()));
            if shape.starts_with("poly") {
                add_points(&mut object, &source.find_owner(shape).get_list(shape)?, position)?;
            }
        }
    }
    Ok(object)
}

/// Sets the vertices of `object` to `points`, which are relative to `position`, and its area to their bounds.
fn add_points(object: &mut Object, points: &[Node], position: (f64, f64)) -> Result<()> {
    for point in points {
        let (x, y) = point.get_floats("x", "y", 0.0)?;
        object.points.push(round_pair((position.0 + x, position.1 + y)));
    }
    let find_extreme = |select: fn(i32, i32) -> i32| {
        let extreme = object.points.iter().copied().reduce(|bound, (x, y)| (select(bound.0, x), select(bound.1, y)));
        extreme.unwrap_or(object.origin)
    };
    let (min, max) = (find_extreme(i32::min), find_extreme(i32::max));
    object.origin = min;
    object.size = (max.0 - min.0, max.1 - min.1);
    Ok(())
}

/// Adds the text of `owner` as the property `text`, and each attribute of its style as `text.attribute`.
fn add_text(object: &mut Object, owner: Node) -> Result<()> {
    let Some(text) = owner.get("text") else { return Ok(()) };
    object.properties.insert_default("text", PropertyData::Text(text.get_text("text")?.into()));
    for (key, _) in text.fields() {
        let value = match key {
            "color" => PropertyData::from_color(text.get_color(key)?.unwrap_or_default()),
            "pixelsize" => PropertyData::Int(text.get_integer(key, 0)?),
            "fontfamily" | "halign" | "valign" => PropertyData::Text(text.get_text(key)?.into()),
            "wrap" | "bold" | "italic" | "underline" | "strikeout" | "kerning" => {
                PropertyData::Bool(text.get_flag(key, false)?)
            }
            _ => continue,
        };
        object.properties.insert_default(&format!("text.{key}"), value);
    }
    Ok(())
}
