//! A cart's own widgets in its theme.

use oxcade::prelude::*;
use oxcade_core::runtime_api::{ActiveTheme, ContextRuntimeExt, Event, ScreenRuntimeExt, TraceDetail};

use super::themes::{BOLD_FONT, PARCHMENT_FRAME, TALL_FONT, create_parchment_theme, derive_font, leak};

const AREA: Rect = Rect::new(20, 20, 120, 60);
const ROWS: [ui::Row; 3] = [ui::Row::action("One"), ui::Row::action("Two"), ui::Row::action("Three")];

/// Returns a context and a screen as a cart with `theme` receives them.
pub fn create_context_and_screen(theme: ui::Theme) -> (Context, Screen) {
    let ctx = Context::new(leak(Info::new("themed", "Themed").theme(leak(theme))), 0);
    let mut screen = Screen::new();
    screen.set_theme(ctx.get_theme());
    (ctx, screen)
}

/// Returns the pixels of each text that `draw` draws.
fn trace_text_points(screen: &mut Screen, draw: impl FnOnce(&mut Screen)) -> Vec<Vec<Point>> {
    let calls = screen.trace_calls(TraceDetail::Pixels, draw).into_iter().filter(|call| call.name == "text");
    let to_point = |&(index, _): &(u16, Color)| Point::new(i32::from(index) % WIDTH, i32::from(index) / WIDTH);
    calls.map(|call| call.written_pixels.iter().map(to_point).collect()).collect()
}

fn click_menu(ctx: &mut Context, rows: &[ui::Row], point: Point) -> Option<ui::Choice> {
    for event in [Event::PointerMove(point), Event::PointerButton(true), Event::PointerButton(false)] {
        ctx.input_mut().apply_event(&event);
    }
    let choice = ui::Menu::default().update(ctx, AREA, rows);
    ctx.end_tick();
    choice
}

#[test]
fn click_on_any_pixel_of_a_row_or_an_arrow_hits_it() {
    for font in [Font::Small, *BOLD_FONT, *TALL_FONT, Font::Large] {
        let (mut ctx, mut screen) = create_context_and_screen(ui::Theme::new().font(font));
        let rows = [ui::Row::action("Play"), ui::Row::action("Copy"), ui::Row::setting("Map", "Cave")];
        let texts = trace_text_points(&mut screen, |screen| ui::Menu::default().draw(screen, AREA, &rows));
        let [pick_first, pick_second] = [0, 1].map(ui::Choice::Pick);
        let [previous, next] = [-1, 1].map(|step| ui::Choice::Adjust(2, step));
        let expected_choices = [pick_first, pick_second, next, next, previous, next];
        assert_eq!(texts.len(), expected_choices.len());
        for (points, expected) in texts.into_iter().zip(expected_choices) {
            assert!(!points.is_empty());
            for point in points {
                assert_eq!(click_menu(&mut ctx, &rows, point), Some(expected), "{point:?}");
            }
        }
    }
}

#[test]
fn long_label_stops_before_its_value() {
    let (_, mut screen) = create_context_and_screen(ui::Theme::new().font(*BOLD_FONT));
    let rows = [ui::Row::detail("A label that is far too long", "value")];
    let texts = trace_text_points(&mut screen, |screen| ui::Menu::default().draw(screen, AREA, &rows));
    assert!(texts[0].iter().map(|point| point.x).max() < texts[1].iter().map(|point| point.x).min());
}

#[test]
fn missing_glyphs_fall_back_to_capitals_and_to_the_built_in_font() {
    let draw_text = |theme, text: &str| {
        let (_, mut screen) = create_context_and_screen(theme);
        screen.apply_theme().text(text, 10, 10, Color::WHITE);
        screen.hash()
    };
    let capitals_only = ui::Theme::new().font(derive_font(1, 0, 'Z'));
    assert_eq!(draw_text(capitals_only, "Play"), draw_text(capitals_only, "PLAY"));
    assert_ne!(draw_text(capitals_only, "PLAY"), draw_text(ui::Theme::new(), "PLAY"));
    assert_eq!(draw_text(capitals_only, "◀Ⓐé…"), draw_text(ui::Theme::new(), "◀Ⓐé…"));
}

#[test]
fn theme_does_not_change_the_text_of_the_cart() {
    let (_, mut themed) = create_context_and_screen(create_parchment_theme());
    let mut plain = Screen::new();
    ui::panel(&mut themed, AREA.moved(WIDTH, 0));
    for screen in [&mut themed, &mut plain] {
        screen.text("Score", 0, 0, Color::WHITE);
    }
    assert_eq!(themed.hash(), plain.hash());
}

#[test]
fn widgets_keep_their_colors_in_another_palette_and_fade_with_the_frame() {
    let render_rgb = |palette: Palette, fade_percent| {
        let (_, mut screen) = create_context_and_screen(create_parchment_theme());
        screen.set_palette(palette);
        screen.fade(palette.color(Palette::DEFAULT.0[0]), fade_percent);
        ui::panel(&mut screen, AREA.inset(-8));
        ui::Menu::default().draw(&mut screen, AREA, &ROWS);
        Vec::from_iter(AREA.inset(-7).points().map(|at| screen.palette().rgb(screen.get_pixel(at.x, at.y).unwrap())))
    };
    let mut reversed = Palette::DEFAULT;
    reversed.0.reverse();
    assert!(render_rgb(reversed, 0) == render_rgb(Palette::DEFAULT, 0));
    assert!(render_rgb(reversed, 50) == render_rgb(Palette::DEFAULT, 50));
    assert!(render_rgb(reversed, 100).iter().all(|&rgb| rgb == Palette::DEFAULT.rgb(Color::INK)));
}

#[test]
fn nine_slice_panel_tiles_its_edges_and_center_at_any_size() {
    let (_, mut screen) = create_context_and_screen(ui::Theme::new().panel(&PARCHMENT_FRAME, 3));
    let get_source = |offset: i32, length: i32| match offset {
        _ if offset >= length - ((length + 1) / 2).min(3) => offset - length + 8,
        ..3 => offset,
        _ => 3 + (offset - 3) % 2,
    };
    let huge = Rect::new(-1_000_000_001, 150, 2_000_000_000, 1_000_000_000);
    for area in [Rect::new(5, 6, 31, 14), Rect::new(-7, -4, 20, 11), Rect::new(1, 1, 4, 6), Rect::new(9, 9, 0, 0), huge]
    {
        screen.clear(Color::INK);
        ui::panel(&mut screen, area);
        for point in SCREEN.points() {
            let expected = area.contains(point).then(|| {
                PARCHMENT_FRAME.get_pixel(get_source(point.x - area.x, area.w), get_source(point.y - area.y, area.h))
            });
            assert_eq!(screen.get_pixel(point.x, point.y), expected.flatten().or(Some(Color::INK)), "{area:?}");
        }
    }
}

#[test]
fn earlier_revisions_keep_their_theme() {
    static FIRST: ui::Theme = ui::Theme::new();
    static SECOND: ui::Theme = ui::Theme::new().font(Font::Large).since(3, &FIRST);
    const INFO: Info = Info::new("themed", "Themed").revision(4).theme(&SECOND);
    const TALL_ROW_HEIGHT: i32 = SECOND.row_height();
    let row_heights = [2, 3, 4].map(|revision| ActiveTheme::new(&INFO, revision).row_height());
    assert_eq!(row_heights, [ui::Menu::ROW_HEIGHT, TALL_ROW_HEIGHT, 16]);
}
