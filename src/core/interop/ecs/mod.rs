//! A `hecs` world that a cart can keep in its state.
//!
//! Rewind and rollback continue from clones, and snapshots from JSON. So a copy must behave exactly as the original:
//! it needs the same handles, the same order of archetypes and of rows, and the same free list.

mod components;
mod serialize;

use std::any::type_name;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use components::{Column, ComponentList};
use hecs::{Archetype, ColumnBatchType, Entity, World};

/// A [`hecs::World`] that can be cloned and serialized. `C` is a tuple of all its component types.
///
/// A copy has the same entities, iterates in the same order, and spawns the same handles next. It panics when it is
/// cloned with a component type that is not in `C`. Flush reserved entities before `update` returns.
pub struct Ecs<C> {
    world: World,
    component_types: PhantomData<fn() -> C>,
}

impl<C> Ecs<C> {
    /// Creates an empty world.
    pub fn new() -> Self {
        Self { world: World::new(), component_types: PhantomData }
    }

    /// Returns each archetype with its entities, in the order in which queries visit them.
    fn list_archetypes(&self) -> impl Iterator<Item = (&Archetype, Vec<Entity>)> {
        let mut entities_by_id = vec![Entity::DANGLING; self.world.len() as usize + self.world.freelist().len()];
        for entity in self.world.iter().map(|entity| entity.entity()) {
            *entities_by_id.get_mut(entity.id() as usize).expect("reserved entities must be flushed") = entity;
        }
        self.world
            .archetypes()
            .map(move |archetype| (archetype, archetype.ids().iter().map(|&id| entities_by_id[id as usize]).collect()))
    }

    /// Builds a world from `tables`. Their entities and `free_list` together must have each id from 0 exactly once.
    fn from_tables(tables: Vec<Table>, free_list: &[Entity]) -> Self {
        let mut world = World::new();
        // Spawning at an unused id searches the free list, which would take quadratic time. So every id is used first.
        let id_count = free_list.len() + tables.iter().map(|table| table.entities.len()).sum::<usize>();
        let placeholders: Vec<Entity> = (0..id_count).map(|_| world.spawn(())).collect();
        // The placeholders are rows of the archetype with no components, so that one is ordered after the others.
        let mut bare_entities = Vec::new();
        for table in tables {
            if table.columns.is_empty() {
                bare_entities.extend(table.entities);
            } else {
                table.spawn_in(&mut world);
            }
        }
        let free_placeholders = free_list.iter().map(|entity| placeholders[entity.id() as usize]);
        bare_entities.extend(free_placeholders.clone());
        Table { entities: bare_entities, columns: Vec::new() }.spawn_in(&mut world);
        for placeholder in free_placeholders {
            world.despawn(placeholder).expect("the free list has each id once");
        }
        world.set_freelist(free_list);
        Self { world, component_types: PhantomData }
    }
}

/// The entities of one archetype, and their components.
struct Table {
    entities: Vec<Entity>,
    columns: Vec<Box<dyn Column>>,
}

impl Table {
    fn spawn_in(self, world: &mut World) {
        let mut batch_type = ColumnBatchType::new();
        self.columns.iter().for_each(|column| column.add_type(&mut batch_type));
        let batch = batch_type.into_batch(self.entities.len() as u32);
        self.columns.into_iter().for_each(|column| column.move_into(&batch));
        world.spawn_column_batch_at(&self.entities, batch.build().expect("each column has a value for each entity"));
    }
}

/// Fails if `archetype` has a component type that is not in `C`.
fn check_component_types<C: ComponentList>(archetype: &Archetype) -> Result<(), String> {
    if archetype.component_types().all(C::contains_type) {
        return Ok(());
    }
    Err(format!("an entity has a component whose type is not listed in Ecs<{}>", type_name::<C>()))
}

impl<C: ComponentList> Clone for Ecs<C> {
    fn clone(&self) -> Self {
        let tables = self.list_archetypes().map(|(archetype, entities)| {
            check_component_types::<C>(archetype).unwrap_or_else(|message| panic!("{message}"));
            Table { entities, columns: C::clone_columns(archetype) }
        });
        Self::from_tables(tables.collect(), &self.world.freelist().collect::<Vec<_>>())
    }
}

impl<C> Default for Ecs<C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C> Deref for Ecs<C> {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl<C> DerefMut for Ecs<C> {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
