//! Imports the files in `tests/art` with `assets!` and draws them on a `Screen`.

use oxcade::prelude::*;

assets! {
    const PALETTE: Palette = import("art/six.gpl");
    static KEYED: Sheet = import("art/keyed.png").cells(2, 2).margin(1).spacing(1).key(0xff00ff);
    static SOFT: Sprite = import("art/soft.png").nearest().allow_merged(1);
    static SOFTER: Sprite = import("art/soft.png").nearest().alpha(10).allow_merged(1);
    static HERO: Sheet = import("art/hero.aseprite");
    static WALK: Animation = HERO.tag("walk");
    static BACK: Animation = HERO.tag("back");
    static SWING: Animation = HERO.tag("swing");
    static UNSWING: Animation = HERO.tag("unswing");
    static TWICE: Animation = import("art/hero.aseprite").tag("twice").layer("body");
    static EXTRAS: Sprite = import("art/hero.aseprite").layer("extras");
    static DISGUISE: Sprite = import("art/hero.aseprite").layer("body").layer("wig").frame(0);
    static WAVE: Sheet = import("art/z-index.aseprite");
    static LEVEL: TiledMap = import("art/level.tmx");
    static INFINITE: TiledMap = import("art/infinite.tmx");
    static TINY: Font = import("art/tiny.bdf");
    static BLOCKS: Font = import("art/letters.png").cells(3, 3).letters("HI.");
    static TYPEWRITER: Font = import("art/letters.png").cells(3, 3).letters("HI.").monospaced().line_height(3);
    static BRIGHT: Font = import("art/bright.png").cells(2, 2).letters("AB");
    static PIXEL: Font = import("art/pixel.ttf").size(6).letters("HT.j");
    static STEREO: Sample = import("art/stereo.wav");
    static BEEP: Sound = import("art/stereo.wav");
    static WHOLE: Track = import("art/stereo.wav");
    static LOOPED: Track = import("art/stereo.wav").loop_start(12.5ms).loop_end(251samples);
    static OGG: Track = import("../src/import/track/recording/compressed/fixtures/sweep.ogg").loop_end(0.5s).first_beat(10ms);
    static MP3: Track = import("../src/import/track/recording/compressed/fixtures/sweep.mp3");
    static FLAC: Track = import("../src/import/track/recording/compressed/fixtures/sweep.flac");
    // The module has one note, and a pattern break on row 7, at the default speed.
    static MODULE: Track = import("art/tone.mod");
    static TUNE: Sound = import("art/tune.notes");
    static TUNE_TRACK: Track = import("art/tune.notes");
    static RETIMED: Track = import("art/tune.notes").bpm(93.75).first_beat(0.1s);
    // The MIDI file has the tracks Lead and Bass, each with one note of one beat at 120 BPM.
    static DUET: Sound = import("art/duet.mid");
    static BASS: Sound = import("art/duet.mid").tracks("Bass");
    static DUET_TRACK: Track = import("art/duet.mid").tracks(1, "Bass");
    static BASS_TRACK: Track = import("art/duet.mid").tracks(2);
}

const COLOR_SYMBOLS: [(char, u32); 6] =
    [('k', 0x101010), ('w', 0xf0f0f0), ('r', 0xe04040), ('g', 0x40c040), ('b', 0x4060e0), ('d', 0x802020)];
const WHITE: Color = PALETTE.color(0xf0f0f0);

/// Runs `draw` and returns the top left `width` by `height` pixels as text: `/` separates rows and `.` is unpainted.
pub(crate) fn render_to_ascii(width: i32, height: i32, draw: impl Fn(&mut Screen)) -> String {
    let [dark, light] = [Color::INK, WHITE].map(|background| {
        let mut screen = Screen::new();
        screen.clear(background);
        draw(&mut screen);
        screen
    });
    let symbol_at = |x, y| match dark.get_pixel(x, y).filter(|&color| Some(color) == light.get_pixel(x, y)) {
        Some(color) => COLOR_SYMBOLS.iter().find(|entry| entry.1 == PALETTE.0[usize::from(color.index())]).unwrap().0,
        None => '.',
    };
    (0..height).map(|y| (0..width).map(|x| symbol_at(x, y)).collect()).collect::<Vec<String>>().join("/")
}

fn sprite_to_ascii(sprite: &Sprite) -> String {
    render_to_ascii(sprite.size().x, sprite.size().y, |screen| screen.sprite(sprite, 0, 0))
}

#[test]
fn named_colors_map_to_nearest_entries_of_imported_palette() {
    let named = [Color::INK, Color::WHITE, Color::RED, Color::GREEN, Color::BLUE];
    assert_eq!(named.map(|color| PALETTE.0[usize::from(color.index())]), [0, 1, 2, 3, 4].map(|at| COLOR_SYMBOLS[at].1));
}

#[test]
fn darken_and_ui_colors_are_independent_of_palette_order() {
    const FILE_ORDER_PALETTE: Palette = {
        assets! { const PALETTE: Palette = import("art/six.gpl").in_file_order(); }
        PALETTE
    };
    let mut screen = Screen::new();
    screen.set_palette(FILE_ORDER_PALETTE);
    screen.clear(FILE_ORDER_PALETTE.color(0xe04040));
    screen.darken(SCREEN);
    ui::panel(&mut screen, Rect::new(20, 20, 40, 40));
    ui::prompts(&mut screen, 100, 100, &[(Hint::Start, "")]);
    let rgb = |at: Point| FILE_ORDER_PALETTE.0[usize::from(screen.get_pixel(at.x, at.y).unwrap().index())];
    assert_eq!((FILE_ORDER_PALETTE.0[0], rgb(Point::ZERO), rgb(Point::new(40, 40))), (0xf0f0f0, 0x802020, 0x101010));
    assert!(Rect::new(80, 100, 40, 7).points().any(|at| rgb(at) == 0xf0f0f0), "the key label has no white pixel");
}

#[test]
fn gathered_palette_contains_imported_and_explicit_colors() {
    assets! {
        const GATHERED: Palette = gather().with(0x123456);
        static TREE: Sprite = import("art/tree.png");
    }
    let colors = std::collections::BTreeSet::from(GATHERED.0);
    assert!(colors.into_iter().eq([0x123456, 0x40c040, 0x802020]));
    assert_eq!(TREE.get_pixel(0, 0), Some(GATHERED.color(0x40c040)));
}

mod scenes {
    use super::*;

    assets! {
        const SHARED: Palette = gather().with(0x101010).with(0xf0f0f0);
        static TREE: Sprite = import("art/tree.png");
        const DAY: Palette = SHARED.scene().with(0xe08020);
        static DAY_ART: Sprite = import("art/soft.png").palette(DAY);
        const NIGHT: Palette = SHARED.scene();
        static NIGHT_ART: Sprite = import("art/tiles.png").palette(NIGHT);
    }

    /// Draws the first scene for 10 ticks, and then the second.
    #[derive(Clone)]
    struct SceneCart;

    impl Cart for SceneCart {
        const INFO: Info = Info::new("scenes", "Scenes").palette(&SHARED);
        fn new(_: &mut Context) -> Self {
            Self
        }
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, screen: &mut Screen) {
            let (palette, art) = if screen.ticks() < 10 { (DAY, &DAY_ART) } else { (NIGHT, &NIGHT_ART) };
            screen.set_palette(palette);
            screen.sprite(&TREE, 0, 0);
            screen.sprite(art, 10, 0);
            screen.pixel(20, 0, SHARED.color(0x802020));
            screen.pixel(21, 0, Color::WHITE);
        }
    }

    fn get_rgb(screen: &Screen, x: i32, y: i32) -> u32 {
        screen.palette().0[usize::from(screen.get_pixel(x, y).unwrap().index())]
    }

    #[test]
    fn shared_art_and_constants_keep_their_colors_in_each_scene() {
        for (script, (x, y), scene_color) in [("wait 1", (10, 1), 0xdc463c), ("wait 20", (12, 0), 0x4060e0)] {
            let screen = oxcade::testing::Harness::of::<SceneCart>().play(script).draw().clone();
            let colors = [(0, 0), (0, 2), (20, 0), (21, 0), (30, 0), (x, y)].map(|(x, y)| get_rgb(&screen, x, y));
            assert_eq!(colors, [0x40c040, 0x802020, 0x802020, 0xf0f0f0, 0x101010, scene_color]);
        }
        assert!(DAY.0.contains(&0xe08020) && !NIGHT.0.contains(&0xe08020) && !DAY.0.contains(&0x4060e0));
    }

    #[test]
    fn ui_and_darken_use_the_colors_of_the_scene() {
        let mut screen = Screen::new();
        screen.set_palette(NIGHT);
        screen.clear(NIGHT.color(0xe04040));
        screen.darken(SCREEN);
        ui::panel(&mut screen, Rect::new(20, 20, 40, 40));
        // An unused slot may repeat a colour with its lowest bit changed.
        assert_eq!([get_rgb(&screen, 0, 0) & !1, get_rgb(&screen, 40, 40) & !1], [0x802020, 0x101010]);
    }

    #[test]
    fn pause_menu_keeps_the_colors_of_the_console_and_then_restores_the_scene() {
        let harness = oxcade::testing::Harness::of::<SceneCart>();
        assert_eq!(*harness.play("wait 20\ntap start\nwait 20").draw().palette(), Palette::DEFAULT);
        assert_eq!(*harness.play("wait 20\ntap start\nwait 20\ntap start\nwait 5").draw().palette(), NIGHT);
    }
}

#[test]
fn indexed_sheet_applies_margin_spacing_and_color_key() {
    assert_eq!(
        (KEYED.count(), sprite_to_ascii(&KEYED[0]), sprite_to_ascii(&KEYED[1])),
        (2, "rg/wk".into(), "b./.w".into())
    );
}

#[test]
fn alpha_threshold_makes_pixels_opaque_or_transparent() {
    assert_eq!([&SOFT, &SOFTER].map(sprite_to_ascii), ["rr../r..g", "rrr./r..g"]);
}

#[test]
fn aseprite_frames_composite_visible_or_selected_layers() {
    assert_eq!([0, 1, 2].map(|frame| sprite_to_ascii(&HERO[frame])), ["w../rrr", "w../ggg", ".../bbb"]);
    assert_eq!([&EXTRAS, &DISGUISE, &TWICE[0]].map(sprite_to_ascii), ["w../...", ".k./rrr", ".../ggg"]);
}

#[test]
fn aseprite_cel_z_index_changes_draw_order() {
    assert_eq!([0, 1].map(|frame| sprite_to_ascii(&WAVE[frame])), ["rgg", "rrg"]);
}

#[test]
fn imported_maps_and_fonts_clip_for_any_arguments() {
    let mut screen = Screen::new();
    let extremes = [i32::MIN, i32::MIN + 1, -70_000, 70_000, i32::MAX];
    let maps = [LEVEL.layer("plants"), INFINITE.layer("ground")];
    let style = Style::new(BRIGHT, WHITE).outline(WHITE);
    for (x, y) in extremes.iter().flat_map(|&x| extremes.map(|y| (x, y))) {
        screen.with_camera(0, 1000, |screen| {
            for map in &maps {
                screen.map(map, x, y);
            }
            screen.text("AB\n?", x, y, style.scale(3).wrap(x).centered());
        });
        assert_eq!(maps[0].touching_tile(Rect::new(x, y, x, y), "solid"), None);
    }
    assert_eq!(screen.hash(), Screen::new().hash());
}

#[test]
fn aseprite_tags_preserve_duration_direction_and_repeat_count() {
    let sample_every_50_ms =
        |animation: &Animation| (0..18).map(|step| animation.frame(3 * step).to_string()).collect::<String>();
    assert_eq!(sample_every_50_ms(&WALK), "001222200122220012");
    assert_eq!(sample_every_50_ms(&BACK), "100100100100100100");
    assert_eq!(sample_every_50_ms(&SWING), "001222210012222100");
    assert_eq!(sample_every_50_ms(&UNSWING), "222210012222100000");
    assert_eq!(sample_every_50_ms(&TWICE), "122221222222222222");
    assert_eq!((WALK.ticks(), TWICE.ticks()), (21, 30));
}

#[test]
fn tile_flip_flags_match_tiled() {
    assert_eq!(
        render_to_ascii(8, 4, |screen| screen.map(&LEVEL.layer("ground"), 0, 0)),
        "rggrkwkr/kwwkrgwg/..bb..../..bb...."
    );
}

#[test]
fn layer_inherits_group_offset_and_tall_tile_is_bottom_aligned() {
    let plants = LEVEL.layer("front/plants");
    assert_eq!(render_to_ascii(7, 4, |screen| screen.map(&plants, 0, 0)), ".gg..../.gg..../.dd..w./.dd....");
    // The tall tile's cell is below the screen, but its top row must still be drawn.
    let mut screen = Screen::new();
    screen.map(&plants, 0, HEIGHT - 1);
    assert_eq!(screen.get_pixel(1, HEIGHT - 1), Some(PALETTE.color(0x40c040)));
    assert_eq!((plants.name(), plants.parallax()), ("plants", Point::new(150, 100)));
    assert_eq!(plants.touching(Rect::new(0, 2, 2, 1), "#"), Some(Point::new(0, 1)));
    assert_eq!(plants.touching(Rect::new(0, 2, 1, 1), "#"), None);
}

#[test]
fn animated_tile_advances_with_tick_count_and_uses_cart_palette() {
    #[derive(Clone)]
    struct TileMapCart(TileMap);
    impl Cart for TileMapCart {
        const INFO: Info = Info::new("garden", "Garden").palette(&PALETTE);
        fn new(_: &mut Context) -> Self {
            Self(LEVEL.layer("plants"))
        }
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, screen: &mut Screen) {
            screen.map(&self.0, 0, 0);
        }
    }
    let color_after = |script| {
        let screen = oxcade::testing::Harness::of::<TileMapCart>().play(script).draw().clone();
        screen.palette().rgb(screen.get_pixel(5, 2).unwrap())
    };
    assert_eq!(["wait 5", "wait 6"].map(color_after), [[0xf0, 0xf0, 0xf0], [0x40, 0x60, 0xe0]]);
}

#[test]
fn hidden_layers_are_accessible_by_name_but_not_listed() {
    assert!(LEVEL.layers().iter().map(TileMap::name).eq(["ground", "plants"]));
    assert_eq!(LEVEL.layer("notes").tile(Point::new(3, 1)), Some(1));
}

#[test]
#[should_panic(expected = "no tile layer 'grund'; available layers: ground, front/plants, notes")]
fn unknown_layer_name_panics_with_available_names() {
    LEVEL.layer("grund");
}

#[test]
fn tile_properties_determine_collision() {
    let mut ground = LEVEL.layer("ground");
    let cell = ground.touching_tile(Rect::new(3, 1, 1, 3), "solid").unwrap();
    assert_eq!((cell, ground.pose(cell)), (Point::new(1, 0), Pose::UPRIGHT.flip_x(true)));
    assert_eq!((ground.properties(cell).class, ground.properties(cell).number("hits")), ("wall", Some(2)));
    ground.set_tile(cell, None);
    assert_eq!(ground.touching_tile(Rect::new(3, 1, 1, 3), "wall"), None);
    assert_eq!(LEVEL.properties.float("gravity"), Some(-0.25));
}

#[test]
fn objects_have_bounds_points_and_inherited_tile_properties() {
    assert_eq!(LEVEL.object("start").area, Rect::new(3, 2, 0, 0));
    let wall = LEVEL.object("wall");
    assert_eq!((wall.area, wall.tile, wall.pose), (Rect::new(4, 2, 2, 2), Some(0), Pose::UPRIGHT.flip_x(true)));
    assert_eq!((wall.properties.is("solid"), wall.properties.number("hits"), wall.layer), (true, Some(5), "things"));
    let patrol = LEVEL.object("patrol");
    assert_eq!((patrol.area, patrol.points), (Rect::new(2, 1, 3, 2), &[Point::new(5, 1), Point::new(2, 3)][..]));
}

#[test]
fn infinite_map_preserves_tiled_coordinates() {
    let ground = INFINITE.layer("ground");
    assert_eq!((INFINITE.bounds, ground.bounds()), (Rect::new(-32, -32, 96, 64), INFINITE.bounds));
    assert_eq!(render_to_ascii(3, 3, |screen| screen.map(&ground, 2, 2)), "rg./kw./...");
    assert_eq!(
        [(-1, -1), (0, 0), (32, 0)].map(|(x, y)| ground.tile(ground.cell_at(Point::new(x, y)))),
        [Some(0), None, Some(1)]
    );
}

#[test]
fn tile_poses_render_identically_to_sprite_poses() {
    for pose in (0..8).map(|at| Pose::UPRIGHT.flip_x(at >= 4).turn(at)) {
        let mut map = TileMap::blank(&KEYED, 2, 1);
        map.set_tile_with(Point::new(1, 0), 0, pose);
        let expected = render_to_ascii(4, 2, |screen| screen.sprite_with(&KEYED[0], 2, 0, pose));
        assert_eq!(render_to_ascii(4, 2, |screen| screen.map(&map, 0, 0)), expected);
    }
}

#[test]
fn bdf_font_preserves_bearings_descenders_and_character_set() {
    let style = Style::new(TINY, WHITE);
    assert_eq!(
        render_to_ascii(13, 4, |screen| screen.text("HjГ?", 0, 0, style)),
        "w.w...ww.www./www.w.w..w.w./w.w.w.w..www./...w........."
    );
    assert_eq!((TINY.height(), TINY.line_height(), TINY.has('h'), TINY.has('?')), (3, 5, true, false));
}

#[test]
fn ttf_font_is_drawn_and_measured_with_its_kerning() {
    let style = Style::new(PIXEL, WHITE);
    assert_eq!(
        render_to_ascii(11, 4, |screen| screen.text("HT.j", 0, 0, style)),
        "w.w.www...w/www..w...../w.w..w.w..w/.........w."
    );
    assert_eq!((PIXEL.width("T."), PIXEL.width(".T"), PIXEL.fitted("HHHH", 9).to_string()), (4, 5, "H…".into()));
}

#[test]
fn imported_font_supports_wrapping_and_alignment() {
    let style = Style::new(BLOCKS, WHITE).wrap(7).right();
    assert_eq!(style.measure("HI I."), Point::new(5, 7));
    let expected = "..w.w.w/..www.w/..w.w.w/......./....w../....w../....w.w";
    assert_eq!(render_to_ascii(7, 7, |screen| screen.text("HI I.", 7, 0, style)), expected);
    assert_eq!((TYPEWRITER.width("II"), TYPEWRITER.line_height()), (6, 3));
}

#[test]
fn multicolor_font_preserves_colors_and_has_single_color_shadow() {
    let style = Style::new(BRIGHT, Color::BLUE).shadow(WHITE);
    assert_eq!(render_to_ascii(5, 3, |screen| screen.text("AB", 0, 0, style)), "rr.g./ddwdw/.ww.w");
}

#[test]
fn high_bit_depth_stereo_wav_converts_to_16_bit_mono() {
    let samples: Vec<i16> = STEREO.pcm().as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
    assert_eq!((STEREO.rate(), samples.len(), &samples[..3]), (8000, 300, &[2000, -32768, 0][..]));
    assert_eq!(BEEP.ticks(), 3);
}

#[test]
fn track_has_its_path_and_an_id_that_depends_only_on_its_data() {
    assert_eq!((WHOLE.name, WHOLE.info.sample_rate, WHOLE.data.len()), ("art/stereo.wav", 8000, 4 * 300));
    assert_eq!(WHOLE.info.id, LOOPED.info.id);
    assert_ne!(DUET_TRACK.info.id, BASS_TRACK.info.id);
}

#[test]
fn loop_options_replace_the_loop_points_of_the_file() {
    let loops = [&WHOLE, &LOOPED, &OGG, &MP3, &FLAC].map(|track| track.info.loop_start..track.info.loop_end);
    assert_eq!(loops, [0..300, 100..251, 4160..16_000, 4160..12_480, 4160..12_480]);
}

#[test]
fn beat_options_replace_or_shift_the_beats_of_the_file() {
    assert_eq!(TUNE_TRACK.beats, [0, 24_000, 48_000]);
    assert_eq!(RETIMED.beats, [4800, 35_520, 66_240]);
    assert_eq!(OGG.beats, [320, 4320, 8320, 12_320, 16_320]);
}

#[test]
fn module_has_its_rows() {
    let to_milliseconds = |index: u32| 1000 * index / MODULE.info.sample_rate;
    let rows = MODULE
        .rows
        .iter()
        .map(oxcade::imported::RowStart::from_bytes)
        .map(|start| (start.order, start.row, to_milliseconds(start.sample_index)));
    assert!(rows.eq((0..8).map(|row| (0, row, 120 * u32::from(row)))), "{:?}", MODULE.rows);
}

#[test]
fn note_text_and_midi_import_as_sounds() {
    assert!(TUNE.audio_frames().eq(Box::leak(Box::new(Sound::new("step=30 c4 e4 g4"))).audio_frames()));
    let list_frequencies = |sound: &'static Sound| -> Vec<u32> {
        let voices = sound.audio_frames().nth(5).unwrap().into_iter().filter(|voice| voice.volume > 0);
        let mut frequencies: Vec<u32> = voices.map(|voice| voice.millihertz / 1000).collect();
        frequencies.sort_unstable();
        frequencies
    };
    assert_eq!([&DUET, &BASS].map(list_frequencies), [vec![130, 523], vec![130]]);
}
