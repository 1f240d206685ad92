//! The game's art: the world, sprites, palettes and font, and the theme that the menus use.

use oxcade::prelude::*;

use crate::audio;

assets! {
    /// The 15 colours of the characters and the UI. Every scene and level adds its own.
    pub const PALETTE: Palette = gather();

    pub static WORLD: World = import("art/world.ldtk").palette_per_level();
    pub const TERRAIN: Layer = WORLD.layer("Terrain");
    pub const OBSTACLES: Layer = WORLD.layer("Obstacles");
    pub const OVERHEAD: Layer = WORLD.layer("Overhead");

    pub const SUNSET_PALETTE: Palette = PALETTE.scene();
    pub static SUNSET: Sprite = import("art/title.png").palette(SUNSET_PALETTE);
    pub const RAINBOW_PALETTE: Palette = PALETTE.scene();
    pub static RAINBOW: Sprite = import("art/ending.png").palette(RAINBOW_PALETTE);

    /// A row for each of down, up and right. The columns are idle, blink, four steps and a hop.
    pub static FROG: Sheet = import("art/frog.png").cells(16, 18);
    pub static SLASH: Sheet = import("art/slash.png").cells(40, 40);
    /// Two frames for each of the elder, snail, tadpole, sign and tablet, then the moth's portrait.
    pub static NPCS: Sheet = import("art/npcs.png").cells(24, 24);
    pub static ENEMIES: Sheet = import("art/enemies.png").cells(16, 16);
    pub static MOTH: Sheet = import("art/moth.png").cells(64, 48);
    pub static ITEMS: Sheet = import("art/items.png").cells(16, 16);
    pub static CHIMES: Sheet = import("art/chimes.png").cells(16, 28);
    pub static PUFF: Sheet = import("art/puff.png").cells(24, 24);
    pub static BELL: Sprite = import("art/bell.png");
    pub static LOGO: Sprite = import("art/logo.png");
    pub static ICON: Sprite = import("art/icon.png");
    static PANEL: Sprite = import("art/panel.png");

    pub static FONT: Font = import("art/puddle.ttf").size(10);
}

/// The cells of `ITEMS`.
pub mod item {
    pub const HEART: usize = 0;
    pub const EMPTY_HEART: usize = 1;
    pub const DEWDROP: usize = 2;
    pub const KEY: usize = 3;
    pub const BLOCK: usize = 4;
    pub const PLATE: usize = 5;
    pub const PRESSED_PLATE: usize = 6;
    pub const GATE: usize = 7;
    pub const PADLOCK: usize = 8;
    pub const BRAMBLE: usize = 9;
}

pub const INK: Color = PALETTE.color(0x1b1426);
pub const NAVY: Color = PALETTE.color(0x3a2f55);
pub const WHITE: Color = PALETTE.color(0xfff8ea);
pub const CREAM: Color = PALETTE.color(0xf7dcae);
pub const PINE: Color = PALETTE.color(0x2c7a4b);
pub const GREEN: Color = PALETTE.color(0x5fc24e);
pub const LIME: Color = PALETTE.color(0xc2ee6e);
pub const WINE: Color = PALETTE.color(0x9c2745);
pub const RED: Color = PALETTE.color(0xec4a4f);
pub const ORANGE: Color = PALETTE.color(0xf58a3c);
pub const YELLOW: Color = PALETTE.color(0xffd352);
pub const BLUE: Color = PALETTE.color(0x3f74d9);
pub const SKY: Color = PALETTE.color(0x8fdcf2);

pub static THEME: ui::Theme = ui::Theme::new().font(FONT).colors(INK, CREAM, YELLOW).panel(&PANEL, 8).sounds(&[
    (&ui::MOVE, &audio::MENU_MOVE),
    (&ui::CONFIRM, &audio::MENU_CONFIRM),
    (&ui::BACK, &audio::MENU_BACK),
    (&ui::TYPE, &audio::VOICE),
]);
