//! The game's art: sprites, map, font and colours.

use oxcade::prelude::*;

assets! {
    pub const PALETTE: Palette = import("art/night.gpl");
    pub static ISLAND: TiledMap = import("art/island.tmx");
    pub const GROUND: Layer = ISLAND.layer("ground");
    pub const PLANTS: Layer = ISLAND.layer("plants");

    static FOX: Sheet = import("art/fox.aseprite");
    pub static FOX_IDLE: Animation = FOX.tag("idle");
    pub static FOX_WALKING: Animation = FOX.tag("walk");
    pub static FOX_RINGING: Animation = FOX.tag("ring");
    pub static LANTERN_DARK: Animation = import("art/lantern.aseprite").tag("dark");
    pub static LANTERN_LIT: Animation = import("art/lantern.aseprite").tag("lit");

    pub static ICON: Sprite = import("art/fox.aseprite").frame(0);
    pub static ARROW: Sprite = import("art/arrow.png");
    pub static MOON: Sprite = import("art/moon.png");
    pub static SAILS: Sprite = import("art/sails.png");
    pub static THISTLE: Sprite = import("art/thistle.png");

    pub static FONT: Font = import("art/lantern.bdf");
}

pub const DEEP: Color = PALETTE.color(0x141c3a);
pub const SEA: Color = PALETTE.color(0x1e3058);
pub const DUSK: Color = PALETTE.color(0x33265a);
pub const HEATHER: Color = PALETTE.color(0x5b4290);
pub const BERRY: Color = PALETTE.color(0xb23a52);
pub const POPPY: Color = PALETTE.color(0xee6a5a);
pub const AMBER: Color = PALETTE.color(0xf59a48);
pub const GLOW: Color = PALETTE.color(0xffd75e);
pub const FLAME: Color = PALETTE.color(0xfff3b0);
pub const SHOOT: Color = PALETTE.color(0xc4e27a);
pub const LEAF: Color = PALETTE.color(0x7ab85c);
pub const MIST: Color = PALETTE.color(0xa6b0c8);
