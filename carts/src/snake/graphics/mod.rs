//! Draws one round: the board, its snakes and its effects. It does not depend on the cart's phase or menus.

pub mod art;
pub mod background;
pub mod colors;
mod effects;
pub mod features;
pub mod field;
pub mod layout;
pub mod scene;
pub mod skin;
pub mod snake_renderer;
pub mod theme;
pub mod thumbnail;
mod walls;
mod weather;
pub mod zoom;
