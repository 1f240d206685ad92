//! Reads Tiled's classes and custom properties.

use serde_json::Value;

use crate::Result;
use crate::map::budget::{Budget, Resource};
use crate::map::document::{Node, parse_color};
use crate::map::properties::{Properties, PropertyData};

/// Reads the class and properties of a map, layer or tile set, whose `type` is not a class.
pub(super) fn read_properties(owner: Node, budget: &mut Budget) -> Result<Properties> {
    let mut reader = PropertyReader { properties: Properties::with_class(owner.get_text("class")?), budget };
    reader.add_members("", owner.get("properties"))?;
    Ok(reader.properties)
}

/// Reads the class and properties of a tile or object. Only Tiled 1.9 saves its class as `class`, and not as `type`.
pub(super) fn read_typed_properties(owner: Node, budget: &mut Budget) -> Result<Properties> {
    let mut properties = read_properties(owner, budget)?;
    properties.inherit(&Properties::with_class(owner.get_text("type")?));
    Ok(properties)
}

/// Reads an object of untyped values.
pub(super) fn read_untyped_properties(members: Node, budget: &mut Budget) -> Result<Properties> {
    let mut reader = PropertyReader { properties: Properties::default(), budget };
    reader.add_members("", Some(members))?;
    Ok(reader.properties)
}

struct PropertyReader<'a> {
    properties: Properties,
    budget: &'a mut Budget,
}

impl PropertyReader<'_> {
    /// Adds a list of typed properties, or an object of untyped values, which JSON uses for the members of a class.
    fn add_members(&mut self, prefix: &str, members: Option<Node>) -> Result<()> {
        let Some(members) = members else { return Ok(()) };
        for property in members.items() {
            self.add_typed_value(format!("{prefix}{}", property.get_text("name")?), property)?;
        }
        members.fields().try_for_each(|(name, value)| self.add_untyped_value(format!("{prefix}{name}"), value))
    }

    fn add_typed_value(&mut self, name: String, property: Node) -> Result<()> {
        self.budget.reserve(Resource::DataBytes, name.len() as u64)?;
        let text = property.get("value").and_then(|value| value.value.as_str());
        let value = match property.get_text("type")? {
            "class" => {
                return self.add_members(&format!("{name}."), property.get("properties").or(property.get("value")));
            }
            "list" => {
                let mut items = property.get_list("value")?.into_iter().enumerate();
                return items.try_for_each(|(index, item)| self.add_typed_value(format!("{name}.{index}"), item));
            }
            "color" => return self.add_color(name, property.get_color("value")?.unwrap_or_default()),
            "bool" => PropertyData::Bool(text != Some("") && property.get_flag("value", false)?),
            "int" | "object" if text == Some("") => PropertyData::Int(0),
            "int" | "object" => PropertyData::Int(property.get_float("value", 0.0)? as i32),
            "float" => PropertyData::from_float(match text {
                Some("") => 0.0,
                Some(text) if let Ok(number) = text.parse() => number,
                _ => property.get_float("value", 0.0)?,
            }),
            _ => match (text, property.get("value")) {
                (None, Some(value)) => return self.add_untyped_value(name, value),
                _ => PropertyData::Text(text.unwrap_or_default().into()),
            },
        };
        self.properties.values.insert(name, value);
        Ok(())
    }

    fn add_untyped_value(&mut self, name: String, node: Node) -> Result<()> {
        self.budget.reserve(Resource::DataBytes, name.len() as u64)?;
        let value = match node.value {
            Value::Null => return Ok(()),
            Value::Bool(flag) => PropertyData::Bool(*flag),
            Value::Number(number) => match number.as_i64().and_then(|number| number.try_into().ok()) {
                Some(number) => PropertyData::Int(number),
                None => PropertyData::from_float(number.as_f64().unwrap_or_default()),
            },
            // Tiled writes a colour as `#AARRGGBB`.
            Value::String(text) => match parse_color(text).filter(|_| text.len() == 9 && text.starts_with('#')) {
                Some(color) => return self.add_color(name, color),
                None => PropertyData::Text(text.clone()),
            },
            Value::Array(_) => {
                let mut items = node.items().enumerate();
                return items.try_for_each(|(index, item)| self.add_typed_value(format!("{name}.{index}"), item));
            }
            Value::Object(_) => return self.add_members(&format!("{name}."), Some(node)),
        };
        self.properties.values.insert(name, value);
        Ok(())
    }

    fn add_color(&mut self, name: String, color: [u8; 4]) -> Result<()> {
        self.budget.reserve(Resource::DataBytes, name.len() as u64)?;
        if color[3] < u8::MAX {
            self.properties.values.insert(format!("{name}.alpha"), PropertyData::Int(color[3].into()));
        }
        self.properties.values.insert(name, PropertyData::from_color(color));
        Ok(())
    }
}
