//! The indicators that the console draws over a cart: the timeline bar, badges and banners.

use std::fmt::Display;

use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{FitTrial, ScreenRuntimeExt, draw_padded_panel};
use oxcade_runtime::timeline::Timeline;

/// Runs `draw` over a finished frame, in the frame's theme with the fonts that fit.
///
/// The console's colours are replaced by entries of the palette as it is displayed, so they stay legible during a fade.
pub(crate) fn draw_overlay(screen: &mut Screen, draw: FitTrial) {
    let palette = *screen.palette();
    let frame_theme = screen.theme();
    screen.set_theme(frame_theme.fit_fonts(screen.prefs(), draw));
    if frame_theme.get_palette().is_some() || palette == Palette::DEFAULT {
        screen.set_palette(palette);
        draw(&mut screen.apply_theme());
    } else {
        let pairs: [_; Color::COUNT] = std::array::from_fn(|index| {
            let color = Color::new(index as u8);
            (color, palette.nearest(Palette::DEFAULT.rgb(color)))
        });
        // The scope adapts to the screen's palette by itself, and would otherwise remap the colours a second time.
        screen.set_palette(Palette::DEFAULT);
        screen.with_remap(&pairs, |screen| draw(&mut screen.apply_theme()));
        screen.set_palette(palette);
    }
    screen.set_theme(frame_theme);
}

/// Returns the cap line at which the theme's font is centred like the small font at the cap line `y`.
pub(crate) fn center_text_y(screen: &Screen, y: i32) -> i32 {
    y + (Font::Small.height() - screen.theme().font.height()).div_euclid(2)
}

/// Runs `draw` with every colour remapped to a shade near the panel's, for the backdrop of a page.
pub(crate) fn with_dimming(screen: &mut Screen, draw: impl FnOnce(&mut Screen)) {
    let shades = match screen.theme().is_light() {
        true => [Color::SLATE, Color::SLATE, Color::DUSK, Color::DUSK],
        false => [Color::INK, Color::NIGHT, Color::DUSK, Color::SLATE],
    };
    let pairs: [_; Color::COUNT] = std::array::from_fn(|index| {
        let color = Color::new(index as u8);
        let [red, green, blue] = screen.palette().rgb(color).map(u32::from);
        let shade = match (3 * red + 6 * green + blue) / 10 {
            ..55 => shades[0],
            55..110 => shades[1],
            110..190 => shades[2],
            _ => shades[3],
        };
        (color, shade)
    });
    screen.with_remap(&pairs, draw);
}

/// Draws the position of a rewind along the bottom edge, relative to the game that starts at `start_tick`.
pub(crate) fn draw_rewind_bar(screen: &mut Screen, timeline: &Timeline, start_tick: u32) {
    let panel = Rect::new(0, HEIGHT - 15, WIDTH, 15);
    draw_overlay(screen, &mut |screen| draw_timeline(screen, panel, "◀◀", timeline, start_tick));
}

/// Formats `ticks` as minutes and seconds, with hours if needed.
pub(crate) fn format_duration(ticks: u32) -> impl Display {
    let seconds = ticks / TICKS_PER_SECOND as u32;
    std::fmt::from_fn(move |formatter| match seconds / 3600 {
        0 => write!(formatter, "{}:{:02}", seconds / 60, seconds % 60),
        hours => write!(formatter, "{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    })
}

/// Returns the area of the seek bar within `panel`.
pub(crate) fn get_track_area(panel: Rect) -> Rect {
    Rect::new(panel.x + 70, panel.y + 6, panel.w - 112, 3)
}

/// Draws the position of `timeline` between the tick `start` and its end.
pub(crate) fn draw_timeline(screen: &mut Screen, panel: Rect, symbol: impl Display, timeline: &Timeline, start: u32) {
    let track = get_track_area(panel);
    let y = center_text_y(screen, panel.y + 4);
    let [now, end] = [timeline.run().ticks(), timeline.end_tick()].map(|tick| tick.saturating_sub(start));
    screen.fill_rect(panel, Color::INK);
    screen.text(symbol, panel.x + 6, y, Color::GOLD);
    screen.text(format_duration(now), track.x - 6, y, Style::small(Color::WHITE).right());
    screen.text(format_duration(end), track.right() + 6, y, Color::STEEL);
    let filled_width = lerp(0, track.w, now as i32, end as i32);
    screen.fill_rect(track, Color::SLATE);
    screen.fill_rect(Rect { w: filled_width, ..track }, Color::GOLD);
    screen.fill_circle(track.x + filled_width, track.center().y, 3, Color::WHITE);
}

pub(crate) const BADGE_AREA: Rect = Rect::new(WIDTH - 54, HEIGHT - 13, 54, 13);

/// Draws `text` on a badge in the bottom right corner.
pub(crate) fn draw_badge(screen: &mut Screen, text: &str) {
    let area = BADGE_AREA;
    screen.fill_round_rect(Rect { w: area.w + 3, h: area.h + 3, ..area }, 2, Color::PLUM);
    screen.text(text, area.center().x, center_text_y(screen, area.y + 3), Style::small(Color::WHITE).centered());
}

/// Draws the ghost's score in the bottom right corner, or above the badge if `has_badge` is set.
pub(crate) fn draw_ghost_score(screen: &mut Screen, score: impl Display, has_badge: bool) {
    static GHOST: Sprite = Sprite::art(
        "
        ..777..
        .77777.
        7707077
        7707077
        7777777
        7777777
        7.7.7.7",
    );
    let area = BADGE_AREA.moved(0, -(BADGE_AREA.h + 1) * i32::from(has_badge));
    screen.fill_round_rect(Rect { w: area.w + 3, h: area.h + 3 * i32::from(!has_badge), ..area }, 2, Color::NAVY);
    screen.sprite(&GHOST, area.x + 5, area.y + 3);
    screen.text(score, area.right() - 5, center_text_y(screen, area.y + 3), Style::small(Color::WHITE).right());
}

/// Draws wrapped `text` on a panel at the top of the screen.
pub(crate) fn draw_banner(screen: &mut Screen, text: &str, color: Color) {
    let style = Style::small(color).wrap(WIDTH - 24).centered();
    let size = screen.theme().resolve_style(style).measure(text);
    let area = Rect::new((WIDTH - size.x) / 2 - 6, 3, size.x + 12, size.y + 10);
    draw_padded_panel(screen, area, 5);
    screen.text(text, WIDTH / 2, area.y + 5, style);
}
