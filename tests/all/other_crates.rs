//! `rand`, `glam` and `hecs` in a cart.

use oxcade::Ecs;
use oxcade::glam::{IVec2, Vec2};
use oxcade::hecs::Entity;
use oxcade::prelude::*;
use oxcade::testing::Harness;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Position(Vec2);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Target(Entity);
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Asleep;

type TestWorld = Ecs<(Position, Target, Asleep)>;

/// Applies a random operation whose result depends on the order of iteration and on the next handle.
fn mutate_world(world: &mut TestWorld, rng: &mut Rng) {
    let entities: Vec<Entity> = world.query_mut::<Entity>().into_iter().collect();
    let position = Position(Vec2::from_angle(rng.random()) * 50.0);
    match (rng.random_range(0..8), entities.choose(rng)) {
        (0 | 1, Some(&entity)) => world.despawn(entity).unwrap(),
        (2, Some(&entity)) => world.insert_one(entity, Asleep).unwrap(),
        (3, Some(&entity)) => drop(world.remove_one::<Position>(entity)),
        (4, Some(&entity)) => drop(world.spawn((Target(entity), position))),
        (5, _) => drop(world.spawn(())),
        _ => drop(world.spawn((position,))),
    }
}

fn describe_world(world: &TestWorld) -> String {
    let mut query = world.query::<(Entity, Option<&Position>, Option<&Target>, Option<&Asleep>)>();
    format!("{:?}", query.iter().collect::<Vec<_>>())
}

#[test]
fn cloned_and_deserialized_worlds_continue_like_the_original() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let [mut original, mut cloned, mut restored] = std::array::from_fn(|_| TestWorld::new());
        for _ in 0..60 {
            cloned = cloned.clone();
            restored = serde_json::from_str(&serde_json::to_string(&restored).unwrap()).unwrap();
            mutate_world(&mut cloned, &mut rng.clone());
            mutate_world(&mut restored, &mut rng.clone());
            mutate_world(&mut original, &mut rng);
            assert_eq!([&cloned, &restored].map(describe_world), [&original; 2].map(describe_world), "seed {seed}");
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Swarm(TestWorld);

impl Cart for Swarm {
    const INFO: Info = Info::new("swarm", "Swarm");
    snapshots!();

    fn new(_: &mut Context) -> Self {
        Self(Ecs::new())
    }

    fn update(&mut self, ctx: &mut Context) {
        if ctx.pad(0).pressed(Button::A) {
            mutate_world(&mut self.0, ctx.rng());
        }
    }

    fn draw(&self, screen: &mut Screen) {
        for Position(position) in &mut self.0.query::<&Position>() {
            screen.fill_triangle(*position, Vec2::ZERO, IVec2::X * 9, Color::RED);
        }
    }

    fn state(&self, state: &mut State) {
        state.add("entities", self.0.query::<Entity>().iter().map(Entity::id).collect::<Vec<_>>());
    }
}

#[test]
fn playtester_finds_no_divergence_in_a_cart_with_a_world() {
    Harness::of::<Swarm>().playtest(4000);
}

#[test]
#[should_panic = "not listed in Ecs<"]
fn cloning_an_unlisted_component_type_panics() {
    let mut world = TestWorld::new();
    world.spawn((Asleep, 7));
    let _ = world.clone();
}

#[test]
fn stored_world_follows_type_names_and_rejects_inconsistent_data() {
    let mut world = TestWorld::new();
    let entity = world.spawn((Position(Vec2::ONE), Asleep));
    let text = serde_json::to_string(&world).unwrap();
    let reordered: Ecs<(Asleep, u8, Position)> = serde_json::from_str(&text).unwrap();
    assert_eq!(*reordered.get::<&Position>(entity).unwrap(), Position(Vec2::ONE));
    let edits = [
        ("Asleep", "Awake", "no component type Awake"),
        ("[null]", "[]", "one value of each component type"),
        ("4294967296", "8589934591", "each id from 0 exactly once"),
    ];
    for (from, to, expected) in edits {
        let message = serde_json::from_str::<TestWorld>(&text.replace(from, to)).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn rand_traits_use_the_carts_generator() {
    let mut cards = [[1, 2, 3, 4, 5, 6]; 2];
    cards[0].shuffle(&mut Rng::new(3));
    cards[1].shuffle(&mut rand::rngs::Xoshiro256PlusPlus::seed_from_u64(3));
    assert_eq!(cards[0], cards[1]);
    assert_eq!(Rng::new(3).random::<u64>(), Rng::new(3).bits());
}

#[test]
fn points_convert_to_and_from_tuples_arrays_and_vectors() {
    let point = Point::new(-1, 2);
    let converted = [Point::from(Vec2::new(-0.25, 2.75)), IVec2::new(-1, 2).into(), [-1, 2].into(), (-1, 2).into()];
    assert_eq!(converted, [point; 4]);
    assert_eq!((Vec2::from(point), IVec2::from(point)), (Vec2::new(-1.0, 2.0), IVec2::new(-1, 2)));
    assert_eq!((<(i32, i32)>::from(point), <[i32; 2]>::from(point)), ((-1, 2), [-1, 2]));
}
