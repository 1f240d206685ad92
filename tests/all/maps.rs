//! Imports the LDtk project and the Tiled maps in `tests/art` with `assets!`, and draws and queries them.

use oxcade::prelude::*;
use serde::{Deserialize, Serialize};

use crate::assets::render_to_ascii;
use crate::support::TestPlayer;

assets! {
    const PALETTE: Palette = import("art/six.gpl");
    static WORLD: World = import("art/world.ldtk");
    const WALLS: Layer = WORLD.layer("Walls");
    const FLOOR: Layer = WORLD.layer("Floor");
    static EFFECTS: TiledMap = import("art/effects.tmx").nearest().allow_merged(9);
    const TREES: Layer = EFFECTS.layer("trees");
    const TINTED: Layer = EFFECTS.layer("far/tinted");
}

/// Draws all visible layers and tile objects of `map`, and returns the pixels of `view`.
fn render_map(map: &TiledMap, view: Rect) -> String {
    render_to_ascii(view.w, view.h, |screen| {
        screen.with_camera(view.x, view.y, |screen| screen.map_layers_with(map, &map.layers(), |_| true));
    })
}

#[test]
fn levels_have_areas_fields_backgrounds_and_neighbours() {
    let [yard, cellar] = ["Yard", "Cellar"].map(|name| WORLD.level(name));
    assert_eq!((yard.area, yard.bounds), (Rect::new(10, 20, 8, 4), Rect::new(0, 0, 8, 4)));
    assert_eq!((yard.properties.text("music"), cellar.properties.is("dark")), (Some("Calm"), true));
    assert_eq!([yard.background, cellar.background], [0x4060e0, 0x802020].map(|rgb| PALETTE.color(rgb)));
    assert_eq!((yard.neighbours, cellar.neighbours), (&[cellar][..], &[yard][..]));
    assert_eq!([1, 2, 5, 6].map(|x| yard.neighbour_at(Point::new(x, 4))), [None, Some(cellar), Some(cellar), None]);
    assert_eq!((WORLD.find_level("Attic"), yard.palette), (None, PALETTE));
}

#[test]
#[should_panic(expected = "no level 'Attic'; available levels: Yard, Cellar")]
fn unknown_level_name_panics_with_available_names() {
    WORLD.level("Attic");
}

#[test]
fn flipped_stacked_and_offset_tiles_are_drawn_as_in_ldtk() {
    assert_eq!(render_map(WORLD.level("Yard"), Rect::new(0, 0, 8, 4)), "grwb..../wkbb..../.rg...bb/.kw...bb");
}

#[test]
fn single_tile_keeps_its_id_and_stack_has_the_tags_of_all_its_tiles() {
    let floor = WORLD.level("Yard").layer(FLOOR);
    assert_eq!((floor.tile(Point::ZERO), floor.pose(Point::ZERO)), (Some(0), Pose::UPRIGHT.flip_x(true)));
    assert_eq!(floor.touching_tile(SCREEN, "Water"), Some(Point::new(1, 0)));
    assert_eq!(floor.properties(Point::new(1, 0)).text("data"), Some("deep"));
}

#[test]
fn int_grid_values_collide_by_name_and_group_with_or_without_a_tile() {
    let mut walls = WORLD.level("Yard").layer(WALLS);
    let [stone, pit] = [Point::new(0, 1), Point::new(3, 0)];
    assert_eq!(["stone", "solid", "pit"].map(|name| walls.touching_tile(SCREEN, name)), [stone, stone, pit].map(Some));
    assert_eq!([stone, pit].map(|cell| walls.properties(cell).number("value")), [Some(7), Some(2)]);
    assert_eq!(walls.touching_tile(Rect::new(2, 2, 2, 2), "solid"), None);
    walls.set_tile(stone, None);
    assert_eq!(walls.touching_tile(SCREEN, "solid"), None);
}

#[test]
fn layer_has_its_own_grid_offset_parallax_pivot_and_tile_alpha() {
    let yard = WORLD.level("Yard");
    assert!(yard.layers().iter().map(TileMap::name).eq(["Floor", "Walls"]));
    let mist = yard.layer("Mist");
    assert_eq!((mist.tile_size(), mist.bounds()), (Point::new(4, 4), Rect::new(0, 1, 8, 4)));
    assert_eq!(mist.parallax(), Point::new(50, 100));
    let tile = yard.sprite(mist.tile(Point::ZERO).unwrap(), 0);
    assert_eq!(render_to_ascii(4, 4, |screen| screen.sprite(tile, 0, 0)), "..../..../..b./...b");
}

#[test]
fn background_image_is_fitted_to_the_level_and_drawn_with_the_back_layer() {
    let cellar = WORLD.level("Cellar");
    assert_eq!(render_to_ascii(4, 4, |screen| screen.map_layers(cellar, &cellar.layers())), "gggg/gggg/dddd/dddd");
    assert_eq!(render_to_ascii(4, 1, |screen| screen.map_layers(cellar, &[cellar.layer(WALLS)])), "....");
}

#[test]
fn entity_has_its_area_tags_and_fields_of_every_type() {
    let yard = WORLD.level("Yard");
    let door = yard.object("Door");
    let fields = door.properties;
    assert_eq!((door.area, door.layer, fields.class), (Rect::new(6, 2, 2, 2), "Things", "Door"));
    assert!(fields.is("exit") && fields.is("locked"));
    assert_eq!(["cost", "glow", "unset"].map(|name| fields.number(name)), [Some(2_000_000_001), Some(0x102030), None]);
    assert_eq!((fields.float("speed"), fields.text("label")), (Some(0.5), Some("#ffffff")));
    assert_eq!(fields.point("home"), Some(Point::new(5, 3)));
    assert!(fields.points("path").eq([Point::new(3, 1), Point::new(7, 3)]));
    assert!(fields.texts("loot").eq(["Key", "Coin"]) && fields.numbers("code").eq(0..12));
    let icon = yard.sprite(fields.number("icon").unwrap(), 0);
    assert_eq!(render_to_ascii(2, 2, |screen| screen.sprite(icon, 0, 0)), "g./d.");
}

#[test]
fn entity_reference_finds_its_target_in_another_level_by_a_stable_id() {
    let id = WORLD.level("Yard").object("Door").properties.number("target").unwrap();
    let (level, ladder) = WORLD.find_object(id).unwrap();
    assert_eq!((level.name, ladder.name, ladder.tile), ("Cellar", "Ladder", None));
    assert_eq!(id, 3_169_748);
}

#[test]
fn each_level_gets_a_palette_with_its_own_colors() {
    assets! {
        const SHARED: Palette = gather().with(0x123456);
        static SCENES: World = import("art/world.ldtk").palette_per_level();
    }
    let get_rgb = |name: &str, x: i32, y: i32| {
        let level = SCENES.level(name);
        let mut screen = Screen::new();
        screen.map_layers(level, &level.layers());
        assert_eq!(level.palette.color(0x123456), SHARED.color(0x123456));
        level.palette.0[usize::from(screen.get_pixel(x, y).unwrap().index())]
    };
    assert_eq!([get_rgb("Yard", 1, 0), get_rgb("Cellar", 0, 3)], [0xe04040, 0x802020]);
    assert!(!SHARED.0.contains(&0xe04040));
}

#[derive(Clone, Serialize, Deserialize)]
struct Digger {
    level: &'static Level,
    walls: TileMap,
}

impl Cart for Digger {
    const INFO: Info = Info::new("digger", "Digger");
    snapshots!(WORLD);

    fn new(_: &mut Context) -> Self {
        Self { level: &WORLD.levels[0], walls: WORLD.levels[0].layer(WALLS) }
    }

    fn update(&mut self, ctx: &mut Context) {
        if let Some(saved) = ctx.load_data::<Digger>("slot").unwrap() {
            *self = saved;
        } else {
            let mut next = Self { level: WORLD.level("Cellar"), walls: WORLD.level("Cellar").layer(WALLS) };
            next.walls.set_tile(Point::new(0, 1), None);
            ctx.save_data("slot", &next);
        }
    }

    fn draw(&self, _: &mut Screen) {}

    fn state(&self, state: &mut State) {
        state.add("level", self.level.name);
        state.add("wall_x", self.walls.touching_tile(SCREEN, "stone").map(|cell| cell.x));
    }
}

#[test]
fn level_and_its_changed_layer_are_serialized_by_name() {
    let mut player = TestPlayer::with_cart::<Digger>("");
    player.run_ticks(5);
    assert_eq!(player.get_state_value("level"), "Cellar");
    assert_eq!(player.get_state_value("wall_x"), 1);
    let error = serde_json::to_string(WORLD.level("Yard")).unwrap_err();
    assert_eq!(error.to_string(), "snapshots! does not name the World of the level Yard");
}

#[test]
fn tiled_render_order_and_grid_render_size_are_applied() {
    let trees = EFFECTS.layer(TREES);
    // In the default order, the lower tree's crown would cover the upper tree's trunk.
    assert_eq!(render_to_ascii(4, 4, |screen| screen.map(&trees, 0, 0)), "dd../dd../ddg./ddd.");
    assert_eq!(trees.tile(Point::new(1, 1)), Some(3));
}

#[test]
fn tinted_layer_keeps_its_tile_properties_and_has_those_of_its_group() {
    let tinted = EFFECTS.layer(TINTED);
    assert_eq!(render_to_ascii(2, 2, |screen| screen.map(&tinted, -4, 0)).split_at(3).1, "kr");
    assert_eq!(tinted.touching_tile(SCREEN, "wall"), Some(Point::ZERO));
    assert_eq!(tinted.layer_properties().number("group.depth"), Some(3));
}

#[test]
fn image_layer_repeats_and_layers_scroll_with_parallax() {
    assert_eq!(render_map(&EFFECTS, Rect::new(0, 6, 9, 1)), ".rgbbw.rg");
    assert_eq!(render_map(&EFFECTS, Rect::new(-1202, 6, 9, 1)), "w.rgbbw.r");
    assert_eq!([0, 4].map(|x| render_map(&EFFECTS, Rect::new(x, 1, 6, 1))), ["dd..kr", "..kr.."]);
    assert_eq!((EFFECTS.object("sky").parallax, EFFECTS.background), (Point::new(50, 100), PALETTE.color(0x4060e0)));
}

#[test]
fn tile_objects_are_scaled_rotated_dithered_and_drawn_from_the_top_down() {
    assert_eq!(render_map(&EFFECTS, Rect::new(0, 10, 10, 3)), "rrgg..ddgg/kbww..ddgg/..b.......");
    assert_eq!(render_map(&EFFECTS, Rect::new(0, 17, 5, 3)), "...../ggdd./ggdd.");
    let without_objects =
        |screen: &mut Screen| screen.with_camera(0, 10, |screen| screen.map_layers(&EFFECTS, &EFFECTS.layers()));
    assert_eq!(render_to_ascii(4, 1, without_objects), "....");
}

#[test]
fn shapes_text_and_nested_properties_are_readable() {
    let sign = EFFECTS.object("sign").properties;
    let texts = ["text", "text.halign", "note", "layer.kind"].map(|name| sign.text(name).unwrap());
    assert_eq!(texts, ["Keep out", "center", "two\nlines", "decor"]);
    let numbers = ["text.color", "light.color", "light.color.alpha"].map(|name| sign.number(name).unwrap());
    assert_eq!(numbers, [0xff0000, 0x102030, 0x80]);
    assert!(sign.floats("costs").eq([3.0, 1.5]));
    assert_eq!(EFFECTS.properties.text("fitted.season"), Some("spring"));
    let [trunk] = EFFECTS.shapes(3) else { panic!("expected one shape") };
    assert_eq!((trunk.area, trunk.properties.text("shape")), (Rect::new(0, 2, 2, 2), Some("ellipse")));
}

#[test]
fn map_layers_clips_for_any_camera() {
    let mut screen = Screen::new();
    for coordinate in [i32::MIN, i32::MIN + 1, i32::MAX] {
        screen.with_camera(coordinate, coordinate, |screen| {
            screen.map_layers_with(&EFFECTS, &EFFECTS.layers(), |_| true)
        });
    }
    assert_eq!(screen.hash(), Screen::new().hash());
}
