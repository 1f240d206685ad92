//! Tuples of component types, and the columns of their values.

use std::any::{TypeId, type_name};

use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, Component};
use serde::Serialize;
use serde::de::{DeserializeOwned, MapAccess};
use serde::ser::SerializeMap;

/// The values of one component type, for each entity of an archetype.
pub trait Column {
    fn get_row_count(&self) -> usize;
    fn add_type(&self, batch_type: &mut ColumnBatchType);
    fn move_into(self: Box<Self>, batch: &ColumnBatchBuilder);
}

impl<T: Component> Column for Vec<T> {
    fn get_row_count(&self) -> usize {
        self.len()
    }

    fn add_type(&self, batch_type: &mut ColumnBatchType) {
        batch_type.add::<T>();
    }

    fn move_into(self: Box<Self>, batch: &ColumnBatchBuilder) {
        let mut writer = batch.writer::<T>().expect("add_type added the type");
        // The batch is already full if the list has the type twice.
        let _ = self.into_iter().try_for_each(|component| writer.push(component));
    }
}

/// A tuple of up to 32 component types that implement `Clone`.
pub trait ComponentList {
    fn contains_type(id: TypeId) -> bool;
    fn clone_columns(archetype: &Archetype) -> Vec<Box<dyn Column>>;
}

/// A [`ComponentList`] whose types also implement `Serialize` and `Deserialize`.
pub trait SerdeComponentList: ComponentList {
    /// Returns the key under which each type is stored.
    fn list_names() -> Vec<String>;
    fn serialize_columns<M: SerializeMap>(archetype: &Archetype, map: &mut M) -> Result<(), M::Error>;
    /// Reads the next value of `map`, or returns `None` if no type has `name`.
    fn deserialize_column<'de, M: MapAccess<'de>>(name: &str, map: &mut M)
    -> Result<Option<Box<dyn Column>>, M::Error>;
}

/// Returns the name of `T` without module paths, so that moving a type or reordering the list keeps old snapshots.
fn get_short_name<T>() -> String {
    let is_delimiter = |character: char| !character.is_alphanumeric() && !"_:".contains(character);
    type_name::<T>().split_inclusive(is_delimiter).filter_map(|path| path.rsplit("::").next()).collect()
}

macro_rules! implement_component_lists {
    () => {};
    ($first:ident $($rest:ident)*) => {
        implement_component_lists!(@tuple $first $($rest)*);
        implement_component_lists!($($rest)*);
    };
    (@tuple $($component:ident)*) => {
        impl<$($component: Component + Clone),*> ComponentList for ($($component,)*) {
            fn contains_type(id: TypeId) -> bool {
                [$(TypeId::of::<$component>()),*].contains(&id)
            }

            fn clone_columns(archetype: &Archetype) -> Vec<Box<dyn Column>> {
                [$(clone_column::<$component>(archetype)),*].into_iter().flatten().collect()
            }
        }

        impl<$($component: Component + Clone + Serialize + DeserializeOwned),*> SerdeComponentList for ($($component,)*) {
            fn list_names() -> Vec<String> {
                vec![$(get_short_name::<$component>()),*]
            }

            fn serialize_columns<M: SerializeMap>(archetype: &Archetype, map: &mut M) -> Result<(), M::Error> {
                $(serialize_column::<$component, M>(archetype, map)?;)*
                Ok(())
            }

            fn deserialize_column<'de, M: MapAccess<'de>>(
                name: &str,
                map: &mut M,
            ) -> Result<Option<Box<dyn Column>>, M::Error> {
                let readers = [$((get_short_name::<$component> as fn() -> _, read_column::<$component, M> as fn(&mut M) -> _)),*];
                readers.iter().find(|(get_name, _)| get_name() == name).map(|(_, read)| read(map)).transpose()
            }
        }
    };
}

implement_component_lists!(
    T0 T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12 T13 T14 T15 T16 T17 T18 T19 T20 T21 T22 T23 T24 T25 T26 T27 T28 T29 T30 T31
);

fn clone_column<T: Component + Clone>(archetype: &Archetype) -> Option<Box<dyn Column>> {
    Some(Box::new(archetype.get::<&T>()?.to_vec()))
}

fn serialize_column<T: Component + Serialize, M: SerializeMap>(
    archetype: &Archetype,
    map: &mut M,
) -> Result<(), M::Error> {
    archetype.get::<&T>().map_or(Ok(()), |column| map.serialize_entry(&get_short_name::<T>(), &*column))
}

fn read_column<'de, T: Component + DeserializeOwned, M: MapAccess<'de>>(
    map: &mut M,
) -> Result<Box<dyn Column>, M::Error> {
    Ok(Box::new(map.next_value::<Vec<T>>()?))
}
