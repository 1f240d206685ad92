//! The slow path for drawing a tile map that has animated tiles, oversized tiles or partial opacity.

use super::Screen;
use crate::{Dither, Point, Rect, SCREEN, TileMap};

impl Screen {
    #[track_caller]
    pub(super) fn draw_map_per_tile(&mut self, map: &TileMap, x: i32, y: i32) {
        let saved_state = self.draw_state;
        self.draw_state.offset = self.draw_state.world_to_screen(x, y);
        self.draw_state.stencil =
            self.draw_state.stencil.intersect(Dither::level((map.opacity() * 16 + 50) / 100).0.reverse_bits());
        if let (Ok(left), Ok(top)) =
            (i32::try_from(-self.draw_state.offset.0), i32::try_from(-self.draw_state.offset.1))
        {
            let view = Rect { x: left, y: top, ..SCREEN };
            for cell in map.list_cells_in_draw_order(view.inset(-map.overhang())) {
                let Some((sprite, pose, Point { x, y })) = map.resolve_tile(cell, self.ticks) else { continue };
                self.sprite_with(sprite, x, y, pose);
            }
        }
        self.draw_state = saved_state;
    }
}
