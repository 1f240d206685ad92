//! The Settings page: volumes, fullscreen, the filter, reduced motion, and links to the data and controls pages.

use arrayvec::ArrayVec;
use oxcade_core::prelude::*;
use oxcade_core::runtime_api::{AudioFrame, ChipFrame, ContextRuntimeExt, Filter, Voice};
use oxcade_core::ui::{Choice, Menu, Row};

use super::controls::ControlsPage;
use super::data::DataPage;
use super::{Dialog, Page, PageAction, Services};
use oxcade_runtime::save_data::Settings;

/// A tune that plays at the music volume, so that the volume can be judged while the cart is paused.
static SAMPLE: Sound = Sound::new("step=9 1: duty=25 decay=18 c5 e5 g5 e5 2: triangle c3*2 g2*2");

pub(super) struct SettingsPage {
    menu: Menu,
    sample: ChipFrame,
}

impl SettingsPage {
    pub(super) fn new(services: &mut Services) -> Self {
        services.ctx.stop_music();
        Self { menu: Menu::default(), sample: ChipFrame::default() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuItem {
    Music,
    Effects,
    Fullscreen,
    Filter,
    ReducedMotion,
    DebugOverlay,
    Data,
    Keyboard,
    SharedKeys,
    Gamepad,
}

const MAX_ITEM_COUNT: usize = 10;

/// Lists the menu's items. The debug overlay is not available in a match.
fn list_items(services: &Services) -> ArrayVec<MenuItem, MAX_ITEM_COUNT> {
    use MenuItem::*;
    let items = [
        Music,
        Effects,
        Fullscreen,
        MenuItem::Filter,
        ReducedMotion,
        DebugOverlay,
        Data,
        Keyboard,
        SharedKeys,
        Gamepad,
    ];
    items.into_iter().filter(|&item| item != DebugOverlay || !services.is_in_match()).collect()
}

fn compute_layout(services: &Services) -> (Dialog, ArrayVec<Row<'static>, MAX_ITEM_COUNT>) {
    let settings = services.save_data.settings();
    let build_row = |item| match item {
        MenuItem::Music => Row::setting("Music", settings.music),
        MenuItem::Effects => Row::setting("Effects", settings.effects),
        MenuItem::Fullscreen => Row::setting("Fullscreen", if settings.fullscreen { "on" } else { "off" }),
        MenuItem::Filter => Row::setting("Filter", if settings.filter == Filter::Crt { "CRT" } else { "sharp" }),
        MenuItem::ReducedMotion => Row::setting("Shake and flash", if settings.calm { "reduced" } else { "full" }),
        MenuItem::DebugOverlay => Row::setting("Debug overlay", if services.shows_overlay { "on" } else { "off" }),
        MenuItem::Data => Row::action("Your data…"),
        MenuItem::Keyboard => Row::action("Keyboard…"),
        MenuItem::SharedKeys => Row::action("Keyboard for two…"),
        MenuItem::Gamepad => Row::action("Gamepad…"),
    };
    let rows: ArrayVec<_, _> = list_items(services).into_iter().map(build_row).collect();
    (Dialog::for_menu(services.theme(), 160, &rows), rows)
}

/// Changes the setting of `item` by `step`.
fn adjust_setting(item: MenuItem, step: i32, services: &mut Services) {
    let adjust_volume = |volume: u8| volume.saturating_add_signed(step as i8).min(Settings::MAX_VOLUME);
    match item {
        MenuItem::Music => {
            services.update_settings(|settings| settings.music = adjust_volume(settings.music));
            services.ctx.music(&SAMPLE);
        }
        MenuItem::Effects => services.update_settings(|settings| settings.effects = adjust_volume(settings.effects)),
        MenuItem::Fullscreen => services.update_settings(|settings| settings.fullscreen = !settings.fullscreen),
        MenuItem::Filter => services.update_settings(|settings| {
            settings.filter = if settings.filter == Filter::Crt { Filter::Sharp } else { Filter::Crt };
        }),
        MenuItem::ReducedMotion => services.update_settings(|settings| settings.calm = !settings.calm),
        MenuItem::DebugOverlay => services.shows_overlay = !services.shows_overlay,
        MenuItem::Data | MenuItem::Keyboard | MenuItem::SharedKeys | MenuItem::Gamepad => {}
    }
}

impl Page for SettingsPage {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn update(&mut self, services: &mut Services) -> PageAction {
        let (dialog, rows) = compute_layout(services);
        let choice = dialog.update_menu(&mut self.menu, &mut services.ctx, &rows);
        let items = list_items(services);
        if items.get(self.menu.cursor) != Some(&MenuItem::Music) {
            services.ctx.stop_music();
        }
        self.sample =
            services.ctx.get_audio_frame().chip.map(|voice| if voice.effect { Voice::default() } else { voice });
        match choice {
            Some(Choice::Adjust(row, step)) => {
                adjust_setting(items[row], step, services);
                PageAction::Stay
            }
            Some(Choice::Pick(row)) => match items[row] {
                MenuItem::Data => PageAction::open(DataPage::default()),
                MenuItem::Keyboard => PageAction::open(ControlsPage::new(Device::Keyboard)),
                MenuItem::SharedKeys => PageAction::open(ControlsPage::for_two_players()),
                _ => PageAction::open(ControlsPage::new(Device::Pad)),
            },
            Some(Choice::Back) => PageAction::Close,
            None => PageAction::Stay,
        }
    }

    fn draw(&self, services: &Services, screen: &mut Screen) {
        let (dialog, rows) = compute_layout(services);
        dialog.draw(screen, "Settings", &[(Hint::Move, "Move and change"), (Hint::A, "Choose"), (Hint::B, "Back")]);
        self.menu.draw(screen, dialog.body, &rows);
    }

    fn get_audio_frame(&self) -> AudioFrame {
        AudioFrame { chip: self.sample, ..AudioFrame::default() }
    }
}
