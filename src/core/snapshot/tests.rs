use serde::de::DeserializeOwned;

use super::*;
use crate::imported::{GlyphMetrics, LayerData, TileData, Typeface, Value};
use crate::prelude::*;

static TILES: Sheet = Sheet::art(2, 2, "7. 12 .e\n77 34 e.");
static REDRAWN_TILES: Sheet = Sheet::art(2, 2, "aa bb cc dd\naa bb cc dd");
static HERO: Sprite = Sprite::art("aaaaaaa.\n.9....91");
static BLINK: Animation = Animation::new(&TILES, &[(0, 100), (2, 50)]);
static TUNE: Sound = Sound::with_samples(&[Sample::new(8000, &[0, 0x40, 0, 0xc0])], "1: sample=1 c4 2: e4*3");
const GLYPH: GlyphMetrics = GlyphMetrics { code: 'A', offset: Point::ZERO, advance: 3 };
static TYPEFACE: Typeface = Typeface {
    sheet: &TILES,
    glyphs: &[GLYPH],
    missing: GLYPH,
    height: 2,
    line_height: 3,
    gap: 1,
    colored: false,
    kerning: &[(b'A' as u16, b'B' as u16, -1)],
    has_fallback: false,
};
static FONT: Font = Font::Own(&TYPEFACE);
const SOLID: Properties =
    Properties { class: "wall", values: &[("solid", Value::Bool(true)), ("name", Value::Text("x"))] };
static ISLAND: TiledMap = TiledMap {
    sheet: &TILES,
    properties: SOLID,
    bounds: Rect::new(0, 0, 6, 2),
    background: Color::INK,
    draw_list: &[],
    objects: &[MapObject {
        id: 1,
        name: "gate",
        layer: "things",
        area: Rect::new(1, 2, 3, 4),
        rotation: 0,
        parallax: Point::new(100, 100),
        visible: true,
        points: &[Point::new(1, 2)],
        tile: None,
        pose: Pose::UPRIGHT,
        properties: SOLID,
    }],
    tile_data: &[TileData { properties: SOLID, frames: &[(0, 10), (1, 10)], ..TileData::DEFAULT }],
    layer_data: &[LayerData {
        path: "ground",
        properties: SOLID,
        corner: Point::new(4, 0),
        size: Point::new(3, 1),
        parallax: Point::new(50, 100),
        opacity: 100,
        visible: true,
        runs: &[2, 0, 8, 0, 0, 0, 1, 0, 17, 0, 0, 0],
        ..LayerData::DEFAULT
    }],
};
static ASSETS: AssetList = &[
    ("HERO", &HERO),
    ("BLINK", &BLINK),
    ("art::TILES", &TILES),
    ("TUNE", &TUNE),
    ("FONT", &FONT),
    ("ISLAND", &ISLAND),
];

#[derive(Serialize, Deserialize)]
struct Scene {
    sprites: [&'static Sprite; 2],
    sheet: &'static Sheet,
    animations: (&'static Animation, Animation),
    sound: &'static Sound,
    style: Style,
    maps: [TileMap; 2],
    island: &'static TiledMap,
    gate: &'static MapObject,
    canvas: Canvas,
}

impl Scene {
    fn new() -> Self {
        let mut maps = [TileMap::new(&TILES, "#o", "#o@\n..#"), ISLAND.layer("ground")];
        for map in &mut maps {
            map.set_tile_with(Point::new(1, 0), 2, Pose::UPRIGHT.turn(1));
        }
        let mut canvas = Canvas::new(40, 9);
        canvas.draw(|screen| screen.fill_circle(9, 4, 5, Color::RED));
        Self {
            sprites: [&HERO, &TILES[1]],
            sheet: &TILES,
            animations: (&BLINK, BLINK.times(1)),
            sound: &TUNE,
            style: Style::new(FONT, Color::GOLD),
            maps,
            island: &ISLAND,
            gate: ISLAND.object("gate"),
            canvas,
        }
    }

    fn render(&self) -> u64 {
        let mut screen = Screen::new();
        let animated = [&self.animations.0[7], &self.animations.1[90], &self.sheet[2], &self.canvas];
        for (index, sprite) in (0..).zip(self.sprites.iter().chain(&animated)) {
            screen.sprite(sprite, 10 * index, 20);
        }
        screen.text("AB", 0, 40, self.style);
        for (index, map) in (0..).zip(self.maps.iter().chain([&self.island.layer("ground")])) {
            screen.map(map, 0, 5 * index);
        }
        screen.hash()
    }
}

fn round_trip<T: Serialize + DeserializeOwned>(value: &T, assets: AssetList) -> T {
    decode_value(&encode_value(value, assets, AssetMode::Stored).unwrap(), assets).unwrap()
}

#[test]
fn assets_and_maps_are_equal_after_a_round_trip_by_name_or_by_copy() {
    let original = Scene::new();
    for assets in [ASSETS, &[]] {
        let restored = round_trip(&original, assets);
        assert_eq!(restored.render(), original.render());
        assert_eq!(restored.sound.ticks(), TUNE.ticks());
        assert_eq!((restored.gate, restored.island.properties), (original.gate, SOLID));
        let [text_map, layer] = &restored.maps;
        assert_eq!((text_map.get(Point::new(2, 0)), layer.name(), layer.bounds().x), ('@', "ground", 4));
        assert_eq!(layer.touching_tile(SCREEN, "solid"), Some(Point::ZERO));
        assert_eq!(std::ptr::eq(restored.sprites[1], &TILES[1]), !assets.is_empty());
    }
}

#[test]
fn listed_assets_are_stored_by_name_and_follow_an_edit() {
    let text = encode_value(&Scene::new(), ASSETS, AssetMode::Stored).unwrap();
    assert!(!text.contains("copy"), "{text}");
    let text = encode_value(&&TILES[1], ASSETS, AssetMode::Stored).unwrap();
    static EDITED_ASSETS: AssetList = &[("NEW", &TILES), ("moved::TILES", &REDRAWN_TILES)];
    assert!(std::ptr::eq(decode_value::<&Sprite>(&text, EDITED_ASSETS).unwrap(), &REDRAWN_TILES[1]));
    let problem = decode_value::<&Sprite>(&text, &[]).unwrap_err();
    assert_eq!(problem.message, "the snapshot does not decode: snapshots! does not name the asset 'art::TILES'");
}

#[test]
fn equal_copies_share_one_allocation() {
    let [first, second]: [&Sprite; 2] = round_trip(&[&HERO; 2], &[]);
    assert!(std::ptr::eq(first, second));
}

#[test]
fn stored_forms_of_value_types_are_stable() {
    let text = concat!(
        r#"[[1,2],{"x":1,"y":2,"w":3,"h":4},{"elapsed":1,"duration":9},{"s":[1,2,3,4]},5,"A","#,
        r#"{"area":{"x":0,"y":0,"w":1,"h":1},"speed":[5,0],"bumped":[0,1],"remainder":[50,0],"blocked_area":null},"#,
        r#"{"cursor":2,"first_visible_row":0},{"width":7,"height":1,"pixels":"a*5,.1"},"#,
        r##"{"cells":{"sheet":{"asset":"art::TILES"},"legend":"#","size":[3,1],"runs":[[2,["#",0,0]],[1,["@",null,0]]]}}]"##,
    );
    let mut values: (Point, Rect, Timer, Rng, Color, Button, Mover, ui::Menu, Canvas, TileMap) =
        decode_value(text, ASSETS).unwrap();
    assert_eq!(encode_value(&values, ASSETS, AssetMode::Stored).unwrap(), text);
    assert_eq!((values.2.left(), values.3.bits()), (8, 41_943_041));
}

#[test]
fn damaged_images_maps_and_sounds_are_errors() {
    for (width, pixels) in
        [(2, "a"), (2, "aaa"), (2, "a*99999999999,"), (2, "a*2"), (2, "az"), (0, ""), (5000, "a*5000,")]
    {
        let text = format!(r#"{{"width":{width},"height":1,"pixels":"{pixels}"}}"#);
        assert!(decode_value::<Canvas>(&text, &[]).is_err(), "{text}");
    }
    for (size, length) in [("[2,2]", 3_u64), ("[-1,-1]", 1), ("[100000,100000]", 10_000_000_000), ("[0,2000000000]", 0)]
    {
        let text = format!(
            r#"{{"cells":{{"sheet":{{"asset":"TILES"}},"legend":"","size":{size},"runs":[[{length},[".",null,0]]]}}}}"#
        );
        assert!(decode_value::<TileMap>(&text, ASSETS).is_err(), "{text}");
    }
    assert!(decode_value::<&Sound>(r#"{"copy":{"notes":["h4",[]]}}"#, &[]).is_err());
    assert!(decode_value::<&Sound>(r#"{"copy":{"sample":{"rate":0,"pcm":"0000"}}}"#, &[]).is_err());
    assert!(decode_value::<&Sheet>(r#"{"copy":{"cell_size":[1,1],"cells":[]}}"#, &[]).is_err());
    let animation = r#"{"copy":{"sheet":{"asset":"TILES"},"frames":[[0,0]],"times":0}}"#;
    assert!(decode_value::<Animation>(animation, ASSETS).is_err());
}
