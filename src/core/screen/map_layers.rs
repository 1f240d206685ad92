//! Draws the layers of an imported map together with its images and tile objects, with parallax.

use super::Screen;
use crate::tile_map::DrawItem;
use crate::{HEIGHT, MapObject, Point, TileMap, TiledMap, Transform, WIDTH};

impl Screen {
    /// Draws `layers`, which were decoded from `map`, and the image layers of `map`, as its editor shows them.
    ///
    /// Each moves with the camera according to its parallax. An image layer is drawn with the visible tile layer
    /// directly in front of it, or else with the last one, so `layers` can be split over several calls.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// fn draw_level(screen: &mut Screen, level: &Level, layers: &[TileMap], view: Rect) {
    ///     screen.clear(level.background);
    ///     screen.with_camera(view.x, view.y, |screen| screen.map_layers(level, layers));
    /// }
    /// ```
    #[track_caller]
    pub fn map_layers(&mut self, map: &TiledMap, layers: &[TileMap]) {
        self.map_layers_with(map, layers, |_| false);
    }

    /// Draws like [`Screen::map_layers`], and adds each visible tile object for which `is_included` returns true.
    ///
    /// ```
    /// # use oxcade_core::prelude::*;
    /// fn draw_level(screen: &mut Screen, level: &Level, layers: &[TileMap]) {
    ///     screen.map_layers_with(level, layers, |object| object.layer == "Props");
    /// }
    /// ```
    #[track_caller]
    pub fn map_layers_with(&mut self, map: &TiledMap, layers: &[TileMap], is_included: impl Fn(&MapObject) -> bool) {
        self.draw_map_items(map, None, false, &is_included);
        for layer in layers {
            let layer_index = map.find_layer_index(layer);
            if layer_index.is_some() {
                self.draw_map_items(map, layer_index, false, &is_included);
            }
            let offset = self.compute_parallax_offset(layer.parallax(), layer.parallax_origin());
            self.map(layer, offset.x, offset.y);
            self.draw_map_items(map, layer_index, true, &is_included);
        }
    }

    /// Draws the items of `map` that are behind or in front of the layer at `layer_index`.
    #[track_caller]
    fn draw_map_items(
        &mut self,
        map: &TiledMap,
        layer_index: Option<usize>,
        is_in_front: bool,
        is_included: &dyn Fn(&MapObject) -> bool,
    ) {
        for item in
            map.draw_list.iter().filter(|item| (item.layer_index, item.is_in_front) == (layer_index, is_in_front))
        {
            if let Some(object) =
                map.objects.get(item.object_index).filter(|object| item.is_image || is_included(object))
            {
                self.draw_map_item(map, item, object);
            }
        }
    }

    #[track_caller]
    fn draw_map_item(&mut self, map: &TiledMap, item: &DrawItem, object: &MapObject) {
        let Some(sprite) = object.tile.map(|tile| map.sprite(tile, self.ticks)) else { return };
        let offset = self.compute_parallax_offset(object.parallax, item.parallax_origin);
        let (x, y) = (item.corner.x.saturating_add(offset.x), item.corner.y.saturating_add(offset.y));
        let size = object.pose.transform_size(sprite.size());
        if object.rotation % 90 != 0 {
            // A `Transform` cannot transpose, so such a pose becomes flips and a quarter turn.
            let quarter_count = i32::from(object.pose.orientation() & 4 != 0);
            let [flip_x, flip_y] = [1, 2].map(|flag| object.pose.turn(-quarter_count).orientation() & flag != 0);
            let degrees = object.rotation % 360 + 90 * quarter_count;
            let transform = Transform::new().flip_x(flip_x).flip_y(flip_y).rotate(degrees);
            return self.sprite_transformed(
                sprite,
                x.saturating_add(size.x / 2),
                y.saturating_add(size.y / 2),
                transform,
            );
        }
        let view = self.get_view_corner();
        for y in list_repetitions(y, size.y, item.repeats[1], view.y, HEIGHT) {
            for x in list_repetitions(x, size.x, item.repeats[0], view.x, WIDTH) {
                self.sprite_with(sprite, x, y, object.pose.turn(object.rotation / 90));
            }
        }
    }

    /// Returns the world coordinates of the screen's top left pixel.
    fn get_view_corner(&self) -> Point {
        let to_coordinate = |offset: i64| offset.saturating_neg().clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Point::new(to_coordinate(self.draw_state.offset.0), to_coordinate(self.draw_state.offset.1))
    }

    /// Returns the offset of a layer that scrolls at `parallax` percent. It is zero when `origin` is at the centre.
    fn compute_parallax_offset(&self, parallax: Point, origin: Point) -> Point {
        let view = self.get_view_corner();
        let compute_offset = |view_start: i32, view_length: i32, origin: i32, percent: i32| {
            let distance = i64::from(view_start) + i64::from(view_length / 2) - i64::from(origin);
            let offset = distance.saturating_mul(100 - i64::from(percent)).div_euclid(100);
            offset.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        Point::new(
            compute_offset(view.x, WIDTH, origin.x, parallax.x),
            compute_offset(view.y, HEIGHT, origin.y, parallax.y),
        )
    }
}

/// Returns `position`, or if the image `repeats`, the position of each copy that overlaps the view on this axis.
fn list_repetitions(
    position: i32,
    length: i32,
    repeats: bool,
    view_start: i32,
    view_length: i32,
) -> impl Iterator<Item = i32> {
    let [position, length, view_start] = [position, length.max(1), view_start].map(i64::from);
    let positions = if repeats {
        view_start - (view_start - position).rem_euclid(length)..view_start + i64::from(view_length)
    } else {
        position..position + 1
    };
    positions.step_by(length as usize).filter_map(|position| position.try_into().ok())
}
