//! Converts Tiled's XML to the tree of its JSON format. Attribute values remain strings.

use std::path::Path;

use roxmltree::{Node, ParsingOptions};
use serde_json::{Map, Value};

use crate::map::document::{Document, OFFSET_KEY};
use crate::{Error, Result};

/// The maximum nesting of elements, which bounds the recursion of the readers.
const MAX_DEPTH: usize = 64;

pub(super) fn parse_xml(path: &Path, text: String) -> Result<Document> {
    let create_error = |message: String| Error::new(path, message).hint("save it from Tiled again");
    // Tiled's oldest files have a DTD. None declares entities, which could expand without bound.
    if text.contains("<!ENTITY") {
        return Err(create_error("it declares an XML entity".into()));
    }
    let text = text.trim_start().to_owned();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = roxmltree::Document::parse_with_options(&text, options)
        .map_err(|error| create_error(format!("it is not well-formed XML: {error}")))?;
    if document.descendants().any(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(create_error(format!("its elements are nested more than {MAX_DEPTH} deep")));
    }
    let root = convert_element(document.root_element());
    Ok(Document { path: path.into(), text, root })
}

fn convert_element(element: Node) -> Value {
    let mut fields = Map::new();
    fields.insert(OFFSET_KEY.into(), element.range().start.into());
    add_element(element, &mut fields);
    fields.into()
}

/// Adds the attributes, text and children of `element` to `fields`.
fn add_element(element: Node, fields: &mut Map<String, Value>) {
    fields.extend(element.attributes().map(|attribute| (attribute.name().into(), attribute.value().into())));
    let parent_tag = element.tag_name().name();
    let text = element.text().unwrap_or_default();
    match parent_tag {
        "data" | "chunk" if !text.trim().is_empty() => _ = fields.insert("data".into(), text.into()),
        "text" => _ = fields.insert("text".into(), text.into()),
        "property" | "item" if !matches!(element.attribute("type"), Some("class" | "list")) => {
            fields.entry("value").or_insert(text.into());
        }
        "layer" => _ = fields.insert("type".into(), "tilelayer".into()),
        "objectgroup" | "imagelayer" | "group" => _ = fields.insert("type".into(), parent_tag.into()),
        _ => {}
    }
    for child in element.children().filter(Node::is_element) {
        match (parent_tag, child.tag_name().name()) {
            (_, "properties" | "animation") => add_element(child, fields),
            (_, "data") => {
                fields.insert(OFFSET_KEY.into(), child.range().start.into());
                add_element(child, fields);
            }
            (_, "image") => {
                fields.insert("image".into(), child.attribute("source").into());
                fields.insert("transparentcolor".into(), child.attribute("trans").into());
                fields.insert("embeddedimage".into(), child.children().any(|node| node.has_tag_name("data")).into());
            }
            (_, tag @ ("ellipse" | "capsule" | "point")) => _ = fields.insert(tag.into(), true.into()),
            (_, tag @ ("polygon" | "polyline")) => {
                let points = child.attribute("points").unwrap_or_default().split_whitespace().map(convert_point);
                fields.insert(tag.into(), points.collect());
            }
            ("data" | "chunk", "tile") => append_item(fields, "data", child.attribute("gid").unwrap_or("0").into()),
            (_, tag) => match get_list_key(parent_tag, tag) {
                Some(key) => append_item(fields, key, convert_element(child)),
                None => _ = fields.insert(tag.into(), convert_element(child)),
            },
        }
    }
}

/// Returns the name of the JSON array that holds the `tag` children of a `parent_tag` element.
fn get_list_key(parent_tag: &str, tag: &str) -> Option<&'static str> {
    Some(match (parent_tag, tag) {
        ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => "layers",
        ("map", "tileset") => "tilesets",
        ("tileset", "tile") => "tiles",
        ("objectgroup", "object") => "objects",
        (_, "property") => "properties",
        (_, "item") => "value",
        (_, "frame") => "animation",
        (_, "chunk") => "chunks",
        _ => return None,
    })
}

fn append_item(fields: &mut Map<String, Value>, key: &str, item: Value) {
    if let Value::Array(items) = fields.entry(key).or_insert(Value::Array(Vec::new())) {
        items.push(item);
    }
}

fn convert_point(text: &str) -> Value {
    let (x, y) = text.split_once(',').unwrap_or((text, ""));
    [("x", x), ("y", y)].into_iter().collect()
}
