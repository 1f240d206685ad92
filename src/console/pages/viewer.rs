//! The replay viewer: pause, step, seek, fast-forward and take over.

use oxcade_core::Prefs;
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::AudioFrame;
use oxcade_core::runtime_api::ScreenRuntimeExt;
use oxcade_runtime::save_data::Score;

use super::{Page, PageAction, Services};
use crate::command::Command;
use crate::hud;
use crate::replay::Replay;
use crate::screen_state::ScreenKind;
use oxcade_runtime::timeline::Timeline;

const MAX_SPEED: u32 = 16;
/// How far left and right seek during playback. While paused, they step one tick.
const SEEK_TICKS: i32 = 5 * TICKS_PER_SECOND;
/// The controls are hidden after this many idle ticks, so that they do not cover the game.
const CONTROLS_TICKS: i32 = 3 * TICKS_PER_SECOND;
const BAR_HEIGHT: i32 = 15;
const PANEL_HEIGHT: i32 = 31;
/// The clickable prompts under the seek bar: each one's hint, the button that a click presses, and its width.
const BUTTONS: [(Hint, Option<Button>, i32); 4] = [
    (Hint::A, Some(Button::A), 72),
    (Hint::Move, None, 102),
    (Hint::X, Some(Button::X), 84),
    (Hint::Start, Some(Button::B), 62),
];

pub(crate) struct ReplayViewer {
    timeline: Timeline,
    warning: Option<String>,
    /// The score and the player's name, if the replay is of a best score.
    caption: Option<String>,
    /// The earliest tick that the viewer shows.
    start_tick: u32,
    is_playing: bool,
    speed: u32,
    controls_timer: Timer,
    /// Whether playback has reached the end. The controls then stay visible, so the cart's prompts do not mislead.
    has_reached_end: bool,
    is_dragging: bool,
}

impl ReplayViewer {
    pub(crate) fn new(replay: Replay, tick: u32) -> Self {
        let Replay { mut timeline, warning, .. } = replay;
        timeline.seek(tick);
        let is_playing = tick < timeline.end_tick();
        let controls_timer = Timer::new(CONTROLS_TICKS);
        Self {
            timeline,
            warning,
            caption: None,
            start_tick: 0,
            is_playing,
            speed: 1,
            has_reached_end: false,
            controls_timer,
            is_dragging: false,
        }
    }

    /// Opens the game that achieved `best`, hiding any earlier games in the replay.
    pub(crate) fn for_best_score(replay: Replay, best: &Score, player_name: &str) -> Self {
        let caption = Some(format!("★ {} by {player_name}", best.score));
        Self {
            caption,
            start_tick: best.start_tick.min(replay.timeline.end_tick()),
            ..Self::new(replay, best.start_tick)
        }
    }

    fn current_tick(&self) -> u32 {
        self.timeline.run().ticks()
    }

    fn shows_controls(&self) -> bool {
        self.controls_timer.running() || self.has_reached_end
    }

    /// Returns the area of the controls, on the edge opposite the cart's score.
    fn get_panel_area(&self) -> Rect {
        let y = if self.timeline.run().info().score_at_bottom { 0 } else { HEIGHT - PANEL_HEIGHT };
        Rect::new(0, y, WIDTH, PANEL_HEIGHT)
    }

    fn list_buttons(&self) -> impl Iterator<Item = (Hint, Option<Button>, Rect)> + use<> {
        BUTTONS.into_iter().scan(self.get_panel_area().split_top(BAR_HEIGHT).1, |rest, (hint, button, width)| {
            let area;
            (area, *rest) = rest.split_left(width);
            Some((hint, button, area))
        })
    }

    /// Maps a click to a button. A click on the game pauses, unless the controls were hidden.
    fn get_clicked_button(&self, pointer: Pointer) -> Option<Button> {
        let on_button = || self.list_buttons().find(|button| button.2.contains(pointer.at))?.1;
        let button = if self.get_panel_area().contains(pointer.at) { on_button() } else { Some(Button::A) };
        button.filter(|_| pointer.clicked && self.shows_controls())
    }

    fn draw_controls(&self, screen: &mut Screen) {
        let Self { speed, is_playing, .. } = *self;
        let panel = self.get_panel_area();
        let symbol = std::fmt::from_fn(|formatter| match speed {
            1 => formatter.write_str(if is_playing { "▶" } else { "‖" }),
            _ => write!(formatter, "{}×{speed}", if is_playing { "▶" } else { "‖" }),
        });
        hud::draw_timeline(screen, panel, symbol, &self.timeline, self.start_tick);
        let (a, arrows) = if is_playing { ("Pause", "Seek, speed") } else { ("Play", "Step") };
        for ((hint, _, area), label) in self.list_buttons().zip([a, arrows, "Take over", "Exit"]) {
            screen.require_fit(ui::key_width(screen, hint) + screen.theme().font.width(label) + 6 <= area.w);
            ui::prompts(screen, area.center().x, area.y + 4, &[(hint, label)]);
        }
        if let Some(caption) = &self.caption {
            let y = if panel.y == 0 { panel.bottom() } else { panel.y - 13 };
            let tab = Rect { y, ..panel.centered(screen.theme().font.width(caption) + 12, 13) };
            screen.fill_rect(tab, Color::INK);
            screen.text(caption, tab.x + 6, hud::center_text_y(screen, tab.y + 3), Color::GOLD);
        }
    }
}

impl Page for ReplayViewer {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn kind(&self) -> ScreenKind {
        ScreenKind::Replay
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let input = services.ctx.input();
        let end = self.timeline.end_tick();
        let pointer = input.pointer();
        let bar = self.get_panel_area().split_top(BAR_HEIGHT).0;
        let mut target = self.current_tick() + if self.is_playing { self.speed } else { 0 };
        for button in input.menu_presses().into_iter().chain(self.get_clicked_button(pointer)) {
            let jump = if self.is_playing { SEEK_TICKS } else { 1 };
            match button {
                Button::A if self.current_tick() == end => {
                    target = 0;
                    self.is_playing = true;
                }
                Button::A => {
                    target = self.current_tick();
                    self.is_playing = !self.is_playing;
                }
                Button::B => return PageAction::Close,
                Button::X => return Command::TakeOver.into(),
                Button::Left => target = target.saturating_add_signed(-jump),
                Button::Right => target = target.saturating_add_signed(jump),
                Button::Up => self.speed = (self.speed * 2).min(MAX_SPEED),
                Button::Down => self.speed = (self.speed / 2).max(1),
                _ => {}
            }
        }
        self.is_dragging = if pointer.clicked { bar.contains(pointer.at) } else { self.is_dragging && pointer.held };
        if self.is_dragging {
            let track = hud::get_track_area(bar);
            target = lerp(self.start_tick as i32, end as i32, pointer.at.x.saturating_sub(track.x), track.w) as u32;
        } else if input.pad(0).held(Button::Rewind) {
            target = self.current_tick().saturating_sub(2 * self.speed);
        }
        if input.is_quiet() && input.menu_presses().is_empty() && !pointer.held {
            self.controls_timer.tick();
        } else {
            self.controls_timer = Timer::new(CONTROLS_TICKS);
        }
        if target.clamp(self.start_tick, end) != self.current_tick() {
            self.timeline.seek(target.max(self.start_tick));
        }
        self.has_reached_end = (self.has_reached_end || self.is_playing) && self.current_tick() == end;
        self.is_playing &= self.current_tick() < end;
        PageAction::Stay
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        self.timeline.run().draw(screen);
        screen.set_prefs(&Prefs::new(services.ctx.input().prefs().device));
        hud::draw_overlay(screen, &mut |screen| {
            let is_on_top = self.shows_controls() && self.get_panel_area().y == 0;
            if let Some(warning) = &self.warning {
                let offset = if is_on_top { PANEL_HEIGHT } else { 0 };
                screen.with_camera(0, -offset, |screen| hud::draw_banner(screen, warning, Color::CORAL));
            }
            if self.shows_controls() {
                self.draw_controls(screen);
            } else {
                hud::draw_badge(screen, if self.is_playing { "REPLAY ▶" } else { "REPLAY ‖" });
            }
        });
    }

    fn timeline(&self) -> Option<&Timeline> {
        Some(&self.timeline)
    }

    fn into_timeline(self: Box<Self>) -> Option<Timeline> {
        Some(self.timeline)
    }

    fn pause(&mut self) {
        self.is_playing = false;
    }

    fn get_audio_frame(&self) -> AudioFrame {
        if self.is_playing { self.timeline.run().get_audio_frame() } else { AudioFrame::default() }
    }
}
