//! The nine palette entries that each world's theme overrides. Snakes, fruit and panels use the other entries.

use oxcade_core::prelude::*;

pub const FLOOR: [Color; 2] = [Color::PINE, Color::FOREST];
pub const DETAIL: Color = Color::NAVY;
pub const SHADOW: Color = Color::PLUM;
pub const WALL_DARK: Color = Color::BARK;
pub const WALL: Color = Color::BROWN;
pub const WALL_LIGHT: Color = Color::SAND;
pub const ACCENT: [Color; 2] = [Color::TEAL, Color::AQUA];
