//! The visual theme of each world: palette, tiles, wall shape and weather.

use oxcade_core::prelude::*;

use super::colors::{ACCENT, DETAIL, FLOOR, SHADOW, WALL, WALL_DARK, WALL_LIGHT};
use super::weather::{ParticleKind, Weather};
use crate::snake::world::World;

/// The palette entries that `Theme::colors` replaces, in order.
const THEME_COLORS: [Color; 9] =
    [FLOOR[0], FLOOR[1], DETAIL, SHADOW, WALL_DARK, WALL, WALL_LIGHT, ACCENT[0], ACCENT[1]];

/// The groups of a world's tile sheet, from left to right. Each is 2x2 tiles.
#[derive(Clone, Copy)]
pub enum TileGroup {
    WallTop,
    /// The top tiles hold three pixel rows for a wall's back edge, and the bottom tiles three for its front face.
    WallEdges,
    Floor,
    /// Four static floor decorations.
    FloorDecoration,
    /// Four frames of a wall animation.
    WallAnimation,
    /// Four frames of a floor animation.
    FloorAnimation,
}

pub struct Theme {
    colors: Option<[u32; THEME_COLORS.len()]>,
    tiles: Sheet,
    /// The size of the cut at a wall's outer corners, in pixels.
    pub corner_cut: i32,
    /// Whether a wall's outline has notches, as for hedges and rock.
    pub is_rough: bool,
    pub outline: Color,
    pub shadow: Color,
    /// On average, two floor cells in this many have a decoration.
    pub decoration_interval: i32,
    /// Whether the accent colours pulse in brightness, as for lava.
    accents_pulse: bool,
    pub weather: Weather,
}

macro_rules! theme {
    ($name:literal, $colors:expr, $weather:expr $(, $field:ident: $value:expr)*) => {{
        #[allow(unused_mut)]
        let mut theme = Theme {
            colors: $colors,
            tiles: Sheet::art(8, 8, include_str!(concat!("sprites/worlds/", $name, ".txt"))),
            corner_cut: 1,
            is_rough: false,
            outline: Color::INK,
            shadow: SHADOW,
            decoration_interval: 24,
            accents_pulse: false,
            weather: $weather,
        };
        $(theme.$field = $value;)*
        theme
    }};
}

/// Indexed by [`World`].
#[rustfmt::skip]
static THEMES: [Theme; 9] = [
    theme!("garden", Some([0x1f4d38, 0x24563c, 0x35744a, 0x14352c, 0x124030, 0x23784a, 0x4fae5a, 0x6a3d2a, 0xa86c3e]),
        Weather::new(ParticleKind::Butterfly, 4, (9, -3), 14), corner_cut: 2, is_rough: true, decoration_interval: 16),
    theme!("dunes", Some([0xa87848, 0xb0814e, 0x94663e, 0x7e5236, 0x6a3226, 0xc07840, 0xecc07c, 0x1f8a9a, 0x8a4630]),
        Weather::new(ParticleKind::Streak(WALL_LIGHT), 14, (70, 4), 3), outline: WALL_DARK),
    theme!("glacier", Some([0x24507f, 0x295889, 0x3f76a8, 0x183a66, 0x1b3470, 0x62aee0, 0xe2f2fc, 0x3f7fc8, 0xb0d8f4]),
        Weather::new(ParticleKind::Dot(Color::CLOUD), 34, (-7, 16), 5), corner_cut: 3, outline: WALL_DARK),
    theme!("caverns", Some([0x1e1733, 0x241c3d, 0x382c58, 0x130e24, 0x35245e, 0x5e4696, 0x9678cc, 0x1fa3aa, 0x8ef0e6]),
        Weather::new(ParticleKind::Firefly, 10, (3, -2), 9), corner_cut: 3, is_rough: true),
    theme!("volcano", Some([0x26161c, 0x2d1b21, 0x46303a, 0x160c14, 0x382a3a, 0x6a5868, 0xa8909a, 0xc43c22, 0xffa030]),
        Weather::new(ParticleKind::Ember, 18, (4, -15), 5), corner_cut: 2, is_rough: true, accents_pulse: true),
    theme!("stars", Some([0x0e1030, 0x121538, 0x252c62, 0x07081c, 0x303a66, 0x66769e, 0xa4b4d4, 0x1a6a8a, 0x6ef0f0]),
        Weather::new(ParticleKind::Comet, 2, (-90, 45), 0), corner_cut: 2, decoration_interval: 16,
        accents_pulse: true),
    theme!("castle", Some([0x33303f, 0x3a3647, 0x4c485c, 0x22202e, 0x4e4450, 0x8a7e80, 0xbcb0a4, 0x40603c, 0xb07a3c]),
        Weather::new(ParticleKind::Bat, 2, (26, 3), 12)),
    theme!("hive", Some([0x38200f, 0x402612, 0x5a3818, 0x24130c, 0x5e3012, 0x9a5616, 0xf2c860, 0xc87818, 0xf0a020]),
        Weather::new(ParticleKind::Dot(WALL), 16, (4, 5), 7), corner_cut: 3),
    theme!("lawn", None, Weather::new(ParticleKind::Ember, 0, (0, 0), 0), outline: WALL_DARK, shadow: Color::INK),
];

impl Theme {
    pub fn for_world(world: World) -> &'static Theme {
        &THEMES[world as usize]
    }

    /// Returns the tile of `group` at `index`, from 0 to 3 in row-major order.
    pub fn get_tile(&self, group: TileGroup, index: i32) -> &Sprite {
        &self.tiles[group as i32 * 2 + index % 2 + index / 2 % 2 * self.tiles.count() / 2]
    }

    /// Returns the tile at `cell` when `group` is repeated over the board.
    pub fn get_repeating_tile(&self, group: TileGroup, cell: Point) -> &Sprite {
        self.get_tile(group, cell.x.rem_euclid(2) + cell.y.rem_euclid(2) * 2)
    }

    pub fn apply_palette(&self, screen: &mut Screen) {
        let Some(colors) = self.colors else { return };
        let base = THEME_COLORS
            .into_iter()
            .zip(colors)
            .fold(Palette::DEFAULT, |palette, (color, rgb)| palette.with(color, rgb));
        // The pulse has only four levels, so that a GIF capture needs few colours.
        let dimming = if self.accents_pulse && !screen.prefs().calm {
            [0, 10, 20, 30, 20, 10][screen.ticks() as usize / 16 % 6]
        } else {
            0
        };
        let dim = base.faded(WALL_DARK, dimming);
        screen.set_palette(
            ACCENT.into_iter().fold(base, |palette, color| palette.with(color, dim.0[usize::from(color.index())])),
        );
    }
}
