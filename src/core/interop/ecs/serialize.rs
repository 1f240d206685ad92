//! The stored form of an [`Ecs`].

use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;

use hecs::{Archetype, Entity};
use serde::de::{Error as _, MapAccess, Visitor};
use serde::ser::{Error as _, SerializeMap};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::components::{Column, SerdeComponentList};
use super::{Ecs, Table, check_component_types};

/// The serialized names must not change.
#[derive(Serialize, Deserialize)]
struct StoredWorld<Columns> {
    archetypes: Vec<StoredArchetype<Columns>>,
    free_list: Vec<Entity>,
}

#[derive(Serialize, Deserialize)]
struct StoredArchetype<Columns> {
    entities: Vec<Entity>,
    /// A map from each component type's name to its values.
    components: Columns,
}

struct BorrowedColumns<'a, C>(&'a Archetype, PhantomData<C>);

impl<C: SerdeComponentList> Serialize for BorrowedColumns<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        check_component_types::<C>(self.0).map_err(S::Error::custom)?;
        let mut map = serializer.serialize_map(Some(self.0.component_types().len()))?;
        C::serialize_columns(self.0, &mut map)?;
        map.end()
    }
}

impl<C: SerdeComponentList> Serialize for Ecs<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut names = BTreeSet::new();
        if let Some(name) = C::list_names().into_iter().find_map(|name| names.replace(name)) {
            return Err(S::Error::custom(format_args!("two component types have the name {name}")));
        }
        let archetypes = self.list_archetypes().map(|(archetype, entities)| StoredArchetype {
            entities,
            components: BorrowedColumns::<C>(archetype, PhantomData),
        });
        StoredWorld { archetypes: archetypes.collect(), free_list: self.freelist().collect() }.serialize(serializer)
    }
}

struct OwnedColumns<C>(Vec<Box<dyn Column>>, PhantomData<C>);

impl<'de, C: SerdeComponentList> Visitor<'de> for OwnedColumns<C> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map from component types to their values")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(name) = map.next_key::<String>()? {
            let unknown_type = || M::Error::custom(format_args!("the Ecs has no component type {name}"));
            self.0.push(C::deserialize_column(&name, &mut map)?.ok_or_else(unknown_type)?);
        }
        Ok(self)
    }
}

impl<'de, C: SerdeComponentList> Deserialize<'de> for OwnedColumns<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new(), PhantomData))
    }
}

impl<'de, C: SerdeComponentList> Deserialize<'de> for Ecs<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredWorld::<OwnedColumns<C>> { archetypes, free_list } = StoredWorld::deserialize(deserializer)?;
        let tables: Vec<Table> = archetypes
            .into_iter()
            .map(|stored| Table { entities: stored.entities, columns: stored.components.0 })
            .collect();
        if tables.iter().any(|table| table.columns.iter().any(|column| column.get_row_count() != table.entities.len()))
        {
            return Err(D::Error::custom("an archetype must have one value of each component type for each entity"));
        }
        let mut ids: Vec<u32> =
            tables.iter().flat_map(|table| &table.entities).chain(&free_list).map(|entity| entity.id()).collect();
        ids.sort_unstable();
        if !ids.iter().zip(0..).all(|(&id, index)| id == index) {
            return Err(D::Error::custom("the entities and the free list must have each id from 0 exactly once"));
        }
        Ok(Self::from_tables(tables, &free_list))
    }
}
